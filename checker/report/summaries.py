"""Counts and shares for each submission, each group of them, and all together."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from checker.report.submission_reports import SubmissionReport

Summary = dict[str, Any]


def summarise(report: SubmissionReport) -> Summary:
    return _summary("submission", report.label, [report], report.outcome.error)


def summary_rows(reports: Sequence[SubmissionReport]) -> list[Summary]:
    groups: dict[tuple[str, str], list[SubmissionReport]] = defaultdict(list)
    for report in reports:
        for group in report.groups.items():
            groups[group].append(report)
    return [
        *map(summarise, reports),
        *(_summary(*group, members) for group, members in sorted(groups.items())),
        *([_summary("all", "all", reports)] if len(reports) > 1 else []),
    ]


def _summary(
    group: str, name: str, reports: Sequence[SubmissionReport], error: str = ""
) -> Summary:
    claims = [claim for report in reports for claim in report.claims]
    verdicts = Counter(claim.verdict for claim in claims)
    failed = sum(bool(report.outcome.error) for report in reports)

    def share(count: int) -> float | None:
        return count / len(claims) if claims else None

    return {
        "group": group,
        "name": name,
        "submissions": len(reports) - failed,
        "claims": len(claims),
        "certified": verdicts["certified"],
        "unattributed": verdicts["unattributed"],
        "untraced": verdicts["untraced"],
        "suspected": sum(claim.rival is not None for claim in claims),
        "certified_share": share(verdicts["certified"]),
        "untraced_share": share(verdicts["untraced"]),
        "decoy_acceptance": share(sum(claim.decoy_verdict == "certified" for claim in claims)),
        "error": error or (f"{failed} not checked" if failed else None),
        "discrepancies": sum(bool(claim.discrepancy) for claim in claims),
        "caveats": ";".join(dict.fromkeys(c.kind for r in reports for c in r.outcome.caveats)),
    }
