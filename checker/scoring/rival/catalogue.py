"""All facts of a submission, found by value, by term and by kinship."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain

import numpy as np

from checker.evidence.batches import Indices, intern
from checker.scoring.rival.facts import NO_TERMS, Fact, Terms
from checker.scoring.rival.words import SPREAD, name_terms


class Catalogue:
    """The arrays hold one element for each of `facts`."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        # The plainest facts come first, so that of equal fits they are met first.
        self.facts = sorted(facts, key=lambda f: (f.listed, bool(f.replicate), bool(f.calculation)))
        self.number = {fact: number for number, fact in enumerate(self.facts)}
        self.values = np.array([fact.value for fact in self.facts], float)
        self.spreads = np.array([fact.statistic == SPREAD for fact in self.facts], bool)
        self.on_request = np.array([fact.on_request for fact in self.facts], bool)
        self.settings = np.array([fact.setting for fact in self.facts], bool)
        self.quantities, quantities = intern(fact.quantity for fact in self.facts)
        self.origins, origins = intern(fact.origin for fact in self.facts)
        self._by_value = np.argsort(self.values, kind="stable")
        self._ascending = self.values[self._by_value]
        by_name = defaultdict(list)
        for number, fact in enumerate(self.facts):
            for name in fact.names:
                by_name[name].append(number)
        self._by_term: dict[str, list[list[int]]] = defaultdict(list)
        for name, numbers in by_name.items():
            for term in name:
                self._by_term[term].append(numbers)
        self._holders: dict[Terms, Indices] = {}
        self.terms = frozenset(self._by_term)
        self.quantity_words = NO_TERMS.union(*quantities)
        runs = map(name_terms, {fact.run_name for fact in self.facts})
        # The terms that are words of their own, and not two words joined.
        self.words = NO_TERMS.union(*quantities, *origins, *runs)

    def between(self, low: float, high: float) -> Indices:
        first, last = self._ascending.searchsorted(low), self._ascending.searchsorted(high, "right")
        return self._by_value[first:last]

    def holding(self, spellings: Terms) -> Indices:
        """The facts that answer to any of these terms."""
        if spellings not in self._holders:
            lists = (numbers for term in spellings for numbers in self._by_term.get(term, ()))
            held = np.zeros(len(self.facts), bool)
            held[np.fromiter(chain.from_iterable(lists), np.intp)] = True
            self._holders[spellings] = np.flatnonzero(held)
        return self._holders[spellings]

    def pick(self, numbers: Indices) -> list[Fact]:
        return [self.facts[number] for number in numbers.tolist()]
