"""The published study's files, as a study that can be reported on, labelled and adjudicated."""

import csv

import pytest

from annotator.study.blinding.screens import next_items
from annotator.study.labelling.cases import adjudication_queue
from tests.support.commands import output
from tests.support.factories import make_person


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "steps", [["sheet.csv", "scored.csv", "ratings.csv", "."], ["ratings.csv", "scored.csv", "."]]
)
def test_file_by_file_in_any_order(shared, desk, sqlite_study, steps):
    folder = shared / "study"
    for step in steps:
        output("import", folder / step, *desk.study)
    ratings, scored = read(folder / "ratings.csv"), read(folder / "scored.csv")
    expected = [(r["id"], r["rater"], r["label"]) for r in ratings if r["pass"] == "final"]
    expected += [(r["id"], "llm", r["llm_label"]) for r in scored if r["llm_label"]]
    spelled = sorted((*who, label.replace("_", "-")) for *who, label in expected)
    assert desk.rows("labels", "id", "rater", "label") == spelled
    assert len(desk.rows("history", "id")) == len(expected) + 4 + 20
    assert set(desk.rows("labels", "rater", "rater_kind")) == {
        ("A", "person"),
        ("B", "person"),
        ("llm", "model"),
    }

    items = desk.rows("items", "id", "round", "weight", "published_score", options=["--scores"])
    given = [
        (r["id"], r["sample"], float(r["weight"]), float(r["S"]) if r["S"] else None)
        for r in scored
    ]
    assert len(items) == 266 and set(given) <= set(items)
    texts = {(r["id"], r["paper_context"], r["claim"]) for r in read(folder / "sheet.csv")}
    assert texts <= set(desk.rows("items", "id", "text", "claim"))

    assert [
        case.name for case in sorted(adjudication_queue(sqlite_study, None), key=lambda c: c.name)
    ] == ["N005", "N008", "N023"]
    assert all(s.snapshot["text"] for s in next_items(sqlite_study, make_person(sqlite_study)))
