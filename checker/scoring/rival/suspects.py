"""Names the rival: the fact with another value that a claim clearly describes."""

from itertools import islice
from typing import NamedTuple

from checker.scoring.rival.catalogue import Catalogue, are_kin
from checker.scoring.rival.contest import Contest, Rank
from checker.scoring.rival.facts import Fact
from checker.scoring.rival.sentences import OWN
from checker.scoring.rival.values import Match, Reading

_MOST_CANDIDATES = 12


class Suspicion(NamedTuple):
    """What the claim describes, and what has the printed value, if anything close to it does."""

    described: Fact
    source: Match | None


def suspect(contest: Contest, catalogue: Catalogue) -> Suspicion | None:
    claim = contest.description.claim
    described = _described(contest)
    if described is None or claim.notation.bound or claim.notation.role.startswith("range"):
        return None
    reading = contest.reading
    if any(abs(described.value * f - claim.value) <= reading.step for f in reading.factors):
        return None  # cut off, or rounded twice
    sources = [
        match
        for match in reading.matches(claim.value, catalogue)
        if _could_be_mistaken(match.fact, described)
        and contest.standing(match.fact, claim.value, match.factor).rank is Rank.BEATEN
    ]
    source = min(sources, key=lambda m: len(m.fact.origin ^ described.origin), default=None)
    return Suspicion(described, source)


def _described(contest: Contest) -> Fact | None:
    best = next(contest.candidates(0), None)
    if best is None:
        return None
    for fact in islice(contest.candidates(contest.fit(best) - 0.04), _MOST_CANDIDATES):
        factor = 100.0 if 100 in contest.reading.factors and abs(fact.value) <= 1 else 1.0
        if contest.standing(fact, fact.value * factor, factor).rank is Rank.PINNED:
            return fact if _is_clear(contest, fact) else None
    return None


def _is_clear(contest: Contest, fact: Fact) -> bool:
    """Whether the labels, or the rest of the table or sentence, leave no doubt of the quantity."""
    description = contest.description
    if description.labels:
        mentions = [mention for label in description.labels for mention in label.mentions]
        confirmed = (*contest.company.column, *contest.company.row)
        return all(mention.names(fact) for mention in mentions) or any(
            other.quantity == fact.quantity for facts in confirmed for other in facts
        )
    if any(Reading(other).gives(fact.value, other.value) for other in description.neighbours):
        return False
    own = [mention for mention, weight in description.near if weight >= OWN]
    named = frozenset().union(*(mention.spellings for mention in own))
    return not fact.quantity.isdisjoint(named) and sum(m.names(fact) for m in own) > 1


def _could_be_mistaken(source: Fact, described: Fact) -> bool:
    return not source.setting and are_kin(source, described)
