"""Files that the real tools wrote: whole, cut off and oversized."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from checker.evidence import limits, survey
from checker.evidence.formats.trees import parquet
from checker.evidence.trackers.runs import RunBatch, TrackedRun
from tests.support.evidence_views import added
from tests.support.results import check, named, read_folder, verdicts

WRITTEN = Path(__file__).parent / "written_by_tools"
# Each tool's file with the result, and the limit that applies to it.
TOOLS = {
    "mlflow-files": ("**/metrics/test_accuracy", "METRIC_BYTES"),
    "mlflow-sqlite": ("mlflow.db", "FILE_VALUES"),
    "optuna": ("study.db", "FILE_VALUES"),
    "tensorboard": ("*/events.*", "FILE_VALUES"),
    "inspect-eval": ("*.eval", "HEADER_BYTES"),
    "inspect-json": ("*.json", "HEADER_BYTES"),
    "parquet": ("*.parquet", "FILE_VALUES"),
    "excel": ("*.xlsx", "WORKBOOK_BYTES"),
}
COMPARISONS = [tool for tool in TOOLS if not tool.startswith("inspect")]


@pytest.fixture
def folder(tmp_path, tool):
    return shutil.copytree(WRITTEN / tool, tmp_path / "submission")


def listing(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


@pytest.mark.parametrize("tool", COMPARISONS)
def test_each_result_has_its_run_and_nothing_is_written(folder):
    before = listing(folder)
    entries, warnings = read_folder(folder)
    results = {e.value: f"{e.file} {e.context}" for e in entries if "test" in e.context.text}
    assert (sorted(results), warnings) == ([0.7014, 0.8531], [])
    assert "baseline" in results[0.7014] and "mixup" in results[0.8531]
    assert listing(folder) == before


@pytest.mark.parametrize("tool", ["mlflow-files", "mlflow-sqlite", "tensorboard"])
def test_a_curve_has_its_steps_and_a_run_its_parameters(folder):
    entries, _ = read_folder(folder)
    (point,) = (entry for entry in entries if entry.value == 0.6404)
    place = (point.file, point.locator.line, point.locator.path[:-1])
    record = [e for e in entries if (e.file, e.locator.line, e.locator.path[:-1]) == place]
    assert sorted(named(record)) == [("step", 2), ("val/accuracy", 0.6404)]
    assert ("lr", "0.1") in point.context.fields
    assert ("hyperparameters > lr", 0.1) in named(entries)


def test_of_a_long_curve_only_the_ends_and_extremes_are_not_bulk():
    run = TrackedRun(())
    for step in range(300):
        run.log("acc", {100: 0.9, 200: 0.1}.get(step, 0.5), step)
    batch = RunBatch("events", run)
    kept = [batch.locator(n).path for n in range(len(batch)) if not batch.bulk[n]]
    assert kept == [(step, key) for step in (0, 100, 200, 299) for key in ("step", "acc")]


@pytest.mark.parametrize("tool", ["inspect-eval", "inspect-json"])
def test_of_an_evaluation_only_the_scores_are_read(folder):
    entries, warnings = read_folder(folder)
    assert (named(entries)[:2], warnings) == ([("accuracy", 0.75), ("accuracy_stderr", 0.25)], [])
    assert entries[0].context.fields == (("task", "sums"), ("model", "mockllm/falcon"))
    assert len(entries) == 4


@pytest.mark.parametrize("tool", ["inspect-json"])
def test_an_evaluation_that_failed_is_named(folder):
    (path,) = folder.iterdir()
    path.write_text(json.dumps(json.loads(path.read_text()) | {"status": "error", "results": None}))
    assert "its status is 'error'" in read_folder(folder)[1][0]


@pytest.mark.parametrize("fault", ["cut off", "oversized"])
@pytest.mark.parametrize("tool", TOOLS)
def test_a_bad_file_is_named_and_the_rest_is_checked(folder, tool, fault, monkeypatch):
    pattern, limit = TOOLS[tool]
    for path in folder.glob(pattern):
        if fault == "cut off":
            path.write_bytes(path.read_bytes()[: min(path.stat().st_size * 3 // 4, 1100)])
    if fault == "oversized":
        monkeypatch.setattr(limits, limit, 2)
    checked = check(folder, {"z.json": {"test_accuracy": 0.853}})
    assert verdicts(checked) == ["certified"]
    expected = ["cut off"] if fault == "cut off" else ["larger than", "more than"]
    assert checked.warnings
    for warning in checked.warnings:
        assert (folder / warning.split(": ")[0]).is_file()
        assert any(words in warning for words in expected)


@pytest.mark.parametrize("tool", TOOLS)
def test_a_result_can_be_searched_for_and_seen_in_its_file(folder, tool, tmp_path):
    value = "0.8531" if tool in COMPARISONS else "0.75"
    (folder / "paper.md").write_text(f"# Title\n\nThe accuracy is {value}.")
    held = added(folder, tmp_path / "indexes", ())
    (hit,) = held.folder.search(f"{value} accuracy")["entries"]
    view = held.folder.view_file(hit["file_id"], line=hit["line"])
    assert value in next(line["text"] for line in view["lines"] if line["hit"])
    assert held.snapshots(value)[0]["entries"][0]["value"] == value
    assert "I think" not in json.dumps(view)


@pytest.mark.parametrize("tool", ["mlflow-sqlite"])
def test_rows_in_a_write_ahead_log_are_read(folder):
    with closing(sqlite3.connect(folder / "mlflow.db", isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("UPDATE metrics SET value = 0.86 WHERE value = 0.8531")
        assert ("test_accuracy", 0.86) in named(read_folder(folder)[0])


@pytest.mark.parametrize("tool", ["mlflow-files"])
def test_a_link_in_a_run_is_not_followed(folder, tmp_path):
    (tmp_path / "outside").write_text("secret")
    for parameters in folder.glob("**/params"):
        (parameters / "method").symlink_to(tmp_path / "outside")
    assert "secret" not in str(read_folder(folder)[0])


@pytest.mark.parametrize("tool", ["parquet"])
def test_a_missing_extra_is_named(folder, monkeypatch):
    monkeypatch.setattr(parquet, "find_spec", lambda name: None)
    assert "install whichrun with [parquet]" in survey(folder)[0].reason


def test_a_sheet_with_a_title_and_formulas_that_were_never_computed(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Results"], [], ["method", "acc", "gain"], ["a", 0.5, "=B4-1"], ["b", 0.25, 2]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    entries, warnings = read_folder(tmp_path)
    assert named(entries) == [("acc", 0.5), ("acc", 0.25), ("gain", 2)]
    assert (entries[0].locator.line, entries[0].locator.column) == (4, 2)
    assert "formulas have no stored value" in warnings[0]
