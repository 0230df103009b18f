"""Takes a paper's claims in order of dependence: cells, derived cells, spreads, and then prose."""

from collections import defaultdict
from collections.abc import Iterable

from checker.facts import Facts
from checker.paper.claims import Claim, Paper
from checker.scoring.rival.findings import PINNED, TIED, Finding, supported
from checker.scoring.rival.operands import Operand
from checker.scoring.rival.prose.passages import Prose
from checker.scoring.rival.prose.repeats import repeats
from checker.scoring.rival.readings import Reading
from checker.scoring.rival.spreads import follow_means, mean_of, named_mean
from checker.scoring.rival.tables.cells import align_tables
from checker.scoring.rival.tables.derived_lines import derived_lines
from checker.scoring.rival.tables.sheets import Sheet, grids
from checker.scoring.rival.vocabulary import Vocabulary


def judge(paper: Paper, facts: Facts) -> list[Finding]:
    """One finding for each claim."""
    vocabulary = Vocabulary(paper, facts)
    means = {claim.index: mean for claim in paper.claims if (mean := mean_of(paper, claim))}
    found: dict[int, Finding] = defaultdict(Finding)

    def operand(claim: Claim) -> Operand:
        return Operand.of_claim(paper, Reading(claim), found[claim.index])

    def add(findings: dict[int, Finding]) -> None:
        for index, finding in findings.items():
            role = paper.claims[index].role
            if finding.discrepancy and role != "result":
                finding = Finding()
            elif role == "cited" and finding.is_certain and finding.source:
                finding = supported(
                    TIED, finding.source, "it is cited from other work", finding.freedom
                )
            found[index] = finding

    def add_spreads(claims: list[Claim]) -> None:
        pairs = [(claim, means[claim.index]) for claim in claims if claim.index in means]
        for claim, mean in pairs:
            if found[mean.index].score < found[claim.index].score or found[claim.index].discrepancy:
                del found[claim.index]
        pairs += [
            (claim, before)
            for claim in claims
            if found[claim.index].score < TIED and (before := named_mean(paper, claim))
        ]
        followed = follow_means(paper, pairs, found, facts)
        add({n: own for n, own in followed.items() if not _is_settled(found[n])})

    cells = [claim for claim in paper.claims if claim.table and not _is_label(paper, claim)]
    sheets = (
        Sheet(paper, grid, vocabulary) for grid in grids([c for c in cells if c.index not in means])
    )
    for table, aligned in align_tables(sheets):
        grid = {spot: reading.claim for spot, reading in table.readings.items()}
        add({grid[spot].index: own for spot, own in aligned.items()})
        operands = {spot: operand(claim) for spot, claim in grid.items()}
        for line in derived_lines(table, operands):
            add({grid[spot].index: own for spot, own in line.items()})
            operands.update((spot, operand(grid[spot])) for spot in line)
    for claims in _passages(paper, cells):
        add_spreads(claims)
    prose = Prose(paper, vocabulary, {claim.index: operand(claim) for claim in cells})
    for claims in _passages(paper, [claim for claim in paper.claims if not claim.table]):
        add(prose.findings(claims))
        add_spreads(claims)
    add(repeats(paper, found))
    return [found[claim.index] for claim in paper.claims]


def _is_settled(finding: Finding) -> bool:
    return finding.score >= PINNED or bool(finding.discrepancy)


def _is_label(paper: Paper, claim: Claim) -> bool:
    """Whether a number in a table is part of a heading, as in "α = 0.25"."""
    assert claim.table
    row = paper.blocks[claim.block].rows[claim.table.row]
    cell = next((cell for cell in row if cell.column == claim.table.column), None)
    return not cell or cell.header or (cell.column == 0 and len(row) > 1)


def _passages(paper: Paper, claims: Iterable[Claim]) -> Iterable[list[Claim]]:
    """The claims of each table, paragraph or list."""
    passages: list[list[Claim]] = []
    for claim in claims:
        last = passages[-1][-1].block if passages else -1
        between = paper.blocks[last : claim.block + 1]
        if last == claim.block or (last >= 0 and all(own.kind == "item" for own in between)):
            passages[-1].append(claim)
        else:
            passages.append([claim])
    return passages
