"""Logs and other plain output."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Indices, Warn
from checker.evidence.entries import Locator
from checker.evidence.streams import LineBlock, Span, decode, read_blocks, unify_line_ends
from checker.evidence.text.long_lines import LinePart, set_apart
from checker.evidence.text.numbers import slices
from checker.evidence.text.passages import Passage
from checker.evidence.text.terminal import clean

_LOOK_BACK_BYTES = 1 << 16


class LogBatch(Batch):
    """The numbers of a block. `above` is the text before it, where a table may have its header."""

    def __init__(self, file: str, block: LineBlock, above: bytes = b"") -> None:
        passage = self._passage = Passage(above + clean(block.data))
        lines_above = above.count(b"\n")
        first = self._first = int(passage.firsts[lines_above])
        lines = passage.lines[first:] + (block.line - lines_above)
        super().__init__(file, passage.values[first:], passage.bulk[first:], lines)

    def describe(self, indices: Indices) -> Described:
        return self._passage.describe(indices + self._first)

    def locator(self, index: int) -> Locator:
        return Locator(self.records.item(index), self._passage.column(index + self._first) + 1)


def _last_lines(data: bytes) -> bytes:
    lines = data[-_LOOK_BACK_BYTES:].split(b"\n")[len(data) >= _LOOK_BACK_BYTES :]
    return clean(b"\n".join(lines[-limits.BULK_ROWS - 1 :]))


def _long_line(file: str, block: LineBlock) -> Iterator[Batch]:
    before = 0
    for part, _ in slices(clean(block.data)):
        yield LinePart(LogBatch(file, LineBlock(part, block.line)), block.line, True, before)
        before += len(decode(part))


def log_batches(file: str, blocks: Iterable[LineBlock], before: bytes = b"") -> Iterator[Batch]:
    for block, long in set_apart(blocks):
        yield from _long_line(file, block) if long else [LogBatch(file, block, _last_lines(before))]
        before = before[-_LOOK_BACK_BYTES:] + block.data[-_LOOK_BACK_BYTES:]


def read_log(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    before = b""
    if span.start:
        with path.open("rb") as stream:
            start = stream.seek(max(span.start - 2 * _LOOK_BACK_BYTES, 0))
            before = unify_line_ends(stream.read(span.start - start))
    return log_batches(file, read_blocks(path, warn, span), before)
