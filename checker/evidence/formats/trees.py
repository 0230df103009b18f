"""The numbers in parsed JSON or YAML."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import nan
from typing import Any

import numpy as np

from checker.columns import MISSING
from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Flags, Indices, intern
from checker.evidence.classify.prose import is_prose
from checker.evidence.entries import Context, Locator
from checker.evidence.formats.leaves import Leaves
from checker.evidence.formats.records import FIELD_LENGTH, MOST_FIELDS, Fields, identifies

KeyPath = tuple[str | int, ...]
# For each container that an earlier part of the file left open, its items so far and its fields.
Resumed = tuple[tuple[int, Fields], ...]


# An object or list, the holder above it or -1, its key or index there, and earlier parts' fields.
Holder = tuple[Any, int, str | int, Fields]

_NUMBERS = frozenset((int, float))
_SETTINGS = {"config", "cfg", "args", "params", "hparams", "hyperparameters", "settings", "meta"}


@lru_cache(maxsize=1 << 14)
def _context(keys: tuple[str, ...], fields: Fields) -> Context:
    return Context(keys, fields, " ".join(keys))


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


def _is_bulk(items: list[Any], start: int) -> bool:
    """A long list of records is bulk as a long table is; one of other things, sooner."""
    length = start + len(items)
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

    def add(self, tree: Any, resumed: Resumed = ()) -> None:
        self._walk(tree if type(tree) in (dict, list) else [tree], -1, 0, False, 0, resumed)

    def _walk(
        self, node: Any, parent: int, place: str | int, bulk: bool, record: int, resumed: Resumed
    ) -> None:
        holder = len(self.holders)
        start, earlier = resumed[0] if resumed else (0, ())
        items: Iterable[tuple[str | int, Any]]
        if type(node) is dict:
            record, items = holder, node.items()
        else:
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
            kind = type(value)
            if kind is dict or kind is list:
                self._walk(value, holder, step, bulk, record, resumed)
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
            self._about[holder] = (*keys, place) if type(place) is str else keys, fields
        return self._about[holder]

    def _row_labels(self, column: int, row: str) -> Fields:
        """The text cells of a row, where an object holds a data frame by columns as pandas does."""
        above = self.holders[column][1]
        frame = self.holders[above][0] if above >= 0 else None
        if type(frame) is not dict or len(frame) > limits.BULK_ROWS:
            return ()
        cells = {name: own.get(row) for name, own in frame.items() if type(own) is dict}
        return tuple(own_fields(cells))[:MOST_FIELDS] if len(cells) == len(frame) else ()

    def describe(self, scalars: Indices) -> Described:
        steps, parents = self.steps, self.parents
        ids, places = intern(
            [
                (parents[i], step if type(step := steps[i]) is str else None)
                for i in scalars.tolist()
            ]
        )
        contexts = []
        for parent, key in places:
            keys, fields = self._keys_and_fields(parent)
            if key and key.isdigit():
                fields += self._row_labels(parent, key)
            contexts.append(_context(keys if key is None else (*keys, key), fields))
        context_ids, distinct = intern(contexts)
        return context_ids[ids], distinct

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
        return Locator(path=self._scalars.path(self._leaves.owners[index]))


def tree_batch(file: str, document: Any) -> Batch:
    scalars = Scalars()
    scalars.add(document)
    return TreeBatch(file, scalars, 0)
