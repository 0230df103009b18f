"""Names the rival: the fact with another value that a claim clearly describes."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from checker.paper.claims import Claim
from checker.scoring.rival.catalogue import Catalogue
from checker.scoring.rival.contest import Contest, Rank
from checker.scoring.rival.facts import Fact, are_kin
from checker.scoring.rival.sentences import OWN, is_condition
from checker.scoring.rival.values import Match, Reading
from checker.scoring.rival.wording import are_parallel
from checker.scoring.rival.words import MEAN, SPREAD
from checker.scoring.value_matches import DECOYS

_MOST_CANDIDATES = 12
_MOST_SOURCES = 200
_JUST_BEFORE = 20  # characters
# How many of a claim's decoys may find a source too, before the source is put down to chance.
_CHANCE_SOURCES = 1


class Suspicion(NamedTuple):
    """What the claim describes, and what has the printed value, if anything close to it does."""

    described: Fact
    source: Match | None


def suspect(
    contest: Contest, catalogue: Catalogue, row: Sequence[tuple[Claim, bool]]
) -> Suspicion | None:
    """`row` holds the other values of the claim's table row, and whether each has support."""
    claim, reading = contest.description.claim, contest.reading
    if claim.notation.bound or claim.notation.role.startswith("range") or is_condition(claim):
        return None
    if (
        claim.table
        and claim.notation.role == "value"
        and re.search(r"\d", claim.sentence[: claim.start])
    ):
        return None  # The labels describe a cell's first number.
    described = _described(contest)
    if described is None:
        return None
    if any(abs(described.value * f - claim.value) <= 1.5 * reading.step for f in reading.factors):
        return None  # cut off, or rounded twice
    return Suspicion(described, _source(contest, described, catalogue, row))


def _source(
    contest: Contest, described: Fact, catalogue: Catalogue, row: Sequence[tuple[Claim, bool]]
) -> Match | None:
    """The nearest fact with the printed value, if the row or the decoys show it is no accident."""
    claim, reading = contest.description.claim, contest.reading
    same = catalogue.pick(catalogue.between(described.value, described.value)[:_MOST_CANDIDATES])
    copies = [described, *(fact for fact in same if not contest.objection(fact))]

    def sources(value: float) -> list[Match]:
        matches = islice(reading.matches(value, catalogue), _MOST_SOURCES)
        return [m for m in matches if any(_could_be_mistaken(m.fact, copy) for copy in copies)]

    found = sources(claim.value)
    found.sort(key=lambda match: len(match.fact.origin ^ described.origin))
    del found[_MOST_CANDIDATES:]
    standings = (contest.standing(match.fact, claim.value, match.factor) for match in found)
    if not found or any(standing.rank and not standing.opponent for standing in standings):
        return None
    moved = next((m for m in found if _moved_with_row(m.fact, row, catalogue)), None)
    alone = bool(row) and all(supported for _, supported in row)
    by_chance = sum(bool(sources(claim.value + k * reading.step)) for k in DECOYS)
    source = moved or (found[0] if alone or by_chance <= _CHANCE_SOURCES else None)
    return source if source and (alone or _is_contrasted(contest, source.fact, described)) else None


def _described(contest: Contest) -> Fact | None:
    for fact in islice(contest.candidates(), _MOST_CANDIDATES):
        factor = 100.0 if 100 in contest.reading.factors and abs(fact.value) <= 1 else 1.0
        if contest.standing(fact, fact.value * factor, factor, Rank.PINNED).rank is Rank.PINNED:
            return fact if _is_clear(contest, fact) else None
    return None


def _is_clear(contest: Contest, fact: Fact) -> bool:
    """Whether the labels, or the rest of the table or sentence, leave no doubt of the quantity."""
    description = contest.description
    if fact.calculation and fact.statistic == SPREAD:
        return False
    if description.labels:
        mentions = [mention for label in description.labels for mention in label.mentions]
        confirmed = (*contest.company.column, *contest.company.row)
        return all(mention.names(fact) for mention in mentions) or any(
            other.quantity == fact.quantity for facts in confirmed for other in facts
        )
    if any(reading.prints(fact.value) for reading in description.neighbours):
        return False
    # In a long list, the order of the names is too weak a ground for suspicion.
    if len(description.series) > 2 or (description.claim.percent and abs(fact.value) > 100):
        return False
    own = [mention for mention, weight in description.near if weight >= OWN]
    return any(mention.spellings & fact.quantity_spellings for mention in own)


def _is_contrasted(contest: Contest, source: Fact, described: Fact) -> bool:
    """Whether the claim's own words name what is described, and nothing only the source has."""
    description, objection = contest.description, contest.objection(source)
    same_quantity = source.quantity == described.quantity
    if objection and objection.firm and (description.labels or same_quantity):
        return True
    own = [mention for mention, weight in description.near if weight >= OWN]
    disputing = own
    if not description.labels:
        start = description.claim.start
        own = [mention for mention in own if mention in description.sentence]
        disputing = own + [m for m in description.sentence if 0 < start - m.end < _JUST_BEFORE]
    named = any(m.names(described) and not m.names(source) for m in own)
    disputed = any(m.names(source) and not m.names(described) for m in disputing)
    said = frozenset().union(*(mention.spellings for mention in disputing))
    if not same_quantity and source.quantity and source.quantity <= said:
        return False
    same_record = source.entry.file == described.entry.file
    return named and not disputed and (same_record or are_parallel(source, described))


def _could_be_mistaken(source: Fact, described: Fact) -> bool:
    if source.setting or (source.calculation and source.statistic == SPREAD):
        return False
    if (
        source.statistic == MEAN
        and (described.listed or described.replicate)
        and not described.statistic
    ):
        return False  # A paper that gives a mean for one of its values has not mixed up runs.
    return are_kin(source, described)


def _moved_with_row(source: Fact, row: Sequence[tuple[Claim, bool]], catalogue: Catalogue) -> bool:
    """Whether another cell of the row, also unsupported, has a value of the source's record."""
    own = catalogue.number[source]
    return any(
        (catalogue.origins[numbers[numbers != own]] == catalogue.origins[own]).any()
        for claim, supported in row
        if not supported
        for _, numbers in Reading(claim).candidates(claim.value, catalogue)
    )
