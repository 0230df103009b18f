"""Rows that a large change has put into SQLite's tables, and that are not yet part of the study.

A setting lists their keys for as long as they are pending. Readers do not see them, and if the
change never ends, the next writer removes them.
"""

import json

from sqlalchemy import Connection

from annotator.store.models import Base

# For each table by name, parents first: the first and the last key.
Ranges = dict[str, tuple[int, int]]

SETTING = "pending_rows"
# One transaction writes so many rows in some ten milliseconds.
SLICE = 1000


def key_of(table: str) -> str:
    """A table without an id of its own is keyed by its parent's."""
    return next(iter(Base.metadata.tables[table].primary_key)).name


def listed(connection: Connection) -> Ranges:
    if connection.dialect.name != "sqlite":
        return {}
    query = "SELECT value FROM settings WHERE name = ?"
    ranges: Ranges = json.loads(connection.exec_driver_sql(query, (SETTING,)).scalar() or "{}")
    return ranges


def set_listed(connection: Connection, ranges: Ranges) -> None:
    connection.exec_driver_sql("DELETE FROM settings WHERE name = ?", (SETTING,))
    if ranges:
        insert = "INSERT INTO settings (name, value) VALUES (?, ?)"
        connection.exec_driver_sql(insert, (SETTING, json.dumps(ranges)))


def hide(connection: Connection) -> None:
    """A temporary view stands in for the table of its name, and goes with the transaction."""
    for table, (first, last) in listed(connection).items():
        connection.exec_driver_sql(
            f"CREATE TEMP VIEW {table} AS SELECT * FROM main.{table} "
            f"WHERE {key_of(table)} NOT BETWEEN {first} AND {last}"
        )


def remove_slice(connection: Connection) -> bool:
    """False once there are none. A table's last key goes last, so that no new row gets one."""
    if not (ranges := listed(connection)):
        return False
    table, (first, last) = ranges.popitem()
    if last - first >= SLICE:
        ranges[table], last = (first + SLICE, last), first + SLICE - 1
    delete = f"DELETE FROM {table} WHERE {key_of(table)} BETWEEN ? AND ?"
    connection.exec_driver_sql(delete, (first, last))
    set_listed(connection, ranges)
    return True
