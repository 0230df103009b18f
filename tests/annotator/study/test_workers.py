import os
import time

import psutil
import pytest

from annotator.errors import StudyError, Unavailable
from annotator.study.workers import Workers


def describe(study, refuse=False):
    if refuse:
        raise StudyError("No.")
    return os.getpid(), os.nice(0), study.secret_key


def die(study):
    os._exit(1)


def never_end(study):
    time.sleep(600)


def test_slow_work_runs_in_processes_that_yield_recover_and_end_with_the_server(sqlite_study):
    with Workers(sqlite_study, separate=True) as workers:
        endless = workers.start(never_end)
        with pytest.raises(Unavailable, match="died"):
            workers.run(die)
        pid, niceness, key = workers.run(describe)
        assert pid != os.getpid() and key == sqlite_study.secret_key
        assert niceness == min(os.nice(0) + 3, 19)
        with pytest.raises(StudyError, match="No"):
            workers.run(describe, refuse=True)
        assert not endless.done()
    assert endless.done() and not psutil.pid_exists(pid)
