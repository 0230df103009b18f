"""Trying thresholds. Callers pass the tune split, and nothing else."""

import numpy as np
import pandas as pd

from labels.schemes import NOT_A_CLAIM, TRACEABLE
from labels.stats.rules import Point, column
from labels.stats.sampling import TUNE

# A decoy p-value is a multiple of 1/11 or near it; each of these lets one more decoy tie.
RHOS = (0.1, 0.2, 0.3, 0.4, 0.5, 1.0)


def tune_split(claims: pd.DataFrame) -> pd.DataFrame:
    return claims[claims["split"] == TUNE] if "split" in claims else claims.iloc[:0]


def threshold_curve(
    claims: pd.DataFrame, scorer: str, rhos: tuple[float, ...] = RHOS
) -> pd.DataFrame:
    """Weighted precision and recall at each ρ, for every τ at which they change.

    >>> claims = pd.DataFrame(
    ...     {"label": ["traceable", "not-found", "traceable"], "weight": [1.0, 1.0, 2.0],
    ...      "x_score": [0.9, 0.5, 0.2], "x_p": 0.09}
    ... )
    >>> threshold_curve(claims, "x", (0.1,))[["tau", "precision"]].to_numpy().tolist()
    [[0.9, 1.0], [0.5, 0.5], [0.2, 0.75]]
    """
    scores, p = column(claims, f"{scorer}_score"), column(claims, f"{scorer}_p")
    real = (claims["label"] != NOT_A_CLAIM).to_numpy() & ~np.isnan(scores)
    weights = claims["weight"].to_numpy(float)
    right = weights * (real & (claims["label"] == TRACEABLE).to_numpy())
    # Rounded down, so that a τ can be typed and still takes in the claim that it came from.
    rounded = np.round(scores, 4)
    taus = np.where(rounded > scores, np.round(rounded - 1e-4, 4), rounded)
    steps = pd.DataFrame({"tau": taus, "weight": weights, "right": right, "accepted": 1})
    curves = []
    for rho in rhos:
        passing = real & (scores > 0) & ((p <= rho) | (rho >= 1))
        sums = steps[passing].groupby("tau").sum().sort_index(ascending=False).cumsum()
        rates = {"precision": sums["right"] / sums["weight"], "recall": sums["right"] / right.sum()}
        curves.append(sums[["accepted"]].assign(rho=rho, **rates).reset_index())
    return pd.concat(curves, ignore_index=True).dropna()


def best_point(
    claims: pd.DataFrame, scorer: str, precision: float, rhos: tuple[float, ...] = RHOS
) -> Point | None:
    """The point with the most recall among those whose weighted precision reaches `precision`.

    Ties go to the higher precision and then to the stricter thresholds. None if no point does.
    """
    curve = threshold_curve(claims, scorer, rhos).round({"precision": 12, "recall": 12})
    good = curve[(curve["precision"] >= precision) & (curve["recall"] > 0)]
    if good.empty:
        return None
    order = ["recall", "precision", "rho", "tau"]
    best = good.sort_values(order, ascending=[False, False, True, False]).iloc[0]
    return Point(f"{scorer} tuned", scorer, float(best["tau"]), float(best["rho"]))
