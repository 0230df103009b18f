"""Users' text made harmless for a spreadsheet, a terminal or LaTeX."""

import re
import unicodedata
from typing import Any

PLAIN_NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")


def spreadsheet_safe(value: Any) -> Any:
    """Text that a spreadsheet would run gets an apostrophe before it. Numbers stay as they are."""
    if not isinstance(value, str) or PLAIN_NUMBER.fullmatch(value):
        return value
    runs = value.startswith(("\t", "\r")) or value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if runs else value


def one_line(text: str) -> str:
    """Text without the control characters that move a cursor, recolour or reorder a terminal."""
    if text.isprintable():
        return text
    return "".join(
        " " if char.isspace() else "�" if unicodedata.category(char) in {"Cc", "Cf", "Cs"} else char
        for char in text
    )


def one_line_cells(row: dict[str, Any]) -> dict[str, Any]:
    return {name: one_line(cell) if isinstance(cell, str) else cell for name, cell in row.items()}
