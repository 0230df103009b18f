"""Scorers' results in the store. Each version of each scorer is kept beside the others."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.columns import encoded
from annotator.store.database import Study
from annotator.store.models import StoredClaim, StoredScore, Submission
from annotator.study.blinding.materials import folder_of
from annotator.study.events import record
from annotator.study.lookups import named
from annotator.study.raters.roles import Person
from annotator.study.submissions.stored_papers import (
    load_entry,
    load_paper,
    store_caveats,
    store_entry,
    with_roles,
)
from checker.caveats import find_caveats
from checker.evidence import SurveyedFile
from checker.records import load_record
from checker.scoring import DEFAULT_SCORER, Score, SurveyedSubmission, Trial, find_scorer
from checker.submission import score_submission

# By scorer, in the order of the paper's claims.
ScoreRows = dict[str, list[dict[str, Any]]]
# The baseline and its challenger, so that one sample of labels judges both.
STORED_SCORERS = ("published", DEFAULT_SCORER)


def with_stored_scorers(more: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find_scorer(name).name for name in (*STORED_SCORERS, *more)))


def score_rows(scores: Mapping[str, Sequence[Score]]) -> ScoreRows:
    """Made before the write lock is taken, since it is the slow part of storing."""
    return {
        name: [{"scorer": name, "version": find_scorer(name).version, **_columns(s)} for s in given]
        for name, given in scores.items()
    }


def store_scores(session: Session, submission: Submission, results: ScoreRows) -> None:
    own = (StoredClaim.submission_id == submission.id) & StoredClaim.number.is_not(None)
    ids = session.scalars(select(StoredClaim.id).where(own).order_by(StoredClaim.number)).all()
    rows = [
        {"claim_id": claim_id, **row}
        for given in results.values()
        for claim_id, row in zip(ids, given, strict=True)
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
        stored, files = submission.paper, submission.files or []
    stored = with_roles(stored)
    paper = load_paper(stored)
    if problem := folder.problem():
        raise StudyError(problem)
    surveyed = tuple(load_record(SurveyedFile, file) for file in files)
    inputs = SurveyedSubmission(folder.path, paper, surveyed)
    results, caveats = score_rows(score_submission(inputs, missing)[0]), find_caveats(inputs)
    with study.writing() as session:
        current = named(session, Submission, name)
        if (current.id, current.files) != (submission.id, files):
            raise StudyError(f"{name!r} was added again while it was being scored. Try again.")
        missing = _missing(session, submission, missing)
        current.caveats, current.paper = store_caveats(caveats), stored
        roleless = select(StoredClaim).filter_by(submission_id=current.id, role=None)
        for claim in session.scalars(roleless):
            if claim.number is not None:
                claim.role = paper.claims[claim.number].role
        store_scores(session, submission, {scorer: results[scorer] for scorer in missing})
        record(session, "rescore", by, submission=submission.name, scorers=missing)
    return missing


def outdated_submissions(study: Study, scorers: Iterable[str] = ()) -> list[str]:
    """The names of those that `rescore` would score."""
    wanted = with_stored_scorers(scorers)
    with study.reading() as session:
        scored = select(Submission).join(StoredClaim).where(StoredClaim.number == 0)
        submissions = session.scalars(scored.order_by(Submission.name)).all()
        return [each.name for each in submissions if _missing(session, each, wanted)]


def _missing(session: Session, submission: Submission, scorers: Iterable[str]) -> list[str]:
    stored = stored_versions(session, submission.id)
    return [name for name in scorers if (name, find_scorer(name).version) not in stored]


def _columns(score: Score) -> dict[str, Any]:
    row: dict[str, Any] = {
        "explanation": score.explanation,
        "discrepancy": score.discrepancy,
        "cause": score.cause,
    }
    for name in ("entry", "rival", "described"):
        row[name] = (entry := getattr(score, name)) and encoded(store_entry(entry))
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
