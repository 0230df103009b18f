"""An exported table as CSV, JSON, JSONL or a workbook."""

import io
import json
import re
from collections.abc import Callable
from typing import Any

from annotator.errors import StudyError
from annotator.render.cells import spreadsheet_safe
from annotator.render.rows import csv_text, json_text
from annotator.study.exchange.columns import ESCAPED
from annotator.study.exchange.exports import Export

# Excel's limits.
MAX_ROWS = 1_048_575
MAX_CELL = 32_767
# What XML cannot hold or would change, and text that already looks like Excel's escape for those.
NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def as_csv(export: Export) -> bytes:
    """Text that a spreadsheet would run gets an apostrophe, and the last column says where."""
    rows = (
        {name: str(cell).lower() if isinstance(cell, bool) else cell for name, cell in row.items()}
        | {ESCAPED: " ".join(name for name, cell in row.items() if spreadsheet_safe(cell) != cell)}
        for row in export.rows
    )
    return csv_text([*export.columns, ESCAPED], rows).encode()


def as_json(export: Export) -> bytes:
    return json_text(export.rows).encode()


def as_jsonl(export: Export) -> bytes:
    return "".join(json.dumps(row) + "\n" for row in export.rows).encode()


def as_xlsx(export: Export) -> bytes:
    """Text goes into text cells, so it is both exact and inert."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    lines = [export.columns, *(row.values() for row in export.rows)]
    escaped = [[_for_xml(cell) for cell in line] for line in lines]
    longest = max(len(cell) for line in escaped for cell in line if isinstance(cell, str))
    if len(export.rows) > MAX_ROWS or longest > MAX_CELL:
        raise StudyError(
            f"A workbook holds {MAX_ROWS:,} rows and {MAX_CELL:,} characters a cell, and this "
            "table needs more. Export it as csv or jsonl."
        )
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("whichrun")
    sheet.freeze_panes = "A2"
    for line in escaped:
        cells = [WriteOnlyCell(sheet, value) for value in line]
        for cell, value in zip(cells, line, strict=True):
            if isinstance(value, str):
                cell.data_type = "s"
        sheet.append(cells)
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def _for_xml(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    return NOT_FOR_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", cell)


WRITERS: dict[str, Callable[[Export], bytes]] = {
    "csv": as_csv,
    "json": as_json,
    "jsonl": as_jsonl,
    "xlsx": as_xlsx,
}
