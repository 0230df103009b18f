"""Ways of accepting a claim: operating points, their parts, model raters, and both together."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

from labels.errors import InputError
from labels.schemes import TRACEABLE
from labels.stats.shares.designs import Flags, Floats

MODEL_MARK = "(model-labelled)"
RESULT = "result"


@dataclass(frozen=True, slots=True)
class Point:
    """Accepts a claim whose score is above 0 and at least `tau`, with a p of at most `rho`."""

    name: str
    scorer: str
    tau: float
    rho: float
    frozen_at: datetime | None = None

    def describe(self) -> str:
        return f"{self.name} (scorer {self.scorer}, τ {self.tau:g}, ρ {self.rho:g})"


# The checker's own τ and ρ, which this package cannot import. A test keeps the two alike.
USUAL_POINTS = {
    "published": {"strict": (0.12, 0.1), "balanced": (0.0, 0.1), "broad": (0.0, 0.2)},
    "rival": {"strict": (0.5, 0.1), "balanced": (0.25, 0.1), "broad": (0.05, 0.2)},
    "embedding": {
        "strict": (0.45, 0.1),
        "balanced": (0.28, 0.1),
        "broad": (0.28, 0.2),
        "no-decoys": (0.45, 1.0),
    },
}


def usual_points(scorers: Sequence[str]) -> list[Point]:
    """The built-in points of the first scorer that is among these, or else the published ones."""
    scorer = next((name for name in USUAL_POINTS if name in scorers), "published")
    return [Point(name, scorer, *at) for name, at in USUAL_POINTS[scorer].items()]


@dataclass(frozen=True, eq=False)
class Rule:
    """For each claim and for its held-out decoy: 1 if accepted, 0 if not, NaN if not scored."""

    name: str
    claims: Floats
    decoys: Floats | None = None
    point: Point | None = None
    by_model: bool = False


def column(claims: pd.DataFrame, name: str) -> Floats:
    """A column of numbers or flags as floats, all NaN if the table does not have it."""
    if name not in claims:
        return np.full(len(claims), np.nan)
    return claims[name].to_numpy(dtype=float, na_value=np.nan)


def flagged(claims: pd.DataFrame) -> Flags:
    """Whether the checker names a discrepancy."""
    return np.equal(column(claims, "discrepancy"), 1)


def set_aside(claims: pd.DataFrame) -> Flags:
    """Whether the checker takes the number for something other than a result."""
    roles = claims.reindex(columns=["role"])["role"]
    return (roles.notna() & (roles != RESULT)).to_numpy()


def uncertifiable(scores: Floats, discrepancies: Floats) -> Floats:
    """A claim with a discrepancy is never certified, so its score counts as 0."""
    return np.where(discrepancies == 1, 0 * scores, scores)


def scorers_in(claims: pd.DataFrame) -> list[str]:
    names = [name.removesuffix("_score") for name in claims.columns if name.endswith("_score")]
    return [name for name in names if not name.endswith("_decoy")]


def model_raters_in(claims: pd.DataFrame) -> list[str]:
    return [name.removesuffix("_label") for name in claims.columns if name.endswith("_label")]


def accepts(scores: Floats, p: Floats, tau: float, rho: float) -> Floats:
    """A point's answers. With `rho` at 1 there is no decoy test, and p is not needed.

    >>> accepts(np.array([0.2, 0.2, 0, np.nan]), np.array([0.1, 0.5, 0.1, 0.1]), 0, 0.1).tolist()
    [1.0, 0.0, 0.0, nan]
    """
    scored = (scores > 0) & (scores >= tau)
    if rho >= 1:
        return np.where(np.isnan(scores), np.nan, scored)
    return np.where(np.isnan(scores) | (scored & np.isnan(p)), np.nan, scored & (p <= rho))


def point_rule(claims: pd.DataFrame, point: Point) -> Rule:
    claimed, decoys = (
        accepts(column(claims, f"{at}_score"), column(claims, f"{at}_p"), point.tau, point.rho)
        for at in (point.scorer, f"{point.scorer}_decoy")
    )
    return Rule(point.name, claimed, decoys, point)


def match_rules(claims: pd.DataFrame, scorer: str) -> list[Rule]:
    """Accepting any claim whose value occurs, and any whose value occurs outside bulk data."""
    rules = []
    for name, flag in (("value match", "occurs"), ("non-bulk match", "matched")):
        # Matching comes before scoring, so any scorer's flags will do.
        for source in (scorer, *scorers_in(claims)):
            found = column(claims, f"{source}_{flag}")
            if not np.isnan(found).all():
                rules.append(Rule(name, found, column(claims, f"{source}_decoy_{flag}")))
                break
    return rules


def ablation_rules(claims: pd.DataFrame, point: Point) -> list[Rule]:
    """The steps from a bare value match up to the point."""
    parts = (
        Point("score alone", point.scorer, point.tau, 1),
        Point("decoys alone", point.scorer, 0, point.rho),
    )
    scored = [point_rule(claims, step) for step in (*parts, point)]
    return [*match_rules(claims, point.scorer), *scored]


def model_rule(claims: pd.DataFrame, rater: str) -> Rule:
    labels = claims[f"{rater}_label"]
    answers = np.where(labels.isna(), np.nan, labels == TRACEABLE)
    return Rule(f"{rater} {MODEL_MARK}", answers, by_model=True)


def both_accept(first: Rule, second: Rule) -> Rule:
    return Rule(f"{first.name} and {second.name}", first.claims * second.claims, by_model=True)


def find_point(points: Sequence[Point], name: str | None) -> Point:
    """The point of that name. With no name: the one called strict, or else the first."""
    if name is None:
        return next((point for point in points if point.name == "strict"), points[0])

    for point in points:
        if point.name == name:
            return point
    names = ", ".join(point.name for point in points)
    raise InputError(f"There is no operating point called {name!r}. Choose one of: {names}.")
