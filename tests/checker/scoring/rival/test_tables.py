import pytest

from tests.checker.scoring.rival.papers import certified, check, outcomes, table

HEADER = "Method & Accuracy & Loss"
RUNS = {
    "run_1/final.json": {"accuracy": 0.853, "loss": 0.412},
    "run_2/final.json": {"accuracy": 0.912, "loss": 0.365},
}
RIGHT = table(HEADER, "Mixup & 0.853 & 0.412", "Cutout & 0.912 & 0.365")
SWAPPED = table(HEADER, "Mixup & 0.912 & 0.365", "Cutout & 0.853 & 0.412")


@pytest.mark.parametrize(
    "naming",
    [
        {"notes.txt": "## Run 1: Training with Mixup\n\n## Run 2: Training with Cutout\n"},
        {"NOTES.md": "| run | method |\n|---|---|\n| `run_1` | Mixup |\n| `run_2` | Cutout |\n"},
        {"NOTES.md": "We compared Mixup (run_1) and, later, Cutout (run_2).\n"},
        {"NOTES.md": "run_1 is Mixup. run_2 uses Cutout.\n"},
        {"plot.py": 'labels = {"run_1": "Mixup", "run_2": "Cutout"}\n'},
        {"config.yaml": "run_1:\n  method: mixup\nrun_2:\n  method: cutout\n"},
        {"run_1/config.yaml": "method: mixup\n", "run_2/config.yaml": "method: cutout\n"},
        {"run_1/args.json": {"method": "mixup"}, "run_2/args.json": {"method": "cutout"}},
    ],
)
def test_notes_and_configuration_say_which_method_a_run_is(tmp_path, naming):
    assert len(certified(check(tmp_path / "right", RIGHT, RUNS | naming))) == 4
    swapped = check(tmp_path / "swapped", SWAPPED, RUNS | naming)
    assert certified(swapped) == []
    assert [claim.rival for claim in swapped] == [0.853, 0.412, 0.912, 0.365]


def test_a_run_that_nothing_ties_to_a_row_stays_unattributed(tmp_path):
    found = check(tmp_path, RIGHT, RUNS)
    assert {(claim.verdict, claim.rival) for claim in found} == {("unattributed", None)}


def test_exchanged_columns_are_caught(tmp_path):
    files = {"results.csv": "method,accuracy,loss\nmixup,0.853,0.412\ncutout,0.912,0.365\n"}
    found = check(tmp_path, table(HEADER, "Mixup & 0.412 & 0.853", "Cutout & 0.912 & 0.365"), files)
    assert certified(found) == ["0.912", "0.365"]
    assert [claim.rival for claim in found[:2]] == [0.853, 0.412]


@pytest.mark.parametrize(
    ("labels", "keys"),
    [
        (("RF", "GB"), ("random_forest", "gradient_boosting")),
        (("Random Forest", "Gradient Boosting"), ("rf", "gb")),
        (("Logistic regression", "Linear SVM"), ("logreg", "linsvm")),
        (("Adam", "AdamW"), ("adam", "adamw")),
        (("Full", "Full w/o attention"), ("full", "full_no_attention")),
        (("Pruned (50\\%)", "Pruned (90\\%)"), ("pruned_s0.5", "pruned_s0.9")),
        (("ResNet-18", "ResNet-50"), ("resnet18", "resnet50")),
        (("$\\alpha=0.1$", "$\\alpha=0.5$"), ("alpha_0.1", "alpha_0.5")),
        (("Baseline", "Ours"), ("baseline", "proposed")),
        (("Model A", "Model B"), ("model_a", "model_b")),
    ],
)
def test_a_label_finds_its_key_and_not_its_siblings(tmp_path, labels, keys):
    files = {"results.json": {keys[0]: {"acc": 0.853}, keys[1]: {"acc": 0.912}}}
    right = table("Method & Accuracy", f"{labels[0]} & 0.853", f"{labels[1]} & 0.912")
    wrong = table("Method & Accuracy", f"{labels[0]} & 0.912", f"{labels[1]} & 0.853")
    assert certified(check(tmp_path / "right", right, files)) == ["0.853", "0.912"]
    assert certified(check(tmp_path / "wrong", wrong, files)) == []


def test_a_numeric_column_of_a_result_file_names_its_rows(tmp_path):
    files = {"sweep.csv": "trees,accuracy\n10,0.853\n100,0.912\n500,0.931\n"}
    found = check(tmp_path, table("Trees & Accuracy", "10 & 0.853", "100 & 0.931"), files)
    assert certified(found) == ["0.853"]
    assert found[1].rival == 0.912


SEEDS = {"mixup": (0.84, 0.86, 0.859), "cutout": (0.9, 0.93, 0.906)}


