"""Counts and shares for each submission, each group of them, and all together."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import Any

from checker.report.checked_claims import CheckedClaim
from checker.report.submission_reports import SubmissionReport

Summary = dict[str, Any]

INTERVAL_COLUMNS = tuple(
    f"{name}{end}"
    for name in ("mean_certified_share", "mean_discrepancy_rate")
    for end in ("", "_low", "_high")
)


def summarise(report: SubmissionReport) -> Summary:
    return _summary("submission", report.label, [report], report.outcome.error)


def summary_rows(reports: Sequence[SubmissionReport]) -> list[Summary]:
    groups: dict[tuple[str, str], list[SubmissionReport]] = defaultdict(list)
    for report in reports:
        for group in report.groups.items():
            groups[group].append(report)
    pools = [*sorted(groups.items()), *([(("all", "all"), list(reports))] if reports[1:] else [])]
    blank = dict.fromkeys(INTERVAL_COLUMNS if groups else ())
    return [
        *(summarise(report) | blank for report in reports),
        *(
            _summary(*pool, members) | (_means(members) if groups else {})
            for pool, members in pools
        ),
    ]


def mean_share(shares: Sequence[float]) -> tuple[float | None, float | None, float | None]:
    """The mean of the submissions' shares, and its 95% interval if there are two or more.

    It is Wilson's interval at the sample size that the spread among submissions is worth. One
    imagined submission that is as far from the mean as a share can be keeps a few that happen to
    agree from looking certain.

    >>> [round(end, 3) for end in mean_share([0.0] * 4)]  # Wilson's interval for 0 of 4
    [0.0, 0.0, 0.49]
    """
    if len(shares) < 2:
        return shares[0] if shares else None, None, None
    mean, count, z = fmean(shares), len(shares), NormalDist().inv_cdf(0.975)
    most = mean * (1 - mean)
    size = count**2 / (sum((share - mean) ** 2 for share in shares) / most + 1) if most else count
    centre, reach = mean + z * z / (2 * size), z * sqrt(most / size + (z / (2 * size)) ** 2)
    low, high = ((centre + side * reach) / (1 + z * z / size) for side in (-1, 1))
    return mean, min(max(low, 0.0), mean), max(min(high, 1.0), mean)


def _counted(report: SubmissionReport) -> list[CheckedClaim]:
    """Whole numbers are counted apart, so that a share means what it meant without them."""
    return [checked for checked in report.claims if not checked.claim.whole]


def _means(reports: Sequence[SubmissionReport]) -> Summary:
    usable = [report for report in reports if not report.has_no_results]
    certified = [
        fmean(claim.verdict == "certified" for claim in counted)
        for counted in map(_counted, usable)
        if counted
    ]
    wrong = [
        fmean(bool(c.discrepancy) for c in report.claims) for report in usable if report.claims
    ]
    return dict(zip(INTERVAL_COLUMNS, (*mean_share(certified), *mean_share(wrong)), strict=True))


def _summary(
    group: str, name: str, reports: Sequence[SubmissionReport], error: str = ""
) -> Summary:
    every = [claim for report in reports for claim in report.claims]
    claims = [claim for report in reports for claim in _counted(report)]
    verdicts = Counter(claim.verdict for claim in claims)
    failed = sum(bool(report.outcome.error) for report in reports)
    caveats = dict.fromkeys(caveat.kind for report in reports for caveat in report.outcome.caveats)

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
        "suspected": sum(bool(c.discrepancy) and c.verdict == "unattributed" for c in claims),
        "certified_share": share(verdicts["certified"]),
        "untraced_share": share(verdicts["untraced"]),
        "decoy_acceptance": share(sum(claim.decoy_verdict == "certified" for claim in claims)),
        "error": error or (f"{failed} not checked" if failed else None),
        "discrepancies": sum(bool(claim.discrepancy) for claim in every),
        "caveats": ";".join(caveats),
        "no_results": sum(report.has_no_results for report in reports),
        "whole_numbers": len(every) - len(claims),
    }
