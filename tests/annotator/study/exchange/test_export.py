import csv
import io
import json

import pytest
from openpyxl import load_workbook

from annotator.errors import Sealed
from annotator.study.audit import audit_log
from annotator.study.blinding.screens import show_item
from annotator.study.exchange.exports import export_table
from annotator.study.labelling.adjudication import rule
from annotator.study.labelling.cases import adjudication_queue
from annotator.study.rounds.guides import edit_guide
from tests.support.commands import output, refusal, rows_of
from tests.support.factories import A, B, C, give, label_all, label_next, make_person, make_round
from tests.support.pages import signed_in

IDS = ["007", "7", "7.0", "1e3", "9007199254740993", "=A1", "'=A1", "x", "y", "z"]
TEXTS = ["NA", "N/A", "None", "null", "0.90", "=1+1", "'=1", " a\r\nb\r", "_x0041_\x1b📈", "#N/A"]
MARKS = {"origin": "a.csv: f1 = 0.003", "correct_value": -1.234, "correct_entry": "=b.csv: -1.234"}
NOTES = ["=1+1", "-see table", "-0.02"]


@pytest.mark.parametrize("ending", ["csv", "json", "jsonl", "xlsx"])
def test_import_export_import_keeps_every_string(desk, other_desk, ending):
    items = sorted(zip(IDS, TEXTS, strict=True), key=str)
    desk.load({"items.json": [{"id": name, "text": text} for name, text in items]})
    file = desk.files / f"out.{ending}"
    desk.export(file, "--table", "items")
    output("import", file, *other_desk.study)
    assert other_desk.rows("items", "id", "text") == items
    assert "No new" in output("import", file, *desk.study)


