"""Intervals for rates from counts, and for means of values from 0 to 1."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from labels.stats.estimates import Estimate, undefined
from labels.stats.shares.designs import SubmissionSums, beta_limits
from labels.stats.shares.intervals import DEFAULT, WITHIN, Sample

NO_CRITERIA = "No criterion was counted."


def clustered_rate(sums: pd.DataFrame, hits: str = "failed", of: str = "counted") -> Estimate:
    """Σ hits / Σ counted, from a row for each submission, with the default interval."""
    known = sums[[hits, of]].astype(float).dropna()
    found, counted = known[hits].to_numpy(), known[of].to_numpy()
    return _rate(SubmissionSums(found, counted, counted, found, counted))


def bounded_mean(sample: Sample, values: ArrayLike) -> Estimate:
    """The weighted mean of values from 0 to 1. They vary at most as much as a share does."""
    weights, numbers = sample.weights, np.asarray(values, float)
    columns = (weights * numbers, weights, weights**2, numbers, np.ones(len(weights)))
    return _rate(SubmissionSums(*map(sample.sums, columns)))


def _rate(tally: SubmissionSums) -> Estimate:
    clusters = np.count_nonzero(tally.weight)
    if not clusters:
        return undefined(NO_CRITERIA)
    value = float(tally.share())
    if clusters > 1:
        low, high = tally.default_limits()
        return Estimate(value, float(low), float(high), DEFAULT)
    low, high = beta_limits(value, tally.kish_size())
    alone = "From one submission, so the interval speaks for it alone."
    return Estimate(value, float(low), float(high), WITHIN, alone)
