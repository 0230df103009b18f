"""Reads the labels and rulings in a table, long or wide."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from annotator.study.exchange.item_files import records, score_columns, whole_numbers
from annotator.study.lookups import MAX_TEXT
from annotator.study.raters.ratings import KINDS, GivenLabel
from labels.io import FIRST, NOT_RATERS, RELABEL, Table, plain_name, ratings_in
from labels.schemes import Scheme

# Stands for the unnamed rater of a table of scores and reference labels.
REFERENCE_RATER = "reference"
ADJUDICATOR = "adjudicator"
TEXTS = ("note", "reason", "detail", "ruling_reason")
# Columns that are never a rater's, whatever their cells say.
NOT_LABELS = NOT_RATERS | {"firstpass", "rulingreason", "stratum", "verdict", "detail", "tags"}


@dataclass(frozen=True, slots=True)
class Said:
    """One label. `step` orders a rater's labels on one item, oldest first."""

    row: int
    rater: str
    kind: str
    step: int
    given: GivenLabel


@dataclass(frozen=True, slots=True)
class Ruled:
    row: int
    adjudicator: str
    label: str
    reason: str


def read_labels(table: Table, scheme: Scheme, rater: str | None) -> Iterator[Said]:
    """`rater` names whoever filled in a `label` column that has no `rater` column beside it."""
    if "label" not in table:
        yield from _wide(table, scheme)
        return
    for name in table.frame.columns:
        if model := name[: -len("_label")] if name.lower().endswith(("_label", " label")) else "":
            for row, label in table.labels(name, scheme).dropna().items():
                yield Said(int(str(row)), model, "model", 1, GivenLabel("", label))
    labelled = table.frame[table.labels("label", scheme).notna()]
    if "rater" not in table:
        unnamed = REFERENCE_RATER if score_columns(table) else Path(table.name).stem
        labelled = labelled.assign(rater=rater or unnamed)
    if len(labelled):
        yield from _long(replace(table, frame=labelled), scheme)


def read_rulings(table: Table, scheme: Scheme) -> Iterator[Ruled]:
    if "ruling" not in table:
        return
    columns = {
        name: table.frame[name] for name in ("adjudicator", "ruling_reason") if name in table
    }
    for row, cells in records(pd.DataFrame({**columns, "ruling": table.labels("ruling", scheme)})):
        if "ruling" in cells:
            name, reason = cells.get("adjudicator", ADJUDICATOR), cells.get("ruling_reason", "")
            yield Ruled(row, name, cells["ruling"], reason)


def label_columns(table: Table, scheme: Scheme) -> list[str]:
    """The raters of a wide table: the columns that hold at least one label."""
    if "label" in table:
        return []
    known = {plain_name(text) for choice in scheme.choices for text in (choice.name, choice.title)}
    return [
        name
        for name in table.frame.columns
        if plain_name(name) not in NOT_LABELS
        and any(plain_name(cell) in known for cell in table.frame[name].unique())
    ]


def _wide(table: Table, scheme: Scheme) -> Iterator[Said]:
    raters = label_columns(table, scheme)
    if raters or "rater" in table:
        kept = [name for name in ("id", "round", "pass", "rater") if name in table]
        ratings = ratings_in(replace(table, frame=table.frame[[*kept, *raters]]), scheme)
        for row, cells in records(ratings):
            yield _said(row, cells)


def _long(table: Table, scheme: Scheme) -> Iterator[Said]:
    history = {name: whole_numbers(table, name) for name in ("revision", "repeat") if name in table}
    if history:
        ratings = pd.DataFrame(
            {"rater": table.names("rater"), "label": table.labels("label", scheme)}
        )
    else:
        ratings = ratings_in(table, scheme)
    extras: dict[str, Any] = {name: table.frame[name] for name in (*TEXTS, "tags") if name in table}
    extras |= {name: table.flags(name) for name in ("counts", "blind") if name in table}
    if "rater_kind" in table:
        extras["kind"] = table.choices("rater_kind", {kind: kind for kind in KINDS})
    if "first_pass" in table:
        extras["first_pass"] = table.labels("first_pass", scheme)
    for row, cells in records(ratings.join(pd.DataFrame({**extras, **history}))):
        for name in TEXTS:
            if len(cells.get(name, "")) > MAX_TEXT:
                raise table.error(row, f"{name} is over {MAX_TEXT:,} characters long. Shorten it.")
        said = _said(row, cells)
        if cells.get("first_pass", cells["label"]) != cells["label"]:
            first = GivenLabel("", cells["first_pass"], counts=said.given.counts)
            yield replace(said, step=0, given=first)
        yield said


def _said(row: int, cells: dict[str, Any]) -> Said:
    given = GivenLabel(
        "",
        cells["label"],
        repeat=cells.get("repeat", int(cells.get("pass") == RELABEL)),
        tags=tuple(cells.get("tags", "").split()),
        **{
            name: cells[name]
            for name in ("note", "reason", "detail", "counts", "blind")
            if name in cells
        },
    )
    step = cells.get("revision", int(cells.get("pass") != FIRST))
    return Said(row, cells["rater"], cells.get("kind", "person"), step, given)
