"""Lines of megabytes, which are read in parts: their numbers take many times their size."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Indices
from checker.evidence.entries import Locator
from checker.evidence.streams import LineBlock


def set_apart(blocks: Iterable[LineBlock]) -> Iterator[tuple[LineBlock, bool]]:
    """The same lines, with each long one in a block of its own, and whether a block is such."""
    for block in blocks:
        if len(block.data) <= limits.WHOLE_LINE_BYTES:
            yield block, False
            continue
        lines, start = block.data.splitlines(keepends=True), 0
        for place, line in enumerate(lines):
            if len(line) > limits.WHOLE_LINE_BYTES:
                if start < place:
                    yield LineBlock(b"".join(lines[start:place]), block.line + start), False
                yield LineBlock(line, block.line + place), True
                start = place + 1
        if start < len(lines):
            yield LineBlock(b"".join(lines[start:]), block.line + start), False


class LinePart(Batch):
    """The entries of a part of a line, which starts after `before` characters."""

    def __init__(self, part: Batch, line: int, bulk: bool, before: int = 0) -> None:
        self._part, self._line, self._before = part, line, before
        super().__init__(part.file, part.values, part.bulk | bulk, np.full(len(part), line))

    def describe(self, indices: Indices) -> Described:
        return self._part.describe(indices)

    def locator(self, index: int) -> Locator:
        own = self._part.locator(index)
        return replace(own, line=self._line, column=own.column and own.column + self._before)
