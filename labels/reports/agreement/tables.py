"""Agreement between raters, as tidy rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from labels.reports.rows import Row, Section, row
from labels.schemes import CLAIMS, FINAL, FIRST, RELABEL, TRACEABLE, Scheme
from labels.stats import coefficients as formulas
from labels.stats.estimates import Estimate
from labels.stats.reference import labels_of_pass
from labels.stats.rules import MODEL_MARK
from labels.stats.shares.designs import Floats
from labels.stats.shares.intervals import DEFAULT_SEED, clopper_pearson

# Resampling each label of each pair would take minutes for a crowd of raters.
RESAMPLED_PAIRS = 50


@dataclass(frozen=True, eq=False)
class Pair:
    """The confusion matrix of two raters, or of one rater's labels and their hidden repeats."""

    first: str
    second: str
    which: str
    scheme: Scheme
    matrix: Floats
    about: dict[str, str] = field(default_factory=dict)

    @property
    def columns(self) -> dict[str, Any]:
        return {**self.about, "raters": f"{self.first}, {self.second}", "pass": self.which}


@dataclass(frozen=True, eq=False)
class Ratings:
    """People's labels in one scheme: id, rater, pass and label. `about` goes into every row."""

    frame: pd.DataFrame
    scheme: Scheme = CLAIMS
    about: dict[str, str] = field(default_factory=dict)

    def passes(self) -> dict[str, pd.DataFrame]:
        """First-pass labels lead. Final ones follow only if something was revised."""
        final = labels_of_pass(self.frame, FINAL)
        if not (self.frame["pass"] == FIRST).any():
            return {FINAL: final}
        first = labels_of_pass(self.frame, FIRST)
        revised = len(first.merge(final, on=["id", "rater", "label"])) < len(first)
        return {FIRST: first, FINAL: final} if revised else {FIRST: first}


@dataclass(frozen=True)
class Agreement:
    pairs: list[Pair]
    sections: list[Section]


def measure_agreement(groups: Sequence[Ratings], seed: int = DEFAULT_SEED) -> Agreement:
    """Every agreement table. Items are paired only within a group, such as a round."""
    pairs: list[Pair] = []
    repeats: list[Pair] = []
    together: list[Row] = []
    counts: list[Row] = []
    for group in groups:
        passes = group.passes()
        pairs += _without_unchanged([p for w in passes for p in _pairs(group, w, passes[w])])
        repeats += _without_unchanged([p for w in passes for p in _repeats(group, w, passes[w])])
        for which, labels in passes.items():
            together += _together(group, which, labels, seed)
            counts += _counts(group, which, labels)
    if not pairs and groups:
        nothing = np.zeros((len(groups[0].scheme.labels),) * 2)
        between = list(_headline(nothing, nothing[None], {}))
    else:
        between = [line for pair in pairs for line in pair_rows(pair, seed)]
    sections = [
        Section(
            "agreement",
            "Agreement between raters",
            between,
            "Kappa is Cohen's: 0 is what chance gives and 1 is full agreement. When one label "
            "dominates it can be low or negative although raters mostly agree, so read it beside "
            "the observed agreement and Gwet's AC1. First-pass labels were given before any "
            "revision, and are the fair measure.",
        ),
        Section(
            "self_agreement",
            "Agreement with oneself on hidden repeats",
            [line for pair in repeats for line in pair_rows(pair, seed)],
        ),
        Section(
            "all_raters",
            "Agreement of all raters together",
            together,
            "Over the items that have at least two labels. Model raters are left out.",
        ),
        *_details(pairs + repeats, seed),
        Section("rater_labels", "Labels by rater", counts, across=("label",), hidden=("metric",)),
    ]
    return Agreement(pairs, sections)


def pair_rows(pair: Pair, seed: int) -> Iterator[Row]:
    """Agreement over all labels and, for claims, on traceable against the rest."""
    draws = formulas.resample_items(pair.matrix, seed)
    yield from _headline(pair.matrix, draws, {**pair.columns, "labels": "all"})
    if TRACEABLE in pair.scheme.labels:
        place = pair.scheme.labels.index(TRACEABLE)
        about = {**pair.columns, "labels": f"{TRACEABLE} or not"}
        yield from _headline(_one_or_not(pair.matrix, place), _one_or_not(draws, place), about)


def _headline(matrix: Floats, draws: Floats, about: dict[str, Any]) -> Iterator[Row]:
    kappa = formulas.coefficient(formulas.kappa_of, matrix, draws)
    about = {**about, "kappa_band": None}
    if kappa.value is not None:
        about["kappa_band"] = formulas.landis_koch(kappa.value)
    items, same = int(matrix.sum()), int(matrix.trace())
    yield row("items", items, **about)
    yield row("agreement", clopper_pearson(same, items, empty=formulas.NO_SHARED_ITEMS), **about)
    yield row("kappa", kappa, **about)
    yield row("ac1", formulas.coefficient(formulas.ac1_of, matrix, draws), **about)


def _one_or_not(matrix: Floats, place: int) -> Floats:
    both = matrix[..., place, place]
    first, second = matrix[..., place, :].sum(-1), matrix[..., :, place].sum(-1)
    neither = matrix.sum((-2, -1)) - first - second + both
    cells = np.stack([both, first - both, second - both, neither], axis=-1)
    return cells.reshape(*matrix.shape[:-2], 2, 2)


