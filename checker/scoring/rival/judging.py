"""Judges a paper's claims together: tables first, since the prose leans on them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from checker.paper.claims import Claim, Paper
from checker.scoring.rival import derived
from checker.scoring.rival.catalogue import Catalogue
from checker.scoring.rival.contest import Company, Contest, Rank, Witnesses
from checker.scoring.rival.facts import Fact
from checker.scoring.rival.findings import Finding, best_finding
from checker.scoring.rival.sentences import describe_sentence
from checker.scoring.rival.shortlists import Shortlists
from checker.scoring.rival.tables import describe_table
from checker.scoring.rival.vocabulary import Vocabulary

# The number of claims, nearest first, that have a say in which record a claim comes from.
_MOST_WITNESSES = 40
# A sentence with more claims than this is read in parts.
_LONGEST_SENTENCE = 40


class Judge:
    def __init__(self, paper: Paper, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._shortlists = Shortlists(catalogue)
        self.contests: dict[int, Contest] = {}
        self._findings: dict[int, Finding | None] = {}
        self._derivations: dict[int, list[derived.Derivation]] = defaultdict(list)
        self._witnesses: dict[int, list[Fact]] = {}
        self._rows: dict[tuple[int, int], list[Claim]] = {}
        vocabulary = Vocabulary(paper, catalogue)
        cells = [claim for claim in paper.claims if claim.table]
        for _, table in groupby(cells, lambda claim: claim.block):
            self._judge_table(paper, list(table), vocabulary)
        prose = [claim for claim in paper.claims if not claim.table]
        paragraphs = [list(block) for _, block in groupby(prose, lambda claim: claim.block)]
        reported = self._pinned_facts(cells)
        for claims in paragraphs:
            self._judge_paragraph(paper, claims, vocabulary, reported)
        # A summary repeats in few words what another sentence has pinned down.
        reported |= self._pinned_facts(prose)
        for claim in prose:
            finding = self._findings[claim.index]
            if finding and Rank.BEATEN < finding.rank < Rank.PINNED:
                self._decide(claim, replace(self.contests[claim.index].company, reported=reported))
        pinned = [o for o in self._operands(cells) if o.finding.rank is Rank.PINNED]
        for claims in paragraphs:
            self._derive_in_paragraph(claims, pinned)

    def trial(self, claim: Claim, values: Sequence[float]) -> list[Finding | None]:
        """The best case for a value in the claim's place, and for decoys that do as well."""
        tried, *decoys = values
        own = self._finding(claim, tried, tried, 0.0)
        if not own or not own.score:
            return [own, *(None for _ in decoys)]
        return [own, *(self._finding(claim, decoy, tried, own.score) for decoy in decoys)]

    def _finding(self, claim: Claim, value: float, tried: float, least: float) -> Finding | None:
        contest = self.contests[claim.index]
        if value == claim.value and not least:
            recorded = self._findings[claim.index]
        else:
            recorded = best_finding(contest, value, least)
        derivations = self._derivations[claim.index]
        worked_out = derived.best_derivation(derivations, value, tried, contest.reading.tolerance)
        if worked_out and (not recorded or worked_out.rank > recorded.rank):
            return worked_out
        return recorded

    def rest_of_row(self, claim: Claim) -> list[tuple[Claim, bool]]:
        """The other values of a claim's table row, and whether each has support."""
        row = self._rows[claim.block, claim.table.row] if claim.table else []
        others = [c for c in row if c is not claim and c.notation.role == "value"]
        supported = {o.claim.index for o in self._operands(others)}
        return [
            (c, c.index in supported) for c in others if self.contests[c.index].description.labels
        ]

    def _judge_table(self, paper: Paper, claims: list[Claim], vocabulary: Vocabulary) -> None:
        for description in describe_table(paper, claims, vocabulary):
            self._open(Contest(description, self._shortlists))
        rows, columns = defaultdict(list), defaultdict(list)
        places = [(claim, claim.table) for claim in claims if claim.table]
        for claim, place in places:
            rows[place.row].append(claim)
            self._rows[claim.block, place.row] = rows[place.row]
            columns[place.column].append(claim)
        for position, (claim, place) in enumerate(places):
            around = claims[max(0, position - _MOST_WITNESSES) : position + _MOST_WITNESSES]
            self._decide(
                claim,
                Company(
                    row=self._beside(claim, rows[place.row]),
                    column=self._beside(claim, columns[place.column]),
                    wider=self._beside(claim, around),
                ),
            )
        self._derive_in_table(claims, rows, columns)

    def _derive_in_table(
        self, claims: list[Claim], rows: dict[int, list[Claim]], columns: dict[int, list[Claim]]
    ) -> None:
        references = derived.ReferenceRows(self._operands(claims))
        for claim in claims:
            place = claim.table
            if not place or claim.notation.role != "value":
                continue
            if derived.says_derived(header := " ".join(place.column_labels)):
                row = self._operands(c for c in rows[place.row] if c is not claim)
                self._derivations[claim.index] += references.derive(claim, header, row)
            for labels, line in (
                (place.column_labels, rows[place.row]),
                (place.row_labels, columns[place.column]),
            ):
                label = " ".join(labels)
                if derived.says_derived(label):
                    others = [c for c in line if c is not claim and c.notation.role == "value"]
                    operands = self._operands(others)
                    self._derivations[claim.index] += derived.from_line(
                        claim, label, others, operands
                    )

    def _judge_paragraph(
        self,
        paper: Paper,
        claims: list[Claim],
        vocabulary: Vocabulary,
        reported: frozenset[Fact],
    ) -> None:
        for sentence in _sentences(claims):
            for description in describe_sentence(paper, sentence, vocabulary):
                self._open(Contest(description, self._shortlists), reported)
        for claim in claims:
            self._decide(claim, Company(wider=self._beside(claim, claims), reported=reported))

    def _derive_in_paragraph(self, claims: list[Claim], cells: Sequence[derived.Operand]) -> None:
        in_block = self._operands(claims)
        for sentence in _sentences(claims):
            for claim in sentence:
                if claim.notation.role == "value":
                    others = self._operands(c for c in sentence if c is not claim)
                    self._derivations[claim.index] = derived.from_sentence(
                        claim, others, in_block
                    ) + derived.from_tables(self.contests[claim.index], cells)

    def _open(self, contest: Contest, reported: frozenset[Fact] = frozenset()) -> None:
        """Note the facts that have the printed value and that the claim's own words allow."""
        claim = contest.description.claim
        contest.company = Company(reported=reported)
        self.contests[claim.index] = contest
        matches = contest.matches(claim.value)
        allowed = [m.fact for m in matches if contest.fit(m.fact) and not contest.objection(m.fact)]
        best = max(map(contest.fit, allowed), default=0)
        self._witnesses[claim.index] = [f for f in allowed if contest.fit(f) == best][:20]

    def _decide(self, claim: Claim, company: Company) -> None:
        contest = self.contests[claim.index]
        contest.company = company
        self._findings[claim.index] = best_finding(contest, claim.value)

    def _beside(self, claim: Claim, claims: Iterable[Claim]) -> Witnesses:
        """A claim with the same value is no witness: it may be where the value was copied from."""
        others = [c.index for c in claims if c.value != claim.value and self._witnesses[c.index]]
        others.sort(key=lambda index: abs(index - claim.index))
        return [self._witnesses[index] for index in others[:_MOST_WITNESSES]]

    def _pinned_facts(self, claims: Iterable[Claim]) -> frozenset[Fact]:
        return frozenset(
            fact
            for claim in claims
            if (finding := self._findings[claim.index]) and finding.rank is Rank.PINNED
            for fact in (finding.fact, *self._witnesses[claim.index])
        )

    def _operands(self, claims: Iterable[Claim]) -> list[derived.Operand]:
        return [
            derived.Operand(claim, finding)
            for claim in claims
            if (finding := self._findings[claim.index])
            and finding.rank >= Rank.TIED
            and claim.notation.role == "value"
        ]


def _sentences(claims: Sequence[Claim]) -> Iterator[list[Claim]]:
    """Group claims by sentence; a sentence that is repeated starts again at a lower offset."""
    sentence: list[Claim] = []
    for claim in claims:
        last = sentence[-1] if sentence else None
        ended = last and (claim.sentence != last.sentence or claim.start <= last.start)
        if ended or len(sentence) == _LONGEST_SENTENCE:
            yield sentence
            sentence = []
        sentence.append(claim)
    yield sentence
