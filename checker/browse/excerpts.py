"""An entry with what surrounds it, as plain data for a page."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence, Set
from typing import Any

import numpy as np

from checker.browse.index import Index, IndexedFile
from checker.browse.notes import Note, describe_run
from checker.browse.siblings import Siblings, find_siblings
from checker.browse.words import words

Json = dict[str, Any]

NEIGHBOURS = 6
SIBLING_GROUPS = 2
LINE_LENGTH = 200
NAME_LENGTH = 48


class Excerpts:
    """Describes entries. All text passes through `clean` before anything cuts it short."""

    def __init__(self, index: Index, clean: Callable[[str], str] = str, salt: str = "") -> None:
        self._index, self._clean, self._salt = index, clean, salt

    def file_id(self, file: IndexedFile) -> str:
        return self._opaque(file.number)

    def describe(self, positions: Sequence[int], topic: str = "", digits: int = 4) -> list[Json]:
        """`topic` is what the reader is asking about; it decides what to keep of long lists."""
        wanted = set(words(topic))
        told: set[Note] = set()
        excerpts = []
        for position in positions:
            groups = find_siblings(self._index, position, wanted)[:SIBLING_GROUPS]
            notes = self._run_notes(position, groups, wanted, roomy=len(positions) == 1)
            excerpt = self._entry(position, groups, digits)
            excerpts.append({**excerpt, "notes": [self.note(n) for n in notes if n not in told]})
            told.update(notes)
        return excerpts

    def note(self, note: Note, around: str = "") -> Json:
        text = _shorten(self._clean(note.text).lstrip("#*-/ "), LINE_LENGTH, around)
        return {**self._place(note.file, note.line), "text": text}

    def _entry(self, position: int, groups: Sequence[Siblings], digits: int) -> Json:
        index = self._index
        file, context = index.file_at(position), index.context_at(position)
        line = int(index.lines[position])
        in_log = file.surveyed.format in ("log", "transcript")
        value = number_text(index.values[position], max(7, digits + 2))
        siblings = [self._siblings(group, position, digits) for group in groups]
        return {
            "id": self._opaque(file.number, position - file.start),
            "value": value + ("%" if context.unit == "%" else ""),
            **self._place(file, line),
            "place": f"line {line}" if file.lines else "",
            "bulk": bool(index.bulk[position]),
            "keys": [self._name(key) for key in context.keys],
            # A log's nameless field repeats its line, which is shown whole.
            "fields": [[self._name(n), self._name(t)] for n, t in context.fields if n or not in_log],
            "neighbours": [] if in_log else self._neighbours(position, file, digits),
            "lines": self._lines(file, line, value) if in_log else [],
            "siblings": siblings[0] if siblings else [],
            "more_siblings": siblings[1] if len(siblings) > 1 else [],
        }

    def _place(self, file: IndexedFile, line: int) -> Json:
        return {"file": self._clean(file.path), "file_id": self.file_id(file), "line": line}

    def _neighbours(self, position: int, file: IndexedFile, digits: int) -> list[Json]:
        index = self._index
        start, end = max(file.start, position - 200), min(file.end, position + 200)
        record = np.flatnonzero(index.records[start:end] == index.records[position]) + start
        keys = {at: index.context_at(at).keys for at in record.tolist()}
        repeats, seen = Counter(keys.values()), Counter[tuple[str, ...]]()
        names = {}
        for at, path in keys.items():
            seen[path] += 1
            numbered = repeats[path] > 1 and not index.bulk[at]
            names[at] = "".join(path[-1:]) + (f" #{seen[path]}" if numbered else "")
        # A record's first numbers tend to be its settings, which say which record this is.
        leading = record[:2].tolist() if len(record) < 200 else []
        others = sorted(keys, key=lambda at: (at not in leading, abs(at - position)))
        in_series = repeats[keys[position]] > 1
        shown = sorted([at for at in others if in_series or at != position][:NEIGHBOURS])
        return [self._pair(names[at], at, position, digits) for at in shown]

    def _siblings(self, group: Siblings, position: int, digits: int) -> list[Json]:
        pairs = [self._pair(name, at, position, digits) for name, at in group.positions.items()]
        more = {"name": f"and up to {group.left_out:,} more", "value": "", "own": False}
        return [*pairs, more] if group.left_out else pairs

    def _pair(self, name: str, at: int, position: int, digits: int) -> Json:
        value = number_text(self._index.values[at], digits)
        return {"name": self._name(name), "value": value, "own": at == position}

    def _lines(self, file: IndexedFile, line: int, value: str) -> list[Json]:
        lines = []
        for number in range(max(1, line - 1), min(file.lines, line + 1) + 1):
            text = self._clean(self._index.line(file, number)).strip()
            if text:
                text = _shorten(text, LINE_LENGTH, value[:5] if number == line else "")
                lines.append({"number": number, "text": text, "hit": number == line})
        return lines

    def _run_notes(
        self, position: int, groups: Sequence[Siblings], topic: Set[str], roomy: bool
    ) -> list[Note]:
        """What the notes call this run, and the others: all, or the likeliest to be meant."""
        index = self._index
        own_names = index.file_at(position).path.split("/")[:-1] + [
            name for group in groups for name, at in group.positions.items() if at == position
        ]
        own = next(filter(None, (describe_run(index, name) for name in own_names)), None)
        runs = (describe_run(index, name) for group in groups[:1] for name in group.positions)
        others = [note for note in runs if note and note != own]
        if not roomy:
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


def _shorten(text: str, length: int, around: str = "") -> str:
    if len(text) <= length:
        return text
    start = min(max(0, text.lower().find(around) - length // 2), len(text) - length)
    ending = "…" if start + length < len(text) else ""
    return ("…" if start else "") + text[start : start + length] + ending
