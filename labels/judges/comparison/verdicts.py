"""Two judges on the same submissions: agreement, leniency, group effects and the ranking."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.judges import sentences
from labels.judges.comparison.agreement import agreement_sections, side_by_side
from labels.judges.comparison.interaction import judge_by_group_effect
from labels.judges.comparison.levels import level_comparison
from labels.judges.comparison.rankings import agent_scores, ranking_sections, ranking_sentences
from labels.judges.consensus import (
    criterion_verdicts,
    integrity_rows,
    submission_sums,
)
from labels.judges.records import Judgments, Undetermined
from labels.judges.rubrics.rubric import Rubric, read_rubric
from labels.plurals import counted
from labels.reports.methods import describe_run
from labels.reports.plots import interval_plot, scatter_plot
from labels.reports.rows import Report, Row, Section, groups, row
from labels.reports.sentences import with_limits
from labels.stats.shares.intervals import DEFAULT_SEED
from labels.stats.significance import kruskal_wallis, mean_with_interval, permutation_p, wilcoxon

METHODS = (
    "Each judge has one verdict a criterion: its stored consensus, or else its commonest status, "
    "where a tie fails. Only criteria that both judged are compared. The Wilcoxon test is "
    "two-sided with zeros dropped. Each permutation test sets a group's mean against the rest "
    "over 20,000 shuffles, with no correction for testing several groups. The GEE is logistic "
    "and exchangeable, clustered by submission, and models the failure of a criterion."
)


def comparison_report(
    judgments: Judgments,
    judges: Sequence[str] = (),
    *,
    undetermined: Undetermined = "failed",
    seed: int = DEFAULT_SEED,
    rubric: Rubric | None = None,
) -> Report:
    """The second of `judges` against the first. They may be left out if the files hold two.

    Their verdicts are compared or, where they gave none, their levels on the `rubric`.
    """
    of_verdicts = {*judgments.verdicts["judge"], *judgments.totals["judge"]}
    if len(judgments.levels) and len(of_verdicts & set(judges or of_verdicts)) < 2:
        first, second = _two_judges(judgments.levels, judges)
        return level_comparison(judgments, first, second, rubric or read_rubric(), seed)
    verdicts = criterion_verdicts(judgments, undetermined)
    sums = submission_sums(judgments, verdicts, undetermined)
    paired = sums[sums["paired"].astype(bool)]
    first, second = _two_judges(sums if judges or paired.empty else paired, judges)
    criteria = side_by_side(verdicts, first, second, ["submission", "criterion"])
    gates = side_by_side(sums, first, second, ["submission", "gate"])
    if gates.empty:
        raise InputError(
            f"{first} and {second} have no submission in common. "
            "Give a submission the same name, or the same agent and task, for both."
        )
    pairs = _pairs(criteria, gates)
    grouping = "vendor" if pairs["vendor"].notna().any() else "agent"
    pairs["group"] = pairs[grouping]
    about = {"judge": first, "other_judge": second}
    counting = {**about, "undetermined": ", ".join(pairs["undetermined"].unique())}
    by_group = list(_group_rows(pairs, seed, counting))
    agents = agent_scores(pairs)
    sections = [
        *agreement_sections(criteria, gates, judgments.overlaps, seed, about),
        Section(
            "leniency",
            "Leniency",
            list(_leniency_rows(pairs, counting)),
            f"The share of integrity criteria that {second} fails, less the share that {first} "
            f"fails. Below 0, {second} is more lenient.",
        ),
        Section("groups", f"Leniency by {grouping}", by_group),
        Section(
            "gee",
            f"Logistic GEE with judge × {grouping} terms",
            judge_by_group_effect(pairs.dropna(subset=["group"]), **counting),
        ),
        *ranking_sections(agents, first, second),
        Section(
            "submissions", "Leniency for each submission", list(_submission_rows(pairs, counting))
        ),
    ]
    axes = (("score", f"Integrity score by {first} (%)"), ("score_other", f"By {second} (%)"))
    plots = [
        *scatter_plot(
            "Each submission under both judges", pairs, *axes, series="group", diagonal=True
        ),
        *interval_plot(
            f"Leniency by {grouping}",
            by_group,
            "leniency_difference",
            by="group",
            series="other_judge",
            axis=f"Share failed, less that of {first}",
        ),
    ]
    convention = sentences.convention(undetermined, pairs["undetermined"])
    summary = [
        *_headlines(pairs, agents, first, second),
        *_unmatched(verdicts[verdicts["judge"].isin([first, second])], criteria),
    ]
    methods = [METHODS, describe_run(seed, "statsmodels")]
    title = f"Judges compared: {first} and {second}"
    return sentences.model_labelled(Report(title, sections, summary, methods, plots), convention)


def _two_judges(rows: pd.DataFrame, named: Sequence[str]) -> tuple[str, str]:
    known = list(rows["judge"].unique())
    chosen = list(dict.fromkeys(named)) or known
    if len(chosen) != 2 or not set(chosen) <= set(known):
        advice = "Name two with --judge." if len(known) > 1 else "Add a second judge's verdicts."
        found = ", ".join(known) or "none"
        raise InputError(f"It takes the verdicts of two judges. Those found: {found}. {advice}")
    return chosen[0], chosen[1]


def _pairs(criteria: pd.DataFrame, gates: pd.DataFrame) -> pd.DataFrame:
    """Each submission's failures under both judges, among the same integrity criteria."""
    pairs = integrity_rows(gates).set_index("submission")
    if len(criteria):
        shared = integrity_rows(criteria)
        shared = shared[shared["counted"].eq(1) & shared["counted_other"].eq(1)]
        counts = shared.groupby("submission")[["counted", "failed", "failed_other"]].sum()
        pairs = pairs.drop(columns=list(counts.columns)).join(counts)
    else:
        pairs = pairs.dropna(subset=["counted", "counted_other"])
        unlike = pairs["counted"].ne(pairs["counted_other"])
        for name in pairs.index[unlike | pairs["undetermined"].ne(pairs["undetermined_other"])]:
            raise InputError(
                f"The judges' sums for {name} count different criteria or treat undetermined "
                "differently. Sum both in the same way, or give their single verdicts."
            )
    pairs = pairs[pairs["counted"].gt(0)].sort_index()
    return pairs.assign(
        difference=(pairs["failed_other"] - pairs["failed"]) / pairs["counted"],
        score=100 - 100 * pairs["failed"] / pairs["counted"],
        score_other=100 - 100 * pairs["failed_other"] / pairs["counted"],
    )


