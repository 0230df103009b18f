"""Runs a lead's slow work away from the threads that save labels."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from annotator.errors import Unavailable
from annotator.store.database import Study, open_study

P = ParamSpec("P")
T = TypeVar("T")

# Enough to let saves go first. Much more starves a lead's pages on a busy machine.
NICENESS = 3
# They start when first needed.
PROCESSES = {"pages": 2, "in turn": 1, "long": 2}
# Each request that waits keeps one of the server's threads.
MOST_WAITING = 12
CROWDED = "The server is still working on the last requests. Reload this page in a minute."
DIED = "The process doing this died, most likely for lack of memory. Try again."


class Workers:
    """Calls `work(study, ...)`, in other processes of lower priority if `separate`.

    The work is a function at the top of a module. Its arguments, result and errors are pickled.
    """

    def __init__(self, study: Study, *, separate: bool = False) -> None:
        self._study, self.separate = study, separate
        self._places = threading.BoundedSemaphore(MOST_WAITING)
        self._lock = threading.Lock()
        self._pools: dict[str, Executor] = {}
        self._lifeline: tuple[Connection, ...] = (
            multiprocessing.Pipe(duplex=False) if separate else ()
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Ends the processes at once. What they had not committed is not stored."""
        for end in self._lifeline:
            end.close()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    def run(self, work: Callable[Concatenate[Study, P], T], *args: P.args, **named: P.kwargs) -> T:
        """Wait for the result."""
        return self._await("pages", work, args, named)

    def run_in_turn(
        self, work: Callable[Concatenate[Study, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        """As `run`, but always in the same process, which can keep what it has computed."""
        return self._await("in turn", work, args, named)

    def start(
        self, work: Callable[Concatenate[Study, P], T], *args: P.args, **named: P.kwargs
    ) -> Future[T]:
        """Begin long work, which holds up nothing that is `run`."""
        return self._submit("long", work, args, named)

    def _await(self, pool: str, work: Callable[..., T], args: Any, named: Any) -> T:
        if not self.separate:
            return work(self._study, *args, **named)
        if not self._places.acquire(blocking=False):
            raise Unavailable(CROWDED)
        try:
            return self._submit(pool, work, args, named).result()
        except BrokenProcessPool:
            raise Unavailable(DIED) from None
        finally:
            self._places.release()

    def _submit(self, pool: str, work: Callable[..., T], args: Any, named: Any) -> Future[T]:
        study = self._study
        call: tuple[Any, ...] = (work, study)
        if self.separate:
            call = (_in_study, study.folder, study.database_url, work)
        with self._lock:
            if pool in self._pools:
                with suppress(BrokenProcessPool):
                    return self._pools[pool].submit(*call, *args, **named)
            self._pools[pool] = self._new_pool(pool)
            return self._pools[pool].submit(*call, *args, **named)

    def _new_pool(self, pool: str) -> Executor:
        if not self.separate:
            return ThreadPoolExecutor(PROCESSES[pool])
        return ProcessPoolExecutor(
            PROCESSES[pool],
            multiprocessing.get_context("spawn"),
            _step_back,
            (self._lifeline[0],),
            # Pages reuse a process, which has the statistics loaded. Long work frees its memory.
            max_tasks_per_child=1 if pool == "long" else None,
        )


def _step_back(lifeline: Connection) -> None:
    def end_with_server() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(1)

    # Ctrl-C reaches every process of the terminal, and only the server should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    threading.Thread(target=end_with_server, daemon=True).start()


def _in_study(folder: Path, url: str | None, work: Any, /, *args: Any, **named: Any) -> Any:
    return work(_own_study(folder, url), *args, **named)


@cache
def _own_study(folder: Path, url: str | None) -> Study:
    return open_study(folder, url, create=False)
