"""Reports on plain tables, for the commands and for notebooks."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

import pandas as pd

from labels.errors import InputError
from labels.io.points import read_points
from labels.io.rating_files import read_ratings
from labels.io.scored import read_scored
from labels.io.table import Source
from labels.plurals import counted
from labels.reports import methods
from labels.reports.agreement import Ratings
from labels.reports.agreement_summary import agreement_report
from labels.reports.answers import (
    DEFAULT_TARGET,
    answer,
    answer_report,
    discrepancy_answer,
    require_target,
)
from labels.reports.rows import Report, merge_reports
from labels.reports.validation import Validation
from labels.reports.validation_summary import validation_report
from labels.schemes import CLAIMS
from labels.stats.intervals import DEFAULT_SEED
from labels.stats.reference import ADJUDICATED, MAJORITY, choose_reference
from labels.stats.rules import (
    MODEL_MARK,
    Point,
    Rule,
    column,
    find_point,
    scorers_in,
    uncertifiable,
    usual_points,
)

Points = Sequence[Point] | str | PathLike[str] | None


def agree(
    ratings: Source, *, labels: Sequence[str] | None = None, seed: int = DEFAULT_SEED
) -> pd.DataFrame:
    """What `whichrun agree` prints, one statistic a row, from a data frame or a file.

    `labels` names the labels. Without it they are the four for claims, or else the table's own.

    >>> wide = pd.DataFrame({"id": [1, 2, 3, 4], "one": list("AABB"), "two": list("ABBB")})
    >>> rows = agree(wide, labels=["A", "B"])
    >>> rows.query("table == 'agreement' and metric == 'kappa'")["value"].tolist()
    [0.5]
    """
    return ratings_report([ratings], labels, seed).frame()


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


def ratings_report(sources: Sequence[Source], labels: Sequence[str] | None, seed: int) -> Report:
    files = read_ratings(sources, labels)
    ratings = Ratings(files.frame.assign(id=files.frame["item"]), files.scheme)
    parts = [
        agreement_report([ratings], seed),
        Report(summary=files.notes),
        methods.repeating(seed),
    ]
    return replace(merge_reports("Agreement", parts), front=())


def scored_report(
    source: Source,
    points: Points,
    point: str | None,
    target: float,
    seed: int,
    discrepancy_target: float | None = None,
) -> Report:
    require_target(target, discrepancy_target)
    scored = _without_certified_discrepancies(read_scored(source))
    chosen = (read_points(points) if isinstance(points, str | PathLike) else points) or []
    # Discrepancies can be measured with no score at all.
    if not chosen and (point or scorers_in(scored) or "discrepancy" not in scored):
        chosen = usual_points(scorers_in(scored))
    _check_scores(scored, chosen)
    claims, unlabelled = scored[scored["label"].notna()], scored[scored["label"].isna()]
    if claims.empty:
        raise InputError("No claim in the table has a label. Fill in its label column.")
    primary = find_point(chosen, point) if chosen else None
    found = Validation(claims, chosen, primary, seed, unlabelled)
    asked = found.outcomes(found.held_out, found.points[primary]) if primary else None
    answers = [answer(asked, target)] if asked else []
    if discrepancy_target:
        answers.append(discrepancy_answer(found.whole, discrepancy_target))
    summary = [
        asked and _against_verdicts(claims, asked.rule),
        f"Left out for want of a label: {counted(len(unlabelled), 'claim')}."
        if len(unlabelled)
        else None,
    ]
    weights = "equal" if claims["weight"].nunique() == 1 else "those of the table, as given"
    sample = (
        f"The reference was the table's label column: {counted(len(claims), 'claim')} from "
        f"{counted(claims['submission'].nunique(), 'submission')}. The weights were {weights}."
    )
    own = Report(
        summary=[paragraph for paragraph in summary if paragraph],
        methods=[f"{sample} {methods.describe_points(chosen)}" if chosen else sample],
    )
    parts = [
        answer_report(answers),
        own,
        validation_report(found, asked, target),
        methods.repeating(seed),
    ]
    return merge_reports("Operating points against labels", parts)


def _without_certified_discrepancies(scored: pd.DataFrame) -> pd.DataFrame:
    """The discrepancies are rival's, or those of the table's only scorer."""
    scorers = scorers_in(scored)
    own = [f"{name}_score" for name in scorers if name == "rival" or len(scorers) == 1]
    flags = column(scored, "discrepancy")
    return scored.assign(**{name: uncertifiable(column(scored, name), flags) for name in own})


def _against_verdicts(claims: pd.DataFrame, rule: Rule) -> str | None:
    """A column of scores does not say whose they are, and each scorer has its own scale."""
    if "verdict" not in claims or rule.point is None:
        return None
    verdicts = claims["verdict"].str.casefold()
    refused = verdicts.isin(["unattributed", "untraced"])
    differing = ((rule.claims == 1) & refused) | ((rule.claims == 0) & (verdicts == "certified"))
    if not differing.any():
        return None
    return (
        f"The table's verdict column differs from {rule.point.describe()} on "
        f"{counted(int(differing.sum()), 'claim')}. If its scores are another scorer's, name "
        "their columns after it, as in rival_score and rival_p."
    )


def _check_scores(claims: pd.DataFrame, points: Sequence[Point]) -> None:
    for point in points:
        for part, short in (("score", "S"), ("p", "p"))[: 1 if point.rho >= 1 else 2]:
            name = f"{point.scorer}_{part}"
            if name not in claims or claims[name].isna().all():
                wanted = f"{short} (or {name})" if point.scorer == "published" else name
                raise InputError(
                    f"The point {point.name!r} needs values in a column called {wanted}. Add them, "
                    "or give other points. The table has scores of: "
                    f"{', '.join(scorers_in(claims)) or 'no scorer'}."
                )
