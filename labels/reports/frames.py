"""`agree` and `validate` for a notebook: files or data frames in, one tidy data frame out."""

from collections.abc import Sequence

import pandas as pd

from labels.errors import InputError
from labels.io.ratings.sources import read_ratings
from labels.io.table import Source
from labels.reports.agreement.summary import ratings_report
from labels.reports.validation.answers import (
    DEFAULT_TARGET,
)
from labels.reports.validation.scored_table import Points, scored_report
from labels.schemes import CLAIMS
from labels.stats.reference import ADJUDICATED, MAJORITY, choose_reference
from labels.stats.rules import (
    MODEL_MARK,
)
from labels.stats.shares.intervals import DEFAULT_SEED


def agree(
    ratings: Source | list[Source], *, labels: Sequence[str] | None = None, seed: int = DEFAULT_SEED
) -> pd.DataFrame:
    """What `whichrun agree` prints, one statistic a row, from data frames or files.

    `labels` names the labels. Without it they are the four for claims, or else the table's own.

    >>> wide = pd.DataFrame({"id": [1, 2, 3, 4], "one": list("AABB"), "two": list("ABBB")})
    >>> rows = agree(wide, labels=["A", "B"])
    >>> rows.query("table == 'agreement' and metric == 'kappa'")["value"].tolist()
    [0.5]
    """
    sources = ratings if isinstance(ratings, list) else [ratings]
    return ratings_report(sources, labels, seed).frame()


def validate(
    scored: Source,
    points: Points = None,
    *,
    point: str | None = None,
    target: float = DEFAULT_TARGET,
    discrepancy_target: float | None = None,
    seed: int = DEFAULT_SEED,
) -> pd.DataFrame:
    """What `whichrun validate` prints, one statistic a row, from a data frame or a file.

    `point` names the point that others are compared with, and `target` its required precision.
    `discrepancy_target` asks whether at least that share of the discrepancies are errors.

    >>> scored = pd.DataFrame(
    ...     {"id": [1, 2, 3], "submission": list("aab"), "weight": [3, 1, 4], "S": 0.5, "p": 0.09,
    ...      "label": ["traceable", "wrong-source", "traceable"]}
    ... )
    >>> rows = validate(scored).query("table == 'operating_points' and method == 'strict'")
    >>> rows.query("metric == 'precision'")["value"].tolist()  # (3 + 4) / 8
    [0.875]
    """
    return scored_report(scored, points, point, target, seed, discrepancy_target).frame()


def reference_labels(ratings: Source, rule: str = MAJORITY) -> pd.DataFrame:
    """One label for each claim, from a table that `agree` reads, to set before `validate`.

    `rule` is majority, agreed or a rater's name. Claims that it gives no label are left out.

    >>> wide = pd.DataFrame({"id": [1, 2], "one": "traceable", "two": ["Traceable", "not found"]})
    >>> reference_labels(wide, "agreed").to_dict("records")
    [{'id': '1', 'label': 'traceable'}]
    """
    if rule == ADJUDICATED:
        raise InputError("A table of ratings holds no rulings. Use majority, agreed or a name.")
    given = read_ratings([ratings], CLAIMS.labels).frame
    people = given[~given["rater"].str.endswith(MODEL_MARK)]
    labels = choose_reference(people.assign(id=people["item"]), rule)
    items = people.drop_duplicates("item").set_index("item").filter(["round", "id"])
    return items.join(labels, how="inner").reset_index(drop=True)
