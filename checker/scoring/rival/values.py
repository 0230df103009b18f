"""Which recorded values round to a printed one, changes of unit included."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from checker.evidence.batches import Indices
from checker.paper.claims import Claim
from checker.scoring.rival.catalogue import Catalogue
from checker.scoring.rival.facts import Fact
from checker.scoring.value_matches import last_digit

_SECONDS = {"ms": 1e-3, "s": 1.0, "min": 60.0, "h": 3600.0}
_TIME_UNITS = {
    "ms": "ms|milliseconds?",
    "s": "s|secs?|seconds?",
    "min": "mins?|minutes?",
    "h": "h|hrs?|hours?",
}


class Match(NamedTuple):
    """A fact, and what its value is multiplied by to give the printed number."""

    fact: Fact
    factor: float = 1.0


class Reading:
    """The ways in which one claim's number can be read."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.step = last_digit(claim)
        self.tolerance = 0.5 * self.step * (1 + 1e-9)
        self.factors = tuple(dict.fromkeys(_factors(claim)))

    def matches(self, value: float, catalogue: Catalogue) -> Iterator[Match]:
        for factor, numbers in self.candidates(value, catalogue):
            yield from (Match(fact, factor) for fact in catalogue.pick(numbers))

    def candidates(self, value: float, catalogue: Catalogue) -> Iterator[tuple[float, Indices]]:
        for factor in self.factors:
            low, high = (value - self.tolerance) / factor, (value + self.tolerance) / factor
            yield factor, catalogue.between(low, high)

    def prints(self, recorded: float) -> bool:
        return self.gives(recorded, self.claim.value)

    def gives(self, recorded: float, value: float) -> bool:
        return any(abs(recorded * factor - value) <= self.tolerance for factor in self.factors)


def _factors(claim: Claim) -> Iterator[float]:
    yield 1.0
    # Tables often print percentages without saying so.
    if claim.percent or (claim.table and 1 < abs(claim.value) <= 100):
        yield 100.0
    if claim.notation.scale != 1:
        yield 1 / claim.notation.scale
    labels = claim.table.row_labels + claim.table.column_labels if claim.table else ()
    after = claim.sentence[claim.end : claim.end + 14]
    for unit, names in _TIME_UNITS.items():
        if re.match(rf"\s?(?:{names})\b", after) or re.search(rf"\((?:{names})\)", str(labels)):
            yield from (_SECONDS[recorded] / _SECONDS[unit] for recorded in ("s", "ms"))
