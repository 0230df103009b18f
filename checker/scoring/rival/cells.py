"""Judges an aligned table: values say where it came from, and names say which line is which."""

from statistics import median

import numpy as np

from checker.evidence.batches import Floats
from checker.facts import kinds
from checker.facts.fact import POSITION
from checker.facts.words import SPREAD
from checker.scoring.rival.alignment import PINNING, Placement, align, appeal_beside
from checker.scoring.rival.findings import (
    PINNED,
    REFUSED,
    TIED,
    WEAK,
    Finding,
    discrepant,
    name,
    supported,
)
from checker.scoring.rival.identity import MARGIN, Identity
from checker.scoring.rival.sheets import COLUMN, ROW, SIDES, Sheet, Spot

# Digits, backing and words that a match needs in all.
_CONVINCING = 5.0
_LINE_NAMES = "row", "column"


class Table:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._facts = sheet, sheet.facts
        self._hits, self._misses = align(sheet)
        self._names = Identity(sheet, self._hits)

    def findings(self) -> dict[Spot, Finding]:
        found = {spot: self._judge(spot) for spot in self._sheet.readings}
        for side in (COLUMN, ROW):
            for line in self._sheet.lines[side].values():
                wrong = [found[spot] for spot in line.spots if found[spot].discrepancy]
                if len(wrong) > max(1, len(line.spots) / 2) and (right := wrong[0].described):
                    moved = all(finding.source for finding in wrong)
                    cause = (
                        f"The {_LINE_NAMES[side]} “{line.label}” of {self._sheet.name} "
                        f"{'holds other values than' if moved else 'differs from'} "
                        f"its record in {right.recorded.file}."
                    )
                    for finding in wrong:
                        finding.cause = cause
        return found

    def _judge(self, spot: Spot) -> Finding:
        sheet, facts, reading = self._sheet, self._facts, self._sheet.readings[spot]
        hit, miss = self._hits.get(spot), self._misses.get(spot)
        found = self._matched(spot, hit) if hit else Finding()
        if not miss or found.discrepancy or reading.prints(facts[miss.fact].value):
            return found
        if hit and found.score >= TIED:
            # A match outside the table's pattern stands if it is as well named and no accident.
            lead = sheet.named(spot, hit.fact) - sheet.named(spot, miss.fact)
            plain = reading.digits >= 3 and facts.steps[hit.fact] <= facts.steps[miss.fact]
            plain &= facts.is_seed[hit.fact] <= facts.is_seed[miss.fact]
            if (lead > -MARGIN and (plain or hit.backing >= PINNING)) or hit.backing >= 4:
                mixed = (
                    lead < MARGIN and not hit.backing and facts.changes(miss.fact)[hit.fact] == 1
                )
                if mixed and miss.support[ROW].digits > 2 * PINNING:
                    remark = f"the rest of its row goes with {name(facts[miss.fact])}"
                    return supported(TIED, facts[hit.fact], remark, found.freedom)
                return found
        if not self._is_pinned(spot, miss):
            return found
        described = facts[miss.fact]
        if reading.differs(described):
            kin = hit and (
                facts.changes(miss.fact)[hit.fact] == 1 or facts[hit.fact] in described.inputs
            )
            found = discrepant(reading, described, facts[hit.fact] if hit and kin else None)
        else:
            reason = f"is {name(described)}, {described.value:.6g}, but not rounded as usual"
            found = Finding(described=described, reason=reason)
        return found

    def _matched(self, spot: Spot, hit: Placement) -> Finding:
        sheet, fact, reading = self._sheet, self._facts[hit.fact], self._sheet.readings[spot]
        freedom = reading.scalings(self._freedom(spot, hit))
        if self._facts.is_setting[hit.fact]:
            return supported(REFUSED, fact, "that is a setting", freedom)
        if self._facts.is_spread[hit.fact] and not sheet.asks_for_spread(spot):
            return supported(REFUSED, fact, "that is a spread", freedom)
        weight = reading.digits - fact.steps + hit.backing + min(sheet.named(spot, hit.fact), 3)
        weight += all(sheet.line(spot, side).coverage(hit.fact) >= 0.95 for side in SIDES)
        for side in SIDES:
            if (better := self._names.better_named(spot, hit.fact, side)) >= 0:
                other, sure = self._facts[better], weight >= _CONVINCING - 1
                sure = (
                    sure and self._names.is_clear(spot, side, better) and self._suits(spot, better)
                )
                if sure and reading.differs(other):
                    return discrepant(reading, other, fact)
                return supported(REFUSED, fact, f"its labels fit {name(other)} better", freedom)
        if weight < _CONVINCING:
            return supported(WEAK, fact, "little else ties it to this cell", freedom)
        if doubt := self._names.doubt(spot):
            return supported(TIED, fact, doubt, freedom)
        others = all(support.digits for support in hit.support)
        remark = "as the rest of its row and column bear out" if others else "which its labels fit"
        return supported(PINNED + min(weight, 15) / 40, fact, remark, freedom)

    def _freedom(self, spot: Spot, hit: Placement) -> Floats:
        """The values that a cell could have had as well, where only its own value chose a line."""
        free = [side for side in SIDES if hit.support[side].digits < PINNING]
        if not free:
            return self._facts.values[[hit.fact]]
        appeal = appeal_beside(self._sheet, spot, hit.support[1 - free[0]].example)
        return self._facts.values[np.flatnonzero(appeal >= appeal[hit.fact] - MARGIN)]

    def _suits(self, spot: Spot, number: int) -> bool:
        """Whether a fact is of the kind that the labels ask for, and none is far better named."""
        sheet, fact = self._sheet, self._facts[number]
        row, column = (sheet.line(spot, side) for side in SIDES)
        unasked = {kinds.base(term) for term in fact.terms - row.terms - column.terms}
        if self._facts.is_setting[number] or unasked & (kinds.INTERVALS | {SPREAD}):
            return False
        return bool(sheet.named(spot, number) >= (row.fit + column.fit).max() - 1.1)

    def _is_pinned(self, spot: Spot, miss: Placement) -> bool:
        """Whether both the row and the column are certain, by other cells or by clear names."""
        sheet, facts, reading = self._sheet, self._facts, self._sheet.readings[spot]
        fact = facts[miss.fact]
        free = [side for side in SIDES if not miss.support[side].pins]
        firm = all(
            support.digits >= 2 * PINNING and support.share > 0.6 for support in miss.support
        )
        if not firm and not self._suits(spot, miss.fact):
            return False
        if not firm and self._names.is_anothers(spot, miss.fact, self._misses):
            return False
        # The folder may hold a smaller run than the one that the table reports.
        if (
            len(free) == 2
            and (reading.has_spread or sheet.is_of_means) > facts.has_spread[miss.fact]
        ):
            return False
        examples = [support.example for support in miss.support]
        # Values can be summed up in many ways, and the paper's way must be known from other cells.
        summed = fact.is_summary or any(axis.startswith(POSITION) for axis in fact.axes)
        if summed and not any(
            n >= 0 and facts.shapes[n] == facts.shapes[miss.fact] for n in examples
        ):
            return False
        if not free:
            return all(self._names.better_named(spot, miss.fact, side) < 0 for side in SIDES)
        if not all(self._names.names(spot, side, miss.fact, examples[1 - side]) for side in free):
            return False
        if reading.error(fact.value) > 0.8 or not self._is_alone(spot, miss, free):
            return False
        if not summed:
            return True
        # A whole line that is nearly right was summed up in another way.
        others = [s for s in sheet.line(spot, free[0]).spots if s in self._misses]
        errors = [sheet.readings[s].error(facts[self._misses[s].fact].value) for s in others]
        example = examples[1 - free[0]]
        alike = example >= 0 and facts[example].is_summary >= fact.is_summary
        return alike and (len(errors) < 2 or median(errors) >= 0.02)

    def _is_alone(self, spot: Spot, miss: Placement, free: list[int]) -> bool:
        """A fact with a coordinate that the labels leave open is no rival."""
        sheet, facts = self._sheet, self._facts
        if len(free) == 1:
            appeal = appeal_beside(sheet, spot, miss.support[1 - free[0]].example)
            equals = appeal >= appeal[miss.fact] - MARGIN
        else:
            fit = sheet.line(spot, ROW).fit + sheet.line(spot, COLUMN).fit
            equals = (fit >= fit[miss.fact]) & (sheet.captioned >= sheet.captioned[miss.fact])
            equals &= ~facts.is_spread & (facts.steps <= facts.steps[miss.fact])
        own = facts.values[miss.fact]
        return bool(np.isclose(facts.values[equals], own, rtol=0.002, atol=0).all())
