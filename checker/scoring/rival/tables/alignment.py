"""Finds where a table came from: a cell's address is a row part plus a column part."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from checker.scoring.rival.tables.sheets import COLUMN, ROW, SIDES, Sheet, Spot

_STARTS, _ROUNDS = 5, 6
# Other cells with this many matched digits pin a line.
PINNING = 2.5


class Support(NamedTuple):
    """What the other cells of a cell's row, or of its column, say for its place."""

    digits: float = 0.0
    share: float = 0.0
    # The fact of the one that matches best, or -1.
    example: int = -1

    @property
    def pins(self) -> bool:
        """One match in a line that otherwise differs may be chance."""
        return self.digits >= PINNING and self.share >= (0.3 if self.digits > 5 else 0.5)


class Placement(NamedTuple):
    fact: int
    matched: bool
    support: tuple[Support, Support] = (Support(), Support())
    # A fact of the same alignment, if its matches are too many to be chance; else -1.
    anchor: int = -1

    @property
    def backing(self) -> float:
        return sum(min(own.digits, 4.0) for own in self.support)


class _Alignment:
    """Grows from one cell and its fact, by choosing the parts of rows and of columns in turn."""

    def __init__(self, sheet: Sheet, spots: Sequence[Spot], start: Spot, fact: int) -> None:
        self._sheet, self._facts = sheet, sheet.facts
        self._lines: tuple[dict[int, list[Spot]], ...] = defaultdict(list), defaultdict(list)
        for spot in spots:
            for side in SIDES:
                self._lines[side][spot[side]].append(spot)
        self._parts = {start[ROW]: self._facts.addresses.item(fact)}, {start[COLUMN]: 0}
        self.placed: dict[Spot, int] = {}
        # The digits of the cells that match their fact.
        self.digits: dict[Spot, float] = {}
        self._place(start, fact)
        for turn, side in enumerate((ROW, COLUMN, ROW, COLUMN, ROW)):
            lines = [line for line in self._lines[side] if turn > 1 or line != start[side]]
            if not [line for line in lines if self._choose(side, line)] and turn > 1:
                break

    def _place(self, spot: Spot, fact: int) -> None:
        self.placed.pop(spot, None)
        self.digits.pop(spot, None)
        if fact >= 0:
            self.placed[spot] = fact
            if fact in self._sheet.matches[spot]:
                self.digits[spot] = self._sheet.digits[spot]

    def support(self, spot: Spot, side: int) -> Support:
        others = [s for s in self._lines[side][spot[side]] if s != spot and s in self.placed]
        # A fact that is repeated along a line says nothing new.
        matched = {self.placed[s]: self._backing(s, 1 - side) for s in others if s in self.digits}
        matched.pop(self.placed.get(spot, -1), None)
        if not matched:
            return Support()
        best = max(matched, key=matched.__getitem__)
        return Support(sum(matched.values()), len(matched) / len(others), best)

    def _backing(self, spot: Spot, side: int) -> float:
        """A match that alone chose its line says little: in dense results something fits."""
        held = any(s != spot and s in self.digits for s in self._lines[side][spot[side]])
        named = held or self._sheet.line(spot, side).coverage(self.placed[spot]) >= 0.3
        return self.digits[spot] * (1.0 if named else 0.3)

    def _choose(self, side: int, line: int) -> bool:
        """Give a line the part that suits it best. True if that is a new one."""
        across, addresses = self._parts[1 - side], self._facts.addresses
        spots = [spot for spot in self._lines[side][line] if spot[1 - side] in across]
        if not spots:
            return False
        supports = {spot: self.support(spot, 1 - side) for spot in spots[:8]}
        pivot = max(supports, key=lambda spot: supports[spot].digits)
        shifts = [across[spot[1 - side]] - across[pivot[1 - side]] for spot in spots]
        matches = [self._sheet.matches[spot] for spot in spots]
        counts = list(map(len, matches))
        # Each value that matches votes for the fact that the pivot cell would then have.
        voted = self._facts.at(addresses[np.concatenate(matches)] - np.repeat(shifts, counts))
        digits = np.repeat([self._sheet.digits[spot] for spot in spots], counts)
        worth = self._sheet.appeal(pivot, supports[pivot].example)
        np.add.at(worth, voted[voted >= 0], digits[voted >= 0])
        best = int(worth.argmax())
        part = addresses.item(best) - across[pivot[1 - side]]
        for spot, fact in zip(
            spots, self._facts.at(addresses[best] + shifts).tolist(), strict=True
        ):
            self._place(spot, fact)
        known, self._parts[side][line] = self._parts[side].get(line), part
        return known != part

    def worth(self) -> float:
        """Matched digits, in full only where a cell has company, and name fit."""
        sheet, total = self._sheet, 0.0
        for spot, fact in self.placed.items():
            named = sheet.named(spot, fact) + 0.2 * sheet.captioned.item(fact)
            total += 0.5 * named
            if spot in self.digits:
                alone = sum(not self.support(spot, side).digits for side in SIDES)
                total += max(self.digits[spot] - alone - 0.5 * self._facts.steps.item(fact), 0.1)
        return total

    def placements(self) -> Iterator[tuple[Spot, Placement]]:
        backing = {spot: min(self._backing(spot, side) for side in SIDES) for spot in self.digits}
        anchor = max(backing, key=backing.__getitem__)
        firm = sum(backing.values()) >= 3 * PINNING
        for spot, fact in self.placed.items():
            support = self.support(spot, ROW), self.support(spot, COLUMN)
            example = self.placed[anchor] if firm else -1
            yield spot, Placement(fact, spot in self.digits, support, example)


def _starts(sheet: Sheet, spots: Sequence[Spot]) -> list[tuple[Spot, int]]:
    """The matches with the most digits and the best names."""
    ranked = []
    for spot in spots:
        if len(matches := sheet.matches[spot]):
            worth = sheet.digits[spot] + sheet.appeal(spot)[matches]
            ranked += [(-worth.item(n), spot, matches.item(n)) for n in np.argsort(-worth)[:2]]
    return [(spot, fact) for _, spot, fact in sorted(ranked)]


def align(sheet: Sheet) -> tuple[dict[Spot, Placement], dict[Spot, Placement]]:
    """For each cell, its best place where its value matches, and its best where it does not."""
    found: tuple[dict[Spot, Placement], dict[Spot, Placement]] = {}, {}
    spots = list(sheet.readings)
    for _ in range(_ROUNDS):
        tried: list[_Alignment] = []
        for spot, fact in _starts(sheet, spots):
            if len(tried) == _STARTS or (len(tried) > 1 and len(tried[0].digits) == len(spots)):
                break
            if all(alignment.placed.get(spot) != fact for alignment in tried):
                tried.append(_Alignment(sheet, spots, spot, fact))
        best = max((own for own in tried if own.digits), key=_Alignment.worth, default=None)
        if best is None:
            break
        for spot, placement in best.placements():
            known = found[not placement.matched]
            if spot not in known or (
                known[spot].anchor < 0 and placement.backing > known[spot].backing
            ):
                known[spot] = placement
        spots = [spot for spot in spots if spot not in best.digits]
    # Names alone place what is left.
    for spot, matches in sheet.matches.items() if len(sheet.facts) else ():
        appeal, (hits, misses) = sheet.appeal(spot), found
        if spot not in hits and len(matches):
            hits[spot] = Placement(matches.item(appeal[matches].argmax()), True)
        miss = misses.get(spot)
        if not miss or (miss.anchor < 0 and not any(support.pins for support in miss.support)):
            misses[spot] = Placement(int(appeal.argmax()), False)
    return found
