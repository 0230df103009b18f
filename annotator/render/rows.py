"""Rows as CSV, JSON and columns of text, for every command."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich.cells import cell_len

from annotator.render.cells import one_line, spreadsheet_safe

Rows = Iterable[Mapping[str, Any]]


def csv_text(columns: Sequence[str], rows: Rows, line_end: str = "\r\n") -> str:
    """A cell that a row lacks is empty, and no cell is one that a spreadsheet would run."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator=line_end)
    writer.writerow(map(spreadsheet_safe, columns))
    writer.writerows([spreadsheet_safe(row.get(name)) for name in columns] for row in rows)
    return text.getvalue()


def json_text(rows: Rows, indent: int | None = None) -> str:
    """A list with one row a line, or with `indent` one cell a line."""
    if indent:
        return json.dumps(list(rows), indent=indent) + "\n"
    return "[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n"


def aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """A line for each row, its cells padded so that they stand in columns."""
    lines = [[one_line(text) for text in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    return [
        "  ".join(t + " " * (w - cell_len(t)) for t, w in zip(line, widths, strict=True)).rstrip()
        for line in lines
    ]
