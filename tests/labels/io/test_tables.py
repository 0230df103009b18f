"""Tables as people save them give the clean table's values, or an error that names the row."""

import json

import openpyxl
import pytest
from hypothesis import given, strategies as st

from labels.errors import InputError
from labels.io import headers
from labels.io.ratings import sources
from labels.io.scored import read_scored
from labels.io.table import read_table
from labels.schemes import CLAIMS
from tests.support.commands import output, refusal

CLEAN = "id,rater,label\n1,A,traceable\n1,B,wrong-source\n2,A,not-a-claim\n"
RATINGS = {("1", "A", "traceable"), ("1", "B", "wrong-source"), ("2", "A", "not-a-claim")}


def read_ratings(path):
    return sources.read_ratings([path], CLAIMS.labels).frame


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def triples(path):
    return set(read_ratings(path)[["id", "rater", "label"]].itertuples(index=False, name=None))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace(",", ";").replace("\n", "\r\n") + ";;\r\n",
        CLEAN.replace(",", "\t").replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Ratings, second week\n\n,,\n" + CLEAN.replace("\n1,B", "\n\n1,B"),
        'ID, Annotator, Label\n1, A, Traceable \n1, B, "Wrong Source"\n2, A, NOT_A_CLAIM\n2, B,\n',
        CLEAN + CLEAN,
        "id,A,B,note\n1,traceable,wrong source,traceable\n2,not a claim,,\n",
        ",id,A,B,\n,1,traceable,wrong source,\n,2,not a claim,NA,\n",
        '{"id": 1, "A": "traceable", "B": "wrong_source"}\n\n{"id": 2, "A": "not-a-claim"}\n',
    ],
)
def test_every_way_of_saving_gives_the_same_ratings(saved, content):
    assert triples(saved(content)) == RATINGS


def test_a_column_that_is_no_rater_is_named(saved):
    path = saved("id,paper,A,B,C\n1,first,traceable,traceable,T\n")

    assert "Columns not read as raters: C, paper." in output("agree", path)


def test_a_workbook_with_a_title_and_other_sheets(tmp_path):
    rows = [["Ratings"], [], ["Id", "A", "B"], [1, "Traceable", "Wrong source"], [2, "Not a claim"]]

    assert triples(workbook(tmp_path / "t.xlsx", notes=[["Read", "me"]], data=rows)) == RATINGS
    with pytest.raises(InputError, match="several sheets"):
        read_ratings(workbook(tmp_path / "t.xlsx", one=rows, two=rows))


@pytest.mark.parametrize("form", ["csv", "jsonl", "xlsx"])
def test_ids_and_text_never_turn_into_numbers_or_gaps(saved, tmp_path, form):
    ids, texts = (
        ["007", "7", "7.0", "1e3", "9007199254740993"],
        ["NA", "N/A", "None", "null", "0.90"],
    )
    rows = [["id", "text"], *map(list, zip(ids, texts, strict=True))]
    if form == "xlsx":
        path = workbook(tmp_path / "t.xlsx", data=rows)
    elif form == "csv":
        path = saved("\n".join(map(",".join, rows)))
    else:
        path = saved("\n".join(json.dumps({"id": i, "text": t}) for i, t in rows[1:]), "t.jsonl")

    table = read_table(path, ["id", "text"])

    assert (table.names("id").tolist(), table.names("text").tolist()) == (ids, texts)


def test_a_spreadsheets_csv_with_a_quoted_line_break(saved):
    table = read_table(saved('\ufeffid;text;n\r\n1;"a;\r\nb ±";2\r\n2;c;3\r\n;;\r\n'), ["id"])

    assert table.frame.to_dict("list") == {
        "id": ["1", "2"],
        "text": ["a;\r\nb ±", "c"],
        "n": ["2", "3"],
    }


