"""A table as the alignment sees it: a grid of values, and how well each label names each fact."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from math import log10

import numpy as np

from checker.evidence.batches import Indices
from checker.facts import Facts, kinds
from checker.facts.words import OURS, SPREAD, stems
from checker.paper.claims import Claim, Paper
from checker.patterns import regex
from checker.scoring.rival.readings import Reading
from checker.scoring.rival.vocabulary import Grades, Vocabulary

# A row and a column. A cell with several values is as many columns.
Spot = tuple[int, int]
ROW, COLUMN = SIDES = 0, 1
# A longer or wider table is aligned in parts, so that time grows no faster than its size.
_MOST_LINES = 40
# In the unit of one matched digit: a word of a label, a word of the caption, a step of aggregation.
_WORD, _CAPTION_WORD, _STEP = 1.5, 0.4, 0.6
# The cost of each word by which a fact differs from its neighbour, and of one seed among means.
_CHANGE, _ONE_SEED = 0.45, 2.7
_UNFIT = np.float32(3)
_OF_MEANS = stems("mean seeds folds")
_REMOVED = regex(r"^[−–-] ?(?=[^\W\d])")
_CITATION = regex(r"\[[^\]]*\]|\((?:[^()]*\d{4}[a-z]?|m?s|secs?|mins?|%|[↑↓])\)")


class SheetLine:
    """A row or a column."""

    def __init__(self, labels: Sequence[str], vocabulary: Vocabulary) -> None:
        self.label = ", ".join(labels)
        self._vocabulary = vocabulary
        texts = (_REMOVED.sub("no ", _CITATION.sub(" ", own).strip() or own) for own in labels)
        words = (word for text in texts for word in vocabulary.mentions(text, True))
        self.words = list({word.term: word for word in words}.values())
        self.terms = frozenset(word.term for word in self.words)
        # The words that tell it from the other lines.
        self.telling = self.words
        self.spots: list[Spot] = []
        self.is_ours = OURS in self.terms or any(map(vocabulary.is_own_name, labels))

    @cached_property
    def fit(self) -> Grades:
        """For each fact, how many of the label's words name it."""
        return self._vocabulary.total((word, 1) for word in self.words)

    def grades(self, fact: int) -> list[float]:
        return [self._vocabulary.grades(word).item(fact) for word in self.telling]

    def coverage(self, fact: int) -> float:
        grades = self.grades(fact)
        return sum(grades) / len(grades) if grades else 0.0


@dataclass(frozen=True, slots=True)
class Outline:
    """A sheet without its arrays over all facts, which are too large to keep for every table."""

    readings: dict[Spot, Reading]
    # By side and number, each line's terms and spots.
    lines: dict[tuple[int, int], tuple[frozenset[str], list[Spot]]]


