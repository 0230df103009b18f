"""The report on a plain table of scored claims."""

from collections.abc import Sequence
from os import PathLike

import pandas as pd

from labels.errors import InputError
from labels.io.points import read_points
from labels.io.scored import read_scored
from labels.io.table import Source
from labels.plurals import counted
from labels.reports import methods
from labels.reports.rows import Report, merge_reports
from labels.reports.validation.answers import (
    answer,
    answer_report,
    discrepancy_answer,
    require_target,
)
from labels.reports.validation.labelled_claims import Validation
from labels.reports.validation.summary import validation_report
from labels.stats.rules import (
    Point,
    Rule,
    column,
    find_point,
    scorers_in,
    uncertifiable,
    usual_points,
)

Points = Point | Sequence[Point] | str | PathLike[str] | None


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
    chosen = _listed(points)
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


def _listed(points: Points) -> list[Point]:
    if isinstance(points, str | PathLike):
        return read_points(points)
    listed = [points] if isinstance(points, Point) else list(points or ())
    if not all(isinstance(point, Point) for point in listed):
        raise InputError("points takes labels.Point objects, or the path of a file of points.")
    if len({point.name for point in listed}) < len(set(listed)):
        raise InputError("Two of the points have the same name. Give each its own.")
    return listed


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
