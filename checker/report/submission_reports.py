"""What the check of one submission found, at one operating point."""

from collections.abc import Mapping
from dataclasses import dataclass

from checker.batch import Job, Outcome
from checker.locations import submission_name
from checker.report.acceptances import accept
from checker.report.checked_claims import CheckedClaim, apply_point


@dataclass(frozen=True, slots=True)
class SubmissionReport:
    """`label` is the submission's name, with more of its path if another shares the name."""

    job: Job
    outcome: Outcome
    name: str
    label: str
    groups: Mapping[str, str]
    claims: tuple[CheckedClaim, ...]
    warnings: tuple[str, ...]

    @classmethod
    def of(
        cls, job: Job, outcome: Outcome, label: str = "", groups: Mapping[str, str] | None = None
    ) -> "SubmissionReport":
        printed = outcome.paper.claims if outcome.paper else ()
        claims, lapses = accept(
            apply_point(job.point, printed, outcome.scores), outcome.acceptances
        )
        name, warnings = submission_name(job.folder), (*outcome.warnings, *lapses)
        return cls(job, outcome, name, label or name, groups or {}, claims, warnings)

    @property
    def has_no_results(self) -> bool:
        return any(caveat.kind == "no-results" for caveat in self.outcome.caveats)
