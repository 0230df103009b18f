"""What a change did to a private copy of a study, as rows and statements for the study itself."""

import sqlite3
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Table, func, select

from annotator.store.models import Base
from annotator.store.pending_rows import key_of

# For each table, by name: the highest id, or what is added to an id.
Ids = dict[str, int]
Rows = list[tuple[Any, ...]]

# Parents first.
TABLES = [table for table in Base.metadata.sorted_tables if "id" in table.c or table.foreign_keys]
SIGNS_IN = "(SELECT role FROM raters WHERE id = {row}.rater_id) IS NOT NULL"


def last_ids(connection: Connection) -> Ids:
    return {t.name: connection.scalar(select(func.max(t.c.id))) or 0 for t in TABLES if "id" in t.c}


def watch(copy: Connection) -> Ids:
    """Log changes to the rows that the copy has now, and return their last ids.

    What annotators change with every label cannot be changed here too: that breaks a constraint.
    """
    before, triggers = last_ids(copy), []
    refuse = "SELECT RAISE(ABORT, 'the study itself must do this')"
    for table in TABLES:
        name, key, last = table.name, key_of(table.name), before[_numbered_by(table)]
        columns = " || ".join(
            f"iif(old.[{c.name}] IS new.[{c.name}], '', '{c.name} ')" for c in table.c
        )
        for action, changed in (("UPDATE", columns), ("DELETE", "NULL")):
            log = f"INSERT INTO changes VALUES ('{name}', old.{key}, {changed})"
            triggers.append((f"{action} ON {name}", f"old.{key} <= {last}", log))
        triggers.append((f"INSERT ON {name}", f"new.{key} <= {last}", refuse))
    for name, column in (("items", "slots"), ("rounds", "free_slots")):
        triggers.append((f"UPDATE OF {column} ON {name}", f"old.id <= {before[name]}", refuse))
    for action, row in (("INSERT", "new"), ("UPDATE", "old"), ("DELETE", "old")):
        in_use = f"{row}.round_id <= {before['rounds']} AND {SIGNS_IN.format(row=row)}"
        triggers.append((f"{action} ON assignments", in_use, refuse))
    copy.exec_driver_sql("CREATE TABLE changes (of_table, row_key, columns)")
    for number, (event, condition, statement) in enumerate(triggers):
        copy.exec_driver_sql(
            f"CREATE TRIGGER watch_{number} AFTER {event} WHEN {condition} BEGIN {statement}; END"
        )
    return before


def _numbered_by(table: Table) -> str:
    parents = (key.column.table for key in table.c[key_of(table.name)].foreign_keys)
    return next(parents, table).name


class Differences:
    """Set `shifts` so that the new rows' ids come after those that the study has given since."""

    def __init__(self, copy: sqlite3.Connection, before: Ids, after: Ids) -> None:
        self._copy, self.before, self.after = copy, before, after
        self.shifts = dict.fromkeys(before, 0)

    def new_keys(self, table: Table) -> range:
        """As the study will have them."""
        name = _numbered_by(table)
        shift = self.shifts[name] + 1
        return range(self.before[name] + shift, self.after[name] + shift)

    def new_rows(self, table: Table, keys: range) -> sqlite3.Cursor:
        shift = self.shifts[_numbered_by(table)]
        return self._copy.execute(
            f"SELECT {self._values(table, table.c.keys())} FROM {table.name} "
            f"WHERE {key_of(table.name)} BETWEEN ? AND ?",
            (keys.start - shift, keys.stop - 1 - shift),
        )

    def edits(self, placeholder: str) -> Iterator[tuple[Table, str, Rows]]:
        """Statements that change or delete older rows, each with the values for all its rows."""
        kinds = self._copy.execute("SELECT DISTINCT of_table, columns FROM changes").fetchall()
        logged = "SELECT row_key FROM changes WHERE of_table = ? AND columns IS ?"
        for name, columns in (kind for kind in kinds if kind[1]):
            table, key = Base.metadata.tables[name], key_of(name)
            values = self._values(table, [*columns.split(), key])
            query = f"SELECT {values} FROM {name} WHERE {key} IN ({logged})"
            changes = ", ".join(f'"{column}" = {placeholder}' for column in columns.split())
            update = f"UPDATE {name} SET {changes} WHERE {key} = {placeholder}"
            yield table, update, self._copy.execute(query, (name, columns)).fetchall()
        for table in (table for table in reversed(TABLES) if (table.name, None) in kinds):
            delete = f"DELETE FROM {table.name} WHERE {key_of(table.name)} = {placeholder}"
            yield table, delete, self._copy.execute(logged, (table.name, None)).fetchall()

    def _values(self, table: Table, columns: list[str]) -> str:
        values = []
        for name in columns:
            own = table if name == "id" else None
            target = next((key.column.table for key in table.c[name].foreign_keys), own)
            value = f'"{name}"'
            if target is not None:
                value += f" + ({value} > {self.before[target.name]}) * {self.shifts[target.name]}"
            values.append(value)
        return ", ".join(values)
