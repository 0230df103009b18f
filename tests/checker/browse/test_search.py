import json
import random

import psutil
import pytest

from annotator.errors import StudyError
from checker.browse import index
from tests.support.evidence_views import added, pairs
from tests.support.folders import write_folder


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    root = tmp_path_factory.mktemp("search")
    files = {
        "paper.md": "# Title\n\nThe accuracy is 0.853.",
        "run_1/result.json": {"ResNet": {"valAccuracy": 0.8534, "bias": -0.25, "steps": 1234.5}},
        "run_12/result.json": {"ResNet": {"valAccuracy": 0.7, "précision": 85.3, "rate": 3.2e-4}},
        "curve.json": {"loss": [0.853] + [2.0] * 30},
        "train.log": "epoch 7 loss=0.412 recall=0.977\n",
        "notes.md": "# Notes\n\nRun 12 adds dropout, which we expect to help.\n",
    }
    return added(write_folder(root / "submission", files), root / "indexes")


@pytest.mark.parametrize(
    ("query", "values"),
    [
        ("0.8534", ["0.8534"]),
        (".8534", ["0.8534"]),
        ("0,8534", ["0.8534"]),
        ("85.34 %", ["0.8534"]),
        ("0.853", ["0.8534", "85.3", "0.853"]),
        ("−0.25", ["-0.25"]),
        ("0.25", []),
        ("1,234.5", ["1234.5"]),
        ("3.2E-4", ["0.00032"]),
        ("7", ["7"]),
        ("ACC", ["0.8534", "0.7"]),
        ("resnet val_accuracy", ["0.8534", "0.7"]),
        ("run 1 accuracy", ["0.8534"]),
        ("precision", ["85.3"]),
        ("accuracy 0.853", ["0.8534"]),
        ("accuracy nonsense", []),
        ("", []),
        ("'\"%_*; DROP TABLE notes --\0", []),
        ("1e999 nan inf", []),
    ],
)
def test_search_by_value_word_or_both(runs, query, values):
    assert [value for _, value in runs.hits(query)] == values


def test_a_log_number_is_found_by_its_own_name(runs):
    assert ("train.log", "0.977") in runs.hits("recall")


def test_notes_are_found_apart_from_entries(runs):
    found = runs.folder.search("dropout")
    assert found["total"] == 0
    assert [(note["file"], note["line"]) for note in found["notes"]] == [("notes.md", 3)]


def test_pages_hold_every_hit_once(runs):
    first = runs.folder.search("curve loss")
    pages = [runs.folder.search("curve loss", page) for page in range(1, first["pages"] + 1)]
    assert len({entry["id"] for page in pages for entry in page["entries"]}) == first["total"] == 31
    assert runs.folder.search("curve loss", 99)["page"] == first["pages"]


def test_an_overlong_query_is_refused(runs):
    with pytest.raises(StudyError, match="at most 200 characters"):
        runs.folder.search("word " * 100)


def test_counts_equal_those_of_a_plain_scan(submission):
    chance = random.Random(0)
    rows = [(chance.choice(["alpha", "beta"]), round(chance.random(), 5)) for _ in range(3000)]
    table = "method,score\n" + "".join(f"{method},{score}\n" for method, score in rows)
    folder = submission({"scores.csv": table}).folder
    for hundredths in range(1, 100, 7):
        value = hundredths / 100
        near = [method for method, score in rows if abs(score - value) <= 0.005 + 1e-12]
        assert folder.search(f"{value:.2f}")["total"] == len(near)
        assert folder.search(f"bet {value:.2f}")["total"] == near.count("beta")


def test_a_submission_without_results_can_be_searched(submission):
    assert submission({}).hits("0.853 accuracy") == []


def test_a_small_index_keeps_one_file_open_and_finds_what_a_mapped_one_does(
    submission, tmp_path, monkeypatch
):
    files = {"a.json": {"accuracy": 0.853, "loss": 0.2}}
    hits = submission(files).hits("0.853 accuracy")
    assert hits == [("a.json", "0.853")]
    assert sum(str(tmp_path) in file.path for file in psutil.Process().open_files()) == 1
    monkeypatch.setattr(index, "SMALLEST_MAPPED", 1)
    assert submission(files | {"b.json": {"f1": 0.4}}, "other").hits("0.853 accuracy") == hits


@pytest.mark.parametrize("name", ["r.csv", "r.json", "r.jsonl"])
def test_a_key_and_a_number_find_the_record_that_has_them(submission, name):
    rows = [(11, 0.01, 0.8123456), (12, 0.02, 11), (1, 0.01, 0.75)]
    records = [dict(zip(("layer", "lr", "score"), row, strict=True)) for row in rows]
    files = {
        "r.csv": "layer,lr,score\n" + "".join(f"{a},{b},{c}\n" for a, b, c in rows),
        "r.json": records,
        "r.jsonl": "".join(json.dumps(record) + "\n" for record in records),
    }
    held = submission({name: files[name]})
    for query, values in {
        "layer 11": ["11", "0.01", "0.8123456"],
        "score Layer=11": ["0.8123456"],
        "layer 11 0.81": ["0.8123456"],
        "lr 0.02": ["0.02"],
        "lr 0.01 score": ["0.8123456", "0.75"],
        "lr 0.01 layer 1 score": ["0.75"],
        "layer 13": [],
    }.items():
        assert [value for _, value in held.hits(query)] == values, query
    assert "0.8123456" in pairs(held.folder.search("layer 11")["entries"][0]["neighbours"]).values()
