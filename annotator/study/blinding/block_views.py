"""A paper's blocks in the form that pages draw: runs of text, of which some are claims."""

from collections.abc import Callable, Container, Sequence
from itertools import takewhile
from typing import Any

from checker.paper import Block, Cell, Mark

Json = dict[str, Any]


def block_view(
    block: Block, marked: Container[int | None], clean: Callable[[str], str] = str
) -> Json:
    """The block with the claims in `marked` set apart. All other text passes through `clean`."""
    cells = [cell for row in block.rows for cell in row]
    claimed = [cell for cell in cells if any(mark.claim in marked for mark in cell.marks)]
    focus = claimed[0] if len(claimed) == 1 else None

    def cell_view(cell: Cell) -> Json:
        return {
            "parts": text_parts(cell.text, cell.marks, marked, clean),
            "header": cell.header,
            "bold": cell.bold,
            "row_span": cell.row_span,
            "column_span": cell.column_span,
            "label": focus is not None and _labels(cell, focus),
        }

    return {
        "kind": block.kind,
        "name": clean(block.name),
        "level": block.level,
        "parts": text_parts(block.text, block.marks, marked, clean),
        "head_rows": _head_rows(block),
        "rows": [[cell_view(cell) for cell in row] for row in block.rows],
    }


def text_parts(
    text: str,
    marks: Sequence[Mark],
    marked: Container[int | None],
    clean: Callable[[str], str] = str,
) -> list[Json]:
    parts: list[Json] = []
    done = 0
    for mark in sorted(marks, key=lambda mark: mark.start):
        if mark.claim in marked and mark.start >= done:
            parts.append({"text": clean(text[done : mark.start])})
            parts.append(
                {"text": text[mark.start : mark.end], "claim": mark.claim, "bold": mark.bold}
            )
            done = mark.end
    parts.append({"text": clean(text[done:])})
    return [part for part in parts if part["text"]]


def block_text(view: Json) -> str:
    """The block as plain text, with each marked claim in double brackets."""
    caption = ": ".join(filter(None, [view["name"], _parts_text(view["parts"])]))
    grid: dict[int, dict[int, str]] = {}
    for top, row in enumerate(view["rows"]):
        left = 0
        for cell in row:
            while left in grid.setdefault(top, {}):
                left += 1
            # Plain text has no spans, so a spanning label is repeated wherever it applies.
            for line in range(top, top + cell["row_span"]):
                columns = range(left, left + cell["column_span"])
                grid.setdefault(line, {}).update(dict.fromkeys(columns, _parts_text(cell["parts"])))
    rows = [" | ".join(text for _, text in sorted(row.items())) for _, row in sorted(grid.items())]
    return "\n".join(filter(None, [caption, *rows]))


def _parts_text(parts: list[Json]) -> str:
    return "".join(f"[[{part['text']}]]" if "claim" in part else part["text"] for part in parts)


def _head_rows(block: Block) -> int:
    """How many rows at the top are all header. None, if one of their cells reaches further down."""
    head = list(takewhile(lambda row: all(cell.header for cell in row), block.rows[:-1]))
    reaches = (top + cell.row_span for top, row in enumerate(head) for cell in row)
    return len(head) if max(reaches, default=0) <= len(head) else 0


def _labels(cell: Cell, focus: Cell) -> bool:
    beside = cell.row <= focus.row < cell.row + cell.row_span and cell.column < focus.column
    above = cell.column <= focus.column < cell.column + cell.column_span and cell.row < focus.row
    return (above and cell.header) or (beside and (cell.header or not cell.marks))
