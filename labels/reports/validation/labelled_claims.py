"""One table of labelled claims, with its subsets and the methods that are set against it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import pandas as pd

from labels.reports.agreement.tables import Pair
from labels.reports.rows import Row
from labels.reports.validation import comparison
from labels.reports.validation.accuracy import Outcomes
from labels.reports.validation.subsets import Subset, subsets_of, untuned
from labels.stats import rules
from labels.stats.rules import Point, Rule
from labels.stats.shares.intervals import DEFAULT_SEED

GROUPED = ["submission", "label", "round", "split"]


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
