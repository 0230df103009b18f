"""The numbers in parsed JSON or YAML."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, starmap
from math import nan
from typing import Any

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Flags, Indices, intern
from checker.evidence.entries import Context, KeyPath, Locator
from checker.evidence.fields import MOST_FIELDS, Fields, own_fields
from checker.evidence.formats.leaves import Leaves
from checker.evidence.formats.series import is_filled, long_records
from checker.evidence.formats.trees import frames
from checker.evidence.text.prose import is_prose

# For each container that an earlier part of the file left open, its items so far and its fields.
Resumed = tuple[tuple[int, Fields], ...]


# An object or list, the holder above it or -1, its key or index there, and earlier parts' fields.
Holder = tuple[Any, int, str | int, Fields]

_NUMBERS = frozenset((int, float))


@lru_cache(maxsize=1 << 14)
def _context(keys: tuple[str, ...], fields: Fields) -> Context:
    return Context(keys, fields, " ".join(keys))


def _is_sparse(column: list[Any]) -> bool:
    """In a log saved by columns, a test score is one value among hundreds of blanks."""
    return next(islice(filter(is_filled, column), limits.BULK_ARRAY, None), None) is None


def _is_bulk(items: list[Any], start: int) -> bool:
    """A long list of records is bulk as a long table is; one of other things, sooner."""
    length = start + len(items)
    if not start and length > limits.BULK_ROWS and _is_sparse(items):
        return False
    if length <= limits.BULK_ARRAY or length > limits.BULK_ROWS:
        return length > limits.BULK_ROWS
    others = sum(type(item) is not dict for item in items)
    return others * length > limits.BULK_ARRAY * len(items)


class Scalars:
    """The numbers and strings of some trees in reading order, each with the place it came from."""

    def __init__(self) -> None:
        self.numbers: list[float] = []
        self.places: list[int] = []
        self.texts: list[str] = []
        # For each scalar, its key or index, and the object or list that holds it.
        self.steps: list[str | int] = []
        self.parents: list[int] = []
        self.holders: list[Holder] = []
        # For each holder, whether it is bulk data and the nearest object around it.
        self._bulk: list[bool] = []
        self.records: list[int] = []
        self._about: dict[int, tuple[tuple[str, ...], Fields]] = {-1: ((), ())}
        self._parallel: dict[int, dict[str, list[Any]]] = {}

    def add(self, tree: Any, resumed: Resumed = ()) -> None:
        self._walk(tree if type(tree) in (dict, list) else [tree], -1, 0, False, 0, resumed)

    def _walk(
        self, node: Any, parent: int, place: str | int, bulk: bool, record: int, resumed: Resumed
    ) -> None:
        holder = len(self.holders)
        start, earlier = resumed[0] if resumed else (0, ())
        items: Iterable[tuple[str | int, Any]]
        long = None
        if type(node) is dict:
            record, items = holder, node.items()
        else:
            if not bulk and start + len(node) > limits.BULK_ROWS and node and type(node[0]) is dict:
                long = iter(long_records(node, 1 + start / len(node)).tolist())
            bulk, items = bulk or _is_bulk(node, start), enumerate(node, start)
        self.holders.append((node, parent, place, earlier))
        self._bulk.append(bulk)
        self.records.append(record)
        if type(node) is list and _NUMBERS.issuperset(map(type, node)):
            self.numbers += node
            self.steps += range(start, start + len(node))
            self.parents += [holder] * len(node)
            return
        resumed = resumed[1:]
        for step, value in items:
            kind, inner = type(value), next(long) if long else bulk
            if kind is dict or kind is list:
                self._walk(value, holder, step, inner, record, resumed)
                resumed = ()
                continue
            if kind is str and not is_prose(value):
                self.places.append(len(self.numbers))
                self.texts.append(value)
                self.numbers.append(nan)
            elif kind is float or kind is int:
                self.numbers.append(value)
            else:
                continue
            self.steps.append(step)
            self.parents.append(holder)

    def _keys_and_fields(self, holder: int) -> tuple[tuple[str, ...], Fields]:
        """What a holder passes on to all that it holds."""
        if holder not in self._about:
            node, parent, place, earlier = self.holders[holder]
            keys, fields = self._keys_and_fields(parent)
            if type(node) is dict:
                fields = (*fields, *earlier, *own_fields(node))[-MOST_FIELDS:]
            if parent >= 0 and type(place) is int:
                if labels := self._labels(parent):
                    fields += frames.parallel_row(labels, place)
                if type(node) is list:
                    fields += frames.listed_row(node, self._header(holder))
            self._about[holder] = (*keys, place) if type(place) is str else keys, fields
        return self._about[holder]

    def _above(self, holder: int) -> Any:
        parent = self.holders[holder][1]
        return self.holders[parent][0] if parent >= 0 else None

    def _labels(self, column: int) -> dict[str, list[Any]]:
        if column not in self._parallel:
            node = self.holders[column][0]
            self._parallel[column] = frames.parallel_labels(self._above(column), node)
        return self._parallel[column]

    def _header(self, row: int) -> list[str]:
        node, rows, place, _ = self.holders[row]
        if rows < 0 or type(place) is str:
            return []
        return frames.header_of(self._above(rows), self.holders[rows][2], node)

    def _is_table(self, holder: int) -> bool:
        """Whether the items of a list have contexts of their own."""
        return type(self.holders[holder][0]) is list and bool(
            self._labels(holder) or self._header(holder)
        )

    def _name(self, holder: int, step: str | int | None) -> tuple[tuple[str, ...], Fields]:
        keys, fields = self._keys_and_fields(holder)
        if type(step) is str:
            row = frames.keyed_row(self._above(holder), step) if step.isdigit() else ()
            return (*keys, step), fields + row
        if type(step) is int and (header := self._header(holder)):
            return (*keys[:-1], *header[step : step + 1]), fields
        if type(step) is int:
            fields += frames.parallel_row(self._labels(holder), step)
        return keys, fields

    def describe(self, scalars: Indices) -> Described:
        steps, listed = self.steps, scalars.tolist()
        parents = list(map(self.parents.__getitem__, listed))
        tables = set(filter(self._is_table, set(parents)))
        ids, places = intern(
            [
                (parent, step if type(step := steps[i]) is str or parent in tables else None)
                for i, parent in zip(listed, parents, strict=True)
            ]
        )
        context_ids, distinct = intern([self._name(*place) for place in places])
        return context_ids[ids], list(starmap(_context, distinct))

    def bulk(self) -> Flags:
        return np.array(self._bulk, bool)[self.parents]

    def path(self, scalar: int) -> KeyPath:
        path, holder = [self.steps[scalar]], self.parents[scalar]
        while (above := self.holders[holder])[1] >= 0:
            path.append(above[2])
            holder = above[1]
        return tuple(reversed(path))


class TreeBatch(Batch):
    """`first_record` keeps the records of one file's batches apart."""

    def __init__(self, file: str, scalars: Scalars, first_record: int) -> None:
        self._scalars = scalars
        leaves = self._leaves = Leaves(scalars.numbers, scalars.places, scalars.texts)
        parents = np.array(scalars.parents, np.intp)[leaves.owners]
        bulk = scalars.bulk()[leaves.owners] | leaves.bulk
        records = np.array(scalars.records, np.intp)[parents]
        super().__init__(file, leaves.values, bulk, records + first_record)

    def describe(self, indices: Indices) -> Described:
        return self._leaves.describe(indices, self._scalars.describe)

    def locator(self, index: int) -> Locator:
        return Locator(path=self._scalars.path(self._leaves.owners.item(index)))


def tree_batch(file: str, document: Any) -> Batch:
    scalars = Scalars()
    scalars.add(document)
    return TreeBatch(file, scalars, 0)