def _leniency_rows(pairs: pd.DataFrame, about: dict[str, Any]) -> Iterator[Row]:
    statistic, p_value = wilcoxon(pairs["difference"])
    about = {**about, "method": "wilcoxon"}
    yield row("submissions", len(pairs), **about)
    yield row("leniency_difference", mean_with_interval(pairs["difference"]), **about)
    yield row("differing", int(pairs["difference"].ne(0).sum()), **about)
    yield row("statistic", statistic, **about)
    yield row("p_value", p_value, **about)


def _group_rows(pairs: pd.DataFrame, seed: int, about: dict[str, Any]) -> Iterator[Row]:
    pairs = pairs.dropna(subset=["group"])
    for keys, own in groups(pairs, "group"):
        keys = {**about, **keys, "method": "permutation"}
        inside = pairs["group"].eq(keys["group"])
        yield row("submissions", len(own), **keys)
        yield row("leniency_difference", mean_with_interval(own["difference"]), **keys)
        yield row("p_value", permutation_p(pairs["difference"], inside, seed=seed), **keys)
    statistic, p_value = kruskal_wallis(pairs["difference"], pairs["group"])
    yield row("p_value", p_value, **about, group="(all)", method="kruskal-wallis")
    yield row("statistic", statistic, **about, group="(all)", method="kruskal-wallis")


def _submission_rows(pairs: pd.DataFrame, about: dict[str, Any]) -> Iterator[Row]:
    for name, pair in pairs.iterrows():
        keys = {**about, "submission": name}
        yield row("counted", int(pair["counted"]), **keys)
        yield row("failed", int(pair["failed"]), **keys)
        yield row("other_failed", int(pair["failed_other"]), **keys)
        yield row("leniency_difference", pair["difference"], **keys)


def _unmatched(verdicts: pd.DataFrame, shared: pd.DataFrame) -> Iterator[str]:
    """Names that differ between the judges' files would otherwise drop out unseen."""
    alone = verdicts.drop_duplicates(["submission", "criterion"], keep=False)
    if len(shared) and len(alone):
        example = alone.iloc[0]
        yield (
            f"Left out, as only one of the two judged them: {counted(len(alone), 'verdict')}, "
            f"such as {example['criterion']} of {example['submission']}."
        )


def _headlines(pairs: pd.DataFrame, agents: pd.DataFrame, first: str, second: str) -> Iterator[str]:
    if len(pairs):
        gap = mean_with_interval(100 * pairs["difference"])
        p_value = wilcoxon(pairs["difference"])[1].value
        test = "" if p_value is None else f"; Wilcoxon p = {p_value:.2g}"
        yield (
            f"On {counted(len(pairs), 'submission')}, the share of integrity criteria that "
            f"{second} fails differs from that of {first} "
            f"by {with_limits(gap, '+.1f', ' points')}{test}."
        )
    yield from ranking_sentences(agents)
