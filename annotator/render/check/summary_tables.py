"""A batch's summary as tables of text, for the terminal and the page."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.render.check.phrases import percent, with_interval
from checker.report import Row, SubmissionReport, summarise, summary_rows

SHARES = ("certified_share", "untraced_share", "decoy_acceptance")


@dataclass(frozen=True, slots=True)
class SummaryLine:
    name: str
    # None where nothing was checked.
    discrepancies: int | None
    figures: tuple[str, ...]
    note: str = ""
    total: bool = False


@dataclass(frozen=True, slots=True)
class SummaryTable:
    subject: str
    heads: tuple[str, ...]
    lines: list[SummaryLine]


def summary_tables(reports: Sequence[SubmissionReport]) -> list[SummaryTable]:
    groups: dict[str, list[SummaryLine]] = defaultdict(list)
    # The first rows are the submissions' own, whatever a column of the metadata is called.
    for row in summary_rows(reports)[len(reports) :]:
        if row["submissions"] and reports[0].groups and row["group"] in reports[0].groups:
            groups[row["group"]].append(_group_line(row))
    heads = ("Claims", "No results", "Certified", "Discrepancy rate")
    return [
        _by_submission(reports),
        *(SummaryTable(g, heads, lines) for g, lines in groups.items()),
    ]


def _by_submission(reports: Sequence[SubmissionReport]) -> SummaryTable:
    """Submissions without results come last and stay out of the total, where they would be 0%."""
    traced = [report for report in reports if not (report.has_no_results or report.outcome.error)]
    rows = sorted(map(summarise, traced), key=lambda row: -row["discrepancies"])
    lines = [_line(row["name"], row) for row in rows]
    if len(traced) > 1:
        name = "all" if len(traced) == len(reports) else "all with results"
        lines.append(_line(f"{name} ({len(traced)})", summary_rows(traced)[-1], total=True))
    for row in (summarise(r) for r in reports if r.has_no_results or r.outcome.error):
        note = f"not checked: {row['error']}" if row["error"] else row["caveats"].replace(";", ", ")
        figures = ("–" if row["error"] else f"{row['claims']:,}", "–", "–", "–")
        lines.append(
            SummaryLine(row["name"], None if row["error"] else row["discrepancies"], figures, note)
        )
    return SummaryTable("submission", ("Claims", "Certified", "Untraced", "Decoys"), lines)


def _line(name: str, row: Row, total: bool = False) -> SummaryLine:
    figures = (f"{row['claims']:,}", *(percent(row[share]) for share in SHARES))
    note = "" if total else row["caveats"].replace(";", ", ")
    return SummaryLine(name, row["discrepancies"], figures, note, total)


def _group_line(row: Row) -> SummaryLine:
    means = (with_interval(row, name) for name in ("mean_certified_share", "mean_discrepancy_rate"))
    figures = (f"{row['claims']:,}", f"{row['no_results']:,}", *means)
    return SummaryLine(f"{row['name']} ({row['submissions']})", row["discrepancies"], figures)
