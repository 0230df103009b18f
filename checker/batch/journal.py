"""Keeps the outcomes of an unfinished batch on disk, so that running it again resumes it."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from checker.batch.jobs import Job, Outcome
from checker.records import load_record


class Journal:
    """An outcome is reused only for the same options, program version and unchanged files."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._paths: dict[Job, Path] = {}

    def recall(self, job: Job) -> Outcome | None:
        state = [version("whichrun"), repr(job), sorted(file_states(job.folder))]
        path = self._directory / f"{hashlib.sha256(json.dumps(state).encode()).hexdigest()}.json"
        self._paths[job] = path
        try:
            return load_record(Outcome, json.loads(path.read_bytes()))
        except (OSError, ValueError):  # Not there, or cut off by the stop.
            return None

    def keep(self, job: Job, outcome: Outcome) -> None:
        self._directory.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._paths[job].write_text(json.dumps(asdict(outcome)), encoding="utf-8")

    def clear(self) -> None:
        for path in self._paths.values():
            with suppress(OSError):
                path.unlink()


def file_states(folder: Path) -> Iterator[tuple[str, int, int]]:
    """Each file's path, size and time of last change."""
    for parent, _, names in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            with suppress(OSError):
                state = path.stat()
                yield str(path), state.st_size, state.st_mtime_ns
