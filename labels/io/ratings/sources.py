"""The ratings in some files, in any layout, ready for measuring agreement."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from labels.errors import InputError
from labels.io.files import files_in
from labels.io.headers import plain_name
from labels.io.ratings.codes import labels_found, refuse_unclear_cells, scheme_named
from labels.io.ratings.columns import HISTORY, label_columns, ratings_in
from labels.io.ratings.layouts import arranged
from labels.io.ratings.passes import in_passes, is_export
from labels.io.ratings.tool_exports import read_label_table
from labels.io.table import Source, Table
from labels.schemes import CLAIMS, Scheme

KEY = ["id", "rater", "pass", "round"]


@dataclass(frozen=True, eq=False)
class RatingFiles:
    """`frame` has id, rater, pass, label, perhaps round, and `item`: an id within its round."""

    frame: pd.DataFrame
    scheme: Scheme
    # What was assumed, and what was left out.
    notes: list[str]


def read_ratings(sources: Sequence[Source], labels: Sequence[str] | None = None) -> RatingFiles:
    """Without `labels`, they are the four for claims, or else those that the tables hold.

    Among several files, one that names no rater is by the rater that it is named after.
    """
    files = [file for source in sources for file in _files(source)]
    tables, notes = [read_label_table(file) for file in files], list[str]()
    if len(tables) > 1:
        tables = [_with_rater(table) for table in tables]
        _refuse_other_texts(tables)
    scheme = scheme_named(labels) if labels is not None else CLAIMS
    if labels is None and not any(label_columns(table, CLAIMS) for table in tables):
        tables, scheme = _with_own_labels(tables, notes)
    parts = [_ratings(arranged(table, scheme, notes), scheme, notes) for table in tables]
    if not any(map(len, parts)):
        names = ", ".join(table.name for table in tables) or "The folder"
        raise InputError(f"{names} holds no labels that count. Fill in its label cells.")
    ratings = _joined(parts)
    item = ratings.groupby(["round", "id"]).ngroup() if "round" in ratings else ratings["id"]
    return RatingFiles(ratings.assign(item=item.to_numpy()), scheme, notes)


def _files(source: Source) -> Sequence[Source]:
    return [source] if isinstance(source, pd.DataFrame) else files_in(Path(source))


def _with_rater(table: Table) -> Table:
    if "rater" in table or "label" not in table:
        return table
    return table.with_frame(table.frame.assign(rater=Path(table.name).stem))


def _refuse_other_texts(tables: list[Table]) -> None:
    """Two projects of one tool number their items each in its own way."""
    seen: dict[str, tuple[str, Table]] = {}
    for table in tables:
        if "id" not in table or "text" not in table or "round" in table:
            continue
        for (row, item), text in zip(table.frame["id"].items(), table.frame["text"], strict=True):
            if words := plain_name(text):
                earlier, other = seen.setdefault(item, (words, table))
                if earlier != words and other is not table:
                    raise table.error(
                        row,
                        f"id {item!r} has another text in {other.name}. Give each item the same id "
                        "in all files or, if it has that, remove the column text.",
                    )


def _with_own_labels(tables: list[Table], notes: list[str]) -> tuple[list[Table], Scheme]:
    found = [labels_found(table) for table in tables]
    names = {k: name for columns in found for own in columns.values() for k, name in own.items()}
    if not names:
        return tables, CLAIMS
    labels = [names[key] for key in sorted(names, key=lambda key: (isinstance(key, str), key))]
    notes.append(f"The labels were taken to be: {', '.join(labels)}.")
    scheme = Scheme.of(labels)
    kept = []
    for table, columns in zip(tables, found, strict=True):
        refuse_unclear_cells(table, columns, labels)
        # A column of row numbers holds a 1 too.
        others = [name for name in label_columns(table, scheme) if columns and name not in columns]
        kept.append(table.with_frame(table.frame.assign(**dict.fromkeys(others, ""))))
    return kept, scheme


def _ratings(table: Table, scheme: Scheme, notes: list[str]) -> pd.DataFrame:
    if "id" not in table:
        raise InputError(
            f"{table.name} has no column called id, nor a column of labels for each of two raters. "
            f"Its header has: {table.header()}. The labels are: {', '.join(scheme.labels)}."
        )
    if is_export(table):
        return in_passes(ratings_in(table, scheme))
    plain = table.with_frame(table.frame.drop(columns=list(HISTORY), errors="ignore"))
    ratings = ratings_in(plain, scheme)
    unread = table.frame.columns.difference([*ratings.columns, *ratings["rater"].unique()])
    if "rater" not in table and len(unread):
        notes.append(f"Columns not read as raters: {', '.join(unread)}.")
    return ratings


def _joined(parts: list[pd.DataFrame]) -> pd.DataFrame:
    if len({"round" in part for part in parts}) > 1:
        raise InputError("Only some of the files have a column called round. Give it to all.")
    ratings = pd.concat(parts).drop_duplicates()
    for _, clash in ratings[ratings.filter(KEY).duplicated()].iterrows():
        raise InputError(
            f"The files give two labels by {clash['rater']!r} for {clash['id']!r}. Keep one."
        )
    return ratings
