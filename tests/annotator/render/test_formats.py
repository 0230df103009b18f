import base64
import csv
import io
import re
from xml.etree import ElementTree

import pytest

from annotator.render.cells import spreadsheet_safe
from annotator.render.grids import lay_out
from labels.reports.rows import Section, row
from labels.stats.estimates import Estimate, undefined
from tests.support.commands import output, rows_of

NAME = "=1+1 <script>$x_1$ \\input{a} & 5% \x1b[31m"


@pytest.fixture(scope="module")
def ratings(tmp_path_factory):
    path = tmp_path_factory.mktemp("formats") / "ratings.csv"
    lines = [["id", NAME, "other"], [1, "traceable", "not-found"], [2, "not-found", "traceable"]]
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(lines)
    return path


def test_formulas_are_inert_and_negative_numbers_are_not_touched():
    cells = ["=1+1", "-see table", " @x", "\t1", "-0.02", -0.02, "plain"]

    safe = ["'=1+1", "'-see table", "' @x", "'\t1", "-0.02", -0.02, "plain"]
    assert list(map(spreadsheet_safe, cells)) == safe


def test_csv_has_the_rows_of_json_and_no_formula(ratings):
    rows = rows_of("agree", ratings)

    lines = list(csv.DictReader(io.StringIO(output("agree", ratings, "--format", "csv"))))

    assert [float(line["value"]) if line["value"] else None for line in lines] == [
        each["value"] for each in rows
    ]
    assert -1 in [each["value"] for each in rows]
    assert rows[0]["raters"] == f"{NAME}, other"
    assert lines[0]["raters"] == f"'{NAME}, other"


def test_text_has_no_control_code(ratings):
    text = output("agree", ratings)

    assert "\x1b" not in text
    assert "<script>$x_1$" in text
    assert "-1.000" in text


def test_latex_keeps_names_as_text_and_its_columns_straight(ratings):
    text = output("agree", ratings, "--format", "latex")

    assert r"\$x\_1\$ {\textbackslash}input\{a\} \& 5\%" in text
    tables = re.findall(r"\\begin\{longtable\}([^\n]+)(.*?)\\end\{longtable\}", text, re.S)
    assert len(tables) == 5
    for columns, body in tables:
        lines = [line for line in body.splitlines() if r" \\" in line and "caption" not in line]
        assert {line.count(" & ") + 1 for line in lines} == {columns.count("p{")}


def test_html_stands_alone_and_keeps_names_as_text(ratings):
    page = output("agree", ratings, "--format", "html")

    assert "<script" not in page
    assert "&lt;script&gt;" in page
    [source] = re.findall(r'(?:src|href)="([^"]*)"', page)
    image = ElementTree.fromstring(
        base64.b64decode(source.removeprefix("data:image/svg+xml;base64,"))
    )
    assert "<script>$x_1$" in "".join(image.itertext())
    assert "seed 0" in page
    assert page == output("agree", ratings, "--format", "html")


def test_a_table_shows_every_row_once_with_its_note():
    rows = [
        row("recall", Estimate(0.5, 0.1, 0.9, "one"), subset="a", method="m"),
        row("recall", Estimate(0.5, 0.2, 0.8, "two"), subset="a", method="m"),
        row("recall", undefined("Why."), subset="b", method="m"),
    ]

    grid = lay_out(Section("t", "T", rows))

    assert (grid.stub, grid.common, grid.notes) == (["subset", "interval"], "method: m", ["Why."])
    assert [(cell.value, cell.interval, cell.note) for _, [cell] in grid.lines] == [
        ("0.500", "[0.100, 0.900]", None),
        ("0.500", "[0.200, 0.800]", None),
        ("undefined", "", 1),
    ]
