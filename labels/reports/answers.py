"""The plain answer to "is precision at least so much?"."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from labels.errors import InputError
from labels.plurals import counted
from labels.reports.accuracy import DETAIL, Outcomes
from labels.reports.rows import Report, Row, Section, row
from labels.reports.sentences import percent
from labels.reports.subsets import CONFIRMATORY, EXPLORATORY, place_of
from labels.stats.estimates import Estimate

YES, NO, NOT_YET = "yes", "no", "not yet"
DEFAULT_TARGET = 0.9
MOST_SUBMISSIONS = 5000


@dataclass(frozen=True)
class TargetAnswer:
    """Yes if the default interval lies at or above the target, no if below it, else not yet."""

    about: Row
    target: float
    precision: Estimate
    recall: Estimate
    accepted: int
    right: int
    submissions: int
    # How many more labels and submissions would settle it, if they turn out like these.
    needed: tuple[int, int] | None
    why_exploratory: str | None
    # Accepted, and left out of the precision for being labelled not-a-claim.
    set_aside: int
    # Claims that are drawn and still await a label.
    waiting: int = 0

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
        where = place_of(self.about["subset"])
        return (
            f"Is the precision of “{self.about['method']}”{where} at least {percent(self.target)}?"
        )

    @property
    def finding(self) -> str:
        value, low, high = self.precision.value, self.precision.low, self.precision.high
        if value is None and self.set_aside:
            return "So far it has certified only numbers that are labelled not-a-claim."
        if value is None:
            return "None of the claims that it certifies has a label yet."
        aside = f", leaving aside {self.set_aside:,} labelled not-a-claim" if self.set_aside else ""
        text = (
            f"Of {counted(self.accepted, 'certified claim')} with a label, from "
            f"{counted(self.submissions, 'submission')}, the labels call {self.right:,} "
            f"traceable{aside}. Weighted for how they were drawn, that is {percent(value)}"
        )
        if low is None or high is None:
            return f"{text}. One submission cannot show how it does on others."
        span = f"{percent(low)} to {percent(high)}"
        return f"{text}; for new submissions like these, the 95% interval is {span}."

    @property
    def advice(self) -> str:
        if self.word != NOT_YET:
            return ""
        if not self.waiting:
            return self._outlook
        return f"First label the {counted(self.waiting, 'claim')} still waiting. {self._outlook}"

    @property
    def _outlook(self) -> str:
        if self.precision.low is None:
            return "Label certified claims from at least two submissions."
        if self.needed is None:
            return "It is so close to the target that no study of a practical size would settle it."
        labels, submissions = self.needed
        lean = YES if (self.precision.value or 0) > self.target else NO
        return (
            f"About {counted(labels, 'more label')} from "
            f"{counted(submissions, 'more submission')} would settle it as a {lean}, "
            "if they turn out like these."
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
        rows = [row("precision", self.precision, **about, weighting="weighted")]
        if self.needed:
            rows.append(row("more_labels", self.needed[0], **about))
            rows.append(row("more_submissions", self.needed[1], **about))
        return rows


def answer_report(answers: Sequence[TargetAnswer]) -> Report:
    rows = [line for each in answers for line in each.rows()]
    section = Section("answer", "Is the target met?", rows, hidden=(*DETAIL, "weighting"))
    return Report(sections=[section], summary=[each.paragraph() for each in answers])


def require_target(target: float | None) -> None:
    if target is not None and not 0 < target < 1:
        raise InputError(
            f"The target is {target:g}. Give a precision between 0 and 1, such as 0.9."
        )


def answer(outcomes: Outcomes, target: float, *, stated: bool = False) -> TargetAnswer:
    """`stated` says that a confirmation round put this very question before it began."""
    subset, precision = outcomes.subset, outcomes.estimate("precision")
    why = subset.why_exploratory(outcomes.rule)
    if why is None and not stated:
        why = "no confirmation round stated this point and target beforehand"
    open_question = precision.low is not None and precision.low < target <= (precision.high or 0)
    return TargetAnswer(
        outcomes.about,
        target,
        precision,
        outcomes.estimate("recall"),
        int(outcomes.accepted.sum()),
        int((outcomes.accepted & outcomes.traceable).sum()),
        int(np.count_nonzero(subset.real_sample.sums(outcomes.accepted))),
        _needed(outcomes, target) if open_question else None,
        why,
        int((outcomes.rule.claims[subset.places[~subset.real]] == 1).sum()),
    )


def _needed(outcomes: Outcomes, target: float) -> tuple[int, int] | None:
    """The fewest further submissions, labelled as densely as these, that clear the target."""
    sample = outcomes.subset.sample
    tally = outcomes.subset.real_sample.tally(*outcomes.parts("precision"))
    more = np.unique(np.geomspace(1, max(MOST_SUBMISSIONS, sample.clusters), 400).round())
    low, high = tally.default_limits(growth=1 + more / sample.clusters)
    enough = more[(low >= target) | (high < target)]
    if not len(enough):
        return None
    labels = ceil(enough[0] * len(sample.codes) / sample.clusters)
    return int(float(f"{labels:.2g}")), int(enough[0])
