"""What the check of one submission found, at one operating point."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from checker.batch import Job, Outcome
from checker.report.checked_claims import CheckedClaim, apply_point


@dataclass(frozen=True)
class SubmissionReport:
    """`label` is the submission's name, with more of its path if another shares the name."""

    job: Job
    outcome: Outcome
    label: str
    groups: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def claims(self) -> tuple[CheckedClaim, ...]:
        printed = self.outcome.paper.claims if self.outcome.paper else ()
        return apply_point(self.job.point, printed, self.outcome.scores)
