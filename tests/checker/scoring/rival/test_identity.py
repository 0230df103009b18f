"""The faults of the published checker, and what else makes an entry the right one."""

import pytest

from tests.checker.scoring.rival.papers import certified, check, table

TWO_METHODS = {"results.json": {"alpha": {"accuracy": 0.853}, "beta": {"accuracy": 0.912}}}


def test_an_entry_that_fits_better_is_named_as_the_rival(tmp_path):
    (claim,) = check(tmp_path, table("Method & Accuracy", "Alpha & 0.912"), TWO_METHODS)
    assert (claim.verdict, claim.rival) == ("unattributed", 0.853)
    assert "0.853" in claim.score.explanation
    assert "beta" in claim.score.explanation


@pytest.mark.parametrize(
    ("sentence", "files", "wrong", "right"),
    [
        (
            "The mean error is {}.",
            {"results.json": {"error": {"mean": 0.274, "std": 0.031}}},
            "0.031",
            "0.274",
        ),
        (
            "The mean accuracy is {}.",
            {"results.json": {"accuracy": {"mean": 0.853, "seeds": [0.871, 0.835]}}},
            "0.871",
            "0.853",
        ),
        (
            "Run 2 has accuracy {}.",
            {"run_1/results.json": {"accuracy": 0.853}, "run_2/results.json": {"accuracy": 0.912}},
            "0.853",
            "0.912",
        ),
        ("The accuracy is {}.", {"train.log": "loss=0.412 accuracy=0.853\n"}, "0.412", "0.853"),
        (
            "The test accuracy is {}.",
            {"results.json": {"train_acc": 0.991, "test_acc": 0.853}},
            "0.991",
            "0.853",
        ),
        (
            "ResNet-50 reaches an accuracy of {}.",
            {"results.csv": "model,accuracy\nresnet18,0.853\nresnet50,0.912\n"},
            "0.853",
            "0.912",
        ),
        (
            "With seed 7 the accuracy is {}.",
            {"results.csv": "seed,accuracy\n7,0.853\n8,0.912\n9,0.877\n"},
            "0.912",
            "0.853",
        ),
        (
            "The standard deviation of the error is {}.",
            {"results.json": {"error": {"mean": 0.274, "std": 0.031}}},
            "0.274",
            "0.031",
        ),
    ],
    ids=["spread", "one seed", "run number", "log line", "split", "digits", "named seed", "std"],
)
def test_only_the_value_that_the_sentence_describes_is_certified(
    tmp_path, sentence, files, wrong, right
):
    (misplaced,) = check(tmp_path / "wrong", sentence.format(wrong), files)
    assert misplaced.verdict == "unattributed"
    assert certified(check(tmp_path / "right", sentence.format(right), files)) == [right]


def test_a_records_text_fields_name_its_value(tmp_path):
    files = {"results.json": [{"method": "alpha", "metric": "recall", "value": 0.853}]}
    assert certified(check(tmp_path, "Alpha reaches a recall of 0.853.", files)) == ["0.853"]


def test_a_setting_is_not_a_result(tmp_path):
    files = {"results.json": {"dropout": 0.25, "config": {"margin": 0.35}, "accuracy": 0.853}}
    found = check(tmp_path, "With dropout 0.25 and margin 0.35, the accuracy is 0.853.", files)
    assert certified(found) == ["0.853"]
    assert "setting" in found[0].score.explanation


def test_runs_that_the_text_does_not_tell_apart_are_certified_only_at_balanced(tmp_path):
    sentence = "The accuracy is 0.853."
    assert certified(check(tmp_path, sentence, TWO_METHODS)) == []
    assert certified(check(tmp_path, sentence, TWO_METHODS, "balanced")) == ["0.853"]


def test_a_value_that_nearby_values_would_match_too_is_not_certified(tmp_path):
    runs = {f"net{n}": {"accuracy": 0.84 + n / 1000} for n in range(30)}
    (claim,) = check(tmp_path, "The accuracy is 0.853.", {"results.json": runs}, "balanced")
    assert claim.verdict == "unattributed"
    assert "chance" in claim.score.explanation


def test_a_value_in_no_file_is_untraced_and_contradicted(tmp_path):
    (claim,) = check(tmp_path, table("Method & Accuracy", "Alpha & 0.777"), TWO_METHODS)
    assert (claim.verdict, claim.rival) == ("untraced", 0.853)
    assert claim.score.discrepancy == "contradicted"
    assert "0.853" in claim.score.explanation


def test_a_curve_supports_its_final_and_best_points_only(tmp_path):
    curve = [0.5 + 0.013 * epoch for epoch in range(28)] + [0.921, 0.894]
    files = {"train.log": "".join(f"epoch {n} accuracy {v:.3f}\n" for n, v in enumerate(curve))}
    text = "The final accuracy is {}. The best accuracy is {}."
    assert certified(check(tmp_path / "a", text.format(0.894, 0.921), files)) == ["0.894", "0.921"]
    assert certified(check(tmp_path / "b", text.format(0.921, 0.643), files)) == []
