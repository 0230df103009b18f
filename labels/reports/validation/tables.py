"""Every table that sets methods against reference labels."""

from collections.abc import Sequence

from labels.reports.agreement.tables import confusion_rows, pair_rows
from labels.reports.rows import Row, Section
from labels.reports.validation import accuracy, comparison, distribution
from labels.reports.validation.accuracy import DETAIL, RATES, WEIGHTINGS, Outcomes
from labels.reports.validation.labelled_claims import Validation
from labels.stats import rules
from labels.stats.rules import Point
from labels.stats.shares.intervals import DEFAULT, EXACT

ALL_RATES = (*RATES, "decoy_acceptance")
COMPARED_RATES = ("precision", "recall", "decoy_acceptance")


def validation_sections(validation: Validation) -> list[Section]:
    value_match = next(iter(validation.value_match), None)
    found = [
        *distribution.label_sections(validation.subsets, value_match),
        *_point_sections(validation),
    ]
    if validation.primary:
        found += [
            *_comparison_sections(validation, validation.primary),
            *_diagnosis(validation, validation.primary),
        ]
    return [*found, *_model_sections(validation)]


def _point_sections(validation: Validation) -> list[Section]:
    points = validation.each(validation.subsets, list(validation.points.values()))
    found = validation.each(
        validation.subsets, [*validation.points.values(), *validation.value_match]
    )
    counts = ("claims", "traceable", "accepted", "accepted_traceable")
    return [
        Section(
            "operating_points",
            "Operating points, weighted",
            [line for each in found for line in each.rates(ALL_RATES, DEFAULT)],
            "Precision: of the claims that a method accepts, the share that is traceable. "
            "Recall: of the traceable claims, the share that it accepts. Specificity: of the "
            "others, the share that it does not accept. Coverage: the share of all that it "
            "accepts. Decoy acceptance: how often it accepts a made-up value. Not-a-claim is "
            "left out. The intervals speak for new submissions like these.",
            hidden=DETAIL,
        ),
        Section(
            "operating_points_unweighted",
            "Operating points, unweighted",
            [line for each in found for line in each.rates(ALL_RATES, EXACT)],
            "These describe the labelled claims, among which certified ones are usually "
            "over-represented. The exact intervals treat claims as independent.",
            hidden=DETAIL,
        ),
        Section(
            "counts",
            "Counts behind the operating points",
            [line for each in found for line in each.counts(*counts)],
            hidden=(*DETAIL, "status", "weighting"),
        ),
        Section(
            "intervals",
            "The published bootstrap and other intervals, beside the default",
            [line for each in points for line in accuracy.interval_rows(each)],
            "Report the default. The published method resamples submissions; with few of them "
            "it is too narrow, and can have zero width. The first three speak for new "
            "submissions, and the last only for the claims of these submissions.",
            across=("approach",),
            hidden=(*DETAIL, "status"),
        ),
        Section(
            "variants",
            "Precision under stricter readings",
            [r for each in points for r in accuracy.variant_rows(each.subset, each.rule)],
            "With certified not-a-claims counted as errors; and, where labels say which "
            "values are derived by arithmetic, with those left out.",
            across=("variant", "weighting"),
            hidden=(*DETAIL, "metric"),
        ),
    ]


def _comparison_sections(validation: Validation, primary: Point) -> list[Section]:
    baseline = validation.points[primary]
    subsets = list(dict.fromkeys([validation.held_out, validation.whole]))
    others = [rule for rule in validation.methods if rule is not baseline]
    steps = validation.each([validation.whole], rules.ablation_rules(validation.claims, primary))
    return [
        _side_by_side(
            "ablation",
            f"What each part of {primary.name} adds",
            steps,
            "From any matching value, to a match outside bulk data, to the context score or "
            "the decoy test alone, to both.",
        ),
        _side_by_side(
            "comparison",
            "All methods against the reference labels",
            validation.each(subsets, validation.methods),
            "A model rater accepts a claim by labelling it traceable. Two names joined by "
            "“and” accept it when both do.",
        ),
        Section(
            "differences",
            f"Each method minus {primary.name}, on the same claims",
            [
                r
                for s in subsets
                for m in others
                for r in comparison.difference_rows(s, m, baseline)
            ],
            "An interval that holds 0 leaves open which is better. The intervals speak for "
            "new submissions, and are not corrected for the number of comparisons.",
            hidden=DETAIL,
        ),
    ]


def _diagnosis(validation: Validation, primary: Point) -> list[Section]:
    found = validation.each(validation.subsets, [validation.points[primary]])
    uncertified: list[Row] = []
    for each in found:
        uncertified += each.counts("uncertified", "uncertified_traceable")
        uncertified += [each.rate("uncertified_traceable_share", i) for i in WEIGHTINGS.values()]
    return [
        Section(
            "uncertified",
            "Uncertified claims that are traceable",
            uncertified,
            "Not certified does not mean false.",
            hidden=DETAIL,
        ),
        Section(
            "misses",
            "Why traceable claims were missed",
            [line for each in found for line in comparison.miss_rows(each, primary)],
            "Each claim counts once, under the first cause that applies.",
            across=("cause",),
            hidden=(*DETAIL, "metric", "status"),
        ),
        Section(
            "agents",
            "Traceability and recall by agent",
            validation.by_agent,
            "The traceable share is weighted and speaks for that agent's submissions here. "
            "Recall is unweighted. Fisher's exact test, two-sided, sets it against the recall "
            "for all other agents; it treats claims as independent and is not corrected for "
            "the number of agents.",
            hidden=(*DETAIL, "weighting"),
        ),
    ]


def _model_sections(validation: Validation) -> list[Section]:
    second_opinions = [
        line
        for subset in dict.fromkeys([validation.held_out, validation.whole])
        for model in validation.models
        if validation.primary
        for line in comparison.second_opinion_rows(
            subset, model, validation.points[validation.primary]
        )
    ]
    return [
        Section(
            "model_agreement",
            "Model raters against the reference labels",
            [line for pair in validation.model_pairs for line in pair_rows(pair, validation.seed)],
            "On real claims. Model labels never enter the reference.",
            hidden=("pass",),
        ),
        Section(
            "model_confusion",
            "Model raters' confusion matrices",
            [line for pair in validation.model_pairs for line in confusion_rows(pair)],
            "Lines are the reference labels, and columns the model's.",
            across=("second_label",),
            hidden=("metric", "pass"),
        ),
        Section(
            "second_opinion",
            "Precision of model raters on uncertified claims",
            second_opinions,
            across=("weighting",),
            hidden=(*DETAIL, "metric"),
        ),
    ]


def _side_by_side(name: str, title: str, found: Sequence[Outcomes], explanation: str) -> Section:
    rows: list[Row] = []
    for each in found:
        rows += each.counts("accepted", "accepted_traceable")
        rows += each.rates(COMPARED_RATES, EXACT)
        rows += each.rates(COMPARED_RATES, DEFAULT)
    return Section(name, title, rows, explanation, hidden=DETAIL)
