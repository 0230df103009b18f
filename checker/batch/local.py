"""Runs jobs on this machine, in processes of their own so that a crash costs only one."""

from collections.abc import Generator, Sequence
from concurrent.futures import as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress

from checker.batch.jobs import Job, Outcome, run_job
from checker.batch.journal import file_states
from checker.scoring.engine import usable_cores
from checker.workers import worker_pool

# Above this a submission gets all the cores to itself, which also bounds the memory in use.
LARGE_BYTES = 32_000_000
CRASHED = Outcome(
    error="The process checking it died, most likely for lack of memory. "
    "Leave out the largest files with --exclude."
)

Finished = tuple[Job, Outcome]


def run_locally(jobs: Sequence[Job]) -> Generator[Finished]:
    large = {
        job for job in jobs if sum(state[1] for state in file_states(job.folder)) > LARGE_BYTES
    }
    small = [job for job in jobs if job not in large]
    interrupted = yield from _run_in_pool(small, usable_cores(), workers=1)
    # Any of the interrupted jobs may have caused the crash. Run one at a time, it is the first.
    waiting = [*interrupted, *(job for job in jobs if job in large)]
    while waiting := (yield from _run_in_pool(waiting, 1, workers=None)):
        yield waiting.pop(0), CRASHED


def _run_in_pool(
    jobs: Sequence[Job], processes: int, workers: int | None
) -> Generator[Finished, None, list[Job]]:
    """Yield outcomes as they arrive, and return the jobs that a crash left unfinished."""
    if not jobs:
        return []
    unfinished = dict.fromkeys(jobs)
    with suppress(BrokenProcessPool), worker_pool(min(processes, len(jobs))) as submit:
        futures = {submit(run_job, job, workers): job for job in jobs}
        for future in as_completed(futures):
            if not isinstance(future.exception(), BrokenProcessPool):
                job = futures.pop(future)
                del unfinished[job]
                yield job, future.result()
    return list(unfinished)