def _codes(labels: "pd.Series[str]", scheme: Scheme) -> Any:
    return pd.Index(scheme.labels).get_indexer(pd.Index(labels))


def _pairs(group: Ratings, which: str, labels: pd.DataFrame) -> Iterator[Pair]:
    """Every confusion matrix at once: a block of XᵀX, where X marks items by rater and label."""
    if labels.empty:
        return
    size = len(group.scheme.labels)
    items, _ = pd.factorize(labels["id"])
    raters, names = pd.factorize(labels["rater"], sort=True)
    places = (items, raters * size + _codes(labels["label"], group.scheme))
    marks = sparse.csr_array((np.ones(len(items)), places), (items.max() + 1, len(names) * size))
    blocks = (marks.T @ marks).tobsr(blocksize=(size, size))
    blocks.sort_indices()
    firsts = np.repeat(np.arange(len(names)), np.diff(blocks.indptr))
    for first, second, matrix in zip(firsts.tolist(), blocks.indices, blocks.data, strict=True):
        if first < second:
            yield Pair(names[first], names[second], which, group.scheme, matrix, group.about)


def _repeats(group: Ratings, which: str, labels: pd.DataFrame) -> Iterator[Pair]:
    again = labels.merge(group.frame[group.frame["pass"] == RELABEL], on=["id", "rater"])
    for rater, own in again.groupby("rater"):
        matrix = formulas.confusion(own["label_x"], own["label_y"], group.scheme.labels)
        yield Pair(str(rater), f"{rater} again", which, group.scheme, matrix, group.about)


def _without_unchanged(pairs: list[Pair]) -> list[Pair]:
    kept: dict[tuple[str, str, bytes], Pair] = {}
    for pair in pairs:
        kept.setdefault((pair.first, pair.second, pair.matrix.tobytes()), pair)
    return list(kept.values())


def _together(group: Ratings, which: str, labels: pd.DataFrame, seed: int) -> Iterator[Row]:
    models = [name for name in labels["rater"].unique() if name.endswith(MODEL_MARK)]
    labels = labels[~labels["rater"].isin(models)]
    if labels["rater"].nunique() < 2:
        return
    items, names = pd.factorize(labels["id"])
    counts = np.zeros((len(names), len(group.scheme.labels)))
    np.add.at(counts, (items, _codes(labels["label"], group.scheme)), 1)
    about = {**group.about, "pass": which}
    yield row("items", int((counts.sum(1) > 1).sum()), **about)
    yield row("fleiss_kappa", formulas.fleiss_kappa(counts, seed=seed), **about)
    yield row("alpha", formulas.krippendorff_alpha(counts, seed=seed), **about)


def _counts(group: Ratings, which: str, labels: pd.DataFrame) -> Iterator[Row]:
    counts = labels.groupby(["rater", "label"]).size().to_dict()
    for rater in sorted(labels["rater"].unique()):
        for label in group.scheme.labels:
            about = {**group.about, "rater": rater, "pass": which, "label": label}
            yield row("count", counts.get((rater, label), 0), **about)


def _details(pairs: list[Pair], seed: int) -> list[Section]:
    resampled = sorted(pairs, key=lambda pair: -pair.matrix.sum())[:RESAMPLED_PAIRS]
    by_label = [_label_rows(pair, seed if pair in resampled else None) for pair in pairs]
    return [
        Section(
            "label_agreement",
            "Agreement for each label",
            [line for rows in by_label for line in rows],
            "Specific agreement is the chance that one rater gives the label when the other does. "
            "Kappa is for that label against the rest.",
        ),
        Section(
            "confusion",
            "Confusion matrices",
            [line for pair in pairs for line in confusion_rows(pair)],
            "Lines are the first rater's labels, and columns the second's.",
            across=("second_label",),
            hidden=("metric",),
        ),
    ]


def _label_rows(pair: Pair, seed: int | None) -> Iterator[Row]:
    """With no seed, nothing is resampled."""

    def specific(matrix: Floats) -> Any:
        return 2 * matrix[..., 0, 0] / (matrix[..., 0, :].sum(-1) + matrix[..., :, 0].sum(-1))

    draws = pair.matrix[None][:0] if seed is None else formulas.resample_items(pair.matrix, seed)
    skipped = f"Only the {RESAMPLED_PAIRS} pairs that share most items get an interval here."
    for place, label in enumerate(pair.scheme.labels):
        matrix, resampled = _one_or_not(pair.matrix, place), _one_or_not(draws, place)
        unused = matrix[1, 1] == matrix.sum()
        why = "Neither rater gave this label to a shared item." if unused else formulas.ONE_CLASS
        for metric, formula in (("specific_agreement", specific), ("kappa", formulas.kappa_of)):
            estimate = formulas.coefficient(formula, matrix, resampled, why)
            if seed is None and estimate.value is not None:
                estimate = Estimate(estimate.value, note=skipped)
            yield row(metric, estimate, **pair.columns, label=label)


def confusion_rows(pair: Pair) -> Iterator[Row]:
    for (first, second), count in np.ndenumerate(pair.matrix):
        labels = {
            "first_label": pair.scheme.labels[first],
            "second_label": pair.scheme.labels[second],
        }
        yield row("count", int(count), **pair.columns, **labels)
