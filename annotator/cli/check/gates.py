"""The gates that make `check` exit with status 1. Each gives the reasons why a submission fails."""

from collections.abc import Collection, Iterator

from annotator.render.check.phrases import percent
from checker.report import SubmissionReport, summarise
from labels.plurals import counted


def objections(
    report: SubmissionReport, fail_on: Collection[str], least_certified: float | None
) -> Iterator[str]:
    if report.outcome.error:
        return
    summary = summarise(report)
    # 57 of 100 must reach 57%, whichever way the two divisions round.
    if least_certified and (summary["certified_share"] or 0) < least_certified - 1e-12:
        yield (
            f"{summary['certified']} of {summary['claims']} claims are certified, "
            f"short of the {percent(least_certified)} that --min-certified asks for."
        )
    remaining = sum(bool(claim.discrepancy) and not claim.accepted for claim in report.claims)
    if "discrepancy" in fail_on and remaining:
        yield (
            f"fails on {counted(remaining, 'discrepancy')}. Correct the paper, or accept with a "
            "reason in whichrun.toml: --format toml prints the lines."
        )
    kinds = dict.fromkeys(c.kind for c in report.outcome.caveats if c.kind != "configured")
    if "caveat" in fail_on and kinds:
        yield f"fails on its caveats: {', '.join(kinds)}."


def blind_spot(report: SubmissionReport, fail_on: Collection[str]) -> str | None:
    """A gate that had nothing to compare must not pass for a clean bill."""
    if report.has_no_results and set(fail_on) == {"discrepancy"}:
        return (
            "it has no result files, so --fail-on discrepancy compared the paper only with itself. "
            "Add --fail-on caveat to fail on that."
        )
    return None
