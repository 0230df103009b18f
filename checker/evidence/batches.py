"""A run of entries from one file, held as arrays."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from checker.evidence.entries import Context, Entry, Locator

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Described = tuple[Indices, Sequence[Context]]
Warn = Callable[[str], None]
Item = TypeVar("Item", bound=Hashable)


class Batch(ABC):
    """Entries in reading order, all finite.

    Contexts cost far more than values and most are never needed, so they are worked out on
    request. Entries with the same number in `records` share an object, a row or a line.
    """

    def __init__(self, file: str, values: Floats, bulk: Flags, records: Indices) -> None:
        self.file = file
        self.values = values
        self.bulk = bulk
        self.records = records

    def __len__(self) -> int:
        return len(self.values)

    @abstractmethod
    def describe(self, indices: Indices) -> Described:
        """The contexts of some entries: `ids, contexts`, with one id for each index."""

    @abstractmethod
    def locator(self, index: int) -> Locator: ...

    @cached_property
    def _described(self) -> Described:
        return self.describe(np.arange(len(self)))

    @property
    def context_ids(self) -> Indices:
        return self._described[0]

    @property
    def contexts(self) -> Sequence[Context]:
        return self._described[1]

    def entry(self, index: int) -> Entry:
        return self.entries([index])[0]

    def entries(self, indices: Sequence[int]) -> list[Entry]:
        """Several entries cost little more than one."""
        ids, contexts = self.describe(np.array(indices, np.intp))
        return [
            Entry(self.values.item(n), self.file, contexts[i], self.locator(n), self.bulk.item(n))
            for n, i in zip(map(int, indices), ids.tolist(), strict=True)
        ]


def intern(items: Iterable[Item]) -> tuple[Indices, list[Item]]:
    """Number the distinct items in order of appearance: `ids, distinct`."""
    numbers: defaultdict[Item, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, items), np.intp), list(numbers)


def spread(starts: Indices, counts: Indices) -> Indices:
    """The ranges `start, start + 1, ...` of the given lengths, one after the other."""
    offsets = np.cumsum(counts) - counts
    ranges: Indices = np.repeat(starts - offsets, counts) + np.arange(counts.sum())
    return ranges
