"""From the history of labels that a study exports to first, final and repeated passes."""

import pandas as pd

from labels.io.table import Table
from labels.schemes import FINAL, FIRST, RELABEL
from labels.stats.rules import MODEL_MARK

KEY = ["round", "id", "rater"]


def is_export(table: Table) -> bool:
    return all(name in table for name in (*KEY, "label", "rater_kind", "counts"))


def in_passes(history: pd.DataFrame) -> pd.DataFrame:
    """Practice and late labels are left out, and models are named as such."""
    rows = history[[*KEY, "label"]].copy()
    rows.loc[history["rater_kind"] != "person", "rater"] += f" {MODEL_MARK}"
    counts = history["counts"].fillna(True).astype(bool)
    if "revision" in history and "repeat" in history:
        revision, repeat = history["revision"].astype(float), history["repeat"].astype(float)
        latest = revision[counts].groupby([rows[name] for name in KEY]).transform("max")
        passes = {
            FIRST: rows[counts & (revision == 1)],
            FINAL: rows[revision == latest.reindex(revision.index)],
            RELABEL: rows[(repeat == 1) & (revision == 1)],
        }
    else:
        passes = {FINAL: rows[counts]}
        if "first_pass" in history:
            passes[FIRST] = rows.assign(label=history["first_pass"])[counts]
    return pd.concat(part.assign(**{"pass": name}) for name, part in passes.items()).dropna()
