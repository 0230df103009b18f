"""Judges an aligned table: values say where it came from, and names say which line is which."""

from collections.abc import Iterable

import numpy as np

from checker.evidence.batches import Floats
from checker.facts import kinds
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
from checker.scoring.rival.tables.alignment import PINNING, Placement, align
from checker.scoring.rival.tables.identity import MARGIN, Identity
from checker.scoring.rival.tables.rivals import Rivals
from checker.scoring.rival.tables.sheets import COLUMN, ROW, SIDES, Outline, Sheet, Spot

# Digits, backing and words that a match needs in all.
_CONVINCING = 5.0
_LINE_NAMES = "row", "column"


def align_tables(sheets: Iterable[Sheet]) -> list[tuple[Outline, dict[Spot, Finding]]]:
    """The findings of each table.

    One that matches little is not set against facts that another prints rightly: it more likely
    reports an experiment whose files are missing.
    """
    tables = [(sheet.outline(), _AlignedTable(sheet).findings()) for sheet in sheets]
    printed = [_certified_values(found) for _, found in tables]
    everywhere = set[float]().union(*printed)
    for (_, found), own in zip(tables, printed, strict=True):
        rivals = {s: f.described for s, f in found.items() if f.discrepancy and not f.source}
        values = {fact.value for fact in rivals.values() if fact} - own
        if len(own) < len(rivals) / 2 < len(values & everywhere):
            found.update((spot, Finding()) for spot in rivals)
    return tables


def _certified_values(found: dict[Spot, Finding]) -> set[float]:
    return {own.source.value for own in found.values() if own.is_certain and own.source}


