import csv
import json
import re
import shlex
from pathlib import Path
from statistics import mean

from tests.annotator.cli.check.conftest import ENSEMBLES
from tests.support.folders import write_folder

CHECKOUT = Path(__file__).resolve().parents[4]


def test_the_readme_shows_what_the_command_prints(check, monkeypatch):
    shown = re.search(
        r"^\$ python3 manage.py check (.*)\n((?s:.*?))^```",
        (CHECKOUT / "README.md").read_text("utf-8"),
        re.M,
    )
    monkeypatch.chdir(CHECKOUT)
    monkeypatch.setattr("annotator.cli.check.command.FILE_WIDTH", 110)
    assert check(*shlex.split(shown[1])).stdout == shown[2]


def test_the_examples_show_a_wrong_row_an_invented_number_and_means_over_seeds(check):
    with (ENSEMBLES.parents[1] / "planted.csv").open(encoding="utf-8") as file:
        planted = {r["text"]: r for r in csv.DictReader(file) if r["submission"] == "ensembles"}
    screen = check(ENSEMBLES).stdout
    rows = json.loads(check(ENSEMBLES, "--format", "json").stdout)
    results = {row["text"]: row for row in rows if row["role"] == "result"}
    assert {text for text, row in results.items() if row["verdict"] != "certified"} == {*planted}
    assert all(text in screen for text in planted)

    moved = [results[text] for text, row in planted.items() if row["label"] == "wrong-source"]
    assert [(row["line"], row["discrepancy"]) for row in moved] == [(27, "misattributed")] * 3
    assert screen.count("Table 1, 3 numbers: misattributed") == 1

    [invented] = (results[t] for t, row in planted.items() if row["truth"].startswith("invented"))
    assert (invented["verdict"], invented["discrepancy"]) == ("untraced", "contradicted")

    seeds = [json.loads(p.read_text())["accuracy"] for p in ENSEMBLES.glob("runs/random_forest/*")]
    assert mean(seeds) not in seeds
    assert results[f"{100 * mean(seeds):.2f}"]["verdict"] == "certified"


def test_a_narrow_window_breaks_no_path(check, monkeypatch):
    monkeypatch.setattr("annotator.cli.check.command.FILE_WIDTH", 70)
    screen = check(ENSEMBLES).stdout
    assert "\n      computed mean over 3 seeds: runs/adaboost/seed_*.json accuracy\n" in screen


def test_every_format_ends_on_the_same_counts(check):
    counts = check(ENSEMBLES).stdout.splitlines()[-1]
    assert counts.startswith("14 results")
    assert counts in check(ENSEMBLES, "--format", "csv").stderr
    assert counts in check(ENSEMBLES, "--show", "claims").stdout


def test_a_percentage_is_corrected_by_a_percentage(check, make):
    rows = "| Alpha | 91.2% |\n| Beta | 64.3% |\n| Gamma | 55.8% |\n"
    results = {n: {"accuracy": v} for n, v in (("alpha", 0.912), ("beta", 0.731), ("gamma", 0.558))}
    paper = f"# Results\n\n| Method | Accuracy |\n|-|-|\n{rows}"
    folder = make(**{"paper.md": paper, "results.json": results})
    for form in ("table", "sarif", "html"):
        assert re.search(r"should be (<b>)?73\.1%", check(folder, "--format", form).stdout), form


def test_a_sound_paper_takes_a_few_lines_and_passes_the_gates(check):
    screen = check(
        ENSEMBLES.with_name("scalers"), "--fail-on=discrepancy", "--fail-on=caveat"
    ).stdout
    assert "No discrepancy found" in screen and len(screen.splitlines()) <= 5


def test_caveats_come_first_and_the_largest_discrepancy_next(check, swapped):
    paper = (swapped / "paper.md").read_text().replace("0.37", "0.98").replace("0.731", "0.912", 1)
    paper = paper.replace("Beta | 0.912", "Beta | 0.701")
    write_folder(swapped, {"paper.md": paper, "run.log": "Using placeholder results\n"})
    screen = check(swapped, "--fail-on", "caveat", status=1).stdout
    parts = [
        "Caveat, simulated",
        "run.log:1  Using placeholder results",
        "paper.md:7",
        "0.98 should be 0.37  Gamma / Loss  results.json gamma.loss",
        "0.701 should be 0.731",
        "6 results: 2 discrepancies, 4 certified",
    ]
    assert [screen.index(part) for part in parts] == sorted(screen.index(part) for part in parts)


def test_a_spread_that_should_stand_is_given_in_its_means_unit(check, make):
    stored = {"alpha": (1.465, 0.00048), "beta": (1.932, 0.0031), "gamma": (1.218, 0.0064)}
    results = {name: {"loss_mean": mean, "loss_std": std} for name, (mean, std) in stored.items()}
    rows = "| Alpha | 1.465 ± 0.0121 |\n| Beta | 1.932 ± 0.0031 |\n| Gamma | 1.218 ± 0.0064 |\n"
    paper = f"# Results\n\n| Method | Loss (mean ± std) |\n|-|-|\n{rows}"
    screen = check(make(**{"paper.md": paper, "results.json": results})).stdout
    assert "0.0121 should be 0.0005" in screen


def test_no_results_is_said_first_and_not_as_a_share(check, make):
    folder = make()
    (folder / "results.json").unlink()
    screen = check(folder).stdout
    assert screen.splitlines()[2].startswith("Caveat, no-results") and "certified" not in screen
    page = check(folder, "--format", "html").stdout
    assert page.index("Caveat, no-results") < page.index('class="paper"')


def test_a_gate_with_nothing_to_compare_says_so(check, make):
    folder, advice = make(), "Add --fail-on caveat"
    assert advice not in check(folder, "--fail-on=discrepancy").stderr
    (folder / "results.json").unlink()
    assert advice in check(folder, "--fail-on=discrepancy").stderr
    assert advice not in check(folder, "--fail-on=discrepancy", "--fail-on=caveat", status=1).stderr
