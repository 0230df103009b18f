"""Faults of the original checker in reading result files, each with its right verdict."""

import pytest

from checker import check_submission
from tests.support.folders import write_folder
from tests.support.results import SENTENCE, check, verdicts

RESULT, LINE = {"test_accuracy": 0.853}, "test accuracy 0.853\n"
CERTIFIED = {
    "21 summary records": {"a.json": [{"loss": 0.5}] * 20 + [RESULT]},
    "line 500,001": {"a.log": "step\n" * 500_000 + LINE},
    "second of 2,001 matches": {"a.log": "x 0.853\n" + LINE + "x 0.853\n" * 1999},
    "a hash like an exponent": {"a.log": "commit 7e123456789a\n" + LINE},
    "a 400-digit integer": {"a.json": {"n": 10**400, **RESULT}},
    "a cell of 140,000 characters": {"a.csv": f'note,test_accuracy\n"{"x" * 140_000}",0.853\n'},
    "a folder named like a paper": {"old.tex/a.json": RESULT},
    "a byte-order mark": {"a.json": '\ufeff{"test_accuracy":\n0.853}'},
    "NaN and Infinity": {"a.json": '{"loss":NaN,"x":Infinity,"test_accuracy":0.853}'},
}


@pytest.mark.parametrize("fault", CERTIFIED)
def test_the_sentence_is_certified(tmp_path, fault):
    assert verdicts(check(tmp_path, CERTIFIED[fault])) == ["certified"]


@pytest.mark.parametrize("name", ["notes.txt", "review.txt", "log.txt", "results.md"])
def test_model_written_text_is_not_cited(tmp_path, name):
    assert verdicts(check(tmp_path, {name: SENTENCE})) == ["untraced"]


def test_a_markdown_paper(tmp_path):
    write_folder(tmp_path, {"paper.md": SENTENCE, "a.json": RESULT})
    assert verdicts(check_submission(tmp_path, scorers=["published"])) == ["certified"]


def test_a_percent_mark_in_the_header(tmp_path):
    table = r"\begin{tabular}{lc} Method & Accuracy (\%) \\ Alpha & 85.3 \end{tabular}"
    files = {"a.json": {"alpha": {"accuracy": 0.853}}}
    assert verdicts(check(tmp_path, files, table)) == ["certified"]


def test_a_submission_below_a_folder_named_venv(tmp_path):
    assert verdicts(check(tmp_path / "venv" / "sub", {"a.json": RESULT})) == ["certified"]
