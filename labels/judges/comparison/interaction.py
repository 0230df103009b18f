"""Whether the gap between two judges differs by group. A model that cannot be fitted says why."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from labels.reports.rows import Row, row
from labels.stats.estimates import Estimate, undefined

FEW_CLUSTERS = 40
MAX_VERDICTS = 2_000_000


def judge_by_group_effect(pairs: pd.DataFrame, **about: Any) -> list[Row]:
    """A logistic GEE of failure on judge, group and judge × group (Liang and Zeger, 1986).

    `pairs` has a row for each submission: `group`, `counted`, `failed` and `failed_other`. The
    working correlation is exchangeable within a submission, and the errors are robust.
    """
    about = {**about, "method": "gee"}
    groups = sorted(pairs["group"].unique())
    fit = _gee_obstacle(pairs) or _fit_gee(pairs, groups)
    if isinstance(fit, str):
        reason = undefined(f"The model cannot be fitted: {fit}")
        return [row("p_value", reason, **about, term="judge × group")]
    terms = ["intercept", *(f"group {name}" for name in groups[1:])]
    terms += [f"judge, in {groups[0]}", *(f"judge × {name}" for name in groups[1:])]
    rows = []
    for term, value, limits, p in zip(terms, fit.params, fit.conf_int(), fit.pvalues, strict=True):
        odds = Estimate(value, limits[0], limits[1], "robust")
        rows += [row("log_odds", odds, **about, term=term), row("p_value", p, **about, term=term)]
    joint = fit.wald_test(np.eye(len(terms))[len(groups) + 1 :], scalar=True)
    few = f"With under {FEW_CLUSTERS} submissions, robust errors tend to make p too small."
    p_value = Estimate(float(joint.pvalue), note=few if len(pairs) < FEW_CLUSTERS else None)
    return [*rows, row("p_value", p_value, **about, term="judge × group")]


def _gee_obstacle(pairs: pd.DataFrame) -> str | None:
    if pairs["group"].nunique() < 2:
        return "it takes submissions from two groups."
    if pairs["counted"].sum() > MAX_VERDICTS:
        return f"it takes at most {MAX_VERDICTS:,} criteria."
    for name, group in pairs.groupby("group"):
        if len(group) < 2:
            return f"{name} has one submission, and robust errors need two in each group."
        if {0, group["counted"].sum()} & {group["failed"].sum(), group["failed_other"].sum()}:
            return f"a judge fails none or all of the criteria of {name}, so its odds are infinite."
    if pairs["failed"].eq(pairs["failed_other"]).all():
        return "the judges fail as many criteria as each other in every submission."
    return None


def _fit_gee(pairs: pd.DataFrame, groups: list[str]) -> Any:
    from statsmodels.genmod.cov_struct import Exchangeable
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_estimating_equations import GEE

    # The model treats a submission's criteria alike, so counts give back all that it needs.
    failed, other, counted = (
        pairs[name].to_numpy(int) for name in ("failed", "failed_other", "counted")
    )
    sizes = np.column_stack([failed, counted - failed, other, counted - other]).ravel()
    outcome, second = (
        np.repeat(np.tile(cell, len(pairs)), sizes) for cell in ([1, 0, 1, 0], [0, 0, 1, 1])
    )
    cluster = np.repeat(np.arange(len(pairs)), 2 * counted)
    base = np.column_stack([np.ones(len(pairs)), *(pairs["group"].eq(g) for g in groups[1:])])
    design = np.hstack([base[cluster], base[cluster] * second[:, None]])
    model = GEE(outcome, design, cluster, family=Binomial(), cov_struct=Exchangeable())
    with warnings.catch_warnings(action="ignore"):  # What they warn of is tested below.
        try:
            fit = model.fit()
        except (np.linalg.LinAlgError, ValueError) as error:
            return f"its equations have no solution ({error})."
    if fit is None or not fit.converged or not np.isfinite(fit.cov_params()).all():
        return "it did not converge."
    if np.linalg.matrix_rank(fit.cov_params()) < design.shape[1]:
        return "the submissions of a group vary too little to estimate its errors."
    return fit
