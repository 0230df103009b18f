"""Single statistics on arrays, with the arguments of their namesakes in scikit-learn.

Each takes lists, arrays or series, matched by position, and leaves out items that lack a label
(None, NaN or ""). `sample_weight` says how many items each stands for. `clusters` names each item's
submission, and makes the interval speak for new submissions. An undefined estimate has the value
None, and a note that says why.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal

import numpy as np
import pandas as pd

from labels.errors import InputError
from labels.stats import coefficients
from labels.stats.coefficients import ITEM_BOOTSTRAP, Weighting
from labels.stats.estimates import Estimate
from labels.stats.shares.designs import Flags
from labels.stats.shares.intervals import DEFAULT, DEFAULT_SEED, EXACT, PUBLISHED, WITHIN, Sample

# Resampling takes 16 kB for each pair of labels.
MOST_LABELS = 100

Values = Iterable[Any]


def cohen_kappa(
    y1: Values,
    y2: Values,
    *,
    labels: Sequence[Any] | None = None,
    weights: Weighting = None,
    sample_weight: Values | None = None,
    clusters: Values | None = None,
    seed: int = DEFAULT_SEED,
) -> Estimate:
    """Cohen's (1960) κ of two raters: (observed − chance agreement) / (1 − chance agreement).

    For ordered levels, `weights` is "linear" or "quadratic", and `labels` gives their order. The
    interval takes percentiles over resampled items, or clusters. Undefined with no shared item,
    and when both raters used one and the same label.

    >>> cohen_kappa(["yes", "yes", "no", "no"], ["yes", "no", "no", "no"]).value  # (¾ − ½) / ½
    0.5
    """
    if not (weights is None or (isinstance(weights, str) and weights in ("linear", "quadratic"))):
        raise InputError(
            "weights is 'linear' or 'quadratic'. Give items' weights as sample_weight."
        )
    given, design = _items({"y1": y1, "y2": y2}, sample_weight, clusters, needed=2)
    levels = _levels(given, labels)
    if weights and labels is None and len(levels) > 2 and isinstance(levels[0], str):
        raise InputError(f"weights needs ordered levels. Give {levels} as labels, lowest first.")
    if design.columns.empty:
        pair = given["y1"], given["y2"]
        return coefficients.cohen_kappa(*pair, labels=levels, weighting=weights, seed=seed)
    sample = _sample(design, seed)
    found = coefficients.clustered_kappa(sample, given["y1"], given["y2"], levels, weights)
    return found if "clusters" in design else _over_items(found)


def krippendorff_alpha(
    *raters: Values,
    sample_weight: Values | None = None,
    clusters: Values | None = None,
    seed: int = DEFAULT_SEED,
) -> Estimate:
    """Krippendorff's (2011) nominal α: 1 − observed / expected disagreement.

    Give each rater's labels, or one table: a data frame with a column for each rater, or nested
    lists with a row for each. Items with fewer than two labels are left out. The interval takes
    percentiles over resampled items, or clusters. Undefined with no such item, or with one label.

    >>> round(krippendorff_alpha("aabb", "abbb").value, 4)  # 1 − (2/8) / (2·3·5 / (8·7))
    0.5333
    """
    if len(raters) == 1:
        raters = _raters_in(raters[0])
    if len(raters) < 2:
        raise InputError("It takes the labels of two raters or more.")
    named = {f"rater {place}": rater for place, rater in enumerate(raters, 1)}
    given, design = _items(named, sample_weight, clusters, needed=2)
    counts = np.zeros((len(given), len(levels := _levels(given, None)) or 1))
    for place, label in enumerate(levels):
        counts[:, place] = given.isin([label]).sum(axis="columns")
    if design.columns.empty:
        return coefficients.krippendorff_alpha(counts, seed=seed)
    found = coefficients.clustered_alpha(_sample(design, seed), counts)
    return found if "clusters" in design else _over_items(found)


def precision(
    y_true: Values,
    y_pred: Values,
    *,
    pos_label: Any = 1,
    sample_weight: Values | None = None,
    clusters: Values | None = None,
    interval: Literal["default", "bootstrap"] = "default",
    seed: int = DEFAULT_SEED,
) -> Estimate:
    """Of the items predicted positive, the weighted share that is positive.

    Positive is `pos_label`, or True in an array of booleans. The default interval is
    Clopper–Pearson's, at Kish's effective size with weights, and the reports' modified
    Korn–Graubard interval with clusters. Only "bootstrap" uses the seed. Undefined when nothing is
    predicted positive.

    >>> precision([1, 0, 1], [1, 1, 0], sample_weight=[3, 1, 5]).value  # 3 / (3 + 1)
    0.75
    """
    true, predicted, design = _outcomes(y_true, y_pred, pos_label, sample_weight, clusters)
    return _share(true, predicted, design, interval, seed, "No item is predicted positive.")


def recall(
    y_true: Values,
    y_pred: Values,
    *,
    pos_label: Any = 1,
    sample_weight: Values | None = None,
    clusters: Values | None = None,
    interval: Literal["default", "bootstrap"] = "default",
    seed: int = DEFAULT_SEED,
) -> Estimate:
    """Of the positive items, the weighted share that is predicted positive.

    The arguments and the interval are those of `precision`. Undefined when no item is positive.

    >>> recall([1, 0, 1], [1, 1, 0], sample_weight=[3, 1, 5]).value  # 3 / (3 + 5)
    0.375
    """
    true, predicted, design = _outcomes(y_true, y_pred, pos_label, sample_weight, clusters)
    return _share(predicted, true, design, interval, seed, "No item is positive.")


def _raters_in(table: Values) -> tuple[Values, ...]:
    if isinstance(table, pd.DataFrame):
        if not {"id", "rater"}.isdisjoint(table.columns):
            raise InputError(
                "Every column would count as a rater. Make id the index, as in "
                "frame.pivot(index='id', columns='rater', values='label')."
            )
        return tuple(table.T.to_numpy())
    rows = tuple(table)
    if not rows or not all(map(pd.api.types.is_list_like, rows)):
        return (rows,)
    if len(rows) > len(rows[0]):
        raise InputError(
            f"Each of the {len(rows):,} rows would count as a rater. If they are items, give a "
            "data frame. If they are raters, unpack them: krippendorff_alpha(*table)."
        )
    return rows


def _columns(given: Mapping[str, Values]) -> dict[str, list[Any]]:
    """Refuses what would be read as its keys, or be paired with the wrong items."""
    series = {name: each.index for name, each in given.items() if isinstance(each, pd.Series)}
    for (name, index), (other, second) in pairwise(series.items()):
        if not index.equals(second) and set(index) == set(second):
            raise InputError(
                f"{name} and {other} have the same index in different orders, and values are "
                "paired by position. Sort them by index, or take them from one data frame."
            )
    columns = {}
    for name, values in given.items():
        listed = isinstance(values, Iterable) and not isinstance(values, pd.DataFrame | Mapping)
        columns[name] = list(values) if listed else []
        if not listed or any(map(np.ndim, columns[name][:1])):
            raise InputError(f"{name} takes one value for each item, in a list or a series.")
    if len({len(values) for values in columns.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(values):,}" for name, values in columns.items())
        raise InputError(f"Give one value for each item, with None where it has none: {lengths}.")
    return columns


def _items(
    answers: Mapping[str, Values], weights: Values | None, clusters: Values | None, needed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The items that have `needed` answers and some weight: their answers, and their design."""
    every = {**answers, "sample_weight": weights, "clusters": clusters}
    given = {name: values for name, values in every.items() if values is not None}
    table = pd.DataFrame(_columns(given), dtype=object)
    table = table.mask(table.isin([""]))
    table = table[table[list(answers)].notna().sum(axis="columns") >= needed]
    if clusters is not None and table["clusters"].isna().any():
        raise InputError("An item has no cluster. Name one for each.")
    if weights is not None:
        numbers = pd.to_numeric(table["sample_weight"], errors="coerce").astype(float)
        if not numbers.between(0, np.inf, inclusive="left").all():
            raise InputError("Each sample_weight has to be a number, 0 or above.")
        table = table.assign(sample_weight=numbers)[numbers > 0]
    return table[list(answers)], table.drop(columns=list(answers))


