"""Sets a fact against every other fact that a claim could mean."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from checker.scoring.rival.catalogue import Catalogue, are_kin
from checker.scoring.rival.descriptions import Description
from checker.scoring.rival.facts import Fact, Terms
from checker.scoring.rival.kinds import base
from checker.scoring.rival.objections import Objection, find_objection
from checker.scoring.rival.values import Reading
from checker.scoring.rival.words import MEAN

# Differences in fit below this are no reason to prefer a fact.
_MARGIN = 0.04
# Words of other sentences count as naming a fact only from this weight on.
_FAR_MARGIN = 0.2
Witnesses = Sequence[Sequence[Fact]]


class Rank(IntEnum):
    """How a fact stands as the source of a claim."""

    BEATEN = 0  # contradicted, or another fact fits better
    DOUBTFUL = 1  # not contradicted, but too little ties it to the claim
    TIED = 2  # fits, and so does a fact with another value
    PINNED = 3  # fits better than any fact with another value


class Standing(NamedTuple):
    rank: Rank
    # The fact that beat it or tied with it, or else the reason why it does not fit.
    opponent: Fact | None = None
    reason: str = ""


@dataclass
class Company:
    """The facts behind the claims around a claim, one list for each claim."""

    row: Witnesses = ()
    column: Witnesses = ()
    wider: Witnesses = ()
    # Facts that the paper's tables are certified to report.
    tabled: frozenset[Fact] = field(default_factory=frozenset)


class Contest:
    """One claim's view of the facts."""

    def __init__(self, description: Description, catalogue: Catalogue) -> None:
        self.description = description
        self.reading = Reading(description.claim)
        self.company = Company()
        self._catalogue = catalogue
        fits = catalogue.fits((mention.spellings, weight) for mention, weight in description.near)
        self._total = sum(weight for _, weight in description.near) or 1.0
        named = np.flatnonzero(fits)
        self._order = named[np.argsort(-fits[named], kind="stable")].astype(np.int32)
        self._objections: dict[Fact, Objection | None] = {}
        self._fits: dict[Fact, float] = {}

    def fit(self, fact: Fact) -> float:
        if fact not in self._fits:
            near = self.description.near
            self._fits[fact] = sum(weight for mention, weight in near if mention.names(fact))
        return self._fits[fact]

    def share(self, fact: Fact) -> float:
        """The part of the claim's words, of those that the files know, that name the fact."""
        return self.fit(fact) / self._total

    def objection(self, fact: Fact) -> Objection | None:
        if fact not in self._objections:
            self._objections[fact] = find_objection(self.description, fact)
        found = self._objections[fact]
        is_prose = not self.description.labels
        return (
            None if found and not found.firm and is_prose and fact in self.company.tabled else found
        )

    def candidates(self, least_fit: float) -> Iterator[Fact]:
        """The facts that nothing speaks against, best fit first."""
        for number in self._order:
            fact = self._catalogue.facts[number]
            if self.fit(fact) < least_fit:
                return
            if not self.objection(fact):
                yield fact

    def standing(self, fact: Fact, value: float, factor: float = 1.0) -> Standing:
        """How a fact stands against all that do not round to `value`."""
        objection = self.objection(fact)
        if objection and objection.firm:
            return Standing(Rank.BEATEN, reason=objection.reason)
        if not self.fit(fact):
            return Standing(Rank.BEATEN, reason="no word around the number names it")
        worst = Standing(Rank.DOUBTFUL, reason=objection.reason) if objection else None
        listed = len(self.description.series) > 1
        for other in self.candidates(self.fit(fact) - (1.0 if listed else _MARGIN)):
            if other is fact or self._agrees(other, value, factor) or not self._vie(fact, other):
                continue
            rank = self._compare(fact, other)
            if rank is Rank.BEATEN:
                return Standing(rank, other)
            if rank < (worst.rank if worst else Rank.PINNED):
                worst = Standing(rank, other)
        return worst or Standing(Rank.PINNED)

    def _agrees(self, other: Fact, value: float, factor: float) -> bool:
        near = abs(other.value * factor - value) <= self.reading.tolerance
        return near or self.reading.gives(other.value, value)

    def _vie(self, fact: Fact, other: Fact) -> bool:
        """Whether two facts are alternatives. A sentence has many words that are not the claim's."""
        if fact.calculation and other.calculation and fact.entry is other.entry:
            return False
        if self.description.labels or are_kin(fact, other) or self.objection(fact):
            return True
        return all(m.names(other) for m, _ in self.description.near if m.names(fact))

    def _compare(self, fact: Fact, other: Fact) -> Rank:
        lead = self._by_order(fact, other)
        if lead is None:
            lead = _sign(self.fit(fact) - self.fit(other), _MARGIN)
        lead = lead or self._by_company(fact, other)
        if lead:
            return Rank.PINNED if lead > 0 else Rank.BEATEN
        own, others = self._oddity(fact), self._oddity(other)
        return Rank.TIED if own == others else Rank.PINNED if own < others else Rank.DOUBTFUL

    def _by_order(self, fact: Fact, other: Fact) -> int | None:
        """In "A and B reach 0.9 and 0.8", names and numbers come in the same order."""
        series, claim = self.description.series, self.description.claim
        if len(series) < 2:
            return None
        own = next(i for i, c in enumerate(series) if claim.index in (c.index, c.notation.partner))
        first, second = self._named_at(fact, other), self._named_at(other, fact)
        taken = [
            position
            for position, listed in enumerate(series)
            if position != own and Reading(listed).gives(other.value, listed.value)
        ]
        if first is None or second is None:
            return 1 if taken and (first is not None or own > taken[0]) else None
        if taken:
            return 1 if (first < second) == (own < taken[0]) else -1
        if own in (0, len(series) - 1) and (first < second) != (own == 0):
            return -1
        return None

    def _named_at(self, fact: Fact, other: Fact) -> int | None:
        """Where the sentence names what sets a fact apart from another."""
        apart = [
            (weight, mention.start)
            for mention, weight in self.description.near
            if mention.names(fact) and not mention.names(other)
        ]
        return max(apart)[1] if apart else None

    def _by_company(self, fact: Fact, other: Fact) -> int:
        """A column holds one quantity and a row comes from one record."""
        company = self.company
        if fact.quantity != other.quantity:
            quantities = ([f.quantity for f in facts] for facts in company.column)
            if lead := _vote(fact.quantity, other.quantity, quantities):
                return lead
        far = sum(w * (m.names(fact) - m.names(other)) for m, w in self.description.far)
        return (
            _vote(fact.origin, other.origin, _origins(company.row))
            or (fact in company.tabled) - (other in company.tabled)
            or _vote(fact.origin, other.origin, _origins(company.wider))
            or _sign(far, _FAR_MARGIN)
        )

    def _oddity(self, fact: Fact) -> tuple[int, ...]:
        """What a paper would have said if it meant this fact, gravest first."""
        description = self.description
        unsaid = [term for term in fact.quantity if base(term) not in description.spellings]
        return (
            fact.split == "train" and not description.split,
            len(unsaid),
            bool(fact.replicate),
            fact.listed,
            bool(fact.calculation and fact.listed) and description.statistic != MEAN,
            fact.from_log,
        )


def _origins(witnesses: Witnesses) -> Iterator[list[Terms]]:
    return ([fact.origin for fact in facts] for facts in witnesses)


def _vote(own: Terms, other: Terms, witnesses: Iterable[list[Terms]]) -> int:
    """Which of two sets of terms more witnesses side with, where the two differ."""
    own, other = own - other, other - own
    if not own and not other:
        return 0
    total = 0
    for options in witnesses:
        leanings = [_leaning(own, other, terms) for terms in options]
        total += (max(leanings, default=0) >= 0.5) - (min(leanings, default=0) <= -0.5)
    return _sign(total, 0.5)


def _leaning(own: Terms, other: Terms, witness: Terms) -> float:
    towards = len(own & witness) / len(own) if own else None
    away = len(other & witness) / len(other) if other else 1 - (towards or 0)
    return (1 - away if towards is None else towards) - away


def _sign(difference: float, margin: float) -> int:
    return 0 if abs(difference) < margin else 1 if difference > 0 else -1
