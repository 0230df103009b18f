"""Which recorded values a printed number can stand for, changes of unit included."""

import re
from collections.abc import Iterator, Sequence
from math import log, log10

import numpy as np

from checker.evidence.batches import Flags, Floats, Indices
from checker.facts import Fact, Facts
from checker.paper.claims import Claim
from checker.patterns import regex
from checker.scoring.rival import units
from checker.scoring.value_matches import last_digit

_SPREAD = regex(r"[\s%]*(?:±|\+/?[-−])")


class Reading:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        # Past twelve digits, the order of a sum matters.
        self.step = max(last_digit(claim), 1e-12 * abs(claim.value))
        self.tolerance = 0.5 * self.step * (1 + 1e-6)
        # How far around it other values are counted, to judge what chance can do.
        self.reach = max(20 * self.step, 0.15 * abs(claim.value))
        self.has_spread = bool(_SPREAD.match(claim.sentence, claim.end))
        figures = re.sub(r"\D", "", claim.text).lstrip("0")
        # How much a match says. 1.000 says little more than 1 does.
        zeros = min(len(figures) - len(figures.rstrip("0")), 1 if figures[:1] in "15" else 2)
        self.digits = min(len(figures.rstrip("0")) + 0.65 * zeros, 5.0)
        self._room = max(20, 2 * abs(claim.value) / self.step)
        self._roundness = min(min(len(figures), 5) - self.digits, 1.5)
        self._units = units.printed_units(claim)
        self._seconds = units.seconds(["mins" if own == "min" else own for own in self._units])
        # What a recorded value may have been multiplied by.
        self.factors = tuple(dict.fromkeys(self._factors()))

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
            yield from units.metric_factors(self._units)
        if self._seconds:
            yield from (recorded / self._seconds for recorded in (1.0, 1e-3, 1e-6, 60.0))

    def around(self, facts: Facts, gap: float) -> Indices:
        ends = self.claim.value - gap, self.claim.value + gap
        found = [facts.between(*sorted(end / k for end in ends)) for k in self.factors]
        return np.array(sorted(set(np.concatenate(found).tolist())), np.intp)

    def matches(self, facts: Facts) -> Indices:
        found = self.around(facts, self.tolerance)
        if self._seconds:
            return (
                found[[self._keeps_unit(facts[n]) for n in found.tolist()]] if len(found) else found
            )
        return found

    def _keeps_unit(self, fact: Fact) -> bool:
        unit = units.recorded_seconds(fact)
        converted = fact.value * unit / self._seconds
        return abs(converted - self.claim.value) <= self.tolerance or not unit

    def surprise(self, others: Floats) -> float:
        """How unlikely it is, in digits, that one of so many values has this one by chance."""
        reach = self.reach / self.step
        places = np.rint((self.scalings(others) - self.claim.value) / self.step)
        crowd = len(set(places[abs(places) <= reach].tolist()) - {0})
        return min(log10(min(2 * reach, self._room) / (crowd + 0.5)) - self._roundness, 3.5)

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


def are_one_value(values: Floats, value: float) -> bool:
    """Whether it makes no difference which of several facts is meant."""
    return bool(np.isclose(values, value, rtol=0.002, atol=0).all())


def share_a_factor(pairs: Sequence[tuple[Reading, float]]) -> bool:
    """Whether several numbers are all the same multiple of their values: another unit or scale."""
    ranges = [
        sorted((reading.claim.value + k * reading.step) / value for k in (-1, 1))
        for reading, value in pairs
        if value
    ]
    distinct = len({value for _, value in pairs if value})
    return distinct > 1 and max(low for low, _ in ranges) <= min(high for _, high in ranges)
