"""How a way of accepting claims does against the reference labels."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from labels.reports.rows import Row, row
from labels.reports.validation.subsets import POINT_COLUMNS, Subset
from labels.stats.estimates import Estimate, undefined
from labels.stats.rules import Rule
from labels.stats.shares.designs import Flags
from labels.stats.shares.intervals import CAPPED, DEFAULT, EXACT, KORN_GRAUBARD, PUBLISHED, WITHIN

# Columns that only CSV and JSON show.
DETAIL = (*POINT_COLUMNS, "scope", "numerator", "denominator")
RATES = ("precision", "recall", "specificity", "coverage")
WEIGHTINGS = {"weighted": DEFAULT, "unweighted": EXACT}
SCOPES = {
    DEFAULT: "new submissions",
    CAPPED: "new submissions",
    KORN_GRAUBARD: "new submissions",
    PUBLISHED: "new submissions",
    WITHIN: "these submissions",
    EXACT: "independent claims like those labelled",
}
APPROACHES = {
    DEFAULT: "default",
    PUBLISHED: "published bootstrap",
    KORN_GRAUBARD: "plain Korn–Graubard",
    WITHIN: "these submissions only",
}
NOTHING_AMONG = {
    "precision": "The method accepted no labelled claim.",
    "recall": "No scored claim is labelled traceable.",
    "specificity": "No scored claim is labelled wrong-source or not-found.",
    "coverage": "No real claim is scored.",
    "decoy_acceptance": "No decoy is scored.",
    "uncertified_traceable_share": "The method accepted every labelled claim.",
}


class Outcomes:
    """A rule's answers on a subset's real claims. Traceable is the positive class.

    precision = accepted and traceable / accepted       recall = the same / traceable
    specificity = rejected and not traceable / not traceable       coverage = accepted / all
    """

    def __init__(self, subset: Subset, rule: Rule, within: Flags | None = None) -> None:
        self.subset, self.rule = subset, rule
        self.places = subset.places[subset.real]
        answers = rule.claims[self.places]
        self.unscored = int(np.isnan(answers).sum())
        self.scored = ~np.isnan(answers) if within is None else ~np.isnan(answers) & within
        self.accepted = (answers == 1) & self.scored
        self.traceable = subset.traceable[subset.real] & self.scored
        self._estimates: dict[tuple[str, str], Estimate] = {}

    @cached_property
    def about(self) -> Row:
        return self.subset.about(self.rule)

    def parts(self, metric: str) -> tuple[Flags, Flags]:
        """Which claims count as hits, and among which."""
        if metric == "decoy_acceptance":
            decoys = self.rule.decoys
            answers = np.full(len(self.places), np.nan) if decoys is None else decoys[self.places]
            return answers == 1, ~np.isnan(answers) & self.scored
        rejected = ~self.accepted & self.scored
        return {
            "precision": (self.traceable, self.accepted),
            "recall": (self.accepted, self.traceable),
            "specificity": (rejected, ~self.traceable & self.scored),
            "coverage": (self.accepted, self.scored),
            "uncertified_traceable_share": (self.traceable, rejected),
        }[metric]

    def estimate(self, metric: str, interval: str = DEFAULT) -> Estimate:
        if (metric, interval) not in self._estimates:
            hit, among = self.parts(metric)
            sample = self.subset.real_sample
            found = sample.share(hit, among, interval=interval, empty=NOTHING_AMONG[metric])
            if self.unscored:
                found = found.noting(f"Real claims left out as unscored: {self.unscored:,}.")
            self._estimates[metric, interval] = found
        return self._estimates[metric, interval]

    def rate(self, metric: str, interval: str = DEFAULT) -> Row:
        hit, among = self.parts(metric)
        return row(
            metric,
            self.estimate(metric, interval),
            **self.about,
            weighting="unweighted" if interval == EXACT else "weighted",
            scope=SCOPES[interval],
            numerator=np.count_nonzero(hit & among),
            denominator=np.count_nonzero(among),
        )

    def rates(self, metrics: Sequence[str], interval: str) -> list[Row]:
        """Decoy acceptance is there only for a method that was tried on decoys."""
        tried = self.rule.decoys is not None and not np.isnan(self.rule.decoys).all()
        return [self.rate(m, interval) for m in metrics if tried or m != "decoy_acceptance"]

    def counts(self, *names: str) -> Iterator[Row]:
        among = {
            "claims": self.scored,
            "traceable": self.traceable,
            "accepted": self.accepted,
            "accepted_traceable": self.accepted & self.traceable,
            "accepted_unsupported": self.accepted & ~self.traceable,
            "uncertified": self.scored & ~self.accepted,
            "uncertified_traceable": self.traceable & ~self.accepted,
        }
        for name in names:
            yield row(name, among[name].sum(), **self.about, weighting="unweighted")


def interval_rows(outcomes: Outcomes) -> Iterator[Row]:
    """The weighted rates under every method of finding an interval."""
    for metric in RATES:
        for interval, approach in APPROACHES.items():
            yield outcomes.rate(metric, interval) | {"approach": approach}


def variant_rows(subset: Subset, rule: Rule) -> Iterator[Row]:
    """Precision under two stricter readings of what counts as right."""
    answers = rule.claims[subset.places]
    variants = {"not-a-claim as error": answers == 1}
    if "derived" in subset.claims:
        derived = subset.claims["derived"].to_numpy(bool)
        variants["without derived"] = (answers == 1) & subset.real & ~derived
    unscored = int((np.isnan(answers) & ~subset.real).sum())
    for variant, among in variants.items():
        for weighting, interval in WEIGHTINGS.items():
            found = subset.sample.share(
                subset.traceable, among, interval=interval, empty=NOTHING_AMONG["precision"]
            )
            if unscored and variant == "not-a-claim as error":
                found = undefined("Some not-a-claims have no score, so their verdict is unknown.")
            about = {"variant": variant, "weighting": weighting, "scope": SCOPES[interval]}
            yield row("precision", found, **subset.about(rule), **about)
