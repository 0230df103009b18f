"""An entry with what surrounds it, as plain data for a page."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Sequence, Set
from itertools import takewhile
from statistics import fmean
from typing import Any

import numpy as np

from checker.browse.file_grids import FileGrid
from checker.browse.index import Index, IndexedFile
from checker.browse.notes import Note, describe_run
from checker.browse.siblings import Siblings, find_seeds, find_siblings
from checker.browse.words import words
from checker.evidence.entries import Entry, Locator
from checker.facts import Coordinate, Fact, spreads
from checker.facts.fact import ALL, POSITION, term_code

Json = dict[str, Any]

NEIGHBOURS = 6
FIELDS = 4
# How many entries to either side are looked at for neighbours.
REACH = 200
SIBLING_GROUPS = 2
LINE_LENGTH = 200
NAME_LENGTH = 48
INPUTS = 10
LARGEST_AVERAGED = 1e150
# The spreads that papers print after ±.
SPREADS = {
    "sample standard deviation": "sd",
    "standard deviation": "population sd",
    "standard error": "standard error",
}


class Excerpts:
    """Describes entries. All text passes through `clean` before anything cuts it short."""

    def __init__(self, index: Index, clean: Callable[[str], str] = str, salt: str = "") -> None:
        self._index, self._clean, self._salt = index, clean, salt

    def file_id(self, file: IndexedFile) -> str:
        return self._opaque(file.number)

    def describe(
        self,
        positions: Sequence[int | Fact],
        topic: str = "",
        digits: int = 4,
        all_runs: bool = False,
    ) -> list[Json]:
        """`topic` is what the reader is asking about; it decides what to keep of long lists.

        `all_runs` quotes the notes on every sibling run, and not only on the likeliest.
        """
        wanted = set(words(topic))
        told: set[Note] = set()
        excerpts = []
        for position in positions:
            if isinstance(position, Fact):
                excerpts.append(self._mean(position, wanted, digits))
                continue
            groups = find_siblings(self._index, position, wanted)[:SIBLING_GROUPS]
            notes = self._run_notes(position, groups, wanted, all_runs)
            excerpt = self._entry(position, groups, wanted, digits)
            excerpts.append({**excerpt, "notes": [self.note(n) for n in notes if n not in told]})
            told.update(notes)
        return excerpts

    def note(self, note: Note, around: str = "") -> Json:
        text = _shorten(self._clean(note.text).lstrip("#*-/ "), LINE_LENGTH, around)
        return {**self._place(note.file, note.line), "text": text}

    def grid(self, grid: FileGrid, digits: int) -> Json:
        """The caption has what all its values share."""
        cells = [fact for row in grid.cells for fact in row if fact]
        shared = [c for c in grid.anchor.coordinates if all(c in f.coordinates for f in cells)]
        named = [c.label for c in shared if c.label != ALL and not c.axis.startswith(POSITION)]
        named += [
            f"{c.axis}: {c.label}".replace("'", "")
            for c in shared
            if c.axis.startswith(POSITION) and c.label != ALL
        ]
        return {
            "shared": [self._name(label) for label in named],
            "how": self._clean(grid.anchor.computed),
            "columns": [self._name(name) for name in grid.column_names],
            "rows": [
                {
                    "name": self._name(name),
                    "note": (note := describe_run(self._index, name)) and self.note(note)["text"],
                    "cells": [number_text(fact.value, digits) if fact else "" for fact in row],
                }
                for name, row in zip(grid.row_names, grid.cells, strict=True)
            ],
        }

    def _mean(self, mean: Fact, topic: Set[str], digits: int) -> Json:
        """It stands at its first input. What its inputs do not share is left to their names."""
        first, inputs = mean.recorded, mean.inputs
        contexts = [fact.recorded.context for fact in inputs]
        keys = [label for axis, label in mean.coordinates if axis.startswith("key")]
        fields = [f for f in first.context.fields if all(f in other.fields for other in contexts)]
        fields.sort(key=lambda field: topic.isdisjoint(words(field[1])))
        over = [n for n, (_, label) in enumerate(mean.coordinates) if label == ALL]
        listed = [
            {
                **self._pair_of(
                    " ".join(_input_name(fact.coordinates[n]) for n in over), fact.value, digits
                ),
                **self._place_of(fact.recorded),
            }
            for fact in inputs[:INPUTS]
        ]
        more = [{"name": f"and {len(inputs) - INPUTS} more", "value": "", "own": False}]
        files = len({fact.recorded.file for fact in inputs})
        runs = (describe_run(self._index, label) for _, label in mean.coordinates)
        return {
            **{name: [] for name in ("neighbours", "lines", "siblings", "more_siblings")},
            "id": self._opaque(*(term_code(str(part)) for part in mean.coordinates)),
            "value": number_text(mean.value, max(7, digits)),
            **self._place_of(first),
            "place": f"and {files - 1} more" if files > 1 else "",
            "bulk": False,
            "other_value": False,
            "how": self._clean(mean.computed),
            "keys": [self._name(key) for key in keys],
            "fields": [[self._name(name), self._name(text)] for name, text in fields[:FIELDS]],
            "inputs": listed + more * (len(inputs) > INPUTS),
            "computed": self._spreads(mean, digits),
            "notes": [self.note(note) for note in runs if note][:1],
        }

    def _over_seeds(self, position: int, groups: Sequence[Siblings], digits: int) -> list[Json]:
        index = self._index
        values = index.values[find_seeds(index, position, groups)].tolist()
        if len(set(values)) < 2 or max(map(abs, values)) > LARGEST_AVERAGED:
            return []
        entry = Entry(
            values[0], index.file_at(position).path, index.context_at(position), Locator()
        )
        mean = Fact(fmean(values), entry, (), inputs=tuple(Fact(v, entry, ()) for v in values))
        return [
            self._pair_of(f"mean of {len(values)}", mean.value, digits),
            *self._spreads(mean, digits),
        ]

    def _spreads(self, mean: Fact, digits: int) -> list[Json]:
        found = {kind: fact.value for kind, fact in spreads(mean)}
        return [
            self._pair_of(name, found[kind], digits)
            for kind, name in SPREADS.items()
            if kind in found
        ]

    def _place_of(self, entry: Entry) -> Json:
        return self._place(self._index.by_path[entry.file], entry.locator.line or 0)

    def _pair_of(self, name: str, value: float, digits: int) -> Json:
        return {"name": self._name(name), "value": number_text(value, digits), "own": False}

    def _entry(
        self, position: int, groups: Sequence[Siblings], topic: Set[str], digits: int
    ) -> Json:
        index = self._index
        file, context = index.file_at(position), index.context_at(position)
        line = int(index.lines[position])
        in_log = file.surveyed.format in ("log", "transcript")
        value = number_text(index.values[position], max(7, digits))
        siblings = [self._siblings(group, position, digits) for group in groups]
        return {
            "id": self._opaque(file.number, position - file.start),
            "value": value + ("%" if context.unit == "%" else ""),
            **self._place(file, line),
            "place": f"line {line}" if file.lines else "",
            "bulk": bool(index.bulk[position]),
            "other_value": False,
            "computed": self._over_seeds(position, groups, digits),
            "keys": [self._name(key) for key in context.keys],
            "fields": self._fields(position, file, topic, in_log),
            "neighbours": [] if in_log else self._neighbours(position, file, digits),
            "lines": self._lines(file, line, value) if in_log else [],
            "siblings": siblings[0] if siblings else [],
            "more_siblings": siblings[1] if len(siblings) > 1 else [],
        }

    def _place(self, file: IndexedFile, line: int) -> Json:
        return {"file": self._clean(file.path), "file_id": self.file_id(file), "line": line}

    def _fields(
        self, position: int, file: IndexedFile, topic: Set[str], in_log: bool
    ) -> list[list[str]]:
        """Records inherit many fields. Those that the reader asks about or that vary come first."""
        index = self._index
        # A log's nameless field repeats its line, which is shown whole.
        fields = [f for f in dict.fromkeys(index.context_at(position).fields) if f[0] or not in_log]
        fields = [field for field in fields if any(map(str.isalnum, self._clean(field[1])))]
        if len(fields) > FIELDS:
            ends = (index.context_at(at).fields for at in (file.start, file.end - 1))
            constant = set(fields).intersection(*ends)
            ranked = sorted(
                fields, key=lambda f: (f in constant, "/" in f[1], topic.isdisjoint(words(f[1])))
            )
            fields = [field for field in fields if field in ranked[:FIELDS]]
        return [[self._name(name), self._name(text)] for name, text in fields]

    def _neighbours(self, position: int, file: IndexedFile, digits: int) -> list[Json]:
        """The record's other keys; in a list, first the items around it."""
        index = self._index
        start, end = max(file.start, position - REACH), min(file.end, position + REACH)
        record = np.flatnonzero(index.records[start:end] == index.records[position]) + start
        lists: dict[int, list[int]] = defaultdict(list)
        for at, context in zip(record.tolist(), index.contexts[record].tolist(), strict=True):
            lists[context].append(at)
        own = lists.pop(int(index.contexts[position]))
        place = own.index(position)
        names = {}
        if len(own) > 1:
            first = max(0, min(place - 2, len(own) - 5))
            for count, at in enumerate(own[first : first + 5], first + 1):
                names[at] = "" if index.bulk[at] else f"#{count}"
        # Of other lists, only one that runs in parallel has an item that belongs to this one.
        parallel = len(own) > 1 and not index.bulk[position]
        others = [
            items[0 if len(items) == 1 else place]
            for items in lists.values()
            if len(items) == 1 or (parallel and len(items) == len(own))
        ]
        # A record's first numbers tend to be its settings, which say which record this is.
        nearest = sorted(others, key=lambda at: (at not in others[:2], abs(at - position)))
        for at in sorted(nearest[: max(2, NEIGHBOURS - len(names))]):
            names[at] = "".join(index.context_at(at).keys[-1:])
        return [self._pair(name, at, position, digits) for at, name in names.items()]

    def _siblings(self, group: Siblings, position: int, digits: int) -> list[Json]:
        names = _without_shared_ends([self._clean(name) for name in group.positions])
        pairs = [
            self._pair(name, at, position, digits)
            for name, at in zip(names, group.positions.values(), strict=True)
        ]
        more = {"name": "and more", "value": "", "own": False}
        return [*pairs, more] if group.has_more else pairs

    def _pair(self, name: str, at: int, position: int, digits: int) -> Json:
        return {**self._pair_of(name, self._index.values[at], digits), "own": at == position}

    def _lines(self, file: IndexedFile, line: int, value: str) -> list[Json]:
        lines = []
        for number in range(max(1, line - 1), min(file.lines, line + 1) + 1):
            text = self._clean(self._index.line(file, number)).strip()
            if text:
                text = _shorten(text, LINE_LENGTH, value[:5] if number == line else "")
                lines.append({"number": number, "text": text, "hit": number == line})
        return lines

    def _run_notes(
        self, position: int, groups: Sequence[Siblings], topic: Set[str], all_runs: bool
    ) -> list[Note]:
        """What the notes call this run, and the others: all, or the likeliest to be meant."""
        index = self._index
        own_names = index.file_at(position).path.split("/")[:-1] + [
            name for group in groups for name, at in group.positions.items() if at == position
        ]
        own = next(filter(None, (describe_run(index, name) for name in own_names)), None)
        runs = (describe_run(index, name) for group in groups[:1] for name in group.positions)
        others = [note for note in runs if note and note != own]
        if not all_runs:
            fits = {note: len(topic & set(words(note.text))) for note in others}
            others = [max(fits, key=fits.__getitem__)] if len(set(fits.values())) > 1 else []
        return sorted(filter(None, [own, *others]), key=lambda note: (note.file.number, note.line))

    def _name(self, text: str) -> str:
        return _shorten(self._clean(text), NAME_LENGTH)

    def _opaque(self, *numbers: int) -> str:
        return hashlib.sha256(f"{self._salt}{numbers}".encode()).hexdigest()[:16]


