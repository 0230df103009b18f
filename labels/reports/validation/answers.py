"""The plain answer to "is precision at least so much?", of a point or of the discrepancies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from labels.errors import InputError
from labels.plurals import counted
from labels.reports.rows import Report, Row, Section, row
from labels.reports.sentences import percent
from labels.reports.validation.accuracy import DETAIL, Outcomes
from labels.reports.validation.errors import ErrorShares
from labels.reports.validation.subsets import CONFIRMATORY, EXPLORATORY, Subset, place_of
from labels.stats.estimates import Estimate, undefined
from labels.stats.rules import Rule
from labels.stats.shares.forecasts import Shortfall, shortfall
from labels.stats.shares.intervals import CAPPED, DEFAULT

YES, NO, NOT_YET = "yes", "no", "not yet"
DEFAULT_TARGET = 0.9
NOT_BY_LABELS = "More labels from these submissions alone cannot settle it."


@dataclass(frozen=True, slots=True)
class Topic:
    """What a question is about, in the words of its answer."""

    metric: str
    question: str
    counted: str
    right: str
    precision: str
    recall: str


CERTIFICATION = Topic(
    "precision",
    "Is the precision of “{method}”{where} at least {target}?",
    "certified claim",
    "traceable",
    "When it certifies a number, how often the number really is traceable.",
    "Of the traceable numbers, how many it certifies. Not certified does not mean false.",
)
DISCREPANCIES = Topic(
    "discrepancy_precision",
    "Are at least {target} of the discrepancies{where} errors?",
    "discrepancy",
    "wrong",
    "When it says that a number is wrong, how often the number really is.",
    "Of the wrong numbers, how many it finds.",
)


@dataclass(frozen=True)
class TargetAnswer:
    """Yes if the interval lies at or above the target, no if below it, else not yet."""

    topic: Topic
    about: Row
    target: float
    precision: Estimate
    recall: Estimate
    accepted: int
    right: int
    submissions: int
    # What would settle it, if it turns out like these labels.
    needed: Shortfall
    why_exploratory: str | None
    # Accepted, and left out of the precision for being labelled not-a-claim.
    set_aside: int = 0
    # Claims that are drawn and still await a label.
    waiting: int = 0
    # How a study would get further labels, and the round that can take them.
    remedy: str = ""
    round_to_top_up: str | None = None

    @property
    def word(self) -> str:
        low, high = self.precision.low, self.precision.high
        if low is None or high is None:
            return NOT_YET
        return YES if low >= self.target else NO if high < self.target else NOT_YET

    @property
    def status(self) -> str:
        return EXPLORATORY if self.why_exploratory else CONFIRMATORY

    @property
    def question(self) -> str:
        where, target = place_of(self.about["subset"]), percent(self.target)
        return self.topic.question.format(method=self.about["method"], where=where, target=target)

    @property
    def finding(self) -> str:
        value, low, high = self.precision.value, self.precision.low, self.precision.high
        if value is None and self.set_aside:
            return "So far it has certified only numbers that are labelled not-a-claim."
        if value is None:
            return f"No {self.topic.counted} has a label yet."
        aside = f", leaving aside {self.set_aside:,} labelled not-a-claim" if self.set_aside else ""
        text = (
            f"Of {counted(self.accepted, self.topic.counted)} with a label, from "
            f"{counted(self.submissions, 'submission')}, the labels call {self.right:,} "
            f"{self.topic.right}{aside}. Weighted for how they were drawn, that is {percent(value)}"
        )
        if low is None or high is None:
            return f"{text}. One submission cannot show how it does on others."
        span = f"{percent(low)} to {percent(high)}"
        return f"{text}; for new submissions like these, the 95% interval is {span}."

    @property
    def advice(self) -> str:
        if self.word != NOT_YET:
            return ""
        first = f"First label the {counted(self.waiting, 'claim')} still waiting."
        return " ".join(filter(None, (first if self.waiting else "", self._outlook, self.remedy)))

    @property
    def _outlook(self) -> str:
        needed = self.needed
        if self.precision.low is None:
            return f"It takes a labelled {self.topic.counted} from two submissions or more."
        if needed.submissions is None:
            return "It is so close to the target that no study of a practical size would settle it."
        lean = YES if (self.precision.value or 0) > self.target else NO
        alone = NOT_BY_LABELS
        if needed.labels_alone:
            more = counted(needed.labels_alone, "more label")
            alone = f"So would about {more} from these submissions."
        return (
            f"About {counted(needed.labels or 0, 'more label')} from "
            f"{counted(needed.submissions, 'more submission')} would settle it as a {lean}, "
            f"if they turn out like these. {alone}"
        )

    @property
    def standing(self) -> str:
        if self.why_exploratory:
            return f"This answer is exploratory: {self.why_exploratory}."
        return (
            "This answer is confirmatory: the point, the target and the reference labels were "
            "fixed before the first label, and the round is closed."
        )

    def paragraph(self) -> str:
        parts = (self.question, f"{self.word.capitalize()}.", self.finding, self.advice)
        return " ".join(filter(None, (*parts, self.standing)))

    def rows(self) -> list[Row]:
        about = self.about | {"status": self.status, "target": self.target, "answer": self.word}
        rows = [row(self.topic.metric, self.precision, **about, weighting="weighted")]
        if self.needed.labels and self.needed.submissions:
            alone = self.needed.labels_alone or undefined(NOT_BY_LABELS)
            rows.append(row("more_labels", self.needed.labels, **about))
            rows.append(row("more_submissions", self.needed.submissions, **about))
            rows.append(row("more_labels_alone", alone, **about))
        return rows


def answer_report(answers: Sequence[TargetAnswer]) -> Report:
    rows = [line for each in answers for line in each.rows()]
    section = Section("answer", "Is the target met?", rows, hidden=(*DETAIL, "weighting"))
    return Report(sections=[section], summary=[each.paragraph() for each in answers])


def require_target(*targets: float | None) -> None:
    for target in targets:
        if target is not None and not 0 < target < 1:
            raise InputError(
                f"The target is {target:g}. Give a precision between 0 and 1, such as 0.9."
            )


def answer(outcomes: Outcomes, target: float, *, stated: bool = False) -> TargetAnswer:
    """`stated` says that a confirmation round put this very question before it began."""
    subset = outcomes.subset
    hit, among = np.zeros((2, len(subset.places)), bool)
    hit[subset.real], among[subset.real] = outcomes.parts("precision")
    return TargetAnswer(
        CERTIFICATION,
        outcomes.about,
        target,
        outcomes.estimate("precision"),
        outcomes.estimate("recall"),
        int(among.sum()),
        int((hit & among).sum()),
        int(np.count_nonzero(subset.sample.sums(among))),
        shortfall(subset.sample, hit, among, target, DEFAULT, sizes_known=subset.sizes_known),
        _why_exploratory(subset, outcomes.rule, stated),
        int((outcomes.rule.claims[subset.places[~subset.real]] == 1).sum()),
    )


def discrepancy_answer(subset: Subset, target: float, stated: Rule | None = None) -> TargetAnswer:
    """`stated` is the frozen point with which a confirmation round put this question."""
    shares = ErrorShares(subset)
    # A round cannot take its question back, so that one must not cost the whole report.
    if not stated and not shares.checked.any():
        raise InputError(
            "Nothing says which of these claims are discrepancies. That takes scores from rival, "
            "or a column called discrepancy."
        )
    hit, among = shares.parts[DISCREPANCIES.metric]
    right, accepted = shares.counts(DISCREPANCIES.metric)
    return TargetAnswer(
        DISCREPANCIES,
        {"subset": subset.name, "method": "discrepancies"},
        target,
        shares.estimate(DISCREPANCIES.metric),
        shares.estimate("error_recall"),
        accepted,
        right,
        int(np.count_nonzero(subset.sample.sums(among))),
        shortfall(subset.sample, hit, among, target, CAPPED, sizes_known=subset.sizes_known),
        _why_exploratory(subset, stated, bool(stated)),
    )


def _why_exploratory(subset: Subset, rule: Rule | None, stated: bool) -> str | None:
    unstated = None if stated else "no confirmation round stated this point and target beforehand"
    return (subset.why_exploratory(rule) if rule else None) or unstated
