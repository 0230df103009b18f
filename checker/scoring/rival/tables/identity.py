"""Names tell identity, among siblings only: which record is a row's, and which key a column's."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from checker.evidence.batches import Flags
from checker.facts import kinds
from checker.facts.fact import coordinate_terms
from checker.facts.words import MEAN, NO, stems
from checker.scoring.rival.tables.alignment import PINNING, Placement
from checker.scoring.rival.tables.sheets import COLUMN, ROW, SIDES, Sheet, Spot

# One label fits better than another from this share of a word on.
MARGIN = 0.25
# Rows that need no name of their own.
_UNNAMED = stems("baseline full base default standard")


class Identity:
    def __init__(self, sheet: Sheet, hits: Mapping[Spot, Placement]) -> None:
        """`hits` are the places of the cells whose values match."""
        self._sheet, self._facts, self._hits = sheet, sheet.facts, hits
        self._holders: dict[int, list[Spot]] = defaultdict(list)
        for spot, hit in hits.items():
            self._holders[hit.fact].append(spot)

    def is_matched(self, spot: Spot) -> bool:
        return spot in self._hits and self._hits[spot].backing >= PINNING

    def is_printed(self, fact: int) -> bool:
        return fact in self._holders

    def _across(self, spot: Spot, side: int) -> list[Spot]:
        """For a cell's row, the other cells of its column."""
        return [other for other in self._sheet.line(spot, 1 - side).spots if other != spot]

    def better_named(self, spot: Spot, fact: int, side: int) -> int:
        """A sibling with another value that has all the label's words that a fact has, and more."""
        sheet, facts = self._sheet, self._facts
        line, crossing = sheet.line(spot, side), sheet.line(spot, 1 - side)
        better = np.flatnonzero(line.fit > line.fit[fact] + MARGIN)
        better = better[crossing.fit[better] >= crossing.fit[fact]]
        if not len(better):
            return -1
        held = {self._hits[s].fact: s for s in self._across(spot, side) if s in self._hits}
        distances = facts.distances(fact)[better]
        kin = self._are_siblings(spot, side, fact)[better] | np.isin(better, list(held))
        merit = (line.fit[better] + 0.2 * sheet.captioned[better] - 0.1 * distances)[kin]
        own = line.grades(fact)
        for other in better[kin][np.argsort(-merit, kind="stable")[:8]].tolist():
            if sheet.readings[spot].prints(facts.values.item(other)):
                break
            if other in held and self._preference(spot, fact, held[other], side) >= 0:
                continue
            grades = line.grades(other)
            if grades != own and all(map(float.__ge__, grades, own)):
                return int(other)
        return -1

    def _are_siblings(self, spot: Spot, side: int, fact: int) -> Flags:
        """The facts that differ in one name, however often it recurs, for each of the labels."""
        facts, labels = self._facts, self._sheet.line(spot, side).label.count(", ") + 1
        changes, distances = facts.changes(fact), facts.distances(fact)
        near = (changes <= labels) | ((changes <= labels + 2) & (distances <= 3))
        return np.asarray(near & (facts.is_spread == facts.is_spread[fact]))

    def _preference(self, spot: Spot, fact: int, other: Spot, side: int) -> float:
        """How much better two labels fit their own facts than each other's."""
        one, two = self._sheet.line(spot, side), self._sheet.line(other, side)
        lead, theirs = one.fit.item(fact) - two.fit.item(fact), self._hits.get(other)
        if theirs and theirs.backing >= self._hits.get(spot, theirs).backing / 2:
            return round(lead + two.fit.item(theirs.fact) - one.fit.item(theirs.fact), 3)
        # A row that is in no file is sooner another's method than the paper's own.
        lead += 0.1 * (one.is_ours - two.is_ours)
        # Of two labels that both fit, the shorter fits better.
        return round(lead + 0.01 * (len(two.words) - len(one.words)) * bool(one.fit[fact]), 3)

    def is_clear(self, spot: Spot, side: int, better: int) -> bool:
        """Whether a label names a sibling so clearly that the matching fact must be wrong."""
        line, facts, fact = self._sheet.line(spot, side), self._facts, self._hits[spot].fact
        ties = (line.fit >= line.fit[better]) & (facts.changes(fact) <= facts.changes(fact)[better])
        ties &= self._sheet.line(spot, 1 - side).fit >= self._sheet.line(spot, 1 - side).fit[better]
        alone = better in self._holders or len(set(facts.values[ties].tolist())) == 1
        chosen = facts[fact].steps != facts[better].steps and not line.label[-1:].isdigit()
        gain = line.fit[better] - line.fit[fact]
        return bool(alone and not chosen and line.coverage(better) >= 0.6 and gain >= 0.9)

    def captioned_instead(self, spot: Spot) -> int:
        """A sibling with another value that the labels fit as well, and the caption better.

        So is a current run, beside one in a folder such as `old`.
        """
        sheet, facts, fact = self._sheet, self._facts, self._hits[spot].fact
        better = np.flatnonzero(sheet.caption_merit > sheet.caption_merit[fact] + 0.9)
        for line in (sheet.line(spot, side) for side in SIDES):
            better = better[line.fit[better] == line.fit[fact]]
        better = better[(facts.steps[better] <= facts.steps[fact]) & ~facts.is_spread[better]]
        if not len(better) or sheet.readings[spot].printing(facts.values[better]).any():
            return -1
        own, discarded = facts[fact], facts.is_discarded[fact]
        near = facts.distances(fact)[better] <= 3 if discarded else facts.changes(fact)[better] == 1
        for number in better[near][:8].tolist():
            other = facts[number]
            new = other.terms - own.terms - kinds.EMPTY_NAMES
            alike = other.quantity - kinds.SPLITS == own.quantity - kinds.SPLITS
            named = discarded or (new and new <= sheet.caption_terms)
            if alike and named and not self.is_printed(number):
                return int(number)
        return -1

    def doubt(self, spot: Spot) -> str:
        """Values alone would also bear out a whole row that belongs to another run."""
        sheet, hit = self._sheet, self._hits[spot]
        fact, row = self._facts[hit.fact], sheet.line(spot, ROW)
        for line in (row, sheet.line(spot, COLUMN)):
            named, recorded = (own.terms & kinds.DISTINCT_METRICS for own in (line, fact))
            if named and recorded and not named & recorded:
                return "that is another metric"
            if any(word.denies(fact) for word in line.words):
                return f"that has another number than “{line.label}”"
        if self._is_one_seed(spot):
            return f"that is {fact.seed} alone, and the caption speaks of means"
        tied = []
        for side in SIDES:
            for other in self._across(spot, side):
                if sheet.readings[other].claim.value == sheet.readings[spot].claim.value:
                    continue
                line, lead = sheet.line(other, side), self._preference(spot, hit.fact, other, side)
                example = hit.support[side].example if hit.support[side].pins else -1
                # A word that fits the whole line no better says nothing about one of its cells.
                held = (
                    example >= 0
                    and other not in self._hits
                    and line.fit[example] < line.fit[hit.fact]
                )
                if lead < -MARGIN and not held:
                    return f"that fits “{line.label}” better"
                if lead <= 0 and side == ROW and row.terms != line.terms:
                    tied.append(other)
        if tied and not self._in_order(spot, tied):
            return f"nothing says that it is not the value of “{sheet.line(tied[0], ROW).label}”"
        unnamed = row.words and not (row.fit[hit.fact] or row.is_ours or row.terms & _UNNAMED)
        lone = not hit.support[ROW].digits and sheet.digits[spot] < 3.5
        return "nothing ties that to its row" if unnamed and lone else ""

    def _is_one_seed(self, spot: Spot) -> bool:
        sheet, facts, fact = self._sheet, self._facts, self._hits[spot].fact
        return bool(
            MEAN in sheet.caption_terms
            and facts.is_seed[fact] & facts.is_repeat[fact]
            and not sheet.is_by_seed(spot)
            and all(facts[fact] not in facts[other].inputs for other in sheet.matches[spot])
        )

    def _in_order(self, spot: Spot, tied: list[Spot]) -> bool:
        """Whether, in a table of three or more, rows without names come in the files' order."""
        spots = sorted([spot, *tied])
        facts = [self._hits[own].fact for own in spots if own in self._hits]
        whole = len(facts) == len(spots) and len(self._sheet.line(spot, COLUMN).spots) > 2
        return whole and facts == sorted(set(facts))

    def is_anothers(self, spot: Spot, fact: int, misses: Mapping[Spot, Placement]) -> bool:
        """Whether another cell has as good a title to a fact."""
        around = (other for side in SIDES for other in self._across(spot, side))
        claimants = [
            s for s in around if s not in self._hits and s in misses and misses[s].fact == fact
        ]
        claimants += [other for other in self._holders.get(fact, ()) if other != spot]

        named = self._sheet.named(spot, fact)
        return any(self._sheet.named(other, fact) >= named for other in claimants)

    def names(self, spot: Spot, side: int, fact: int, example: int) -> bool:
        """Whether a label alone pins its line: all its words name the fact, or else they name all
        in which the fact differs from that of the neighbouring line, `example`."""
        line, own = self._sheet.line(spot, side), self._facts[fact]
        if any(word.denies(own) for word in line.words):
            return False
        if line.coverage(fact) >= 0.95:
            return True
        if example < 0 or NO in line.terms or self._facts.changes(example)[fact] > 2:
            return False
        spelled = {term for word in line.words for term in word.exact}
        new = [c for c in own.coordinates if c not in self._facts[example].coordinates]
        terms = {term for c in new for term in coordinate_terms(c)} - self._facts[example].terms
        return (
            bool(terms)
            and terms <= spelled
            and line.coverage(fact) >= (0.5 if ", " in line.label else 0.3)
        )
