"""The results of `check` for a terminal. Users' text is always `Text`, which rich never parses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich import box, filesize
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from annotator.render.cells import one_line
from annotator.render.check.phrases import (
    CAUTION,
    STATUSES,
    STRESS_FAULTS,
    STRESS_KEY,
    claim_subject,
    is_worked_out,
    percent,
    status,
)
from checker.evidence import Entry
from checker.paper import Claim
from checker.report import (
    CheckedClaim,
    Row,
    SubmissionReport,
    entry_place,
    stress_totals,
    summarise,
    summary_rows,
)
from checker.scoring import OperatingPoint, Score

COLOURS = {"suspected": "red", "untraced": "cyan", "unattributed": "yellow", "certified": "green"}
ROLES = {
    "evidence": "Read as evidence",
    "context": "Not evidence: notes and code",
    "withheld": "Not evidence, and withheld from annotators",
    "ignored": "Not read",
}

Parts = Iterator[RenderableType]


def render(
    console: Console, results: Sequence[SubmissionReport], point: OperatingPoint, show: str
) -> str:
    parts = {
        "claims": _claim_tables(results, point),
        "summary": _summary_tables(results, point),
        "files": _file_tables(results),
        "stress": _stress_table(results),
    }
    with console.capture() as captured:
        for part in parts[show]:
            console.print(part)
    return "".join(f"{line.rstrip()}\n" for line in captured.get().splitlines())


def _claim_tables(results: Sequence[SubmissionReport], point: OperatingPoint) -> Parts:
    """Each submission's claims, those that need a look first."""
    for result in results:
        if not result.outcome.paper:
            continue
        summary = summarise(result)
        yield _text(f"{result.label}: {result.outcome.paper.file}", "bold")
        yield _text(summary_line(summary, point))
        for name, meaning in STATUSES.items():
            scored = [checked for checked in result.claims if status(checked) == name]
            if scored:
                title = "Suspected misattribution" if name == "suspected" else name.capitalize()
                yield Text.assemble("\n", (f"{title} ({len(scored)})", f"bold {COLOURS[name]}"))
                yield _text(meaning, "dim")
                yield _claim_table(scored, name, result.outcome.paper.file)
        # A long table scrolls its first lines out of sight.
        if summary["claims"] > 15:
            yield Text.assemble("\n", _text(summary_line(summary, point), "bold"))
        yield Text(f"{CAUTION}\n" if summary["claims"] else "", "dim")
    if len(results) > 1 or results[0].groups:
        yield from _summary_tables(results, point)


def _summary_tables(results: Sequence[SubmissionReport], point: OperatingPoint) -> Parts:
    rows = summary_rows(results)
    tables: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row["submissions"]:
            tables["submission" if row["group"] == "all" else row["group"]].append(row)
    for group, members in tables.items():
        yield from (_summary_table(group, members), "")
    yield _text(
        f"Scorer {point.scorer} at {point.name}. Suspected: likely misattributions, which only "
        f"the rival scorer looks for. Decoys: the share of made-up values that would be "
        f"certified. {CAUTION}",
        "dim",
    )


def summary_line(summary: Row, point: OperatingPoint) -> str:
    if not summary["claims"]:
        return "No claims: found no number with a point, percent sign or exponent and two digits."
    suspected = f" ({summary['suspected']:,} suspected)" if summary["suspected"] else ""
    return (
        f"{summary['claims']:,} {'claim' if summary['claims'] == 1 else 'claims'}: "
        f"{summary['certified']:,} certified ({percent(summary['certified_share'])}), "
        f"{summary['unattributed']:,} unattributed{suspected}, {summary['untraced']:,} untraced. "
        f"Decoy acceptance {percent(summary['decoy_acceptance'])} "
        f"(scorer {point.scorer} at {point.name})."
    )


