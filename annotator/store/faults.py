"""Turns the database drivers' errors into a cause and a remedy."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import (
    DBAPIError,
    InterfaceError,
    OperationalError,
    ProgrammingError,
    TimeoutError as PoolTimeout,
)

from annotator.errors import Unavailable

FULL = "The disk that holds the study is full. Nothing was changed. Free some space and try again."
BUSY = "The study is busy with another long change. Nothing was changed. Try again in a minute."
DAMAGED = "The study's database is damaged, or is not a study. Restore it from a backup."
DENIED = "The study's database cannot be opened or written. Check its place and its permissions."
DISK = "The study's disk failed or is full. Check it and its free space, then try again."
LOST = (
    "The study's database cannot be reached. Check that PostgreSQL is running and that "
    "WHICHRUN_DATABASE_URL is right, then try again."
)
GONE = (
    "The study's tables are no longer in its database. Restore a backup, then start whichrun again."
)
NO_SCHEMA = (
    "The database has no schema in which to keep a study. Create one, or correct the search_path "
    "in WHICHRUN_DATABASE_URL."
)
BAD_SETTING = "WHICHRUN_DATABASE_URL has a setting that cannot be used. Correct it and try again."
SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CANTOPEN: DENIED,
    sqlite3.SQLITE_READONLY: DENIED,
    sqlite3.SQLITE_IOERR: DISK,
}
POSTGRES_CAUSES = {
    "53100": FULL,
    "55P03": BUSY,
    "40P01": BUSY,
    "42501": DENIED,
    "25006": DENIED,
    "42P01": GONE,
    "3F000": NO_SCHEMA,
}


@contextmanager
def explained() -> Iterator[None]:
    """Raise `Unavailable` for faults of the database. Faults of our own SQL pass through."""
    try:
        yield
    except PoolTimeout as error:
        raise Unavailable(BUSY) from error
    except (DBAPIError, sqlite3.Error) as error:
        if (message := _cause(error)) is None:
            raise
        raise Unavailable(message) from error


def _cause(error: Exception) -> str | None:
    original = getattr(error, "orig", error)
    if isinstance(original, sqlite3.Error):
        # The low byte of an extended result code is the primary code.
        return SQLITE_CAUSES.get(getattr(original, "sqlite_errorcode", 0) & 0xFF)
    if known := POSTGRES_CAUSES.get(getattr(original, "sqlstate", "")):
        return known
    detail = str(original).partition("\n")[0]
    if isinstance(error, OperationalError | InterfaceError):
        return f"{LOST} ({detail})"
    # With no statement, it was raised while connecting.
    if isinstance(error, ProgrammingError) and error.statement is None:
        return f"{BAD_SETTING} ({detail})"
    return None
