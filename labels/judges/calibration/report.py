"""Judges against people's labels on a sample of criteria: who is closer, and the corrected rate."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import pandas as pd

from labels.judges import sentences
from labels.judges.calibration.correction import ALL, TASK_FACTS, Scale, by_family, corrected_rows
from labels.judges.calibration.draw import KEY
from labels.judges.records import Undetermined
from labels.judges.schemes import NOT_APPLICABLE, as_counted
from labels.reports.plots import interval_plot
from labels.reports.rows import Report, Row, Section, having, row
from labels.reports.sentences import with_limits
from labels.schemes import Scheme
from labels.stats.coefficients import Weighting, clustered_kappa
from labels.stats.estimates import Estimate, scaled
from labels.stats.shares.differences import signed_mean
from labels.stats.shares.intervals import DEFAULT_SEED, Sample
from labels.stats.shares.means import bounded_mean

CORRECTED = {
    "pass_rate": "pass rate",
    "score": "mean claim quality",
    "task_score": "mean task score",
}
METHODS = (
    "Criteria were stratified by the judges' verdicts, and a labelled criterion weighs its "
    "stratum's size over the number labelled in it. Accuracy is the weighted share on which a "
    "judge gives the people's label. Its interval, and those of leniency and κ, treat submissions "
    "as clusters and speak for new ones. The corrected figure takes each stratum at people's mean "
    "answer in it, and combines the strata's Jeffreys limits; it speaks for these submissions "
    "and takes people's labels as right."
)


def calibrate_judges(
    criteria: pd.DataFrame,
    verdicts: pd.DataFrame,
    people: pd.DataFrame,
    scheme: Scheme,
    *,
    undetermined: Undetermined = "failed",
    judges: Sequence[str] = (),
    seed: int = DEFAULT_SEED,
) -> Report:
    """Set each judge's verdicts against people's labels.

    `criteria` is the population that was sampled, with each one's `family`, `stratum`, `finding`
    and the `points` it is worth. `verdicts` has `judge` and `label`, and `people` has `label`.
    All three name a criterion by `submission` and `criterion`. The first sentence is about
    `judges`, those that the sample was drawn for; by default, about all.
    """
    scale = Scale.of(scheme)
    people, verdicts = (t.replace({"label": as_counted(undetermined)}) for t in (people, verdicts))
    labelled = people[[*KEY, "label"]].rename(columns={"label": "people"})
    sample = criteria.dropna(subset=["stratum"]).merge(labelled, on=KEY)
    if sample.empty:
        waiting = "No criterion has a label from people yet, so the judges cannot be compared."
        return Report("Judges against people", [], [waiting])
    sizes = criteria["stratum"].value_counts() / sample["stratum"].value_counts()
    sample = sample.assign(weight=sample["stratum"].map(sizes).astype(float))
    verdicts = verdicts[verdicts["label"].ne(NOT_APPLICABLE)]
    judged = sample.merge(verdicts[["judge", *KEY, "label"]], on=KEY).sort_values(
        "judge", kind="stable"
    )
    covered = criteria.assign(covered=criteria["stratum"].isin(sample["stratum"]))
    closeness = list(_closeness_rows(judged, scale, seed))
    contrasts = list(_contrasts(judged))
    answered = criteria.merge(sample[[*KEY, "people"]], on=KEY, how="left")
    corrected = list(corrected_rows(_population_verdicts(answered, verdicts), scale))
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
        *_headlines(closeness, contrasts, judges),
        *_corrections(corrected, scale),
        *_limits(covered),
    ]
    counting = "" if scale.ordered else f"{sentences.CONVENTIONS[undetermined].split(',')[0]}."
    plots = interval_plot(
        "Accuracy against people",
        closeness,
        "accuracy",
        by=scale.part,
        series="judge",
        axis="Weighted accuracy",
    )
    front = replace(sections[0], rows=having(closeness, **{scale.part: ALL}), hidden=(scale.part,))
    report = Report(
        "Judges against people",
        sections,
        summary,
        [METHODS],
        [replace(plot, leads=True) for plot in plots],
        [front],
    )
    return sentences.model_labelled(report, counting)


def _sample(rows: pd.DataFrame, seed: int = DEFAULT_SEED) -> Sample:
    return Sample(rows["submission"], rows["weight"], seed=seed)


def _generosity(rows: pd.DataFrame, scale: Scale) -> Any:
    return (rows["label"].map(scale.worth) - rows["people"].map(scale.worth)).to_numpy(float)


def _closeness_rows(judged: pd.DataFrame, scale: Scale, seed: int) -> Iterator[Row]:
    levels = list(scale.worth) if scale.ordered else None
    weighting: Weighting = "linear" if scale.ordered else None
    for family, part in by_family(judged):
        for judge, own in part.groupby("judge"):
            about, sample = {scale.part: family, "judge": judge}, _sample(own, seed)
            kappa = clustered_kappa(sample, own["label"], own["people"], levels, weighting)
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


def _population_verdicts(criteria: pd.DataFrame, verdicts: pd.DataFrame) -> pd.DataFrame:
    """A rater who saw only the sample has no rate of its own to correct."""
    said = verdicts.reindex(columns=["judge", *KEY, "label", *TASK_FACTS])
    every = criteria.drop(columns=TASK_FACTS, errors="ignore").merge(said, on=KEY)
    return every[every.groupby("judge")["label"].transform("size").eq(len(criteria))]


def _overall(rows: Sequence[Row], metric: str) -> dict[str, Estimate]:
    return {
        line["judge"]: Estimate(line["value"], line["low"], line["high"])
        for line in rows
        if line["metric"] == metric and ALL in (line.get("family"), line.get("dimension"))
    }


def _headlines(
    closeness: Sequence[Row], contrasts: Sequence[tuple[str, str, Estimate]], judges: Sequence[str]
) -> Iterator[str]:
    def own(*names: str) -> bool:
        return not judges or set(names) <= set(judges)

    shares = sorted(_overall(closeness, "accuracy").items(), key=lambda share: not own(share[0]))
    yield from (_closer(*each) for each in contrasts if own(*each[:2]))
    yield f"Agreement with people: {'; '.join(f'{n} {with_limits(s)}' for n, s in shares)}."
    yield from (_closer(*each) for each in contrasts if not own(*each[:2]))


def _closer(first: str, second: str, gap: Estimate) -> str:
    lead = with_limits(scaled(gap, 100), ".1f", " points of accuracy")
    if abs(gap.value or 0) < 1e-12:
        return f"{first} and {second} are equally close to people in this sample."
    if gap.low is not None and gap.low > 0:
        return f"{first} is closer to people than {second}, by {lead}."
    return (
        f"{first} is closer to people than {second} in this sample, by {lead}. "
        "Whether that holds for new submissions takes more labels to settle."
    )


def _corrections(rows: Sequence[Row], scale: Scale) -> Iterator[str]:
    form = ".1f" if scale.ordered else None
    for metric, noun in CORRECTED.items():
        own = _overall(rows, metric)
        for judge, estimate in _overall(rows, f"corrected_{metric}").items():
            yield (
                f"{judge} gives a {noun} of {with_limits(own[judge], form)}. Corrected "
                f"by people's labels, it is {with_limits(estimate, form)}."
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
