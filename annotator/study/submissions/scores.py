"""Scorers' results in the store. Each version of each scorer is kept beside the others."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import StoredClaim, StoredScore, Submission
from annotator.study.blinding.materials import folder_of
from annotator.study.events import record
from annotator.study.lookups import named
from annotator.study.raters.roles import Person
from annotator.study.submissions.stored_papers import load_entry, load_paper, store_entry
from checker.evidence import SurveyedFile
from checker.records import load_record
from checker.scoring import DEFAULT_SCORER, SCORERS, Score, SurveyedSubmission, Trial, find_scorer
from checker.submission import score_submission

# The baseline and its challenger, so that one sample of labels judges both.
STORED_SCORERS = tuple(n for n in SCORERS if n in ("published", "rival", DEFAULT_SCORER))


def with_stored_scorers(more: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find_scorer(name).name for name in (*STORED_SCORERS, *more)))


def store_scores(
    session: Session, submission: Submission, scorer: str, scores: Sequence[Score]
) -> None:
    """Store the current version's scores, given in the order of the paper's claims."""
    own = (StoredClaim.submission_id == submission.id) & StoredClaim.number.is_not(None)
    claim_ids = session.scalars(select(StoredClaim.id).where(own).order_by(StoredClaim.number))
    origin = {"scorer": scorer, "version": find_scorer(scorer).version}
    rows = [
        {"claim_id": claim_id, **origin, **_columns(score)}
        for claim_id, score in zip(claim_ids, scores, strict=True)
    ]
    if rows:
        session.connection().execute(insert(StoredScore), rows)


def load_scores(
    session: Session, submission_id: int, scorer: str, version: str | None = None
) -> dict[int, Score]:
    """A scorer's results by claim number: of one version, or else the last one stored."""
    query = (
        select(StoredClaim.number, StoredScore)
        .join(StoredScore)
        .where(StoredClaim.submission_id == submission_id, StoredClaim.number.is_not(None))
        .where(StoredScore.scorer == scorer)
        .order_by(StoredScore.id)
    )
    if version is not None:
        query = query.where(StoredScore.version == version)
    return {number: _score(row) for number, row in session.execute(query) if number is not None}


def stored_versions(session: Session, submission_id: int) -> list[tuple[str, str]]:
    """Pairs of scorer and version, oldest first. Each covers all of the paper's claims."""
    first = (StoredClaim.submission_id == submission_id) & (StoredClaim.number == 0)
    query = select(StoredScore.scorer, StoredScore.version).join(StoredClaim).where(first)
    return [
        (scorer, version) for scorer, version in session.execute(query.order_by(StoredScore.id))
    ]


def rescore(
    study: Study, name: str, scorers: Iterable[str] = (), *, by: Person | None = None
) -> list[str]:
    """Score a submission's stored claims with each scorer whose current version it lacks.

    The claims are not read again, so items, strata, weights and labels stay as they are. Returns
    the scorers that ran.
    """
    with study.reading() as session:
        submission: Submission = named(session, Submission, name)
        missing = _missing(session, submission, with_stored_scorers(scorers))
        folder = folder_of(study, submission)
        if not (folder and submission.paper and submission.paper["claims"] and missing):
            return []
        paper, files = load_paper(submission.paper), submission.files or []
    if problem := folder.problem():
        raise StudyError(problem)
    surveyed = tuple(load_record(SurveyedFile, file) for file in files)
    scores, _ = score_submission(SurveyedSubmission(folder.path, paper, surveyed), missing)
    with study.writing() as session:
        if session.get_one(Submission, submission.id).files != files:
            raise StudyError(f"{name!r} was added again while it was being scored. Try again.")
        for scorer in (missing := _missing(session, submission, missing)):
            store_scores(session, submission, scorer, scores[scorer])
        record(session, "rescore", by, submission=submission.name, scorers=missing)
    return missing


def _missing(session: Session, submission: Submission, scorers: Iterable[str]) -> list[str]:
    stored = stored_versions(session, submission.id)
    return [name for name in scorers if (name, find_scorer(name).version) not in stored]


def _columns(score: Score) -> dict[str, Any]:
    row: dict[str, Any] = {
        "explanation": score.explanation,
        "entry": score.entry and store_entry(score.entry),
        "rival": score.rival and store_entry(score.rival),
        "described": score.described and store_entry(score.described),
        "discrepancy": score.discrepancy,
        "cause": score.cause,
    }
    for prefix, trial in ("", score.claimed), ("decoy_", score.decoy):
        row |= {f"{prefix}score": float(trial.score), f"{prefix}p": float(trial.p)}
        row |= {f"{prefix}matched": bool(trial.matched), f"{prefix}occurs": bool(trial.occurs)}
    return row


def _score(row: StoredScore) -> Score:
    claimed, decoy = (
        Trial(*(getattr(row, prefix + name) for name in ("score", "p", "matched", "occurs")))
        for prefix in ("", "decoy_")
    )
    entry, rival, described = (
        load_entry(stored) if stored else None for stored in (row.entry, row.rival, row.described)
    )
    discrepancy: Any = row.discrepancy
    return Score(claimed, decoy, entry, row.explanation, rival, discrepancy, row.cause, described)
