"""Words as a person searching would type them. Scorers have tokens of their own."""

import re
import unicodedata
from functools import lru_cache

from checker.patterns import regex

_CAMEL_HUMP = regex(r"(?<=[a-z])(?=[A-Z])")
_WORD = regex(r"[^\W\d_]+|\d+")
_ACCENT = regex("[\u0300-\u036f]")


def words(text: str) -> list[str]:
    """`Val_loss_run04` gives val, loss, run and 4."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return [word.lstrip("0") or "0" for word in _WORD.findall(text.casefold())]


def indexed_words(text: str) -> set[str]:
    """`ResNet` is found as resnet, res and net."""
    parted = text if text.islower() else _CAMEL_HUMP.sub(" ", text)
    return {*words(text), *(words(parted) if parted != text else ())}


@lru_cache(maxsize=1 << 12)
def name_words(name: str) -> frozenset[str]:
    return frozenset(words(name))


def natural_order(name: str) -> list[str]:
    """A sort key that puts run_2 before run_10."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
