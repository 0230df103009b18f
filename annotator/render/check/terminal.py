"""The results of `check` for a terminal. Users' text is always `Text`, which rich never parses."""

from collections.abc import Sequence

from rich import box, filesize
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from annotator.render.cells import one_line
from annotator.render.check import phrases
from annotator.render.check.first_screen import Parts, caveat_lines, first_screen
from annotator.render.check.phrases import CAUTION, STATUSES, claim_subject, percent, status
from annotator.render.check.summary_tables import SummaryTable, summary_tables
from checker.report import CheckedClaim, SubmissionReport, stress_totals, summarise

COLOURS = {"discrepancy": "red", "untraced": "cyan", "unattributed": "yellow", "certified": "green"}
ROLES = {
    "evidence": "Read as evidence",
    "context": "Not evidence: notes and code",
    "withheld": "Not evidence, and withheld from annotators",
    "ignored": "Not read",
}


def render(console: Console, reports: Sequence[SubmissionReport], show: str | None) -> str:
    if show in ("files", "stress"):
        parts = _file_tables(reports) if show == "files" else _stress_table(reports)
    elif show == "summary" or (len(reports) > 1 and not show):
        parts = _summaries(reports)
    else:
        parts = _submissions(reports, show, console.width)
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    return "".join(f"{line.rstrip()}\n" for line in captured.get().splitlines())


def _submissions(reports: Sequence[SubmissionReport], show: str | None, width: int) -> Parts:
    summarised = len(reports) > 1 or bool(reports[0].groups)
    for report in reports:
        if show == "claims":
            yield from _claim_tables(report)
        else:
            yield from first_screen(report, width, whole=bool(show))
        yield from [""] * summarised
    if summarised:
        yield from _summaries(reports)


def _claim_tables(report: SubmissionReport) -> Parts:
    """Every claim, those that need a look first."""
    if not (paper := report.outcome.paper):
        return
    yield _text(f"{report.label}: {paper.file}", "bold")
    yield from caveat_lines(report.outcome.caveats)
    for name, meaning in STATUSES.items():
        if claims := [checked for checked in report.claims if status(checked) == name]:
            yield Text(f"\n{name.capitalize()} ({len(claims)})", f"bold {COLOURS[name]}")
            yield _text(meaning, "dim")
            yield _claim_table(claims, name, paper.file)
    yield from ("", _text(phrases.counts_line(report.claims), "bold"))
    if report.claims:
        summary = summarise(report)
        yield _text(f"{phrases.SUMMARY_KEY} {phrases.summary_line(summary)}", "dim")
        yield _text(f"{phrases.decoys_line(summary, report.job.point)} {CAUTION}", "dim")


def _summaries(reports: Sequence[SubmissionReport]) -> Parts:
    for table in summary_tables(reports):
        yield from (_summary_table(table), "")
    if lacking := sum(report.has_no_results for report in reports):
        yield _text(f"Without results, and counted apart: {lacking} of {len(reports)}.", "bold")
    point = reports[0].job.point
    yield _text(
        f"Scorer {point.scorer} at {point.name}. {phrases.SUMMARY_KEY} Decoys: the share of "
        f"made-up values that would be certified. {CAUTION} "
        f"{phrases.INTERVAL_KEY if reports[0].groups else ''}",
        "dim",
    )


def _file_tables(reports: Sequence[SubmissionReport]) -> Parts:
    for report in reports:
        for role, title in ROLES.items():
            if files := [file for file in report.outcome.files if file.role == role]:
                yield _text(f"{report.label}: {title} ({len(files):,})", "bold")
                table = _table("File", _number("Size"), "Why")
                for file in files:
                    size = "" if file.path.endswith("/") else filesize.decimal(file.size)
                    table.add_row(_text(file.path), size, _text(file.reason))
                yield from (table, "")
    yield _text("Overrule a choice with --include GLOB or --exclude GLOB.", "dim")


def _stress_table(reports: Sequence[SubmissionReport]) -> Parts:
    if not (totals := stress_totals(reports)):
        yield "No misattribution could be planted: that takes a results table, or several runs."
        return
    counts = map(_number, ("Planted", "Kept", "Caught", "Share", "Named"))
    table = _table("Value taken from", "In", "Scorer", *counts)
    for row in totals:
        numbers = (row["planted"], row["kept"], row["caught"], percent(row["share"]), row["named"])
        table.add_row(
            phrases.STRESS_FAULTS[row["fault"]], row["kind"], row["scorer"], *map(str, numbers)
        )
    yield from (table, _text(phrases.STRESS_KEY, "dim"))


def _claim_table(claims: Sequence[CheckedClaim], name: str, main_file: str) -> Table:
    table = _table(_number("Line"), _number("Value"), "Role", Column("In the paper", ratio=1))
    table.expand = True
    if name == "discrepancy":
        table.add_column("Should be", justify="right", no_wrap=True)
        table.add_column("Why", ratio=2, overflow="fold")
    elif name != "untraced":
        table.add_column("Best entry", ratio=1, overflow="fold")
    file = main_file
    for checked in claims:
        claim = checked.claim
        if checked.file != file:
            file = checked.file
            table.add_row("", "", "", _text(f"in {file}:", "italic"))
        before, number, after = map(one_line, claim_subject(claim, 40))
        place = f"p. {claim.position.page}" if claim.position.page else str(checked.line)
        cells = [_text(place, "dim"), _text(phrases.printed(claim), COLOURS[name])]
        cells += [_text(claim.role, "dim"), Text.assemble(before, (number, "bold"), after)]
        if name == "discrepancy":
            cells += [_text(phrases.expected(checked), "bold"), _text(checked.explanation)]
        elif name != "untraced" and (source := checked.source):
            how = "worked out from " if phrases.is_worked_out(claim, source) else ""
            cells.append(_text(how + phrases.whereabouts(source)))
        table.add_row(*cells)
    return table


def _summary_table(summary: SummaryTable) -> Table:
    noted = any(line.note for line in summary.lines)
    numbers = map(_number, ("Discrepancies", *summary.heads))
    table = _table(Column(_text(summary.subject.capitalize())), *numbers, *["Caveats"] * noted)
    for line in summary.lines:
        table.add_row(
            _text(line.name),
            _text(
                "–" if line.discrepancies is None else f"{line.discrepancies:,}",
                "red" if line.discrepancies else "dim",
            ),
            *map(_text, line.figures),
            *[_text(line.note.partition(":")[0], "yellow")] * noted,
            style="bold" if line.total else None,
        )
    return table


def _table(*columns: Column | str) -> Table:
    headed = [Column(column) if isinstance(column, str) else column for column in columns]
    for column in headed:
        column.overflow = "fold"
    return Table(
        *headed, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0)
    )


def _number(header: str) -> Column:
    return Column(header, justify="right", no_wrap=True)


def _text(text: str, style: str = "") -> Text:
    return Text(one_line(text), style)
