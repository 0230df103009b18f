"""Narrows all facts to the few worth a close look, with arrays."""

from functools import lru_cache

import numpy as np

from checker.evidence.batches import Flags, Indices
from checker.scoring.rival.catalogue import Catalogue
from checker.scoring.rival.descriptions import Description
from checker.scoring.rival.facts import Fact
from checker.scoring.rival.sentences import SHARED
from checker.scoring.rival.values import Match, Reading
from checker.scoring.rival.words import SPREAD

# Of the facts that have a value, this many of the best named are tried as its source.
MOST_MATCHES = 24
# A fact meets this many of its best-named opponents.
MOST_OPPONENTS = 400
_MOST_WORDS = 52  # A double holds a sum of this many powers of two exactly.


class Shortlist:
    """How well one claim's words name each fact."""

    def __init__(self, description: Description, catalogue: Catalogue) -> None:
        self._description, self._catalogue = description, catalogue
        self._fits = np.zeros(len(catalogue.facts))
        self._words = np.zeros(len(catalogue.facts), np.int64)
        self._firm = 0
        for place, (mention, weight) in enumerate(description.near[:_MOST_WORDS]):
            holders, bit = catalogue.holding(mention.spellings), 1 << (_MOST_WORDS - 1 - place)
            # A label's words count alike. In a sentence, a word outweighs all weaker ones.
            self._fits[holders] += 1 if description.labels else bit
            self._words[holders] |= bit
            self._firm |= bit if weight >= SHARED else 0
        right_kind = (catalogue.spreads == (description.statistic == SPREAD)) & ~catalogue.settings
        if not description.statistic:
            right_kind &= ~catalogue.on_request
        self._eligible = right_kind & (self._fits > 0)
        self._named = np.flatnonzero(self._eligible)

    def fit(self, fact: Fact) -> float:
        return float(self._fits[self._catalogue.number[fact]])

    def best(self) -> list[Fact]:
        return self._best_of(self._named, MOST_OPPONENTS)

    def matches(self, reading: Reading, value: float) -> list[Match]:
        """The facts that round to a value, the likeliest sources first."""
        found = []
        for factor, numbers in reading.candidates(value, self._catalogue):
            order = np.lexsort((numbers, -self._fits[numbers], ~self._eligible[numbers]))
            found += [(number, factor) for number in numbers[order[:MOST_MATCHES]].tolist()]
        found.sort(key=lambda pair: (not self._eligible[pair[0]], -self._fits[pair[0]]))
        return [Match(self._catalogue.facts[n], factor) for n, factor in found[:MOST_MATCHES]]

    def opponents(self, fact: Fact, *, any_kind: bool) -> list[Fact]:
        """The facts that could fit as well. Not every word of a sentence is the claim's, so
        there they must be kin of the fact or have all its words, unless `any_kind`."""
        catalogue, description = self._catalogue, self._description
        own, others = catalogue.number[fact], self._named
        if description.labels:
            return self._best_of(others[self._fits[others] >= self._fits[own]], MOST_OPPONENTS)
        words = self._words[own]
        if len(description.series) < 2:
            others = others[self._words[others] >= words & self._firm]
        if not any_kind:
            related: Flags = self._words[others] & words == words
            related |= catalogue.quantities[others] == catalogue.quantities[own]
            related |= catalogue.origins[others] == catalogue.origins[own]
            others = others[related]
        return self._best_of(others, MOST_OPPONENTS)

    def _best_of(self, numbers: Indices, most: int) -> list[Fact]:
        return self._catalogue.pick(numbers[np.argsort(-self._fits[numbers], kind="stable")[:most]])


class Shortlists:
    """Keeps the latest shortlist only: each is as long as the catalogue."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.of = lru_cache(maxsize=1)(lambda description: Shortlist(description, catalogue))
