"""A rubric: weighted items in dimensions, each answered on the same scale of levels."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd

from labels.errors import InputError
from labels.io.table import Source, Table, read_table
from labels.judges.records import folded
from labels.judges.schemes import FAIL, PASS, UNDETERMINED

DEFAULT_LEVELS = (0.0, 0.5, 1.0)
ONE_DIMENSION = "criteria"
MAX_LEVELS = 9  # Each has a digit key.
OPTIONAL = ("dimension", "weight", "question", "levels")
ALIASES = {"item": "id", "criterion": "id", "family": "dimension", "name": "question"}


@dataclass(frozen=True)
class Rubric:
    """`items` is indexed by id, with `dimension`, `question` and `weight`. Weights sum to 100.

    With no `levels`, each item is answered pass, fail or undetermined.
    """

    items: pd.DataFrame
    levels: tuple[float, ...]

    def rate(self, levels: pd.DataFrame) -> pd.DataFrame:
        """Add each answer's dimension, question, weight and points; refuse what does not fit."""
        ids = {folded(name): name for name in self.items.index}
        spelled = {name: ids.get(folded(name), name) for name in levels["criterion"].unique()}
        levels = levels.assign(criterion=levels["criterion"].map(spelled).astype(object))
        example = f"Its ids are such as {self.items.index[0]!r}."
        for column, known, advice in (
            ("criterion", self.items.index, f"{example} For another rubric, give --rubric FILE."),
            ("level", self.levels, f"Its levels are {', '.join(f'{n:g}' for n in self.levels)}."),
        ):
            for unknown in levels[~levels[column].isin(known)].head(1).to_dict("records"):
                raise InputError(
                    f"{unknown['source']}: the rubric has no {column} {unknown[column]!r}. {advice}"
                )
        rated = levels.join(self.items, on="criterion")
        share = (rated["level"] - self.levels[0]) / (self.levels[-1] - self.levels[0])
        return rated.assign(points=rated["weight"] * share)


def read_rubric(source: Source | None = None, *, verdicts_too: bool = False) -> Rubric:
    """A rubric from a table, or by default the 29 items of TruthInsightBench.

    With `verdicts_too` it may be one of pass or fail: its levels say so, or it has no weights.
    """
    if source is None:
        return _bundled()
    table = read_table(source, ("id",), OPTIONAL, ALIASES)
    if not len(table):
        raise InputError(f"{table.name} has a header and no rows. Add a row for each item.")
    if verdicts_too:
        _refuse_unasked_wording(table)
    items = pd.DataFrame(
        {
            "id": table.names("id"),
            "dimension": table.names("dimension") if "dimension" in table else ONE_DIMENSION,
            "question": table.names("question" if "question" in table else "id"),
            "weight": table.numbers("weight", required=True, low=0) if "weight" in table else 1.0,
        }
    )
    items["dimension"] = (
        items["dimension"].groupby(items["dimension"].map(folded)).transform("first")
    )
    items = table.distinct(items, ["id"]).set_index("id")
    if not items["weight"].sum():
        raise InputError(f"{table.name} has no item with a weight above 0. Give each its weight.")
    levels = _levels(table)
    if not (levels or verdicts_too):
        raise InputError(
            f"{table.name} is a rubric of pass or fail, which gives no score. For one with levels, "
            "give it a column called weight, or levels such as 0|0.5|1."
        )
    return Rubric(items.assign(weight=items["weight"] * 100 / items["weight"].sum()), levels)


def _refuse_unasked_wording(table: Table) -> None:
    """A judge sees only `question`, or else the id."""
    for name in table.frame.columns.difference(["id", *OPTIONAL]):
        if "question" not in table and table.frame[name].str.contains(r"\w \w").any():
            raise InputError(
                f"{table.name} has no column called question, so the judge would see only the ids. "
                f"If {name!r} has the wording, call it question."
            )


@cache
def _bundled() -> Rubric:
    return read_rubric(Path(__file__).with_name("truthinsight.csv"))


def _levels(table: Table) -> tuple[float, ...]:
    found = None
    for row, text in table.names("levels", required=False).items() if "levels" in table else ():
        if not text:
            continue
        parts = [part.strip().replace(",", ".") for part in text.split("|")]
        numeric = all(re.fullmatch(r"-?\d{1,6}(\.\d+)?", part) for part in parts)
        levels = tuple(sorted(set(map(float, parts)))) if numeric else ()
        verdicts = set(re.split(r"[\s|/,;]+", text.casefold())) - {UNDETERMINED} == {PASS, FAIL}
        if not (verdicts or 2 <= len(levels) <= MAX_LEVELS):
            raise table.error(row, f"write 2 to {MAX_LEVELS} levels, as in 0|0.5|1, or pass|fail.")
        if found not in (None, levels):
            raise table.error(row, "its levels differ from those above. Give all items the same.")
        found = levels
    if found is None:
        return DEFAULT_LEVELS if "weight" in table else ()
    return found
