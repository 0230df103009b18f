"""Judges the numbers of a passage. They lean on the paper's tables, and then on the files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice

import numpy as np

from checker.evidence.batches import Indices
from checker.facts import Facts
from checker.paper.claims import Claim, Paper
from checker.scoring.rival.change_words import change_word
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
from checker.scoring.rival.operands import Operand
from checker.scoring.rival.prose import misprints
from checker.scoring.rival.prose.changes import derived_change
from checker.scoring.rival.prose.contest import best_standing
from checker.scoring.rival.prose.naming import Naming, keep_company
from checker.scoring.rival.prose.pairs import cell_pairs, fact_pairs, printed_pairs
from checker.scoring.rival.prose.sentences import wordings
from checker.scoring.rival.readings import Reading
from checker.scoring.rival.vocabulary import Vocabulary

_NEIGHBOURS = 6
# So many claims of a passage are judged together, which bounds the memory.
_AT_ONCE = 50


class Prose:
    def __init__(self, paper: Paper, files: Vocabulary, cells: Mapping[int, Operand]) -> None:
        """`cells` holds the judged cells of all tables, by their claims' indices."""
        self._paper, self._files, self._cells = paper, files, list(cells.values())
        self._tables = Vocabulary(paper, Facts(cell.printed for cell in self._cells))
        self._exact = np.array([np.nan if c.finding.discrepancy else c.exact for c in self._cells])
        claims = (paper.claims[index] for index in cells)
        places = [(own.block, own.table.row, own.table.column) for own in claims if own.table]
        self._places = np.array(places, int).reshape(-1, 3)
        tabled = {cell.finding.source for cell in self._cells if cell.finding.is_certain}
        self._reported = np.array([fact in tabled for fact in files.facts], bool)

    def findings(self, claims: Sequence[Claim]) -> dict[int, Finding]:
        """For the claims of one passage."""
        found: dict[int, Finding] = {}
        operands: dict[int, Operand] = {}
        remaining = self._namings(claims)
        while namings := dict(islice(remaining, _AT_ONCE)):
            keep_company([in_files for _, in_files in namings.values()])
            for index, (in_tables, in_files) in namings.items():
                reading, found[index] = in_files.reading, self._recorded(in_tables, in_files)
                if reading.claim.notation.role != "spread":
                    operands[index] = Operand.of_claim(self._paper, reading, found[index])
            for index, (in_tables, in_files) in namings.items():
                if index in operands and not found[index].is_beyond_chance(in_files.reading):
                    found[index] = self._otherwise(in_tables, in_files, operands)
        return found

    def _namings(self, claims: Sequence[Claim]) -> Iterator[tuple[int, tuple[Naming, Naming]]]:
        for _, group in groupby(claims, lambda claim: (claim.block, claim.sentence)):
            sentence = list(group)
            readings = [Reading(claim) for claim in sentence]
            worded = (wordings(self._paper, sentence, own) for own in (self._tables, self._files))
            for n, (one, other) in enumerate(zip(*worded, strict=True)):
                around = readings[max(0, n - _NEIGHBOURS) : n + 1 + _NEIGHBOURS]
                others = [own for own in around if own is not readings[n]]
                in_tables = Naming(readings[n], one, others, self._tables)
                yield (
                    sentence[n].index,
                    (in_tables, Naming(readings[n], other, others, self._files)),
                )

    def _repeated(self, in_tables: Naming) -> Indices:
        """The cells that a number may repeat, as printed or as recorded."""
        repeated = in_tables.reading.printing(self._exact)
        repeated[in_tables.matches] = True
        return np.flatnonzero(repeated)

    def _recorded(self, in_tables: Naming, in_files: Naming) -> Finding:
        reading, facts = in_files.reading, in_files.facts
        # Round numbers recur, so that of a cell proves little until the words name the cell.
        distinctive = np.full(len(self._cells), reading.digits >= 2)
        cell = best_standing(in_tables, self._repeated(in_tables), distinctive)
        repeats = cell is not None and cell.score >= (TIED if reading.digits >= 2 else PINNED)
        theirs = self._cells[cell.fact].finding if cell else Finding()
        reason = (
            f"repeats {name(self._cells[cell.fact].printed)}, which {theirs.reason}" if cell else ""
        )
        if cell and repeats and theirs.is_certain:
            if reading.digits < 3:
                theirs = replace(
                    theirs, freedom=reading.scalings(in_tables.as_fit(cell.fact)).ravel()
                )
            return replace(theirs, reason=reason)
        own = best_standing(in_files, in_files.matches, self._reported)
        if repeats and theirs.discrepancy and theirs.described and reading.digits >= 2.5:
            apart = own and own.score >= PINNED and facts[own.fact] is not theirs.source
            if reading.differs(theirs.described) and not apart:
                return replace(theirs, reason=reason)
        if own is None:
            return Finding()
        fact, freedom = facts[own.fact], reading.scalings(in_files.as_fit(own.fact))
        if own.instead >= 0 and misprints.is_misattributed(in_files, own.fact, own.instead):
            return discrepant(reading, facts[own.instead], fact)
        if cell and cell.score == REFUSED and theirs.source is fact:
            own = own._replace(score=min(own.score, TIED), remark=cell.remark, is_opposed=True)
        return replace(supported(own.score, fact, own.remark, freedom), is_opposed=own.is_opposed)

    def _otherwise(
        self, in_tables: Naming, in_files: Naming, operands: Mapping[int, Operand]
    ) -> Finding:
        """A number that is not clearly recorded may be worked out from others, or be wrong."""
        reading, claims = in_files.reading, self._paper.claims
        found = operands[reading.claim.index].finding
        if found.discrepancy or reading.claim.role != "result":
            return found
        pairs = [printed_pairs(in_files, claims, operands)]
        # Without a word for it, only a long difference or a share of counts is looked for.
        if change_word(reading) or (reading.digits >= 3 and not reading.claim.percent):
            pairs += [cell_pairs(in_tables, self._cells, self._places), fact_pairs(in_files)]
        change = derived_change(reading, chain(*pairs))
        if change and (change.score >= found.score or change.discrepancy):
            return change
        if found.score > WEAK or len(self._repeated(in_tables)):
            return found
        wrong = misprints.may_be_misprinted(in_files) and self._misprint(in_tables, in_files)
        return replace(wrong, is_misprint=True) if wrong else found

    def _misprint(self, in_tables: Naming, in_files: Naming) -> Finding | None:
        reading, facts = in_files.reading, in_files.facts
        number = misprints.singled_out(in_files, self._reported)
        place = misprints.singled_out(in_tables, np.zeros(len(self._cells), bool))
        if place >= 0 and (cell := self._cells[place]).finding.is_certain:
            alike = 0.05 < cell.step / reading.step < 200
            agreed = (
                number < 0
                or self._reported[number]
                or in_files.near[number] <= in_tables.near[place]
            )
            if alike and agreed and reading.differs(cell.printed):
                reason = f"is printed, but {name(cell.printed)} is {cell.text}"
                return Finding(REFUSED, reason, None, cell.printed, "inconsistent")
        if number >= 0 and misprints.is_recorded_rival(in_files, number):
            return discrepant(reading, facts[number])
        return None
