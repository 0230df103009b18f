"""Pools of processes that end with their parent, and leave Ctrl-C to it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

Submit = Callable[..., Future[Any]]

# A pool on Windows can have no more.
_MOST_PROCESSES = 61


@contextmanager
def worker_pool(size: int, prepare: Callable[[], None] | None = None) -> Iterator[Submit]:
    """Gives the pool's `submit`. Each worker first calls `prepare`."""
    # Forking is unsafe in a process with threads, and Windows cannot do it.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(size, _MOST_PROCESSES), context, _start, (prepare,))

    def submit(*call: Any) -> Future[Any]:
        # A new worker inherits the hold, so Ctrl-C during its imports prints no traceback.
        _hold_interrupts(True)
        try:
            return pool.submit(*call)
        finally:
            _hold_interrupts(False)

    try:
        yield submit
    finally:
        pool.shutdown(cancel_futures=True)


def may_start_workers() -> bool:
    return not multiprocessing.current_process().daemon


def _start(prepare: Callable[[], None] | None) -> None:
    gc.set_threshold(100_000, 20)  # A check makes many objects, and hardly a reference cycle.
    # Ctrl-C reaches every process of the terminal, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _hold_interrupts(False)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    """A pool's workers would wait for ever for a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _hold_interrupts(hold: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, [signal.SIGINT])
