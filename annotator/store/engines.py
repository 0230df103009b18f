"""Connections to SQLite and PostgreSQL, set up to give the same guarantees.

Writers take turns: each write transaction starts by taking the study's one lock, so a rule that
reads and then writes holds across threads and processes. Readers never wait, and see one state.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, ExceptionContext, create_engine, event
from sqlalchemy.exc import OperationalError

from annotator.errors import StudyError
from annotator.store.addresses import postgres_settings

LOCK_WAIT_SECONDS = 60
# One for each of the server's threads. They are opened only as needed.
KEPT_CONNECTIONS = 20
# Advisory locks belong to one database, so studies on one server do not wait for each other.
WRITE_LOCK = int.from_bytes(b"whichrun")
# Each statement sees what the last writer stored.
BEGIN_POSTGRES_WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED;"
POSTGRES_DEFAULTS: dict[str, Any] = {
    "connect_timeout": "10",
    "tcp_user_timeout": "30000",
    "keepalives_idle": "30",
    "client_encoding": "utf8",
}


def sqlite_engine(path: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
        pool_size=KEPT_CONNECTIONS,
        max_overflow=-1,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # FULL syncs the log at each commit; macOS needs fullfsync for that to reach the disk.
        for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "handle_error")
    def roll_back_on_interrupt(context: ExceptionContext) -> None:
        # SQLAlchemy would drop the connection, which keeps its lock while a cursor is alive.
        if not isinstance(context.original_exception, Exception):
            context.is_disconnect = False

    return engine


def use_write_ahead_log(engine: Engine) -> None:
    """Let readers and the writer work at once. The file remembers this, but a copy may not."""
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    with engine.connect() as connection:
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                # The first read makes the log.
                connection.exec_driver_sql("PRAGMA schema_version").all()
                return
            except OperationalError as error:
                # Of two processes that switch at once, SQLite turns one away without waiting.
                busy = getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)


def postgres_engine(address: str) -> Engine:
    try:
        settings = POSTGRES_DEFAULTS | postgres_settings(address)
        return create_engine(
            URL.create("postgresql+psycopg", database=settings.get("dbname")),
            # A plan prepared while the tables were small would be kept as they grow.
            connect_args=settings | {"prepare_threshold": None},
            # As on SQLite, transactions are begun below. That saves a round trip for each.
            isolation_level="AUTOCOMMIT",
            pool_pre_ping=True,
            pool_size=KEPT_CONNECTIONS,
            max_overflow=4,
            hide_parameters=True,
        )
    except ImportError as error:
        raise StudyError(
            "PostgreSQL needs the psycopg driver. Install whichrun with its `postgres` extra."
        ) from error


def begin_reading(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN")
    else:
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")


def begin_writing(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    take_postgres_lock(connection, BEGIN_POSTGRES_WRITE)


@contextmanager
def giving_way() -> Iterator[None]:
    """Pause for as long as the block took. SQLite's waiting writers poll, and need such a gap."""
    began = time.monotonic()
    yield
    time.sleep(time.monotonic() - began)


def take_postgres_lock(connection: Connection, begin: str = "") -> None:
    """Whatever the server's defaults, the commit will also wait for the disk."""
    connection.exec_driver_sql(
        f"{begin}SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s';"
        "SELECT set_config('synchronous_commit', 'on', true)"
        " WHERE current_setting('synchronous_commit') = 'off';"
        f"SELECT pg_advisory_xact_lock({WRITE_LOCK})"
    )
