"""Tables of ratings: long, with a row for each label, or wide, with a column for each rater."""

from difflib import get_close_matches

import pandas as pd

from labels.errors import InputError
from labels.io.files import plain_name
from labels.io.table import Source, Table, read_table
from labels.schemes import CLAIMS, Scheme

FIRST, FINAL, RELABEL = "first", "final", "relabel"
PASSES = {
    **dict.fromkeys((FIRST, "first pass", "initial"), FIRST),
    **dict.fromkeys((FINAL, "revised", "current"), FINAL),
    **dict.fromkeys((RELABEL, "repeat"), RELABEL),
}
OPTIONAL = ("rater", "label", "pass", "round")
RATING_ALIASES = {
    **dict.fromkeys(("item", "item id", "claim id"), "id"),
    **dict.fromkeys(("annotator", "coder", "rater id", "annotator id"), "rater"),
    **dict.fromkeys(("rating", "annotation"), "label"),
}
# In a wide table these are not raters, even where a cell happens to read like a label.
NOT_RATERS = frozenset(
    {"id", "pass", "round", "note", "notes", "comment", "comments", "reason", "text", "claim"}
    | {"ruling", "adjudicated", "consensus", "majority", "reference"}
)


def ratings_table(source: Source) -> Table:
    return read_table(source, ["id"], OPTIONAL, RATING_ALIASES)


def ratings_in(table: Table, scheme: Scheme = CLAIMS) -> pd.DataFrame:
    """Columns id, rater, pass and label, and round if the table has it; indexed by row number.

    An empty label is a missing rating. An unknown label, or two different labels by one rater for
    one item in one pass, is refused with its row.
    """
    about = pd.DataFrame({"id": table.names("id"), "pass": FINAL})
    if "pass" in table:
        about["pass"] = table.choices("pass", PASSES).fillna(FINAL)
    if "round" in table:
        about["round"] = table.names("round", required=False)
    if "rater" in table and "label" in table:
        given = [about.assign(rater=table.names("rater"), label=table.labels("label", scheme))]
    else:
        columns = rater_columns(table, scheme)
        given = [about.assign(rater=name, label=table.labels(name, scheme)) for name in columns]
    key = ["id", "rater", "pass", *(["round"] if "round" in table else [])]
    ratings = pd.concat(given).dropna(subset="label")[[*key, "label"]]
    if ratings.empty:
        raise InputError(f"{table.name} holds no labels. Fill in its label cells.")
    _refuse_near_names(table, ratings["rater"])
    return table.distinct(ratings, key)


def rater_columns(table: Table, scheme: Scheme) -> list[str]:
    """The columns of a wide table that hold at least one label, even a mistyped one."""
    known = {plain_name(text) for choice in scheme.choices for text in (choice.name, choice.title)}
    columns = [
        name
        for name in table.frame.columns
        if plain_name(name) not in NOT_RATERS
        and _holds_a_label([plain_name(text) for text in table.frame[name].unique()], known)
    ]
    if "rater" in table or columns in ([], ["label"]):
        raise InputError(
            f"{table.name} needs the columns id, rater and label, or id and a column of labels for "
            f"each rater. Its header has: {', '.join(map(repr, table.frame.columns[:12]))}. "
            f"The labels are: {', '.join(scheme.labels)}."
        )
    return columns


def _holds_a_label(cells: list[str], known: set[str]) -> bool:
    return not known.isdisjoint(cells) or any(
        get_close_matches(cell[:100], known, cutoff=0.85) for cell in cells[:20]
    )


def unread_columns(table: Table, ratings: pd.DataFrame) -> list[str]:
    """The columns of a wide table that were not taken as raters."""
    if "rater" in table:
        return []
    return list(table.frame.columns.difference([*ratings.columns, *ratings["rater"].unique()]))


def _refuse_near_names(table: Table, raters: "pd.Series[str]") -> None:
    seen: dict[str, str] = {}
    for row, name in raters.drop_duplicates().items():
        if (other := seen.setdefault(name.casefold(), name)) != name:
            raise table.error(
                row,
                f"the raters {other!r} and {name!r} differ only in letter case. "
                "Spell one rater's name the same way throughout, or give the two different names.",
            )
