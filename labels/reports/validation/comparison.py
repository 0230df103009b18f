"""Methods against each other, agents against each other, and what was missed."""

from collections.abc import Iterator

import numpy as np

from labels.reports.agreement.tables import Pair
from labels.reports.rows import Row, row
from labels.reports.validation.accuracy import NOTHING_AMONG, SCOPES, WEIGHTINGS, Outcomes
from labels.reports.validation.subsets import EXPLORATORY, Subset, agent_samples
from labels.schemes import CLAIMS
from labels.stats.coefficients import confusion
from labels.stats.estimates import Estimate, undefined
from labels.stats.rules import MODEL_MARK, Point, Rule, column
from labels.stats.shares.differences import paired_difference
from labels.stats.shares.intervals import DEFAULT, WITHIN, clopper_pearson


def difference_rows(subset: Subset, rule: Rule, baseline: Rule) -> Iterator[Row]:
    """On the claims that both methods answered."""
    both = ~np.isnan(rule.claims + baseline.claims)[subset.places[subset.real]]
    one, other = Outcomes(subset, rule, both), Outcomes(subset, baseline, both)
    about = one.about | {"against": baseline.name, "weighting": "weighted"}
    if subset.why_exploratory(baseline):
        about["status"] = EXPLORATORY
    yield row("claims", both.sum(), **about)
    for metric in ("precision", "recall"):
        found = paired_difference(subset.real_sample, one.parts(metric), other.parts(metric))
        yield row(f"{metric}_difference", found, **about, scope=SCOPES[DEFAULT])


def second_opinion_rows(subset: Subset, model: Rule, baseline: Rule) -> Iterator[Row]:
    """How far a model's yes can be trusted on the claims that the baseline leaves uncertified."""
    outcomes = Outcomes(subset, model, baseline.claims[subset.places[subset.real]] == 0)
    rows = [outcomes.rate("precision", interval) for interval in WEIGHTINGS.values()]
    return (line | {"among": f"not certified by {baseline.name}"} for line in rows)


def model_pair(subset: Subset, rater: str) -> Pair:
    real = subset.claims[subset.real]
    matrix = confusion(real["label"], real[f"{rater}_label"], CLAIMS.labels)
    return Pair("reference", f"{rater} {MODEL_MARK}", "final", CLAIMS, matrix)


def agent_rows(outcomes: Outcomes) -> Iterator[Row]:
    """Each agent's traceable share, and its recall against that of all other agents."""
    from scipy.stats import fisher_exact

    found, traceable = outcomes.accepted & outcomes.traceable, outcomes.traceable
    is_traceable = outcomes.subset.traceable[outcomes.subset.real]
    for agent, own, sample in agent_samples(outcomes.subset):
        about = outcomes.about | {"agent": agent, "status": EXPLORATORY, "weighting": "unweighted"}
        hits, total = int(found[own].sum()), int(traceable[own].sum())
        other_hits, others = int(found.sum()) - hits, int(traceable.sum()) - total
        table = [[hits, total - hits], [other_hits, others - other_hits]]
        p = undefined("The test needs traceable claims by this agent and by others.")
        share = sample.share(is_traceable[own], interval=WITHIN)
        yield row("traceable_share", share, **about | {"weighting": "weighted"})
        yield row("traceable", total, **about)
        yield row("recall", clopper_pearson(hits, total, empty=NOTHING_AMONG["recall"]), **about)
        rest = clopper_pearson(other_hits, others, empty="No other agent has a traceable claim.")
        yield row("others_recall", rest, **about, denominator=others)
        yield row("fisher_p", fisher_exact(table).pvalue if total and others else p, **about)


def miss_rows(outcomes: Outcomes, point: Point) -> Iterator[Row]:
    """Each missed traceable claim under the first cause that applies."""
    claims = outcomes.subset.claims
    score, p, matched, other = (
        column(claims, f"{point.scorer}_{name}")[outcomes.subset.real]
        for name in ("score", "p", "matched", "other_best")
    )
    left = outcomes.traceable & ~outcomes.accepted
    known = int((left & ~np.isnan(other)).sum())
    unknown = int(left.sum()) - known
    yield row("missed", left.sum(), **outcomes.about, cause="total")
    for cause, applies in {
        "no non-bulk match": matched == 0,
        "another entry scored best": other == 1,
        "score below τ": (score <= 0) | (score < point.tau),
        "a decoy as good": p > point.rho,
    }.items():
        count = Estimate(int((left & applies).sum()))
        if unknown and cause == "another entry scored best":
            count = (
                count.noting(f"Known only for the {known:,} whose label names an entry.")
                if known
                else undefined("No label says which entry supports a missed claim.")
            )
        yield row("missed", count, **outcomes.about, cause=cause)
        left = left & ~applies
