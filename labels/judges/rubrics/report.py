"""Rubric scores: the quality of each finding, the score of each task, and systems compared."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.judges import sentences
from labels.judges.records import RUN, Judgments
from labels.judges.rubrics.formula import ScoredFinding, run_score
from labels.judges.rubrics.rubric import Rubric, read_rubric
from labels.plurals import counted
from labels.reports.methods import describe_run
from labels.reports.plots import interval_plot
from labels.reports.rows import Report, Row, Section, groups, row
from labels.reports.sentences import with_limits
from labels.stats.estimates import Estimate
from labels.stats.significance import holm, mean_with_interval, tost, wilcoxon

FINDING = [*RUN, "finding"]
MARGIN = 4.0
ALPHA = 0.05
METHODS = (
    "A finding's claim quality is the sum of weight × level over the rubric's items, out of 100. "
    "The task score is clamp(0.6·S1 + 0.2·S2 + yield + target − penalty, 0, 100) over the "
    "distinct findings, or the quality of a submission that was graded as a whole. "
    "Systems are compared on the tasks that all of them ran, with Student's t "
    "intervals, two-sided Wilcoxon signed-rank tests with zeros dropped, Holm's correction, and "
    "two one-sided paired t tests of equivalence at the 0.05 level. Judges and scoring stages "
    "are never mixed."
)


def score_report(
    judgments: Judgments, rubric: Rubric | None = None, *, margin: float = MARGIN
) -> Report:
    """Scores worked out afresh from the item levels. `margin` is that of the equivalence test."""
    if judgments.runs.empty:
        raise InputError(
            "These files hold no rubric levels or task scores. For verdicts of pass or fail, "
            "use `whichrun judges audit`."
        )
    rubric = rubric or read_rubric()
    answers = rubric.rate(judgments.levels)
    runs = task_scores(judgments, answers)
    points = answers.groupby([*FINDING, "dimension"], sort=False, as_index=False)["points"].sum()
    points = points.merge(runs[[*RUN, "agent", "task"]], on=RUN)
    systems, pairs, summary = list[Row](), list[Row](), list[str]()
    for about, own in groups(runs, "judge", "stage"):
        scores = _complete_tasks(own)
        systems += _system_rows(scores, about)
        pairs += _pair_rows(scores, margin, about)
        summary += _headlines(scores, own, about)
    dimensions = list(_dimension_rows(points, rubric))
    sections = [
        Section("systems", "Mean task score", systems),
        Section(
            "pairs",
            "Systems compared, task by task",
            pairs,
            f"Equivalent means within ±{margin:g} points.",
        ),
        Section(
            "dimensions",
            "Dimension scores",
            dimensions,
            "Mean points of a task's findings, averaged over tasks.",
        ),
        Section("tasks", "Task scores", list(_task_rows(runs))),
        Section(
            "findings",
            "Claim quality of each finding",
            list(_finding_rows(points)),
            across=("dimension",),
            hidden=("metric",),
        ),
    ]
    plots = [
        *interval_plot(
            "Mean task score", systems, "mean_score", by="agent", series="judge", axis="Task score"
        ),
        *interval_plot(
            "Dimension scores",
            dimensions,
            "dimension_score",
            by="dimension",
            series="agent",
            axis="Points",
        ),
    ]
    if lacking := len(points[FINDING].drop_duplicates()) * len(rubric.items) - len(answers):
        summary.append(f"Items with no level count as not met. There are {lacking:,} of them.")
    methods = [METHODS, describe_run(None, "statsmodels")]
    return sentences.model_labelled(Report("Rubric scores", sections, summary, methods, plots))


def task_scores(judgments: Judgments, answers: pd.DataFrame) -> pd.DataFrame:
    """Each run with its agent, task, terms and score. `answers` are its levels, rated."""
    facts = judgments.submissions[["submission", "agent", "task"]]
    runs = _runs(judgments.runs, _findings(answers)).merge(facts, on="submission", how="left")
    runs = runs.astype({"agent": object, "task": object})
    return runs.fillna({"agent": "(unnamed)", "task": runs["submission"]})


def _findings(answers: pd.DataFrame) -> pd.DataFrame:
    return answers.groupby(FINDING, sort=False, as_index=False).agg(
        quality=("points", "sum"),
        duplicates=("duplicates", "first"),
        refutations=("refutations", "first"),
    )


def _runs(runs: pd.DataFrame, findings: pd.DataFrame) -> pd.DataFrame:
    by_run = defaultdict(list)
    for found in findings.to_dict("records"):
        by_run[tuple(found[key] for key in RUN)].append(ScoredFinding.of(found))
    scored = []
    for run in runs.to_dict("records"):
        own = by_run[tuple(run[key] for key in RUN)]
        if own or pd.notna(run["target"]):
            score, terms = run_score(own, 0.0 if pd.isna(run["target"]) else float(run["target"]))
            scored.append({**run, "terms": terms, "score": score})
        else:
            scored.append({**run, "terms": {}, "score": run["stored_score"]})
    return pd.DataFrame(scored)


def _complete_tasks(runs: pd.DataFrame) -> pd.DataFrame:
    """Scores with a row for each task that every system ran, and the best system first."""
    scores = runs.pivot_table(index="task", columns="agent", values="score").dropna()
    return scores[scores.mean().sort_values(ascending=False, kind="stable").index]


def _system_rows(scores: pd.DataFrame, about: dict[str, Any]) -> Iterator[Row]:
    for agent in scores:
        yield row("mean_score", mean_with_interval(scores[agent]), **about, agent=agent)
        yield row("tasks", len(scores), **about, agent=agent)


def _pair_rows(scores: pd.DataFrame, margin: float, about: dict[str, Any]) -> Iterator[Row]:
    differences = {(a, b): scores[a] - scores[b] for a, b in combinations(scores, 2)}
    p_values = [wilcoxon(difference)[1] for difference in differences.values()]
    for (pair, difference), p, corrected in zip(
        differences.items(), p_values, holm(p_values), strict=True
    ):
        keys = {**about, "agent": pair[0], "other_agent": pair[1]}
        equivalence = tost(difference, margin)
        yield row("difference", mean_with_interval(difference), **keys)
        yield row("wilcoxon_p", p, **keys)
        yield row("holm_p", corrected, **keys)
        yield row("tost_p", equivalence, **keys)
        shown = equivalence if equivalence.value is None else equivalence.value < ALPHA
        yield row("equivalent", shown, **keys)


def _dimension_rows(points: pd.DataFrame, rubric: Rubric) -> Iterator[Row]:
    weights = rubric.items.groupby("dimension", sort=False)["weight"].sum()
    for about, own in groups(points, "judge", "stage", "agent"):
        table = own.pivot_table(
            index=["task", "submission", "finding"], columns="dimension", values="points"
        )
        tasks = table.reindex(columns=weights.index).fillna(0).groupby("task").mean()
        for name, weight in weights.items():
            yield row("dimension_score", mean_with_interval(tasks[name]), **about, dimension=name)
            yield row("out_of", weight, **about, dimension=name)
        yield row(
            "claim_quality", mean_with_interval(tasks.sum(axis="columns")), **about, dimension="all"
        )


def _task_rows(runs: pd.DataFrame) -> Iterator[Row]:
    keys = ["judge", "stage", "agent", "task"]
    keys += ["submission"] if runs.duplicated(keys).any() else []
    for run in runs.to_dict("records"):
        about = {key: run[key] for key in keys}
        differs = pd.notna(run["stored_score"]) and abs(run["stored_score"] - run["score"]) > 0.011
        note = f"The file itself states {run['stored_score']:g}." if differs else None
        yield row("task_score", Estimate(run["score"], note=note), **about)
        yield from (row(term, value, **about) for term, value in run["terms"].items())


def _finding_rows(points: pd.DataFrame) -> Iterator[Row]:
    for about, own in groups(points, *FINDING):
        yield row("claim_quality", float(own["points"].sum()), **about, dimension="all")
        for name, value in zip(own["dimension"], own["points"], strict=True):
            yield row("dimension_score", value, **about, dimension=name)


def _headlines(scores: pd.DataFrame, runs: pd.DataFrame, about: dict[str, Any]) -> Iterator[str]:
    stage = "" if about["stage"] == "given" else f", {about['stage']} stage"
    if len(scores):
        means = (
            f"{name} {with_limits(mean_with_interval(scores[name]), '.2f')}" for name in scores
        )
        tasks = counted(len(scores), "task")
        yield f"Mean score over {tasks} ({about['judge']}{stage}): {'; '.join(means)}."
    for terms, count in runs["left_out"].value_counts().items():
        yield (
            f"{about['judge']}'s score is not the benchmark's official one. "
            f"Left out in {counted(count, 'run')}: {terms}."
        )
    if left_out := runs["task"].nunique() - len(scores):
        yield f"Tasks that not every system ran are left out of the means: {left_out} of them."
    if runs.duplicated(["agent", "task"]).any():
        yield "Where a system ran a task more than once, its runs are averaged."
