"""Tests of significance. Each gives an undefined estimate, with the reason, where it has none."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from labels.stats.estimates import Estimate, undefined

PERMUTATIONS = 20_000
EXACT_UP_TO = 50
NO_SPREAD = "Every value is the same."


def _tied(values: ArrayLike) -> Any:
    """Differences that are equal but for rounding error have to count as ties."""
    return np.round(np.asarray(values, float), 10)


def wilcoxon(differences: ArrayLike) -> tuple[Estimate, Estimate]:
    """Wilcoxon's (1945) signed-rank statistic W and its two-sided p. Zeros are dropped.

    p is exact for up to 50 differences with no zero or tie. Otherwise it is the normal
    approximation with the correction for ties and none for continuity.

    >>> wilcoxon([1, 2, 3, 4, 5])[1].value  # Two of the 32 patterns of signs are as extreme.
    0.0625
    """
    values = _tied(differences)
    kept = values[values != 0]
    if not len(kept):
        return (undefined("No pair differs, so there is nothing to rank."),) * 2
    exact = len(set(np.abs(kept))) == len(values) <= EXACT_UP_TO
    result = stats.wilcoxon(kept, correction=False, method="exact" if exact else "approx")
    rough = not exact and len(kept) < 10
    note = "The normal approximation is rough with under 10 differences." if rough else None
    return Estimate(float(result.statistic)), Estimate(float(result.pvalue), note=note)


def kruskal_wallis(values: ArrayLike, groups: ArrayLike) -> tuple[Estimate, Estimate]:
    """Kruskal and Wallis's (1952) H, corrected for ties, and its p.

    >>> round(kruskal_wallis([1, 2, 3, 4], list("aabb"))[0].value, 1)
    2.4
    """
    series = pd.Series(_tied(values))
    samples = [sample for _, sample in series.groupby(np.asarray(groups))]
    if len(samples) < 2 or series.nunique() < 2:
        return (undefined("It takes two groups." if len(samples) < 2 else NO_SPREAD),) * 2
    result = stats.kruskal(*samples)
    return Estimate(float(result.statistic)), Estimate(float(result.pvalue))


def permutation_p(values: ArrayLike, member: ArrayLike, *, seed: int) -> Estimate:
    """Two-sided p of the gap between a group's mean and the others', over seeded shuffles.

    The observed order counts as one more shuffle, so p is never 0 (Phipson and Smyth, 2010).
    SciPy's `permutation_test` refuses a group of one.
    """
    numbers, inside = _tied(values), np.asarray(member, bool)
    size = int(inside.sum())
    if size in (0, len(numbers)):
        return undefined("It takes two groups.")
    centred = np.sort(numbers) - numbers.mean()
    observed = abs(numbers[inside].sum() - size * numbers.mean())
    generator, batch, as_large = np.random.default_rng(seed), 500, 0
    for _ in range(PERMUTATIONS // batch):
        shuffled = generator.permuted(np.tile(centred, (batch, 1)), axis=1)
        as_large += int((np.abs(shuffled[:, :size].sum(axis=1)) >= observed - 1e-9).sum())
    return Estimate((as_large + 1) / (PERMUTATIONS + 1))


def spearman(first: "pd.Series[Any]", second: "pd.Series[Any]") -> tuple[Estimate, Estimate, int]:
    """Spearman's ρ over the complete pairs, its p by the t approximation, and their number.

    The interval is Fisher's z with the variance of Bonett and Wright (2000).
    """
    pairs = pd.DataFrame({"first": first, "second": second}).astype(float).dropna()
    count = len(pairs)
    if count < 3 or pairs.nunique().min() < 2:
        reason = undefined("It takes three submissions." if count < 3 else NO_SPREAD)
        return reason, reason, count
    rho, p = map(float, stats.spearmanr(pairs["first"], pairs["second"]))
    if count < 4 or abs(rho) > 1 - 1e-12:
        note = "Too few submissions, or too perfect an order, for an interval or a p value."
        return Estimate(rho, note=note), undefined(note), count
    reach = stats.norm.ppf(0.975) * np.sqrt((1 + rho**2 / 2) / (count - 3))
    low, high = np.tanh(np.arctanh(rho) + np.array([-reach, reach]))
    return Estimate(rho, low, high, "fisher-z"), Estimate(p), count


def mean_with_interval(values: ArrayLike) -> Estimate:
    """The mean with Student's t interval.

    >>> round(mean_with_interval([0, 2]).high, 2)  # 1 + 12.71 × 1
    13.71
    """
    numbers = _tied(values)
    if not len(numbers):
        return undefined("There is nothing to average.")
    mean = float(np.mean(np.asarray(values, float)))
    if np.ptp(numbers) == 0:
        return Estimate(mean, note="No interval: it takes two values that differ.")
    low, high = stats.t.interval(0.95, len(numbers) - 1, mean, stats.sem(numbers))
    return Estimate(mean, float(low), float(high), "student-t")


def tost(differences: ArrayLike, margin: float) -> Estimate:
    """Schuirmann's (1987) two one-sided t tests that the mean lies within ±margin: the larger p.

    >>> round(tost([-1, 1], margin=1).value, 2)  # t = 1 with one degree of freedom
    0.25
    """
    values = _tied(differences)
    if len(values) < 2 or np.ptp(values) == 0:
        return undefined("It takes two differences that are not the same.")
    nearer = (margin - abs(values.mean())) / stats.sem(values)
    return Estimate(float(stats.t.sf(nearer, len(values) - 1)))


def holm(p_values: list[Estimate]) -> list[Estimate]:
    """Holm's (1979) step-down correction, over the tests that have a p value.

    >>> [p.value for p in holm([Estimate(0.25), Estimate(0.125), undefined("No pair.")])]
    [0.25, 0.25, None]
    """
    from statsmodels.stats.multitest import multipletests

    known = [p.value for p in p_values if p.value is not None]
    corrected = iter(multipletests(known, method="holm")[1] if known else ())
    return [p if p.value is None else Estimate(float(next(corrected))) for p in p_values]
