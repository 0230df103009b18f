"""Backs a study up and restores it. A backup is also the study's full export."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from annotator.errors import StudyError
from annotator.store.backups import fill_study, is_backup, opened_backup, write_backup
from annotator.store.columns import now
from annotator.store.database import Study, open_study
from annotator.store.sqlite_files import DATABASE_FILE
from annotator.study.events import record
from annotator.study.lookups import free_name
from annotator.study.raters.roles import Person

__all__ = ["back_up", "is_backup", "restore"]


def back_up(study: Study, path: Path | None = None, *, by: Person | None = None) -> Path:
    """It is recorded, since the file holds the verdicts and labels of open rounds."""
    path = path or _dated_path(study.folder / "backups")
    if path.exists():
        raise StudyError(f"{path} exists, and a backup never overwrites. Name a new file.")
    with _file_errors(f"Cannot write {path}, on the disk that holds {path.absolute().parent}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_backup(study, path)
    with study.writing() as session:
        record(session, "backup", by, file=path.name)
    return path


def _dated_path(folder: Path) -> Path:
    taken = (path.stem for path in folder.glob("*.whichrun"))
    return folder / f"{free_name(f'{now():%Y-%m-%d-%H%M%S}', taken)}.whichrun"


def restore(path: Path, folder: Path, database_url: str | None = None) -> None:
    """Make the study in `folder` from a backup, or from the copy made before an upgrade."""
    if path.is_dir():
        path = path / DATABASE_FILE
    with (
        _file_errors(f"Cannot restore {path}"),
        opened_backup(path) as backup,
        open_study(folder, database_url) as study,
        study.writing() as session,
    ):
        fill_study(study, backup)
        record(session, "restore", None, file=path.name)


@contextmanager
def _file_errors(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StudyError(
            f"{failure}: {error.strerror}. Nothing was changed. Check the path and the free space."
        ) from error
