"""Which numbers are named as wrong, and which sound ones only look so."""

import csv
import json

import pytest

from tests.checker.scoring.rival.papers import certified, check, outcomes, table

HEADER = "Method & Accuracy & F1"
RESULTS = {
    "r.json": {
        "baseline": {"accuracy": 0.7014, "f1": 0.6882},
        "mixup": {"accuracy": 0.8531, "f1": 0.8403},
        "cutout": {"accuracy": 0.9124, "f1": 0.8971},
    }
}


def cells(mixup="0.853 & 0.840", baseline="0.701 & 0.688", cutout="0.912 & 0.897"):
    return table(HEADER, f"Baseline & {baseline}", f"Mixup & {mixup}", f"Cutout & {cutout}")


def flagged(found):
    return [(own.text, own.score.discrepancy, own.rival) for own in found if own.score.discrepancy]


def test_a_cell_in_no_file_is_contradicted_wherever_it_is_repeated(tmp_path):
    found = check(tmp_path, cells("0.902 & 0.840") + "Mixup has an accuracy of 0.902.", RESULTS)
    assert flagged(found) == [("0.902", "contradicted", 0.8531)] * 2
    assert len(certified(found)) == 5


def test_the_cells_of_a_row_from_another_run_share_one_cause(tmp_path):
    found = check(
        tmp_path, table(HEADER, "Baseline & 0.701 & 0.688", "Mixup & 0.912 & 0.897"), RESULTS
    )
    assert flagged(found) == [
        ("0.912", "misattributed", 0.8531),
        ("0.897", "misattributed", 0.8403),
    ]
    assert found[2].score.cause == found[3].score.cause != ""


def test_names_alone_pin_a_table_of_invented_values(tmp_path):
    found = check(tmp_path, cells("0.88 & 0.87", "0.75 & 0.74", "0.95 & 0.94"), RESULTS)
    assert [own.rival for own in found] == [0.7014, 0.6882, 0.8531, 0.8403, 0.9124, 0.8971]


def test_prose_that_departs_from_the_table_points_to_the_cell(tmp_path):
    *_, claim = check(tmp_path, cells() + "Mixup has an accuracy of 0.811.", RESULTS)
    assert (claim.score.discrepancy, claim.rival) == ("inconsistent", 0.853)
    assert claim.score.rival.file == "paper.tex"


def test_a_gain_over_the_wrong_denominator_is_inconsistent(tmp_path):
    text = "Mixup has an accuracy of 0.853 and the baseline 0.701, a relative gain of 17.8\\%."
    assert check(tmp_path, text, RESULTS)[2].rival == pytest.approx(21.68, abs=0.01)


def test_cutting_off_is_no_discrepancy(tmp_path):
    files = {"r.csv": "model,loss,acc\nsmall,0.41812,0.77391\nlarge,0.36278,0.81508\n"}
    rows = "Model & Loss & Acc", "Small & 0.418 & 0.774", "Large & 0.362 & 0.815"
    found = check(tmp_path, table(*rows), files)
    assert flagged(found) == [] and found[2].score.described.value == 0.36278


def test_a_fact_with_an_open_coordinate_is_no_rival(tmp_path):
    files = {"r.json": {"mixup": {"blur": {"accuracy": 0.7014}, "snow": {"accuracy": 0.8531}}}}
    assert flagged(check(tmp_path, table("Method & Accuracy", "Mixup & 0.801"), files)) == []


def test_one_run_does_not_contradict_a_mean_of_runs_that_are_absent(tmp_path):
    rows = "Method & Accuracy", "Mixup & 0.874 $\\pm$ 0.011", "Cutout & 0.931 $\\pm$ 0.012"
    assert flagged(check(tmp_path, table(*rows), RESULTS)) == []


def test_another_split_is_no_rival(tmp_path):
    files = {"r.json": {"mixup": {"test_accuracy": 0.8531}}}
    assert flagged(check(tmp_path, "Mixup has a validation accuracy of 0.842.", files)) == []


def test_an_invented_spread_is_set_against_that_of_its_mean(tmp_path):
    files = {"r.json": {"mixup": {"acc": 0.8531, "acc_std": 0.0048}, "sgd": {"acc": 0.7014}}}
    found = check(
        tmp_path, table("Method & Acc", "Mixup & 0.853 $\\pm$ 0.121", "SGD & 0.701"), files
    )
    assert flagged(found) == [("0.121", "contradicted", 0.0048)]
    assert found[1].score.explanation.endswith("0.005.")


def test_shares_of_samples_are_worked_out_by_group(tmp_path):
    samples = [
        {"id": n, "prompt": prompt, "refused": n < refusals}
        for prompt, refusals in (("polite", 70), ("terse", 121))
        for n in range(300)
    ]
    text = "The polite prompt is refused in 23.3\\% of cases, and the terse prompt in 40.3\\%."
    found = check(tmp_path, text, {"out.jsonl": "\n".join(map(json.dumps, samples))})
    assert certified(found) == ["23.3", "40.3"]


def test_a_row_of_bulk_data_that_the_paper_names_is_kept(tmp_path):
    rows = "".join(f"gene{n},{(n * 7919) % 9973 / 9973:.5f}\n" for n in range(500))
    cells = table("Gene & Effect", "gene17 & 0.4987", "gene230 & 0.6301")
    assert len(certified(check(tmp_path, cells, {"effects.csv": "gene,effect\n" + rows}))) == 2


def test_every_shared_case_has_its_answer(shared):
    with (shared / "cases/expected.csv").open(encoding="utf-8", newline="") as file:
        wanted = [row for row in csv.DictReader(file) if row["case"].startswith("scorer/")]
    found = {case: outcomes(shared / "cases" / case) for case in {row["case"] for row in wanted}}
    assert wanted
    for row in wanted:
        own = [outcome for outcome in found[row["case"]] if outcome.text == row["text"]]
        kind = row["expected"].removeprefix("not-")
        holds = [o.verdict == "certified" if kind == "certified" else bool(o.rival) for o in own]
        assert set(holds) == {kind == row["expected"]} or (not own and kind != row["expected"]), row


def test_the_pruning_paper_gives_90_for_a_run_that_reached_37(corpus):
    found = outcomes(corpus / "researcharena-claude-privacy")
    cell = next(own for own in found if own.score.explanation.startswith("90.20 is given"))
    assert (cell.score.discrepancy, round(cell.rival, 2)) == ("contradicted", 36.64)
