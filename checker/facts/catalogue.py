"""All facts of a submission, found by value, by address, by word and by kinship."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from checker.evidence.batches import Indices, intern
from checker.facts import kinds
from checker.facts.fact import (
    ALL,
    POSITION,
    SEED,
    Coordinate,
    Fact,
    Terms,
    coordinate_code,
    coordinate_terms,
    term_code,
)
from checker.facts.words import SPREAD, name_spellings

Addresses = NDArray[np.int64]
Name = TypeVar("Name", bound=Hashable)

FAR = 99
_OF_A_STATISTIC = kinds.STATISTICS | kinds.INTERVALS | kinds.ENDS | {"standard", "half", "width"}


class _Postings(Generic[Name]):
    """Which facts hold a term. Many facts share a name, so each name is split only once."""

    def __init__(self, names: Sequence[Sequence[Name]], split: Callable[[Name], Terms]) -> None:
        ids, distinct = intern([name for own in names for name in own])
        order = np.argsort(ids, kind="stable")
        self._facts = np.repeat(np.arange(len(names)), list(map(len, names)))[order]
        self._bounds = np.searchsorted(ids[order], np.arange(len(distinct) + 1)).tolist()
        self.names: dict[str, list[int]] = defaultdict(list)
        for number, name in enumerate(distinct):
            for term in split(name):
                self.names[term].append(number)
        self._holders: dict[str, Indices] = {}

    def holders(self, term: str) -> Indices:
        if term not in self._holders:
            own = self.names.get(term, ())
            parts = [self._facts[self._bounds[n] : self._bounds[n + 1]] for n in own]
            self._holders[term] = np.concatenate([self._facts[:0], *parts])
        return self._holders[term]


class Facts:
    """Facts are known by their number, and every array has one element for each.

    A fact's address is the sum of its coordinates' codes. Between two facts that differ in the
    same way, such as accuracy for loss, the addresses therefore differ by the same amount.
    """

    def __init__(self, facts: Iterable[Fact], left_out: Sequence[str] = ()) -> None:
        self._facts = list(facts)
        # The files that were past the limit on values.
        self.left_out = left_out
        self.values = np.array([fact.value for fact in self._facts], float)
        self.steps = np.array([fact.steps for fact in self._facts], np.float32)
        self.addresses = np.array(list(map(_address, self._facts)), np.int64)
        self._by_value = np.argsort(self.values, kind="stable")
        self._ascending = self.values[self._by_value]
        self._by_address = np.argsort(self.addresses, kind="stable")
        self._sorted_addresses = self.addresses[self._by_address]
        self._terms = _Postings([fact.coordinates for fact in self._facts], coordinate_terms)
        self._spellings = _Postings(list(map(_names, self._facts)), name_spellings)
        self.sizes = np.array([len(fact.terms) for fact in self._facts], np.float32)
        self._codes: dict[int, tuple[Indices, Addresses]] = {}
        self.distances = lru_cache(maxsize=64)(self._distances)
        self.changes = lru_cache(maxsize=16)(self._changes)

    def __len__(self) -> int:
        return len(self._facts)

    def __iter__(self) -> Iterator[Fact]:
        return iter(self._facts)

    def __getitem__(self, number: int) -> Fact:
        return self._facts[number]

    @property
    def spellings(self) -> Iterable[str]:
        """Every term that some fact answers to."""
        return self._spellings.names.keys()

    @cached_property
    def shapes(self) -> Indices:
        """Equal for facts that are recorded, and averaged, in the same way."""
        return intern([tuple((a, own == ALL) for a, own in f.coordinates) for f in self._facts])[0]

    @cached_property
    def is_spread(self) -> NDArray[np.bool_]:
        """A spread is of something: `sd_turbo` alone is a name."""
        named = np.isin(np.arange(len(self)), self._terms.holders(SPREAD))
        return np.asarray(named & np.isin(self._cores, self._cores[~named]))

    @cached_property
    def is_setting(self) -> NDArray[np.bool_]:
        return np.array([fact.is_setting for fact in self._facts], bool)

    @cached_property
    def is_seed(self) -> NDArray[np.bool_]:
        return np.array([bool(fact.seed) for fact in self._facts], bool)

    @cached_property
    def has_spread(self) -> NDArray[np.bool_]:
        """Whether a fact is a mean, or has a spread stored beside it."""
        stored = np.isin(self._cores, self._cores[self.is_spread])
        return np.asarray(stored | np.array([fact.is_summary for fact in self._facts], bool))

    @cached_property
    def is_repeat(self) -> NDArray[np.bool_]:
        """Whether a fact is one of several seeds or list items, and has no spread of its own."""
        over = (f for f in self._facts if f.inputs and f.averaged_axes in ((SEED,), (POSITION,)))
        entries = {id(fact.recorded) for mean in over for fact in mean.inputs}
        repeats = np.array([id(f.recorded) in entries for f in self._facts], bool)
        return np.asarray(repeats & ~self.has_spread)

    @cached_property
    def repeated_quantities(self) -> Terms:
        """The words of all that is recorded for each seed or sample."""
        means = (f for f in self._facts if {SEED, POSITION}.intersection(f.averaged_axes))
        return frozenset().union(*{fact.quantity for fact in means})

    @cached_property
    def _numbers(self) -> dict[Fact, int]:
        return {fact: number for number, fact in enumerate(self._facts)}

    def number(self, fact: Fact) -> int:
        """-1 for a fact that is not among these."""
        return self._numbers.get(fact, -1)

    def named(self, spelling: str) -> Indices:
        """The facts that answer to a term. Some may be listed twice."""
        return self._spellings.holders(spelling)

    def between(self, low: float, high: float) -> Indices:
        first, last = self._ascending.searchsorted(low), self._ascending.searchsorted(high, "right")
        return self._by_value[first:last]

    def at(self, addresses: Addresses) -> Indices:
        """The fact at each address, or -1."""
        places = self._sorted_addresses.searchsorted(addresses).clip(max=len(self) - 1)
        return np.where(self._sorted_addresses[places] == addresses, self._by_address[places], -1)

    def _distances(self, number: int) -> NDArray[np.float32]:
        """For each fact, how many words of the two addresses are not in both."""
        apart: NDArray[np.float32] = self.sizes + self.sizes[number]
        for term in self._facts[number].terms:
            apart[self._terms.holders(term)] -= 2
        return apart

    def _changes(self, number: int) -> NDArray[np.int8]:
        """For each fact of the same shape, in how many coordinates it differs; else `FAR`."""
        shape = self.shapes.item(number)
        if shape not in self._codes:
            members = np.flatnonzero(self.shapes == shape)
            rows = [list(map(coordinate_code, self._facts[n].coordinates)) for n in members]
            self._codes[shape] = members, np.array(rows, np.int64)
        members, codes = self._codes[shape]
        changes = np.full(len(self), FAR, np.int8)
        changes[members] = (codes != codes[members.searchsorted(number)]).sum(axis=1)
        return changes

    def siblings(self, number: int, axis: str) -> list[Fact]:
        """The facts that differ from one in nothing but an axis, such as the seed, and itself."""
        near = (self._facts[n] for n in np.flatnonzero(self.changes(number) <= 1))
        own = set(self._facts[number].coordinates)
        return [fact for fact in near if all(c in own or c.axis == axis for c in fact.coordinates)]

    def companions(self, number: int) -> list[int]:
        """The other statistics of the same values that are stored: `acc_std` for `acc_mean`."""
        core = self._cores[number]
        return [n for n in np.flatnonzero(self._cores == core).tolist() if n != number]

    @cached_property
    def _cores(self) -> Addresses:
        return np.array([sum(map(_core, fact.coordinates)) for fact in self._facts], np.int64)


def _address(fact: Fact) -> int:
    return sum(map(coordinate_code, fact.coordinates))


def _names(fact: Fact) -> tuple[str, ...]:
    return *filter(None, map(_name, fact.coordinates)), *fact.aliases


@lru_cache(maxsize=1 << 16)
def _name(coordinate: Coordinate) -> str:
    return "" if coordinate.axis.startswith(POSITION) else coordinate.label.strip(ALL)


@lru_cache(maxsize=1 << 16)
def _core(coordinate: Coordinate) -> int:
    terms = coordinate_terms(coordinate)
    return sum(term_code(term) for term in terms if kinds.base(term) not in _OF_A_STATISTIC)
