"""A submission's folder as an annotator may see it: search, file list and viewer, all blind."""

import hashlib
import json
import shutil
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Any

from annotator.errors import Missing, StudyError
from annotator.study.blinding.redaction import Redactor
from checker.browse import (
    LAYOUT,
    Excerpts,
    Index,
    IndexedFile,
    build_index,
    find_entries,
    find_notes,
    is_intact,
    natural_order,
    parse_query,
    read_page,
)
from checker.evidence import SurveyedFile
from checker.facts import Facts, read_facts
from checker.records import dump_record, load_record

Json = dict[str, Any]

HITS_ON_A_PAGE = 10
HIT_DIGITS = 7
QUERY_LENGTH = 200
# Facts are read from the smallest result files, up to this many bytes. The index has the rest.
FACT_BYTES = 4 << 20

_building: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)


class FolderUnavailable(StudyError):
    """The folder is not as it was when added. The message does not say which folder it is."""

    def __init__(self, cause: str = "have moved or changed since it was added") -> None:
        super().__init__(
            f"This submission's files {cause}. The lead can see why on the submissions page. "
            "Claims already drawn can still be labelled."
        )


class UnknownFile(Missing):
    def __init__(self) -> None:
        super().__init__("There is no such file. Choose one from the list of files.")


def fingerprint(folder: Path, files: Sequence[SurveyedFile]) -> list[Json]:
    """The survey, with a hash of each file that is not ignored."""
    return [
        {
            **dump_record(file),
            "sha256": None if file.role == "ignored" else _hash(folder, file.path),
        }
        for file in files
    ]


