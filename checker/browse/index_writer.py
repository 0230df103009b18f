"""Writes a submission's index: a folder of flat arrays and one SQLite file. See `index`."""

import json
import sqlite3
import string
import zlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, islice
from pathlib import Path

import numpy as np

from checker.browse.checksums import write_checksums
from checker.browse.index import COLUMNS, DATABASE, LINE_LENGTH, PAGE_LINES, WORD_BYTES, has_lines
from checker.browse.words import indexed_words, natural_order, words
from checker.evidence import Batch, SurveyedFile, read_batches, read_lines
from checker.evidence.batches import Indices
from checker.evidence.entries import Context
from checker.whole_files import whole_file

Clean = Callable[[str], str]

REMEMBERED = 50_000
SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE files (id INTEGER PRIMARY KEY, path, size, role, format, entries, lines, words);
CREATE TABLE labels (id INTEGER PRIMARY KEY, json);
CREATE TABLE pages (file, page, packed, PRIMARY KEY (file, page));
CREATE TABLE notes (file, line, text, words);
"""


def build_index(
    folder: Path, files: Iterable[SurveyedFile], target: Path, clean: Clean = str
) -> None:
    """Index the evidence and context files. Words that `clean` removes cannot be searched for.

    The index appears whole or not at all, so several processes may build it at once.
    """
    shown = [file for file in files if file.role in ("evidence", "context")]
    # Hits come in the index's order, and summaries are smaller than the logs they sum up.
    shown.sort(key=lambda file: (len(str(file.size // 10_000 * 10)), natural_order(file.path)))
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with whole_file(target) as draft:
            draft.mkdir()
            with ExitStack() as stack:
                writer = _Writer(draft, stack, clean)
                for number, file in enumerate(shown):
                    writer.add_file(number, folder, file)
                writer.finish()
            write_checksums(draft)
    except OSError:
        if not target.is_dir():
            raise


class _Writer:
    def __init__(self, draft: Path, stack: ExitStack, clean: Clean) -> None:
        self._clean = clean
        self._words_of = lru_cache(REMEMBERED)(self._find_words)
        self._columns = {name: stack.enter_context((draft / name).open("wb")) for name in COLUMNS}
        self._database = stack.enter_context(closing(sqlite3.connect(draft / DATABASE)))
        self._database.executescript(SCHEMA)
        self._key_label = lru_cache(REMEMBERED)(self._add_key_label)
        self._field_label = lru_cache(REMEMBERED)(self._add_field_label)
        self._context_ids: dict[tuple[int, int], int] = {}
        self._context_count = self._label_count = 0
        self._labels: list[tuple[int, str]] = []
        self._postings: dict[bytes, array[int]] = defaultdict(lambda: array("I"))

    def add_file(self, number: int, folder: Path, file: SurveyedFile) -> None:
        entries = 0
        for batch in read_batches(folder, file) if file.role == "evidence" else ():
            ids = self._add_contexts(batch.contexts)
            self._write("values", batch.values)
            self._write("bulk", batch.bulk)
            self._write("records", batch.records)
            self._write("contexts", ids[batch.context_ids])
            self._write("lines", batch.records if has_lines(file) else _count(batch, entries))
            entries += len(batch)
        lines = self._add_pages(number, folder, file) if has_lines(file) else 0
        path_words = " ".join(sorted(indexed_words(self._clean(file.path))))
        row = (json.dumps(file.path), file.size, file.role, file.format, entries, lines, path_words)
        self._database.execute("INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (number, *row))

    def finish(self) -> None:
        vocabulary = sorted(self._postings)
        self._write("vocabulary", vocabulary)
        self._write("posting_starts", np.cumsum([0, *(len(self._postings[w]) for w in vocabulary)]))
        self._write("postings", np.frombuffer(b"".join(map(self._postings.pop, vocabulary)), "I"))
        self._database.commit()

    def _write(self, column: str, values: object) -> None:
        self._columns[column].write(np.asarray(values).astype(COLUMNS[column]).tobytes())

    def _add_contexts(self, contexts: Sequence[Context]) -> Indices:
        if len(self._context_ids) > REMEMBERED:
            self._context_ids.clear()
        ids, new = [], []
        for context in contexts:
            # A log line's text names all its numbers; a search for "loss" should give the loss.
            text = "" if context.keys else context.text
            key_label, last_key, key_path = self._key_label(context.keys, text, context.unit)
            field_label, fields = self._field_label(context.fields)
            ids.append(self._context_ids.setdefault((key_label, field_label), self._context_count))
            if ids[-1] == self._context_count:
                self._context_count += 1
                new.append((key_label, field_label, last_key, key_path, key_path ^ fields))
        self._database.executemany("INSERT INTO labels VALUES (?, ?)", self._labels)
        self._labels.clear()
        names = ("key_labels", "field_labels", "last_keys", "key_paths", "identities")
        for name, column in zip(names, np.array(new, np.uint64).reshape(-1, 5).T, strict=True):
            self._write(name, column)
        return np.array(ids, np.intp)

    def _add_key_label(self, keys: tuple[str, ...], text: str, unit: str) -> tuple[int, int, int]:
        number = self._add_label(json.dumps([keys, text, unit]), [*keys, text])
        return number, _digest(repr(keys[-1:])), _digest(repr(keys))

    def _add_field_label(self, fields: tuple[tuple[str, str], ...]) -> tuple[int, int]:
        stored = json.dumps(fields)
        return self._add_label(stored, chain(*fields)), _digest(f"fields {stored}")

    def _add_label(self, stored: str, texts: Iterable[str]) -> int:
        number = self._label_count
        self._label_count += 1
        self._labels.append((number, stored))
        for word in set().union(*map(self._words_of, texts)):
            self._postings[word].append(number)
        return number

    def _find_words(self, text: str) -> set[bytes]:
        return {word.encode()[:WORD_BYTES] for word in indexed_words(self._clean(text))}

    def _add_pages(self, number: int, folder: Path, file: SurveyedFile) -> int:
        lines, count = map(_cut, read_lines(folder, file)), 0
        while page := list(islice(lines, PAGE_LINES)):
            packed = zlib.compress("\n".join(page).encode(errors="replace"), 1)
            row = (number, count // PAGE_LINES, packed)
            self._database.execute("INSERT INTO pages VALUES (?, ?, ?)", row)
            if file.role == "context":
                self._add_notes(number, count + 1, page)
            count += len(page)
        return count

    def _add_notes(self, number: int, first: int, page: Sequence[str]) -> None:
        texts = enumerate((self._clean(line.strip()) for line in page), first)
        rows = ((number, at, text, f" {' '.join(words(text))} ") for at, text in texts if text)
        self._database.executemany("INSERT INTO notes VALUES (?, ?, ?, ?)", rows)


def _cut(line: str) -> str:
    if len(line) <= LINE_LENGTH:
        return line
    # Half of a name would get past whatever withholds the whole.
    kept = line[:LINE_LENGTH].rstrip(string.ascii_letters + "-_./")
    return f"{kept} … (cut here from {len(line):,} characters; search finds all its entries)"


def _count(batch: Batch, before: int) -> Indices:
    return np.arange(before + 1, before + 1 + len(batch))


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())
