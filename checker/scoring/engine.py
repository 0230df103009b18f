"""Feeds every batch of a submission to some scorers, on all cores when the job is large."""

import gc
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from checker.errors import CheckError
from checker.evidence import SurveyedFile, read_batches
from checker.evidence.limits import MIB
from checker.evidence.readers import spans
from checker.evidence.streams import Span, is_packed
from checker.scoring.protocol import Scorer, SurveyedSubmission

Progress = Callable[[int, int], None]
Scorers = Sequence[Scorer[Any, Any]]
Task = list[tuple[SurveyedFile, Span]]
Outcome = tuple[list[Any], list[str], int]  # A state for each scorer, warnings, and bytes read.

TASK_BYTES = 8 * MIB
# Starting a process costs about as much as reading this many bytes.
BYTES_PER_WORKER = 12 * MIB
_FILE_OVERHEAD = 8 << 10
_PACKING = 8

_job: tuple[Path, Scorers]


def _cost(file: SurveyedFile, size: int) -> int:
    return _FILE_OVERHEAD + size * (_PACKING if is_packed(file.path) else 1)


def _size(file: SurveyedFile, span: Span) -> int:
    return (file.size if span.end is None else span.end) - span.start


def _tasks(folder: Path, files: Iterable[SurveyedFile]) -> Iterator[Task]:
    task: Task = []
    cost = 0
    for file in files:
        for span in spans(folder, file, TASK_BYTES):
            task.append((file, span))
            cost += _cost(file, _size(file, span))
            if cost >= TASK_BYTES:
                yield task
                task, cost = [], 0
    if task:
        yield task


@contextmanager
def _light_memory_management() -> Iterator[None]:
    """Parsing makes millions of short-lived objects and arrays, and hardly a reference cycle."""
    # After one large block is freed, glibc keeps freed memory instead of mapping each array anew.
    np.empty(16 * MIB, np.uint8)
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, *thresholds[1:])
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@_light_memory_management()
def _run(folder: Path, scorers: Scorers, task: Task) -> Outcome:
    states = [scorer.start() for scorer in scorers]
    warnings: list[str] = []
    for file, span in task:
        for batch in read_batches(folder, file, warnings.append, span):
            for scorer, state in zip(scorers, states, strict=True):
                scorer.collect(state, batch)
    return states, warnings, sum(_size(file, span) for file, span in task)


def _take_job(folder: Path, scorers: Scorers) -> None:
    global _job
    _job = folder, scorers


def _run_in_worker(task: Task) -> Outcome:
    return _run(*_job, task)


def _run_in_pool(
    folder: Path, scorers: Scorers, tasks: Iterable[Task], workers: int
) -> Iterator[Outcome]:
    """Outcomes in the order of the tasks, with only a few of them held at a time.

    This process is one of the workers: it takes a task whenever the others have enough.
    """
    from concurrent.futures import BrokenExecutor, Future

    from checker.workers import may_start_workers, worker_pool

    others = workers - 1 if may_start_workers() else 0
    pending: deque[Future[Outcome]] = deque()
    try:
        with worker_pool(workers - 1, partial(_take_job, folder, scorers)) as submit:
            for task in tasks:
                if sum(not future.done() for future in pending) < 2 * others:
                    pending.append(submit(_run_in_worker, task))
                else:
                    pending.append(own := Future[Outcome]())
                    own.set_result(_run(folder, scorers, task))
                while pending and (pending[0].done() or len(pending) > 4 * workers):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
    except BrokenExecutor as error:
        raise CheckError(
            "A worker process ended early. Free some memory, or leave out the largest files with "
            "--exclude. In a script, call whichrun under `if __name__ == '__main__':`."
        ) from error


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def run_scorers(
    submission: SurveyedSubmission,
    scorers: Scorers,
    workers: int | None = None,
    progress: Progress | None = None,
) -> tuple[list[Any], list[str]]:
    """Each scorer's result, and the readers' warnings. Neither depends on `workers`."""
    folder = submission.folder
    files = [file for file in submission.files if file.role == "evidence"]
    if workers is None:
        cost = sum(_cost(file, file.size) for file in files)
        workers = min(usable_cores(), cost // BYTES_PER_WORKER)
    tasks = _tasks(folder, files)
    if workers > 1:
        outcomes = _run_in_pool(folder, scorers, tasks, workers)
    else:
        outcomes = (_run(folder, scorers, task) for task in tasks)
    states = [scorer.start() for scorer in scorers]
    warnings: dict[str, None] = {}
    done, total = 0, sum(file.size for file in files)
    for later, problems, size in outcomes:
        states = [s.merge(a, b) for s, a, b in zip(scorers, states, later, strict=True)]
        warnings |= dict.fromkeys(problems)
        done += size
        if progress:
            progress(done, total)
    return [s.finish(state) for s, state in zip(scorers, states, strict=True)], list(warnings)
