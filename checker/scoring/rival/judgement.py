"""Takes a paper's claims in order of dependence: cells, derived cells, spreads, and then prose."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from checker.facts import Facts
from checker.paper.claims import Claim, Paper
from checker.scoring.rival.cells import AlignedTable
from checker.scoring.rival.derived_lines import derived_lines
from checker.scoring.rival.findings import PINNED, TIED, Finding, supported
from checker.scoring.rival.operands import Operand
from checker.scoring.rival.prose import Prose
from checker.scoring.rival.readings import Reading
from checker.scoring.rival.sheets import Sheet, grids
from checker.scoring.rival.spreads import follow_means, mean_of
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

    def add_spreads(claims: Iterable[Claim]) -> None:
        pairs = [(claim, means[claim.index]) for claim in claims if claim.index in means]
        for claim, mean in pairs:
            if found[mean.index].score < found[claim.index].score or found[claim.index].discrepancy:
                del found[claim.index]
        followed = follow_means(paper, pairs, found, facts)
        add({n: own for n, own in followed.items() if not _is_settled(found[n])})

    cells = [claim for claim in paper.claims if claim.table and not _is_label(paper, claim)]
    for grid in grids([claim for claim in cells if claim.index not in means]):
        sheet = Sheet(paper, grid, vocabulary)
        add({grid[spot].index: own for spot, own in AlignedTable(sheet).findings().items()})
        operands = {spot: operand(claim) for spot, claim in grid.items()}
        for line in derived_lines(sheet, operands):
            add({grid[spot].index: own for spot, own in line.items()})
            operands.update((spot, operand(grid[spot])) for spot in line)
    for claims in _by_block(cells):
        add_spreads(claims)
    prose = Prose(paper, vocabulary, {claim.index: operand(claim) for claim in cells})
    for claims in _by_block(claim for claim in paper.claims if not claim.table):
        add(prose.findings(claims))
        add_spreads(claims)
    return _alike([found[claim.index] for claim in paper.claims], paper)


def _is_settled(finding: Finding) -> bool:
    return finding.score >= PINNED or bool(finding.discrepancy)


def _is_label(paper: Paper, claim: Claim) -> bool:
    """Whether a number in a table is part of a heading, as in "α = 0.25"."""
    assert claim.table
    row = paper.blocks[claim.block].rows[claim.table.row]
    cell = next((cell for cell in row if cell.column == claim.table.column), None)
    return not cell or cell.header or (cell.column == 0 and len(row) > 1)


def _by_block(claims: Iterable[Claim]) -> Iterable[list[Claim]]:
    blocks = defaultdict(list)
    for claim in claims:
        blocks[claim.block].append(claim)
    return blocks.values()


def _alike(findings: list[Finding], paper: Paper) -> list[Finding]:
    """Where the text repeats a number with fewer words, it has the verdict of the full mention."""
    settled = {
        (claim.text, id(finding.source)): finding
        for claim, finding in zip(paper.claims, findings, strict=True)
        if finding.score >= PINNED and Reading(claim).digits >= 2.5
    }
    return [
        replace(settled.get((claim.text, id(finding.source)), finding))
        if finding.score == TIED and not claim.table
        else finding
        for claim, finding in zip(paper.claims, findings, strict=True)
    ]