def number_text(value: float, digits: int) -> str:
    """At most so many significant digits, but never fewer than stand before the point."""
    whole_digits = len(f"{abs(value):.0f}")
    return f"{value:.{whole_digits if digits < whole_digits < 16 else min(digits, 17)}g}"


def _input_name(coordinate: Coordinate) -> str:
    counted = coordinate.axis.startswith(POSITION) and coordinate.label.isdigit()
    return f"#{coordinate.label}" if counted else coordinate.label


def _without_shared_ends(names: list[str]) -> list[str]:
    """`final_info_seed_1.json` beside `final_info_seed_2.json` becomes `…seed_1`."""
    pieces = [re.split(r"(?<=[_ -])", re.sub(r"(\.[a-z]{2,5})+$", "", name)) for name in names]
    shared = len(list(takewhile(lambda same: len(set(same)) == 1, zip(*pieces, strict=False))))
    # The word before a number says what is counted.
    if any(not piece[shared:] or not piece[shared][:1].isalpha() for piece in pieces):
        shared -= 1
    long_start = shared > 0 and len("".join(pieces[0][:shared])) > 6
    short = ["…" + "".join(piece[shared:]) if long_start else "".join(piece) for piece in pieces]
    return short if len(set(short)) == len(short) else names


def _shorten(text: str, length: int, around: str = "") -> str:
    if len(text) <= length:
        return text
    start = min(max(0, text.lower().find(around) - length // 2), len(text) - length)
    ending = "…" if start + length < len(text) else ""
    return ("…" if start else "") + text[start : start + length] + ending
