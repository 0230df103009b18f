import pytest
from click.testing import CliRunner

from annotator.cli import main
from annotator.resources import resource_folder
from checker.batch import runner
from tests.support.folders import write_folder

ENSEMBLES = resource_folder("examples") / "submissions" / "ensembles"
PAPER = """# Study

The test accuracy is 0.853. We saw 0.444 elsewhere. A gain of 12.5% follows.

| Method | Recall |
|---|---|
| Alpha | 0.912 |
| Beta | 0.731 |
"""
RESULTS = {
    "test_accuracy": 0.8531,
    "unrelated": 0.444,
    "alpha": {"recall": 0.912},
    "beta": {"recall": 0.731},
}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def make(tmp_path):
    def folder(name="study", **files):
        return write_folder(tmp_path / name, {"paper.md": PAPER, "results.json": RESULTS, **files})

    return folder


@pytest.fixture
def swapped(make):
    """Alpha and Beta have each other's recall."""
    rows = "| Alpha | 0.731 | 0.15 |\n| Beta | 0.912 | 0.26 |\n| Gamma | 0.655 | 0.37 |\n"
    recalls = {"alpha": (0.912, 0.15), "beta": (0.731, 0.26), "gamma": (0.655, 0.37)}
    results = {name: {"recall": r, "loss": loss} for name, (r, loss) in recalls.items()}
    paper = f"# T\n\n| Method | Recall | Loss |\n|---|---|---|\n{rows}"
    return make(**{"paper.md": paper, "results.json": results})


@pytest.fixture
def check():
    def run(*arguments, status=0):
        result = CliRunner().invoke(main, ["check", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
