"""Which criteria people are asked about, and with what weight."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from labels.errors import InputError
from labels.judges.records import Undetermined
from labels.judges.schemes import NOT_APPLICABLE, as_counted

KEY = ["submission", "criterion"]


def population(
    verdicts: pd.DataFrame,
    judges: Sequence[str],
    *,
    disputed: bool,
    undetermined: Undetermined | None = None,
) -> pd.DataFrame:
    """The criteria that all these judges found applicable, as the first of them describes them.

    A criterion's `stratum` is the judges' verdicts, such as "pass / fail". With `disputed` it is
    None where they agree: such a criterion counts in the pass rate and is never drawn. Given a
    choice for `undetermined`, judges who differ only between it and what it counts as agree.
    """
    given = verdicts[verdicts["label"].ne(NOT_APPLICABLE)]
    labels = given.pivot(index=KEY, columns="judge", values="label")
    labels = labels.reindex(columns=list(judges)).dropna()
    alike = labels.replace(as_counted(undetermined)).nunique(axis="columns").eq(1)
    strata = [
        None if disputed and agreed else " / ".join(said)
        for said, agreed in zip(labels.to_numpy(), alike, strict=True)
    ]
    described = given[given["judge"].eq(judges[0])].drop(columns=["judge", "label"])
    criteria = labels.index.to_frame(index=False).merge(described, on=KEY)
    return criteria.assign(stratum=pd.Series(strata, dtype=object))


def allocate(sizes: "pd.Series[int]", total: int | None) -> "pd.Series[int]":
    """Share out the draws by the square root of each stratum's size, with at least one each.

    Rare patterns of verdicts, where a judge's errors are, get more than their proportion.

    >>> allocate(pd.Series([900, 100, 1]), 41).tolist()
    [30, 10, 1]
    """
    if total is None or total >= sizes.sum():
        return sizes
    if total < len(sizes):
        raise InputError(
            f"The verdicts fall into {len(sizes)} strata, and each needs a draw. "
            f"Ask for at least {len(sizes)} criteria."
        )
    available, drawn = sizes.to_numpy(), np.ones(len(sizes), int)
    for _ in range(total - len(sizes)):
        drawn[np.argmax(np.sqrt(available) / (drawn + 0.5) * (drawn < available))] += 1
    return pd.Series(drawn, sizes.index, dtype=int)


def draw_criteria(criteria: pd.DataFrame, total: int | None, seed: int) -> pd.DataFrame:
    """A random sample from each stratum, with its `stratum_size` and the `weight` N/n."""
    eligible = criteria.dropna(subset=["stratum"]).sort_values(KEY)
    sizes = eligible.groupby("stratum").size()
    quotas = allocate(sizes, total)
    shuffled = eligible.sample(frac=1, random_state=np.random.default_rng(seed))
    drawn = shuffled[shuffled.groupby("stratum").cumcount().lt(shuffled["stratum"].map(quotas))]
    return drawn.assign(
        stratum_size=drawn["stratum"].map(sizes), weight=drawn["stratum"].map(sizes / quotas)
    )
