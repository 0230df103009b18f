"""Which fields of a record say what its numbers are about."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from checker.columns import MISSING
from checker.evidence.entries import Context
from checker.patterns import regex

Fields = tuple[tuple[str, str], ...]

FIELD_LENGTH = 120
MOST_FIELDS = 24
_SETTINGS = {"config", "cfg", "args", "params", "hparams", "hyperparameters", "settings", "meta"}
_IDENTITY = regex(
    r"(?:^|[^a-z])(?:seed|run|fold|trial|split|rep|repeat|replicate|random.state)"
    r"(?:.?(?:id|idx|index|no|num|number))?$"
)
_COUNT = regex(r"(?:^|[^a-z])(?:per|n|num|each|time|loss|acc|accuracy)[^a-z]")


@lru_cache(maxsize=4096)
def identifies(name: str) -> bool:
    """Whether a whole number under this name tells runs apart, as a seed does."""
    name = name.lower()
    return bool(_IDENTITY.search(name)) and not _COUNT.search(name)


def is_total(label: str) -> bool:
    return label.strip(" *:").lower() in ("total", "overall", "grand total")


def own_fields(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        kind = type(value)
        if kind is str:
            if (
                0 < len(value) <= FIELD_LENGTH
                and value.lstrip("0123456789.-+eE%± ")
                and value.lower() not in MISSING
            ):
                yield name, value
        elif kind is bool or (kind is int and identifies(name) and abs(value) < 1e18):
            yield name, str(value).lower()
        elif kind is dict and name in _SETTINGS:
            yield from own_fields(value)


def label_words(fields: Fields) -> str:
    return " ".join([text for _, text in fields if not text.isdigit()])[:FIELD_LENGTH]


@lru_cache(maxsize=1 << 14)
def cell_context(header: tuple[str, ...], fields: Fields, unit: str = "") -> Context:
    """The context of a table's cell: its column's header and its row's text cells."""
    return Context(header, fields, " ".join((*header, label_words(fields))).strip(), unit)
