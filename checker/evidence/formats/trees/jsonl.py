"""JSON Lines."""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import nan
from pathlib import Path
from typing import Any

import jiter
import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Indices, Warn
from checker.evidence.entries import Locator
from checker.evidence.formats.leaves import Leaves, may_hold_numbers
from checker.evidence.formats.series import long_records, parts
from checker.evidence.formats.trees.json_syntax import parse_json
from checker.evidence.formats.trees.large_json import large_json_batches
from checker.evidence.formats.trees.scalars import Scalars
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import (
    BLOCK_BYTES,
    LineBlock,
    Span,
    has_more_rows,
    read_blocks,
    unpacked_size,
)
from checker.evidence.text.long_lines import LinePart, set_apart
from checker.evidence.text.prose import is_prose


def _flatten(
    values: Iterable[Any], numbers: list[Any], places: list[int], texts: list[str]
) -> None:
    """Gather scalars in the order of `Scalars`, without the cost of noting where each is."""
    for value in values:
        kind = type(value)
        if kind is float or kind is int:
            numbers.append(value)
        elif kind is str:
            if " " not in value or not is_prose(value):
                places.append(len(numbers))
                texts.append(value)
                numbers.append(nan)
        elif kind is dict:
            _flatten(value.values(), numbers, places, texts)
        elif kind is list:
            _flatten(value, numbers, places, texts)


def _columns(items: list[Any]) -> list[list[Any]] | None:
    """The scalars of objects that are all of one shape, a column for each; else None."""
    kinds = set(map(type, items))
    if kinds <= {int, float} or (kinds == {str} and not any(map(is_prose, set(items)))):
        return [items]
    if kinds != {dict} or len(widths := set(map(len, items))) > 1:
        return None
    values, width = list(chain.from_iterable(map(dict.values, items))), widths.pop()
    columns = []
    for place in range(width):
        if (inner := _columns(values[place::width])) is None:
            return None
        columns += inner
    return columns


def _leaves(records: list[Any]) -> tuple[Leaves, Indices]:
    """The scalars of the records, and where each record's scalars start."""
    places: list[int] = []
    texts: list[str] = []
    if columns := _columns(records):
        width = len(columns)
        numbers: list[Any] = [nan] * (width * len(records))
        for place, column in enumerate(columns):
            if type(column[0]) is not str:
                numbers[place::width] = column
            elif may_hold_numbers(column):
                places += range(place, len(numbers), width)
                texts += column
        return Leaves(numbers, places, texts), np.arange(len(records) + 1) * width
    numbers, firsts = [], [0]
    for record in records:
        _flatten(record.values() if type(record) is dict else (record,), numbers, places, texts)
        firsts.append(len(numbers))
    return Leaves(numbers, places, texts), np.array(firsts, np.intp)


class LinesBatch(Batch):
    """The records are one of `parts` parts of a file, which is `long` if it has many rows."""

    def __init__(self, file: str, records: list[Any], line: int, long: bool, parts: float) -> None:
        self._records = records
        # The records that were walked in full, and for each where its scalars start, or -1.
        self._scalars, self._walked = Scalars(), np.full(len(records), -1)
        leaves, self._firsts = _leaves(records)
        self._leaves = leaves
        self._rows = np.repeat(np.arange(len(records)), np.diff(self._firsts))
        flags = np.zeros(len(leaves.values), bool)
        if long:
            flags = long_records(records, parts)[self._rows[leaves.owners]]
        if len(short := np.flatnonzero(~flags)):
            scalars, walked = self._walk(leaves.owners[short])
            flags[short] = scalars.bulk()[walked] | leaves.bulk[short]
        super().__init__(file, leaves.values, flags, self._rows[leaves.owners] + line)

    def _walk(self, owners: Indices) -> tuple[Scalars, Indices]:
        """Walk in full the records that hold some scalars, and say where those scalars went."""
        rows = self._rows[owners]
        for row in dict.fromkeys(rows[self._walked[rows] < 0].tolist()):
            self._walked[row] = len(self._scalars.numbers)
            self._scalars.add(self._records[row])
        return self._scalars, owners + self._walked[rows] - self._firsts[rows]

    def _describe_scalars(self, owners: Indices) -> Described:
        scalars, places = self._walk(owners)
        return scalars.describe(places)

    def describe(self, indices: Indices) -> Described:
        return self._leaves.describe(indices, self._describe_scalars)

    def locator(self, index: int) -> Locator:
        owner = self._leaves.owners.item(index)
        row = self._rows.item(owner)
        if self._walked.item(row) < 0:
            self._walk(np.array([owner]))
        place = owner + self._walked.item(row) - self._firsts.item(row)
        return Locator(self.records.item(index), path=self._scalars.path(place))


def _parse_lines(block: LineBlock, bad: list[int]) -> list[Any]:
    """One record for each line: None for an empty or a bad one, whose number goes into `bad`."""
    lines = block.data.removesuffix(b"\n").split(b"\n")
    try:
        records: list[Any] = jiter.from_json(b"[%b]" % b",".join(lines), cache_mode="all")
        if len(records) == len(lines) == block.data.count(b"}\n") + (block.data[-1:] == b"}"):
            return records
    except ValueError:
        pass
    records = []
    for number, line in enumerate(lines, block.line):
        record, whole = None, True
        if line.strip():
            try:
                record, whole = parse_json(line)
            except ValueError:
                whole = False
        records.append(record)
        bad += [] if whole else [number]
    return records


def _long_line(file: str, block: LineBlock, bulk: bool, bad: list[int]) -> Iterator[Batch]:
    chunks = (block.data[n : n + BLOCK_BYTES] for n in range(0, len(block.data), BLOCK_BYTES))
    try:
        for part in large_json_batches(file, chunks, lambda _: bad.append(block.line)):
            yield LinePart(part, block.line, bulk)
    except UnreadableError:
        bad.append(block.line)


def read_jsonl(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    bulk = has_more_rows(path, limits.BULK_ROWS)
    size = unpacked_size(path)
    bad: list[int] = []
    for block, long in set_apart(read_blocks(path, warn, span)):
        if long:
            yield from _long_line(file, block, bulk, bad)
        else:
            yield LinesBatch(file, _parse_lines(block, bad), block.line, bulk, parts(size, block))
    if bad:
        more = f" and {len(bad) - 1} more are" if len(bad) > 1 else " is"
        warn(f"line {bad[0]}{more} not valid JSON and left out, but for what comes before a cut")
