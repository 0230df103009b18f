"""Checks uploads or rescores, one submission after another, and keeps the progress in a file.

It runs in another process than the pages that show it.
"""

import json
import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from annotator.errors import StudyError, Unavailable
from annotator.store.database import Study
from annotator.study.raters.roles import Person
from annotator.study.submissions.intake import Added
from annotator.study.submissions.scores import rescore
from annotator.study.submissions.uploads import UploadOptions, add_unpacked, unpacked
from checker import CheckError
from checker.whole_files import write_whole

PROGRESS_FILE = "last-batch.json"
STOP_FILE = "stop-batch"
MAY_BE_ONE = (
    "The archive's two folders are taken as two submissions. If they are one, remove both and "
    "upload it again with its paper's path."
)


@dataclass(slots=True)
class BatchProgress:
    """`waiting[0]` is being worked on. An archive of several submissions gives way to those."""

    title: str
    waiting: list[str]
    done: list[Added] = field(default_factory=list)


def begin_batch(study: Study, title: str, names: Sequence[str]) -> BatchProgress:
    (study.folder / STOP_FILE).unlink(missing_ok=True)
    _save(study, batch := BatchProgress(title, list(names)))
    return batch


def last_batch(study: Study) -> BatchProgress | None:
    try:
        stored = json.loads((study.folder / PROGRESS_FILE).read_bytes())
    except FileNotFoundError:
        return None
    return BatchProgress(
        stored["title"], stored["waiting"], [Added(**row) for row in stored["done"]]
    )


def stop_batch(study: Study) -> None:
    """It stops once the submission in hand is done."""
    (study.folder / STOP_FILE).touch()


def is_stopping(study: Study) -> bool:
    return (study.folder / STOP_FILE).exists()


def check_uploads(
    study: Study,
    batch: BatchProgress,
    archives: Sequence[Path],
    staged: Path,
    options: UploadOptions,
    by: Person,
) -> None:
    """`staged` is the folder that holds the archives, and is deleted at the end."""
    try:
        for archive in archives:
            if not is_stopping(study):
                _check_archive(study, batch, archive, options, by)
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def rescore_each(study: Study, batch: BatchProgress, scorers: Sequence[str], by: Person) -> None:
    while batch.waiting and not is_stopping(study):
        name = batch.waiting[0]
        try:
            outcome = Added(
                name, "rescored" if rescore(study, name, scorers, by=by) else "unchanged"
            )
        except Unavailable:
            raise
        except (StudyError, CheckError, OSError) as error:
            outcome = Added(name, "failed", warnings=(str(error),))
        _finish(study, batch, outcome)


def _check_archive(
    study: Study, batch: BatchProgress, archive: Path, options: UploadOptions, by: Person
) -> None:
    try:
        with unpacked(study, archive, options) as folders:
            batch.waiting[:1] = folders
            _save(study, batch)
            notes = (MAY_BE_ONE,) * (len(folders) == 2)
            for name, folder in folders.items():
                if not is_stopping(study):
                    added = add_unpacked(study, name, folder, options, by=by)
                    _finish(study, batch, replace(added, warnings=(*notes, *added.warnings)))
    except CheckError as error:
        _finish(study, batch, Added(archive.name, "failed", warnings=(str(error),)))


def _finish(study: Study, batch: BatchProgress, outcome: Added) -> None:
    del batch.waiting[0]
    batch.done.append(outcome)
    _save(study, batch)


def _save(study: Study, batch: BatchProgress) -> None:
    write_whole(study.folder / PROGRESS_FILE, json.dumps(asdict(batch)).encode())
