"""Numbers that others are worked out from, and the formulas that do it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from checker.evidence.entries import Context, Entry, Locator
from checker.facts import Coordinate, Fact
from checker.facts.words import SPREAD
from checker.paper.claims import Paper
from checker.scoring.rival.findings import PINNED, REFUSED, TABLE, Finding, shown
from checker.scoring.rival.readings import Reading


class Operand(NamedTuple):
    text: str
    # The number as a fact of the paper, so that prose can be set against tables as against files.
    printed: Fact
    step: float
    # The recorded value behind the printed one, or the one that should have been printed.
    exact: float
    finding: Finding

    @classmethod
    def of_claim(cls, paper: Paper, reading: Reading, finding: Finding) -> "Operand":
        claim, place = reading.claim, reading.claim.table
        rows, columns = (place.row_labels, place.column_labels) if place else ((), ())
        # "Accuracy (mean ± std)" heads means too.
        labels = [own.partition("(")[0] if "±" in own else own for own in (*rows, *columns)]
        labels += [SPREAD] * (claim.notation.role == "spread")
        context = Context(columns, tuple(("", label) for label in rows), claim.context)
        printed = Fact(
            claim.value,
            Entry(claim.value, claim.position.file, context, Locator(claim.position.line)),
            (
                Coordinate(TABLE, str(claim.block)),
                *(Coordinate("label", own) for own in labels),
            ),
            (paper.blocks[claim.block].name, place.caption[:200] if place else ""),
        )
        exact = reading.scaled(finding.described.value) if finding.described else claim.value
        return cls(claim.text, printed, reading.step, exact, finding)

    @classmethod
    def of_fact(cls, fact: Fact) -> "Operand":
        return cls(f"{fact.value:.6g}", fact, 0.0, fact.value, Finding(PINNED, "", fact, fact))


class Formula(NamedTuple):
    text: str
    apply: Callable[..., Any]


DIFFERENCE = Formula("difference {0} − {1}", lambda a, b: a - b)
POINTS = Formula("difference {0} − {1} in points", lambda a, b: 100 * (a - b))
RISE = Formula("relative change ({0} − {1}) / {1}", lambda a, b: 100 * (a - b) / abs(b))
FALL = Formula("relative change ({1} − {0}) / {1}", lambda a, b: 100 * (b - a) / abs(b))
RATIO = Formula("ratio {0} / {1}", lambda a, b: a / b)
SHARE = Formula("share {0} / {1}", lambda a, b: 100 * a / b)
BINARY = DIFFERENCE, POINTS, RISE, FALL, RATIO, SHARE
AVERAGE = Formula("mean of {all}", lambda *values: fmean(values))


class Derivation(NamedTuple):
    formula: Formula
    operands: tuple[Operand, ...]

    @property
    def text(self) -> str:
        texts = [operand.text for operand in self.operands]
        return self.formula.text.format(*texts, all=", ".join(texts))

    @property
    def as_printed(self) -> float:
        return self._apply([operand.printed.value for operand in self.operands])

    @property
    def as_recorded(self) -> float:
        return self._apply([operand.exact for operand in self.operands])

    def _apply(self, values: Sequence[float]) -> float:
        try:
            return float(self.formula.apply(*values))
        except (ZeroDivisionError, OverflowError):
            return np.nan

    def gives(self, reading: Reading) -> bool:
        values = self.as_printed, self.as_recorded
        return any(abs(value - reading.claim.value) <= reading.tolerance for value in values)

    def misses(self, reading: Reading) -> bool:
        """Whether no rounding of the operands explains the difference."""
        ends = [
            (own.printed.value - own.step, own.printed.value + own.step) for own in self.operands
        ]
        corners = product(*ends) if len(ends) == 2 else zip(*ends, strict=True)
        values, printed = [abs(self._apply(own)) for own in corners], abs(reading.claim.value)
        beyond = printed < min(values) - reading.step or printed > max(values) + reading.step
        return beyond and bool(np.isfinite(self.as_printed))

    def _fact(self, value: float, inputs: Sequence[Fact]) -> Fact:
        return replace(inputs[0], value=value, computed=self.text, inputs=tuple(inputs))

    def finding(self, reading: Reading, freedom: Sequence[float] = ()) -> Finding:
        """A derived value has the support of its weakest operand, and any one's discrepancy."""
        found, exact = [operand.finding for operand in self.operands], self.as_recorded
        known = [finding.described for finding in found if finding.described]
        doubtful = f"is the {self.text}, of numbers that are not all certified"
        if len(known) < len(found) or not np.isfinite(exact):
            return Finding(REFUSED, doubtful)
        fact, wrong = self._fact(exact, known), [own for own in found if own.discrepancy]
        if wrong and abs(exact - reading.claim.value) > 2 * reading.step:
            reason = f"is the {self.text}, but the recorded values give {shown(reading, exact)}"
            return Finding(REFUSED, reason, None, fact, "contradicted", wrong[0].cause)
        score = min(PINNED, *(finding.score for finding in found))
        reason = doubtful if score < PINNED else f"is the {self.text}, of values that are recorded"
        return Finding(score, reason, fact, fact, is_derived=True, freedom=np.array(freedom))

    def inconsistency(self, reading: Reading) -> Finding:
        fact = self._fact(self.as_printed, [operand.printed for operand in self.operands])
        reason = f"is printed, but the {self.text} is {shown(reading, fact.value)}"
        return Finding(REFUSED, reason, None, fact, "inconsistent")
