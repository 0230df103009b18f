"""What `start` does before it serves."""

import pytest

from annotator.web.serving import server
from tests.support.commands import output, refusal, run
from tests.support.folders import write_folder
from tests.support.world import write_submission


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs `start` up to the point where it would serve."""
    monkeypatch.setattr(server, "serve", lambda *_: None)

    def begin(*arguments, port=0):
        options = ["--no-browser", "--port", port, "--study", tmp_path / "study"]
        return run("start", *arguments, *options)

    return begin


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
    add = ["add", tmp_path / "all", "--study", tmp_path / "study"]
    assert "holds 3 folders" in refusal(*add)
    paper = next((tmp_path / "all" / "first").glob("paper.*"))
    assert "added" in output(*add, "--paper", paper)
    assert "unchanged" in output(*add)


def test_start_names_what_stops_it(start, tmp_path):
    with server.listen("127.0.0.1", 0) as taken:
        result = start(port=taken.getsockname()[1])
    assert result.exit_code == 2 and "--port" in result.stderr
    result = start(write_folder(tmp_path / "empty", {"results.json": {"f1": 0.5}}))
    assert result.exit_code == 2 and "None of these folders" in result.stderr
