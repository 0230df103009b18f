"""What the labels say by themselves, whatever a scorer accepted."""

from collections.abc import Iterator, Sequence

import numpy as np

from labels.reports.rows import Row, Section, row
from labels.reports.validation.accuracy import DETAIL, SCOPES, WEIGHTINGS
from labels.reports.validation.subsets import Subset
from labels.schemes import CLAIMS, NOT_FOUND, WRONG_SOURCE
from labels.stats.rules import Rule


def label_sections(subsets: Sequence[Subset], value_match: Rule | None) -> list[Section]:
    return [
        Section(
            "labels",
            "Reference labels",
            [line for subset in subsets for line in _count_rows(subset)],
            across=("label",),
            hidden=("metric",),
        ),
        Section(
            "label_shares",
            "Share of each label",
            [line for subset in subsets for line in _share_rows(subset)],
            "Weighted shares stand for all the claims that the sample was drawn from.",
            across=("label",),
            hidden=("metric", "scope"),
        ),
        Section(
            "wrong_source",
            "Unsupported claims whose value is recorded for something else",
            [line for subset in subsets for line in _wrong_source_rows(subset, value_match)],
            "The wrong-source share is wrong-source over wrong-source plus not-found. A match "
            "can be chance: the decoy match share says how often a nearby, made-up value also "
            "matches some entry. Not found does not mean fabricated.",
            hidden=DETAIL,
        ),
    ]


def _count_rows(subset: Subset) -> Iterator[Row]:
    counts = subset.claims["label"].value_counts()
    for label in CLAIMS.labels:
        yield row("count", counts.get(label, 0), subset=subset.name, label=label)
    yield row("count", len(subset.claims), subset=subset.name, label="total")


def _share_rows(subset: Subset) -> Iterator[Row]:
    labels = {label: subset.has(label) for label in CLAIMS.labels}
    for weighting, interval in WEIGHTINGS.items():
        about = {"subset": subset.name, "weighting": weighting, "scope": SCOPES[interval]}
        for label, given in labels.items():
            yield row("share", subset.sample.share(given, interval=interval), **about, label=label)


def _wrong_source_rows(subset: Subset, value_match: Rule | None) -> Iterator[Row]:
    """wrong-source / (wrong-source + not-found), beside how often a made-up value matches too."""
    wrong, unsupported = subset.has(WRONG_SOURCE), subset.has(WRONG_SOURCE, NOT_FOUND)
    decoys = np.full(len(wrong), np.nan)
    if value_match and value_match.decoys is not None:
        decoys = value_match.decoys[subset.places]
    shares = {
        "wrong_source_share": (wrong, unsupported, "No claim is wrong-source or not-found."),
        "decoy_match_share": (decoys == 1, subset.real & ~np.isnan(decoys), "No decoy was tried."),
    }
    for weighting, interval in WEIGHTINGS.items():
        about = {"subset": subset.name, "weighting": weighting, "scope": SCOPES[interval]}
        for metric, (hit, among, empty) in shares.items():
            found = subset.sample.share(hit, among, interval=interval, empty=empty)
            yield row(
                metric, found, **about, numerator=(hit & among).sum(), denominator=among.sum()
            )
