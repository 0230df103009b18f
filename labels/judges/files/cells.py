"""A table's columns as the values of judgments. An optional column that is absent gives None."""

import re
from typing import Any

import pandas as pd

from labels.io.table import Table, records
from labels.judges.records import INTEGRITY_GATE, UNNAMED_JUDGE, JudgmentCollector, Part
from labels.judges.schemes import FAIL, NOT_APPLICABLE, PASS, UNDETERMINED

STATUSES = {
    **{status: status for status in (PASS, FAIL, UNDETERMINED, NOT_APPLICABLE)},
    **{"passed": PASS, "failed": FAIL},
}


def with_plain_columns(table: Table) -> Table:
    names = [re.sub(r"[\s-]+", "_", name.casefold()) for name in table.frame.columns]
    frame = table.frame.set_axis(names, axis="columns")
    return table.with_frame(frame.loc[:, ~frame.columns.duplicated()])


def has(table: Table, *columns: str) -> bool:
    return all(column in table for column in columns)


def add_rows(table: Table, into: JudgmentCollector, part: Part, **columns: Any) -> bool:
    for row, cells in records(pd.DataFrame(columns, index=table.frame.index)):
        into.add(part, f"{table.name}, row {row}", **{name: cells.get(name) for name in columns})
    return True


def read_texts(table: Table, column: str, default: Any = None) -> Any:
    if column not in table:
        return default
    names = table.names(column, required=False)
    return names.mask(names.eq(""), default)


def read_judges(table: Table) -> Any:
    return table.names("judge") if "judge" in table else UNNAMED_JUDGE


def read_gate_names(table: Table) -> Any:
    if "gate" not in table:
        return INTEGRITY_GATE
    names = read_texts(table, "gate", INTEGRITY_GATE)
    return names.str.replace(r"(?i)^(?:g|gate)?[ _-]?(\d)$", r"G\1", regex=True)


def read_numbers(table: Table, column: str, high: float = float("inf")) -> Any:
    return table.numbers(column, low=0, high=high) if column in table else None


def read_percentages(table: Table, column: str) -> Any:
    bare = table.frame[[column]].map(lambda cell: cell.strip().removesuffix("%"))
    return read_numbers(table.with_frame(bare), column, 100)


def read_counts(table: Table, column: str, of: Any = None) -> "pd.Series[int]":
    counts = table.whole_numbers(column, required=True).astype(int)
    for row in counts.index[counts.gt(of)] if of is not None else ():
        raise table.error(row, f"{column} is {counts[row]:g}, more than the {of[row]} counted.")
    return counts
