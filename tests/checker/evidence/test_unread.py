"""What looks like results and is not read is named."""

import pytest

from checker.evidence import limits
from tests.support.results import check

GOOD = {"z.json": {"test_accuracy": 0.853}}


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("metrics.pkl", "pickles"),
        ("run1.pkl", "pickles"),
        ("events.out.tfevents.1.host", "empty"),
        (f"mlruns/1/{'a' * 32}/metrics/loss", "empty"),
        ("logs/2026-12-26_sums.json", "empty"),
        ("results.csv", "empty"),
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


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("results/review_sentiment_metrics.json", {"accuracy": 0.457}),
        ("results/llm_judge_scores.csv", "model,score\nours,0.457\n"),
    ],
)
def test_an_experiment_on_reviews_or_judges_is_read(tmp_path, name, content):
    checked = check(tmp_path, {name: content})
    assert [file.path for file in checked.files if file.role == "evidence"] == [name]


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("results/review_scores.json", {"overall": 4.5}, "results/review_scores.json"),
        ("results/judge_scores.json", {"method": 4.5, "novelty": 3}, "results/judge_scores.json"),
        ("results/peer_review_scores.json", {"accuracy": 4.5}, "results/peer_review_scores.json"),
        (".metrics.json", {"accuracy": 0.457}, ".metrics.json"),
        ("cache/results.json", {"accuracy": 0.457}, "cache"),
        (".results/a/b/metrics.json", {"accuracy": 0.457}, ".results"),
        (".results/run1.json", {"accuracy": 0.457}, ".results"),
    ],
)
def test_results_that_are_left_out_are_named_until_chosen(tmp_path, name, content, named):
    files = {name: content, **GOOD}
    (warning,) = check(tmp_path, files).warnings
    assert warning.startswith(named) and "--include" in warning
    assert check(tmp_path, files, exclude=[named]).warnings == ()
    included = check(tmp_path, files, include=[named])
    assert included.warnings == () and sum(f.role == "evidence" for f in included.files) == 2


def test_what_is_left_out_of_an_ordinary_submission_is_not_named(tmp_path):
    names = ["review.txt", "._results.json", "cache/a.json", ".git/results.json", "vocab.pkl"]
    names += ["venv/results.json", "__MACOSX/results/._a.json", "data/birds.pkl"]
    assert check(tmp_path, dict.fromkeys(names, "x") | {"stderr.log": ""} | GOOD).warnings == ()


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
