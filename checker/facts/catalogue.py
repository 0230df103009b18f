"""All facts of a submission, found by value, by address, by word and by kinship."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from checker.evidence.batches import Flags, Indices, intern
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
    sums_up,
    term_code,
)
from checker.facts.name_lists import Codes, NameLists, Postings
from checker.facts.words import SPREAD, name_spellings

FAR = 99
_OF_A_STATISTIC = kinds.STATISTICS | kinds.INTERVALS | kinds.ENDS | {"standard", "half", "width"}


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
        self._coordinates = NameLists([fact.coordinates for fact in self._facts])
        self._by_term = Postings(self._coordinates, coordinate_terms)
        self._aliases = Postings(NameLists([own.aliases for own in self._facts]), name_spellings)
        self._labels = Postings(self._coordinates, _spellings)
        self._codes = self._coordinates.each(coordinate_code)
        self.addresses = self._coordinates.summed(self._codes)
        self._by_value = np.argsort(self.values, kind="stable")
        self._ascending = self.values[self._by_value]
        self._by_address = np.argsort(self.addresses, kind="stable")
        self._sorted_addresses = self.addresses[self._by_address]
        self.sizes = self._by_term.counts().astype(np.float32)
        self._matrix = cache(self._matrix_of)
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
        return chain(self._labels.terms, self._aliases.terms)

    @cached_property
    def shapes(self) -> Codes:
        """Equal for facts that are recorded, and averaged, in the same way."""
        axes = self._coordinates.each(lambda own: term_code(own.axis + ALL * (own.label == ALL)))
        places = np.arange(len(axes)) - np.repeat(
            self._coordinates.starts, self._coordinates.counts
        )
        return self._coordinates.summed(axes * (places + 1))

    @cached_property
    def quantities(self) -> Indices:
        """Equal for facts that measure the same thing."""
        ids, _ = intern(id(fact.recorded.context) for fact in self._facts)
        firsts = np.unique(ids, return_index=True)[1].tolist()
        return intern(self._facts[n].quantity for n in firsts)[0][ids]

    def _having(self, test: Callable[[Coordinate], bool]) -> Flags:
        return self._coordinates.summed(self._coordinates.each(test)) > 0

    @cached_property
    def is_spread(self) -> Flags:
        """A spread is of something: `sd_turbo` alone is a name."""
        named = np.isin(np.arange(len(self)), self._by_term.holders(SPREAD))
        return np.asarray(named & np.isin(self._cores, self._cores[~named]))

    @cached_property
    def is_setting(self) -> Flags:
        return np.array([fact.is_setting for fact in self._facts], bool)

    @cached_property
    def is_seed(self) -> Flags:
        return self._having(lambda own: own.axis == SEED and own.label != ALL)

    @cached_property
    def is_whole(self) -> Flags:
        return np.asarray((self.values % 1 == 0) & (self.values > 1) & (self.steps == 0))

    @cached_property
    def is_count(self) -> Flags:
        counted = self._having(lambda own: not kinds.TOTALS.isdisjoint(coordinate_terms(own)))
        return np.asarray(self.is_whole & counted)

    @cached_property
    def is_discarded(self) -> Flags:
        return self._having(
            lambda own: (
                own.axis.startswith(("folder", "file"))
                and not kinds.DISCARDED.isdisjoint(coordinate_terms(own))
            )
        )

    @cached_property
    def is_training(self) -> Flags:
        return self._having(lambda own: "train" in coordinate_terms(own))

    @cached_property
    def has_spread(self) -> Flags:
        """Whether a fact is a mean, or has a spread stored beside it."""
        stored = np.isin(self._cores, self._cores[self.is_spread])
        return np.asarray(stored | self._having(sums_up))

    @cached_property
    def is_repeat(self) -> Flags:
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
        return np.append(self._labels.holders(spelling), self._aliases.holders(spelling))

    def between(self, low: float, high: float) -> Indices:
        first, last = self._ascending.searchsorted(low), self._ascending.searchsorted(high, "right")
        return self._by_value[first:last]

    def at(self, addresses: Codes) -> Indices:
        """The fact at each address, or -1."""
        places = self._sorted_addresses.searchsorted(addresses).clip(max=len(self) - 1)
        return np.where(self._sorted_addresses[places] == addresses, self._by_address[places], -1)

    def _distances(self, number: int) -> NDArray[np.float32]:
        """For each fact, how many words of the two addresses are not in both."""
        apart: NDArray[np.float32] = self.sizes + self.sizes[number]
        for term in self._facts[number].terms:
            apart[self._by_term.holders(term)] -= 2
        return apart

    def _changes(self, number: int) -> NDArray[np.int8]:
        """For each fact of the same shape, in how many coordinates it differs; else `FAR`."""
        members, codes = self._matrix(self.shapes.item(number))
        changes = np.full(len(self), FAR, np.int8)
        changes[members] = (codes != codes[members.searchsorted(number)]).sum(axis=1)
        return changes

    def _matrix_of(self, shape: int) -> tuple[Indices, Codes]:
        """The facts of one shape, and their coordinates' codes."""
        members = np.flatnonzero(self.shapes == shape)
        places = np.arange(self._coordinates.counts[members[0]])
        return members, self._codes[self._coordinates.starts[members, None] + places]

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
    def _cores(self) -> Codes:
        return self._coordinates.summed(self._coordinates.each(_core))


def _spellings(coordinate: Coordinate) -> Terms:
    return frozenset() if coordinate.axis.startswith(POSITION) else name_spellings(coordinate.label)


def _core(coordinate: Coordinate) -> int:
    terms = coordinate_terms(coordinate)
    return sum(term_code(term) for term in terms if kinds.base(term) not in _OF_A_STATISTIC)
