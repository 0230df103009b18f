"""Two judges' levels on the same rubric items: agreement, leniency and task scores."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.judges import sentences
from labels.judges.comparison.agreement import side_by_side
from labels.judges.comparison.rankings import agent_scores, ranking_sections, ranking_sentences
from labels.judges.records import Judgments
from labels.judges.rubrics.report import task_scores
from labels.judges.rubrics.rubric import Rubric
from labels.plurals import counted
from labels.reports.methods import describe_run
from labels.reports.plots import scatter_plot
from labels.reports.rows import Report, Row, Section, groups, row
from labels.reports.sentences import with_limits
from labels.stats.coefficients import clustered_kappa
from labels.stats.shares.intervals import Sample
from labels.stats.significance import mean_with_interval, wilcoxon

ITEM = ["stage", "submission", "finding", "criterion"]
METHODS = (
    "Only items that both judges answered at the same stage are compared. κ has linear weights, "
    "and its interval resamples submissions. Differences are taken within each submission, with "
    "Student's t intervals and a two-sided Wilcoxon test with zeros dropped."
)


def level_comparison(
    judgments: Judgments, first: str, second: str, rubric: Rubric, seed: int
) -> Report:
    answers = rubric.rate(judgments.levels[judgments.levels["judge"].isin([first, second])])
    items = side_by_side(answers, first, second, ITEM)
    if items.empty:
        raise InputError(
            f"{first} and {second} have no item in common at the same stage. "
            "Give a submission and its findings the same names for both."
        )
    # "final", which sorts before "first", replaces it and is no further evidence.
    stage = min(items["stage"].unique())
    items = items[items["stage"] == stage]
    runs = side_by_side(task_scores(judgments, answers), first, second, ITEM[:2])
    runs = runs[runs["stage"] == stage]
    about = {"judge": first, "other_judge": second, "stage": stage}
    agents, gap = agent_scores(runs), runs["score_other"] - runs["score"]
    overall = [
        row("submissions", len(runs), **about),
        row("score_difference", mean_with_interval(gap), **about),
        row("p_value", wilcoxon(gap)[1], **about),
    ]
    sections = [
        Section(
            "levels",
            "Agreement on levels",
            list(_agreement_rows(items, rubric, seed, about)),
            f"The difference is {second}'s mean level less {first}'s. Above 0, {second} is more "
            "generous.",
        ),
        Section("task_scores", "Task scores", overall),
        *ranking_sections(agents, first, second),
    ]
    same = items["level"].eq(items["level_other"]).mean()
    summary = [
        f"{first} and {second} gave the same level to {same:.0%} of {counted(len(items), 'item')}. "
        f"On {counted(len(runs), 'submission')}, the task score by {second} differs from that by "
        f"{first} by {with_limits(mean_with_interval(gap), '+.1f', ' points')}.",
        *ranking_sentences(agents),
    ]
    if alone := len(answers) - 2 * len(items):
        summary.append(f"Left out, as not both gave them at this stage: {counted(alone, 'level')}.")
    axes = (("score", f"Task score by {first}"), ("score_other", f"By {second}"))
    plots = scatter_plot("Each run under both judges", runs, *axes, series="agent", diagonal=True)
    methods = [METHODS, describe_run(seed, "statsmodels")]
    title = f"Judges compared: {first} and {second}"
    return sentences.model_labelled(Report(title, sections, summary, methods, plots))


def _agreement_rows(
    items: pd.DataFrame, rubric: Rubric, seed: int, about: dict[str, Any]
) -> Iterator[Row]:
    for keys, own in [({"dimension": "all"}, items), *groups(items, "dimension")]:
        sample, levels = Sample(own["submission"], seed=seed), (own["level"], own["level_other"])
        gaps = (levels[1] - levels[0]).groupby(own["submission"]).mean()
        kappa = clustered_kappa(sample, *levels, rubric.levels, "linear")
        yield row("items", len(own), **about, **keys)
        yield row("agreement", sample.share(levels[0].eq(levels[1])), **about, **keys)
        yield row("weighted_kappa", kappa, **about, **keys)
        yield row("level_difference", mean_with_interval(gaps), **about, **keys)
