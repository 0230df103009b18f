"""From a file as someone saved it to rows of text. Nothing here needs pandas."""

import csv
import io
import json
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from labels.errors import InputError
from labels.io.headers import (
    HEADER_WITHIN,
    MAX_CELLS,
    Columns,
    Record,
    Rows,
    check_size,
    rows_below_header,
)

MAX_BYTES = 500_000_000
JSON_ROWS = "Write one object on each line, or one list of objects."
SEPARATORS = ",;\t|"
TABLE_SUFFIXES = {".csv", ".tsv", ".jsonl", ".xlsx", ".json"}


def listing(folder: Path) -> list[Path]:
    """What a folder holds, without hidden files and Excel's lock files."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}.") from None


def is_table(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() in TABLE_SUFFIXES


def files_in(path: Path) -> list[Path]:
    """A file itself, or the tables in a folder."""
    return list(filter(is_table, listing(path))) if path.is_dir() else [path]


def read_rows(
    path: Path,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
) -> Rows:
    """Read a CSV, TSV, JSONL, JSON or xlsx file, with every cell as text.

    The header is the row that names the most wanted columns, so titles above it do no harm.
    Those columns are found in any letter case, or by `aliases` (other name -> wanted name), and
    are renamed as asked. Other columns keep their names. Empty rows are dropped.
    """
    try:
        return _read_file(path, Columns.wanted(required, optional, aliases))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Name a table file.") from None


def _read_file(path: Path, columns: Columns) -> Rows:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    check_size(path.name, len(content), MAX_BYTES, "bytes")
    if content.startswith(b"PK\x03\x04"):
        return rows_below_header(path.name, _workbook_records(path.name, content, columns), columns)
    text = _decode(path.name, content)
    if path.suffix.lower() in {".json", ".jsonl", ".ndjson"} or text.lstrip().startswith('{"'):
        return rows_below_header(path.name, _json_records(path.name, text), columns)
    separator = _separator(text, columns)
    records = list(_csv_records(path.name, text, separator))
    return rows_below_header(path.name, records, columns, decimal_comma=separator == ";")


def _decode(name: str, content: bytes) -> str:
    remedy = 'Save it as "CSV UTF-8" or as xlsx.'
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name}, line {line}: the text is not UTF-8. {remedy}") from None
    if "\0" in text:
        raise InputError(f"{name} is not UTF-8 text: it holds zero bytes. {remedy}")
    return text


def _separator(text: str, columns: Columns) -> str:
    lines = [line for line in text[:200_000].splitlines() if line.strip()][:HEADER_WITHIN]

    def fit(separator: str) -> Any:
        rows = (next(csv.reader([line[:100_000]], delimiter=separator)) for line in lines)
        best = max(rows, key=columns.fit, default=[])
        return columns.fit(best), len(best)

    return max(SEPARATORS, key=fit)


def _csv_records(name: str, text: str, separator: str) -> Iterator[Record]:
    csv.field_size_limit(MAX_BYTES)
    # Typed by hand, `a, "b, c"` has two cells. Elsewhere a leading space is part of the text.
    padded = f'{separator} "' in text and f'{separator}"' not in text
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, strict=True, skipinitialspace=padded
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield number, cells
    except csv.Error as error:
        raise InputError(
            f"{name}, row {number + 1}: a quotation mark is out of place ({error}). "
            "Close the quoted cell, and double each quotation mark inside it."
        ) from None


def _json_records(name: str, text: str) -> list[Record]:
    if text.lstrip().startswith("["):
        objects = list(enumerate(_json(name, text, 1), start=1))
    elif re.match(r"\s*\{\s*\n", text):
        raise InputError(f"{name} holds one JSON object, and no table. {JSON_ROWS}")
    else:
        lines = enumerate(io.StringIO(text, newline=None), start=1)
        objects = [(number, _json(name, line, number)) for number, line in lines if line.strip()]
    rows = []
    for number, value in objects:
        if not isinstance(value, dict):
            raise InputError(f"{name}, row {number}: each row has to be a JSON object.")
        rows.append((number, value))
    keys = list(dict.fromkeys(key for _, row in rows for key in row))
    check_size(name, len(keys) * len(rows), MAX_CELLS, "cells")
    return [(0, keys), *((n, [cell_text(row.get(key)) for key in keys]) for n, row in rows)]


def _json(name: str, text: str, line: int) -> Any:
    try:
        # Numbers stay as written: the id 7.0 is not the id 7.
        return json.loads(text.rstrip(), parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {line + error.lineno - 1}: this is not JSON ({error.msg}). {JSON_ROWS}"
        ) from None
    except RecursionError:
        raise InputError(f"{name}, line {line}: nested too deeply for a row of a table.") from None


def _workbook_records(name: str, content: bytes, columns: Columns) -> list[Record]:
    try:
        sheets = _sheets(name, content)
    except InputError:
        raise
    except Exception as error:  # openpyxl lets the errors of zip, XML and its own models through.
        raise InputError(
            f"{name} is not a readable xlsx workbook ({error}). Save it again as xlsx or CSV. "
            "If it is a zip of tables, unpack it and name the folder."
        ) from None
    fits = {
        title: max(columns.fit(cells) for _, cells in records[:HEADER_WITHIN])
        for title, records in sheets.items()
        if records
    }
    best = [title for title, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and fits[best[0]][0] == len(columns.required):
        raise InputError(
            f"{name} has such a table on several sheets ({', '.join(map(repr, best))}). "
            "Put the rows on one sheet, or save the sheet that you mean as its own file."
        )
    return sheets[best[0]] if best else []


def _sheets(name: str, content: bytes) -> dict[str, list[Record]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    with ZipFile(io.BytesIO(content)) as archive:
        check_size(name, sum(member.file_size for member in archive.infolist()), MAX_BYTES, "bytes")
    sheets: dict[str, list[Record]] = {}
    cells = 0
    with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions.
        for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some writers state too small a size, which would cut rows.
            records = sheets[sheet.title] = []
            for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
                cells += len(row) + 1
                check_size(name, cells, MAX_CELLS, "cells")
                if any(value is not None for value in row):
                    records.append((number, [unescape(cell_text(value)) for value in row]))
    return sheets


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False)
    return str(value)
