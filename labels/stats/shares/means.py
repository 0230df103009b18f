"""Intervals for rates from counts, and for means of values from 0 to 1."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from labels.stats.estimates import Estimate, undefined
from labels.stats.shares.designs import SubmissionSums
from labels.stats.shares.intervals import DEFAULT, WITHIN, Sample, estimate_of

NO_CRITERIA = "No criterion was counted."


def clustered_rate(sums: pd.DataFrame, hits: str = "failed", of: str = "counted") -> Estimate:
    """Σ hits / Σ counted, from a row for each submission, with the default interval."""
    known = sums[[hits, of]].astype(float).dropna()
    found, counted = known[hits].to_numpy(), known[of].to_numpy()
    return rate_of(SubmissionSums(found, counted, counted, found, counted))


def bounded_mean(sample: Sample, values: ArrayLike) -> Estimate:
    """The weighted mean of values from 0 to 1. They vary at most as much as a share does."""
    weights, numbers = sample.weights, np.asarray(values, float)
    columns = (weights * numbers, weights, weights**2, numbers, np.ones(len(weights)))
    return rate_of(SubmissionSums(*map(sample.sums, columns)))


def rate_of(tally: SubmissionSums, interval: str = DEFAULT) -> Estimate:
    """With `interval` where there are two submissions, or else with one for the only one."""
    if not tally.submissions():
        return undefined(NO_CRITERIA)
    if tally.submissions() > 1:
        return estimate_of(tally, interval)
    alone = "From one submission, so the interval speaks for it alone."
    return estimate_of(tally, WITHIN).noting(alone)
