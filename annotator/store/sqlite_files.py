"""A study's SQLite file: making it, and noticing when it is no longer the one that was opened."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from annotator.errors import StudyError
from checker.whole_files import whole_file

DATABASE_FILE = "study.sqlite"
LOG_FILE, LOG_INDEX_FILE = f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm"
MERGE_LOCK_FILE = "merge.lock"
# No database is shorter than one page.
SMALLEST_PAGE = 512


def refuse_emptied(folder: Path) -> None:
    """SQLite would take a file of no bytes, or of one, for a new database, and delete its log."""
    path = folder / DATABASE_FILE
    if path.is_file() and (size := path.stat().st_size) < SMALLEST_PAGE:
        state = "is cut off" if size else "has zero bytes"
        raise StudyError(
            f"{path} {state}: the study's database has been lost. Nothing was changed. "
            f"Look for backups in {folder / 'backups'}, and bring the newest back with "
            "`whichrun restore FILE --study NEW_FOLDER`. To begin anew, delete the file."
        )


def create_if_missing(folder: Path) -> None:
    """The file never has zero bytes, so that size always means a loss."""
    path, lock = folder / DATABASE_FILE, folder / f"{DATABASE_FILE}.lock"
    if path.exists():
        return
    from filelock import FileLock

    with FileLock(lock):
        if not path.exists():
            # They belong to a database that is gone, and SQLite would apply them to this one.
            for name in (LOG_FILE, LOG_INDEX_FILE):
                (folder / name).unlink(missing_ok=True)
            with whole_file(path) as draft, closing(sqlite3.connect(draft)) as database:
                database.execute("PRAGMA journal_mode = WAL")
    with suppress(OSError):
        lock.unlink()


def identity(folder: Path) -> list[tuple[int, int]] | None:
    """Which files these are, whatever has taken their names. None if one is missing."""
    try:
        states = [(folder / name).stat() for name in (DATABASE_FILE, LOG_FILE)]
    except OSError:
        return None
    if states[0].st_size < SMALLEST_PAGE:
        return None
    return [(state.st_dev, state.st_ino) for state in states]
