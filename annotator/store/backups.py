"""A whole study as one SQLite file, whichever database it lives in."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Table, delete, func, insert, select

from annotator.errors import Missing, StudyError, Unavailable
from annotator.store import upgrades
from annotator.store.database import Study, open_study
from annotator.store.faults import DAMAGED, explained
from annotator.store.models import Base, Event, Guide, Setting
from annotator.store.sqlite_files import DATABASE_FILE
from checker.whole_files import scratch_folder, whole_file

SQLITE_HEADER = b"SQLite format 3\0"
ROWS_AT_ONCE = 1000
# Opening a new study and looking at it fills no other table.
FILLED_BY_LOOKING = (Setting.__table__, Guide.__table__, Event.__table__)


def is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER


def write_backup(study: Study, path: Path) -> None:
    """Copy one consistent state while others go on writing. The file appears only when whole."""
    with whole_file(path) as draft, explained():
        upgrades.copy_study(study.engine, draft, upgrades.REVISIONS[-1])
        # It holds the key that signs cookies.
        draft.chmod(0o600)


@contextmanager
def opened_backup(path: Path) -> Iterator[Study]:
    """A checked copy of the backup, in today's format. The file itself is only read."""
    not_one = StudyError(f"{path} is not a whichrun backup. Name a file made by `whichrun backup`.")
    damaged = StudyError(f"{path} is damaged or cut short. Restore from another backup.")
    if not is_backup(path):
        raise not_one
    if Path(f"{path}-wal").exists():
        raise StudyError(
            f"{path} is the database of a study in use, and may lack its newest labels. "
            "Make a copy with `whichrun backup`, and restore that."
        )
    with scratch_folder() as scratch:
        shutil.copyfile(path, scratch / DATABASE_FILE)
        try:
            with open_study(scratch, create=False) as copy:
                # Writing first removes the pending rows of an import that was under way.
                with copy.writing() as session:
                    run = session.connection().exec_driver_sql
                    if run("PRAGMA integrity_check(1)").scalar() != "ok":
                        raise damaged
                    if run("PRAGMA foreign_key_check").first():
                        raise damaged
                yield copy
        except Missing:
            raise not_one from None
        except Unavailable as error:
            raise (damaged if str(error) == DAMAGED else error) from None


def fill_study(study: Study, backup: Study) -> None:
    """Give an empty study every row of the backup, or none."""
    tables = Base.metadata.sorted_tables
    with study.writing() as session, backup.reading() as source:
        target = session.connection()
        if _holds_work(target):
            raise StudyError(
                "There is already a study here, and restoring never overwrites one. Name a new "
                "folder with --study, and on PostgreSQL an empty database."
            )
        for table in reversed(tables):
            target.execute(delete(table))
        for table in tables:
            rows = source.execute(select(table), execution_options={"yield_per": ROWS_AT_ONCE})
            for batch in rows.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in batch])
            _continue_ids(target, table)


def _holds_work(connection: Connection) -> bool:
    queries = [
        select(1).select_from(t) for t in Base.metadata.sorted_tables if t not in FILLED_BY_LOOKING
    ]
    queries.append(select(1).where(Guide.version > 1))
    return any(connection.scalar(query.limit(1)) for query in queries)


def _continue_ids(connection: Connection, table: Table) -> None:
    """Rows that bring their own ids do not move PostgreSQL's sequences on."""
    if connection.dialect.name == "postgresql" and "id" in table.c:
        sequence = func.pg_get_serial_sequence(table.name, "id")
        connection.execute(select(func.setval(sequence, func.max(table.c.id))))
