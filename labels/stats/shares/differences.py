"""Intervals for the difference of two estimates from one sample."""

from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from labels.stats.estimates import Estimate, undefined
from labels.stats.shares.designs import Flags, Floats
from labels.stats.shares.intervals import ONE_SUBMISSION, Sample
from labels.stats.shares.means import bounded_mean

PAIRED = "mover"
# Which items are hits, and among which.
Share = tuple[Flags, Flags]


def difference(first: Estimate, second: Estimate, correlation: float, interval: str) -> Estimate:
    """The first share minus the second, by variance estimates recovery (Newcombe, 1998).

    The two intervals are squared and added, less the part that their correlation cancels.

    >>> found = difference(Estimate(0.5, 0.2, 0.8), Estimate(0.5, 0.1, 0.9), 0, "mover")
    >>> round(found.high, 6)  # √(0.3² + 0.4²)
    0.5
    """
    a, b = first, second
    if a.value is None or b.value is None:
        return undefined("One of the two methods has no value here.")
    value = a.value - b.value
    if a.low is None or a.high is None or b.low is None or b.high is None:
        return Estimate(value, note=ONE_SUBMISSION)

    def margin(one: float, other: float) -> float:
        return sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0))

    low = value - margin(a.value - a.low, b.high - b.value)
    high = value + margin(a.high - a.value, b.value - b.low)
    return Estimate(value, max(low, -1.0), min(high, 1.0), interval, a.note)


def paired_difference(sample: Sample, first: Share, second: Share) -> Estimate:
    """The difference of two shares, from their default intervals.

    It takes the lower of the correlations over claims and over submissions, so it errs on the
    wide side.
    """
    a, b = (sample.share(*share) for share in (first, second))
    x, y = (
        sample.weights * among * (hit - (estimate.value or 0))
        for (hit, among), estimate in ((first, a), (second, b))
    )
    return difference(a, b, min(_cosine(x, y), _cosine(sample.sums(x), sample.sums(y))), PAIRED)


def signed_mean(sample: Sample, values: ArrayLike) -> Estimate:
    """The weighted mean of paired differences from −1 to 1, as that of the gains less the losses.

    The interval so keeps a width when no pair differs.

    >>> estimate = signed_mean(Sample("a b c d".split()), [0, 0, 0, 0])
    >>> estimate.low < estimate.value == 0 < estimate.high
    True
    """
    gains, losses = (np.maximum(sign * np.asarray(values, float), 0) for sign in (1, -1))
    gain, loss = (bounded_mean(sample, part) for part in (gains, losses))
    if gain.value is None or loss.value is None:
        return gain
    root = np.sqrt(sample.weights)
    correlation = _cosine(root * (gains - gain.value), root * (losses - loss.value))
    return difference(gain, loss, correlation, f"newcombe-{gain.interval}")


def _cosine(x: Floats, y: Floats) -> float:
    scale = sqrt((x * x).sum() * (y * y).sum())
    return float((x * y).sum() / scale) if scale > 1e-18 else 0.0
