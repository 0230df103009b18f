"""Whether two judges put the agents in the same order."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import kendalltau

from labels.reports.rows import Row, Section, row
from labels.stats.estimates import undefined


def ranking_sections(agents: pd.DataFrame, first: str, second: str) -> list[Section]:
    ranks = list(_rank_rows(agents, first, second))
    holds = list(_ranking_rows(agents, {"judge": first, "other_judge": second}))
    return [
        Section("ranking", "Ranking of agents", ranks, across=("judge", "metric")),
        Section("ranking_holds", "Does the ranking hold?", holds),
    ]


def ranking_sentences(agents: pd.DataFrame) -> Iterator[str]:
    if len(agents) > 1 and agents.nunique().min() > 1:
        count = _reversals(agents)
        yield (
            f"The ranking of agents does not hold: {count} of their pairs change order."
            if count
            else "The ranking of agents holds: no two of them change order."
        )


def agent_scores(pairs: pd.DataFrame) -> pd.DataFrame:
    means = pairs.groupby("agent")[["score", "score_other"]].mean().astype(float).round(10)
    return means.sort_values("score", ascending=False, kind="stable")


def _rank_rows(agents: pd.DataFrame, first: str, second: str) -> Iterator[Row]:
    for judge, column in ((first, "score"), (second, "score_other")):
        ranks = agents[column].rank(method="min", ascending=False)
        for agent, score, rank in zip(agents.index, agents[column], ranks, strict=True):
            yield row("mean_score", score, agent=agent, judge=judge)
            yield row("rank", int(rank), agent=agent, judge=judge)


def _reversals(agents: pd.DataFrame) -> int:
    """The pairs of agents that the judges put in opposite orders."""
    first, second = (np.subtract.outer(v, v) for v in agents.to_numpy().T)
    return int((first * second < 0).sum() // 2)


def _ranking_rows(agents: pd.DataFrame, about: dict[str, Any]) -> Iterator[Row]:
    if len(agents) < 2 or agents.nunique().min() < 2:
        reason = "It takes two agents whose scores differ. Give each submission's agent."
        yield row("ranking_holds", undefined(reason), **about)
        return
    yield row("ranking_holds", not _reversals(agents), **about)
    yield row("reversed_pairs", _reversals(agents), **about)
    yield row("pairs", len(agents) * (len(agents) - 1) // 2, **about)
    yield row("kendall_tau", kendalltau(agents["score"], agents["score_other"]).statistic, **about)
