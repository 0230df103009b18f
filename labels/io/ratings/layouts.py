"""Other ways to lay out ratings: raters in rows, no id, or a label column of another name."""

import re
from pathlib import Path

import pandas as pd

from labels.errors import InputError
from labels.io.headers import FORM_TIMES, plain_name
from labels.io.ratings.columns import label_columns
from labels.io.table import Table, label_key, spellings_of
from labels.schemes import Scheme

RESPONDENT = re.compile(r"rater|annotator|\b(user)?name\b|e-?mail", re.IGNORECASE)
# A grid's columns are called "Question [row]".
GRID_ROW = re.compile(r"(.*)\[(.+)\]", re.DOTALL)


def has_raters_in_rows(table: Table) -> bool:
    if "label" in table:
        return False
    names = [plain_name(name) for name in table.frame.columns if name != "id"]
    # A time that was moved from the first place tells of a form only beside a respondent.
    places = names if {"name", "username", "emailaddress"}.intersection(names) else names[:1]
    return not FORM_TIMES.isdisjoint(places) or ("rater" in table and "id" not in table)


def arranged(table: Table, scheme: Scheme, notes: list[str]) -> Table:
    """The table with an id, and long or wide. `notes` is told what was assumed."""
    columns = [] if "label" in table else label_columns(table, scheme)
    if not columns:
        return table
    # A plain wide or long table can begin with a time too.
    if has_raters_in_rows(table) and ("id" not in table or "Completion time" in table):
        return _from_responses(table, columns, notes)
    if "rater" in table:
        if len(columns) > 1:
            raise InputError(
                f"{table.name} has labels in the columns {', '.join(map(repr, columns[:12]))}. "
                "Call the one that you mean label."
            )
        return table.with_frame(table.frame.rename(columns={columns[0]: "label"}))
    if "id" in table or len(columns) < 2:
        return table
    if set(map(label_key, columns)) <= set(map(label_key, spellings_of(scheme))):
        raise InputError(f"{table.name} begins with labels. Add a header that names the raters.")
    notes.append(f"{table.name} has no column called id, so each row was taken as one item.")
    stem = Path(table.name).stem
    return table.with_frame(table.frame.assign(id=[f"{stem}-{n + 1}" for n in range(len(table))]))


def _from_responses(table: Table, questions: list[str], notes: list[str]) -> Table:
    frame = table.frame
    others = frame.columns.difference(questions, sort=False)
    naming = [name for name in others if RESPONDENT.search(name) and frame[name].str.strip().all()]
    # An anonymous form can have a column that says "anonymous" throughout.
    names = max(naming, key=lambda name: frame[name].nunique(), default=None)
    raters = frame[names] if names and (len(frame) == 1 or frame[names].nunique() > 1) else None
    if raters is None:
        # Another form's first response is not by the same person.
        stem = Path(table.name).stem
        raters = pd.Series([f"{stem}-{n + 1}" for n in range(len(frame))], frame.index)
    unread = [name for name in others if name != names and plain_name(name) not in FORM_TIMES]
    notes.append(
        f"In {table.name} each row was taken as a rater, and each column of labels as an item."
        + (f" Not read: {', '.join(unread)}." if unread else "")
    )
    answers = {
        f"{row}, column {question[:40]!r} ({place})": (item, rater, cell)
        for place, (question, item) in enumerate(zip(questions, _items(questions), strict=True), 1)
        for row, rater, cell in zip(frame.index, raters, frame[question], strict=True)
    }
    columns = ["id", "rater", "label"]
    return table.with_frame(pd.DataFrame(list(answers.values()), list(answers), columns, object))


def _items(questions: list[str]) -> list[str]:
    """The rows of one grid name the items by themselves."""
    rows = [match for question in questions if (match := GRID_ROW.fullmatch(question))]
    one_grid = len(rows) == len(questions) and len({row[1] for row in rows}) == 1
    return [row[2] for row in rows] if one_grid else questions
