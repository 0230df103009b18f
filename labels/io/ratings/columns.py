"""Tables of ratings: long, with a row for each label, or wide, with a column for each rater."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.io.headers import plain_name
from labels.io.table import Table, label_key, spellings_of
from labels.schemes import CLAIMS, FINAL, FIRST, RELABEL, Scheme

PASSES = {
    **dict.fromkeys((FIRST, "first pass", "initial"), FIRST),
    **dict.fromkeys((FINAL, "revised", "current"), FINAL),
    **dict.fromkeys((RELABEL, "repeat"), RELABEL),
}
RATER_KINDS = ("person", "model", "judge")
RATING_COLUMNS = ("id", "rater", "label", "pass", "round")
# What a study's export says of a label besides.
HISTORY = ("revision", "repeat", "first_pass", "rater_kind", "counts")
RATING_ALIASES = {
    **dict.fromkeys(("item", "item id", "claim id"), "id"),
    **dict.fromkeys(("annotator", "coder", "rater id", "annotator id"), "rater"),
    **dict.fromkeys(("rating", "annotation"), "label"),
}
# In a wide table these are not raters, even where a cell happens to read like a label.
NOT_RATERS = frozenset(
    {"id", "pass", "round", "note", "notes", "comment", "comments", "reason", "text", "claim"}
    | {"ruling", "adjudicated", "consensus", "majority", "reference"}
    | {"firstpass", "rulingreason", "stratum", "verdict", "detail", "tags", "rater"}
)


def ratings_in(table: Table, scheme: Scheme = CLAIMS) -> pd.DataFrame:
    """Columns id, rater, pass and label; round and those of `HISTORY` if the table has them.

    The index is the row's number. An empty label is a missing rating. An unknown label, or two
    different labels by one rater for one item in one pass, is refused with its row.
    """
    about = pd.DataFrame({"id": table.names("id"), "pass": FINAL})
    if "pass" in table:
        about["pass"] = table.choices("pass", PASSES).fillna(FINAL)
    if "round" in table:
        about["round"] = table.names("round", required=False)
    if "rater" in table and "label" in table:
        labels = table.labels("label", scheme)
        raters = table.with_frame(table.frame[labels.notna()]).names("rater")
        given = [about.assign(rater=raters, label=labels, **_history(table, scheme))]
    else:
        columns = _rater_columns(table, scheme)
        given = [about.assign(rater=name, label=table.labels(name, scheme)) for name in columns]
    ratings = pd.concat(given).dropna(subset="label")
    _refuse_near_names(table, ratings["rater"])
    key = ["id", "rater", "pass", "round", "revision", "repeat"]
    return table.distinct(ratings, [name for name in key if name in ratings])


def label_columns(table: Table, scheme: Scheme, *, mistyped: bool = True) -> list[str]:
    """The columns that hold at least one label, or with `mistyped` something close to one."""
    known = set(map(label_key, spellings_of(scheme)))
    words = [key for key in known if mistyped and isinstance(key, str)]

    def holds_a_label(name: str) -> bool:
        cells = [label_key(text[:100]) for text in table.frame[name].unique()]
        return not known.isdisjoint(cells) or any(
            get_close_matches(str(cell), words, cutoff=0.85) for cell in cells[:20]
        )

    return [c for c in table.frame.columns if plain_name(c) not in NOT_RATERS and holds_a_label(c)]


def _history(table: Table, scheme: Scheme) -> dict[str, "pd.Series[Any]"]:
    readers: dict[str, Callable[[str], pd.Series[Any]]] = {
        "revision": table.whole_numbers,
        "repeat": table.whole_numbers,
        "first_pass": lambda name: table.labels(name, scheme),
        "rater_kind": lambda name: table.choices(name, {kind: kind for kind in RATER_KINDS}),
        "counts": table.flags,
    }
    return {name: read(name) for name, read in readers.items() if name in table}


def _rater_columns(table: Table, scheme: Scheme) -> list[str]:
    columns = label_columns(table, scheme)
    if "rater" in table or columns in ([], ["label"]):
        raise InputError(
            f"{table.name} needs the columns id, rater and label, or id and a column of labels for "
            f"each rater. Its header has: {table.header()}. "
            f"The labels are: {', '.join(scheme.labels)}."
        )
    return columns


def _refuse_near_names(table: Table, raters: "pd.Series[str]") -> None:
    seen: dict[str, str] = {}
    for row, name in raters.drop_duplicates().items():
        if (other := seen.setdefault(name.casefold(), name)) != name:
            raise table.error(
                row,
                f"the raters {other!r} and {name!r} differ only in letter case. "
                "Spell one rater's name the same way throughout, or give the two different names.",
            )
