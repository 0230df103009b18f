"""NumPy's .npy and .npz files, streamed. Nothing is ever unpickled."""

import math
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Indices, Warn
from checker.evidence.entries import Context, Locator
from checker.evidence.streams import BLOCK_BYTES, Span, check_expansion, opened

Layout = tuple[tuple[int, ...], bool]  # The shape, and whether it is stored by columns.


class ArrayBatch(Batch):
    """Items of an array from number `first`, in the order in which they are stored."""

    def __init__(
        self, file: str, keys: tuple[str, ...], items: NDArray[Any], first: int, layout: Layout
    ) -> None:
        self._keys, self._layout = keys, layout
        with np.errstate(all="ignore"):
            values = items.astype(np.float64)
        bulk = math.prod(layout[0]) > limits.BULK_ARRAY
        if not bulk and items.dtype.kind == "f" and items.dtype.itemsize < 8:
            values = items.astype(str).astype(np.float64)  # 0.853, and not 0.8529999852.
        finite = np.flatnonzero(np.isfinite(values))
        self._places = finite + first
        super().__init__(file, values[finite], np.full(len(finite), bulk), np.zeros_like(finite))

    def describe(self, indices: Indices) -> Described:
        return np.zeros_like(indices), [Context(self._keys, (), " ".join(self._keys))]

    def locator(self, index: int) -> Locator:
        shape, by_columns = self._layout
        place = np.unravel_index(self._places[index], shape, "F" if by_columns else "C")
        return Locator(path=(*self._keys, *map(int, place)))


def _read_array(
    stream: IO[bytes], file: str, keys: tuple[str, ...], warn: Warn, packed: int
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
    columns = [n for n in dtype.names or ("",) if (dtype[n] if n else dtype).kind in "fiu"]
    size = math.prod(shape) if columns and min(shape, default=0) >= 0 else 0
    step = max(BLOCK_BYTES // max(dtype.itemsize, 8), 1)
    for first in range(0, size, step):
        wanted = min(step, size - first)
        check_expansion(packed, (first + wanted) * dtype.itemsize)
        data = stream.read(wanted * dtype.itemsize)
        items = np.frombuffer(data, dtype, len(data) // dtype.itemsize)
        for column in columns:
            own = (*keys, column) if column else keys
            yield ArrayBatch(
                file, own, items[column] if column else items, first, (shape, by_columns)
            )
        if len(items) < wanted:
            warn(f"{name} is cut off; it was read up to the cut")
            return


def read_npy(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    with opened(path) as stream:
        yield from _read_array(stream, file, (), warn, path.stat().st_size)


def read_npz(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    with zipfile.ZipFile(path) as archive:
        size = path.stat().st_size
        check_expansion(size, sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            with archive.open(member) as stream:
                keys = (member.filename.removesuffix(".npy"),)
                yield from _read_array(stream, file, keys, warn, size)
