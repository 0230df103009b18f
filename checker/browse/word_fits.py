"""How well a claim's words name each fact. No printed value and no verdict has a part in it."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from checker.facts import Facts, kinds
from checker.paper.claims import Claim, Paper
from checker.scoring.rival import (
    SIDES,
    Grades,
    Mention,
    Naming,
    Reading,
    Sheet,
    Spot,
    Vocabulary,
    grids,
    mean_of,
    wordings,
)


class WordFits:
    def __init__(self, paper: Paper, facts: Facts) -> None:
        self._paper, self._facts, self._vocabulary = paper, facts, Vocabulary(paper, facts)
        self._sentences: dict[tuple[int, str], list[Claim]] = defaultdict(list)
        for claim in paper.claims:
            self._sentences[claim.block, claim.sentence].append(claim)
        cells = [claim for claim in paper.claims if claim.table and not mean_of(paper, claim)]
        self._cells = {c.index: (grid, spot) for grid in grids(cells) for spot, c in grid.items()}
        self._sheets: dict[int, Sheet] = {}

    def subject(self, claim: Claim) -> Claim:
        """A spread, or an end of an interval, is described by the words of its mean."""
        return mean_of(self._paper, claim) or claim

    def cell(self, claim: Claim) -> tuple[Sheet, Spot] | None:
        if (found := self._cells.get(self.subject(claim).index)) is None:
            return None
        grid, spot = found
        if (first := next(iter(grid.values())).index) not in self._sheets:
            self._sheets[first] = Sheet(self._paper, grid, self._vocabulary)
        return self._sheets[first], spot

    def of(self, claim: Claim) -> Grades:
        """For each fact, about one point for each of the claim's own words that names it."""
        if not len(self._facts):
            return np.zeros(0, np.float32)
        if cell := self.cell(claim):
            sheet, spot = cell
            words = [word for side in SIDES for word in sheet.line(spot, side).words]
            words += self._vocabulary.mentions(sheet.caption)
            return sheet.appeal(spot) / np.float32(1.5) - self._misfit(words)
        subject = self.subject(claim)
        sentence = self._sentences[subject.block, subject.sentence]
        wording = list(wordings(self._paper, sentence, self._vocabulary))[sentence.index(subject)]
        fit: Grades = Naming(Reading(subject), wording, (), self._vocabulary).fit
        return fit - self._misfit([word for word, _ in wording.near])

    def _misfit(self, words: Sequence[Mention]) -> Grades:
        """What speaks against a fact: `cifar100` for CIFAR-10, or that it is a part of a result."""
        misfit = self._partial.copy()
        for owner in {owner for word in words for owner in word.owners}:
            numbers = [self._vocabulary.grades(word) for word in words if owner in word.owners]
            holders = np.unique(self._facts.named(owner))
            misfit[holders] += np.max(numbers, axis=0)[holders] == 0
        return misfit

    @cached_property
    def _partial(self) -> Grades:
        """One seed, or the end of an interval, is seldom what a paper prints."""
        partial = np.float32(0.5) * self._facts.is_seed
        for term in kinds.INTERVALS:
            partial[self._facts.named(term)] = 1
        return partial
