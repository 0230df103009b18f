"""CSV and TSV files."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.formats.series import parts
from checker.evidence.formats.tables.cells import Cells, TableBatch
from checker.evidence.formats.tables.dialects import Dialect, later_tables, read_dialect
from checker.evidence.streams import (
    LineBlock,
    Span,
    count_bytes,
    decode,
    read_blocks,
    unpacked_size,
)
from checker.evidence.text.terminal import clean

_CELL_PER_LINE = bytes.maketrans(b"\r\n", b"\n ")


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


def table_batches(
    file: str,
    start: Iterable[LineBlock],
    blocks: Iterable[LineBlock],
    usual: str,
    warn: Warn,
    size: int,
) -> Iterator[Batch]:
    """The entries of `blocks`, in the layout that the blocks from the file's `start` show."""
    top = _whole_rows(start)
    first = next(top, LineBlock(b"", 1))
    dialect = read_dialect(decode(clean(first.data)), usual)
    long = _is_bulk(chain([first], top), dialect)
    if dialect.doubt:
        warn(dialect.doubt)
    for block in _whole_rows(blocks):
        short = not long and block.line == 1 and block.data.count(b"\n") <= 2 * limits.BULK_ROWS
        for part, own in _tables(block, dialect) if short else [(block, dialect)]:
            yield TableBatch(file, own, _cells(part, own, warn), long, parts(size, block))
        dialect = own


def read_table(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    start = read_blocks(path, lambda _: None, longest=limits.ROW_BYTES)
    blocks = read_blocks(path, warn, span, limits.ROW_BYTES)
    usual = "\t" if file.lower().removesuffix(".gz").endswith(".tsv") else ","
    return table_batches(file, start, blocks, usual, warn, unpacked_size(path))
