"""Judges the numbers of a paragraph. They lean on the paper's tables, and then on the files."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, groupby

import numpy as np

from checker.evidence.batches import Indices
from checker.facts import Facts
from checker.paper.claims import Claim, Paper
from checker.scoring.rival.changes import IN_SENTENCE, NEARBY, Pair, change_word, derived_change
from checker.scoring.rival.contest import Contest
from checker.scoring.rival.findings import (
    PINNED,
    REFUSED,
    TIED,
    WEAK,
    Finding,
    discrepant,
    supported,
)
from checker.scoring.rival.operands import Operand
from checker.scoring.rival.readings import Reading
from checker.scoring.rival.sentences import SHARED, wordings
from checker.scoring.rival.vocabulary import Vocabulary

_HEDGE = re.compile(
    r"(?i)(?:about|around|approximately|roughly|nearly|almost|over|above|below|under|than|least"
    r"|up to|within|exceed\w*|[~≈]|\bp)\W*$"
)
_WHOLE = re.compile(r"(?<![\w.,-])(?:\d{1,3}(?:,\d{3})+|\d{2,9})(?![\w%]|[.,]\d)")
_NEAREST = 6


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
        """For the claims of one block."""
        found: dict[int, Finding] = {}
        operands: dict[int, Operand] = {}
        for _, sentence in groupby(claims, lambda claim: claim.sentence):
            contests = dict(self._contests(list(sentence)))
            for index, (in_tables, in_files) in contests.items():
                reading, found[index] = in_files.reading, self._recorded(in_tables, in_files)
                if reading.claim.notation.role != "spread":
                    operands[index] = Operand.of_claim(self._paper, reading, found[index])
            for index, pair in contests.items():
                if index in operands and not found[index].is_certain:
                    change = derived_change(pair[0].reading, self._pairs(*pair, operands))
                    if change and (change.score >= found[index].score or change.discrepancy):
                        found[index] = change
                    elif found[index].score <= WEAK and not found[index].discrepancy:
                        found[index] = self._misprinted(*pair) or found[index]
        return found

    def _contests(self, sentence: Sequence[Claim]) -> Iterator[tuple[int, tuple[Contest, Contest]]]:
        readings = [Reading(claim) for claim in sentence]
        worded = (wordings(self._paper, sentence, own) for own in (self._tables, self._files))
        for n, (one, other) in enumerate(zip(*worded, strict=True)):
            others = readings[max(0, n - _NEAREST) : n] + readings[n + 1 : n + 1 + _NEAREST]
            in_tables = Contest(readings[n], one, others, self._tables)
            yield sentence[n].index, (in_tables, Contest(readings[n], other, others, self._files))

    def _repeated(self, reading: Reading) -> Indices:
        """The cells that a number may repeat, as printed or as recorded."""
        recorded = np.flatnonzero(reading.printing(self._exact))
        return np.union1d(reading.matches(self._tables.facts), recorded)

    def _recorded(self, in_tables: Contest, in_files: Contest) -> Finding:
        reading, facts = in_files.reading, in_files.facts
        # Round numbers recur, so that of a cell proves little until the words name the cell.
        distinctive = np.full(len(self._cells), reading.digits >= 2)
        cell = in_tables.best(self._repeated(reading), distinctive)
        if cell and cell.score == TIED and reading.digits < 2:
            cell = None
        theirs = self._cells[cell.fact].finding if cell else Finding()
        reason = f"repeats {_where(self._cells[cell.fact])}, which {theirs.reason}" if cell else ""
        if cell and cell.score >= TIED and theirs.is_certain:
            freedom = in_tables.freedom(cell.fact) if reading.digits < 3 else theirs.freedom
            return replace(theirs, reason=reason, freedom=freedom.ravel())
        own = in_files.best(reading.matches(facts), self._reported)
        if cell and cell.score >= TIED:
            apart = own and own.score >= PINNED and facts[own.fact] is not theirs.source
            wrong = theirs.discrepancy and theirs.described and reading.differs(theirs.described)
            if wrong and reading.digits >= 2.5 and not apart:
                return replace(theirs, reason=reason)
        if own is None:
            return Finding()
        fact, freedom = facts[own.fact], in_files.freedom(own.fact)
        if own.instead >= 0 and _is_plain(in_files, own.fact, own.instead):
            return discrepant(reading, facts[own.instead], fact)
        if cell and cell.score == REFUSED and theirs.source is fact:
            return supported(min(own.score, TIED), fact, cell.remark, freedom)
        return supported(own.score, fact, own.remark, freedom)

    def _pairs(
        self, in_tables: Contest, in_files: Contest, operands: Mapping[int, Operand]
    ) -> Iterator[Pair]:
        """What a change may be of: nearby numbers, cells in one line, or two sibling facts."""
        claim, claims = in_tables.reading.claim, self._paper.claims
        around = range(claim.index - 2 * _NEAREST, claim.index + _NEAREST)
        for a, b in combinations([n for n in around if n in operands and n != claim.index], 2):
            one, other = operands[a].finding.described, operands[b].finding.described
            inside = sum(claims[n].sentence == claim.sentence for n in (a, b))
            if not (one and other):
                comparable = inside == 2
            else:
                comparable = one.quantity == other.quantity or len(one.terms ^ other.terms) <= 4
            if comparable:
                yield IN_SENTENCE if inside == 2 else NEARBY + inside, operands[a], operands[b]
        yield from ((IN_SENTENCE, a, b) for a, b in combinations(_counts(in_files), 2))
        for first in in_tables.best_named(2 * _NEAREST):
            same = self._places == self._places[first]
            for side in (1, 2):
                line = np.flatnonzero(same[:, 0] & same[:, side] & ~same[:, 3 - side])
                seconds = in_tables.best_named(2 * _NEAREST, line)
                for second, usual in zip(seconds, self._usual(first, seconds), strict=True):
                    rank = in_tables.fit.item(first) + in_tables.fit.item(second) + 0.1 * usual
                    yield rank + 0.1 * side, self._cells[first], self._cells[second]
        facts = in_files.facts
        for first in in_files.best_named(3) if in_files.reading.digits >= 2 else ():
            for second in in_files.best_named(3, np.flatnonzero(facts.changes(first) == 1)):
                if facts[first].quantity == facts[second].quantity:
                    rank = in_files.fit.item(first) + in_files.fit.item(second) - 10
                    yield rank, Operand.of_fact(facts[first]), Operand.of_fact(facts[second])

    def _usual(self, first: int, others: Sequence[int]) -> list[bool]:
        """Papers compare the best of a line with the runner-up, or with the line's first."""
        values = self._tables.facts.values
        own, rest = values[first], values[list(others)]
        if not others or rest.min() < own < rest.max():
            return [False] * len(others)
        closest = others[int(abs(rest - own).argmin())]
        return [other in (closest, min(others)) for other in others]

    def _misprinted(self, in_tables: Contest, in_files: Contest) -> Finding | None:
        """A number that is nowhere, and close to the one thing that its words name."""
        reading, facts, claim = in_files.reading, in_files.facts, in_files.reading.claim
        hedged = _HEDGE.search(claim.sentence, max(0, claim.start - 20), claim.start)
        exact = (
            reading.digits >= 2
            and reading.claim.decimals > 0
            and claim.notation.role == "value"
            and not hedged
        )
        if not exact or change_word(reading, 5) or len(self._repeated(reading)):
            return None
        fact, matches = in_files.nearest(self._reported), reading.matches(facts)
        recorded = (n for n in matches[:50] if not facts.steps[n] and in_files.near[n] >= SHARED)
        if reading.digits >= 3 and any(in_files.names_quantity(facts[n]) for n in recorded):
            return None
        enough = in_files.near[fact] - 0.3 if fact >= 0 else 0.5
        if len(matches) and in_files.near[matches].max() >= enough:
            return None
        if (number := in_tables.nearest()) >= 0:
            cell = self._cells[number]
            alike = 0.05 < cell.step / reading.step < 200
            if cell.finding.is_certain and alike and reading.differs(cell.printed):
                reason = f"is given, but {_where(cell)} is {cell.text}"
                return Finding(REFUSED, reason, None, cell.printed, "inconsistent")
        if fact >= 0 and not facts[fact].steps and reading.differs(facts[fact]):
            return discrepant(reading, facts[fact])
        return None


