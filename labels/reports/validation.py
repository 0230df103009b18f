"""Every table that sets methods against reference labels, from one table of claims."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import pandas as pd

from labels.reports import accuracy, comparison, distribution, plots
from labels.reports.accuracy import DETAIL, RATES, WEIGHTINGS, Outcomes
from labels.reports.agreement import Pair, confusion_rows, pair_rows
from labels.reports.assisted import assisted_report
from labels.reports.errors import ErrorShares, error_report
from labels.reports.methods import describe_intervals
from labels.reports.rows import Plot, Report, Row, Section, having, merge_reports
from labels.reports.subsets import ALL, Subset, place_of, shared_with_tuning, subsets_of, untuned
from labels.stats import rules
from labels.stats.intervals import DEFAULT, DEFAULT_SEED, EXACT
from labels.stats.rules import Point, Rule

ALL_RATES = (*RATES, "decoy_acceptance")
GROUPED = ["submission", "label", "round", "split"]
TWO_RATES = ("precision", "recall")


class Validation:
    """Labelled claims, as `read_scored` gives them, under some operating points.

    `primary` is the point that is taken apart and that the others are compared with.
    `unlabelled` holds scored claims that have no label, of these or other submissions.
    """

    def __init__(
        self,
        claims: pd.DataFrame,
        points: Sequence[Point],
        primary: Point | None,
        seed: int = DEFAULT_SEED,
        unlabelled: pd.DataFrame | None = None,
    ) -> None:
        # Text is compared and grouped again for every subset; codes are much quicker.
        claims = claims.astype(dict.fromkeys(claims.columns.intersection(GROUPED), "category"))
        self.claims, self.seed, self.unlabelled = claims, seed, unlabelled
        self.subsets = subsets_of(claims, seed)
        self.whole, self.held_out = self.subsets[0], untuned(self.subsets)
        self.points = {point: rules.point_rule(claims, point) for point in points}
        self.primary = primary
        matches = rules.match_rules(claims, primary.scorer) if primary else []
        self.value_match = [rule for rule in matches if rule.name == "value match"]
        self.raters = rules.model_raters_in(claims)
        self.models = [rules.model_rule(claims, rater) for rater in self.raters]
        self._outcomes: dict[tuple[Subset, Rule], Outcomes] = {}

    def outcomes(self, subset: Subset, rule: Rule) -> Outcomes:
        if (subset, rule) not in self._outcomes:
            self._outcomes[subset, rule] = Outcomes(subset, rule)
        return self._outcomes[subset, rule]

    def each(self, subsets: Iterable[Subset], methods: Sequence[Rule]) -> list[Outcomes]:
        return [self.outcomes(subset, rule) for subset in subsets for rule in methods]

    @cached_property
    def methods(self) -> list[Rule]:
        baseline = [self.points[self.primary]] if self.primary else []
        both = [rules.both_accept(point, model) for point in baseline for model in self.models]
        return [*self.points.values(), *self.value_match, *self.models, *both]

    @cached_property
    def model_pairs(self) -> list[Pair]:
        return [comparison.model_pair(self.whole, rater) for rater in self.raters]

    @cached_property
    def by_agent(self) -> list[Row]:
        if self.primary is None:
            return []
        return list(comparison.agent_rows(self.outcomes(self.whole, self.points[self.primary])))

    def report(self, asked: Outcomes | None, target: float) -> Report:
        """The first page is on the point and the claims that were `asked` about."""
        warning = shared_with_tuning(self.claims)
        sections = self._sections()
        of_labels = [
            *having(sections[0].rows, subset=ALL),
            *having(sections[1].rows, subset=ALL, weighting="weighted"),
        ]
        front = [
            Section(
                "labels",
                "Reference labels",
                of_labels,
                "Shares are weighted.",
                across=("label",),
                hidden=("subset", "scope", "weighting"),
            )
        ]
        shown = []
        if asked:
            front.append(
                Section(
                    "operating_points",
                    "The operating point",
                    asked.rates(RATES, DEFAULT),
                    hidden=DETAIL,
                )
            )
            shown.append(self._methods_plot(asked, target))
        own = Report(
            sections=sections,
            summary=[warning] if warning else [],
            methods=[describe_intervals()],
            plots=[*shown, *self._agent_plots(), *map(plots.confusion_plot, self.model_pairs)],
            front=front,
        )
        assisted = Report()
        if self.primary and self.unlabelled is not None:
            assisted = assisted_report(ErrorShares(self.whole), self.unlabelled, self.primary)
        errors = error_report(self.subsets, assisted)
        return replace(merge_reports("", [own, errors]), summary=[*errors.summary, *own.summary])

    def _sections(self) -> list[Section]:
        found = [*self._label_sections(), *self._point_sections()]
        if self.primary:
            found += [*self._comparison_sections(self.primary), *self._diagnosis(self.primary)]
        return [*found, *self._model_sections()]

    def _methods_plot(self, asked: Outcomes, target: float) -> Plot:
        others = self.each([asked.subset], [m for m in self.methods if m is not asked.rule])
        methods = [
            (found.rule.name, found.estimate("precision"), found.estimate("recall"))
            for found in (asked, *others)
        ]
        return plots.precision_recall_plot(methods, place_of(asked.subset.name), target)

    def _agent_plots(self) -> list[Plot]:
        return plots.interval_plot(
            "Traceability by agent, with 95% intervals for these submissions",
            sorted(having(self.by_agent, metric="traceable_share"), key=lambda line: line["value"]),
            "traceable_share",
            by="agent",
            series="subset",
            axis="Share of real claims that are traceable (weighted)",
        )

    def _label_sections(self) -> list[Section]:
        value_match = next(iter(self.value_match), None)
        return [
            *label_sections(self.subsets),
            Section(
                "wrong_source",
                "Unsupported claims whose value is recorded for something else",
                [r for s in self.subsets for r in distribution.wrong_source_rows(s, value_match)],
                "The wrong-source share is wrong-source over wrong-source plus not-found. A match "
                "can be chance: the decoy match share says how often a nearby, made-up value also "
                "matches some entry. Not found does not mean fabricated.",
                hidden=DETAIL,
            ),
        ]

    def _point_sections(self) -> list[Section]:
        points = self.each(self.subsets, list(self.points.values()))
        found = self.each(self.subsets, [*self.points.values(), *self.value_match])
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

    def _comparison_sections(self, primary: Point) -> list[Section]:
        baseline = self.points[primary]
        subsets = list(dict.fromkeys([self.held_out, self.whole]))
        others = [rule for rule in self.methods if rule is not baseline]
        steps = self.each([self.whole], rules.ablation_rules(self.claims, primary))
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
                self.each(subsets, self.methods),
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

    def _diagnosis(self, primary: Point) -> list[Section]:
        found = self.each(self.subsets, [self.points[primary]])
        uncertified: list[Row] = []
        for each in found:
            uncertified += each.counts("uncertified", "uncertified_traceable")
            uncertified += [
                each.rate("uncertified_traceable_share", i) for i in WEIGHTINGS.values()
            ]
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
                self.by_agent,
                "The traceable share is weighted and speaks for that agent's submissions here. "
                "Recall is unweighted. Fisher's exact test, two-sided, sets it against the recall "
                "for all other agents; it treats claims as independent and is not corrected for "
                "the number of agents.",
                hidden=(*DETAIL, "weighting"),
            ),
        ]

    def _model_sections(self) -> list[Section]:
        second_opinions = [
            line
            for subset in dict.fromkeys([self.held_out, self.whole])
            for model in self.models
            if self.primary
            for line in comparison.second_opinion_rows(subset, model, self.points[self.primary])
        ]
        return [
            Section(
                "model_agreement",
                "Model raters against the reference labels",
                [line for pair in self.model_pairs for line in pair_rows(pair, self.seed)],
                "On real claims. Model labels never enter the reference.",
                hidden=("pass",),
            ),
            Section(
                "model_confusion",
                "Model raters' confusion matrices",
                [line for pair in self.model_pairs for line in confusion_rows(pair)],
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


def label_sections(subsets: Sequence[Subset]) -> list[Section]:
    return [
        Section(
            "labels",
            "Reference labels",
            [line for subset in subsets for line in distribution.count_rows(subset)],
            across=("label",),
            hidden=("metric",),
        ),
        Section(
            "label_shares",
            "Share of each label",
            [line for subset in subsets for line in distribution.share_rows(subset)],
            "Weighted shares stand for all the claims that the sample was drawn from.",
            across=("label",),
            hidden=("metric", "scope"),
        ),
    ]


def _side_by_side(name: str, title: str, found: Sequence[Outcomes], explanation: str) -> Section:
    rows: list[Row] = []
    for each in found:
        rows += each.counts("accepted", "accepted_traceable")
        rows += each.rates((*TWO_RATES, "decoy_acceptance"), EXACT)
        rows += each.rates((*TWO_RATES, "decoy_acceptance"), DEFAULT)
    return Section(name, title, rows, explanation, hidden=DETAIL)
