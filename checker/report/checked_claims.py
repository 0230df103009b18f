"""A claim with the verdict that an operating point gives it."""

from collections.abc import Sequence
from dataclasses import dataclass

from checker.evidence import Entry
from checker.paper import Claim
from checker.paper.claims import Role
from checker.scoring import OperatingPoint, Score
from checker.scoring.rival import Reading
from checker.scoring.scores import Discrepancy, Verdict


@dataclass(frozen=True, slots=True, repr=False)
class CheckedClaim:
    """`claim` is what the paper prints, and `scored` is all that the scorer found."""

    claim: Claim
    scored: Score
    verdict: Verdict
    decoy_verdict: Verdict
    # For a wrong spread, what its mean was multiplied by on the way from the files to the paper.
    factor: float | None = None
    # The reason for which whichrun.toml lets its discrepancy stand.
    accepted: str = ""

    def __repr__(self) -> str:
        return f"<CheckedClaim {self.text} at {self.file}:{self.line}, {self.verdict}>"

    @property
    def id(self) -> str:
        return self.claim.id

    @property
    def file(self) -> str:
        return self.claim.position.file

    @property
    def line(self) -> int:
        return self.claim.position.line

    @property
    def text(self) -> str:
        return self.claim.text

    @property
    def value(self) -> float:
        return self.claim.value

    @property
    def explanation(self) -> str:
        return self.scored.explanation

    @property
    def source(self) -> Entry | None:
        """The entry with the printed value that fits the claim best."""
        return self.scored.entry

    @property
    def role(self) -> Role:
        return self.claim.role

    @property
    def discrepancy(self) -> Discrepancy:
        if self.verdict == "certified" or not self.scored.rival:
            return ""
        # Scores that the first release stored name a rival and no kind.
        return self.scored.discrepancy or "misattributed"

    @property
    def rival(self) -> Entry | None:
        """With a discrepancy, the entry whose value should stand instead."""
        return self.scored.rival if self.discrepancy else None

    @property
    def expected(self) -> str:
        """With a discrepancy, what the paper should have printed."""
        return self.as_printed(self.rival.value) if self.rival else ""

    def in_unit(self, value: float) -> float:
        """A recorded value in the paper's unit, such as a share as a percentage."""
        return value * self.factor if self.factor else Reading(self.claim).scaled(value)

    def as_printed(self, value: float) -> str:
        """A recorded value in the paper's unit and to its digits, or to more if it would be 0."""
        value, decimals = self.in_unit(value), self.claim.decimals
        if 0 <= decimals <= 8 and abs(value) < 1e15 and (round(value, decimals) or not value):
            return f"{value:.{decimals}f}"
        return f"{value:.{max(3, sum(map(str.isdigit, self.text.lstrip('-0.'))) + 1)}g}"


def apply_point(
    point: OperatingPoint, claims: Sequence[Claim], scores: Sequence[Score]
) -> tuple[CheckedClaim, ...]:
    return tuple(
        CheckedClaim(
            claim,
            score,
            verdict_at(point, score),
            point.verdict(score.decoy),
            _factor(claim, claims, scores),
        )
        for claim, score in zip(claims, scores, strict=True)
    )


def _factor(claim: Claim, claims: Sequence[Claim], scores: Sequence[Score]) -> float | None:
    """A wrong spread says nothing of its own unit, since it may be off by any factor."""
    own, mean = scores[claim.index], claim.notation.partner
    if not own.rival or claim.notation.role != "spread" or mean is None:
        return None
    recorded = scores[mean].described or scores[mean].entry
    if not (recorded and recorded.value):
        return None
    return Reading(claims[mean]).scaled(recorded.value) / recorded.value


def verdict_at(point: OperatingPoint, score: Score) -> Verdict:
    """A claim with a discrepancy is never certified."""
    verdict = point.verdict(score.claimed)
    return "unattributed" if score.discrepancy and verdict == "certified" else verdict


def entry_place(entry: Entry, with_line: bool = True) -> str:
    """Where in its file an entry is, such as `line 12` or `runs[3].accuracy`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in entry.locator.path)
    line = f"line {entry.locator.line}" if entry.locator.line and with_line else ""
    return ", ".join(filter(None, [line, "".join(steps).removeprefix(".")]))
