"""JSON Lines."""

from collections.abc import Iterable, Iterator
from math import nan
from pathlib import Path
from typing import Any

import jiter
import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Indices, Warn
from checker.evidence.documents import parse_json
from checker.evidence.entries import Locator
from checker.evidence.leaves import Leaves
from checker.evidence.prose import is_prose
from checker.evidence.streams import Block, Span, has_more_rows, read_blocks
from checker.evidence.trees import Scalars, as_tree


class _Flattened:
    """The scalars of each record in the order of `Scalars`, without the cost of their places."""

    def __init__(self, records: list[Any]) -> None:
        self.numbers: list[float] = []
        self.places: list[int] = []
        self.texts: list[str] = []
        self.firsts: list[int] = []
        add_number, add_place, add_text = self.numbers.append, self.places.append, self.texts.append
        numbers = self.numbers

        def walk(values: Iterable[Any]) -> None:
            for value in values:
                kind = type(value)
                if kind is float or kind is int:
                    add_number(value)
                elif kind is str:
                    if len(value) < 16 or not is_prose(value):
                        add_place(len(numbers))
                        add_text(value)
                        add_number(nan)
                elif kind is dict:
                    walk(value.values())
                elif kind is list:
                    walk(value)

        for record in records:
            self.firsts.append(len(numbers))
            walk(record.values() if type(record) is dict else as_tree(record))


class LinesBatch(Batch):
    def __init__(self, file: str, records: list[Any], line: int, bulk: bool) -> None:
        flat = _Flattened(records)
        self._records, self._line, self._firsts = records, line, np.array(flat.firsts, np.intp)
        leaves = self._leaves = Leaves(flat.numbers, flat.places, flat.texts)
        self._rows = np.repeat(np.arange(len(records)), np.diff([*flat.firsts, len(flat.numbers)]))
        flags = np.ones(len(leaves.values), bool)
        if not bulk:
            scalars, places = self._walk(leaves.owners)
            holders = np.array([holder[3] for holder in scalars.holders], bool)
            flags = holders[np.array(scalars.parents, np.intp)[places]] | leaves.bulk
        super().__init__(file, leaves.values, flags, self._rows[leaves.owners] + line)

    def _walk(self, owners: Indices) -> tuple[Scalars, Indices]:
        """Walk in full the records that hold some scalars, and say where those scalars went."""
        rows, inverse = np.unique(self._rows[owners], return_inverse=True)
        scalars, firsts = Scalars(), []
        for row in rows.tolist():
            firsts.append(len(scalars.numbers))
            scalars.add((as_tree(self._records[row]), (), (), (), False), 0)
        return scalars, owners + (np.array(firsts, np.intp) - self._firsts[rows])[inverse]

    def _describe_scalars(self, owners: Indices) -> Described:
        scalars, places = self._walk(owners)
        return scalars.describe(places)

    def describe(self, indices: Indices) -> Described:
        return self._leaves.describe(indices, self._describe_scalars)

    def locator(self, index: int) -> Locator:
        scalars, places = self._walk(self._leaves.owners[[index]])
        return Locator(int(self.records[index]), path=scalars.path(places[0]))


def _parse_lines(block: Block, bad: list[int]) -> list[Any]:
    """One record for each line: None for an empty or a bad one, whose number goes into `bad`."""
    lines = block.data.removesuffix(b"\n").split(b"\n")
    try:
        records: list[Any] = jiter.from_json(b"[%b]" % b",".join(lines), cache_mode="keys")
        if len(records) == len(lines) and all(line[-1:] == b"}" for line in lines):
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


def read_jsonl(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    bulk = has_more_rows(path, limits.BULK_ROWS)
    bad: list[int] = []
    for block in read_blocks(path, warn, span):
        yield LinesBatch(file, _parse_lines(block, bad), block.line, bulk)
    if bad:
        more = f" and {len(bad) - 1} more are" if len(bad) > 1 else " is"
        warn(f"line {bad[0]}{more} not valid JSON: what a cut-off line holds was read, no more")
