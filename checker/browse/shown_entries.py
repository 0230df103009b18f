"""The few entries to show beside a claim.

Every claim gets the same kinds of entry, in an order that only values and files decide: those that
have its value, and the one with another value that its words name best. So nothing that is shown,
or left out, says what a scorer made of the claim.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path

import numpy as np

from checker.browse.file_grids import FileGrid, file_grid
from checker.browse.index import Index
from checker.browse.search import Matches, find_matches, find_position, shared_words
from checker.browse.word_fits import WordFits
from checker.evidence.batches import Indices
from checker.evidence.entries import Entry, Locator
from checker.facts import Fact, Facts
from checker.facts.fact import SEED
from checker.paper.claims import Claim, Paper
from checker.scoring.rival import Grades, Reading

SHOWN = 3
_RANKED = 200
_TRIED = 30
_STORED, _COMPUTED, _BULK = range(3)
# Among thousands of means some have any value. One counts if its words fit nearly as the best do.
_MEAN_MARGIN = 1.5
# In words, what it costs a fact to be e times larger or smaller than the printed value.
_SIZE_WEIGHT = 1.0

# A position in the index, or a mean that no file stores.
Shown = int | Fact


@dataclass(frozen=True, slots=True)
class Selection:
    matching: list[Shown]
    # With another value than the printed one.
    others: list[Shown]
    grid: FileGrid | None
    matches: Matches


def other_matches(index: Index, claim: Claim, shown: int | None) -> tuple[list[Shown], Matches]:
    """For a page that shows a verdict and its source: the next entries with the claim's value."""
    matches = find_matches(index, claim)
    first = [shown] if shown is not None and shown in matches.positions else []
    chosen = _varied(index, first, _by_words(index, claim, matches.positions), SHOWN)
    return [item for item in chosen if item != shown], matches


class EntryChooser:
    """Chooses among one submission's facts, for any of its claims."""

    def __init__(self, paper: Paper, facts: Facts, index: Index, folder: Path) -> None:
        self._facts, self._index, self._folder = facts, index, folder
        self._fits = WordFits(paper, facts)

    def select(self, claim: Claim, cited: Iterable[Entry]) -> Selection:
        """`cited` has what scorers take the claim to describe, and then their best entries."""
        facts, reading, fit = self._facts, Reading(claim), self._fits.of(claim)
        found = find_matches(self._index, claim)
        matches = found.positions
        numbers: dict[Shown, int] = {}

        def shown(among: Iterable[int]) -> Iterator[Shown]:
            """One seed stands for the others, which its entry lists."""
            families = set()
            for number in islice(among, _TRIED):
                family = tuple(c for c in facts[number].coordinates if c.axis != SEED)
                if family not in families and (item := self._shown(facts[number])) is not None:
                    families.add(family)
                    numbers.setdefault(item, number)
                    yield item

        def has_value(item: Shown) -> bool:
            value = item.value if isinstance(item, Fact) else float(self._index.values[item])
            return reading.prints(value) or (isinstance(item, int) and item in matches)

        given: list[Shown] = []
        for entry in cited:
            given += list(shown(self._numbers_of(entry))) or self._position_of(entry)
        rest = chain(shown(self._valued(reading, fit)), _by_words(self._index, claim, matches))
        matching = _varied(self._index, filter(has_value, given), rest, SHOWN - 1)

        subject = self._fits.subject(claim)
        of_mean = self._valued(Reading(subject), fit)[:1] if subject is not claim else []
        of_mean += [n for mean in of_mean for n in facts.companions(mean) if facts.is_spread[n]]
        first = [item for item in chain(given, shown(of_mean)) if not has_value(item)]
        likely = fit - _SIZE_WEIGHT * self._size_gaps(Reading(subject))
        ranked = np.argsort(-likely, kind="stable")[:_TRIED].tolist()
        named = (item for item in shown(ranked) if not has_value(item))
        plain = subject is claim and any(_place(self._index, item)[0] < _BULK for item in matching)
        others = _varied(self._index, first, named, 1 if plain else SHOWN - len(matching))

        anchors = [numbers[item] for item in (*matching, *others) if item in numbers]
        cell, grid = self._fits.cell(claim), None
        for anchor in sorted(anchors, key=lambda number: (-likely[number], number)):
            grid = grid or (file_grid(facts, anchor, *cell) if cell else None)
        return Selection(matching, others, grid, found)

    def _valued(self, reading: Reading, fit: Grades) -> list[int]:
        """The facts that have the printed value, the best named first."""
        found = reading.matches(self._facts)
        ranked: list[int] = found[np.argsort(-fit[found], kind="stable")][:_RANKED].tolist()
        least = fit.max(initial=0) - _MEAN_MARGIN
        return [n for n in ranked if not self._facts[n].computed or fit[n] >= least]

    def _size_gaps(self, reading: Reading) -> Grades:
        with np.errstate(all="ignore"):
            sizes = np.log(abs(reading.scalings(self._facts.values) / reading.claim.value))
        gaps: Grades = np.nan_to_num(abs(sizes), nan=np.inf).min(axis=0).clip(max=2)
        return gaps

    def _numbers_of(self, entry: Entry) -> list[int]:
        """The entry's own fact or, for a spread or a difference, the one that it starts from."""
        facts, alike = self._facts, self._by_place.get((entry.file, entry.locator), [])
        same = [
            n for n in alike if (facts[n].value, facts[n].computed) == (entry.value, entry.computed)
        ]
        inputs = [n for n in alike if entry.inputs and _starts(entry.inputs, facts[n])]
        return same[:1] or sorted(inputs, key=lambda n: -facts[n].count)[:1]

    @cached_property
    def _by_place(self) -> dict[tuple[str, Locator], list[int]]:
        places = defaultdict(list)
        for number, fact in enumerate(self._facts):
            places[fact.recorded.file, fact.recorded.locator].append(number)
        return places

    def _position_of(self, entry: Entry) -> list[Shown]:
        position = None if entry.computed else find_position(self._index, self._folder, entry)
        return [] if position is None else [position]

    def _shown(self, fact: Fact) -> Shown | None:
        return fact if fact.computed else find_position(self._index, self._folder, fact.recorded)


