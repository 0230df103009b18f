"""The submissions of a study: where their folders are, and who made them."""

from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Item, Round, StoredClaim, Submission
from annotator.study.blinding.folders import SubmissionFolder
from annotator.study.events import record
from annotator.study.lookups import named
from annotator.study.raters.roles import Person
from annotator.study.submissions.metadata import Metadata, groups_of


@dataclass(frozen=True, slots=True)
class SubmissionRow:
    """For the lead. It holds no verdict, so no seal applies."""

    id: int
    name: str
    agent: str | None
    folder: str | None
    claims: int
    reserved: bool
    rounds: tuple[str, ...]
    warnings: tuple[str, ...]
    # How the folder has moved or changed.
    problem: str | None


def list_submissions(study: Study, *, verify: bool = False) -> list[SubmissionRow]:
    """A folder that has moved is always noticed; `verify` also hashes the files of the others."""
    counts = select(StoredClaim.submission_id, func.count()).group_by(StoredClaim.submission_id)
    with study.reading() as session:
        claims, used, rows = dict(session.execute(counts).all()), rounds_using(session), []
        for s in session.scalars(select(Submission).order_by(Submission.name)).all():
            problem = None
            if s.folder and (verify or not Path(s.folder).is_dir()):
                problem = problem_at(study, s, Path(s.folder))
            about = (claims.get(s.id, 0), s.reserved, tuple(used.get(s.id, ())), tuple(s.warnings))
            rows.append(SubmissionRow(s.id, s.name, s.agent, s.folder, *about, problem))
        return rows


def uploads_folder(study: Study) -> Path:
    """Holds a folder for each submission that was uploaded."""
    return study.folder / "uploaded-submissions"


def upload_holding(study: Study, submission: Submission) -> Path | None:
    uploads, folder = uploads_folder(study), Path(submission.folder or "")
    return next((path for path in (folder, *folder.parents) if path.parent == uploads), None)


def rounds_using(session: Session) -> dict[int | None, list[str]]:
    """The names of the rounds that have items from each submission, by its id."""
    used: dict[int | None, list[str]] = {}
    pairs = select(Item.submission_id, Round.name, Round.id).join(Round).distinct()
    for submission_id, name, _ in session.execute(pairs.order_by(Round.id)):
        used.setdefault(submission_id, []).append(name)
    return used


def problem_at(study: Study, submission: Submission, path: Path) -> str | None:
    return SubmissionFolder(path, submission.files or [], study.folder).problem()


def relocate(study: Study, name: str, folder: Path, *, by: Person | None = None) -> None:
    """Point to a submission's new place. Its files must be the ones that were added."""
    folder = Path(folder).expanduser().resolve()
    with study.reading() as session:
        submission: Submission = named(session, Submission, name)
        if submission.folder is None:
            raise StudyError(f"{name!r} was imported without a folder. Add a folder of that name.")
        if not folder.is_dir():
            raise StudyError(f"There is no folder at {folder}. Check the path.")
        if problem := problem_at(study, submission, folder):
            raise StudyError(problem)
    with study.writing() as session:
        session.get_one(Submission, submission.id).folder = str(folder)
        record(session, "move", by, submission=submission.name)


def record_metadata(study: Study, metadata: Metadata, *, by: Person | None = None) -> list[str]:
    """Record each submission's agent and other facts. Returns the names that have no row."""
    unlisted = []
    with study.writing() as session:
        for submission in session.scalars(select(Submission).order_by(Submission.name)).all():
            row = groups_of(metadata, Path(submission.folder or "")) or metadata.get(
                submission.name
            )
            if row is None:
                unlisted.append(submission.name)
                continue
            given = {column: text for column, text in row.items() if text}
            if (agent := given.pop("agent", submission.agent)) != submission.agent:
                submission.agent = agent
                record(session, "agent", by, submission=submission.name, agent=agent)
            submission.facts = {**submission.facts, **given}
    return unlisted
