"""What looks like results and is not read is named."""

import pytest

from checker.evidence import limits
from tests.support.results import check

GOOD = {"z.json": {"test_accuracy": 0.853}}


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("metrics.pkl", "pickles"),
        ("results/lora.pt", "pickles"),
        ("table.xls", "save the workbook as .xlsx"),
        ("fit.rds", "reads no .rds"),
        ("results.toml", "reads no .toml"),
        ("logs.zip", "unpack"),
        ("eval_scores", "--include"),
        ("results.db", "no database of MLflow or Optuna"),
    ],
)
def test_a_file_that_looks_like_results(tmp_path, name, reason):
    (warning,) = check(tmp_path, {name: "", **GOOD}).warnings
    assert warning.startswith(name) and reason in warning


def test_models_and_pictures_are_no_results(tmp_path):
    names = ["model.pt", "results/best.pth", "results/loss.png", "pyproject.toml", "code.zip"]
    assert check(tmp_path, dict.fromkeys(names, "x") | GOOD).warnings == ()


def test_many_files_share_a_warning(tmp_path):
    (warning,) = check(tmp_path, {f"{n}/history.pkl": "x" for n in range(9)} | GOOD).warnings
    assert "2/history.pkl and 6 more" in warning


def test_a_large_data_set_is_named_and_can_be_included(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "INPUT_BYTES", 100)
    monkeypatch.setattr(limits, "SMALL_INPUT_BYTES", 50)
    inputs = ["data/birds.csv", "train.csv"]
    others = ["data/results.csv", "results/data/birds.csv", "birds.csv", "data/a.log"]
    files = dict.fromkeys([*inputs, *others], "x\n" + "0.5\n" * 30) | {"data/sizes.json": [1]}
    warnings = check(tmp_path, files).warnings
    assert [warning.partition(": not read: taken for input")[0] for warning in warnings] == inputs
    assert check(tmp_path, files, include=inputs).warnings == ()