def claim_digits(claim: Claim) -> int:
    """Enough significant digits to compare other values with the claim's."""
    return max(4, len(claim.text.lstrip("+-−0.").replace(".", "").replace(",", "")))


def _starts(inputs: tuple[Entry, ...], fact: Fact) -> bool:
    own = fact.entry.inputs or (fact.recorded,)
    return inputs[: len(own)] == own


def _by_words(index: Index, claim: Claim, matches: Indices) -> Iterator[int]:
    order = np.lexsort((-shared_words(index, matches, claim.context), index.bulk[matches]))
    yield from matches[order[:_RANKED]].tolist()


def _place(index: Index, item: Shown) -> tuple[int, float]:
    """Its place on the screen."""
    if isinstance(item, Fact):
        return _COMPUTED, item.value
    return _BULK if index.bulk[item] else _STORED, item


def _varied(index: Index, first: Iterable[Shown], rest: Iterable[Shown], room: int) -> list[Shown]:
    """`first`, and then of `rest` what is no copy: a copy tells less than another entry does."""

    def likeness(item: Shown) -> object:
        if isinstance(item, Fact):
            return item.value
        return float(index.values[item]), int(index.identities[index.contexts[item]])

    place = partial(_place, index)
    chosen = list(dict.fromkeys(first))[:room]
    copies: list[Shown] = []
    for item in rest if len(chosen) < room else ():
        if item not in chosen:
            is_last_resort = place(item)[0] == _BULK or likeness(item) in map(likeness, chosen)
            (copies if is_last_resort else chosen).append(item)
        if len(chosen) == room:
            break
    # One chance match in a long series says as much as two.
    stored = [item for item in copies if place(item)[0] == _STORED]
    stored += [item for item in (*chosen, *copies) if place(item)[0] == _BULK][:1]
    return sorted(list(dict.fromkeys([*chosen, *stored]))[:room], key=place)
