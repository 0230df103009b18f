"""Checks a submission's folder and stores its paper, claims, scores and file hashes."""

import glob
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, StudyError, Unavailable
from annotator.store.columns import encoded
from annotator.store.database import Study
from annotator.store.models import Item, StoredClaim, Submission
from annotator.study.blinding.folders import fingerprint
from annotator.study.events import record
from annotator.study.raters.roles import Person
from annotator.study.submissions import scores
from annotator.study.submissions.catalogue import relocate
from annotator.study.submissions.recognition import (
    IncomingFolder,
    holds_same_files,
    incoming_folder,
    recognise,
    twin_warnings,
)
from annotator.study.submissions.removal import forget_claims, recall_readers
from annotator.study.submissions.stored_papers import store_caveats, store_paper
from checker import CheckError
from checker.submission import Checked, check_submission
from labels import InputError

UNEXPECTED = "whichrun failed on this folder. Please report it; --exclude may get round it."


@dataclass(frozen=True, slots=True)
class FolderOptions:
    """How to read folders. What is left out stays as it was when a folder was first added."""

    paper: Path | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    # Scorers to store besides the usual ones.
    scorers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Added:
    """`outcome` is added, updated, moved, unchanged or failed; a failure's cause is a warning."""

    name: str
    outcome: str
    claims: int = 0
    warnings: tuple[str, ...] = ()


def add_submissions(
    study: Study,
    folders: Iterable[Path],
    reading: FolderOptions | None = None,
    *,
    by: Person | None = None,
) -> list[Added]:
    return list(add_each(study, folders, reading, by=by))


def add_each(
    study: Study,
    folders: Iterable[Path],
    reading: FolderOptions | None = None,
    *,
    by: Person | None = None,
) -> Iterator[Added]:
    """Add each folder whole or not at all. One that fails does not stop the others.

    A folder that is already in the study is left alone if unchanged, followed if it has moved, and
    read again if it has changed and no round has drawn from it.
    """
    reading = reading or FolderOptions()
    scorers = scores.with_stored_scorers(reading.scorers)
    for folder in folders:
        try:
            yield _add(study, incoming_folder(Path(folder)), reading, scorers, by)
        except Unavailable:
            raise
        except Exception as error:
            # Submissions are untrusted, and one that trips a reader must not cost the rest.
            expected = isinstance(error, CheckError | InputError | StudyError | OSError)
            cause = str(error) if expected else f"{UNEXPECTED} ({type(error).__name__}: {error})"
            yield Added(Path(folder).name or str(folder), "failed", warnings=(cause,))


def _add(
    study: Study,
    source: IncomingFolder,
    reading: FolderOptions,
    scorers: Sequence[str],
    by: Person | None,
) -> Added:
    with study.reading() as session:
        name, known = recognise(study, session, source)
        options = _options(study, source, reading, known.options if known else {})
        if known and known.paper and known.files is not None:
            claims = len(known.paper["claims"])
            moved = known.folder != str(source.path)
            same = moved or (options == known.options and holds_same_files(source.path, known))
            drawn = _is_drawn(session, known)
        else:
            known = None
    if known and moved:
        relocate(study, name, source.path, by=by)
    if known and same:
        if reading.scorers:
            scores.rescore(study, name, reading.scorers, by=by)
        return Added(name, "moved" if moved else "unchanged", claims)
    if known and drawn:
        kept = (
            f"{name} has changed, but a round has drawn from it, so the study keeps it as it was. "
            "To study the new version, add a copy under another folder name."
        )
        return Added(name, "unchanged", claims, (kept,))
    checked = check_submission(
        source.path,
        paper=Path(options["paper"]) if options["paper"] else None,
        scorers=scorers,
        include=options["include"],
        exclude=options["exclude"],
    )
    _store(study, source, name, options, checked, by)
    warnings = (*checked.warnings, *twin_warnings(study, name))
    outcome = "updated" if known else "added"
    return Added(name, outcome, len(checked.paper.claims), warnings)


def _options(
    study: Study, source: IncomingFolder, reading: FolderOptions, stored: Mapping[str, Any]
) -> dict[str, Any]:
    exclude = list(reading.exclude or stored.get("exclude", ()))
    if study.folder.is_relative_to(source.path):
        if study.folder == source.path:
            raise StudyError("A study cannot share a submission's folder. Name another --study.")
        exclude.append(glob.escape(study.folder.relative_to(source.path).as_posix()))
    return {
        "paper": str(reading.paper) if reading.paper else stored.get("paper"),
        "include": list(reading.include or stored.get("include", ())),
        "exclude": list(dict.fromkeys(exclude)),
        "names": stored.get("names", [source.name]),
    }


def _is_drawn(session: Session, submission: Submission) -> bool:
    drawn = select(Item.id).where(Item.submission_id == submission.id).limit(1)
    return session.scalar(drawn) is not None


def _store(
    study: Study,
    source: IncomingFolder,
    name: str,
    options: dict[str, Any],
    checked: Checked,
    by: Person | None,
) -> None:
    files: Any = encoded(fingerprint(source.path, checked.files))
    paper: Any = encoded(store_paper(checked.paper))
    results = scores.score_rows(checked.scores)
    with study.writing() as session:
        submission = session.scalar(select(Submission).filter_by(name=name))
        if submission is None:
            session.add(submission := Submission(name=name, facts={}))
        elif submission.folder is not None:
            if submission.folder != str(source.path) or _is_drawn(session, submission):
                raise Conflict(f"{name!r} was added or drawn from meanwhile. Add it again.")
            forget_claims(session, submission)
        submission.folder, submission.options = str(source.path), options
        submission.paper, submission.files = paper, files
        submission.agent = submission.agent or source.agent or None
        submission.facts = {**submission.facts, **source.facts}
        submission.warnings = list(checked.warnings)
        submission.caveats = store_caveats(checked.caveats)
        session.flush()
        recall_readers(session, submission)
        _store_claims(session, submission, checked)
        scores.store_scores(session, submission, results)
        record(session, "add", by, submission=name, claims=len(checked.paper.claims))


def _store_claims(session: Session, submission: Submission, checked: Checked) -> None:
    rows = [
        {
            "submission_id": submission.id,
            "number": claim.index,
            "text": claim.text,
            "value": claim.value,
            "kind": claim.kind,
            "role": claim.role,
            "file": claim.position.file,
            "line": claim.position.line,
        }
        for claim in checked.paper.claims
    ]
    if rows:
        session.connection().execute(insert(StoredClaim), rows)
