"""Excel workbooks. Each sheet is read as the CSV file that it could have been."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import openpyxl

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Indices, Warn
from checker.evidence.entries import Locator
from checker.evidence.fields import cell_context
from checker.evidence.formats.tables.delimited import table_batches
from checker.evidence.limits import MIB, UnreadableError
from checker.evidence.streams import LineBlock, Span

Sheets = dict[str, list[tuple[Any, ...]]]


def _load(path: Path, *, computed: bool) -> Sheets:
    sheets: Sheets = {}
    cells = 0
    with (
        path.open("rb") as stream,
        closing(openpyxl.load_workbook(stream, read_only=True, data_only=computed)) as book,
    ):
        sheet: Any
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state a wrong size.
            rows = sheets[sheet.title] = []
            for row in sheet.iter_rows(values_only=True):
                limits.check_values(cells := cells + len(row) + 1)
                rows.append(row)
    return sheets


def _cells(sheets: Sheets) -> Iterator[Any]:
    return (cell for rows in sheets.values() for row in rows for cell in row)


def _is_formula(cell: Any) -> bool:
    return hasattr(cell, "ref") or (isinstance(cell, str) and cell.startswith("="))


def _sheets(path: Path, warn: Warn) -> Sheets:
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(m.file_size for m in archive.infolist() if "/media/" not in m.filename)
        if size > limits.WORKBOOK_BYTES:
            raise UnreadableError(
                f"it unpacks to more than {limits.WORKBOOK_BYTES // MIB} MiB; save it as CSV"
            )
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            written = _load(path, computed=False)
            sheets = _load(path, computed=True) if any(map(_is_formula, _cells(written))) else None
    except (UnreadableError, PermissionError):
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise.
        raise UnreadableError("it is cut off, encrypted or not an Excel workbook") from error
    if sheets is None:
        return written
    pairs = zip(_cells(written), _cells(sheets), strict=True)
    if any(_is_formula(formula) and value is None for formula, value in pairs):
        warn("some formulas have no stored value; open it in a spreadsheet program and save it")
    return sheets


def _text(cell: Any) -> str:
    return "" if cell is None else " ".join(str(cell).replace('"', "'").split())


def _lines(rows: list[tuple[Any, ...]]) -> list[str]:
    width = max(map(len, rows), default=0)
    limits.check_values(width * len(rows))
    return ["\t".join(map(_text, (*row, *[None] * (width - len(row))))) for row in rows]


class _SheetBatch(Batch):
    """`before` lines stand above the sheet in `excel_lines`, which `records` count."""

    def __init__(self, table: Batch, sheet: str, named: bool, before: int) -> None:
        self._table, self._sheet, self._named = table, sheet, named
        super().__init__(table.file, table.values, table.bulk, table.records + before)

    def describe(self, indices: Indices) -> Described:
        ids, contexts = self._table.describe(indices)
        sheet = (("sheet", self._sheet),) * self._named
        return ids, [cell_context(c.keys, (*sheet, *c.fields), c.unit) for c in contexts]

    def locator(self, index: int) -> Locator:
        return replace(self._table.locator(index), path=(self._sheet,))


def read_excel(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    sheets, before = _sheets(path, warn), 1
    for name, rows in sheets.items():
        block = LineBlock("\n".join([*_lines(rows), ""]).encode(errors="replace"), 1, True)
        named = len(sheets) > 1 or name.rstrip("0123456789 ") != "Sheet"
        for table in table_batches(file, [block], [block], "\t", warn, len(block.data)):
            yield _SheetBatch(table, name, named, before)
        before += len(rows) + 1


def excel_lines(path: Path) -> Iterator[str]:
    for name, rows in _sheets(path, lambda _: None).items():
        yield f"Sheet: {_text(name)}"
        yield from _lines(rows)
