"""What a reviewer should look at: discrepancies by cause, and results that nothing supports."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from checker.paper import Paper
from checker.report.checked_claims import CheckedClaim


@dataclass(frozen=True, slots=True)
class ClaimGroup:
    """Claims that are reviewed together. `where` is their table or section."""

    where: str
    claims: tuple[CheckedClaim, ...]
    cause: str = ""


def discrepancies_by_cause(paper: Paper, claims: Sequence[CheckedClaim]) -> list[ClaimGroup]:
    """The largest first, among the groups and within each. Accepted ones come last.

    A group is as large as its largest cell, and the prose that follows from its cells comes after
    them: a small difference between two wrong values can be off by any factor.
    """
    groups: dict[tuple[object, bool], list[CheckedClaim]] = defaultdict(list)
    wrong = [claim for claim in claims if claim.discrepancy]
    # A wrong number and its repetitions are one mistake, whether or not its cause is known.
    causes: dict[object, str] = {}
    shared = _shared_causes(paper, wrong)
    for checked in sorted(wrong, key=lambda c: (not c.claim.table, -_size(c, paper))):
        mistake = (checked.value, checked.expected, checked.scored.described or checked.rival)
        own = checked.scored.cause
        cause = causes[mistake] = shared.get(own, own) or causes.get(mistake, "")
        groups[cause or mistake, bool(checked.accepted)].append(checked)
    ordered = sorted(groups.values(), key=lambda g: (bool(g[0].accepted), -_size(g[0], paper)))
    return [
        ClaimGroup(_where(paper, g[0]), tuple(g), shared.get(g[0].scored.cause, g[0].scored.cause))
        for g in ordered
    ]


def _shared_causes(paper: Paper, wrong: Sequence[CheckedClaim]) -> dict[str, str]:
    """One sentence for the causes of a table's rows or columns that mistake the same two runs."""
    mix_ups: dict[str, set[tuple[int, str, str]]] = defaultdict(set)
    places = {}
    for checked in wrong:
        taken, right, cause = checked.source, checked.rival, checked.scored.cause
        if checked.claim.table and checked.discrepancy == "misattributed" and taken and right:
            mix_ups[cause].add((checked.claim.block, taken.file, right.file))
            places[checked.claim.block] = _where(paper, checked)
    alike = defaultdict(list)
    for cause, found in mix_ups.items():
        if cause and len(found) == 1:
            alike[found.pop()].append(cause)
    return {
        cause: f"These cells of {places[block]} hold values of {taken_from}, not of {record}."
        for (block, taken_from, record), causes in alike.items()
        if len(causes) > 1 and taken_from != record
        for cause in causes
    }


def unsupported_results(paper: Paper, claims: Sequence[CheckedClaim]) -> list[ClaimGroup]:
    """Results whose value no file has, by table or section, the longest list first."""
    groups: dict[tuple[str, int], list[CheckedClaim]] = defaultdict(list)
    for checked in claims:
        if checked.role == "result" and checked.verdict == "untraced" and not checked.discrepancy:
            table = checked.claim.block if checked.claim.table else -1
            groups[_where(paper, checked), table].append(checked)
    found = [ClaimGroup(where, tuple(members)) for (where, _), members in groups.items()]
    return sorted(found, key=lambda group: -len(group.claims))


def _where(paper: Paper, checked: CheckedClaim) -> str:
    block = paper.blocks[checked.claim.block]
    section = "§" * block.section[:1].isdigit() + block.section.rstrip(".:")
    if block.kind != "table":
        return section or "Text"
    return block.name or (f"Table in {section}" if section else "Table")


def _size(checked: CheckedClaim, paper: Paper) -> float:
    """The error as a share of the larger value. A spread's error is set against its mean."""
    assert checked.rival
    expected, notation = checked.in_unit(checked.rival.value), checked.claim.notation
    values = [checked.value, expected]
    if notation.role == "spread" and notation.partner is not None:
        values.append(paper.claims[notation.partner].value)
    return abs(checked.value - expected) / (max(map(abs, values)) or 1)
