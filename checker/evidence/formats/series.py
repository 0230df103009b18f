"""Which values of a long table or list are bulk data.

A training log holds many series: a loss at every step, an accuracy at every epoch, one test
score. Each is bulk only if it is long itself. A table of samples has no series, and only what
stands alone in it, such as a last row with the total, is not bulk.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Flags, Indices, intern
from checker.evidence.fields import identifies
from checker.evidence.streams import BLOCK_BYTES, LineBlock
from checker.patterns import regex

_STEP = regex(
    r"(?i)(?:.*[^a-z])?(?:epoch|(?:time)?step|iter|iteration|episode|round|generation)"
    r"(?:.?(?:idx|num|no))?"
)
_ALONE = 2
# A label names a series only if it is shared by about so many rows.
_ROWS_PER_LABEL = 10


@lru_cache(maxsize=1 << 12)
def is_step(name: str) -> bool:
    return bool(_STEP.fullmatch(name))


def parts(size: int, block: LineBlock) -> float:
    """About how many such blocks a file of this size has."""
    return 1 if block.is_whole_file else max(size / max(len(block.data), BLOCK_BYTES), 2)


def group_rows(rows: int, labels: Iterable[Iterable[Hashable]]) -> Indices:
    """Number the rows by their labels, such as split and method. Times and ids do not count."""
    groups = np.zeros(rows, np.intp)
    for column in labels:
        ids, distinct = intern(column)
        if 1 < len(distinct) <= rows // _ROWS_PER_LABEL:
            finer = np.unique(groups * len(distinct) + ids, return_inverse=True)[1]
            groups = finer if finer.max() < rows // _ROWS_PER_LABEL else groups
    return groups


def long_series(series: Indices, *, is_log: bool, parts: float) -> Flags:
    """Whether each value's series is long. These values are one of `parts` parts of their file."""
    counts = np.bincount(series)
    longest = max(limits.BULK_ROWS / parts, _ALONE) if is_log else _ALONE
    if parts > 1:
        # In the last few rows of a file, every series is short.
        longest = min(longest, counts.max(initial=0) / (2.5 if is_log else 8))
    long: Flags = (counts > longest)[series]
    return long


def is_filled(value: Any) -> bool:
    """Data frames save a missing value as null or NaN."""
    return value is not None and value == value


def _shape(record: dict[str, Any]) -> tuple[Hashable, ...]:
    """The keys that have values, also within a group such as "metrics"."""
    return tuple(
        [
            (name, *value) if type(value) is dict else name
            for name, value in record.items()
            if is_filled(value)
        ]
    )


def _label(value: Any) -> Hashable:
    return value if type(value) in (str, int) else None


def long_records(records: list[Any], parts: float = 1) -> Flags:
    """Whether each object of a long list is bulk. Those with the same keys are one series."""
    long = np.ones(len(records), bool)
    places: Any = slice(None)
    objects = records
    if set(map(type, records)) != {dict}:
        places = [n for n, record in enumerate(records) if type(record) is dict]
        objects = [records[n] for n in places]
    if 2 * len(objects) <= len(records):
        return long
    usual = objects[len(objects) // 2]
    is_log = any(type(name) is str and is_step(name) for name in usual)
    if not is_log and objects[0].keys() == usual.keys() == objects[-1].keys():
        return long  # The total of some samples comes first or last.
    sampled = (objects[0], usual, objects[-1])
    plain = not is_log or all(_shape(record) == tuple(record) for record in sampled)
    series, _ = intern(map(tuple if plain else _shape, objects))
    if is_log:
        names = [name for name, value in usual.items() if type(value) is str or identifies(name)]
        labels = ([_label(record.get(name)) for record in objects] for name in names)
        groups = group_rows(len(objects), labels)
        series = np.unique(groups * len(objects) + series, return_inverse=True)[1]
    long[places] = long_series(series, is_log=is_log, parts=parts)
    return long
