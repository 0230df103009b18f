import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from checker.batch import cluster

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not (value := condition()):
        assert time.monotonic() < deadline, "the cluster did not get there"
        time.sleep(0.01)
    return value


@pytest.fixture
def dask(tmp_path):
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
            stack.callback(process.kill)
            return process

        yield start


def test_a_cluster_that_loses_a_worker_gives_the_local_output(dask, check, make, tmp_path):
    log = "".join(f"step {n} loss {n / 7919:.5f} accuracy {n / 40009:.5f}\n" for n in range(20_000))
    folders = [make(f"run-{n}", **{"train.log": log[n * 999 :]}) for n in range(6)]
    found = tmp_path / "scheduler.json"
    dask("scheduler", "--port", "0", "--scheduler-file", found)
    options = ("--scheduler-file", found, "--nthreads", "1", "--no-nanny")
    workers = {name: dask("worker", *options, "--name", name) for name in ("doomed", "spared")}
    with distributed.Client(scheduler_file=str(found), timeout=90, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=90)
        named = {w["name"]: at for at, w in client.scheduler_info()["workers"].items()}

        def kill_while_it_works():
            tasks = wait_for(lambda: client.processing()[named["doomed"]])
            workers["doomed"].kill()
            return tasks

        with ThreadPoolExecutor(1) as thread:
            killing = thread.submit(kill_while_it_works)
            remote = check(*folders, "--format", "json", "--scheduler", client.scheduler.address)
        assert killing.result()
        assert list(client.scheduler_info()["workers"]) == [named["spared"]]
    assert len(json.loads(remote.stdout)) == 30
    assert remote.stdout == check(*folders, "--format", "json").stdout


def test_a_scheduler_without_whichrun_is_named(dask, check, make, tmp_path, monkeypatch):
    # The scheduler starts in this folder, so this hides the package from it.
    (tmp_path / "checker.py").write_text("raise ModuleNotFoundError('checker')")
    monkeypatch.setattr(distributed.Client, "wait_for_workers", lambda *_, **__: None)
    found = tmp_path / "scheduler.json"
    dask("scheduler", "--port", "0", "--scheduler-file", found)
    address = json.loads(wait_for(lambda: found.exists() and found.read_text()))["address"]
    assert "Install this version" in check(make(), "--scheduler", address, status=2).stderr


def test_an_address_where_no_scheduler_listens_is_named(check, make, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert address in check(make(), "--scheduler", address, status=2).stderr
