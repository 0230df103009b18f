"""All facts of a submission, found by value, by term and by kinship."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from checker.evidence.batches import Floats, Indices
from checker.scoring.rival.facts import Fact, Terms
from checker.scoring.rival.words import name_terms


class Catalogue:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = list(facts)
        self.number = {fact: number for number, fact in enumerate(self.facts)}
        self._by_value = sorted(self.facts, key=lambda fact: fact.value)
        self._values = [fact.value for fact in self._by_value]
        self._by_term: dict[str, list[int]] = defaultdict(list)
        for number, fact in enumerate(self.facts):
            for term in fact.spellings:
                self._by_term[term].append(number)
        self._holders: dict[Terms, Indices] = {}

    @property
    def terms(self) -> Terms:
        return frozenset(self._by_term)

    @property
    def words(self) -> Terms:
        """The terms that stand as words of their own, and are not two words joined."""
        names = {fact.run_name for fact in self.facts}
        parts = {part for fact in self.facts for part in (fact.quantity, fact.origin)}
        return frozenset().union(*parts, *map(name_terms, names))

    def between(self, low: float, high: float) -> Sequence[Fact]:
        return self._by_value[bisect_left(self._values, low) : bisect_right(self._values, high)]

    def fits(self, weighted: Iterable[tuple[Terms, float]]) -> Floats:
        """For each fact, the summed weight of the names that it answers to."""
        fit = np.zeros(len(self.facts))
        for spellings, weight in weighted:
            fit[self._holding(spellings)] += weight
        return fit

    def _holding(self, spellings: Terms) -> Indices:
        if spellings not in self._holders:
            numbers = {number for term in spellings for number in self._by_term.get(term, ())}
            self._holders[spellings] = np.fromiter(numbers, np.intp, len(numbers))
        return self._holders[spellings]


def are_kin(one: Fact, other: Fact) -> bool:
    """Whether two facts are the same quantity of two runs, or two quantities of one run."""
    return one.quantity == other.quantity or one.origin == other.origin
