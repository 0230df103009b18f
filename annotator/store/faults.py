"""Turns the database drivers' errors into a cause and a remedy."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, TimeoutError as PoolTimeout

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
SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CANTOPEN: DENIED,
    sqlite3.SQLITE_READONLY: DENIED,
    sqlite3.SQLITE_IOERR: DISK,
}
POSTGRES_CAUSES = {"53100": FULL, "55P03": BUSY, "40P01": BUSY, "42501": DENIED, "25006": DENIED}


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
    if isinstance(error, OperationalError | InterfaceError):
        detail = str(original).partition("\n")[0]
        return f"{LOST} ({detail})"
    return None