def _levels(given: pd.DataFrame, labels: Sequence[Any] | None) -> list[Any]:
    used = set(filter(pd.notna, pd.unique(given.to_numpy().ravel())))
    if labels is not None and (others := used - set(labels)):
        raise InputError(f"The label {min(others, key=str)!r} is not among `labels`.")
    if len(used if labels is None else labels) > MOST_LABELS:
        raise InputError(f"There are more than {MOST_LABELS} labels. Give categories, not scores.")
    try:
        return sorted(used) if labels is None else list(dict.fromkeys(labels))
    except TypeError:
        raise InputError("The labels mix text and numbers. Write them all in one way.") from None


def _sample(design: pd.DataFrame, seed: int) -> Sample:
    clusters = design["clusters"] if "clusters" in design else np.arange(len(design))
    return Sample(clusters, design.get("sample_weight"), seed=seed)


def _over_items(found: Estimate) -> Estimate:
    """Without clusters each item was resampled as one."""
    note = found.note and found.note.replace("submissions", "items")
    return Estimate(found.value, found.low, found.high, found.interval and ITEM_BOOTSTRAP, note)


def _outcomes(
    y_true: Values, y_pred: Values, pos_label: Any, weights: Values | None, clusters: Values | None
) -> tuple[Flags, Flags, pd.DataFrame]:
    given, design = _items({"y_true": y_true, "y_pred": y_pred}, weights, clusters, needed=2)
    named = [name for name in given if pd.api.types.infer_dtype(given[name]) != "boolean"]
    used = _levels(given[named], None)
    if pos_label not in used and set(used) - {0}:
        raise InputError(
            f"pos_label is {pos_label!r}, and the labels are {used}. Name one of them."
        )
    if any(isinstance(label, float) and not label.is_integer() for label in used):
        raise InputError("These are scores, not labels. Compare them with a threshold first.")
    true, predicted = (given[name] == (pos_label if name in named else True) for name in given)
    return true.to_numpy(bool), predicted.to_numpy(bool), design


def _share(
    hit: Flags, among: Flags, design: pd.DataFrame, interval: str, seed: int, empty: str
) -> Estimate:
    usual = DEFAULT if "clusters" in design else WITHIN if "sample_weight" in design else EXACT
    methods = {"default": usual, "bootstrap": PUBLISHED}
    if interval not in methods:
        raise InputError(f"interval is {interval!r}. Give 'default' or 'bootstrap'.")
    found = _sample(design, seed).share(hit, among, interval=methods[interval], empty=empty)
    return _over_items(found) if interval == "bootstrap" and "clusters" not in design else found
