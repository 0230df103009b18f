import pandas as pd
import pytest

import labels
from tests.support.commands import output, rows_of
from tests.support.published import expected, load_figures, reproduce


@pytest.fixture(scope="module")
def file_rows(shared):
    data = shared / "study"
    points = ("--points", data / "operating_points.json")
    return rows_of("validate", data / "scored.csv", *points) + rows_of(
        "agree", data / "ratings.csv"
    )


def test_every_figure_is_reproduced_from_the_files(shared, file_rows):
    agreed = labels.reference_labels(shared / "study/ratings.csv", "agreed")
    scored = pd.read_csv(shared / "study/scored.csv")
    table = labels.validate(scored.drop(columns="label").merge(agreed, how="left"))
    agreed_rows = [row.dropna().to_dict() for _, row in table.iterrows()]
    figures = load_figures(shared)

    found = {name: reproduce(name, file_rows, agreed_rows) for name in figures}

    assert len(figures) == 228
    assert found == {name: expected(name, value) for name, value in figures.items()}


@pytest.fixture(scope="module")
def imported(shared, tmp_path_factory):
    study = ("--study", tmp_path_factory.mktemp("imported"))
    output("import", shared / "study", *study)
    return study


def test_every_figure_is_reproduced_by_a_report_after_import(shared, imported):
    rows = rows_of("report", *imported)
    agreed_rows = rows_of("report", "--reference", "agreed", *imported)
    figures = load_figures(shared)

    found = {name: reproduce(name, rows, agreed_rows) for name in figures}

    assert found == {name: expected(name, value) for name, value in figures.items()}
    assert {row["status"] for row in rows if "status" in row} == {"exploratory"}


@pytest.mark.parametrize("table", ["labels", "history"])
def test_agreement_on_an_export_equals_the_published_agreement(imported, tmp_path, table):
    output("export", tmp_path / "export.csv", "--table", table, *imported)

    rows = rows_of("agree", tmp_path / "export.csv")

    kappas = {
        (row["raters"], row["pass"]): round(row["value"], 4)
        for row in rows
        if (row["metric"], row.get("labels")) == ("kappa", "all")
    }
    assert (kappas["A, B", "first"], kappas["A, B", "final"]) == (0.7451, 0.8917)
    assert kappas["A, llm (model-labelled)", "final"] == 0.5457
    assert kappas.get(("A, A again", "first")) == (0.5575 if table == "history" else None)
    assert {r["value"] for r in rows if (r["table"], r["metric"]) == ("all_raters", "items")} == {
        48
    }
