"""MLflow's file store: a folder for each run, with a file for each metric and parameter.

MLflow's own reader creates folders in the store, and so is not used.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Flags, Floats, Indices, Warn
from checker.evidence.entries import Context, Locator
from checker.evidence.fields import Fields, cell_context
from checker.evidence.files import MLFLOW_RUN
from checker.evidence.formats.trees.yaml_documents import parse_yaml
from checker.evidence.streams import Span, decode, read_document, read_head
from checker.evidence.trackers.runs import as_number, curve_bulk, parameter_fields, varied

_SMALL = 1 << 14


def run_fields(name: str, experiment: str, parameters: Fields) -> Fields:
    named = (("run", name), ("experiment", "" if experiment == "Default" else experiment))
    return (*(field for field in named if field[1]), *parameters)


def _text(path: Path) -> str:
    """Like the survey, this follows no link."""
    return decode(read_head(path, _SMALL)).strip() if path.is_file() and _is_own(path) else ""


def _is_own(path: Path) -> bool:
    return not (path.is_symlink() or path.parent.is_symlink())


def _meta(folder: Path) -> dict[str, Any]:
    try:
        documents = parse_yaml(_text(folder / "meta.yaml").encode())
    except ValueError:
        return {}
    return next((document for document in documents if type(document) is dict), {})


def _parameters(run: Path) -> dict[str, str]:
    folder = run / "params"
    files = folder.rglob("*") if _is_own(folder) else ()
    return {file.relative_to(folder).as_posix(): _text(file) for file in files if file.is_file()}


def _changed(run: Path) -> int:
    return max(path.stat().st_mtime_ns for path in (run, *run.iterdir()) if not path.is_symlink())


@lru_cache(maxsize=16)
def _differing(experiment: Path, changed: int) -> frozenset[str]:
    return varied([_parameters(params.parent) for params in experiment.glob("*/params")])


@lru_cache(maxsize=256)
def _describe_run(run: Path, inside: bool, changed: int) -> Fields | None:
    """None for a deleted run. `inside` says that its experiment is part of the submission."""
    meta = _meta(run)
    if meta.get("lifecycle_stage") == "deleted":
        return None
    name = _text(run / "tags" / "mlflow.runName") or str(meta.get("run_name") or "")
    differing = _differing(run.parent, run.parent.stat().st_mtime_ns)
    experiment = str(_meta(run.parent).get("name") or "") if inside else ""
    return run_fields(name, experiment, parameter_fields(_parameters(run), differing))


def _run_of(path: Path, file: str) -> tuple[re.Match[str], Fields | None]:
    found = MLFLOW_RUN.fullmatch(file)
    assert found, "The survey gives this format only to such paths."
    run = path.parents[found["name"].count("/") + 1]
    return found, _describe_run(run, found.start("part") > 33, _changed(run))


def is_deleted(path: Path, file: str) -> bool:
    return _run_of(path, file)[1] is None


class _LinesBatch(Batch):
    """For each line its value and then, if there are two contexts, its step."""

    def __init__(
        self, file: str, contexts: list[Context], rows: Floats, lines: Indices, bulk: Flags
    ) -> None:
        self._contexts, width = contexts, len(contexts)
        super().__init__(file, rows[:, :width].ravel(), bulk.repeat(width), lines.repeat(width))

    def describe(self, indices: Indices) -> Described:
        used, ids = np.unique(indices % len(self._contexts), return_inverse=True)
        return ids, [self._contexts[n] for n in used.tolist()]

    def locator(self, index: int) -> Locator:
        return Locator(int(self.records[index]))


def _points(text: str, warn: Warn) -> Iterator[tuple[float, float, float]]:
    """The value, step and line of each point. A line is a time, a value and a step."""
    *lines, unfinished = text.split("\n")
    if unfinished:
        warn("it is cut off; it was read without its last line")
    for number, line in enumerate(lines, 1):
        try:
            _, value, step, *_ = [*line.split(), "0"]
            yield float(value), float(step), number
        except ValueError:
            if line.strip():
                warn("some lines are not a time, a value and a step, and were left out")


def read_mlflow_file(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    found, fields = _run_of(path, file)
    keys: tuple[str, ...]
    if found["part"] == "params":
        keys, value = ("hyperparameters", found["name"]), as_number(_text(path))
        points = iter(() if value is None else [(value, 0.0, 1.0)])
    else:
        keys = (found["name"],)
        points = _points(decode(read_document(path, warn, limits.METRIC_BYTES)), warn)
    rows = np.fromiter(chain.from_iterable(points), np.float64).reshape(-1, 3)
    rows = rows[np.isfinite(rows).all(axis=1)]
    names = [keys, ("step",)] if len(rows) > 1 and rows[:, 1].any() else [keys]
    contexts = [cell_context(own, fields or ()) for own in names]
    yield _LinesBatch(file, contexts, rows, rows[:, 2].astype(np.intp), curve_bulk(rows[:, 0]))
