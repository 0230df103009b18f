"""Real server processes: starting, killing, and sharing a database."""

import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException

import pytest
from click.testing import CliRunner

from annotator.cli import main
from annotator.study.raters.people import invite
from annotator.web.serving import server
from tests.annotator.web.stored import stored_labels
from tests.support.callers import Caller
from tests.support.factories import A, make_round
from tests.support.folders import write_folder
from tests.support.servers import ROOT, ServerProcess
from tests.support.world import run_command, write_submission


def test_every_acknowledged_label_survives_sigkill_exactly_once(study, database_url):
    make_round(study, items=3000, raters=2)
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
    with ServerProcess(study.folder, database_url=database_url) as process:
        pool = ThreadPoolExecutor(4)
        workers = [pool.submit(work, process.port, f"rater-{n}") for n in range(4)]
        try:
            ready.wait(60)
            for kill in range(3 if database_url else 20):
                enough = len(acknowledged) + 3 + kill % 5
                while len(acknowledged) < enough and not any(w.done() for w in workers):
                    time.sleep(0.003)
                process.stop(kill=True)
                process.start()
        finally:
            stopping.set()
        for worker in workers:
            worker.result(60)
    stored = stored_labels(study, "note")
    assert sorted((rater, note) for rater, _, _, note in stored) == sorted(set(acknowledged))
    assert max(Counter(item for _, item, *_ in stored).values()) == 2


def test_two_processes_share_a_study_while_an_import_and_exports_run(study, database_url, tmp_path):
    make_round(study, items=50)
    rows = "".join(f"{n},Some text {n}.5\n" for n in range(200))
    write_folder(tmp_path, {"items.csv": f"id,text\n{rows}"})

    def work(port, name):
        with closing(Caller(port, invite(study, name).token)) as caller:
            caller.fetch_queue()
            for _ in range(50):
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
    assert len(stored) == len(set(stored)) == 400


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs `start` up to the point where it would serve."""
    monkeypatch.setattr(server, "serve", lambda *_: None)

    def run(*arguments, port=0):
        options = ["--no-browser", "--port", port, "--study", tmp_path / "study"]
        return CliRunner().invoke(main, ["start", *map(str, [*arguments, *options])])

    return run


def test_start_draws_once_from_each_folder_and_prints_only_the_link(start, tmp_path):
    first, second = (write_submission(tmp_path / name) for name in ("first", "second one"))
    result = start(first, tmp_path / "absent")
    assert result.stdout.startswith("http://127.0.0.1:") and len(result.stdout.split()) == 1
    assert "absent: left out" in result.stderr and "as round 'development'" in result.stderr
    assert "Drew" not in start(first).stderr + start().stderr
    assert "Drew 6 claims as round 'development-2'" in start(first, second).stderr


def test_start_uses_the_examples_when_it_has_nothing_else(start, tmp_path):
    result = start()
    assert result.exit_code == 0 and "bundled examples" in result.stderr
    assert "--study DIR" not in result.stderr
    assert "--study DIR" in start(write_submission(tmp_path / "own")).stderr


def test_a_folder_of_submissions_is_not_taken_for_one(start, tmp_path):
    for name in ("first", "second", "third"):
        write_submission(tmp_path / "all" / name)
    result = start(tmp_path / "all")
    assert result.exit_code == 2 and "holds 3 folders" in result.stderr
    add = ["add", str(tmp_path / "all"), "--study", str(tmp_path / "study")]
    assert "holds 3 folders" in CliRunner().invoke(main, add).stderr
    paper = next((tmp_path / "all" / "first").glob("paper.*"))
    assert "added" in CliRunner().invoke(main, [*add, "--paper", str(paper)]).stdout
    assert "unchanged" in CliRunner().invoke(main, add).stdout


def test_start_names_what_stops_it(start, tmp_path):
    with server.listen("127.0.0.1", 0) as taken:
        result = start(port=taken.getsockname()[1])
    assert result.exit_code == 2 and "--port" in result.stderr
    result = start(write_folder(tmp_path / "empty", {"results.json": {"f1": 0.5}}))
    assert result.exit_code == 2 and "None of these folders" in result.stderr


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
