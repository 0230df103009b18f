"""A submission's entries and lines, laid out on disk for quick look-ups.

Entries lie in reading order, file after file, and are known by their position. A scan of the
mapped arrays takes a few milliseconds for each million entries, so nothing is sorted but words.
"""

import json
import sqlite3
import threading
import weakref
import zlib
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from checker.evidence import SurveyedFile
from checker.evidence.entries import Context

# Part of an index's name. Raise it when the layout changes, and old indexes are not used.
LAYOUT = 3
DATABASE = "text.sqlite"
PAGE_LINES = 200
# A browser stalls on a line of megabytes, so only its start is kept. Its entries all are.
LINE_LENGTH = 20_000
WORD_BYTES = 20
# Each mapping keeps a file open, and macOS allows a process 256 of them.
SMALLEST_MAPPED = 2 << 20
COLUMNS = {
    # For each entry. In a format without lines, `lines` counts the file's entries instead.
    "values": "<f8",
    "bulk": "?",
    "records": "<u4",
    "contexts": "<u4",
    "lines": "<u4",
    # For each context: its two labels. Contexts are many, but share their keys and their fields.
    "key_labels": "<u4",
    "field_labels": "<u4",
    # For each context: digests of its last key, all its keys, and its keys with its fields.
    "last_keys": "<u8",
    "key_paths": "<u8",
    "identities": "<u8",
    # The sorted words, and for each the labels that hold it.
    "vocabulary": f"S{WORD_BYTES}",
    "posting_starts": "<i8",
    "postings": "<u4",
}
Digest = Literal["last_keys", "key_paths", "identities"]


def has_lines(file: SurveyedFile) -> bool:
    return file.format not in ("npy", "npz", "database", "tensorboard", "inspect") and (
        file.role == "context" or file.format not in ("json", "yaml")
    )


@dataclass(frozen=True, slots=True)
class IndexedFile:
    number: int
    surveyed: SurveyedFile
    # The positions of its entries.
    start: int
    end: int
    lines: int
    words: str

    @property
    def path(self) -> str:
        return self.surveyed.path


class Index:
    """Read-only, and safe to share between threads."""

    def __init__(self, directory: Path) -> None:
        address = f"{(directory / DATABASE).resolve().as_uri()}?immutable=1"
        self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        self._reading = threading.Lock()
        self.close = weakref.finalize(self, self._database.close)
        column = {name: _mapped(directory / name, kind) for name, kind in COLUMNS.items()}
        self.values, self.bulk, self.records = column["values"], column["bulk"], column["records"]
        self.contexts, self.lines = column["contexts"], column["lines"]
        self.digests = {name: column[name] for name in get_args(Digest)}
        self.identities = column["identities"]
        self._vocabulary, self._postings = column["vocabulary"], column["postings"]
        self._posting_starts = column["posting_starts"]
        self.files = self._read_files()
        self.by_path = {file.path: file for file in self.files}
        self.file_ends = np.array([file.end for file in self.files], np.intp)
        self.key_labels, self.field_labels = column["key_labels"], column["field_labels"]
        self.label_count: int = self.query("SELECT coalesce(max(id) + 1, 0) FROM labels")[0][0]
        self._context = lru_cache(8192)(self._read_context)
        self._label = lru_cache(8192)(self._read_label)
        self.contexts_with = lru_cache(256)(self._contexts_with)
        self.holders_of = lru_cache(256)(self._holders_of)
        self.page = lru_cache(32)(self._read_page)

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._reading:
            return self._database.execute(sql, parameters).fetchall()

    def file_at(self, position: int) -> IndexedFile:
        return self.files[bisect_right(self.files, position, key=attrgetter("end"))]

    def context_at(self, position: int) -> Context:
        """Its flat text is kept only where it has no keys."""
        return self._context(self.contexts.item(position))

    def _contexts_with(self, digest: Digest, wanted: int) -> list[int]:
        """At most two of them: enough to tell whether there is only one."""
        found: list[int] = np.flatnonzero(self.digests[digest] == wanted)[:2].tolist()
        return found

    def _holders_of(self, word: str, prefix: bool) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
        """The labels, and the files whose path has the word."""
        needle = f" {word}" if prefix else f" {word} "
        files = np.array([file.number for file in self.files if needle in file.words], np.intp)
        low = word.encode()[:WORD_BYTES]
        high = low.ljust(WORD_BYTES, b"\xff") if prefix else low
        first = np.searchsorted(self._vocabulary, low)
        last = np.searchsorted(self._vocabulary, high, "right")
        return self._postings[self._posting_starts[first] : self._posting_starts[last]], files

    def line(self, file: IndexedFile, number: int) -> str:
        page, offset = divmod(number - 1, PAGE_LINES)
        return self.page(file.number, page)[offset]

    def _read_files(self) -> list[IndexedFile]:
        files, start = [], 0
        for number, path, size, role, form, entries, lines, words in self.query(
            "SELECT * FROM files ORDER BY id"
        ):
            surveyed = SurveyedFile(json.loads(path), size, role, form, "")
            files.append(IndexedFile(number, surveyed, start, start + entries, lines, f" {words} "))
            start += entries
        return files

    def _read_context(self, number: int) -> Context:
        keys, text, unit = self._label(int(self.key_labels[number]))
        fields = self._label(int(self.field_labels[number]))
        return Context(tuple(keys), tuple(map(tuple, fields)), text, unit)

    def _read_label(self, number: int) -> Any:
        return json.loads(self.query("SELECT json FROM labels WHERE id = ?", number)[0][0])

    def _read_page(self, file: int, page: int) -> list[str]:
        rows = self.query("SELECT packed FROM pages WHERE file = ? AND page = ?", file, page)
        return zlib.decompress(rows[0][0]).decode().split("\n") if rows else []


def _mapped(path: Path, kind: str) -> NDArray[Any]:
    if path.stat().st_size < SMALLEST_MAPPED:
        return np.fromfile(path, kind)
    return np.asarray(np.memmap(path, kind, "r"))
