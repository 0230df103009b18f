"""Intervals for rates from counts, and for means that can be fractional or negative."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from labels.reports.rows import Estimate, undefined
from labels.stats.coefficients import ONE_CLASS, kappa_of
from labels.stats.designs import Floats, SubmissionSums, beta_limits
from labels.stats.intervals import DEFAULT, WITHIN, Sample

NO_CRITERIA = "No criterion was counted."


def scaled(estimate: Estimate, unit: float) -> Estimate:
    value, low, high = (n and n * unit for n in (estimate.value, estimate.low, estimate.high))
    return Estimate(value, low, high, estimate.interval, estimate.note)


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


def signed_mean(sample: Sample, values: ArrayLike) -> Estimate:
    """The weighted mean of paired differences from −1 to 1.

    The limits combine those of the gains and of the losses (Newcombe, 1998), so the interval
    keeps a width when no pair differs.

    >>> estimate = signed_mean(Sample("a b c d".split()), [0, 0, 0, 0])
    >>> estimate.low < estimate.value == 0 < estimate.high
    True
    """
    gains, losses = (np.maximum(sign * np.asarray(values, float), 0) for sign in (1, -1))
    gain, loss = (bounded_mean(sample, part) for part in (gains, losses))
    if gain.value is None or loss.value is None:
        return gain
    value = gain.value - loss.value
    spreads = np.prod(
        [
            np.average((x - m) ** 2, weights=sample.weights)
            for x, m in ((gains, gain.value), (losses, loss.value))
        ]
    )
    # No pair is both a gain and a loss, so the covariance is minus the product of the means.
    opposition = min(gain.value * loss.value / np.sqrt(spreads), 1.0) if spreads > 0 else 0.0

    def reach(first: float, second: float) -> float:
        return float(np.sqrt(first**2 + second**2 + 2 * opposition * first * second))

    (gain_below, gain_above), (loss_below, loss_above) = _reaches(gain), _reaches(loss)
    low, high = value - reach(gain_below, loss_above), value + reach(gain_above, loss_below)
    return Estimate(value, max(low, -1.0), min(high, 1.0), f"newcombe-{gain.interval}", gain.note)


def _reaches(estimate: Estimate) -> tuple[float, float]:
    value, low, high = np.array([estimate.value, estimate.low, estimate.high], float)
    return value - low, high - value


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


def clustered_kappa(
    sample: Sample,
    first: "pd.Series[Any]",
    second: "pd.Series[Any]",
    levels: Sequence[Any] | None = None,
) -> Estimate:
    """Cohen's κ on the weighted table, with submissions resampled; linear κ over `levels`."""
    labels = pd.Index(levels or sorted({*first, *second}))
    if len({*first, *second}) < 2:
        return undefined(ONE_CLASS if len(first) else NO_CRITERIA)
    rows, columns = (labels.get_indexer(pd.Index(given)) for given in (first, second))
    cells = np.eye(len(labels) ** 2)[rows * len(labels) + columns]

    def kappa(totals: Floats) -> Any:
        tables = totals.reshape(*totals.shape[:-1], len(labels), len(labels))
        return kappa_of(tables, "linear" if levels else None)

    return sample.bootstrap(kappa, cells)
