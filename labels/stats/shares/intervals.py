"""95% intervals for shares, from a weighted sample of items that come in submissions."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from labels.stats.estimates import Estimate, undefined
from labels.stats.shares.designs import ERROR_CORRELATION, TAIL, Floats, SubmissionSums, beta_limits

RESAMPLES = 2000
# Resamples take 8 kB for each submission.
MOST_RESAMPLED = 25_000
DEFAULT_SEED = 0
# Percentiles over fewer submissions miss the truth clearly more often than one time in twenty.
FEW_RESAMPLED = 20

EXACT = "clopper-pearson"
DEFAULT = "korn-graubard-blended"
CAPPED = "korn-graubard-capped"
KORN_GRAUBARD = "korn-graubard"
WITHIN = "kish"
PUBLISHED = "cluster-bootstrap"
ASSUMED_CORRELATION = {DEFAULT: 0.0, CAPPED: ERROR_CORRELATION}
ONE_SUBMISSION = "No interval: it takes at least two submissions."
TOO_MANY = f"No bootstrap for more than {MOST_RESAMPLED:,} submissions."
TOO_FEW = f"With under {FEW_RESAMPLED} submissions, this interval tends to be too narrow."
NOTHING_TO_COUNT = "There is no item to take a share of."


def clopper_pearson(hits: int, trials: int, *, empty: str = NOTHING_TO_COUNT) -> Estimate:
    """The share `hits / trials` with its exact interval (Clopper and Pearson, 1934).

    With no miss in n trials, the lower limit is 0.025 to the power 1/n:

    >>> round(clopper_pearson(2, 2).low ** 2, 6)
    0.025
    """
    if not trials:
        return undefined(empty)
    low, high = beta_limits(hits / trials, trials)
    return Estimate(hits / trials, float(low), float(high), EXACT)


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
    if high - low < 1e-9:
        faults.append("it has zero width")
    note = f"Degenerate interval: {'; '.join(faults)}." if faults else None
    return Estimate(value, float(low), float(high), method, note)


def estimate_of(tally: SubmissionSums, interval: str) -> Estimate:
    value = float(tally.share())
    if interval == WITHIN:
        low, high = beta_limits(value, tally.kish_size())
    elif tally.submissions() < 2:
        return Estimate(value, note=ONE_SUBMISSION)
    elif interval == KORN_GRAUBARD:
        low, high = tally.korn_graubard_limits()
    else:
        low, high = tally.default_limits(assumed=ASSUMED_CORRELATION[interval])
    return Estimate(value, float(low), float(high), interval)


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
        self.codes, names = pd.factorize(pd.Series(submissions), sort=True)
        self.clusters = len(names)
        self.weights = np.ones(len(self.codes)) if weights is None else np.asarray(weights, float)
        self.seed = seed
        self._tallies: dict[bytes, SubmissionSums] = {}
        self._totals: dict[bytes, Floats] = {}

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

        `interval` is DEFAULT, CAPPED (for what gathers in a few submissions) or KORN_GRAUBARD,
        which speak for new submissions; WITHIN (for these submissions); PUBLISHED (percentiles
        over resampled submissions); or EXACT (unweighted).
        """
        counted = np.ones(len(self.codes), bool) if among is None else np.asarray(among, bool)
        if interval == EXACT or not counted.any():
            hits = np.count_nonzero(np.asarray(hit, bool) & counted)
            return clopper_pearson(int(hits), int(np.count_nonzero(counted)), empty=empty)
        tally = self.tally(hit, counted)
        if interval != PUBLISHED or tally.submissions() < 2:
            return estimate_of(tally, interval)
        if self.clusters > MOST_RESAMPLED:
            return Estimate(float(tally.share()), note=TOO_MANY)
        with np.errstate(divide="ignore", invalid="ignore"):
            draws = self._resampled_total(tally.hit_weight) / self._resampled_total(tally.weight)
        return percentile_interval(float(tally.share()), draws, PUBLISHED)

    def tally(self, hit: ArrayLike, among: ArrayLike) -> SubmissionSums:
        """Remembered, since each share is given with several intervals."""
        flags = np.array([hit, among], bool)
        if (key := np.packbits(flags).tobytes()) not in self._tallies:
            self._tallies[key] = self._count(*flags)
        return self._tallies[key]

    def _count(self, hit: NDArray[np.bool_], among: NDArray[np.bool_]) -> SubmissionSums:
        places = np.flatnonzero(among)
        cells = 2 * self.codes[places] + hit[places]
        weights = self.weights[places]
        weight, squares, items = (
            np.bincount(cells, values, 2 * self.clusters).reshape(-1, 2).T.astype(float)
            for values in (weights, weights**2, None)
        )
        return SubmissionSums(weight[1], weight.sum(0), squares.sum(0), items[1], items.sum(0))

    def _resampled_total(self, sums: Floats) -> Floats:
        """Remembered, since rates and methods share numerators and denominators."""
        single = sums.astype(np.float32)
        if (key := single.tobytes()) not in self._totals:
            # Not `@`: for so thin a product, its threads cost more than they save.
            self._totals[key] = np.einsum("ij,j", self.resamples, single).astype(float)
        return self._totals[key]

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
            if not 2 <= self.clusters <= MOST_RESAMPLED:
                return Estimate(value, note=ONE_SUBMISSION if self.clusters < 2 else TOO_MANY)
            found = percentile_interval(value, statistic(self.resamples @ totals), PUBLISHED)
        return found.noting(TOO_FEW if found.interval and self.clusters < FEW_RESAMPLED else None)
