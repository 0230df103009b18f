"""CSV and TSV files."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

import numpy as np

from checker.columns import MISSING
from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Indices, Warn, intern, spread
from checker.evidence.entries import Locator
from checker.evidence.formats.csv_dialects import Dialect, is_numeric, later_tables, read_dialect
from checker.evidence.formats.leaves import Leaves
from checker.evidence.formats.records import FIELD_LENGTH, MOST_FIELDS, cell_context, identifies
from checker.evidence.streams import LineBlock, Span, count_bytes, decode, read_blocks
from checker.evidence.text.numbers import scan
from checker.evidence.text.passages import clean

_DECIMAL_POINT = str.maketrans(",", ".", ".")
_SPACED_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?")
_LATEX = re.compile(r"\\(?:textbf|mathbf|underline|emph)|[${}]|\\(?=%)")
# A decimal with a remark or an unknown unit, as in "0.85 (best)" or "11.2M". It may be a label too.
_REMARKED = re.compile(
    r"(?:[a-z]{1,2} ?[=<>] ?)?[-+]?\d+\.\d++(?![._-]).{1,24}|[a-z]{1,2} ?[=<>] ?\d+\.\d+"
)
_CELL_PER_LINE = bytes.maketrans(b"\r\n", b"\n ")


@dataclass(frozen=True, slots=True)
class Cells:
    """Rows laid out with one cell to a line of `data`, so that they can be scanned at once."""

    data: bytes
    # For each row, its number of cells and the line of the file on which it starts.
    widths: Indices
    lines: Indices


def _cell_text(data: bytes) -> str:
    return _LATEX.sub("", decode(data).replace("\\pm", "±")).strip().lstrip("'")


@lru_cache(maxsize=1 << 12)
def _read_cell(data: bytes, decimal_comma: bool) -> float | str | None:
    """A cell's value; or its text, if it holds more than a bare number; or None for a label."""
    cell = _cell_text(data)
    if not is_numeric(cell):
        return cell if _REMARKED.fullmatch(cell) else None
    if _SPACED_THOUSANDS.fullmatch(cell):
        cell = cell.replace(" ", "")
    if decimal_comma and "," in cell:
        cell = cell.translate(_DECIMAL_POINT)
    try:
        return float(cell)
    except ValueError:
        return cell


