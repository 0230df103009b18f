"""Brings the differences of a copy into the study, all or none, while annotators go on saving.

Annotators reach items only through a round and its size. So the rounds come last, in a short
transaction that makes the whole change count.
"""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, Table, func, select
from sqlalchemy.exc import DBAPIError

from annotator.store import engines, pending_rows
from annotator.store.database import Study
from annotator.store.differences import TABLES, Differences, last_ids
from annotator.store.engines import giving_way
from annotator.store.models import Base
from annotator.store.sqlite_files import DATABASE_FILE

# Raises an error if the differences no longer apply. It is called under the write lock, with the
# ids of the events that the merge has itself written so far.
Check = Callable[[Connection, range], None]

ROUNDS, EVENTS = Base.metadata.tables["rounds"], Base.metadata.tables["events"]


def merge_into_sqlite(study: Study, found: Differences, check: Check) -> None:
    """SQLite has one writer at a time, so new rows go in slice by slice, as pending rows."""
    # A connection of its own, since the setting would outlast the change.
    engine = engines.sqlite_engine(study.folder / DATABASE_FILE)

    def insert(table: Table, keys: range) -> None:
        statement = f"INSERT INTO {_with_columns(table)} VALUES ({', '.join('?' * len(table.c))})"
        if rows := found.new_rows(table, keys).fetchall():
            connection.exec_driver_sql(statement, rows)

    try:
        with study.merging(), engine.connect() as connection:
            # The copy has checked the keys, and here the rounds come after their items.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            engines.begin_writing(connection)
            check(connection, range(0))
            found.shifts = {t: last - found.before[t] for t, last in last_ids(connection).items()}
            pending = {t: keys for t in TABLES if t is not ROUNDS and (keys := found.new_keys(t))}
            pending_rows.set_listed(connection, {t.name: (k[0], k[-1]) for t, k in pending.items()})
            # With the last row in place, annotators' rows get ids that come after it.
            for table, keys in pending.items():
                insert(table, keys[-1:])
            connection.commit()
            for table, keys in pending.items():
                for start in range(0, len(keys) - 1, pending_rows.SLICE):
                    with giving_way():
                        engines.begin_writing(connection)
                        insert(table, keys[:-1][start : start + pending_rows.SLICE])
                        connection.commit()
                    # Otherwise it would fall to a save to move the log into the database.
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()
            edits = [(statement, rows) for _, statement, rows in found.edits("?") if rows]
            engines.begin_writing(connection)
            for statement, rows in edits:
                connection.exec_driver_sql(statement, rows)
            insert(ROUNDS, found.new_keys(ROUNDS))
            pending_rows.set_listed(connection, {})
            study.require_file()
            connection.commit()
    finally:
        engine.dispose()


def merge_into_postgres(study: Study, found: Differences, check: Check) -> None:
    """It is one transaction, which takes the study's lock only at its end."""
    from psycopg import Error

    with study.writing() as session:
        for name, last in found.after.items():
            if added := last - found.before[name]:
                sequence = func.pg_get_serial_sequence(name, "id")
                reserve = func.setval(sequence, func.nextval(sequence) + (added - 1))
                found.shifts[name] = session.execute(select(reserve)).scalar_one() - last
    # As text, which PostgreSQL reads by the column's type: SQLite's flags are numbers.
    edits = [
        (table, statement, [tuple(v if v is None else str(v) for v in row) for row in rows])
        for table, statement, rows in found.edits("%s")
        if rows
    ]
    with study.engine.connect() as connection:
        connection.exec_driver_sql(engines.BEGIN_POSTGRES_WRITE)
        driver: Any = connection.connection.driver_connection
        try:
            for table in TABLES:
                statement = f"COPY {_with_columns(table)} FROM STDIN"
                with driver.cursor() as cursor, cursor.copy(statement) as stream:
                    for row in found.new_rows(table, found.new_keys(table)):
                        stream.write_row(row)
        except Error as error:
            raise DBAPIError.instance(None, None, error, Error) from error
        for _, statement, rows in (edit for edit in edits if edit[0] is not ROUNDS):
            connection.exec_driver_sql(statement, rows)
        engines.take_postgres_lock(connection)
        check(connection, found.new_keys(EVENTS))
        for _, statement, rows in (edit for edit in edits if edit[0] is ROUNDS):
            connection.exec_driver_sql(statement, rows)
        connection.commit()


def _with_columns(table: Table) -> str:
    names = ", ".join(f'"{column.name}"' for column in table.c)
    return f"{table.name} ({names})"
