"""Which recorded values a printed number can stand for, changes of unit included."""

import re
from collections.abc import Iterator
from math import log

import numpy as np

from checker.evidence.batches import Flags, Floats, Indices
from checker.facts import Fact, Facts
from checker.paper.claims import Claim
from checker.scoring.value_matches import last_digit

_SECONDS = {
    "ms|milliseconds?": 1e-3,
    "s|secs?|seconds?": 1.0,
    "mins?|minutes?": 60.0,
    "h|hrs?|hours?": 3600.0,
}
_SPREAD = re.compile(r"[\s%]*(?:±|\+/?[-−])")
_RECORDED_UNIT = re.compile(
    r"(?i)(?:(?<![a-z])(ms|millis\w*)|(?<!per.)(?<![a-z])(?:secs?|seconds))\b"
)


class Reading:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        # Past twelve digits, the order of a sum matters.
        self.step = max(last_digit(claim), 1e-12 * abs(claim.value))
        self.tolerance = 0.5 * self.step * (1 + 1e-6)
        self.has_spread = bool(_SPREAD.match(claim.sentence, claim.end))
        self._seconds = _seconds(claim)
        # What a recorded value may have been multiplied by.
        self.factors = tuple(dict.fromkeys(self._factors()))
        figures = re.sub(r"\D", "", claim.text).lstrip("0")
        # How much a match says. 1.000 says little more than 1 does.
        zeros = min(len(figures) - len(figures.rstrip("0")), 1 if figures[:1] in "15" else 2)
        self.digits = min(len(figures.rstrip("0")) + 0.65 * zeros, 5.0)

    def _factors(self) -> Iterator[float]:
        claim = self.claim
        yield 1.0
        # Papers often print percentages without saying so.
        if claim.percent or (1 < abs(claim.value) <= 100 and claim.decimals > 0):
            yield 100.0
        if claim.notation.role == "spread" and claim.decimals > 0:
            yield 100.0
        yield 1 / claim.notation.scale
        if len(claim.text.strip("-0.").replace(".", "")) >= 3:
            # A share may be recorded in per cent, and a drop with its sign.
            yield from (0.01,) if abs(claim.value) < 1 and not claim.percent else ()
            yield from () if claim.table else (-1.0, -100.0)[: 1 + claim.percent]
        if self._seconds:
            yield from (recorded / self._seconds for recorded in (1.0, 1e-3))

    def around(self, facts: Facts, gap: float) -> Indices:
        ends = self.claim.value - gap, self.claim.value + gap
        found = [facts.between(*sorted(end / k for end in ends)) for k in self.factors]
        return np.unique(np.concatenate(found))

    def matches(self, facts: Facts) -> Indices:
        found = self.around(facts, self.tolerance)
        if self._seconds:
            return (
                found[[self._keeps_unit(facts[n]) for n in found.tolist()]] if len(found) else found
            )
        return found

    def _keeps_unit(self, fact: Fact) -> bool:
        context = fact.recorded.context
        unit = _RECORDED_UNIT.search(" ".join((*context.keys[-1:], context.unit)))
        factor = (1e-3 if unit and unit[1] else 1.0) / self._seconds
        return not unit or abs(fact.value * factor - self.claim.value) <= self.tolerance

    def prints(self, value: float) -> bool:
        return any(abs(value * k - self.claim.value) <= self.tolerance for k in self.factors)

    def printing(self, values: Floats) -> Flags:
        gaps = abs(self.scalings(values) - self.claim.value)
        return np.asarray((gaps <= self.tolerance).any(axis=0))

    def scalings(self, values: Floats) -> Floats:
        return np.multiply.outer(self.factors, values)

    def scaled(self, value: float) -> float:
        """A recorded value in the unit that brings it nearest to the printed one."""
        if not value or not self.claim.value:
            return value
        ratio = log(abs(value)) - log(abs(self.claim.value))
        return value * min(self.factors, key=lambda k: abs(ratio + log(abs(k))))

    def error(self, value: float) -> float:
        """How far off the printed number is, as a share of the larger of the two."""
        scaled = self.scaled(value)
        return abs(scaled - self.claim.value) / max(abs(scaled), abs(self.claim.value), 1e-300)

    def differs(self, fact: Fact) -> bool:
        """Whether more than rounding twice, cutting off or a dropped sign lies between the two."""
        printed, scaled = abs(self.claim.value), abs(self.scaled(fact.value))
        slack = 1.0 if fact.computed or printed < scaled else 0.56
        if self.claim.notation.bound or abs(scaled - printed) <= slack * self.step:
            return False
        # The file may be the one that rounds.
        figures = len(f"{scaled:.10e}".partition("e")[0].rstrip("0")) - 1
        return figures < 2 or float(f"{printed:.{figures}g}") != float(f"{scaled:.10g}")


def _seconds(claim: Claim) -> float:
    """The length of the claim's unit of time, or 0."""
    labels = " ".join(claim.table.row_labels + claim.table.column_labels) if claim.table else ""
    after = claim.sentence[claim.end : claim.end + 14]
    for names, seconds in _SECONDS.items():
        if re.match(rf"\s?(?:{names})\b", after) or re.search(rf"\((?:{names})\)", labels):
            return seconds
    return 0.0
