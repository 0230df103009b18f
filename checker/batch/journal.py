"""Keeps the outcomes of an unfinished batch on disk, so that running it again resumes it."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from checker.batch.jobs import Job, Outcome
from checker.records import dump_record, load_record
from checker.whole_files import write_whole


class Journal:
    """An outcome is reused only for the same options, program version and unchanged files."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._states: dict[Job, str] = {}

    def recall(self, job: Job) -> Outcome | None:
        self._states[job] = _digest([version("whichrun"), sorted(file_states(job.folder))])
        try:
            state, outcome = json.loads(self._path(job).read_bytes())
        except (OSError, ValueError):
            return None
        return load_record(Outcome, outcome) if state == self._states[job] else None

    def keep(self, job: Job, outcome: Outcome) -> None:
        self._directory.mkdir(parents=True, exist_ok=True, mode=0o700)
        kept = json.dumps([self._states[job], dump_record(outcome)])
        write_whole(self._path(job), kept.encode())

    def clear(self) -> None:
        for job in self._states:
            with suppress(OSError):
                self._path(job).unlink()

    def _path(self, job: Job) -> Path:
        return self._directory / f"{_digest(job)}.json"


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()


def file_states(folder: Path) -> Iterator[tuple[str, int, int]]:
    """Each file's path, size and time of last change. An archive is its own only file."""
    alone = [(str(folder.parent), list[str](), [folder.name])]
    for parent, _, names in alone if folder.is_file() else os.walk(folder):
        for path in (Path(parent, name) for name in names):
            with suppress(OSError):
                state = path.stat()
                yield str(path), state.st_size, state.st_mtime_ns
