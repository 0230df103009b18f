"""A judge's pass rate or scores, corrected by people's labels on a stratified sample."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from labels.judges.rubrics.formula import ScoredFinding, run_score
from labels.judges.schemes import FAIL, PASS
from labels.reports.rows import Row, row
from labels.schemes import Scheme
from labels.stats.estimates import Estimate, scaled, undefined
from labels.stats.shares.designs import beta_limits

ALL = "(all)"
JEFFREYS = 0.5
INTERVAL = "stratified-jeffreys"
# What a task score takes from the judge besides the levels. People are not asked about these.
TASK_FACTS = ["target", "duplicates", "refutations"]
CENSUS = "No sampling error: all that could be drawn was labelled."
APPROXIMATE = "Approximate, and tends to be low: unlabelled items count at their stratum's mean."


@dataclass(frozen=True)
class Scale:
    """What each label is worth, from 0 to 1. Rubric levels are ordered; statuses are not."""

    worth: dict[str, float]
    ordered: bool

    @classmethod
    def of(cls, scheme: Scheme) -> "Scale":
        levels = {c.name: c.level for c in scheme.choices if c.level is not None}
        if not levels:
            return cls({PASS: 1, FAIL: 0}, False)
        low, high = min(levels.values()), max(levels.values())
        return cls({name: (level - low) / (high - low) for name, level in levels.items()}, True)

    @property
    def part(self) -> str:
        return "dimension" if self.ordered else "family"

    @property
    def metric(self) -> str:
        return "score" if self.ordered else "pass_rate"


def by_family(rows: pd.DataFrame) -> list[tuple[Any, pd.DataFrame]]:
    return [(ALL, rows), *(rows.groupby("family") if rows["family"].nunique() > 1 else ())]


def corrected_rows(criteria: pd.DataFrame, scale: Scale) -> Iterator[Row]:
    """`criteria` has each judge's `label` on the whole population, and `people` where labelled."""
    criteria = _with_estimates(criteria, scale)
    for family, part in by_family(criteria[criteria["points"].gt(0)]):
        for judge, own in part.groupby("judge"):
            about = {scale.part: family, "judge": judge}
            points = own["points"].sum()
            unit = points / own.groupby(["submission", "finding"]).ngroups if scale.ordered else 1
            corrected = _corrected_mean(own)
            yield row(scale.metric, unit * _mean(own, "judged"), **about)
            yield row(f"corrected_{scale.metric}", scaled(corrected, unit), **about)
            if scale.ordered and family == ALL:
                yield row("task_score", _mean_task_score(own, own["judged"]), **about)
                yield row("corrected_task_score", _corrected_task_score(own, corrected), **about)


def _with_estimates(criteria: pd.DataFrame, scale: Scale) -> pd.DataFrame:
    """`expected` is people's answer, else their mean answer in the stratum, else the judge's."""
    judged, people = (criteria[name].map(scale.worth).astype(float) for name in ("label", "people"))
    strata, points = criteria["stratum"].fillna(""), criteria["points"].where(people.notna())
    means = (people * points).groupby(strata).sum() / points.groupby(strata).sum()
    typical = strata.map(means).astype(float)
    expected = people.fillna(typical).fillna(judged)
    return criteria.assign(judged=judged, people=people, expected=expected, covered=typical.notna())


def _mean(rows: pd.DataFrame, column: str) -> float:
    return float(np.average(rows[column], weights=rows["points"]))


def _corrected_mean(own: pd.DataFrame) -> Estimate:
    """The strata's means, with their limits combined in quadrature (Zou and Donner, 2008)."""
    if own["people"].isna().all():
        return undefined("People have labelled none of these criteria.")
    total, kept = own["points"].sum(), own[~own["covered"]]
    strata = np.array([_stratum(cell) for _, cell in own[own["covered"]].groupby("stratum")])
    value = float((strata[:, 0].sum() + kept["judged"] @ kept["points"]) / total)
    below, above = map(float, np.linalg.norm(strata[:, 1:], axis=0) / total)
    if own.loc[own["covered"], "people"].notna().all():
        return Estimate(value, note=CENSUS)
    return Estimate(value, max(value - below, 0.0), min(value + above, 1.0), INTERVAL)


def _stratum(cell: pd.DataFrame) -> tuple[float, float, float]:
    """The points that people would give a stratum, and how far the limits lie below and above."""
    points, labelled = cell["points"].sum(), cell.dropna(subset=["people"])
    if labelled.empty:  # A family's part of a stratum that was labelled elsewhere.
        mean = _mean(cell, "expected")
        return points * mean, points * mean, points * (1 - mean)
    mean, weights = _mean(labelled, "people"), labelled["points"]
    size, most = weights.sum() ** 2 / (weights**2).sum(), mean * (1 - mean)
    if most > 0:  # Levels between 0 and 1 vary less than a share does, and so say more.
        seen = np.average((labelled["people"] - mean) ** 2, weights=weights)
        size *= most * (size + 1) / (size * seen + most)
    low, high = beta_limits(mean, size, JEFFREYS)
    # Sampling error shrinks to nothing as a stratum comes to be labelled in full.
    reach = points * np.sqrt(1 - len(labelled) / len(cell))
    return points * mean, reach * (mean - low), reach * (high - mean)


def _mean_task_score(own: pd.DataFrame, worth: "pd.Series[float]") -> float:
    qualities = own.assign(quality=own["points"] * worth)
    findings = qualities.groupby(["submission", "finding"], sort=False, as_index=False).agg(
        {"quality": "sum", **dict.fromkeys(TASK_FACTS, "first")}
    )
    runs, targets = defaultdict(list), {}
    for found in findings.astype({"target": float}).fillna({"target": 0}).to_dict("records"):
        runs[found["submission"]].append(ScoredFinding.of(found))
        targets[found["submission"]] = found["target"]
    return float(np.mean([run_score(runs[name], targets[name])[0] for name in runs]))


def _corrected_task_score(own: pd.DataFrame, quality: Estimate) -> Estimate:
    """The limits are the scores that follow from the limits of mean claim quality."""
    if quality.value is None:
        return quality
    value = _mean_task_score(own, own["expected"])
    if quality.low is None or quality.high is None:
        return replace(quality, value=value)
    unlabelled = own["covered"] & own["people"].isna()
    step = unlabelled * own["points"].sum() / own.loc[unlabelled, "points"].sum()
    low, high = (
        _mean_task_score(own, own["expected"] + step * (limit - quality.value))
        for limit in (quality.low, quality.high)
    )
    return Estimate(value, low, high, INTERVAL, APPROXIMATE)
