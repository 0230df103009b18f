"""Reads the labels and rulings in a table, long or wide."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from annotator.study.exchange.importing.item_files import score_columns
from annotator.study.labelling.cases import WHY_DIFFERED
from annotator.study.lookups import MAX_TEXT
from annotator.study.raters.ratings import GivenLabel
from labels.io import RATING_COLUMNS, Table, label_columns, ratings_in, records
from labels.schemes import FIRST, RELABEL, Scheme

# Stands for the unnamed rater of a table of scores and reference labels.
REFERENCE_RATER = "reference"
ADJUDICATOR = "adjudicator"
TEXTS = ("note", "reason", "detail", "origin", "correct_entry", "ruling_reason")
TAKEN_AS_GIVEN = (
    *("note", "reason", "detail", "counts", "blind"),
    *("origin", "correct_value", "correct_entry"),
)


@dataclass(frozen=True, slots=True)
class Said:
    """One label. `step` orders a rater's labels on one item, oldest first."""

    row: Hashable
    rater: str
    kind: str
    step: int
    given: GivenLabel


@dataclass(frozen=True, slots=True)
class Ruled:
    row: Hashable
    adjudicator: str
    label: str
    reason: str
    why_differed: str


def read_labels(table: Table, scheme: Scheme, rater: str | None) -> Iterator[Said]:
    """`rater` names whoever filled in a `label` column that has no `rater` column beside it."""
    if "label" not in table:
        if (raters := rater_columns(table, scheme)) or "rater" in table:
            wide = table.with_frame(table.frame.filter([*RATING_COLUMNS, *raters]))
            yield from (_said(row, cells) for row, cells in records(ratings_in(wide, scheme)))
        return
    for name in table.frame.columns:
        if model := name[: -len("_label")] if name.lower().endswith(("_label", " label")) else "":
            for row, label in table.labels(name, scheme).dropna().items():
                yield Said(row, model, "model", 1, GivenLabel("", label))
    if "rater" not in table:
        unnamed = REFERENCE_RATER if score_columns(table) else Path(table.name).stem
        table = table.with_frame(table.frame.assign(rater=rater or unnamed))
    yield from _long(table, scheme)


def read_rulings(table: Table, scheme: Scheme) -> Iterator[Ruled]:
    if "ruling" not in table:
        return
    columns = {
        name: table.frame[name] for name in ("adjudicator", "ruling_reason") if name in table
    }
    if "why_differed" in table:
        spellings = {text: why for why, title in WHY_DIFFERED.items() for text in (why, title)}
        columns["why_differed"] = table.choices("why_differed", spellings, shown=WHY_DIFFERED)
    for row, cells in records(pd.DataFrame({**columns, "ruling": table.labels("ruling", scheme)})):
        if "ruling" in cells:
            name, reason = cells.get("adjudicator", ADJUDICATOR), cells.get("ruling_reason", "")
            yield Ruled(row, name, cells["ruling"], reason, cells.get("why_differed", ""))


def rater_columns(table: Table, scheme: Scheme) -> list[str]:
    """The raters of a wide table. It may hold items too, so a near miss makes no column one."""
    return [] if "label" in table else label_columns(table, scheme, mistyped=False)


def _long(table: Table, scheme: Scheme) -> Iterator[Said]:
    remarks = table.frame.filter([*TEXTS, "tags"])
    if "blind" in table:
        remarks = remarks.assign(blind=table.flags("blind"))
    if "correct_value" in table:
        remarks = remarks.assign(correct_value=table.numbers("correct_value"))
    for row, cells in records(ratings_in(table, scheme).join(remarks)):
        for name in TEXTS:
            if len(cells.get(name, "")) > MAX_TEXT:
                raise table.error(row, f"{name} is over {MAX_TEXT:,} characters long. Shorten it.")
        said = _said(row, cells)
        if cells.get("first_pass", cells["label"]) != cells["label"]:
            first = GivenLabel("", cells["first_pass"], counts=said.given.counts)
            yield replace(said, step=0, given=first)
        yield said


def _said(row: Hashable, cells: dict[str, Any]) -> Said:
    given = GivenLabel(
        "",
        cells["label"],
        repeat=cells.get("repeat", int(cells.get("pass") == RELABEL)),
        tags=tuple(cells.get("tags", "").split()),
        **{name: cells[name] for name in TAKEN_AS_GIVEN if name in cells},
    )
    step = cells.get("revision", int(cells.get("pass") != FIRST))
    return Said(row, cells["rater"], cells.get("rater_kind", "person"), step, given)
