"""NumPy's .npy and .npz files, streamed. Nothing is ever unpickled."""

import io
import math
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Indices, Warn, intern
from checker.evidence.entries import Locator
from checker.evidence.fields import Fields, cell_context
from checker.evidence.formats.trees.frames import parallel_row
from checker.evidence.streams import BLOCK_BYTES, Span, check_expansion, decode, opened
from checker.patterns import regex

Layout = tuple[tuple[int, ...], bool]  # The shape, and whether it is stored by columns.
Column = tuple[tuple[str, ...], NDArray[Any]]

_LABEL_BYTES = 1 << 16
_TEXT_ARRAY = regex(rb"'descr': '.[US]")


class ArrayBatch(Batch):
    """Items of an array from number `first`, in the order in which they are stored.

    `rows` has the labels of each row of a table, if the array is a column of a short one.
    """

    def __init__(
        self,
        file: str,
        keys: tuple[str, ...],
        items: NDArray[Any],
        first: int,
        layout: Layout,
        rows: list[Fields],
    ) -> None:
        self._keys, self._layout, self._rows = keys, layout, rows
        self._cell = items.shape[1:]
        items = items.ravel()
        with np.errstate(all="ignore"):
            values = items.astype(np.float64)
        finite = np.flatnonzero(np.isfinite(values))
        size = math.prod(self._cell) * (1 if rows else math.prod(layout[0]))
        # The blanks in a long log's column do not count, where all of it is in sight.
        bulk = (len(finite) if limits.BULK_ROWS < size == len(items) else size) > limits.BULK_ARRAY
        if not bulk and items.dtype.kind == "f" and items.dtype.itemsize < 8:
            values = items.astype(str).astype(np.float64)  # 0.853, and not 0.8529999852.
        self._places, self._inner = np.divmod(finite, max(math.prod(self._cell), 1))
        self._places += first
        records = self._places if rows else np.zeros_like(finite)
        super().__init__(file, values[finite], np.full(len(finite), bulk), records)

    def describe(self, indices: Indices) -> Described:
        if not self._rows:
            return np.zeros_like(indices), [cell_context(self._keys, ())]
        ids, rows = intern([self._rows[row] for row in self._places[indices].tolist()])
        return ids, [cell_context(self._keys, fields) for fields in rows]

    def locator(self, index: int) -> Locator:
        shape, by_columns = self._layout
        place = np.unravel_index(self._places[index], shape, "F" if by_columns else "C")
        inner = np.unravel_index(self._inner[index], self._cell)
        return Locator(path=(*self._keys, *map(int, (*place, *inner))))


def _columns(items: NDArray[Any], keys: tuple[str, ...]) -> Iterator[Column]:
    """The plain columns of a structured array, or else the array itself."""
    if items.dtype.names is None:
        yield keys, items
    for name in items.dtype.names or ():
        yield from _columns(items[name], (*keys, name))


def _row_labels(columns: list[Column], rows: int) -> list[Fields]:
    cells = {
        keys[-1]: [decode(c) if type(c) is bytes else c for c in column.tolist()]
        for keys, column in columns
        if column.ndim == 1 and column.dtype.kind in "USbiu"
    }
    return [parallel_row(cells, row) for row in range(rows)]


def _read_array(
    stream: IO[bytes],
    file: str,
    keys: tuple[str, ...],
    warn: Warn,
    packed: int,
    beside: list[Column],
) -> Iterator[Batch]:
    name = f"the array {keys[0]}" if keys else "the array"
    try:
        old = npy.read_magic(stream) == (1, 0)
        header = npy.read_array_header_1_0 if old else npy.read_array_header_2_0
        shape, by_columns, dtype = header(stream)
    except Exception:  # NumPy passes on whatever Python's tokeniser makes of a damaged header.
        warn(f"{name} is not in NumPy's format and was left out")
        return
    if dtype.hasobject:
        warn(f"{name} holds pickled objects, which are never loaded; save plain arrays or JSON")
        return
    holds_numbers = dtype.itemsize and (dtype.names or dtype.kind in "fiu")
    size = math.prod(shape) if holds_numbers and min(shape, default=0) >= 0 else 0
    step = max(BLOCK_BYTES // max(dtype.itemsize, 8), 1)
    for first in range(0, size, step):
        wanted = min(step, size - first)
        check_expansion(packed, (first + wanted) * dtype.itemsize)
        data = stream.read(wanted * dtype.itemsize)
        items = np.frombuffer(data, dtype, len(data) // dtype.itemsize)
        columns = list(_columns(items, keys))
        labels = columns if dtype.names else [c for c in beside if c[1].shape == shape]
        is_table = labels and len(shape) == 1 and len(items) == size <= limits.BULK_ROWS
        rows = _row_labels(labels, size) if is_table else []
        for own, column in columns:
            if column.dtype.kind in "fiu":
                yield ArrayBatch(file, own, column, first, (shape, by_columns), rows)
        if len(items) < wanted:
            warn(f"{name} is cut off; it was read up to the cut")
            return


def read_npy(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    with opened(path) as stream:
        yield from _read_array(stream, file, (), warn, path.stat().st_size, [])


def _names(archive: zipfile.ZipFile) -> Iterator[Column]:
    """The short arrays of text, which label the rows of other arrays as long as they."""
    for member in archive.infolist():
        with archive.open(member) as stream:
            head = stream.read(_LABEL_BYTES)
        if member.file_size <= _LABEL_BYTES and _TEXT_ARRAY.search(head[:128]):
            with suppress(ValueError, EOFError, MemoryError):
                array = npy.read_array(io.BytesIO(head), allow_pickle=False)
                yield (member.filename.removesuffix(".npy"),), array


def read_npz(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    with zipfile.ZipFile(path) as archive:
        size = path.stat().st_size
        check_expansion(size, sum(member.file_size for member in archive.infolist()))
        names = list(_names(archive))
        for member in archive.infolist():
            with archive.open(member) as stream:
                keys = (member.filename.removesuffix(".npy"),)
                yield from _read_array(stream, file, keys, warn, size, names)
