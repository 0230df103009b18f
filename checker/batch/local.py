"""Runs jobs on this machine, in processes of their own so that a crash costs only one."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool

from checker.batch.jobs import Job, Outcome, run_job
from checker.batch.journal import file_states
from checker.scoring.engine import usable_cores

# Above this a submission gets all the cores to itself, which also bounds the memory in use.
LARGE_BYTES = 32_000_000
# A pool on Windows can have no more.
MOST_PROCESSES = 61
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
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(processes, len(jobs), MOST_PROCESSES), context, _start_worker)
    try:
        # Workers inherit the hold, so Ctrl-C during their imports prints no traceback.
        _hold_interrupts(True)
        futures = {pool.submit(run_job, job, workers): job for job in jobs}
        _hold_interrupts(False)
        for future in as_completed(futures):
            if not isinstance(future.exception(), BrokenProcessPool):
                job = futures.pop(future)
                del unfinished[job]
                yield job, future.result()
    except BrokenProcessPool:
        pass
    finally:
        _hold_interrupts(False)
        pool.shutdown(cancel_futures=True)
    return list(unfinished)


def _start_worker() -> None:
    gc.set_threshold(100_000, 20)  # A check makes many objects, and hardly a reference cycle.
    _end_with_parent()


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    # Ctrl-C reaches every process of the terminal, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _hold_interrupts(False)
    threading.Thread(target=wait, daemon=True).start()


def _hold_interrupts(hold: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, [signal.SIGINT])
