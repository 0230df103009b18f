"""The best case that can be made for one value in one claim's place."""

from dataclasses import dataclass

from checker.scoring.rival.catalogue import Catalogue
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
        floor, width = _BANDS[self.rank]
        return round(floor + width * self.share, 9)


def best_finding(contest: Contest, value: float, catalogue: Catalogue) -> Finding | None:
    """The fact with this value that stands best, or None if no fact has it."""
    matches = sorted(
        contest.reading.matches(value, catalogue),
        key=lambda match: (
            -contest.fit(match.fact),
            bool(match.fact.calculation),
            match.factor != 1,
        ),
    )
    best = None
    for match in matches:
        standing = contest.standing(match.fact, value, match.factor)
        if best is None or standing.rank > best.rank:
            best = Finding(match, standing, contest.share(match.fact))
        if best.rank is Rank.PINNED or not contest.fit(match.fact):
            break
    return best
