"""How steady a judge is over its repeats."""

from collections.abc import Iterator

import pandas as pd

from labels.judges.consensus import (
    CRITERION,
    GATE,
    gate_sums,
    with_failure,
)
from labels.judges.records import CONSENSUS, Judgments, Undetermined
from labels.judges.schemes import PASS
from labels.reports.rows import Row, Section, groups, row
from labels.stats.shares.intervals import clopper_pearson
from labels.stats.shares.means import clustered_rate


def repeat_sections(judgments: Judgments, undetermined: Undetermined) -> list[Section]:
    flips = _flips(judgments, undetermined)
    unanimity = list(_repeat_rows(judgments, flips))
    return [
        Section("repeats", "Agreement among a judge's repeats", unanimity),
        Section("flips", "Submissions whose gate verdict flips between repeats", _flip_rows(flips)),
    ]


def _flips(judgments: Judgments, undetermined: Undetermined) -> pd.DataFrame:
    """The outcomes of each gate that was judged more than once."""
    single = judgments.verdicts[judgments.verdicts["repeat"].ne(CONSENSUS)]
    each = gate_sums(with_failure(single, undetermined), judgments.gates, [*GATE, "repeat"])
    outcomes = each.assign(passed=each["status"].eq(PASS)).groupby(GATE, as_index=False)
    counted = outcomes.agg(
        repeats=("status", "size"), passes=("passed", "sum"), kinds=("status", "nunique")
    )
    return counted[counted["repeats"].gt(1)].assign(flips=lambda gates: gates["kinds"].gt(1))


def _flip_rows(flips: pd.DataFrame) -> list[Row]:
    return [
        row(metric, gate[metric], **{key: gate[key] for key in GATE})
        for gate in flips[flips["flips"]].to_dict("records")
        for metric in ("passes", "repeats")
    ]


def _unanimity(verdicts: pd.DataFrame) -> pd.DataFrame:
    """Each criterion judged more than once. A consensus file's votes come before its repeats."""
    single = verdicts[verdicts["repeat"].ne(CONSENSUS)].groupby(CRITERION, as_index=False)
    seen = single.agg(
        gate=("gate", "first"), repeats=("status", "size"), kinds=("status", "nunique")
    )
    seen = seen.assign(unanimous=seen["kinds"].eq(1)).drop(columns="kinds")
    voted = verdicts.loc[verdicts["unanimous"].notna(), list(seen.columns)]
    both = pd.concat([voted.astype(object), seen.astype(object)]).drop_duplicates(CRITERION)
    return both[both["repeats"].gt(1)].astype({"unanimous": int})


def _repeat_rows(judgments: Judgments, flips: pd.DataFrame) -> Iterator[Row]:
    criteria = _unanimity(judgments.verdicts)
    if criteria["gate"].nunique() > 1:
        criteria = pd.concat([criteria, criteria.assign(gate="all")])
    for about, own in groups(criteria, "judge", "gate"):
        sums = own.groupby("submission")["unanimous"].agg(["sum", "size"])
        yield row("criteria", len(own), **about)
        yield row("unanimous_share", clustered_rate(sums, "sum", "size"), **about)
        gates = flips[flips["judge"].eq(about["judge"]) & flips["gate"].eq(about["gate"])]
        if len(gates):
            flipping = int(gates["flips"].sum())
            yield row("submissions", len(gates), **about)
            yield row("flips", flipping, **about)
            yield row("flip_share", clopper_pearson(flipping, len(gates)), **about)