class _AlignedTable:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._facts = sheet, sheet.facts
        self._hits, self._misses = align(sheet)
        self._names = Identity(sheet, self._hits)
        self._rivals = Rivals(sheet, self._misses, self._names)

    def findings(self) -> dict[Spot, Finding]:
        found = {spot: self._judge(spot) for spot in self._sheet.readings}
        for side in (COLUMN, ROW):
            for line in self._sheet.lines[side].values():
                wrong = [found[spot] for spot in line.spots if found[spot].discrepancy]
                if len(wrong) > max(1, len(line.spots) / 2):
                    moved = all(finding.source for finding in wrong)
                    cause = (
                        f"The {_LINE_NAMES[side]} “{line.label}” of {self._sheet.name} "
                        f"{'holds other values than' if moved else 'differs from'} "
                        f"its record{_files(wrong)}."
                    )
                    for finding in wrong:
                        finding.cause = cause
        return found

    def _judge(self, spot: Spot) -> Finding:
        facts, reading = self._facts, self._sheet.readings[spot]
        hit, miss = self._hits.get(spot), self._misses.get(spot)
        found = self._matched(spot, hit) if hit else Finding()
        if not miss or found.discrepancy or reading.prints(facts[miss.fact].value):
            return found
        if hit and (standing := self._outside_pattern(spot, hit, found)):
            return standing
        if not self._rivals.is_pinned(spot):
            return found
        described = facts[miss.fact]
        subset = self._rivals.named_subset(spot)
        if subset and reading.prints(subset.value):
            return supported(PINNED, subset, "those that the caption names", found.freedom[:0])
        example = facts[miss.support[COLUMN].example]
        if subset and example.recorded.file != described.recorded.file:
            return found
        if not reading.differs(described):
            how = (
                "with the other sign"
                if described.value * reading.claim.value < 0
                else "not rounded as usual"
            )
            reason = f"is {name(described)}, {described.value:.6g}, but {how}"
            return Finding(described=described, reason=reason)
        source = facts[hit.fact] if hit else None
        kin = hit and (facts.changes(miss.fact)[hit.fact] == 1 or source in described.inputs)
        return discrepant(reading, described, source if kin else None)

    def _outside_pattern(self, spot: Spot, hit: Placement, found: Finding) -> Finding | None:
        """A match outside the table's pattern stands if it is as well named and no accident."""
        sheet, facts, miss = self._sheet, self._facts, self._misses[spot]
        if miss.support[ROW].pins and self._rivals.is_extreme(spot, hit.fact):
            remark = "the highest or lowest of its kind"
            extreme = supported(PINNED, facts[hit.fact], remark, np.zeros(0))
            return extreme if found.score >= WEAK else found
        lead = sheet.named(spot, hit.fact) - sheet.named(spot, miss.fact)
        plain = sheet.readings[spot].digits >= 3 and facts.steps[hit.fact] <= facts.steps[miss.fact]
        plain &= facts.is_seed[hit.fact] <= facts.is_seed[miss.fact]
        fits = (lead > -MARGIN and (plain or hit.backing >= PINNING)) or hit.backing >= 4
        if found.score < TIED or not fits:
            return found if self._rivals.is_elsewhere(spot, hit.fact) else None
        twins = facts.changes(miss.fact)[hit.fact] == 1 or facts.distances(miss.fact)[hit.fact] <= 3
        if twins and lead < MARGIN and not hit.backing and miss.support[ROW].digits > 2 * PINNING:
            remark = f"the rest of its row goes with {name(facts[miss.fact])}"
            return supported(TIED, facts[hit.fact], remark, found.freedom)
        return found

    def _matched(self, spot: Spot, hit: Placement) -> Finding:
        sheet, fact, reading = self._sheet, self._facts[hit.fact], self._sheet.readings[spot]
        freedom = reading.scalings(self._freedom(spot, hit))
        if self._facts.is_setting[hit.fact]:
            return supported(REFUSED, fact, "that is a setting", freedom)
        if self._facts.is_spread[hit.fact] and not sheet.asks_for_spread(spot):
            return supported(REFUSED, fact, "that is a spread", freedom)
        weight = sheet.digits[spot] - fact.steps + hit.backing + min(sheet.named(spot, hit.fact), 3)
        weight += all(sheet.line(spot, side).coverage(hit.fact) >= 0.95 for side in SIDES)
        for side in SIDES:
            if objection := self._objection(spot, hit, side, weight >= _CONVINCING - 1):
                return objection
        if weight < _CONVINCING:
            return supported(WEAK, fact, "little else ties it to this cell", freedom)
        if (number := self._names.captioned_instead(spot)) >= 0:
            other, splits = self._facts[number], sheet.caption_terms & kinds.SPLITS
            if fact.split and splits == {other.split} != {fact.split} and reading.differs(other):
                return discrepant(reading, other, fact)
            return supported(TIED, fact, f"{name(other)} may be meant", freedom)
        if doubt := self._names.doubt(spot):
            return supported(TIED, fact, doubt, freedom)
        others = all(support.digits for support in hit.support)
        remark = "as the rest of its row and column bear out" if others else "which its labels fit"
        return supported(PINNED + min(weight, 15) / 40, fact, remark, freedom)

    def _objection(self, spot: Spot, hit: Placement, side: int, sure: bool) -> Finding | None:
        """Refuse what the names clearly assign otherwise."""
        names, rivals, reading = self._names, self._rivals, self._sheet.readings[spot]
        if (better := names.better_named(spot, hit.fact, side)) < 0:
            return None
        fact, other, held = self._facts[hit.fact], self._facts[better], hit.support[side].pins
        clear = names.is_clear(spot, side, better) and rivals.suits(spot, better)
        # Keys seldom say just what a heading does, so a line of a key that fits in part stands.
        if fact.quantity != other.quantity and self._sheet.line(spot, side).coverage(hit.fact):
            clear &= names.is_printed(better) or fact.split != other.split
        if held and not clear and not names.is_printed(better):
            return None
        alone = held or rivals.is_alone(spot, better, hit.support[1 - side].example)
        if sure and clear and alone and reading.differs(other):
            return discrepant(reading, other, fact)
        return supported(REFUSED, fact, f"its labels fit {name(other)} better", np.zeros(0))

    def _freedom(self, spot: Spot, hit: Placement) -> Floats:
        """The values that a cell could have had as well, where only its own value chose a line."""
        free = [side for side in SIDES if hit.support[side].digits < PINNING]
        if not free:
            return self._facts.values[[hit.fact]]
        appeal = self._sheet.appeal(spot, hit.support[1 - free[0]].example)
        return self._facts.values[np.flatnonzero(appeal >= appeal[hit.fact] - MARGIN)]


def _files(findings: list[Finding]) -> str:
    """The file that holds all the right values, if one does."""
    entries = [finding.described.entry for finding in findings if finding.described]
    files = {own.file for entry in entries for own in entry.inputs or (entry,)}
    return f" in {files.pop()}" if len(files) == 1 else ""
