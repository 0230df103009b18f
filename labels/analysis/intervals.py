"""95% intervals for shares, from a weighted sample of items that come in submissions."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv, stdtrit

from labels.analysis.rows import Estimate, undefined

Floats = NDArray[np.float64]

TAIL = 0.025
RESAMPLES = 2000
DEFAULT_SEED = 0

EXACT = "clopper-pearson"
DEFAULT = "korn-graubard"
WITHIN = "kish"
PUBLISHED = "cluster-bootstrap"
NOTHING_TO_COUNT = "There is no item to take a share of."


def exact_limits(share: Any, size: Any) -> tuple[Floats, Floats]:
    """Clopper–Pearson limits for a share of `size` trials; neither needs to be whole."""
    hits = np.clip(share, 0, 1) * size
    misses = size - hits
    low = np.where(hits > 0, betaincinv(np.maximum(hits, 1e-12), misses + 1, TAIL), 0.0)
    high = np.where(misses > 0, betaincinv(hits + 1, np.maximum(misses, 1e-12), 1 - TAIL), 1.0)
    return low, high


def clopper_pearson(hits: int, trials: int, *, empty: str = NOTHING_TO_COUNT) -> Estimate:
    """The share `hits / trials` with its exact interval (Clopper and Pearson, 1934).

    With no miss in n trials, the lower limit is 0.025 to the power 1/n:

    >>> round(clopper_pearson(2, 2).low ** 2, 6)
    0.025
    """
    if not trials:
        return undefined(empty)
    low, high = exact_limits(hits / trials, trials)
    return Estimate(hits / trials, float(low), float(high), EXACT)


def effective_size(hits: Floats, totals: Floats, squares: Floats, counts: Floats) -> Floats:
    """Korn and Graubard's (1998) effective sample size, capped at Kish's.

    The last axis runs over submissions, and holds each one's sum of weights among the hits, sum
    of weights, sum of squared weights and number of items. It needs two submissions with items.
    """
    total = totals.sum(-1)
    share = hits.sum(-1) / total
    clusters = (counts > 0).sum(-1)
    residuals = hits - share[..., None] * totals
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = clusters / (clusters - 1) * (residuals**2).sum(-1) / total**2
        size = np.where(variance > 1e-20, share * (1 - share) / variance, np.inf)
        penalty = (stdtrit(counts.sum(-1) - 1, TAIL) / stdtrit(clusters - 1, TAIL)) ** 2
    capped: Floats = np.minimum(size, total**2 / squares.sum(-1)) * penalty
    return capped


def percentile_interval(value: float, draws: Floats, method: str) -> Estimate:
    """The middle 95% of resampled values. Undefined draws are counted and left out.

    >>> percentile_interval(1.0, np.array([1.0, np.nan]), "bootstrap").note
    'Degenerate interval: 1 of 2 resamples had no value and were left out; it has zero width.'
    """
    kept = draws[np.isfinite(draws)]
    if not len(kept):
        return Estimate(value, note="No interval: no resample had a value.")
    low, high = np.quantile(kept, [TAIL, 1 - TAIL])
    faults = []
    if lost := len(draws) - len(kept):
        faults.append(f"{lost:,} of {len(draws):,} resamples had no value and were left out")
    if high - low < 1e-12:
        faults.append("it has zero width")
    note = f"Degenerate interval: {'; '.join(faults)}." if faults else None
    return Estimate(value, float(low), float(high), method, note)


class Sample:
    """Items with weights, in submissions. Its methods take one true or false for each item.

    >>> sample = Sample(["a", "a", "b", "b"], weights=[3, 1, 1, 1])
    >>> round(sample.share([True, False, True, False]).value, 4)  # (3 + 1) / 6
    0.6667
    """

    def __init__(
        self, submissions: ArrayLike, weights: ArrayLike | None = None, *, seed: int = DEFAULT_SEED
    ) -> None:
        # Sorted, so that a seed gives the same resamples whatever the order of the rows.
        self.codes, names = pd.factorize(pd.Series(np.asarray(submissions)), sort=True)
        self.clusters = len(names)
        self.weights = np.ones(len(self.codes)) if weights is None else np.asarray(weights, float)
        self.seed = seed

    def sums(self, values: ArrayLike) -> Floats:
        """Each submission's sum of `values`."""
        return np.bincount(self.codes, np.asarray(values, float), self.clusters).astype(float)

    @cached_property
    def resamples(self) -> NDArray[np.float32]:
        """How often each submission is drawn, in each resample."""
        generator = np.random.default_rng(self.seed)
        counts = np.empty((RESAMPLES, self.clusters), np.float32)
        for resample in counts:
            drawn = generator.integers(self.clusters, size=self.clusters)
            resample[:] = np.bincount(drawn, minlength=self.clusters)
        return counts

    def share(
        self,
        hit: ArrayLike,
        among: ArrayLike | None = None,
        *,
        interval: str = DEFAULT,
        empty: str = NOTHING_TO_COUNT,
    ) -> Estimate:
        """The weighted share of hits among some items; undefined for the reason `empty` if none.

        `interval` is DEFAULT (speaks for new submissions), WITHIN (for these submissions),
        PUBLISHED (percentiles over resampled submissions) or EXACT (ignores the weights).
        """
        counted = np.ones(len(self.codes), bool) if among is None else np.asarray(among, bool)
        hit = np.asarray(hit, bool) & counted
        if interval == EXACT or not counted.any():
            return clopper_pearson(int(hit.sum()), int(counted.sum()), empty=empty)
        hits, totals = self.sums(self.weights * hit), self.sums(self.weights * counted)
        value = float(hits.sum() / totals.sum())
        squares = self.sums(self.weights**2 * counted)
        if interval == WITHIN:
            size = totals.sum() ** 2 / squares.sum()
        elif np.count_nonzero(totals) < 2:
            return Estimate(value, note="No interval: it takes at least two submissions.")
        elif interval == PUBLISHED:
            return percentile_interval(value, self.resampled_ratio(hits, totals), PUBLISHED)
        else:
            size = effective_size(hits, totals, squares, self.sums(counted))
        low, high = exact_limits(value, size)
        return Estimate(value, float(low), float(high), interval)

    def resampled_ratio(self, hits: Floats, totals: Floats) -> Floats:
        drawn = (self.resamples @ np.stack([hits, totals], axis=1).astype(np.float32)).astype(float)
        with np.errstate(divide="ignore", invalid="ignore"):
            return drawn[:, 0] / drawn[:, 1]

    def bootstrap(self, statistic: Callable[[Floats], Any], values: ArrayLike) -> Estimate:
        """Any statistic of weighted column totals, with percentiles over resampled submissions.

        `values` has a row for each item. `statistic` gets totals with the columns on the last
        axis, for one sample or for many, and gives NaN where it is undefined.
        """
        columns = np.asarray(values, float).T * self.weights
        totals = np.stack([self.sums(column) for column in columns], axis=1)
        with np.errstate(divide="ignore", invalid="ignore"):
            value = float(statistic(totals.sum(axis=0)))
            if not np.isfinite(value):
                return undefined("It divides by zero on these items.")
            if self.clusters < 2:
                return Estimate(value, note="No interval: it takes at least two submissions.")
            return percentile_interval(value, statistic(self.resamples @ totals), PUBLISHED)
