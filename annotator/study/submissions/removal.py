"""Takes a submission out of a study, as long as nothing rests on it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Judgment, Rater, StoredClaim, StoredScore, Submission
from annotator.study.blinding.seals import VERDICTS_READ
from annotator.study.events import record
from annotator.study.lookups import named
from annotator.study.raters.roles import Person
from annotator.study.sampling.eligibility import is_reserve_locked
from annotator.study.submissions.catalogue import rounds_using, upload_holding
from labels.plurals import counted

# Among a person's facts: the names of removed submissions whose verdicts they had been shown.
READ_AND_REMOVED = "read_and_removed"


@dataclass(frozen=True, slots=True)
class Removal:
    name: str
    effects: tuple[str, ...]
    # The study's own copy of an upload. Any other folder is left alone.
    upload: Path | None


def plan_removal(study: Study, name: str) -> Removal:
    with study.reading() as session:
        submission: Submission = named(session, Submission, name)
        if rounds := rounds_using(session).get(submission.id):
            raise StudyError(
                f"{submission.name!r} cannot be removed: round {rounds[0]!r} has items from it."
            )
        if submission.reserved and is_reserve_locked(study):
            raise StudyError(
                f"{submission.name!r} cannot be removed: it is reserved for confirmation, and the "
                "reserve has been locked since labelling began."
            )
        claims, judged = (
            session.scalar(select(func.count()).where(table.submission_id == submission.id)) or 0
            for table in (StoredClaim, Judgment)
        )
    effects = [f"Its {counted(claims, 'claim')} and their scores are deleted."]
    if judged:
        effects.append(f"So are {counted(judged, 'verdict')} that judges gave on it.")
    if submission.reserved:
        effects.append("The reserve has one submission fewer.")
    upload = upload_holding(study, submission)
    if upload:
        effects.append("The files that were uploaded are deleted from the server.")
    elif submission.folder:
        effects.append(f"Its folder stays, at {submission.folder}.")
    return Removal(submission.name, tuple(effects), upload)


def remove_submission(study: Study, name: str, *, by: Person | None = None) -> Removal:
    with study.writing() as session:
        removal = plan_removal(study, name)
        submission: Submission = named(session, Submission, name)
        forget_claims(session, submission)
        session.execute(delete(Judgment).filter_by(submission_id=submission.id))
        # SQLite gives the id out again, and the same paper may come back under another.
        for rater in session.scalars(select(Rater)).all():
            _move_fact(rater, (VERDICTS_READ, submission.id), (READ_AND_REMOVED, submission.name))
        session.delete(submission)
        record(session, "remove", by, submission=submission.name)
    if removal.upload:
        shutil.rmtree(removal.upload, ignore_errors=True)
    return removal


def forget_claims(session: Session, submission: Submission) -> None:
    """With their scores. It is for a submission that no round has an item from."""
    claims = select(StoredClaim.id).filter_by(submission_id=submission.id)
    session.execute(delete(StoredScore).where(StoredScore.claim_id.in_(claims)))
    session.execute(delete(StoredClaim).filter_by(submission_id=submission.id))


def recall_readers(session: Session, submission: Submission) -> None:
    """Removing a paper and adding it again makes nobody blind to it."""
    for rater in session.scalars(select(Rater)).all():
        _move_fact(rater, (READ_AND_REMOVED, submission.name), (VERDICTS_READ, submission.id))


def _move_fact(rater: Rater, old: tuple[str, object], new: tuple[str, object]) -> None:
    if old[1] in (listed := rater.facts.get(old[0], [])):
        kept, grown = [x for x in listed if x != old[1]], [*rater.facts.get(new[0], []), new[1]]
        rater.facts = {**rater.facts, old[0]: kept, new[0]: grown}
