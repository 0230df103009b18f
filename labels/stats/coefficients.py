"""Coefficients of agreement between raters.

Each formula works on the last axes of an array, so one call covers every resample.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from labels.stats.estimates import Estimate, undefined
from labels.stats.shares.designs import Floats
from labels.stats.shares.intervals import DEFAULT_SEED, RESAMPLES, Sample, percentile_interval

ITEM_BOOTSTRAP = "item-bootstrap"
NO_SHARED_ITEMS = "No item has labels from two raters."
ONE_CLASS = "Only one label was used, so agreement by chance is certain."
BANDS = ((0.2, "slight"), (0.4, "fair"), (0.6, "moderate"), (0.8, "substantial"))

Weighting = Literal["linear", "quadratic"] | None


def landis_koch(kappa: float) -> str:
    """The customary name for a κ (Landis and Koch, 1977).

    >>> landis_koch(0.75), landis_koch(-0.1)
    ('substantial', 'poor')
    """
    if round(kappa, 12) < 0:
        return "poor"
    return next((name for top, name in BANDS if round(kappa, 12) <= top), "almost perfect")


def confusion(
    first: Iterable[Any], second: Iterable[Any], labels: Sequence[Any] | None = None
) -> Floats:
    """Counts of items by the first rater's label (rows) and the second's, where both gave one.

    >>> confusion("AAB", ["A", "B", None]).tolist()
    [[1.0, 1.0], [0.0, 0.0]]
    """
    pairs = pd.DataFrame({"first": list(first), "second": list(second)}).dropna()
    known = pd.Index(sorted({*pairs["first"], *pairs["second"]}) if labels is None else labels)
    rows, columns = (known.get_indexer(pd.Index(pairs[rater])) for rater in pairs)
    if (rows < 0).any() or (columns < 0).any():
        raise ValueError(f"A label is not one of {list(known)}.")
    counts = np.bincount(rows * len(known) + columns, minlength=len(known) ** 2)
    return counts.reshape(len(known), len(known)).astype(float)


def observed_of(matrix: Floats) -> Any:
    return np.trace(matrix, axis1=-2, axis2=-1) / matrix.sum((-2, -1))


def kappa_of(matrix: Floats, weighting: Weighting = None) -> Any:
    """κ of confusion matrices, which may hold weights in place of counts. NaN if undefined."""
    cost = _costs(matrix.shape[-1], weighting)
    return _kappa((matrix * cost).sum((-2, -1)), matrix.sum(-1), matrix.sum(-2), cost)


def _costs(size: int, weighting: Weighting) -> Any:
    distance = np.abs(np.arange(size)[:, None] - np.arange(size))
    return {None: distance > 0, "linear": distance, "quadratic": distance**2}[weighting]


def _kappa(observed: Any, first: Floats, second: Floats, cost: Any) -> Any:
    """From the total cost of the disagreements, and each rater's total for each label."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return 1 - observed * first.sum(-1) / ((first @ cost) * second).sum(-1)


def ac1_of(matrix: Floats) -> Any:
    """Gwet's (2008) AC1: as κ, with chance agreement Σ π(1 − π) / (labels − 1).

    π is a label's share over both raters. AC1 stays high when one label dominates.

    >>> round(float(ac1_of(confusion("AAAA", "AAAB"))), 2)  # (3/4 − 7/32) / (1 − 7/32)
    0.68
    """
    shares = (matrix.sum(-1) + matrix.sum(-2)) / (2 * matrix.sum((-2, -1))[..., None])
    chance = (shares * (1 - shares)).sum(-1) / (matrix.shape[-1] - 1)
    return (observed_of(matrix) - chance) / (1 - chance)


def resample_items(counts: Floats, seed: int) -> Floats:
    """Resampling items is a multinomial draw over their kinds, so their order plays no part."""
    flat = counts.ravel()
    used = np.flatnonzero(flat)
    draws = np.zeros((RESAMPLES, flat.size))
    if len(used):
        generator = np.random.default_rng(seed)
        draws[:, used] = generator.multinomial(int(flat.sum()), flat[used] / flat.sum(), RESAMPLES)
    return draws.reshape(RESAMPLES, *counts.shape)


def coefficient(
    formula: Callable[[Floats], Any], counts: Floats, draws: Floats, why_undefined: str = ONE_CLASS
) -> Estimate:
    """A formula's value on `counts`, with percentiles over the resampled `draws`."""
    if not counts.sum():
        return undefined(NO_SHARED_ITEMS)
    with np.errstate(divide="ignore", invalid="ignore"):
        value = float(formula(counts))
        if not np.isfinite(value):
            return undefined(why_undefined)
        return percentile_interval(value, formula(draws), ITEM_BOOTSTRAP)


