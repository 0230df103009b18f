"""CSV and TSV files."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Floats, Indices, Warn, intern
from checker.evidence.dialects import MISSING, Dialect, is_numeric, read_dialect
from checker.evidence.entries import Locator
from checker.evidence.leaves import Leaves
from checker.evidence.records import FIELD_LENGTH, MOST_FIELDS, Fields, cell_context, identifies
from checker.evidence.streams import Block, Span, count_bytes, decode, read_blocks

_DECIMAL_POINT = str.maketrans(",", ".", ".")
# Short rows are padded to the longest, so a batch of very uneven rows is cut smaller.
_MOST_CELLS = 1 << 20


def _plain_numbers(cells: Sequence[str]) -> Floats | None:
    try:
        values = np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        return None
    joined = "".join(cells)
    return values if "_" not in joined and joined.isascii() else None


def _read_cell(cell: str, decimal_comma: bool) -> float | str | None:
    """A cell's value; or its text, if it holds more than a bare number; or None for a label."""
    cell = cell.strip().lstrip("'")
    if not is_numeric(cell):
        return None
    if decimal_comma and "," in cell:
        cell = cell.translate(_DECIMAL_POINT)
    try:
        return float(cell)
    except ValueError:
        return cell


class TableBatch(Batch):
    def __init__(
        self, file: str, dialect: Dialect, rows: list[list[str]], lines: Indices, bulk: bool
    ) -> None:
        self._dialect, self._rows = dialect, rows
        columns = list(zip_longest(*rows, fillvalue=""))
        self._width = len(columns)
        grid = np.empty((len(rows), self._width))
        places: list[int] = []
        texts: list[str] = []
        # The columns that say what a row is about, with the text that each distinct cell gives.
        self._labels: list[tuple[str, Indices, list[str]]] = []
        for column, cells in enumerate(columns):
            name = " ".join(self._header(column))
            values = _plain_numbers(cells)
            if values is None or identifies(name):
                ids, distinct = intern(cells)
                read = [_read_cell(cell, dialect.decimal_comma) for cell in distinct]
                values = np.array([v if type(v) is float else np.nan for v in read])[ids]
                for row in np.flatnonzero(np.array([type(v) is str for v in read])[ids]).tolist():
                    places.append(row * self._width + column)
                    texts.append(str(read[ids[row]]))
                labels = [_label(name, *pair) for pair in zip(distinct, read, strict=True)]
                self._labels += [(name, ids, labels)] * any(labels)
            grid[:, column] = values
        leaves = self._leaves = Leaves(grid.ravel(), places, texts)
        records = lines[leaves.owners // max(self._width, 1)]
        super().__init__(file, leaves.values, leaves.bulk | bulk, records)

    def _header(self, column: int) -> tuple[str, ...]:
        return self._dialect.headers[column] if column < len(self._dialect.headers) else ()

    def _describe_cells(self, cells: Indices) -> Described:
        rows, columns = np.divmod(cells, self._width)
        wanted, inverse = np.unique(rows, return_inverse=True)
        labels = self._labels[:MOST_FIELDS]
        keys = zip(*(ids[wanted].tolist() for _, ids, _ in labels), strict=True)
        row_ids, distinct = intern(keys if labels else [()] * len(wanted))
        fields: list[Fields] = [
            tuple(
                (name, texts[i])
                for (name, _, texts), i in zip(labels, key, strict=True)
                if texts[i]
            )
            for key in distinct
        ]
        pairs, ids = np.unique(row_ids[inverse] * self._width + columns, return_inverse=True)
        return ids, [
            cell_context(self._header(pair % self._width), fields[pair // self._width])
            for pair in pairs.tolist()
        ]

    def describe(self, indices: Indices) -> Described:
        return self._leaves.describe(indices, self._describe_cells)

    def locator(self, index: int) -> Locator:
        return Locator(int(self.records[index]), int(self._leaves.owners[index]) % self._width + 1)


def _label(name: str, cell: str, read: float | str | None) -> str:
    text = cell.strip()
    if read is None:
        return "" if text.lower() in MISSING - {"none"} else text[:FIELD_LENGTH]
    return text if text.isdigit() and identifies(name) else ""


def _whole_rows(blocks: Iterable[Block]) -> Iterator[Block]:
    """Join blocks that end inside a quoted cell."""
    held, quotes = None, 0
    for block in blocks:
        quotes += count_bytes(block.data, b'"')
        held = Block(held.data + block.data, held.line) if held else block
        if quotes % 2 == 0 or len(held.data) > limits.LINE_BYTES // 4:
            yield held
            held, quotes = None, 0
    if held:
        yield held


def _parse(block: Block, dialect: Dialect, warn: Warn) -> tuple[list[list[str]], Indices]:
    """The rows below the header, and the line on which each starts."""
    lines = decode(block.data).removesuffix("\n").split("\n")
    first = max(block.line, dialect.header_lines + 1)
    del lines[: first - block.line]
    if b'"' in block.data:
        text = io.StringIO("\n".join(lines))
        reader = csv.reader(text, delimiter=dialect.delimiter, skipinitialspace=True)
        ended = [(row, reader.line_num) for row in reader]
        if (
            not ended
            or ended[-1][1] - (ended[-2][1] if len(ended) > 1 else 0) < 2
            or not _open(block)
        ):
            starts = np.array([0, *(end for _, end in ended)][:-1], np.intp)
            return [row for row, _ in ended], starts + first
        warn(f"a quote after line {first} is never closed, so quotes were read as plain text")
    delimiter = None if dialect.delimiter == " " else dialect.delimiter
    return [line.split(delimiter) for line in lines], np.arange(len(lines)) + first


def _open(block: Block) -> bool:
    return count_bytes(block.data, b'"') % 2 == 1


def _layout(path: Path, file: str, warn: Warn) -> tuple[Dialect, bool]:
    """A file's dialect and whether it is bulk data, both from its start."""
    with closing(_whole_rows(read_blocks(path, lambda _: None))) as blocks:  # type: ignore[type-var]
        first = next(blocks, Block(b"", 1))
        usual = "\t" if file.lower().removesuffix(".gz").endswith(".tsv") else ","
        dialect = read_dialect(decode(first.data), usual)
        lines = chain.from_iterable(
            io.StringIO(decode(block.data)) for block in chain([first], blocks)
        )
        rows = csv.reader(islice(lines, dialect.header_lines, None), delimiter=dialect.delimiter)
        filled = (row for row in rows if "".join(row).strip())
        return dialect, len(list(islice(filled, limits.BULK_ROWS + 1))) > limits.BULK_ROWS


def read_table(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    dialect, bulk = _layout(path, file, warn)
    if dialect.doubt:
        warn(dialect.doubt)
    for block in _whole_rows(read_blocks(path, warn, span)):
        rows, lines = _parse(block, dialect, warn)
        step = max(_MOST_CELLS // max(max(map(len, rows), default=1), 1), 1)
        for start in range(0, len(rows), step):
            part = slice(start, start + step)
            yield TableBatch(file, dialect, rows[part], lines[part], bulk)
