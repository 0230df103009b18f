"""Whether a folder that is being added is one that the study knows, and under which name."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.frozen_runs.receipts import verify_frozen_run
from annotator.store.columns import storable
from annotator.store.database import Study
from annotator.store.models import Submission
from annotator.study.blinding.folders import SubmissionFolder
from annotator.study.submissions.catalogue import problem_at
from annotator.study.submissions.stored_papers import load_paper
from checker.archives import archive_stem
from checker.submission import survey_submission


@dataclass(frozen=True, slots=True)
class IncomingFolder:
    """A folder on its way into the study."""

    path: Path
    name: str
    agent: str | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)


def incoming_folder(folder: Path) -> IncomingFolder:
    path = folder.expanduser().absolute()
    if path.is_file() and archive_stem(path.name):
        raise StudyError(
            f"{folder} is an archive. Unpack it, or upload it on the Submissions page."
        )
    if not path.is_dir():
        raise StudyError(
            f"{folder} is not a folder. Name the folder that holds a paper and results."
        )
    path = path.resolve()
    if storable(str(path)) != str(path):
        raise StudyError(f"The path {str(path)!a} is not valid text. Rename the folder.")
    if run := verify_frozen_run(path):
        return IncomingFolder(
            run.output, run.name, run.agent, {"task": run.task, "tree_hash": run.tree_hash}
        )
    return IncomingFolder(path, unicodedata.normalize("NFC", path.name))


def recognise(
    study: Study, session: Session, source: IncomingFolder
) -> tuple[str, Submission | None]:
    """The folder's name in the study, and its row if it has been added or imported before."""
    everyone = session.scalars(select(Submission).order_by(Submission.id)).all()
    if same := next((s for s in everyone if s.folder == str(source.path)), None):
        return same.name, same
    namesake = next((s for s in everyone if s.name == source.name), None)
    if namesake and (namesake.folder is None or not problem_at(study, namesake, source.path)):
        return namesake.name, namesake
    # A judge's results know a frozen run by its agent and task, not by its folder.
    run = (source.agent, source.facts.get("task"))
    for judged in (s for s in everyone if s.folder is None and all(run)):
        if (judged.agent, judged.facts.get("task")) == run:
            return judged.name, judged
    for lost in (s for s in everyone if s.folder and not Path(s.folder).is_dir()):
        if not problem_at(study, lost, source.path):
            return lost.name, lost
        if lost is namesake:
            raise StudyError(
                f"The study's {lost.name!r} is no longer at {lost.folder}, and this folder is not "
                f"the same. {problem_at(study, lost, source.path)}"
            )
    # Agents' folders are often all called "output"; their parents tell them apart.
    taken, parts = {s.name for s in everyone}, (*source.path.parent.parts[1:], source.name)
    names = ("-".join(parts[-depth:]) for depth in range(1, len(parts) + 1))
    return next((name for name in names if name not in taken), str(source.path)), None


def holds_same_files(folder: Path, known: Submission) -> bool:
    """By the files alone: a later release may read more or fewer of them as evidence."""
    paper, options = load_paper(known.paper or {}), known.options
    files = survey_submission(folder, paper, options["include"], options["exclude"])
    stored = {file["path"]: file for file in known.files or []}
    if any(file.path not in stored and file.role != "ignored" for file in files):
        return False
    return SubmissionFolder(folder, list(stored.values()), folder).problem() is None


def twin_warnings(study: Study, name: str) -> list[str]:
    own = select(Submission.paper).filter_by(name=name).scalar_subquery().correlate(None)
    twins = select(Submission.name).where(Submission.paper == own, Submission.name != name)
    with study.reading() as session:
        return [
            f"Its paper is the same as that of {twin}. The study counts them as two submissions, "
            "so one could confirm what was tuned on the other."
            for twin in session.scalars(twins.limit(1))
        ]
