"""Tables inside JSON or YAML: what the containers around a value say about its row and column."""

from typing import Any

from checker.evidence import limits
from checker.evidence.fields import MOST_FIELDS, Fields, own_fields

_ROWS = ("data", "rows", "values")
_HEADERS = ("columns", "header", "headers")


def keyed_row(frame: Any, row: str) -> Fields:
    """The text cells of a row of `{"method": {"0": "a"}, "acc": {"0": 0.9}}`, as pandas saves."""
    if type(frame) is not dict or len(frame) > limits.BULK_ROWS:
        return ()
    cells = {name: own.get(row) for name, own in frame.items() if type(own) is dict}
    return tuple(own_fields(cells))[:MOST_FIELDS] if len(cells) == len(frame) else ()


def parallel_labels(frame: Any, column: list[Any]) -> dict[str, list[Any]]:
    """The lists of names beside a list of as many values: `{"method": ["a"], "acc": [0.9]}`."""
    if type(frame) is not dict or max(len(frame), len(column)) > limits.BULK_ROWS:
        return {}
    return {
        name: other
        for name, other in frame.items()
        if type(other) is list
        and other is not column
        and name not in _HEADERS
        and len(other) == len(column) > 0
        and all(type(item) in (str, dict) for item in other)
        and (name == "params" or dict not in map(type, other))
    }


def parallel_row(labels: dict[str, list[Any]], row: int) -> Fields:
    cells = {name: column[row] for name, column in labels.items() if row < len(column)}
    return tuple(own_fields(cells))[:MOST_FIELDS]


def header_of(frame: Any, rows: str | int, row: list[Any]) -> list[str]:
    """The names of a row's cells in `{"columns": ["method", "acc"], "data": [["a", 0.9]]}`."""
    if type(frame) is dict and rows in _ROWS:
        for names in map(frame.get, _HEADERS):
            if type(names) is list and len(names) == len(row):
                return [" ".join(map(str, n)) if type(n) is list else str(n) for n in names]
    return []


def listed_row(row: list[Any], header: list[str]) -> Fields:
    """The text cells of a row such as `["a", 0.9]`."""
    if len(row) > limits.BULK_ROWS or not (header or (row and type(row[0]) is str)):
        return ()
    if not header and all(type(cell) is str for cell in row):
        return ()
    cells = zip(header or [""] * len(row), row, strict=True)
    return tuple(f for name, cell in cells for f in own_fields({name: cell}))[:MOST_FIELDS]
