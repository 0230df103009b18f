import math

import pytest

from checker import CheckError, check_submission
from checker.scoring.tokens import tokens
from tests.support.folders import write_folder
from tests.support.results import SENTENCE, check, verdicts


def trial(folder, files, body=SENTENCE):
    return check(folder, files, body).scores["published"][0].claimed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\textbf{ResNet50} \alpha", {"res", "net50"}),
        ("the mean of 5 runs, std x", {"runs"}),
        ("avg acc lr num stdev time", {"mean", "accuracy", "learning_rate", "n", "sd", "second"}),
        ("class loss params", {"clas", "loss", "parameter"}),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected


def test_the_score_is_the_overlap_of_claim_and_entry_with_its_path(tmp_path):
    # C = {test, accuracy} and E = {test, accuracy, final, runs, out, json}.
    found = trial(tmp_path, {"runs/out.json": {"final": {"test_acc": 0.8532}}})
    assert found.score == pytest.approx(2 / math.sqrt(6 * 2))
    assert found.p == 1 / 11


@pytest.mark.parametrize(
    ("claim", "value", "matched"),
    [
        ("0.853", 0.8525, True),
        ("0.853", 0.8535, True),
        ("0.853", 0.85351, False),
        ("0.853", -0.853, False),
        ("0.853", 85.3, False),
        (r"85.3\%", 0.853, True),
        (r"85.3\%", 85.3, True),
        ("85.3", 0.853, False),
        (r"$3.2\times10^{-4}$", 0.000324, True),
    ],
)
def test_an_entry_matches_if_it_rounds_to_the_claim(tmp_path, claim, value, matched):
    assert trial(tmp_path, {"a.json": {"acc": value}}, f"Accuracy is {claim}.").matched is matched


def test_a_decoy_that_ties_counts_against_the_claim(tmp_path):
    checked = check(tmp_path, {"a.json": {"test_accuracy": [0.853, 0.855, 0.854], "x": 0.857}})
    assert checked.scores["published"][0].claimed.p == 2 / 11
    assert verdicts(checked) + verdicts(checked, "broad") == ["unattributed", "certified"]


def test_a_decoy_of_zero_is_not_used(tmp_path):
    assert trial(tmp_path, {"a.json": {"error": 0.1}}, "The error is 0.10.").p == 1 / 10


def test_the_held_out_decoy_is_judged_alone_and_never_enters_p(tmp_path):
    score = check(tmp_path, {"a.json": {"test_accuracy": [0.853, 0.860]}}).scores["published"][0]
    assert score.claimed.p == score.decoy.p == 1 / 11


def test_bulk_data_occurs_but_does_not_match(tmp_path):
    found = trial(tmp_path, {"a.json": {"test_accuracy": [0.853] * 21}})
    assert (found.matched, found.occurs, found.score, found.p) == (False, True, 0, 1)


def test_no_shared_word_is_never_certified(tmp_path):
    assert verdicts(check(tmp_path, {"a.json": {"x": 0.853}}), "broad") == ["unattributed"]


def test_a_paper_without_claims(tmp_path):
    assert verdicts(check(tmp_path, {"a.log": "x 0.5"}, "No numbers.")) == []


def test_what_cannot_be_checked_says_what_to_do(tmp_path):
    with pytest.raises(CheckError, match="Choose one of: published"):
        check_submission(tmp_path, scorers=["best"])
    with pytest.raises(CheckError, match="not a folder"):
        check_submission(tmp_path / "missing")
    with pytest.raises(CheckError, match="paper"):
        check_submission(write_folder(tmp_path, {"a.json": {"x": 0.5}}))