class TableBatch(Batch):
    def __init__(self, file: str, dialect: Dialect, cells: Cells, bulk: bool) -> None:
        self._dialect, self._cells = dialect, cells
        self._ends = np.flatnonzero(np.frombuffer(cells.data, np.uint8) == ord("\n"))
        self._starts = np.concatenate([[0], self._ends + 1])[:-1]
        self._firsts = np.cumsum(cells.widths) - cells.widths
        self._rows = np.repeat(np.arange(len(cells.widths)), cells.widths)
        leaves = self._leaves = self._read()
        lines = cells.lines[self._rows[leaves.owners]]
        super().__init__(file, leaves.values, leaves.bulk | bulk, lines)

    def _texts(self, cells: Indices) -> list[bytes]:
        spans = map(slice, self._starts[cells].tolist(), self._ends[cells].tolist())
        return list(map(self._cells.data.__getitem__, spans))

    def _read(self) -> Leaves:
        found = scan(self._cells.data)
        owners = np.searchsorted(self._ends, found.starts)
        bare = (found.starts == self._starts[owners]) & (found.ends == self._ends[owners])
        if self._dialect.decimal_comma:
            bare[bare] = [b"," not in text for text in self._texts(owners[bare])]
        numbers = np.full(len(self._ends), np.nan)
        numbers[owners] = np.where(bare, found.values, np.nan)

        # The other cells with a number: a label such as "run 3", or 85.3% or 0.85 ± 0.02.
        others = np.unique(owners[~bare])
        ids, distinct = intern(self._texts(others))
        read = [_read_cell(text, self._dialect.decimal_comma) for text in distinct]
        numbers[others] = np.array([v if type(v) is float else np.nan for v in read])[ids]
        written = np.array([type(v) is str for v in read], bool)[ids]
        remarked = [type(v) is str and not is_numeric(v) for v in read]
        self._remarked = others[np.array(remarked, bool)[ids]]
        texts = [str(read[i]) for i in ids[written].tolist()]
        return Leaves(numbers, others[written].tolist(), texts)

    def _header(self, column: int) -> tuple[str, ...]:
        return self._dialect.headers[column] if column < len(self._dialect.headers) else ()

    def _field(self, column: int, data: bytes) -> tuple[str, str] | None:
        text = decode(data).strip()
        # pandas writes 1.0 for the seed 1 if a cell of its column is empty.
        text = text.removesuffix(".0") if text[:-2].isdigit() else text
        return (
            None
            if text.lower() in MISSING
            else (" ".join(self._header(column)), text[:FIELD_LENGTH])
        )

    def _labels(self, rows: Indices) -> list[tuple[tuple[int, bytes], ...]]:
        """For each row, the column and text of the cells that say what it is about."""
        cells = spread(self._firsts[rows], self._cells.widths[rows])
        columns = cells - self._firsts[self._rows[cells]]
        numeric = np.zeros(len(self._rows), bool)
        numeric[self._leaves.owners] = True
        numeric[self._remarked] = False
        named = [n for n, names in enumerate(self._dialect.headers) if identifies(" ".join(names))]
        kept = (~numeric[cells] | np.isin(columns, named)) & (self._ends > self._starts)[cells]
        labels = list(zip(columns[kept].tolist(), self._texts(cells[kept]), strict=True))
        cuts = [*np.searchsorted(self._rows[cells[kept]], rows).tolist(), len(labels)]
        return list(map(tuple, map(labels.__getitem__, map(slice, cuts, cuts[1:]))))

    def _describe_cells(self, cells: Indices) -> Described:
        rows, inverse = np.unique(self._rows[cells], return_inverse=True)
        label_ids, labels = intern(self._labels(rows))
        fields = [
            tuple(filter(None, (self._field(*label) for label in row)))[:MOST_FIELDS]
            for row in labels
        ]
        width = int(self._cells.widths.max())
        keys = label_ids[inverse] * width + cells - self._firsts[self._rows[cells]]
        pairs, ids = np.unique(keys, return_inverse=True)
        return ids, [
            cell_context(self._header(n % width), fields[n // width]) for n in pairs.tolist()
        ]

    def describe(self, indices: Indices) -> Described:
        return self._leaves.describe(indices, self._describe_cells)

    def locator(self, index: int) -> Locator:
        cell = self._leaves.owners[index]
        return Locator(int(self.records[index]), int(cell - self._firsts[self._rows[cell]]) + 1)


def _whole_rows(blocks: Iterable[LineBlock]) -> Iterator[LineBlock]:
    """Join blocks that end inside a quoted cell."""
    held, quotes = None, 0
    for block in blocks:
        quotes += count_bytes(block.data, b'"')
        held = LineBlock(held.data + block.data, held.line) if held else block
        if quotes % 2 == 0 or len(held.data) > limits.ROW_BYTES:
            yield held
            held, quotes = None, 0
    if held:
        yield held


def _plain_cells(data: bytes, first: int, delimiter: bytes) -> Cells:
    text = np.frombuffer(data, np.uint8)
    marks = text[np.flatnonzero((text == ord(delimiter)) | (text == ord("\n")))]
    widths = np.diff(np.flatnonzero(marks == ord("\n")), prepend=-1)
    cells = data.translate(bytes.maketrans(delimiter, b"\n"))
    return Cells(cells.replace(b"\n ", b"\n"), widths, np.arange(len(widths)) + first)


def _quoted_cells(data: bytes, first: int, delimiter: str, warn: Warn) -> Cells:
    # The last row takes in the extra line only if a quote is still open.
    lines = io.StringIO(decode(data) + "\n")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    *ended, (unclosed, _) = [(row, reader.line_num) for row in reader]
    rows, starts = [row or [""] for row, _ in ended], [0, *(end for _, end in ended)]
    if unclosed:
        warn(f"the quote in line {first + starts[-1]} is never closed, so it was read as text")
        rest = decode(data).split("\n")[starts[-1] : -1]
        rows += [line.split(delimiter) for line in rest]
        starts += range(starts[-1] + 1, starts[-1] + 1 + len(rest))
    cells = "\r".join([*chain.from_iterable(rows), ""]).encode().translate(_CELL_PER_LINE)
    widths = np.array(list(map(len, rows)), np.intp)
    return Cells(cells, widths, np.array(starts[:-1], np.intp) + first)


def _cells(block: LineBlock, dialect: Dialect, warn: Warn) -> Cells:
    """The cells of a block that lie below the header."""
    first = max(block.line, dialect.header_lines + 1)
    data = clean(block.data).removesuffix(b"\n") + b"\n"
    if first > block.line:
        data = data.split(b"\n", first - block.line)[-1]
    if b'"' in data or dialect.delimiter == " ":
        return _quoted_cells(data, first, dialect.delimiter, warn)
    return _plain_cells(data, first, dialect.delimiter.encode())


def _is_bulk(blocks: Iterable[LineBlock], dialect: Dialect) -> bool:
    lines = chain.from_iterable(io.BytesIO(block.data) for block in blocks)
    below = map(decode, islice(lines, dialect.header_lines, None))
    filled = filter(any, csv.reader(below, delimiter=dialect.delimiter, skipinitialspace=True))
    return next(islice(filled, limits.BULK_ROWS, None), None) is not None


def _tables(block: LineBlock, first: Dialect) -> Iterator[tuple[LineBlock, Dialect]]:
    """The tables that a short file holds below each other."""
    lines, line, dialect = block.data.split(b"\n"), 1, first
    for start, later in later_tables(decode(clean(block.data)), first):
        yield LineBlock(b"\n".join(lines[line - 1 : start - 1]) + b"\n", line), dialect
        line, dialect = start, later
    yield LineBlock(b"\n".join(lines[line - 1 :]), line), dialect


def read_table(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    top = _whole_rows(read_blocks(path, lambda _: None, longest=limits.ROW_BYTES))
    first = next(top, LineBlock(b"", 1))
    usual = "\t" if file.lower().removesuffix(".gz").endswith(".tsv") else ","
    dialect = read_dialect(decode(clean(first.data)), usual)
    bulk = _is_bulk(chain([first], top), dialect)
    if dialect.doubt:
        warn(dialect.doubt)
    for block in _whole_rows(read_blocks(path, warn, span, limits.ROW_BYTES)):
        short = not bulk and block.line == 1 and block.data.count(b"\n") <= 2 * limits.BULK_ROWS
        for part, own in _tables(block, dialect) if short else [(block, dialect)]:
            yield TableBatch(file, own, _cells(part, own, warn), bulk)
        dialect = own
