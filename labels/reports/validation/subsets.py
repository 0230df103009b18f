"""The parts of a sample that get figures of their own, and what such a figure can confirm."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from labels.schemes import NOT_A_CLAIM, TRACEABLE
from labels.stats.rules import Rule, column
from labels.stats.sampling import TEST, TUNE
from labels.stats.shares.designs import Flags
from labels.stats.shares.intervals import Sample

ALL, UNTUNED = "all", "untuned"
CONFIRMATORY, EXPLORATORY = "confirmatory", "exploratory"


@dataclass(frozen=True, eq=False)
class Subset:
    """Some of the labelled claims. `places` are their positions in the whole table."""

    name: str
    claims: pd.DataFrame
    places: Any
    seed: int

    def has(self, *labels: str) -> Flags:
        codes, names = self._labels
        found: Flags = names.isin(labels)[codes]
        return found

    @cached_property
    def _labels(self) -> tuple[Any, Any]:
        return pd.factorize(self.claims["label"])

    @cached_property
    def real(self) -> Flags:
        return ~self.has(NOT_A_CLAIM)

    @cached_property
    def traceable(self) -> Flags:
        return self.has(TRACEABLE)

    @cached_property
    def sample(self) -> Sample:
        """All its claims, not-a-claims included."""
        return Sample(self.claims["submission"], self.claims["weight"], seed=self.seed)

    @cached_property
    def real_sample(self) -> Sample:
        """A submission that holds only not-a-claims is no part of this one."""
        real = self.claims.loc[self.real, ["submission", "weight"]]
        return Sample(real["submission"], real["weight"], seed=self.seed)

    @property
    def sizes_known(self) -> bool:
        """Whether a weight counts claims. With none above 1, it may only be a default."""
        sizes = column(self.claims, "stratum_size")
        return bool(self.claims["weight"].max() > 1 or not np.isnan(sizes).all())

    @cached_property
    def _caveat(self) -> str | None:
        if "split" in self.claims and (self.claims["split"] == TUNE).any():
            return "it includes the tune split"
        if "labelled_at" not in self.claims:
            return "a table records no times of freezing and labelling"
        return next(iter(self.claims["caveat"].dropna()), None)

    @cached_property
    def _first_label(self) -> Any:
        return self.claims["labelled_at"].min()

    def why_exploratory(self, rule: Rule) -> str | None:
        """None only for a point that was frozen before the first label of a closed round.

        `labelled_at` is when the first label of a claim's round and split was given, and `caveat`
        is any other reason that the study knows of.
        """
        frozen_at = rule.point.frozen_at if rule.point else None
        if frozen_at is None and "labelled_at" in self.claims:
            return "the method was not frozen beforehand"
        if self._caveat:
            return self._caveat
        return None if frozen_at < self._first_label else "it was frozen after labelling had begun"

    def about(self, rule: Rule) -> dict[str, Any]:
        """The columns that say which claims and which method a row is about."""
        point = rule.point
        return {
            "subset": self.name,
            "method": rule.name,
            "status": EXPLORATORY if self.why_exploratory(rule) else CONFIRMATORY,
            "scorer": point.scorer if point else None,
            "tau": point.tau if point else None,
            "rho": point.rho if point else None,
        }


POINT_COLUMNS = ("scorer", "tau", "rho")


def place_of(subset: str) -> str:
    """Words to follow a figure of that subset, with their leading space."""
    return {ALL: "", UNTUNED: " outside the tune split"}.get(subset, f" on the {subset} claims")


def subset_of(claims: pd.DataFrame, name: str, chosen: Any, seed: int) -> Subset:
    places = np.flatnonzero(chosen)
    return Subset(name, claims.iloc[places], places, seed)


def subsets_of(claims: pd.DataFrame, seed: int) -> list[Subset]:
    """All claims, each round, each split, and all but the tune split; each set of claims once."""
    found: dict[bytes, Subset] = {}
    for name, chosen in _candidates(claims):
        key = np.packbits(chosen).tobytes()
        if chosen.any() and key not in found:
            taken = any(subset.name == name for subset in found.values())
            found[key] = subset_of(claims, f"{name} (part)" if taken else name, chosen, seed)
    return list(found.values())


def _candidates(claims: pd.DataFrame) -> Iterator[tuple[str, Flags]]:
    yield ALL, np.ones(len(claims), bool)
    groups = claims.reindex(columns=["round", "split"], fill_value="")
    parts = groups[groups["split"] != ""].drop_duplicates().astype(str)
    parts = parts.sort_values("split", ascending=False)
    for name in groups["round"].unique():
        in_round = (groups["round"] == name).to_numpy()
        if name:
            yield name, in_round
        for split in parts.loc[parts["round"] == name, "split"]:
            alone = (parts["split"] == split).sum() == 1
            yield (
                split if alone else f"{name} {split}",
                in_round & (groups["split"] == split).to_numpy(),
            )
    yield UNTUNED, (groups["split"] != TUNE).to_numpy()


def untuned(subsets: list[Subset]) -> Subset:
    """The largest subset with no claim of the tune split; all claims if there is none."""
    clean = [s for s in subsets if "split" not in s.claims or (s.claims["split"] != TUNE).all()]
    return max(clean or subsets, key=lambda subset: len(subset.places))


def shared_with_tuning(claims: pd.DataFrame) -> str | None:
    """A warning, if the held-out claims come from submissions that were also tuned on."""
    if "split" not in claims:
        return None
    tune, test = (
        set(claims.loc[claims["split"] == s, "submission"].unique()) for s in (TUNE, TEST)
    )
    if not tune & test:
        return None
    return (
        f"The test half shares {len(tune & test):,} of its {len(test):,} submissions with the tune "
        "half, so it does not show how a tuned point does on new submissions."
    )


def agents_of(claims: pd.DataFrame) -> "pd.Series[Any] | None":
    """The agent column; where that is empty, what stands before `__` in the submission's name."""
    names = claims["submission"].unique()
    prefixes = {name: name.partition("__")[0] if "__" in name else "" for name in names}
    agents = claims["submission"].map(prefixes).astype(object)
    if "agent" in claims:
        agents = claims["agent"].where(claims["agent"].fillna("") != "", agents)
    return agents.replace("", "(unknown)") if (agents != "").any() else None


def agent_samples(subset: Subset) -> Iterator[tuple[str, Any, Sample]]:
    """Each agent, the places of its claims among the real ones, and those as a sample."""
    real = subset.claims[subset.real]
    if (agents := agents_of(real)) is not None:
        submissions, weights = real["submission"].array, real["weight"].to_numpy()
        for agent, own in sorted(agents.groupby(agents).indices.items()):
            yield str(agent), own, Sample(submissions[own], weights[own])
