"""The numbers in parsed JSON or YAML."""

from collections.abc import Iterator
from functools import lru_cache
from math import nan
from typing import Any

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Flags, Indices, intern
from checker.evidence.entries import Context, Locator
from checker.evidence.leaves import Leaves
from checker.evidence.prose import is_prose
from checker.evidence.records import FIELD_LENGTH, MOST_FIELDS, Fields, identifies

KeyPath = tuple[str | int, ...]
# A value with the keys above it, its record's fields, its path, and whether it is bulk data.
Branch = tuple[Any, tuple[str, ...], Fields, KeyPath, bool]

BATCH_SCALARS = 1 << 16
_NUMBERS = frozenset((int, float))
_SETTINGS = {"config", "cfg", "args", "params", "hparams", "hyperparameters", "settings", "meta"}


@lru_cache(maxsize=1 << 14)
def _context(keys: tuple[str, ...], fields: Fields) -> Context:
    return Context(keys, fields, " ".join(keys))


def _own_fields(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        kind = type(value)
        if kind is str:
            if 0 < len(value) <= FIELD_LENGTH and value.lstrip("0123456789.-+eE%± "):
                yield name, value
        elif kind is bool or (kind is int and identifies(name) and abs(value) < 1e18):
            yield name, str(value).lower()
        elif kind is dict and name in _SETTINGS:
            yield from _own_fields(value)


def _is_bulk(items: list[Any]) -> bool:
    """A long list of records is bulk as a long table is; one of other things, sooner."""
    if len(items) <= limits.BULK_ARRAY:
        return False
    return len(items) > limits.BULK_ROWS or sum(type(i) is not dict for i in items) > 20


class Scalars:
    """The numbers and strings of some trees in reading order, each with the place it came from."""

    def __init__(self) -> None:
        self.numbers: list[float] = []
        self.places: list[int] = []
        self.texts: list[str] = []
        # For each scalar, its key or index, and the object or list that holds it.
        self.steps: list[str | int] = []
        self.parents: list[int] = []
        self.holders: list[tuple[tuple[str, ...], Fields, KeyPath, bool, int]] = []

    def add(self, branch: Branch, record: int, start: int = 0) -> None:
        """Walk an object, or a list whose first item has index `start`."""
        node, keys, fields, path, bulk = branch
        holder = len(self.holders)
        if type(node) is dict:
            if own := tuple(_own_fields(node)):
                fields = (fields + own)[-MOST_FIELDS:]
            record, items = holder, node.items()
        else:
            bulk = bulk or _is_bulk(node)
            items = enumerate(node, start)  # type: ignore[assignment]
        self.holders.append((keys, fields, path, bulk, record))
        if type(node) is list and _NUMBERS.issuperset(map(type, node)):
            self.numbers += node
            self.steps += range(start, start + len(node))
            self.parents += [holder] * len(node)
            return
        for step, value in items:
            kind = type(value)
            if kind is dict or kind is list:
                inner = (*keys, step) if type(step) is str else keys
                self.add((value, inner, fields, (*path, step), bulk), record)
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

    def describe(self, scalars: Indices) -> Described:
        steps, parents = self.steps, self.parents
        ids, places = intern(
            [(parents[i], steps[i] if type(steps[i]) is str else None) for i in scalars.tolist()]
        )
        contexts = []
        for parent, key in places:
            keys, fields = self.holders[parent][:2]
            contexts.append(_context(keys if key is None else (*keys, str(key)), fields))
        context_ids, distinct = intern(contexts)
        return context_ids[ids], distinct

    def bulk(self) -> Flags:
        return np.array([holder[3] for holder in self.holders], bool)[self.parents]

    def path(self, scalar: int) -> KeyPath:
        return (*self.holders[self.parents[scalar]][2], self.steps[scalar])


class TreeBatch(Batch):
    """`first_record` keeps the records of one file's batches apart."""

    def __init__(self, file: str, scalars: Scalars, first_record: int) -> None:
        self._scalars = scalars
        leaves = self._leaves = Leaves(scalars.numbers, scalars.places, scalars.texts)
        parents = np.array(scalars.parents, np.intp)[leaves.owners]
        bulk = scalars.bulk()[leaves.owners] | leaves.bulk
        records = np.array([holder[4] for holder in scalars.holders], np.intp)[parents]
        super().__init__(file, leaves.values, bulk, records + first_record)

    def describe(self, indices: Indices) -> Described:
        return self._leaves.describe(indices, self._scalars.describe)

    def locator(self, index: int) -> Locator:
        return Locator(path=self._scalars.path(self._leaves.owners[index]))


def as_tree(document: Any) -> Any:
    return document if type(document) in (dict, list) else [document]


def tree_batches(file: str, document: Any) -> Iterator[Batch]:
    scalars = Scalars()
    scalars.add((as_tree(document), (), (), (), False), 0)
    yield TreeBatch(file, scalars, 0)