def test_no_cell_becomes_a_formula(desk):
    desk.load({"r.json": [{"id": n, "rater": "@me", "label": A, "note": n} for n in NOTES]})
    rows = list(csv.DictReader(io.StringIO(desk.export())))
    assert sorted(row["note"] for row in rows) == ["'-see table", "'=1+1", "-0.02"]
    assert {row["rater"] for row in rows} == {"'@me"}
    assert desk.rows("labels", "note") == [(note,) for note in sorted(NOTES)]
    desk.export(desk.files / "labels.xlsx")
    cells = [cell for row in load_workbook(desk.files / "labels.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells if cell.value in NOTES} == {"s"}
    assert set(NOTES) <= {cell.value for cell in cells}


@pytest.fixture
def labelled(study):
    """Three items, two raters, one revision, one ruling, and a new guide midway."""
    make_round(study)
    first, second = make_person(study), make_person(study, "rater-2")
    screens = label_next(study, first, "AAA", note="one", guide_version=1)
    edit_guide(study, "Look twice.")
    label_next(study, second, "ABA", note="two", guide_version=2)
    revised = show_item(study, first, screens[2].id)
    give(study, first, revised, "B", note="again", reason="Misread", guide_version=2, **MARKS)
    lead = make_person(study, "lead", "lead")
    rule(
        study, lead, adjudication_queue(study, lead)[0].id, C, reason="Neither", why_differed="slip"
    )
    return study


def test_each_current_label_once_with_its_history(labelled, any_desk):
    columns = ("id", "rater", "label", "first_pass", "note", "guide_version", "ruling")
    assert any_desk.rows("labels", *columns) == [
        ("1", "rater-1", A, A, "one", 1, None),
        ("1", "rater-2", A, A, "two", 2, None),
        ("2", "rater-1", A, A, "one", 1, C),
        ("2", "rater-2", B, B, "two", 2, C),
        ("3", "rater-1", B, A, "again", 2, None),
        ("3", "rater-2", A, A, "two", 2, None),
    ]
    history = any_desk.rows("history", "id", "rater", "revision", "label", "reason")
    assert len(history) == 7
    assert history[4:6] == [("3", "rater-1", 1, A, ""), ("3", "rater-1", 2, B, "Misread")]
    assert any_desk.rows("rulings", "id", "adjudicator", "ruling_reason") == [
        ("2", "lead", "Neither")
    ]
    guides = dict(any_desk.rows("guides", "version", "text"))
    assert "traceable" in guides[1].lower() and guides[2] == "Look twice.\n"
    assert any_desk.export().startswith("id,round,rater,label,")


@pytest.mark.parametrize("tables", [["labels"], ["history", "rulings"]])
def test_exported_labels_come_back(labelled, any_desk, other_desk, tables, monkeypatch):
    files = {f"{table}.csv": any_desk.export("--table", table) for table in tables}
    columns = ("id", "round", "rater", "label", "first_pass", "note", "ruling", "text", "start")
    columns += (*MARKS, "why_differed")
    expected = any_desk.rows("labels", *columns)
    assert expected[4][-4:-1] == tuple(MARKS.values()) and expected[2][-1] == "slip"
    assert "No new" in any_desk.load(files)
    monkeypatch.delenv("WHICHRUN_DATABASE_URL")
    other_desk.load(files)
    assert other_desk.rows("labels", *columns) == expected


def test_an_archive_brings_back_everything(labelled, any_desk, other_desk, tmp_path, monkeypatch):
    expected = any_desk.export("--table", "history", "--scores")
    any_desk.export(tmp_path / "all.whichrun")
    monkeypatch.delenv("WHICHRUN_DATABASE_URL")
    output("import", tmp_path / "all.whichrun", *other_desk.study)
    assert other_desk.export("--table", "history", "--scores") == expected
    refusal("import", tmp_path / "all.whichrun", *other_desk.study)


def test_scores_leave_only_when_asked_for_and_that_is_recorded(desk, sqlite_study):
    make_round(sqlite_study, items=4, submissions=2)
    label_all(sqlite_study, make_person(sqlite_study))

    def exports():
        return [line for line in audit_log(sqlite_study, None)[0] if line.action == "export"]

    plain = desk.export()
    assert "certified" not in plain and "score" not in plain and exports() == []
    [file] = desk.write({"scored.csv": desk.export("--scores")})
    assert len(exports()) == 1
    coverage = [r["value"] for r in rows_of("validate", file) if r["metric"] == "coverage"]
    assert 0.5 in coverage


def test_practice_and_repeats_are_only_in_the_history(desk, sqlite_study):
    make_round(sqlite_study, items=12, practice=1, repeats=1)
    label_all(sqlite_study, make_person(sqlite_study))
    assert (len(desk.rows("labels", "id")), len(desk.rows("history", "id"))) == (12, 14)


def test_a_sealed_round_is_not_exported_to_its_annotator(sqlite_study):
    make_round(sqlite_study)
    label_all(sqlite_study, make_person(sqlite_study))
    lead = make_person(sqlite_study, "lead", "lead", annotates=True)
    assert export_table(sqlite_study, by=lead).rows == []
    with pytest.raises(Sealed):
        export_table(sqlite_study, round_name="development", by=lead)


def test_the_lead_downloads_what_the_command_writes(desk, sqlite_study, make_app):
    make_round(sqlite_study)
    app = make_app(sqlite_study)
    annotator, lead = signed_in(app, sqlite_study), signed_in(app, sqlite_study, "lead", "lead")
    annotator.label(A)
    download = "/lead/export?table=labels&format=jsonl&scores=on"
    assert lead.get(download).text == desk.export("--format", "jsonl", "--scores") != ""
    assert annotator.get(download).status_code == 403
    assert lead.get("/lead/export?table=raters").status_code == 404


def test_bad_requests(desk, sqlite_study, tmp_path):
    assert json.loads(desk.export("--format", "json")) == []
    assert "no round called 'x'" in refusal("export", "--round", "x", *desk.study)
    assert "cannot be written" in refusal("export", tmp_path / "no" / "a.csv", *desk.study)
    assert "Give --format" in refusal("export", tmp_path / "a.doc", *desk.study)