def _counts(contest: Contest) -> Iterator[Operand]:
    """The whole numbers of a sentence, which are no claims, if facts that it names have them."""
    for text in _WHOLE.findall(contest.reading.claim.sentence)[:_NEAREST]:
        value = float(text.replace(",", ""))
        for number in contest.best_named(1, contest.facts.between(value - 0.5, value + 0.5)):
            if contest.near[number] >= SHARED and not contest.facts.is_setting[number]:
                yield Operand.of_fact(contest.facts[number])


def _is_plain(contest: Contest, source: int, instead: int) -> bool:
    """Whether a sentence is too simple to have been misread: one number, one thing named."""
    reading, described = contest.reading, contest.facts[instead]
    sentence = reading.claim.sentence
    equals = contest.facts.values[contest.near >= contest.near[instead]]
    return (
        len(re.findall(r"\d+\.\d+|\d%", sentence)) == 1
        and len(sentence.split()) <= 20
        and reading.digits >= 3
        and not change_word(reading, 200)
        and bool(described.quantity & contest.facts[source].quantity)
        and contest.names_quantity(described)
        and len(set(equals.tolist())) == 1
        and reading.differs(described)
    )


def _where(cell: Operand) -> str:
    labels = ", ".join(coordinate.label for coordinate in cell.printed.coordinates[1:])
    return f"the cell “{labels}” of {cell.printed.aliases[0] or 'a table'}"