def _file_tables(results: Sequence[SubmissionReport]) -> Parts:
    for result in results:
        for role, title in ROLES.items():
            if files := [file for file in result.outcome.files if file.role == role]:
                yield _text(f"{result.label}: {title} ({len(files):,})", "bold")
                table = _table("File", _number("Size"), "Why")
                for file in files:
                    size = "" if file.path.endswith("/") else filesize.decimal(file.size)
                    table.add_row(_text(file.path), size, _text(file.reason))
                yield from (table, "")
    yield _text("Overrule a choice with --include GLOB or --exclude GLOB.", "dim")


def _stress_table(results: Sequence[SubmissionReport]) -> Parts:
    if not (totals := stress_totals(results)):
        yield "No misattribution could be planted: that takes a results table, or several runs."
        return
    counts = map(_number, ("Planted", "Kept", "Caught", "Share", "Named"))
    table = _table("Value taken from", "In", "Scorer", *counts)
    for row in totals:
        numbers = (row["planted"], row["kept"], row["caught"], percent(row["share"]), row["named"])
        table.add_row(STRESS_FAULTS[row["fault"]], row["kind"], row["scorer"], *map(str, numbers))
    yield from (table, _text(STRESS_KEY, "dim"))


def _claim_table(scored: Sequence[CheckedClaim], name: str, main_file: str) -> Table:
    table = _table(_number("Line"), _number("Value"), Column("In the paper", ratio=1))
    table.expand = True
    if name == "suspected":
        table.add_column("Files give", justify="right", no_wrap=True)
        table.add_column("Why", ratio=2, overflow="fold")
    elif name != "untraced":
        table.add_column("Best entry", ratio=1, overflow="fold")
    file = main_file
    explained: set[tuple[str, str]] = set()
    for checked in scored:
        claim, score = checked.claim, checked.scored
        if claim.position.file != file:
            file = claim.position.file
            table.add_row("", "", _text(f"in {file}:", "italic"))
        before, number, after = map(one_line, claim_subject(claim, 40))
        place = f"p. {claim.position.page}" if claim.position.page else str(claim.position.line)
        value = number or claim.sentence[claim.start : claim.end]
        cells = [_text(place, "dim"), _text(value, COLOURS[name])]
        cells.append(Text.assemble(before, (number, "bold"), after))
        if name == "suspected" and score.rival:
            cells += [_text(f"{score.rival.value:.5g}", "bold"), _reason(score, explained)]
        elif name != "untraced" and score.entry:
            cells.append(_source(claim, score.entry))
        table.add_row(*cells)
    return table


def _reason(score: Score, explained: set[tuple[str, str]]) -> Text:
    """A row copied from the wrong run is explained in full once, and not for each of its cells."""
    if score.entry and score.rival and score.entry.file != score.rival.file:
        files = score.entry.file, score.rival.file
        if files in explained:
            return _text("Again from {}, not {}.".format(*files))
        explained.add(files)
    return _text(score.explanation)


def _source(claim: Claim, entry: Entry) -> Text:
    how = "worked out from " if is_worked_out(claim, entry) else ""
    return Text.assemble((how, "italic"), _text(entry.file), " ", _text(entry_place(entry), "dim"))


def _summary_table(group: str, rows: Sequence[Row]) -> Table:
    numbers = map(_number, ("Claims", "Suspected", "Certified", "Untraced", "Decoys"))
    table = _table(Column(_text(group.capitalize()), overflow="fold"), *numbers)
    for row in sorted(rows, key=lambda row: (row["group"] == "all", -row["suspected"])):
        shares = ("certified_share", "untraced_share", "decoy_acceptance")
        size = "" if row["group"] == "submission" else f" ({row['submissions']})"
        table.add_row(
            _text(row["name"] + size),
            f"{row['claims']:,}",
            _text(f"{row['suspected']:,}", "red" if row["suspected"] else "dim"),
            *(percent(row[share]) for share in shares),
            style="bold" if row["group"] == "all" else None,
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
