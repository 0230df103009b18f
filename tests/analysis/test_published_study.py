import pandas as pd
import pytest

import labels
from tests.analysis.commands import rows_of
from tests.analysis.published import expected, load_figures, reproduce


@pytest.fixture(scope="module")
def file_rows(shared):
    data = shared / "study"
    points = ("--points", data / "operating_points.json")
    return rows_of("validate", data / "scored.csv", *points) + rows_of(
        "agree", data / "ratings.csv"
    )


def test_every_figure_is_reproduced_from_the_files(shared, file_rows):
    agreed = labels.reference_labels(labels.read_ratings(shared / "study/ratings.csv"), "agreed")
    scored = pd.read_csv(shared / "study/scored.csv")
    table = labels.validate(scored.assign(label=scored["id"].map(agreed)))
    agreed_rows = [row.dropna().to_dict() for _, row in table.iterrows()]
    figures = load_figures(shared)

    found = {name: reproduce(name, file_rows, agreed_rows) for name in figures}

    assert len(figures) == 228
    assert found == {name: expected(name, value) for name, value in figures.items()}
