"""The parts of a methods paragraph that files and studies share."""

import platform
from collections.abc import Sequence
from importlib.metadata import version

from labels.plurals import counted
from labels.reports.rows import Report
from labels.stats.rules import Point
from labels.stats.shares.intervals import RESAMPLES


def describe_points(points: Sequence[Point]) -> str:
    def one(point: Point) -> str:
        when = f", frozen here {point.frozen_at:%Y-%m-%d %H:%M} UTC" if point.frozen_at else ""
        return point.describe() + when

    return (
        "An operating point accepts a claim whose score is above 0 and at least τ, and whose decoy "
        f"p-value is at most ρ. We assessed {'; '.join(map(one, points))}. Traceable was the "
        "positive class, and not-a-claim was left out."
    )


def describe_intervals() -> str:
    return (
        "All intervals are two-sided at 95%. For weighted shares they are Korn–Graubard intervals "
        "with submissions as clusters, modified in two ways: the effective sample size is the "
        "geometric mean of those implied by the variance between submissions and by the "
        "correlation within them, capped at Kish's; and the beta limits lie midway between "
        "Jeffreys' and Clopper–Pearson's in their correction. They speak for new submissions like "
        "these. Unweighted shares have Clopper–Pearson intervals. The published method, also "
        f"shown, takes percentiles over {RESAMPLES:,} resamples of whole submissions."
    )


def describe_agreement(raters: int, items: int) -> str:
    return (
        f"Agreement rests on labels by {counted(raters, 'rater')} for {counted(items, 'item')}, "
        "each pair on the items that both labelled. Observed agreement has a Clopper–Pearson "
        f"interval. Coefficients have 95% percentile intervals over {RESAMPLES:,} resamples of "
        "items, which treat items as independent and speak for these raters. The bands are those "
        "of Landis and Koch."
    )


def describe_run(seed: int | None, *further_packages: str) -> str:
    """What it takes to get the same figures again."""
    packages = ("whichrun", "numpy", "scipy", "pandas", *further_packages)
    software = ", ".join(f"{name} {version(name)}" for name in packages)
    seeded = "" if seed is None else f"Resampling used seed {seed}. "
    return f"{seeded}Software: {software}, Python {platform.python_version()}."


def repeating(seed: int) -> Report:
    return Report(methods=[describe_run(seed)])
