"""How often two judges agree, on criteria and on gates."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from labels.judges.schemes import PASS
from labels.reports.rows import Row, Section, groups, row
from labels.stats.coefficients import clustered_kappa, cohen_kappa
from labels.stats.estimates import undefined
from labels.stats.shares.intervals import Sample, clopper_pearson
from labels.stats.shares.means import clustered_rate

DISPUTED_SHOWN = 10


def side_by_side(rows: pd.DataFrame, first: str, second: str, keys: list[str]) -> pd.DataFrame:
    """The rows that both judges have. The second judge's columns end in `_other`."""
    own, other = (rows[rows["judge"].eq(judge)] for judge in (first, second))
    return own.merge(other, on=keys, suffixes=("", "_other"))


def agreement_sections(
    criteria: pd.DataFrame,
    gates: pd.DataFrame,
    overlaps: pd.DataFrame,
    seed: int,
    about: dict[str, Any],
) -> list[Section]:
    """`criteria` and `gates` hold one judge's `status` beside the other's `status_other`."""
    return [
        Section(
            "criteria",
            "Agreement by criterion",
            [
                *_criterion_rows(criteria, seed, about),
                *_overlap_rows(overlaps, criteria, about),
            ],
            "On the status: pass, fail, undetermined or not applicable.",
        ),
        Section("gates", "Agreement by gate", list(_gate_rows(gates, seed, about))),
        Section("disputed", "The most disputed criteria", list(_disputed_rows(criteria, about))),
    ]


def _criterion_rows(criteria: pd.DataFrame, seed: int, about: dict[str, Any]) -> Iterator[Row]:
    parts = [({"gate": "all", "family": "all"}, criteria)] if len(criteria) else []
    if criteria["gate"].nunique() > 1:
        parts += [({**keys, "family": "all"}, own) for keys, own in groups(criteria, "gate")]
    for keys, own in [*parts, *groups(criteria, "gate", "family")]:
        sample = Sample(own["submission"], seed=seed)
        same = own["status"].eq(own["status_other"])
        yield row("criteria", len(own), **about, **keys)
        yield row("disagreements", int((~same).sum()), **about, **keys)
        yield row("agreement", sample.share(same), **about, **keys)
        yield row(
            "kappa", clustered_kappa(sample, own["status"], own["status_other"]), **about, **keys
        )


def _overlap_rows(sums: pd.DataFrame, criteria: pd.DataFrame, about: dict[str, Any]) -> list[Row]:
    sums = sums[sums["judge"].isin(about.values()) & sums["other"].isin(about.values())]
    if sums.empty or len(criteria):
        return []
    results: dict[str, Any] = {
        "criteria": int(sums["shared"].sum()),
        "disagreements": int(sums["shared"].sum() - sums["agreed"].sum()),
        "agreement": clustered_rate(sums, "agreed", "shared"),
        "kappa": undefined("κ needs the single verdicts, and the table has only their sums."),
    }
    return [row(name, value, **about, gate="all", family="all") for name, value in results.items()]


def _gate_rows(gates: pd.DataFrame, seed: int, about: dict[str, Any]) -> Iterator[Row]:
    for keys, own in groups(gates.dropna(subset=["status", "status_other"]), "gate"):
        first, second = own["status"], own["status_other"]
        results: dict[str, Any] = {
            "submissions": len(own),
            "agreements": int(first.eq(second).sum()),
            "agreement": clopper_pearson(int(first.eq(second).sum()), len(own)),
            "kappa": cohen_kappa(first, second, seed=seed),
            "passes": int(first.eq(PASS).sum()),
            "other_passes": int(second.eq(PASS).sum()),
            "both_pass": int((first.eq(PASS) & second.eq(PASS)).sum()),
        }
        yield from (row(name, value, **about, **keys) for name, value in results.items())


def _disputed_rows(criteria: pd.DataFrame, about: dict[str, Any]) -> Iterator[Row]:
    differs = criteria["status"].ne(criteria["status_other"]).groupby(criteria["criterion"])
    counts = pd.DataFrame({"disagreements": differs.sum(), "submissions": differs.size()})
    worst = counts[counts["disagreements"].gt(0)].nlargest(DISPUTED_SHOWN, "disagreements")
    for criterion, line in worst.iterrows():
        yield from (row(str(name), n, **about, criterion=criterion) for name, n in line.items())
