"""Creates a study's tables, and brings those of an earlier release up to date."""

import errno
import os
import secrets
import sqlite3
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, Engine, MetaData, insert, inspect, literal, select, text
from sqlalchemy.exc import OperationalError

from annotator.errors import StudyError
from annotator.store.columns import now
from annotator.store.engines import begin_reading, begin_writing, sqlite_engine
from annotator.store.faults import explained
from annotator.store.models import Base, Setting
from annotator.store.sqlite_files import DATABASE_FILE
from checker.whole_files import whole_file

MIGRATIONS = Path(__file__).with_name("migrations")
# Oldest first. Listed here so that opening an up-to-date study need not import Alembic.
REVISIONS: tuple[str, ...] = ("0001", "0002")
# Every format has these, which tells a study from another program that uses Alembic.
FIRST_TABLES = {"settings", "raters", "rounds", "items", "labels", "rulings"}
WRITE_FAULTS = {
    sqlite3.SQLITE_FULL: errno.ENOSPC,
    sqlite3.SQLITE_IOERR_WRITE: errno.EIO,
    sqlite3.SQLITE_IOERR_FSYNC: errno.EIO,
}


def stored_revision(connection: Connection) -> str | None:
    """The revision of the study's tables, or None where there is no study yet."""
    tables = set(inspect(connection).get_table_names())
    if "alembic_version" not in tables or not tables >= FIRST_TABLES:
        if taken := tables & {"alembic_version", *Base.metadata.tables}:
            raise StudyError(
                f"The database {connection.engine.url.database or ''} is not a study, but has "
                f"another program's table {min(taken)!r}. Give whichrun a database of its own."
            )
        _require_unicode(connection)
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in REVISIONS:
        raise StudyError(
            f"This study was written by a newer whichrun (format {revision}; this one reads up to "
            f"{REVISIONS[-1]}). It has not been touched. Upgrade whichrun to open it."
        )
    return revision


def _require_unicode(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":
        query = text("SELECT current_database(), current_setting('server_encoding')")
        name, encoding = connection.execute(query).one()
        if encoding != "UTF8":
            raise StudyError(
                f"The database {name} has the encoding {encoding}, and papers need UTF-8. "
                "Make another with `createdb --encoding UTF8 --template template0 NAME`."
            )


def upgrade(engine: Engine, backups: Path) -> Path | None:
    """Migrate in one transaction, so that a failed step changes nothing. Returns the backup."""
    copy = None
    with engine.connect() as connection:
        begin_writing(connection)
        # Another process may have done the work while this one waited for the lock.
        revision = stored_revision(connection)
        if revision is None:
            _migrate(connection)
            secret = {"name": "secret_key", "value": secrets.token_hex(32)}
            connection.execute(insert(Setting), secret)
        elif revision != REVISIONS[-1]:
            copy = _back_up(engine, backups, revision)
            try:
                with explained():
                    _migrate(connection)
            except Exception as error:
                raise StudyError(
                    f"The study could not be upgraded and is as it was; a copy is in {copy}. "
                    f"Keep using the earlier whichrun until this is fixed: {error}"
                ) from error
        connection.commit()
    return copy


def _migrate(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def _back_up(engine: Engine, backups: Path, revision: str) -> Path:
    """Copy the study into a new study folder on SQLite, which its own release can open."""
    names = (backups / f"format-{revision}-{now():%Y%m%d}-{n}" for n in count(1))
    folder = next(name for name in names if not name.exists())
    backups.mkdir(exist_ok=True)
    with whole_file(folder) as draft:
        draft.mkdir(mode=0o700)
        copy_study(engine, draft / DATABASE_FILE, revision)
    return folder


def copy_study(engine: Engine, path: Path, revision: str) -> None:
    """Write one consistent state of the study to a new SQLite file, whose faults are `OSError`."""
    try:
        with engine.connect() as source:
            if engine.name == "sqlite":
                source.execute(text("VACUUM INTO :path"), {"path": str(path)})
            else:
                begin_reading(source)
                copy_rows(source, path, revision)
    except OperationalError as error:
        # The study is only read, so a write that failed was to the copy's disk.
        if code := WRITE_FAULTS.get(getattr(error.orig, "sqlite_errorcode", 0)):
            raise OSError(code, os.strerror(code), str(path)) from error
        raise


def copy_rows(source: Connection, path: Path, revision: str = "head", *, blank: str = "") -> None:
    """Into a new SQLite file. A JSON column called `blank` gets no values."""
    target = sqlite_engine(path)
    try:
        with target.begin() as connection:
            begin_writing(connection)
            _migrate(connection, revision)
            # The models describe the newest format, so the tables are read as they are.
            tables = MetaData()
            tables.reflect(connection, only=lambda name, _: name != "alembic_version")
            for table in tables.sorted_tables:
                names = table.c.keys()
                query = select(*(literal("null") if c.name == blank else c for c in table.c))
                for rows in source.execute(query.execution_options(yield_per=1000)).partitions():
                    connection.execute(
                        insert(table), [dict(zip(names, r, strict=True)) for r in rows]
                    )
    finally:
        target.dispose()
