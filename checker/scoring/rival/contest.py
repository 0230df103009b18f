"""Sets a fact against every other fact that a claim could mean."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from checker.scoring.rival.descriptions import Description
from checker.scoring.rival.facts import Fact, Terms
from checker.scoring.rival.kinds import REPLICATES, base, without
from checker.scoring.rival.objections import Objection, find_objection
from checker.scoring.rival.shortlists import Shortlists
from checker.scoring.rival.values import Match, Reading
from checker.scoring.rival.wording import (
    are_parallel,
    by_background,
    by_superlative,
    favoured,
    sign,
)
from checker.scoring.rival.words import MEAN

# Once a fact cannot be pinned, this many more opponents settle how low it ranks.
_MOST_SETBACKS = 40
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
    # Facts that the paper is certified to report in another place.
    reported: frozenset[Fact] = field(default_factory=frozenset)


class Contest:
    """One claim's view of the facts."""

    def __init__(self, description: Description, shortlists: Shortlists) -> None:
        self.description = description
        self.reading = Reading(description.claim)
        self.company = Company()
        self._shortlists = shortlists
        self._objections: dict[Fact, Objection | None] = {}

    def fit(self, fact: Fact) -> float:
        return self._shortlists.of(self.description).fit(fact)

    def matches(self, value: float) -> list[Match]:
        return self._shortlists.of(self.description).matches(self.reading, value)

    def share(self, fact: Fact) -> float:
        """The part of the claim's words, of those that the files know, that name the fact."""
        near = self.description.near
        named = sum(near[place][1] for place in sorted(self.description.naming(fact)))
        return named / (sum(weight for _, weight in near) or 1.0)

    def objection(self, fact: Fact) -> Objection | None:
        if fact not in self._objections:
            self._objections[fact] = find_objection(self.description, fact)
        found = self._objections[fact]
        is_prose = not self.description.labels
        return (
            None
            if found and not found.firm and is_prose and fact in self.company.reported
            else found
        )

    def candidates(self) -> Iterator[Fact]:
        """The facts that nothing speaks against, best fit first."""
        return (
            fact
            for fact in self._shortlists.of(self.description).best()
            if not self.objection(fact)
        )

    def standing(
        self, fact: Fact, value: float, factor: float, needed: Rank = Rank.DOUBTFUL
    ) -> Standing:
        """How a fact stands against all that do not round to `value`. Stops below `needed`."""
        objection = self.objection(fact)
        if objection and objection.firm:
            return Standing(Rank.BEATEN, reason=objection.reason)
        if not self.fit(fact):
            return Standing(Rank.BEATEN, reason="no word around the number names it")
        worst = (
            Standing(Rank.DOUBTFUL, reason=objection.reason) if objection else Standing(Rank.PINNED)
        )
        if worst.rank < needed:
            return worst
        setbacks = 0
        for other in self._shortlists.of(self.description).opponents(
            fact, any_kind=bool(objection)
        ):
            if self._agrees(other, value, factor) or self.objection(other):
                continue
            rank = self._compare(fact, other)
            if rank < worst.rank:
                worst = Standing(rank, other)
            setbacks += worst.rank is not Rank.PINNED
            if worst.rank < needed or setbacks > _MOST_SETBACKS:
                break
        return worst

    def _agrees(self, other: Fact, value: float, factor: float) -> bool:
        near = abs(other.value * factor - value) <= self.reading.tolerance
        return near or self.reading.gives(other.value, value)

    def _compare(self, fact: Fact, other: Fact) -> Rank:
        lead = favoured(self.description, fact, other, self.company.reported)
        lead = lead or self._removes_more(other, fact) - self._removes_more(fact, other)
        lead = lead or _is_mean_of(fact, other) or self._by_company(fact, other)
        if lead:
            return Rank.PINNED if lead > 0 else Rank.BEATEN
        if fact.calculation and other.calculation and fact.entry is other.entry:
            return Rank.PINNED  # Papers seldom say which spread they give.
        if self._is_variant_of(other, fact):
            return Rank.PINNED
        own, others = self._oddity(fact), self._oddity(other)
        if own == others and fact.origin == other.origin:
            # "precision" before "avg_precision"
            own, others = (bool(fact.statistic),), (bool(other.statistic),)
        return Rank.TIED if own == others else Rank.PINNED if own < others else Rank.DOUBTFUL

    def _removes_more(self, variant: Fact, named: Fact) -> bool:
        """ "Without gating" means `no_gating`, and not `no_gating_no_attention`."""
        if not named.origin < variant.origin or named.quantity != variant.quantity:
            return False
        said = named.origin & self.description.near_spellings
        return all(
            any(t[0] == "!" for t in terms) for terms in (said, variant.origin - named.origin)
        )

    def _is_variant_of(self, variant: Fact, plain: Fact) -> bool:
        """Where a table has both `sgd` and `sgd_momentum`, "SGD" alone means the first."""
        reported = self.company.reported
        same_kind = variant.quantity == plain.quantity and are_parallel(variant, plain)
        return same_kind and plain.origin < variant.origin and {plain, variant} <= reported

    def _by_company(self, fact: Fact, other: Fact) -> int:
        """A column holds one quantity and a row comes from one record."""
        company = self.company
        if fact.quantity != other.quantity:
            quantities = ([f.quantity for f in facts] for facts in company.column)
            if lead := _vote(fact.quantity, other.quantity, quantities):
                return lead
        return (
            _vote(fact.origin, other.origin, _origins(company.row))
            or (fact in company.reported) - (other in company.reported)
            or by_superlative(self.description, fact, other)
            or _vote(fact.origin, other.origin, _origins(company.wider))
            or by_background(self.description, fact, other)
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


def _is_mean_of(fact: Fact, other: Fact) -> bool:
    """A mean stays the result even if the rest of its row gives single seeds."""
    if fact.statistic != MEAN or fact.replicate or not other.replicate:
        return False
    record = without(other.origin - other.replicate, REPLICATES)
    return fact.quantity == other.quantity and record <= fact.origin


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
    return sign(total, 0.5)


def _leaning(own: Terms, other: Terms, witness: Terms) -> float:
    towards = len(own & witness) / len(own) if own else None
    away = len(other & witness) / len(other) if other else 1 - (towards or 0)
    return (1 - away if towards is None else towards) - away