class SubmissionFolder:
    """All that it returns is blind, except for `problem`. Files are known by opaque ids."""

    def __init__(
        self, path: Path, files: list[Json], index_dir: Path, secrets: Sequence[str] = ()
    ) -> None:
        self.path = path
        self.redact = Redactor(secrets)
        self._hashes: dict[str, str] = {
            file["path"]: file["sha256"] for file in files if file["sha256"]
        }
        self._shown = [file for file in files if _may_be_shown(file)]
        self._index_dir = index_dir

    def problem(self) -> str | None:
        """For the lead: how the folder differs from the one that was added."""
        if not self.path.is_dir():
            return f"The folder {self.path} has moved or is gone. Point the study to its new place."
        changed = [name for name in self._hashes if not self._is_unchanged(name)]
        if not changed:
            return None
        more = f" and {len(changed) - 5:,} more" if len(changed) > 5 else ""
        return (
            f"In {self.path}, these have changed or are gone: {', '.join(changed[:5])}{more}. "
            "Put them back, or point the study to an unchanged copy."
        )

    @cached_property
    def index(self) -> Index:
        if not self.path.is_dir():
            raise FolderUnavailable
        target = self._index_dir / self._digest
        with _building[target]:
            index = _open_index(target, _file_states(target))
            if index is None:
                self._build(target)
                index = _open_index(target, _file_states(target))
        if index is None:
            raise FolderUnavailable("cannot be indexed, as the study's disk is failing")
        return index

    @cached_property
    def excerpts(self) -> Excerpts:
        return Excerpts(self.index, self.redact, salt=self._digest)

    def read_facts(self) -> Facts:
        """Not blind: what is shown of them goes through `excerpts`."""
        files = [load_record(SurveyedFile, file) for file in self._shown]
        results = sorted((f.size, f.path) for f in files if f.role == "evidence")
        totals = accumulate(size for size, _ in results)
        large = {path for (_, path), n in zip(results, totals, strict=True) if n > FACT_BYTES}
        return read_facts(self.path, [file for file in files if file.path not in large])

    def search(self, query: str, page: int = 1) -> Json:
        query = " ".join(query.split())
        if len(query) > QUERY_LENGTH:
            raise StudyError(
                f"Search for at most {QUERY_LENGTH} characters: a value or some words."
            )
        wanted = parse_query(query)
        found = find_entries(self.index, wanted)
        pages = max(1, -(-len(found) // HITS_ON_A_PAGE))
        page = min(max(page, 1), pages)
        hits = found[(page - 1) * HITS_ON_A_PAGE : page * HITS_ON_A_PAGE].tolist()
        notes = find_notes(self.index, wanted) if page == 1 else []
        around = next(iter([*wanted.numbers, *wanted.words]), "")
        return {
            "query": query,
            "total": len(found),
            "page": page,
            "pages": pages,
            "entries": self.excerpts.describe(hits, query, HIT_DIGITS),
            "notes": [self.excerpts.note(note, around) for note in notes],
        }

    def list_files(self) -> list[Json]:
        files = sorted(self.index.files, key=lambda file: natural_order(self.redact(file.path)))
        return [{**self._label(file), "size": file.surveyed.size} for file in files]

    def view_file(self, file_id: str, page: int | None = None, line: int | None = None) -> Json:
        file = next((f for f in self.index.files if self.excerpts.file_id(f) == file_id), None)
        if file is None:
            raise UnknownFile
        if not self._is_unchanged(file.path):
            raise FolderUnavailable
        shown = read_page(self.index, self.path, file, page, line)
        lines = [
            {"number": number, "text": self.redact(text), "hit": number == shown.hit}
            for number, text in shown.lines
        ]
        return {
            **self._label(file),
            "page": shown.number,
            "pages": shown.pages,
            "line": shown.hit,
            "note": shown.note,
            "lines": lines,
        }

    @cached_property
    def _digest(self) -> str:
        contents = [(f["path"], f["sha256"], f["role"], f["format"]) for f in self._shown]
        state = json.dumps([LAYOUT, contents, self.redact.names])
        return hashlib.sha256(state.encode()).hexdigest()[:32]

    def _build(self, target: Path) -> None:
        if not all(self._is_unchanged(file["path"]) for file in self._shown):
            raise FolderUnavailable
        shutil.rmtree(target, ignore_errors=True)
        files = [load_record(SurveyedFile, file) for file in self._shown]
        try:
            build_index(self.path, files, target, self.redact)
        except (OSError, sqlite3.Error) as error:
            cause = "cannot be indexed, as the study's disk is full or not writable"
            raise FolderUnavailable(cause) from error

    def _is_unchanged(self, name: str) -> bool:
        return _hash(self.path, name) == self._hashes[name]

    def _label(self, file: IndexedFile) -> Json:
        path = self.redact(file.path)
        return {"id": self.excerpts.file_id(file), "path": path, "role": file.surveyed.role}


def _may_be_shown(file: Json) -> bool:
    hidden = any(part.startswith(".") for part in file["path"].split("/"))
    return file["role"] in ("evidence", "context") and bool(file["sha256"]) and not hidden


@lru_cache(16)
def _open_index(directory: Path, states: object) -> Index | None:
    """None if it is not built yet, or is damaged. It is checked again whenever a file changes."""
    return Index(directory) if is_intact(directory) else None


def _file_states(directory: Path) -> frozenset[tuple[int, int, int]]:
    try:
        states = [path.stat() for path in directory.iterdir()]
    except OSError:
        return frozenset()
    return frozenset((state.st_ino, state.st_size, state.st_ctime_ns) for state in states)


def _hash(folder: Path, name: str) -> str | None:
    """None for anything but a readable, regular file that really lies in the folder."""
    try:
        path = (folder / name).resolve()
        if not path.is_file() or not path.is_relative_to(folder.resolve()):
            return None
        state = path.stat()
        return _hash_contents(path, state.st_size, state.st_mtime_ns, state.st_ctime_ns)
    except (OSError, RuntimeError):  # Before Python 3.13, a link loop is a RuntimeError.
        return None


@lru_cache(100_000)
def _hash_contents(path: Path, *state: int) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
