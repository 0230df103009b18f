"""Items with their place and entries, and the data set that a lead publishes."""

import io
import json
import re
import zipfile

import pytest

from annotator.study.blinding.screens import next_items
from annotator.study.labelling.adjudication import store_ruling
from annotator.study.raters.people import invite
from annotator.study.rounds.guides import edit_guide
from tests.support.commands import output, refusal, rows_of
from tests.support.factories import A, B, C, give, make_person
from tests.support.pages import signed_in


@pytest.fixture
def drawn(examples):
    options = ("--per-submission", 8, "--split", "submission", "--study", examples.folder)
    output("sample", "first", *options)
    return examples


@pytest.fixture
def labelled(drawn):
    """Unfinished, with a ruling, a model, and notes that tell too much."""
    link = invite(drawn, "lead", "lead").token
    note = f"Asked Maria: see /home/maria/runs/a.json, http://127.0.0.1/sign-in/{link}, m@lab.org"
    for name, labels in (("Maria Rossi", [A, A, B, C, A] * 4), ("kim", [A, B] * 4)):
        person = make_person(drawn, name)
        for label in labels:
            give(drawn, person, next_items(drawn, person, 1)[0], label, note=note)
    item = rows_of("export", "--study", drawn.folder)[0]["id"]
    store_ruling(drawn, "first", item, "lead", C, reason="Kim is right")
    edit_guide(drawn, "Ask Maria Rossi.")
    answers = drawn.folder.with_name("model.csv")
    answers.write_text(f"id,rater,label\n{item},Tiny Model,traceable\n")
    output("import", answers, "--model", "Tiny Model", "--study", drawn.folder)
    return drawn, link


def test_a_cell_exports_with_its_place_and_entries_and_imports_as_it_was(drawn, other_desk):
    file = drawn.folder.with_name("items.csv")
    output("export", file, "--table", "items", "--study", drawn.folder)
    output("import", file, *other_desk.study)

    first, second = (
        {row["id"]: row for row in rows_of("export", "--table", "items", *study)}
        for study in (("--study", drawn.folder), other_desk.study)
    )

    cells = [row for row in first.values() if row["row"]]
    assert cells
    assert all(row["column"] and row["file"] and row["line"] > 0 for row in cells)
    assert any(row["caption"] and row["cand1_file"] and row["cand1_context"] for row in cells)
    for name, row in first.items():
        assert {k: v for k, v in row.items() if v != ""}.items() <= second[name].items()


def test_validate_and_agree_give_the_reports_figures(labelled, tmp_path):
    study, folder = labelled[0], tmp_path / "published"
    output("export", folder, "--format", "dataset", "--study", study.folder)

    def figures(rows, tables):
        keys = ("table", "metric", "subset", "method", "weighting", "interval", "labels", "pass")
        return {
            tuple(str(row.get(key)).lower().replace(" ", "_") for key in keys): [
                row.get(name) and round(row[name], 9) for name in ("value", "low", "high")
            ]
            for row in rows
            if row["table"] in tables
        }

    report = rows_of("report", "--study", study.folder)
    primary = next(iter(json.loads((folder / "points.json").read_text())))
    options = ("--points", folder / "points.json", "--point", primary)
    validated = rows_of("validate", folder / "items.jsonl", *options)
    tables = {row["table"] for row in validated}
    assert "operating_points" in tables
    assert figures(validated, tables) == figures(report, tables)
    of_people, from_file = (
        sorted(
            round(row["value"], 9)
            for row in rows
            if (row["table"], row["metric"]) == ("agreement", "kappa") and "Tiny" not in str(row)
        )
        for rows in (report, rows_of("agree", folder / "labels.jsonl"))
    )
    assert of_people == from_file != []
    assert "does not exist" in refusal(
        "export", folder, "--format", "dataset", "--study", study.folder
    )


def test_it_loads_in_datasets_and_holds_no_name_key_link_or_path(
    labelled, make_app, tmp_path, monkeypatch
):
    import datasets

    # It would report each load to its makers.
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    study, link = labelled
    lead = signed_in(make_app(study), study, "lead", "lead")
    assert "Download the data set" in lead.get("/lead/").text
    with zipfile.ZipFile(io.BytesIO(lead.get("/lead/export/data-set").data)) as archive:
        archive.extractall(tmp_path / "published")

    everything = "".join(file.read_text("utf-8") for file in (tmp_path / "published").iterdir())
    secrets = [study.secret_key, link, str(tmp_path), "/home/", "sign-in", "lab.org"]
    assert [secret for secret in secrets if secret in everything] == []
    assert not re.search(r"\b(maria|rossi|kim)\b", everything, re.IGNORECASE)
    assert "Tiny Model are model-labelled" in everything
    items, labels, rulings = (
        datasets.load_dataset(str(tmp_path / "published"), name, cache_dir=tmp_path / "cache")[
            "train"
        ]
        for name in ("items", "labels", "rulings")
    )
    assert len(items) == len(rows_of("export", "--table", "items", "--study", study.folder))
    assert all(row["text"][row["start"] : row["end"]].count(row["claim"][-1]) for row in items)
    assert (len(labels), len(set(labels["rater"])), len(rulings)) == (29, 3, 1)


def test_a_lead_who_still_labels_gets_none(labelled, make_app):
    lead = signed_in(make_app(labelled[0]), labelled[0], "second", "lead", annotates=True)

    assert "Download the data set" not in lead.get("/lead/").text
    assert lead.get("/lead/export/data-set").status_code == 403
