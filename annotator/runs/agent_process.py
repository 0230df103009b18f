"""Runs an agent's command to its end, its time limit or Ctrl-C, and leaves no process behind."""

import os
import secrets
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

# Every process that the agent starts inherits it, also one that leaves its group and its parent.
MARK = "WHICHRUN_RUN_MARK"
GRACE_SECONDS = 3
STOP_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


@dataclass(frozen=True, slots=True)
class AgentExit:
    code: int
    timed_out: bool = False
    interrupted: bool = False


@contextmanager
def noted_stops() -> Iterator[list[int]]:
    """Ctrl-C and its like only go into this list, so that a receipt can still be written."""
    stops: list[int] = []
    earlier = {n: signal.signal(n, lambda number, _: stops.append(number)) for n in STOP_SIGNALS}
    try:
        yield stops
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def run_agent(
    command: Sequence[str], workspace: Path, seconds: float, stops: list[int]
) -> AgentExit:
    """Its output goes to stdout.txt and stderr.txt beside the workspace."""
    mark = secrets.token_hex(16)
    # whichrun's own settings hold a judge's key, and OLDPWD may lead to the scoring assets.
    settings = {k: v for k, v in os.environ.items() if not k.startswith(("WHICHRUN_", "OLDPWD"))}
    with (
        (workspace.parent / "stdout.txt").open("wb") as stdout,
        (workspace.parent / "stderr.txt").open("wb") as stderr,
    ):
        agent = subprocess.Popen(
            command,
            cwd=workspace,
            env=settings | {MARK: mark, "PWD": str(workspace)},
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
        )
    deadline, seen = time.monotonic() + seconds, set[psutil.Process]()
    try:
        while agent.poll() is None and not stops and time.monotonic() < deadline:
            with suppress(psutil.Error):
                seen = {process for process in seen if process.is_running()}
                seen.update(psutil.Process(agent.pid).children(recursive=True))
            with suppress(subprocess.TimeoutExpired):
                agent.wait(0.25)
        unfinished = agent.poll() is None
    finally:
        _end_all(agent.pid, mark, seen)
    return AgentExit(agent.wait(), unfinished and not stops, unfinished and bool(stops))


def _end_all(session: int, mark: str, seen: set[psutil.Process]) -> None:
    """Asked first, since a container's client has to pass that on; then killed."""
    patience, asked = time.monotonic() + GRACE_SECONDS, set()
    while left := [p for p in psutil.process_iter() if _is_agents(p, session, mark, seen)]:
        late = time.monotonic() - patience
        for process in left:
            with suppress(psutil.Error):
                if late > 0:
                    process.kill()
                elif process not in asked:
                    asked.add(process)
                    process.terminate()
        if late > GRACE_SECONDS:
            break  # It belongs to another user, or waits for a disk.
        time.sleep(0.05)


def _is_agents(process: psutil.Process, session: int, mark: str, seen: set[psutil.Process]) -> bool:
    with suppress(psutil.Error, OSError):
        if process.status() != psutil.STATUS_ZOMBIE:
            grouped = process.pid == session or (
                hasattr(os, "getsid") and os.getsid(process.pid) == session
            )
            return grouped or process in seen or process.environ().get(MARK) == mark
    return False
