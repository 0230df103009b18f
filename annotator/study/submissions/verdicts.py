"""A submission's stored scores as verdicts at a point, without loading their entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.models import StoredClaim, StoredScore, Submission
from annotator.study.submissions.points import built_in_point
from annotator.study.submissions.scores import stored_versions
from checker.report import verdict_at
from checker.scoring import SCORERS, OperatingPoint, Score, Trial


class ClaimVerdict(NamedTuple):
    claim_id: int
    verdict: str
    discrepancy: str
    # Claims that the first release stored have no role, and count as results.
    is_result: bool


@dataclass(frozen=True, slots=True)
class PaperVerdicts:
    version: str
    # With the thresholds of that version.
    point: OperatingPoint
    # By the claims' numbers, in the paper's order.
    claims: dict[int, ClaimVerdict]


def stored_verdicts(
    session: Session, submission: Submission, point: OperatingPoint, version: str | None = None
) -> PaperVerdicts:
    """A frozen point comes with its `version`. A scorer's own point takes the last one stored."""
    stored = [v for scorer, v in stored_versions(session, submission.id) if scorer == point.scorer]
    if not stored or version not in (None, *stored):
        raise StudyError(_lack_of_scores(submission.name, point, version), "point")
    if version is None:
        version = stored[-1]
        point = built_in_point(point.scorer, point.name, version)
    trial = (StoredScore.score, StoredScore.p, StoredScore.matched, StoredScore.occurs)
    rows = session.execute(
        select(StoredClaim.number, StoredClaim.id, StoredClaim.role, StoredScore.discrepancy)
        .add_columns(*trial)
        .join(StoredScore)
        .where(StoredClaim.submission_id == submission.id, StoredClaim.number.is_not(None))
        .where(StoredScore.scorer == point.scorer, StoredScore.version == version)
        .order_by(StoredClaim.number)
    )
    claims = {}
    for number, claim_id, role, discrepancy, *values in rows:
        verdict = verdict_at(point, Score(Trial(*values), Trial(), discrepancy=discrepancy))
        claims[number] = ClaimVerdict(claim_id, verdict, discrepancy, role in (None, "result"))
    return PaperVerdicts(version, point, claims)


def outdated_warning(papers: Sequence[PaperVerdicts]) -> str | None:
    old = [paper for paper in papers if paper.version != SCORERS[paper.point.scorer].version]
    if not old:
        return None
    return (
        f"An earlier version of {old[0].point.scorer} scored {len(old):,} of these "
        f"{len(papers):,} submissions, and its verdicts are used for them. For today's, rescore "
        "first: on the Submissions page, or with `whichrun rescore`."
    )


def _lack_of_scores(name: str, point: OperatingPoint, version: str | None) -> str:
    spec = SCORERS.get(point.scorer)
    if spec and version in (None, spec.version):
        scorer = f"version {version} of {point.scorer}" if version else point.scorer
        return (
            f"{name!r} has no scores from {scorer}. Rescore it on the Submissions page, or run "
            f"`whichrun rescore --scorer {point.scorer}`."
        )
    return (
        f"The point {point.name!r} is frozen on version {version} of {point.scorer}, which this "
        f"whichrun cannot run, and {name!r} has no scores from it. Either draw only from "
        "submissions that have them, or run `whichrun rescore`, tune again on the labels that you "
        "have, and freeze a new point."
    )
