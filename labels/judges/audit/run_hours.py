"""Whether longer runs score higher, with agent and task held fixed."""

from typing import Any

import numpy as np
import pandas as pd

from labels.reports.rows import Row, row
from labels.stats.estimates import Estimate, undefined


def run_length_effect(sums: pd.DataFrame, **about: Any) -> list[Row]:
    """OLS of `score` on ln `hours` with agent and task fixed effects, and HC1 errors.

    p and the interval refer to the normal distribution (MacKinnon and White, 1985).
    """
    from statsmodels.regression.linear_model import OLS

    about = {**about, "method": "ols"}
    effects = [name for name in ("agent", "task") if sums[name].notna().any()]
    used = sums.dropna(subset=["score", *effects])
    used = used[used["hours"].astype(float).gt(0)]
    fixed: list[Any] = [
        np.ones(len(used)),
        *(pd.get_dummies(used[name], drop_first=True) for name in effects),
    ]
    design = np.column_stack([np.log(used["hours"].astype(float)), *fixed]).astype(float)
    if obstacle := _ols_obstacle(design, used["score"]):
        return [row("coefficient", undefined(f"The model cannot be fitted: {obstacle}"), **about)]
    fit = OLS(used["score"].to_numpy(float), design).fit(cov_type="HC1")
    absent = " or ".join(name for name in ("agent", "task") if name not in effects)
    note = f"Without fixed effects for {absent}: the files do not give it." if absent else None
    low, high = fit.conf_int()[0]
    coefficient = Estimate(fit.params[0], low, high, "hc1", note)
    if len(used) < len(sums):
        coefficient = coefficient.noting(
            f"{len(sums) - len(used)} submissions lack a score, agent, task or run time above 0."
        )
    results = {"standard_error": fit.bse[0], "p_value": fit.pvalues[0], "r_squared": fit.rsquared}
    return [
        row("coefficient", coefficient, **about),
        *(row(metric, value, **about) for metric, value in results.items()),
        row("submissions", len(used), **about),
    ]


def _ols_obstacle(design: Any, scores: "pd.Series[Any]") -> str | None:
    if not len(design):
        return "no submission has both a score and a run time above 0."
    rank = np.linalg.matrix_rank(design)
    if len(design) <= rank:
        return f"{len(design)} submissions are too few for its terms."
    if rank == np.linalg.matrix_rank(design[:, 1:]):
        return "agent and task fully determine the run hours."
    return "every submission has the same score." if scores.nunique() < 2 else None