@pytest.mark.parametrize(
    ("separator", "cells", "values"),
    [
        (";", ["0,12", "1,234", "1.234,5"], [0.12, 1.234, 1234.5]),
        (";", ["1,234", "2"], [1.234, 2]),
        (",", ['"0,5"', '"7,077"'], [0.5, 7.077]),
        (",", ['"1,234"', "0.5", "1 000.5"], [1234, 0.5, 1000.5]),
        (",", ["−0.5", "1E-3", "12%", "7.077"], [-0.5, 0.001, 0.12, 7.077]),
    ],
)
def test_numbers_as_people_write_them(saved, separator, cells, values):
    text = "\n".join(f"x{separator}{cell}" for cell in ["n", *cells])

    assert read_table(saved(text), ["n"]).numbers("n").tolist() == pytest.approx(values)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "3,A,tracable\n", "row 5: label is 'tracable'"),
        (
            "Title\n\n" + CLEAN + "1,B,not found\n",
            "row 7: id '1', rater 'B', pass 'final' is also in row 5",
        ),
        ("id,A,B\n1,traceable,traceable\n2,traceable,maybe\n", "row 3: B is 'maybe'"),
        ("id,A,B,C\n1,traceable,traceable,tracable\n", "row 2: C is 'tracable'"),
        (CLEAN + ",A,traceable\n", "row 5: id is empty"),
        (CLEAN + "3,a,traceable\n", "differ only in letter case"),
        (CLEAN + "3,A,traceable,sure\n", "row 5: it has 4 cells"),
        (CLEAN + '3,"A,traceable\n4,A,traceable\n', "row 5: a quotation mark"),
        ("id,rater,label,pass\n1,A,traceable,third\n", "row 2: pass is 'third'"),
        ("id,rater,label,Label\n1,A,traceable,not-found\n", "two columns for 'label'"),
        ("id,label\n1,traceable\n", "needs the columns id, rater and label"),
        ("a,b\n1,2\n", "no column called id"),
        ("id,rater,label\n", "holds no labels"),
        ("\n\n", "is empty"),
        ((CLEAN + "3,±,traceable\n").encode("cp1252"), "line 5: the text is not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (b"PK\x03\x04 cut short", "not a readable xlsx"),
        ('{"id": 1, "A": "traceable"}\n{"id": 2,\n', "line 2: this is not JSON"),
        ('{"id": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_unusable_ratings_are_refused_with_the_cause(saved, content, message):
    assert message in refusal("agree", saved(content))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2,a,traceable,high,0.1,1", "row 3: published_score is 'high'"),
        ("2,a,traceable,inf,0.1,1", "has to be a number"),
        ("2,a,traceable,0.5,9,1", "cannot be above 1"),
        ("2,a,traceable,0.5,0.1,-1", "cannot be below 0"),
        ("2,a,traceable,0.5,0.1,", "row 3: weight is empty"),
        ('2,a,traceable,0.5,0.1,"1,234"', "decimals or thousands"),
        ("1,a,not-found,0.5,0.1,1", "also in row 2"),
    ],
)
def test_unusable_scores_are_refused_with_the_row(saved, row, message):
    with pytest.raises(InputError, match=message):
        read_scored(saved(f"id,submission,label,S,p,weight\n1,a,traceable,0.5,0.1,1\n{row}\n"))


def test_the_end_of_a_code_block_is_no_row(saved):
    assert read_table(saved("```csv\nid,n\n1,2\n```\n"), ["id"]).names("id").tolist() == ["1"]


def test_a_json_file_that_is_no_table_is_not_called_damaged(saved):
    assert "one JSON object" in refusal("agree", saved(json.dumps({"a": 1}, indent=1), "a.json"))


def test_too_large_a_table_is_refused(saved, monkeypatch):
    monkeypatch.setattr(headers, "MAX_CELLS", 8)

    with pytest.raises(InputError, match="more than 8 cells"):
        read_ratings(saved(CLEAN))


@given(st.lists(st.sampled_from([*',;\t"\n\r {}[]:\0é1', "id", "rater", "label", "traceable"])))
def test_any_text_gives_ratings_or_a_message(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(("id,rater,label\n" * (len(pieces) % 2) + "".join(pieces)).encode())
    try:
        assert set(read_ratings(path)["label"]) == {"traceable"}
    except InputError as error:
        assert "any.csv" in str(error)
