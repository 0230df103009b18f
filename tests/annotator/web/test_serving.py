"""Real server processes: starting, killing, and sharing a database."""

import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException

from annotator.study.raters.people import invite
from tests.annotator.web.stored import stored_labels
from tests.support.callers import Caller
from tests.support.factories import A, make_round
from tests.support.folders import write_folder
from tests.support.forked_server import ForkedServer
from tests.support.servers import ROOT, ServerProcess
from tests.support.world import run_command


def test_every_acknowledged_label_survives_sigkill_exactly_once(study, database_url):
    make_round(study, items=1000, raters=2)
    acknowledged, stopping = [], threading.Event()

    def work(port, name):
        with closing(Caller(port, invite(study, name).token)) as caller:
            caller.fetch_queue()
            ready.wait(60)
            while True:
                try:
                    # The note names the item, so that a label stored for another would show.
                    acknowledged.append((name, caller.label(A, note=caller.queue[0])))
                except (OSError, HTTPException):
                    time.sleep(0.05)
                    continue
                if stopping.is_set():
                    return

    ready = threading.Barrier(5)
    with ForkedServer(study) as process:
        pool = ThreadPoolExecutor(4)
        workers = [pool.submit(work, process.port, f"rater-{n}") for n in range(4)]
        try:
            ready.wait(60)
            for kill in range(3 if database_url else 20):
                enough = len(acknowledged) + 3 + kill % 5
                while len(acknowledged) < enough and not any(w.done() for w in workers):
                    time.sleep(0.003)
                process.kill()
                process.start()
        finally:
            stopping.set()
        for worker in workers:
            worker.result(60)
    stored = stored_labels(study, "note")
    assert sorted((rater, note) for rater, _, _, note in stored) == sorted(set(acknowledged))
    assert max(Counter(item for _, item, *_ in stored).values()) == 2


def test_two_processes_share_a_study_while_an_import_and_exports_run(study, database_url, tmp_path):
    make_round(study, items=25)
    rows = "".join(f"{n},Some text {n}.5\n" for n in range(200))
    write_folder(tmp_path, {"items.csv": f"id,text\n{rows}"})

    def work(port, name):
        with closing(Caller(port, invite(study, name).token)) as caller:
            caller.fetch_queue()
            for _ in range(25):
                caller.label(A)

    with (
        ServerProcess(study.folder, database_url=database_url) as one,
        ServerProcess(study.folder, database_url=database_url) as two,
        ThreadPoolExecutor(8) as pool,
    ):
        workers = [pool.submit(work, (one, two)[n % 2].port, f"rater-{n}") for n in range(8)]
        while not stored_labels(study) and not workers[0].done():
            time.sleep(0.05)
        run_command(study, "export")
        run_command(study, "import", str(tmp_path / "items.csv"), "--round", "imported")
        run_command(study, "export")
        for worker in workers:
            worker.result()
        assert one.errors() + two.errors() == ""
    stored = stored_labels(study)
    assert len(stored) == len(set(stored)) == 200


def test_the_labelling_pages_load_no_statistics(tmp_path):
    script = """
import sys
import annotator.cli.study.server
from annotator.study import open_study
from annotator.web import create_app
from tests.support.factories import A, make_round
from tests.support.pages import signed_in
study = open_study(sys.argv[1])
make_round(study)
signed_in(create_app(study), study).label(A)
print(*{"pandas", "sklearn", "statsmodels", "scipy", "matplotlib"} & set(sys.modules))
"""
    command = [sys.executable, "-c", script, tmp_path]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout.strip() == b""