@pytest.mark.parametrize(
    "files",
    [
        {f"{m}/seed_{n}.json": {"acc": v} for m in SEEDS for n, v in enumerate(SEEDS[m])},
        {"r.json": {f"{m}_seed{n}": {"acc": v} for m in SEEDS for n, v in enumerate(SEEDS[m])}},
        {"r.json": {m: {"acc": SEEDS[m]} for m in SEEDS}},
        {
            "r.csv": "method,seed,acc\n"
            + "".join(f"{m},{n},{v}\n" for m in SEEDS for n, v in enumerate(SEEDS[m]))
        },
    ],
    ids=["files", "keys", "lists", "rows"],
)
def test_means_and_spreads_that_no_file_stores_are_worked_out(tmp_path, files):
    rows = "Method & Accuracy (\\%)", "Mixup & 85.30 $\\pm$ 1.13", "Cutout & 93.00 $\\pm$ 1.59"
    found = check(tmp_path, table(*rows), files)
    assert certified(found) == ["85.30", "1.13", "1.59"]
    assert "mean over 3" in found[0].score.explanation
    assert found[2].rival == pytest.approx(0.912)


def test_a_row_comes_from_one_record(tmp_path):
    head = "method,accuracy,loss,recall\n"
    files = {
        "first/results.csv": head + "mixup,0.853,0.412,0.771\ncutout,0.912,0.365,0.664\n",
        "second/results.csv": head + "mixup,0.866,0.398,0.754\ncutout,0.921,0.341,0.689\n",
    }
    rows = HEADER + " & Recall", "Mixup & 0.853 & 0.412 & 0.754", "Cutout & 0.912 & 0.365 & 0.664"
    found = check(tmp_path, table(*rows), files)
    assert len(certified(found)) == 5
    assert (found[2].verdict, found[2].rival) == ("unattributed", None)
    assert "the rest of its row" in found[2].score.explanation


def test_rows_of_epochs_are_found_in_a_long_log(tmp_path):
    log = "".join(f"epoch {n} loss {2 / n:.4f}\n" for n in range(1, 61))
    found = check(tmp_path, table("Epoch & Loss", "7 & 0.2857", "30 & 0.0645"), {"train.log": log})
    assert certified(found) == ["0.2857"]


def test_the_dual_scale_paper_gives_run_4s_value_for_run_5(corpus):
    found = outcomes(corpus / "sakana-adaptive-dual-scale-denoising")
    (cell,) = (c for c in found if c.score.explanation.startswith("0.862 is given for Improved"))
    assert (cell.text, cell.verdict) == ("0.862", "unattributed")
    assert cell.score.entry.file == "run_4/final_info.json"
    assert cell.score.rival.file == "run_5/final_info.json"
    assert "1.019" in cell.score.explanation


def test_lists_that_lie_side_by_side_name_each_other(tmp_path):
    files = {"sweep.json": {"sparsity": [0.5, 0.7, 0.9], "accuracy": [0.931, 0.912, 0.853]}}
    found = check(tmp_path, table("Sparsity & Accuracy", "0.5 & 0.931", "0.9 & 0.912"), files)
    assert certified(found) == ["0.931"]
    assert found[1].rival == 0.853


def test_a_short_list_counts_epochs_from_one(tmp_path):
    files = {"history.json": {"loss": [0.912, 0.655, 0.421]}}
    rows = "Epoch & Loss", "1 & 0.912", "2 & 0.421"
    assert certified(check(tmp_path, table(*rows), files)) == ["0.912"]


def test_minutes_in_a_header_are_no_minimum(tmp_path):
    files = {"results.json": {"mixup": {"time": {"mean": 77.27, "seeds": [76.42, 78.12]}}}}
    (claim,) = check(tmp_path, table("Method & Time (mins)", "Mixup & 77.27"), files)
    assert claim.verdict == "certified"


def test_a_commit_hash_names_no_row(tmp_path):
    runs = [
        {"commit": "05a1d10379a5efcb", "accuracy": 0.853},
        {"commit": "77c0f3e1927d4b61", "accuracy": 0.912},
    ]
    found = check(tmp_path, table("Arm & Accuracy", "A & 0.912", "Z & 0.853"), {"r.json": runs})
    assert [claim.rival for claim in found] == [None, None]


@pytest.mark.parametrize(
    ("rows", "results"),
    [
        (("Method & Accuracy", "Mixup & 0.853 (0.012)"), {"acc": 0.853, "acc_std": 0.012}),
        (
            ("Method & MSE & MAE", "Mixup & 0.053 & 0.112"),
            {"mean_squared_error": 0.053, "mae": 0.112},
        ),
        (("Model & Acc", "LR & 0.853", "SVM & 0.912"), {"accuracy": {"lr": 0.853, "svm": 0.912}}),
        (
            ("Method & Train time & Test acc", "Mixup & 12.5 & 0.812"),
            {"test": {"time": 12.5, "acc": 0.812}},
        ),
    ],
    ids=["spread in brackets", "initials", "a method named like a setting", "training time"],
)
def test_usual_ways_of_writing_a_table_are_understood(tmp_path, rows, results):
    assert len(certified(check(tmp_path, table(*rows), {"results.json": results}))) == 2
