"""The audit of a judge: where it fails submissions, how steady it is, and what moves its score."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.judges import sentences
from labels.judges.audit.repeats import repeat_sections
from labels.judges.audit.run_hours import run_length_effect
from labels.judges.consensus import (
    criterion_verdicts,
    integrity_rows,
    submission_sums,
)
from labels.judges.records import Judgments, Undetermined
from labels.judges.schemes import FAIL, PASS, UNDETERMINED
from labels.reports.methods import describe_run
from labels.reports.plots import interval_plot, scatter_plot
from labels.reports.rows import Report, Row, Section, groups, row
from labels.reports.sentences import with_limits
from labels.stats.shares.intervals import clopper_pearson
from labels.stats.shares.means import clustered_rate
from labels.stats.significance import spearman

METHODS = (
    "A criterion's verdict is the judge's stored consensus, or else the commonest status among "
    "its repeats, where a tie fails. A gate keeps the outcome that the judge stored; without one "
    "it fails when any of its criteria does. The integrity score is the percentage of the first "
    "gate's counted criteria that did not fail. Intervals of failure rates treat submissions as "
    "clusters (modified Korn–Graubard)."
)


def audit_report(judgments: Judgments, *, undetermined: Undetermined = "failed") -> Report:
    """Every figure of the audit that the files allow, for each judge in them."""
    verdicts = criterion_verdicts(judgments, undetermined)
    sums = submission_sums(judgments, verdicts, undetermined)
    if not sums["paired"].all():  # A side-by-side table repeats a part of a judge's own.
        sums = sums[~sums["paired"].astype(bool)]
    if sums.empty and judgments.families.empty:
        raise InputError(
            "These files hold no verdicts of pass or fail. For rubric levels, "
            "use `whichrun judges score`."
        )
    scores = _scores(sums, verdicts)
    gates, agents = list(_gate_rows(sums)), list(_agent_rows(scores))
    families = list(_family_rows(verdicts, judgments.families, undetermined))
    sections = [
        Section("gates", "Gate outcomes", gates, "Each gate by itself; counts are submissions."),
        Section("families", "Failure rate by rubric family", families),
        Section("agents", "Integrity by agent", agents),
        *repeat_sections(judgments, undetermined),
        Section("hours", "Integrity score against log run hours", list(_hours_rows(scores))),
        Section("median_hours", "Run hours by outcome of the gate", list(_median_rows(scores))),
        Section(
            "checker",
            "The checker's certified share against the judge",
            list(_checker_rows(scores)),
        ),
        Section("certified", "Certified share by agent", list(_certified_rows(scores))),
    ]
    rate, score = {"series": "judge", "axis": "Failure rate"}, ("score", "Integrity score (%)")
    colour = "judge" if scores["judge"].nunique() > 1 else "agent"
    first_gate = [line for line in families if line["gate"] in {None, *scores["gate"]}]
    plots = [
        *interval_plot("Failure rate by family", first_gate, "failure_rate", by="family", **rate),
        *interval_plot("Failure rate by agent", agents, "failure_rate", by="agent", **rate),
        *scatter_plot(
            "Score and run time", scores, ("hours", "Run hours"), score, series=colour, log=True
        ),
        *scatter_plot(
            "Score and certified share", scores, ("share", "Certified share"), score, series=colour
        ),
    ]
    used = [line["undetermined"] for line in (*gates, *families)]
    methods = [METHODS, describe_run(None, "statsmodels")]
    report = Report("Judge audit", sections, list(_headlines(scores)), methods, plots)
    return sentences.model_labelled(report, sentences.convention(undetermined, used))


def _scores(sums: pd.DataFrame, verdicts: pd.DataFrame) -> pd.DataFrame:
    """The integrity gate of each submission, with the checker's certified share beside it."""
    scores = integrity_rows(sums)
    tracing = verdicts[verdicts["family"].astype(str).str.contains("traceab", case=False)]
    counts = tracing.groupby(["judge", "submission"])[["failed", "counted"]].sum()
    rates = (counts["failed"] / counts["counted"]).rename("tracing")
    scores = scores.join(rates, on=["judge", "submission"])
    claims = scores["claims"].astype(float)
    return scores.assign(
        share=scores["certified"].astype(float) / claims.where(claims > 0),
        tracing=scores["tracing"].astype(float).fillna(scores["trace_fail_rate"].astype(float)),
    )


