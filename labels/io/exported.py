"""A study's own export of labels, or of their history, as ratings."""

import pandas as pd

from labels.errors import InputError
from labels.io.ratings import FINAL, FIRST, RELABEL
from labels.io.table import Table
from labels.schemes import Scheme
from labels.stats.rules import MODEL_MARK

KEY = ["round", "id", "rater"]


def is_export(table: Table) -> bool:
    return all(name in table for name in (*KEY, "label", "rater_kind", "counts"))


def exported_ratings(table: Table, scheme: Scheme) -> pd.DataFrame:
    """As `ratings_in`. Practice and late labels are left out, and models are named as such."""
    rows = pd.DataFrame({name: table.names(name) for name in KEY})
    rows.loc[table.names("rater_kind") != "person", "rater"] += f" {MODEL_MARK}"
    rows["label"] = table.labels("label", scheme)
    counts = table.flags("counts").fillna(True).astype(bool)
    if "revision" in table and "repeat" in table:
        revision, repeat = (table.numbers(name, required=True) for name in ("revision", "repeat"))
        latest = revision[counts].groupby([rows[name] for name in KEY]).transform("max")
        passes = {
            FIRST: rows[counts & (revision == 1)],
            FINAL: rows[revision == latest.reindex(revision.index)],
            RELABEL: rows[(repeat == 1) & (revision == 1)],
        }
    else:
        passes = {FINAL: rows[counts]}
        if "first_pass" in table:
            passes[FIRST] = rows.assign(label=table.labels("first_pass", scheme))[counts]
    ratings = pd.concat(part.assign(**{"pass": name}) for name, part in passes.items()).dropna()
    if ratings.empty:
        raise InputError(f"{table.name} holds no labels that count. Export a labelled round.")
    return table.distinct(ratings, [*KEY, "pass"])
