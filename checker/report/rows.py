"""The rows of `check --format csv` and `--format json`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from checker.report.checked_claims import CheckedClaim, entry_place
from checker.report.submission_reports import SubmissionReport
from checker.report.summaries import INTERVAL_COLUMNS, summary_rows

Row = dict[str, Any]

COLUMNS = {
    "claims": (
        "submission", "file", "line", "text", "value", "kind", "verdict", "score", "p",
        "source_file", "source_value", "source_place", "rival_value", "rival_file", "explanation",
        "context", "page", "folder", "id", "role", "discrepancy", "accepted",
    ),
    "summary": (
        "group", "name", "submissions", "claims", "certified", "unattributed", "untraced",
        "suspected", "certified_share", "untraced_share", "decoy_acceptance", "error",
        "discrepancies", "caveats", "no_results", "whole_numbers", *INTERVAL_COLUMNS,
    ),
    "files": ("submission", "path", "size", "read", "role", "reason", "folder"),
    "stress": (
        "submission", "scorer", "fault", "kind", "planted", "kept", "caught", "named", "folder",
    ),
}  # fmt: skip
# Only in a table that has a use for them.
OCCASIONAL_COLUMNS = {"folder", "accepted", *INTERVAL_COLUMNS}
STRESS_COUNTS = ("planted", "kept", "caught", "named")


def rows_of(reports: Sequence[SubmissionReport], show: str) -> list[Row]:
    if show == "summary":
        return summary_rows(reports)
    if show == "discrepancies":
        return [row for row in rows_of(reports, "claims") if row["discrepancy"]]
    own_rows = {"claims": _claim_rows, "files": _file_rows, "stress": _stress_rows}[show]
    return [{**_submission(report), **row} for report in reports for row in own_rows(report)]


def columns_of(rows: Sequence[Row], show: str) -> list[str]:
    unused = OCCASIONAL_COLUMNS.difference(*rows)
    columns = COLUMNS["claims" if show == "discrepancies" else show]
    return [name for name in columns if name not in unused]


def stress_totals(reports: Sequence[SubmissionReport]) -> list[Row]:
    totals: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for row in rows_of(reports, "stress"):
        totals[row["fault"], row["kind"], row["scorer"]].update({n: row[n] for n in STRESS_COUNTS})
    return [
        {
            "fault": fault,
            "kind": kind,
            "scorer": scorer,
            **counts,
            "share": counts["caught"] / counts["kept"] if counts["kept"] else None,
        }
        for (fault, kind, scorer), counts in sorted(totals.items())
        if counts["planted"]
    ]


def _submission(report: SubmissionReport) -> Row:
    name = report.name
    return {"submission": name, **({} if report.label == name else {"folder": report.label})}


def _claim_rows(report: SubmissionReport) -> Iterable[Row]:
    for checked in report.claims:
        reason = {"accepted": checked.accepted or None} if report.outcome.acceptances else {}
        yield _claim_row(checked) | reason


def _claim_row(checked: CheckedClaim) -> Row:
    source, rival = checked.source, checked.rival
    return {
        "file": checked.file,
        "line": checked.line,
        "text": checked.text,
        "value": checked.value,
        "kind": checked.claim.kind,
        "verdict": checked.verdict,
        "score": checked.scored.claimed.score,
        "p": checked.scored.claimed.p,
        "source_file": source and source.file,
        "source_value": source and source.value,
        "source_place": source and entry_place(source),
        "rival_value": rival and rival.value,
        "rival_file": rival and rival.file,
        "explanation": checked.explanation,
        "context": checked.claim.context,
        "page": checked.claim.position.page,
        "id": checked.id,
        "role": checked.role,
        "discrepancy": checked.discrepancy or None,
    }


def _file_rows(report: SubmissionReport) -> Iterable[Row]:
    for file in report.outcome.files:
        yield {
            "path": file.path,
            "size": file.size,
            "read": file.role == "evidence",
            "role": file.role,
            "reason": file.reason,
        }


def _stress_rows(report: SubmissionReport) -> Iterable[Row]:
    names = ("scorer", "fault", "kind", *STRESS_COUNTS)
    return ({name: getattr(row, name) for name in names} for row in report.outcome.stress)