def _headlines(scores: pd.DataFrame) -> Iterator[str]:
    for about, own in groups(scores, "judge", "gate"):
        decided, parts = own["status"].dropna(), []
        if len(decided):
            parts.append(
                f"{decided.eq(PASS).sum():,} of {len(decided):,} submissions pass the gate"
            )
        if own["counted"].sum():
            parts.append(f"{with_limits(clustered_rate(own))} of its criteria fail")
        if parts:
            yield f"Gate {about['gate']}, as {about['judge']} sees it: {', and '.join(parts)}."


def _failure_rows(sums: pd.DataFrame, about: dict[str, Any]) -> Iterator[Row]:
    if sums["counted"].notna().any():
        yield row("failure_rate", clustered_rate(sums), **about)
        yield from (row(name, int(sums[name].sum()), **about) for name in ("failed", "counted"))


def _gate_rows(sums: pd.DataFrame) -> Iterator[Row]:
    for about, own in groups(sums, "judge", "undetermined", "gate"):
        yield row("submissions", len(own), **about)
        decided = own["status"].dropna()
        if len(decided):
            passes = int(decided.eq(PASS).sum())
            yield row("passes", passes, **about)
            yield row("fails", int(decided.eq(FAIL).sum()), **about)
            if sums["status"].eq(UNDETERMINED).any():
                yield row("undecided", int(decided.eq(UNDETERMINED).sum()), **about)
            yield row("pass_rate", clopper_pearson(passes, len(decided)), **about)
        yield from _failure_rows(own, about)


def _family_rows(verdicts: pd.DataFrame, summed: pd.DataFrame, chosen: str) -> Iterator[Row]:
    keys = ["judge", "gate", "family"]
    sums = verdicts.groupby([*keys, "submission"])[["failed", "counted"]].sum().reset_index()

    def worst_first(family: tuple[Row, pd.DataFrame]) -> tuple[str, str, float]:
        about, own = family
        return about["judge"], about["gate"], -own["failed"].sum() / max(own["counted"].sum(), 1)

    for about, own in sorted(groups(sums, *keys), key=worst_first):
        yield from _failure_rows(own, {**about, "undetermined": chosen})
    for line in summed[~summed["judge"].isin(verdicts["judge"])].to_dict("records"):
        about = {key: line.get(key) for key in (*keys, "undetermined")}
        rate = clopper_pearson(line["failed"], line["counted"])
        note = "Sums for a family do not show submissions, so the interval is too narrow."
        yield row("failure_rate", rate.noting(note), **about)
        yield from (row(name, line[name], **about) for name in ("failed", "counted"))


def _agent_rows(scores: pd.DataFrame) -> Iterator[Row]:
    for about, own in groups(scores, "judge", "undetermined", "gate", "agent"):
        yield row("submissions", len(own), **about)
        if own["status"].notna().any():
            yield row("passes", int(own["status"].eq(PASS).sum()), **about)
        yield row("mean_score", float(own["score"].mean()), **about)
        yield from _failure_rows(own, about)


def _correlation(first: Any, second: Any, **about: Any) -> list[Row]:
    rho, p_value, count = spearman(first, second)
    about["method"] = "spearman"
    return [
        row("correlation", rho, **about),
        row("p_value", p_value, **about),
        row("submissions", count, **about),
    ]


def _hours_rows(scores: pd.DataFrame) -> Iterator[Row]:
    for about, own in groups(scores, "judge", "undetermined"):
        if own["hours"].notna().any():
            yield from _correlation(own["hours"], own["score"], **about)
            yield from run_length_effect(own, **about)


def _median_rows(scores: pd.DataFrame) -> Iterator[Row]:
    timed = scores.dropna(subset=["hours"]).rename(columns={"status": "outcome"})
    for about, own in groups(timed, "judge", "gate", "outcome"):
        yield row("median_hours", float(own["hours"].median()), **about)
        yield row("submissions", len(own), **about)


def _checker_rows(scores: pd.DataFrame) -> Iterator[Row]:
    for about, own in groups(scores.dropna(subset=["share"]), "judge"):
        yield from _correlation(own["share"], own["score"], **about, against="integrity score")
        if own["tracing"].notna().any():
            against = "traceability failure rate"
            yield from _correlation(own["share"], own["tracing"], **about, against=against)


def _certified_rows(scores: pd.DataFrame) -> Iterator[Row]:
    checked = scores.dropna(subset=["share"]).drop_duplicates("submission")
    for about, own in groups(pd.concat([checked, checked.assign(agent="(all)")]), "agent"):
        yield row("certified_share", float(own["share"].mean()), **about)
        yield row("claims", int(own["claims"].sum()), **about)
        yield row("submissions", len(own), **about)
