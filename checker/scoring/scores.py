"""What a scorer says about a claim, and the thresholds that turn it into a verdict."""

from dataclasses import dataclass
from typing import Literal

from checker.evidence.entries import Entry

Verdict = Literal["certified", "unattributed", "untraced"]
Discrepancy = Literal["", "misattributed", "contradicted", "inconsistent"]


@dataclass(frozen=True, slots=True)
class Trial:
    """How one value fared in a claim's context."""

    score: float = 0.0
    p: float = 1.0
    # An entry that is not bulk data has the value.
    matched: bool = False
    # Any entry has the value, bulk data included.
    occurs: bool = False


@dataclass(frozen=True, slots=True)
class Score:
    """A scorer's result for one claim: its printed value, and the held-out decoy at k = +7."""

    claimed: Trial
    decoy: Trial
    entry: Entry | None = None
    explanation: str = ""
    # An entry with another value that is clearly what the claim describes.
    rival: Entry | None = None
    discrepancy: Discrepancy = ""
    # The same sentence for all the discrepancies that have one cause.
    cause: str = ""
    # What the claim's words describe, whatever its value and whatever the verdict.
    described: Entry | None = None


@dataclass(frozen=True, slots=True)
class OperatingPoint:
    """A scorer with its thresholds on the score (τ) and on the decoy p-value (ρ)."""

    name: str
    scorer: str
    tau: float
    rho: float

    def verdict(self, trial: Trial) -> Verdict:
        if not trial.matched:
            return "untraced"
        if trial.score > 0 and trial.score >= self.tau and trial.p <= self.rho:
            return "certified"
        return "unattributed"
