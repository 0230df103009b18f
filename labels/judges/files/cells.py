"""A table's columns as the values of judgments. An optional column that is absent gives None."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from labels.io.table import Table
from labels.judges.records import INTEGRITY_GATE, UNNAMED_JUDGE, Collector, Part
from labels.judges.schemes import FAIL, NOT_APPLICABLE, PASS, UNDETERMINED

STATUSES = {
    **{status: status for status in (PASS, FAIL, UNDETERMINED, NOT_APPLICABLE)},
    **{"passed": PASS, "failed": FAIL},
}
MAX_COUNT = 10**9
TOTAL = re.compile(r"(grand )?totals?|sum|mean|average|overall", re.IGNORECASE)


def refuse_total_row(table: Table, columns: Iterable[str]) -> None:
    """A spreadsheet's last row of totals would count everything twice."""
    for column in filter(table.__contains__, columns) if len(table) > 1 else ():
        names = table.names(column, required=False)
        if TOTAL.fullmatch(names.iloc[-1]) and names.eq(names.iloc[-1]).sum() == 1:
            raise table.error(names.index[-1], "this looks like a row of totals. Remove it.")


def with_plain_columns(table: Table) -> Table:
    names = [re.sub(r"[\s-]+", "_", name.casefold()) for name in table.frame.columns]
    frame = table.frame.set_axis(names, axis="columns")
    return replace(table, frame=frame.loc[:, ~frame.columns.duplicated()])


def has(table: Table, *columns: str) -> bool:
    return all(column in table for column in columns)


def _rows(table: Table, columns: Mapping[str, Any]) -> Iterator[tuple[str, dict[Any, Any]]]:
    frame = pd.DataFrame(dict(columns), index=table.frame.index).astype(object)
    records = frame.where(frame.notna() & frame.ne(""), None).to_dict("records")
    return zip((f"{table.name}, row {row}" for row in frame.index), records, strict=True)


def add_rows(table: Table, into: Collector, part: Part, **columns: Any) -> bool:
    for source, row in _rows(table, columns):
        into.add(part, source, **row)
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
    return read_numbers(replace(table, frame=bare), column, 100)


def read_counts(table: Table, column: str, of: Any = None) -> "pd.Series[int]":
    counts = table.numbers(column, required=True, low=0, high=MAX_COUNT)
    for row in counts.index[counts.mod(1).ne(0)]:
        raise table.error(row, f"{column} is {counts[row]:g}, and has to be a whole number.")
    for row in counts.index[counts.gt(of)] if of is not None else ():
        raise table.error(row, f"{column} is {counts[row]:g}, more than the {of[row]} counted.")
    return counts.astype(int)
