"""The error rate and the traceable share again, with the help of the claims that have no label."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from labels.plurals import counted
from labels.reports.rows import Report, Section, row
from labels.reports.sentences import with_limits
from labels.reports.validation.accuracy import DETAIL, SCOPES
from labels.reports.validation.errors import ErrorShares
from labels.reports.validation.subsets import agents_of
from labels.stats.estimates import Estimate
from labels.stats.rules import Point, column, flagged, point_rule, set_aside
from labels.stats.shares.assisted import ASSISTED, ClassSums
from labels.stats.shares.designs import Floats
from labels.stats.shares.intervals import CAPPED, Sample

SHARES = {"error_rate": "error rate", "traceable_share": "traceable share"}
CLASSES = 5
METHODS = (
    "Assisted estimates post-stratify by what the checker says of a claim: a discrepancy, set "
    "aside, certified, a value that occurs in the files, or none of these. Unlabelled submissions "
    "were weighted to the agents of the labelled ones, and taken to be like them. An assisted "
    "estimate is given only where a jackknife over submissions finds it clearly more precise."
)


def assisted_report(shares: ErrorShares, unlabelled: pd.DataFrame, point: Point) -> Report:
    """`unlabelled` has scored claims of any submission. Without a `weight`, each stands for one."""
    unlabelled = unlabelled[~np.isnan(point_rule(unlabelled, point).claims)]
    if unlabelled.empty or np.isnan(point_rule(shares.subset.claims, point).claims).any():
        return Report()
    found = dict(_estimates(shares, unlabelled, point))
    if not found:
        return Report()
    about = {"subset": shares.subset.name, "weighting": "weighted", "scope": SCOPES[CAPPED]}
    section = Section(
        "assisted",
        "Assisted by the claims that nobody labelled",
        [row(f"assisted_{metric}", estimate, **about) for metric, estimate in found.items()],
        "Shown only where it is narrower than the estimate from the labels alone.",
        hidden=DETAIL,
    )
    said = " and ".join(f"the {SHARES[metric]} is {with_limits(e)}" for metric, e in found.items())
    summary = f"Assisted by the scores of {counted(len(unlabelled), 'unlabelled claim')}, {said}."
    return Report(sections=[section], summary=[summary], methods=[METHODS])


def _estimates(
    shares: ErrorShares, unlabelled: pd.DataFrame, point: Point
) -> Iterator[tuple[str, Estimate]]:
    labelled = shares.subset.claims.astype({"submission": object})
    every = pd.concat([labelled, unlabelled], ignore_index=True)
    codes, names = pd.factorize(every["submission"])
    size, own = len(labelled), labelled["submission"].nunique()
    cells = codes * CLASSES + _classes(every, point)

    def sums(values: Any) -> Floats:
        totals = np.bincount(cells[: len(values)], values, len(names) * CLASSES)
        return totals.reshape(-1, CLASSES).astype(float)

    # Where a submission's other claims are listed one by one, a labelled one stands for itself.
    given = column(every, "weight")
    listed = np.bincount(codes, np.isnan(given))[codes] > 0
    claims = sums(np.where(listed, 1, given))
    scale = claims.sum(1)[:own] / sums(given[:size]).sum(1)[:own]
    weights = given[:size] * scale[codes[:size]]
    claims *= _shares_of_agents(every.drop_duplicates("submission"), own)[:, None]
    sample = Sample(codes[:size], weights)
    for metric in SHARES:
        (hit, among), plain = shares.parts[metric], shares.estimate(metric)
        if plain.low is None or plain.high is None:
            continue
        hits, real, seen = (sums(weights * flags)[:own] for flags in (hit & among, among, True))
        classes = ClassSums(hits, real, seen, claims[:own], claims[own:][claims[own:].any(1)])
        low, high, shown = classes.limits(sample.tally(hit, among))
        if shown and high - low < plain.high - plain.low:
            yield metric, Estimate(float(classes.share()), float(low), float(high), ASSISTED)


def _classes(claims: pd.DataFrame, point: Point) -> Any:
    certified = point_rule(claims, point).claims == 1
    occurs = np.fmax(*(column(claims, f"{point.scorer}_{n}") for n in ("occurs", "score"))) > 0
    return np.select([flagged(claims), set_aside(claims), certified, occurs], range(4), 4)


def _shares_of_agents(submissions: pd.DataFrame, labelled: int) -> Floats:
    """Weights that leave each agent with as many submissions as it has labelled ones."""
    agents = agents_of(submissions)
    codes = np.zeros(len(submissions), int) if agents is None else pd.factorize(agents)[0]
    counts = np.bincount(codes)
    found: Floats = (np.bincount(codes[:labelled], minlength=len(counts)) / counts)[codes]
    return found
