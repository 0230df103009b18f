"""How wide a planned round's intervals will be, and how much more would settle a question."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from labels.stats.sampling import CERTIFIED, DISCREPANCY, SET_ASIDE, Stratum
from labels.stats.shares.designs import Flags, SubmissionSums
from labels.stats.shares.intervals import ASSUMED_CORRELATION, CAPPED, Sample

# Near what Alfaqeeh et al. (2026) found.
ASSUMED_PRECISION = 0.9
ASSUMED_UNCERTIFIED_TRACEABLE = 0.65
ASSUMED_NOT_A_CLAIM = 0.18
ASSUMED_DISCREPANCY_PRECISION = 0.9
MOST_SUBMISSIONS = 5000
# How many claims a label is taken to stand for where nothing says.
PLENTY = 1000
SIMULATIONS = 100


@dataclass(frozen=True, slots=True)
class Outlook:
    """A typical result: the mean estimate and limits over simulated labels."""

    metric: str
    value: float
    low: float
    high: float


def expected_intervals(strata: Sequence[Stratum], seed: int = 0) -> list[Outlook]:
    """The main shares with the report's intervals, where the draw allows one.

    Labels are simulated independently, so submissions that differ will give wider intervals.
    """
    sizes = [len(stratum.drawn) for stratum in strata]
    names = np.repeat([stratum.name for stratum in strata], sizes)
    certified, flagged = names == CERTIFIED, names == DISCREPANCY
    sample = Sample(
        np.repeat([stratum.submission for stratum in strata], sizes),
        np.repeat([stratum.weight for stratum in strata], sizes),
    )
    chances = np.where(certified, ASSUMED_PRECISION, ASSUMED_UNCERTIFIED_TRACEABLE)
    chances[flagged] = 1 - ASSUMED_DISCREPANCY_PRECISION
    generator = np.random.default_rng(seed)
    results: dict[str, list[tuple[float, float, float]]] = defaultdict(list)
    for _ in range(SIMULATIONS):
        real = generator.random(len(chances)) >= ASSUMED_NOT_A_CLAIM
        real &= names != SET_ASIDE
        traceable = generator.random(len(chances)) < chances
        precision = sample.share(traceable, certified & real)
        recall = sample.share(certified, traceable & real)
        wrong = sample.share(~traceable, flagged, interval=CAPPED)
        shares = {"precision": precision, "recall": recall, "precision of discrepancies": wrong}
        for metric, found in shares.items():
            if found.value is not None and found.low is not None and found.high is not None:
                results[metric].append((found.value, found.low, found.high))
    return [
        Outlook(metric, *map(float, np.mean(found, axis=0)))
        for metric, found in results.items()
        if len(found) > SIMULATIONS / 2
    ]


@dataclass(frozen=True, slots=True)
class Shortfall:
    """None where the question is settled, or where no practical number would settle it."""

    # Further submissions, labelled as densely as these, and the labels that they take.
    submissions: int | None = None
    labels: int | None = None
    # Or so many further labels from the same submissions.
    labels_alone: int | None = None


def shortfall(
    sample: Sample, hit: Flags, among: Flags, target: float, interval: str, *, sizes_known: bool
) -> Shortfall:
    """What it takes for an interval around the same share to clear the target.

    With `sizes_known`, a weight is the number of claims that a label stands for, and so says how
    many are left to label.
    """
    found = sample.share(hit, among, interval=interval)
    if found.low is None or found.high is None or not found.low < target <= found.high:
        return Shortfall()
    tally, assumed = sample.tally(hit, among), ASSUMED_CORRELATION[interval]
    more = np.unique(np.geomspace(1, max(MOST_SUBMISSIONS, sample.clusters), 400).round())
    low, high = tally.default_limits(1 + more / sample.clusters, assumed)
    enough = more[(low >= target) | (high < target)]
    if not len(enough):
        return Shortfall()
    labels = enough[0] * len(sample.codes) / sample.clusters
    each = sample.weights if sizes_known else np.full(len(sample.codes), PLENTY)
    for times in np.geomspace(1, max(each.max(), 1), 60)[1:]:
        denser = np.clip(each, 1, times)
        squares = sample.sums(among * sample.weights**2 / denser)
        low, high = _denser_limits(tally, replace(tally, squared_weight=squares), assumed)
        if low >= target or high < target:
            return Shortfall(int(enough[0]), _about(labels), _about((denser - 1).sum()))
    return Shortfall(int(enough[0]), _about(labels))


def _denser_limits(
    tally: SubmissionSums, denser: SubmissionSums, assumed: float
) -> tuple[float, float]:
    """More labels shrink only that part of the variance which is not between submissions."""
    size, within = tally.blended_size(assumed), 1 / tally.kish_size()
    correlation = np.clip((1 / size - within) / max(tally.evenness() - within, 1e-12), assumed, 1)
    gain = denser.size_at(correlation) / tally.size_at(correlation)
    return tally.limits_at(tally.share(), size * gain)


def _about(count: float) -> int:
    return int(float(f"{ceil(count):.2g}"))
