"""Whether a fact with another value is surely the one that a cell speaks of.

A false accusation costs more than a miss, so every doubt ends in silence.
"""

from collections.abc import Mapping
from statistics import median

from checker.facts import Fact, kinds, partial_mean
from checker.facts.catalogue import FAR
from checker.facts.fact import POSITION
from checker.facts.words import SPREAD
from checker.patterns import regex
from checker.scoring.rival.readings import are_one_value, share_a_factor
from checker.scoring.rival.tables.alignment import PINNING, Placement
from checker.scoring.rival.tables.identity import MARGIN, Identity
from checker.scoring.rival.tables.sheets import COLUMN, ROW, SIDES, Sheet, Spot

# As shares of the value: what another way of averaging explains, and what is another quantity.
_NEARLY, _FAR = 0.02, 0.8
_FOOTNOTE = regex(r"[†‡§*∗]")
_BORROWED = regex(r"(?i)taken from|copied|quoted|reported (?:in|by)|original paper|published")


class Rivals:
    def __init__(self, sheet: Sheet, misses: Mapping[Spot, Placement], names: Identity) -> None:
        """`misses` are the places that the cells would have if their values were right."""
        self._sheet, self._facts, self._misses, self._names = sheet, sheet.facts, misses, names

    def _is_held(self, spot: Spot, side: int) -> bool:
        """In a firm alignment, a little support and a partly fitting name pin a line together."""
        miss = self._misses[spot]
        support, coverage = miss.support[side], self._sheet.line(spot, side).coverage(miss.fact)
        return support.pins or (
            miss.anchor >= 0 and support.digits > 1.2 and min(support.share, coverage) >= 0.5
        )

    def is_pinned(self, spot: Spot) -> bool:
        """Whether both the row and the column are certain, by other cells or by clear names."""
        sheet, miss = self._sheet, self._misses[spot]
        if self._is_rescaled(spot) or self._is_cited(spot):
            return False
        if miss.anchor >= 0 and all(
            own.digits > PINNING + 1 and own.share > 0.6 for own in miss.support
        ):
            return True
        if not self.suits(spot, miss.fact) or self._names.is_anothers(
            spot, miss.fact, self._misses
        ):
            return False
        free = [side for side in SIDES if not self._is_held(spot, side)]
        if not free:
            return all(self._names.better_named(spot, miss.fact, side) < 0 for side in SIDES)
        example = miss.support[1 - free[0]].example if len(free) == 1 else miss.anchor
        return (
            all(self._names.names(spot, side, miss.fact, example) for side in free)
            and sheet.readings[spot].error(self._facts[miss.fact].value) <= _FAR
            and (self.is_alone(spot, miss.fact, example) or self.is_alone(spot, miss.fact))
            and self._is_summed_alike(spot, free[-1], example)
        )

    def _is_rescaled(self, spot: Spot) -> bool:
        """Whether a whole line is one multiple of its facts, as bits are of nats."""
        for side in SIDES:
            spots = [own for own in self._sheet.line(spot, side).spots if own in self._misses]
            pairs = [
                (self._sheet.readings[s], self._facts.values.item(self._misses[s].fact))
                for s in spots
            ]
            if (
                len(pairs) > 2
                and not any(map(self._names.is_matched, spots))
                and share_a_factor(pairs)
            ):
                return True
        return False

    def _is_cited(self, spot: Spot) -> bool:
        texts = self._sheet.line(spot, ROW).label, self._sheet.readings[spot].claim.sentence
        return bool(_FOOTNOTE.search(" ".join(texts)) and _BORROWED.search(self._sheet.caption))

    def is_elsewhere(self, spot: Spot, number: int) -> bool:
        """Whether a cell's value is recorded under fitting names in another kind of file.

        A table may take one row from there. That is no accident, and no exchange of siblings.
        """
        sheet, facts, miss = self._sheet, self._facts, self._misses[spot].fact
        fact, described = facts[number], facts[miss]
        return bool(
            sheet.digits[spot] >= 3.3
            and not fact.steps
            and fact.quantity & described.quantity
            and facts.changes(miss)[number] == FAR
            and facts.distances(miss)[number] > 3
            and all(
                sheet.line(spot, side).fit[number] >= sheet.line(spot, side).fit[miss] - 1
                for side in SIDES
            )
        )

    def is_extreme(self, spot: Spot, number: int) -> bool:
        """Whether a fact is the highest or lowest along an axis that the labels leave open.

        The best setting of one method need not be that of the others.
        """
        sheet, facts, miss = self._sheet, self._facts, self._misses[spot].fact
        if facts.changes(miss)[number] != 1 or sheet.named(spot, number) < sheet.named(spot, miss):
            return False
        pairs = zip(facts[number].coordinates, facts[miss].coordinates, strict=True)
        axis = next(own.axis for own, other in pairs if own != other)
        along = facts.siblings(number, axis)
        values, fits = (
            [own.value for own in along],
            {sheet.named(spot, facts.number(own)) for own in along},
        )
        return (
            len(along) > 3 and len(fits) == 1 and facts.values[number] in (min(values), max(values))
        )

    def suits(self, spot: Spot, number: int) -> bool:
        """Whether a fact is of the kind that the labels ask for, and none is far better named."""
        sheet, fact = self._sheet, self._facts[number]
        unasked = {kinds.base(term) for term in fact.terms - sheet.terms(spot)}
        if self._facts.is_setting[number] or unasked & (kinds.INTERVALS | {SPREAD}):
            return False
        if (
            self._facts.is_discarded[number]
            and self._misses.get(spot, Placement(0, False)).anchor < 0
        ):
            return False
        splits = sheet.terms(spot) & kinds.SPLITS or sheet.caption_terms & kinds.SPLITS
        if splits and fact.split and fact.terms.isdisjoint(splits):
            return False
        by_seed = sheet.is_by_seed(spot)
        if self._facts.is_repeat[number] and fact.seed and sheet.is_of_means > by_seed:
            return False
        row, column = (sheet.line(spot, side) for side in SIDES)
        alike = self._facts.distances(number) <= 8
        return bool(sheet.named(spot, number) >= (row.fit + column.fit)[alike].max() - 1.1)

    def is_alone(self, spot: Spot, fact: int, example: int = -1) -> bool:
        """A fact with a coordinate that the labels leave open is no rival."""
        sheet, facts = self._sheet, self._facts
        if example >= 0:
            appeal = sheet.appeal(spot, example)
            equals = appeal >= appeal[fact] - MARGIN
        else:
            fit = sheet.line(spot, ROW).fit + sheet.line(spot, COLUMN).fit
            equals = (fit >= fit[fact]) & (sheet.captioned >= sheet.captioned[fact])
            equals &= ~facts.is_spread & (facts.steps <= facts.steps[fact])
        return are_one_value(facts.values[equals], facts.values[fact])

    def _is_summed_alike(self, spot: Spot, side: int, example: int) -> bool:
        """Values can be summed up in many ways, and the paper's must be known from other cells."""
        sheet, facts, reading = self._sheet, self._facts, self._sheet.readings[spot]
        number = self._misses[spot].fact
        fact, averaged = facts[number], reading.has_spread or sheet.is_of_means
        if example < 0 and averaged > facts.has_spread[number]:
            return False  # The folder may hold a smaller run than the one that the table reports.
        if not (fact.is_summary or _way(fact)):
            return True
        line = [
            own
            for own in sheet.line(spot, side).spots
            if own in self._misses and not self._names.is_matched(own)
        ]
        errors = [sheet.readings[s].error(facts[self._misses[s].fact].value) for s in line]
        if len(line) > 1 and median(errors) < _NEARLY and reading.error(fact.value) < 5 * _NEARLY:
            return False
        known = facts[example] if example >= 0 else None
        if known and _way(known) == _way(fact) and known.is_summary >= fact.is_summary:
            return True
        return not _way(fact) and fact.quantity.isdisjoint(facts.repeated_quantities)

    def named_subset(self, spot: Spot) -> Fact | None:
        """If a cell's fact is a mean, and the caption names only some of its inputs: their mean."""
        facts, captioned = self._facts, self._sheet.captioned
        value = facts.values[self._misses[spot].fact]
        for twin in facts.between(value - 1e-6 * abs(value), value + 1e-6 * abs(value))[:20]:
            inputs = [own for own in facts[twin].inputs if not own.seed]
            fits = [captioned[facts.number(own)] for own in inputs]
            named = [own for own, fit in zip(inputs, fits, strict=True) if fit > min(fits)]
            if len(named) > 1:
                return partial_mean(facts[twin], named)
        return None


def _way(fact: Fact) -> tuple[str, ...]:
    """How a fact was taken from finer ones: by which means, or at which point of a curve."""
    points = (label for axis, label in fact.coordinates if axis.startswith(POSITION))
    return *fact.averaged_axes, *(
        "point" if label.isdigit() or label == "last" else label for label in points
    )
