"""Makes a large change without keeping annotators waiting while it is worked out.

The change is made on a private copy of the study, and the rows that it added there are then
copied in, all or none. SQLite's write lock is held only for that copy, and PostgreSQL's only for
the commit. A change that does more than add rows is made directly, under the lock.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Table, func, select
from sqlalchemy.exc import DBAPIError, IntegrityError

from annotator.errors import Unavailable
from annotator.store import engines, upgrades
from annotator.store.database import Study, open_study
from annotator.store.faults import FULL, explained
from annotator.store.models import Base, Event, Rater
from annotator.store.sqlite_files import DATABASE_FILE
from checker.whole_files import scratch_folder

T = TypeVar("T")
# For each table, by name: the highest id, or what is added to an id.
Ids = dict[str, int]

# Fewer are stored in a fraction of a second.
MANY_ROWS = 1000
TRIES = 3
TABLES = [table for table in Base.metadata.sorted_tables if "id" in table.c or table.foreign_keys]
# What others can do meanwhile that would make the change wrong, and that no constraint would catch.
RIVALS = select(func.count()).where(Event.action.in_(("import", "close", "remove", "restore")))
CACHE_KILOBYTES = 500_000


class _Overtaken(Exception):
    """The study has changed in a way that matters since it was copied."""


def change_study(study: Study, change: Callable[[Study], T], rows: int) -> T:
    """Call `change`, perhaps more than once. It writes about so many rows."""
    someone_signs_in = select(Rater.id).where(Rater.role.is_not(None))
    if rows >= MANY_ROWS and not study.is_writing and study.first_row(someone_signs_in, {}):
        # The error is that of a guard below.
        with suppress(IntegrityError):
            for _ in range(TRIES):
                with suppress(_Overtaken):
                    return _change_by_copy(study, change)
    return change(study)


def _change_by_copy(study: Study, change: Callable[[Study], T]) -> T:
    try:
        with scratch_folder(study.folder) as scratch, explained():
            upgrades.copy_study(study.engine, scratch / DATABASE_FILE, upgrades.REVISIONS[-1])
            with open_study(scratch, create=False) as copy:
                with copy.writing() as session:
                    before, rivals = _last_ids(session.connection()), session.scalar(RIVALS)
                    _guard_old_rows(session.connection(), before)
                result = change(copy)
                with copy.reading() as session:
                    after = _last_ids(session.connection())
            add = _add_to_sqlite if study.engine.name == "sqlite" else _add_to_postgres
            add(study, scratch / DATABASE_FILE, before, after, rivals)
            return result
    except OSError as error:
        raise Unavailable(FULL) from error


def _last_ids(connection: Connection) -> Ids:
    return {t.name: connection.scalar(select(func.max(t.c.id))) or 0 for t in TABLES if "id" in t.c}


def _is_new(table: Table, before: Ids, row: str = "") -> str:
    """A table without an id of its own is keyed by its parent's."""
    column = next(iter(table.primary_key))
    parent = next((key.column.table for key in column.foreign_keys), table)
    return f"{row}{column.name} > {before[parent.name]}"


def _guard_old_rows(connection: Connection, before: Ids) -> None:
    guards = [
        (action, table.name, f"NOT {_is_new(table, before, f'{row}.')}")
        for table in TABLES
        for action, row in (("UPDATE", "old"), ("DELETE", "old"), ("INSERT", "new"))
        if action != "INSERT" or "id" not in table.c
    ]
    # People who sign in change their own share of a round with every label.
    signs_in = "(SELECT role FROM raters WHERE id = new.rater_id) IS NOT NULL"
    guards.append(("INSERT", "assignments", f"new.round_id <= {before['rounds']} AND {signs_in}"))
    for number, (action, name, condition) in enumerate(guards):
        connection.exec_driver_sql(
            f"CREATE TRIGGER guard_{number} BEFORE {action} ON {name} WHEN {condition} "
            "BEGIN SELECT RAISE(ABORT, 'not only new rows'); END"
        )


def _new_rows(schema: str, before: Ids, shifts: Ids) -> Iterator[tuple[str, str]]:
    """For each table, its columns and a query for the new rows, with ids past the study's own."""
    for table in TABLES:
        values = []
        for column in table.c:
            own = table if column.name == "id" else None
            target = next((key.column.table for key in column.foreign_keys), own)
            value = f'"{column.name}"'
            if target is not None:
                value += f" + ({value} > {before[target.name]}) * {shifts[target.name]}"
            values.append(value)
        names = ", ".join(f'"{column.name}"' for column in table.c)
        query = f"SELECT {', '.join(values)} FROM {schema}.{table.name}"
        yield f"{table.name} ({names})", f"{query} WHERE {_is_new(table, before)}"


def _add_to_sqlite(study: Study, copy: Path, before: Ids, _: Ids, rivals: Any) -> None:
    # A connection of its own, since these settings would outlast the change.
    engine = engines.sqlite_engine(study.folder / DATABASE_FILE)
    try:
        with engine.connect() as connection:
            connection.exec_driver_sql("ATTACH ? AS copy", (str(copy),))
            # The copy has checked the keys, and rows go only with an event among the rivals.
            for pragma in ("foreign_keys = OFF", f"cache_size = -{CACHE_KILOBYTES}"):
                connection.exec_driver_sql(f"PRAGMA {pragma}")
            engines.begin_writing(connection)
            if connection.scalar(RIVALS) != rivals:
                raise _Overtaken
            shifts = {name: last - before[name] for name, last in _last_ids(connection).items()}
            for target, query in _new_rows("copy", before, shifts):
                connection.exec_driver_sql(f"INSERT INTO main.{target} {query}")
            study.require_file()
            connection.commit()
    except IntegrityError as error:
        raise _Overtaken from error
    finally:
        engine.dispose()


def _add_to_postgres(study: Study, copy: Path, before: Ids, after: Ids, rivals: Any) -> None:
    from psycopg import Error, IntegrityError as Refused

    shifts = dict.fromkeys(before, 0)
    with study.writing() as session:
        for name in (name for name in before if after[name] > before[name]):
            sequence = func.pg_get_serial_sequence(name, "id")
            last = func.nextval(sequence) + (after[name] - before[name] - 1)
            shifts[name] = session.execute(select(func.setval(sequence, last))).scalar_one()
            shifts[name] -= after[name]
    with closing(sqlite3.connect(copy)) as source, study.engine.connect() as connection:
        connection.exec_driver_sql(engines.BEGIN_POSTGRES_WRITE)
        driver: Any = connection.connection.driver_connection
        try:
            for target, query in _new_rows("main", before, shifts):
                with driver.cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN") as stream:
                    for row in source.execute(query):
                        stream.write_row(row)
        except Refused as error:
            raise _Overtaken from error
        except Error as error:
            raise DBAPIError.instance(None, None, error, Error) from error
        engines.take_postgres_lock(connection)
        if connection.scalar(RIVALS) != rivals:
            raise _Overtaken
        connection.commit()
