"""What the first screen counts, and what it lists as one item."""

import json

from tests.support.commands import output
from tests.support.runs import scripted_run

DATASETS = ("circle", "dino", "line", "moons")
METHODS = ("baseline", "mixup", "cutout", "dropout")
METRICS = ("accuracy", "recall", "precision")


def score(method, dataset, metric):
    seed = 17 * METHODS.index(method) + 5 * DATASETS.index(dataset) + METRICS.index(metric)
    return round(0.5 + (seed**2 * 0.0137 + seed * 0.0311) % 0.45, 4)


def one_wrong_run(folder):
    """The rows of `dropout` hold the values of `cutout`, which the paper does not list."""
    rows = ["| Method | Dataset | Accuracy | Recall | Precision |", "|-|-|-|-|-|"]
    for method in METHODS:
        results = {d: {m: score(method, d, m) for m in METRICS} for d in DATASETS}
        (folder / method).mkdir()
        (folder / method / "results.json").write_text(json.dumps(results))
        shown = "cutout" if method == "dropout" else method
        for dataset in DATASETS * (method != "cutout"):
            cells = " | ".join(f"{score(shown, dataset, metric):.4f}" for metric in METRICS)
            rows.append(f"| {method} | {dataset} | {cells} |")
    (folder / "paper.md").write_text("# Study\n\n## Results\n\n" + "\n".join(rows) + "\n")
    return folder


def test_rows_from_one_wrong_run_are_one_item(tmp_path):
    screen = output("check", one_wrong_run(tmp_path))
    assert screen.count("paper.md:") == 1 and "12 numbers: misattributed" in screen
    assert "of cutout/results.json, not of dropout/results.json" in " ".join(screen.split())


def test_accepted_discrepancies_are_not_left_to_review(tmp_path):
    blank = output("check", one_wrong_run(tmp_path), "--format", "toml")
    accepted = blank.replace('reason = ""', 'reason = "Renamed."')
    (tmp_path / "whichrun.toml").write_text(accepted)
    assert "12 discrepancies accepted by the author, and no other" in output("check", tmp_path)
    (tmp_path / "whichrun.toml").write_text(accepted.rpartition("[[accept]]")[0])
    assert "1 discrepancy to review; 11 accepted" in output("check", tmp_path)


def test_only_the_output_of_a_frozen_run_is_evidence(tmp_path):
    run = scripted_run(tmp_path / "run")
    for folder in (run, run / "workspace", run / "workspace" / "output"):
        assert "Result.md against 1 result file\n" in output("check", folder)
    assert "against 2 result files" in output("check", run, "--include", "seedlings.csv")
