"""The best case that can be made for one value in one claim's place."""

from dataclasses import dataclass, replace
from math import isclose

from checker.scoring.rival.contest import Contest, Rank, Standing
from checker.scoring.rival.facts import Fact
from checker.scoring.rival.values import Match

# Each rank has its band of scores; how much of the claim names the fact sets the place in it.
_BANDS = {
    Rank.BEATEN: (0.0, 0.0),
    Rank.DOUBTFUL: (0.05, 0.15),
    Rank.TIED: (0.25, 0.2),
    Rank.PINNED: (0.5, 0.5),
}


@dataclass(frozen=True, slots=True)
class Finding:
    match: Match
    standing: Standing
    share: float
    # For a value derived from other claims: the arithmetic.
    derivation: str = ""

    @property
    def fact(self) -> Fact:
        return self.match.fact

    @property
    def rank(self) -> Rank:
        return self.standing.rank

    @property
    def score(self) -> float:
        return _score(self.rank, self.share)


def best_finding(contest: Contest, value: float, least: float = 0.0) -> Finding | None:
    """The fact with this value that stands best. Scores below `least` are not worked out."""
    best = None
    for match in contest.matches(value):
        share = contest.share(match.fact)
        enough = (rank for rank in Rank if rank and _score(rank, share) >= least)
        needed = next((rank for rank in enough if best is None or rank > best.rank), None)
        if needed is None:
            continue
        standing = contest.standing(match.fact, value, match.factor, needed)
        if standing.rank >= needed or (best is None and not least):
            best = Finding(match, standing, share)
    return _citing_stored(contest, best, value) if best and not least else best


def _citing_stored(contest: Contest, finding: Finding, value: float) -> Finding:
    """Where a file stores the statistic that was worked out, a reader would rather see that."""
    own = finding.fact
    if not own.calculation or finding.rank is not Rank.PINNED:
        return finding
    for match in contest.matches(value):
        fact = match.fact
        if fact.calculation or fact.replicate or fact.listed or contest.objection(fact):
            continue
        if fact.quantity == own.quantity and isclose(fact.value, own.value, rel_tol=1e-4):
            return replace(finding, match=match)
    return finding


def _score(rank: Rank, share: float) -> float:
    floor, width = _BANDS[rank]
    return round(floor + width * share, 9)