class Sheet:
    def __init__(self, paper: Paper, claims: dict[Spot, Claim], vocabulary: Vocabulary) -> None:
        self.facts = facts = vocabulary.facts
        self.readings = {spot: Reading(claim) for spot, claim in claims.items()}
        self.matches = {spot: _matches(own, facts) for spot, own in self.readings.items()}
        self.digits = {spot: _digits(own, facts) for spot, own in self.readings.items()}
        self.lines: tuple[dict[int, SheetLine], dict[int, SheetLine]] = {}, {}
        for spot, claim in claims.items():
            for side, labels in zip(SIDES, _labels(paper, claim), strict=True):
                if spot[side] not in self.lines[side]:
                    self.lines[side][spot[side]] = SheetLine(labels, vocabulary)
                self.lines[side][spot[side]].spots.append(spot)
        for lines in self.lines:
            shared = frozenset.intersection(*(line.terms for line in lines.values()))
            for line in lines.values():
                own = [word for word in line.words if word.term not in shared | {OURS}]
                line.telling = own if any(word.term[0] != "#" for word in own) else line.words
        block, place = paper.blocks[claim.block], claim.table
        self.name = block.name or "a table"
        self.caption = f"{place.caption} {place.lead_in}" if place else ""
        around = {word.term: word for word in vocabulary.mentions(self.caption)}
        self.is_of_means = bool(around.keys() & _OF_MEANS)
        self.caption_terms = frozenset(around)
        self.captioned = vocabulary.total((word, 1) for word in around.values())
        self.caption_merit: Grades = self.captioned - facts.is_discarded
        self._prior = lru_cache(maxsize=48)(partial(_unlabelled_appeal, facts, self.captioned))

    def outline(self) -> Outline:
        lines = {
            (side, number): (line.terms, line.spots)
            for side in (COLUMN, ROW)
            for number, line in self.lines[side].items()
        }
        return Outline(self.readings, lines)

    def line(self, spot: Spot, side: int) -> SheetLine:
        return self.lines[side][spot[side]]

    def terms(self, spot: Spot) -> frozenset[str]:
        return self.line(spot, ROW).terms | self.line(spot, COLUMN).terms

    def is_by_seed(self, spot: Spot) -> bool:
        return not self.terms(spot).isdisjoint(kinds.REPLICATES)

    def asks_for_spread(self, spot: Spot) -> bool:
        claim = self.readings[spot].claim
        bracketed = claim.start > 1 and claim.sentence[claim.start - 1] == "("
        return bracketed or self.terms(spot) & kinds.STATISTICS == {SPREAD}

    def appeal(self, spot: Spot, example: int = -1) -> Grades:
        """How well each fact suits a cell, values aside. `example` is a neighbouring cell's."""
        appeal: Grades = self.line(spot, ROW).fit + self.line(spot, COLUMN).fit
        appeal *= _WORD
        appeal += self._prior(self.asks_for_spread(spot), self.readings[spot].has_spread, example)
        return appeal

    def named(self, spot: Spot, fact: int) -> float:
        return self.line(spot, ROW).fit.item(fact) + self.line(spot, COLUMN).fit.item(fact)


def _unlabelled_appeal(
    facts: Facts, captioned: Grades, spread: bool, mean: bool, example: int
) -> Grades:
    unfit = facts.is_setting | (facts.is_spread > spread) | (facts.is_repeat & mean)
    prior: Grades = _CAPTION_WORD * captioned - _STEP * facts.steps - 0.02 * facts.sizes
    prior -= _UNFIT * unfit + facts.is_discarded
    if example >= 0:
        prior -= _CHANGE * np.maximum(facts.distances(example), 2)
        prior[facts.is_seed > facts.is_seed[example]] -= _ONE_SEED
        # Where the neighbour is a mean, so may this cell be.
        prior += _STEP * np.minimum(facts.steps, facts.steps[example])
    return prior


def _matches(reading: Reading, facts: Facts) -> Indices:
    """A value with a ± is a mean, and so not one seed."""
    matches = reading.matches(facts)
    return matches[~facts.is_repeat[matches]] if reading.has_spread else matches


def _digits(reading: Reading, facts: Facts) -> float:
    """What a match is worth. Where many facts lie close to a value, it is worth fewer digits."""
    crowd = len(set(facts.values[reading.around(facts, 10 * reading.step)].tolist()))
    return max(reading.digits - log10(1 + crowd / 10), min(reading.digits, 1.0))


def _labels(paper: Paper, claim: Claim) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A row without labels goes by its first cell, which is often the setting that was varied."""
    assert claim.table
    first = paper.blocks[claim.block].rows[claim.table.row][0]
    stub = (first.text,) if first.column < claim.table.column else ()
    return claim.table.row_labels or stub, claim.table.column_labels


def grids(claims: Sequence[Claim]) -> Iterator[dict[Spot, Claim]]:
    """The values of each table, by their spots."""
    parts: dict[tuple[int, int, int], dict[Spot, Claim]] = defaultdict(dict)
    seen: Counter[tuple[int, int, int]] = Counter()
    columns: dict[int, dict[Spot, int]] = defaultdict(dict)
    for claim in claims:
        if place := claim.table:
            cell, known = (claim.block, place.row, place.column), columns[claim.block]
            column = known.setdefault((place.column, seen[cell]), len(known))
            seen[cell] += 1
            part = claim.block, place.row // _MOST_LINES, column // _MOST_LINES
            parts[part][place.row, column] = claim
    yield from parts.values()
