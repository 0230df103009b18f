"""Sound numbers that lie close to a record of something else."""

from math import log

import pytest

from tests.checker.scoring.rival.papers import certified, check, table

RESULTS = {
    "ERM": {"accuracy": 0.7436, "loss": 0.9322},
    "Mixup": {"accuracy": 0.7236, "loss": 0.8583},
    "CutMix": {"accuracy": 0.7695, "loss": 0.8059},
    "SAM": {"accuracy": 0.7973, "loss": 0.6420},
}
FILES = {"results.json": RESULTS}
ELSEWHERE = {m: {k: v + 0.003 * len(m) ** 2 for k, v in own.items()} for m, own in RESULTS.items()}


def printed(results, caption=""):
    rows = (f"{m} & {own['accuracy']:.4f} & {own['loss']:.4f}" for m, own in results.items())
    return table("Method & Accuracy & Loss", *rows, caption=caption)


def flagged(found):
    return [own.text for own in found if own.rival]


def test_a_table_without_files_is_not_set_against_those_of_another(tmp_path):
    assert len(flagged(check(tmp_path / "alone", printed(ELSEWHERE), FILES))) == 8
    found = check(tmp_path / "both", printed(RESULTS) + printed(ELSEWHERE, "On SVHN"), FILES)
    assert (len(certified(found)), flagged(found)) == (8, [])


@pytest.mark.parametrize("path", ["smoke_test/results.json", "validation.json"])
def test_a_trial_run_or_another_split_is_no_rival(tmp_path, path):
    assert flagged(check(tmp_path, printed(ELSEWHERE, "Test results"), {path: RESULTS})) == []


def test_a_column_in_another_unit_is_no_discrepancy(tmp_path):
    bits = {m: own | {"loss": own["loss"] / log(2)} for m, own in RESULTS.items()}
    assert flagged(check(tmp_path, printed(bits), FILES)) == []


def test_a_row_that_is_marked_as_cited_is_no_discrepancy(tmp_path):
    rows = {m: own for m, own in RESULTS.items() if m != "SAM"} | {"SAM†": ELSEWHERE["SAM"]}
    assert len(flagged(check(tmp_path / "own", printed(rows, "† is slow."), FILES))) == 2
    assert flagged(check(tmp_path / "cited", printed(rows, "† Taken from [3]."), FILES)) == []


def test_spreads_that_are_all_one_multiple_of_the_stored_are_of_another_kind(tmp_path):
    spreads = dict(zip(RESULTS, (0.0112, 0.0231, 0.0074, 0.0158), strict=True))
    files = {"r.json": {m: {"mean": RESULTS[m]["accuracy"], "std": s} for m, s in spreads.items()}}
    rows = (f"{m} & {RESULTS[m]['accuracy']} ± {s * 2.57:.4f}" for m, s in spreads.items())
    assert flagged(check(tmp_path, table("Method & Accuracy", *rows), files)) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "On SVHN, SAM achieves an accuracy of 0.7654.",
        "Before pruning, SAM had an accuracy of 0.7654.",
        "SAM has a balanced accuracy of 0.7654.",
        "Our goal was a SAM accuracy of 0.7654.",
    ],
)
def test_prose_about_another_condition_is_no_discrepancy(tmp_path, sentence):
    assert flagged(check(tmp_path, sentence, FILES)) == []


def test_a_caption_that_names_the_other_split_makes_the_table_wrong(tmp_path):
    files = {"r.json": {m: {"val": ELSEWHERE[m], "test": RESULTS[m]} for m in RESULTS}}
    found = check(tmp_path, printed(ELSEWHERE, "Results on the test set"), files)
    assert [own.rival for own in found] == [v for own in RESULTS.values() for v in own.values()]


def test_a_discarded_run_certifies_nothing_beside_a_current_one(tmp_path):
    text = printed(ELSEWHERE) + f"SAM has an accuracy of {ELSEWHERE['SAM']['accuracy']:.4f}."
    assert len(certified(check(tmp_path / "only", text, {"old/results.json": ELSEWHERE}))) == 9
    assert certified(check(tmp_path / "both", text, {"old/results.json": ELSEWHERE} | FILES)) == []


def test_a_gain_that_its_own_two_numbers_do_not_give_is_inconsistent(tmp_path):
    text = "SAM raises the accuracy of ERM from 74.36\\% to 79.73\\%, a gain of 5.87 points."
    gain = check(tmp_path, printed(RESULTS) + text, FILES)[-1]
    assert (gain.score.discrepancy, round(gain.rival, 2)) == ("inconsistent", 5.37)


def test_a_sign_may_be_dropped_only_from_a_change(tmp_path):
    files = {"r.json": {"correlation": -0.4312, "delta_loss": -0.0817}}
    text = "The correlation is 0.4312. The loss drops by 0.0817."
    assert certified(check(tmp_path, text, files)) == ["0.0817"]
