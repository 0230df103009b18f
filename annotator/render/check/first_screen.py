"""What `check` prints by default: caveats, discrepancies, unsupported results, and the counts."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from annotator.render.cells import one_line
from annotator.render.check import phrases
from annotator.render.check.phrases import claim_place, claim_subject, printed, whereabouts
from checker.caveats import Caveat
from checker.report import (
    CheckedClaim,
    ClaimGroup,
    SubmissionReport,
    discrepancies_by_cause,
    unsupported_results,
)
from labels.plurals import counted

MOST_ITEMS = 12
MOST_CELLS = 3
MOST_PLACES = 6
MOST_VALUES = 6
INDENT = 4
GAP = 2

Parts = Iterator[RenderableType]


def first_screen(report: SubmissionReport, width: int, whole: bool) -> Parts:
    """With `whole`, no list is cut short and every discrepancy has its id."""
    if not (paper := report.outcome.paper):
        return
    files = sum(file.role == "evidence" for file in report.outcome.files)
    yield _line((report.label, "bold"), f": {paper.file} against {counted(files, 'result file')}")
    yield from caveat_lines(report.outcome.caveats)
    groups = discrepancies_by_cause(paper, report.claims)
    if groups or (report.claims and not report.has_no_results):
        headline = phrases.headline(report.claims, report.job.point)
        yield from ("", _line((headline, "bold red" if groups else "bold")))
    shown = groups if whole else groups[:MOST_ITEMS]
    for group in shown:
        yield from _item(group, whole, width)
    if left := sum(len(group.claims) for group in groups[len(shown) :]):
        yield _line((f"and {left:,} more: --show discrepancies lists them all", "dim"))
    if not report.has_no_results:
        yield from _unsupported(unsupported_results(paper, report.claims), whole)
    yield ""
    if report.has_no_results and report.claims:
        yield _line(f"{counted(len(report.claims), 'claim')}, and no results to trace them to.")
    else:
        yield _line((phrases.counts_line(report.claims), "bold"))
        if any(c.role == "result" and phrases.status(c) == "unattributed" for c in report.claims):
            yield _line(("--show claims lists the unattributed, as does --format html.", "dim"))


def caveat_lines(caveats: Sequence[Caveat]) -> Parts:
    said = ""
    for caveat in caveats:
        if not said:
            yield ""
        if said != (said := caveat.message):
            yield _line((f"Caveat, {caveat.kind}: ", "bold yellow"), caveat.message)
        if caveat.file:
            yield _under((caveat.place, "cyan"), "  ", (caveat.quote, "italic"))


def _item(group: ClaimGroup, whole: bool, width: int) -> Parts:
    first, *others = group.claims
    kinds = " or ".join(dict.fromkeys(claim.discrepancy for claim in group.claims))
    many = f", {len(group.claims)} numbers" if others else ""
    yield _line((claim_place(first.claim), "cyan"), "  ", (group.where, "bold"), f"{many}: {kinds}")
    if others and group.cause:
        yield _under(group.cause)
    shown = group.claims if whole else group.claims[:MOST_CELLS]
    yield from _corrections(shown, whole, width - INDENT)
    if rest := group.claims[len(shown) :]:
        pairs = [f"{printed(claim.claim)} → {phrases.expected(claim)}" for claim in rest]
        yield _under((f"and {len(rest)} more: {_some(pairs, MOST_VALUES)}", "dim"))
    if moved := next((c for c in shown if c.discrepancy == "misattributed" and c.source), None):
        assert moved.source
        yield _under(
            (f"The printed {printed(moved.claim)} matches {whereabouts(moved.source)}", "dim")
        )
    for reason in dict.fromkeys(claim.accepted for claim in group.claims if claim.accepted):
        yield _under(("Accepted by the author: ", "yellow"), reason)


def _corrections(claims: Sequence[CheckedClaim], whole: bool, room: int) -> Parts:
    """For each claim: what is printed, what should stand, what it is, and where it is recorded."""
    rows = [_correction(checked, claims[0], whole, len(claims) == 1) for checked in claims]
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    # A path that is broken across a narrow column can be neither read nor copied.
    beside = sum(widths) + 2 * GAP <= room
    for values, subject, recorded in rows:
        line = Table.grid(Column(width=widths[0], no_wrap=True), padding=(0, GAP, 0, 0))
        line.add_column(width=widths[1] if beside else None, overflow="fold")
        line.add_row(values, subject, *[recorded] * beside)
        yield Padding.indent(line, INDENT)
        if not beside:
            yield Padding.indent(recorded, INDENT + GAP)


def _correction(
    checked: CheckedClaim, head: CheckedClaim, whole: bool, alone: bool
) -> tuple[Text, Text, Text]:
    assert checked.rival
    before, number, after = claim_subject(checked.claim, 30)
    subject = f"“{before}{number}{after}”" if number else before
    place = claim_place(checked.claim)
    if place != claim_place(head.claim):
        near = checked.file == head.file and not (whole or checked.claim.position.page)
        subject += f" ({f'line {checked.line}' if near else place})"
    recorded = whereabouts(checked.rival, with_keys=whole or alone)
    wrong, right = (printed(checked.claim), "bold red"), (phrases.expected(checked), "bold")
    return (
        _line(wrong, " should be ", right),
        _line(subject),
        _line((recorded + f", id {checked.id}" * whole, "dim")),
    )


def _unsupported(groups: Sequence[ClaimGroup], whole: bool) -> Parts:
    if not groups:
        return
    count = counted(sum(len(group.claims) for group in groups), "result")
    yield from (
        "",
        _line((f"{count} that nothing supports", "bold"), (f" ({phrases.UNSUPPORTED})", "dim")),
    )
    shown = groups if whole else groups[:MOST_PLACES]
    for group in shown:
        values = [printed(checked.claim) for checked in group.claims]
        listed = _some(values, len(values) if whole else MOST_VALUES)
        many = f" ({len(values)})" if len(values) > MOST_VALUES else ""
        yield _line(
            (claim_place(group.claims[0].claim), "cyan"), f"  {group.where}{many}: {listed}"
        )
    if left := sum(len(group.claims) for group in groups[len(shown) :]):
        yield _line((f"and {left:,} more: --show claims lists everything", "dim"))


def _some(texts: Sequence[str], most: int) -> str:
    return ", ".join([*texts[:most], *(["…"] if texts[most:] else [])])


def _line(*parts: str | tuple[str, str]) -> Text:
    styled = (part if isinstance(part, tuple) else (part, "") for part in parts)
    return Text.assemble(*((one_line(text), style) for text, style in styled), overflow="fold")


def _under(*parts: str | tuple[str, str]) -> Padding:
    return Padding.indent(_line(*parts), INDENT)
