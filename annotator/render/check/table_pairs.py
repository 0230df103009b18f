"""A paper's table with its columns of results repeated on the right, for the files' values."""

from collections.abc import Sequence
from typing import Any

from checker.paper import Block, Cell

Json = dict[str, Any]


def paired(block: Block, view: Json, cards: Sequence[Json]) -> Json:
    """The block's view, widened if the files give a value for any cell.

    The halves are one table, so that each row lines up with its own values.
    """
    cells = [cell for row in block.rows for cell in row]
    given = [cell for cell in cells if any(cards[mark.claim]["given"] for mark in cell.marks)]
    if not given:
        return view
    first = min(cell.column for cell in given)
    ends = [0] * len(block.rows)
    for cell in cells:
        for row in range(cell.row, min(cell.row + cell.row_span, len(ends))):
            ends[row] = max(ends[row], cell.column + cell.column_span)
    width, rows = max(ends), []
    for own, shown, end in zip(block.rows, view["rows"], ends, strict=True):
        filler = [{"parts": [], "row_span": 1, "column_span": width - end}] if end < width else []
        repeated = [
            _repeated(cell, cell_view, first)
            for cell, cell_view in zip(own, shown, strict=True)
            if cell.column + cell.column_span > first
        ]
        rows.append([*shown, *filler, *repeated])
    return {**view, "rows": rows, "halves": (width, width - first)}


def _repeated(cell: Cell, view: Json, first: int) -> Json:
    parts = view["parts"] if cell.column >= first else []
    if not cell.header:
        # A number that is no claim was not looked for, and must not seem to come from the files.
        parts = [p for p in parts if "claim" in p or not any(map(str.isdigit, p["text"]))]
    span = cell.column + cell.column_span - max(cell.column, first)
    edge = cell.column <= first
    return {**view, "parts": parts, "column_span": span, "bold": False, "files": True, "edge": edge}