def cohen_kappa(
    first: Iterable[Any],
    second: Iterable[Any],
    *,
    labels: Sequence[Any] | None = None,
    weighting: Weighting = None,
    seed: int = DEFAULT_SEED,
) -> Estimate:
    """Cohen's (1960) κ: (observed − chance agreement) / (1 − chance agreement).

    Items that either rater left as None are dropped. With `weighting`, `labels` gives the order
    of the levels. Undefined with no shared item, or when both raters used one and the same label.

    >>> cohen_kappa("AABB", "ABBB").value  # (0.75 − 0.5) / (1 − 0.5)
    0.5
    """
    matrix = confusion(first, second, labels)
    return coefficient(lambda m: kappa_of(m, weighting), matrix, resample_items(matrix, seed))


def clustered_kappa(
    sample: Sample,
    first: Iterable[Any],
    second: Iterable[Any],
    labels: Sequence[Any] | None = None,
    weighting: Weighting = None,
) -> Estimate:
    """Cohen's κ on the weighted table, with submissions resampled. Every item has both labels."""
    given = [pd.Index(list(rater)) for rater in (first, second)]
    used = {*given[0], *given[1]}
    if len(used) < 2:
        return undefined(ONE_CLASS if used else NO_SHARED_ITEMS)
    known = pd.Index(labels or sorted(used))
    rows, columns = map(known.get_indexer, given)
    marks, cost = np.eye(len(known)), _costs(len(known), weighting)

    def kappa(totals: Floats) -> Any:
        first, second = np.split(totals[..., 1:], 2, axis=-1)
        return _kappa(totals[..., 0], first, second, cost)

    values = np.column_stack([cost[rows, columns], marks[rows], marks[columns]])
    return sample.bootstrap(kappa, values)


def fleiss_kappa(counts: ArrayLike, *, seed: int = DEFAULT_SEED) -> Estimate:
    """Fleiss' (1971) κ, from each item's count of raters for each label.

    Observed agreement is the mean share of an item's pairs of raters that agree, and chance is
    the sum of the labels' squared mean shares, so items may differ in their number of raters.
    Items with fewer than two are dropped.

    >>> round(fleiss_kappa([[2, 0], [1, 1], [0, 2], [0, 2]]).value, 4)  # (24 − 17) / (32 − 17)
    0.4667
    """
    kinds, items = _kinds(counts)
    raters = kinds.sum(1)
    agreeing = (kinds * (kinds - 1)).sum(1) / (raters * (raters - 1))

    def formula(items: Floats) -> Any:
        total = items.sum(-1)
        chance = ((items @ (kinds / raters[:, None])) ** 2).sum(-1) / total**2
        return (items @ agreeing / total - chance) / (1 - chance)

    return coefficient(formula, items, resample_items(items, seed))


def krippendorff_alpha(counts: ArrayLike, *, seed: int = DEFAULT_SEED) -> Estimate:
    """Krippendorff's nominal α, 1 − observed / expected disagreement, from the same counts.

    >>> krippendorff_alpha([[1, 1], [1, 1]]).value  # 1 − 1 / (2/3)
    -0.5
    """
    kinds, items = _kinds(counts)

    def formula(items: Floats) -> Any:
        return _alpha(items @ _disagreeing(kinds), items @ kinds)

    return coefficient(formula, items, resample_items(items, seed))


def clustered_alpha(sample: Sample, counts: Floats) -> Estimate:
    """α with weights, and with submissions resampled. Every item has two labels or more."""
    if np.count_nonzero(counts.sum(0)) < 2:
        return undefined(ONE_CLASS if len(counts) else NO_SHARED_ITEMS)
    # α allows for the number of labels, so the weights must not inflate it.
    values = np.column_stack([_disagreeing(counts), counts]) / sample.weights.mean()
    return sample.bootstrap(lambda totals: _alpha(totals[..., 0], totals[..., 1:]), values)


def _disagreeing(counts: Floats) -> Any:
    raters = counts.sum(1)
    return (raters**2 - (counts**2).sum(1)) / (raters - 1)


def _alpha(disagreeing: Any, by_label: Floats) -> Any:
    total = by_label.sum(-1)
    return 1 - (total - 1) * disagreeing / (total**2 - (by_label**2).sum(-1))


def _kinds(counts: ArrayLike) -> tuple[Floats, Floats]:
    """The distinct rows that have two raters or more, and how many items have each."""
    table = np.asarray(counts, float)
    kinds = pd.DataFrame(table[table.sum(1) >= 2]).value_counts().sort_index()
    return kinds.index.to_frame().to_numpy(float), np.asarray(kinds, float)
