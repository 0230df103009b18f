"""Judges against people's labels on a sample of criteria: who is closer, and the corrected rate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from labels.analysis.intervals import DEFAULT_SEED, WITHIN, Sample
from labels.analysis.rows import Estimate, Report, Row, Section, row, undefined
from labels.judges import wording
from labels.judges.plots import interval_plot
from labels.judges.records import Undetermined
from labels.judges.sampling import KEY
from labels.judges.schemes import FAIL, NOT_APPLICABLE, PASS, UNDETERMINED
from labels.judges.shares import bounded_mean, clustered_kappa, signed_mean
from labels.schemes import Scheme

ALL = "(all)"
METHODS = (
    "Criteria were stratified by the judges' verdicts, and a labelled criterion weighs its "
    "stratum's size over the number labelled in it. Accuracy is the weighted share on which a "
    "judge gives the people's label. Its interval, and those of leniency and κ, treat submissions "
    "as clusters and speak for new ones. The corrected figure is the judge's own over all "
    "criteria plus the weighted mean of people's differences from it; its interval speaks for "
    "these submissions and takes people's labels as right."
)


@dataclass(frozen=True)
class Scale:
    """What each label is worth, from 0 to 1. Rubric levels are ordered; statuses are not."""

    worth: dict[str, float]
    ordered: bool

    @classmethod
    def of(cls, scheme: Scheme, undetermined: Undetermined) -> "Scale":
        levels = {c.name: c.level for c in scheme.choices if c.level is not None}
        if not levels:
            return cls({PASS: 1, FAIL: 0, UNDETERMINED: float(undetermined != "failed")}, False)
        low, high = min(levels.values()), max(levels.values())
        return cls({name: (level - low) / (high - low) for name, level in levels.items()}, True)

    @property
    def part(self) -> str:
        return "dimension" if self.ordered else "family"

    @property
    def metric(self) -> str:
        return "score" if self.ordered else "pass_rate"


def calibrate_judges(
    criteria: pd.DataFrame,
    verdicts: pd.DataFrame,
    people: pd.DataFrame,
    scheme: Scheme,
    *,
    undetermined: Undetermined = "failed",
    seed: int = DEFAULT_SEED,
) -> Report:
    """Set each judge's verdicts against people's labels.

    `criteria` is the population that was sampled, with each one's `family`, `stratum`, `finding`
    and the `points` it is worth. `verdicts` has `judge` and `label`, and `people` has `label`.
    All three name a criterion by `submission` and `criterion`.
    """
    scale = Scale.of(scheme, undetermined)
    labelled = people[[*KEY, "label"]].rename(columns={"label": "people"})
    sample = criteria.dropna(subset=["stratum"]).merge(labelled, on=KEY)
    if sample.empty:
        waiting = "No criterion has a label from people yet, so the judges cannot be compared."
        return Report("Judges against people", [], [waiting])
    sizes = criteria["stratum"].value_counts() / sample["stratum"].value_counts()
    sample = sample.assign(weight=sample["stratum"].map(sizes).astype(float))
    verdicts = verdicts.loc[verdicts["label"].ne(NOT_APPLICABLE), ["judge", *KEY, "label"]]
    judged = sample.merge(verdicts, on=KEY).sort_values("judge", kind="stable")
    covered = criteria.assign(covered=criteria["stratum"].isin(sample["stratum"]))
    closeness = list(_closeness_rows(judged, scale, seed))
    contrasts = list(_contrasts(judged))
    corrected = list(_corrected_rows(covered.merge(verdicts, on=KEY), len(criteria), judged, scale))
    gaps = [row("accuracy_difference", gap, judge=a, other_judge=b) for a, b, gap in contrasts]
    noun = scale.metric.replace("_", " ")
    sections = [
        Section(
            "judge_accuracy",
            "Judges against people",
            closeness,
            "Leniency above 0 means that the judge is more generous than people.",
        ),
        Section(
            "judge_contrasts", "Which judge is closer", gaps, "On the criteria that both judged."
        ),
        Section("judge_corrected", f"The {noun}, corrected by people's labels", corrected),
    ]
    summary = [
        *_headlines(closeness, contrasts),
        *_corrections(corrected, scale),
        *_limits(covered),
    ]
    counting = "" if scale.ordered else f"{wording.CONVENTIONS[undetermined].split(',')[0]}. "
    summary.append(counting + wording.MODEL_LABELLED)
    plots = interval_plot(
        "Accuracy against people",
        closeness,
        "accuracy",
        by=scale.part,
        series="judge",
        axis="Weighted accuracy",
    )
    return Report(
        "Judges against people", wording.model_labelled(sections), summary, [METHODS], plots
    )


def _parts(rows: pd.DataFrame) -> list[tuple[Any, pd.DataFrame]]:
    return [(ALL, rows), *(rows.groupby("family") if rows["family"].nunique() > 1 else ())]


def _sample(rows: pd.DataFrame, seed: int = DEFAULT_SEED) -> Sample:
    return Sample(rows["submission"], rows["weight"], seed=seed)


def _generosity(rows: pd.DataFrame, scale: Scale) -> Any:
    return (rows["label"].map(scale.worth) - rows["people"].map(scale.worth)).to_numpy(float)


def _closeness_rows(judged: pd.DataFrame, scale: Scale, seed: int) -> Iterator[Row]:
    levels = list(scale.worth) if scale.ordered else None
    for family, part in _parts(judged):
        for judge, own in part.groupby("judge"):
            about, sample = {scale.part: family, "judge": judge}, _sample(own, seed)
            kappa = clustered_kappa(sample, own["label"], own["people"], levels)
            yield row("criteria", len(own), **about)
            yield row("accuracy", bounded_mean(sample, own["label"].eq(own["people"])), **about)
            yield row("weighted_kappa" if levels else "kappa", kappa, **about)
            yield row("leniency", signed_mean(sample, _generosity(own, scale)), **about)


def _contrasts(judged: pd.DataFrame) -> Iterator[tuple[str, str, Estimate]]:
    """Each pair of judges, the more accurate first, with their paired difference."""
    right = judged.assign(right=judged["label"].eq(judged["people"]).astype(float))
    table = right.pivot(index=[*KEY, "weight"], columns="judge", values="right")
    for pair in combinations(table.columns, 2):
        both = table[list(pair)].dropna()
        if len(both):
            sample = _sample(both.index.to_frame())
            gaps = (both[pair[0]] - both[pair[1]]).to_numpy()
            first, second = pair if gaps @ sample.weights >= 0 else pair[::-1]
            yield first, second, signed_mean(sample, both[first] - both[second])


def _corrected_rows(
    everything: pd.DataFrame, total: int, judged: pd.DataFrame, scale: Scale
) -> Iterator[Row]:
    # A rater who saw only the sample has no rate of its own to correct.
    complete = everything[everything.groupby("judge")["label"].transform("size").eq(total)]
    for family, part in _parts(complete):
        sampled = judged if family == ALL else judged[judged["family"].eq(family)]
        for judge, own in part.groupby("judge"):
            about = {scale.part: family, "judge": judge}
            points = own["points"].sum()
            if not points:
                continue
            rate = float(own["label"].map(scale.worth).astype(float) @ own["points"] / points)
            reach = own.loc[own["covered"], "points"].sum() / points
            estimate = _corrected(rate, reach, sampled[sampled["judge"].eq(judge)], scale)
            unit = points / len(own.groupby(["submission", "finding"])) if scale.ordered else 1
            yield row(scale.metric, rate * unit, **about)
            yield row(f"corrected_{scale.metric}", _times(estimate, unit), **about)


def _corrected(rate: float, reach: float, sampled: pd.DataFrame, scale: Scale) -> Estimate:
    """The difference estimator. `reach` is the share of the criteria that the sample stands for."""
    weights = sampled["weight"] * sampled["points"]
    if not weights.sum():
        return undefined("People have labelled none of these criteria.")
    excess = signed_mean(
        Sample(sampled["submission"], weights), _generosity(sampled, scale), WITHIN
    )
    # Sampling error shrinks to nothing as a stratum comes to be labelled in full.
    unseen = float(np.sqrt(np.average(1 - 1 / sampled["weight"], weights=weights**2)))
    middle, low, high = np.array([excess.value, excess.low, excess.high], float)
    shifts = middle + unseen * np.array([0, high - middle, low - middle])
    value, least, most = map(float, np.clip(rate - reach * shifts, 0, 1))
    if not unseen:
        return Estimate(value, note="No sampling error: all that could be drawn was labelled.")
    return Estimate(value, least, most, excess.interval)


def _times(estimate: Estimate, unit: float) -> Estimate:
    value, low, high = (n and n * unit for n in (estimate.value, estimate.low, estimate.high))
    return Estimate(value, low, high, estimate.interval, estimate.note)


def _overall(rows: Sequence[Row], metric: str) -> dict[str, Estimate]:
    return {
        line["judge"]: Estimate(line["value"], line["low"], line["high"])
        for line in rows
        if line["metric"] == metric and ALL in (line.get("family"), line.get("dimension"))
    }


def _headlines(
    closeness: Sequence[Row], contrasts: Sequence[tuple[str, str, Estimate]]
) -> Iterator[str]:
    for first, second, gap in contrasts:
        lead = wording.with_limits(_times(gap, 100), ".1f", " points of accuracy")
        if abs(gap.value or 0) < 1e-12:
            yield f"{first} and {second} are equally close to people in this sample."
        elif gap.low is not None and gap.low > 0:
            yield f"{first} is closer to people than {second}, by {lead}."
        else:
            yield (
                f"{first} is closer to people than {second} in this sample, by {lead}. "
                "Whether that holds for new submissions takes more labels to settle."
            )
    shares = (
        f"{name} {wording.with_limits(share)}"
        for name, share in _overall(closeness, "accuracy").items()
    )
    yield f"Agreement with people: {'; '.join(shares)}."


def _corrections(rows: Sequence[Row], scale: Scale) -> Iterator[str]:
    noun, form = ("mean claim quality", ".1f") if scale.ordered else ("pass rate", ".1%")
    own = _overall(rows, scale.metric)
    for judge, estimate in _overall(rows, f"corrected_{scale.metric}").items():
        yield (
            f"{judge} gives a {noun} of {wording.with_limits(own[judge], form)}. Corrected by "
            f"people's labels, it is {wording.with_limits(estimate, form)}."
        )


def _limits(criteria: pd.DataFrame) -> Iterator[str]:
    if agreed := int(criteria["stratum"].isna().sum()):
        yield (
            "Only disagreements were drawn, so accuracy, κ and leniency speak of those alone. "
            f"The correction takes the {agreed:,} criteria on which the judges agree as right; "
            "a sample of all criteria would find errors that they share."
        )
    if missed := sorted(set(criteria.loc[~criteria["covered"], "stratum"].dropna())):
        yield f"Not covered by any label, and left as each judge has them: {', '.join(missed)}."
