"""Labels other than a scheme's own: named by the user, found in a table, or written as codes."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from labels.errors import InputError
from labels.io.headers import plain_name, tidy_text
from labels.io.ratings.columns import NOT_RATERS, label_columns
from labels.io.ratings.layouts import has_raters_in_rows
from labels.io.table import MISSING, Table, label_key, spellings_of
from labels.schemes import Scheme

MAX_LABELS = 20
MAX_LABEL_LENGTH = 60


def scheme_named(labels: Sequence[str]) -> Scheme:
    names = [label.strip() for label in labels]
    if len(set(map(label_key, names)) - {""}) < max(len(names), 2):
        raise InputError("Name two or more labels that differ from each other, such as pass,fail.")
    return Scheme.of(names)


def labels_found(table: Table) -> dict[str, dict[str | float, str]]:
    """The columns that look like labels, whatever those are, each with the labels in it."""
    if "label" in table:
        return {"label": found} if (found := _few_values(table, "label")) else {}
    names = (name for name in table.frame.columns if plain_name(name) not in NOT_RATERS)
    columns = {name: found for name in names if (found := _few_values(table, name))}
    if has_raters_in_rows(table):
        # Each item has few answers, so two can differ throughout and still be on one scale.
        return _on_one_scale(table, _linked(columns))
    # Values that never repeat name the rows.
    if len(table) > 4 or "id" not in table:
        columns = {name: found for name, found in columns.items() if len(found) < len(table)}
    if "rater" in table:
        return columns if len(columns) == 1 else {}
    columns = _linked(columns)
    one_scale = all(a.keys() & b.keys() for a, b in combinations(columns.values(), 2))
    return columns if one_scale else {}


def refuse_unclear_cells(table: Table, columns: Iterable[str], labels: Sequence[str]) -> None:
    """What may or may not be a label: "none" among words, "-" beside "+", a word among codes."""
    table.refuse_total_row(["id"])
    words = {label.casefold() for label in labels if isinstance(label_key(label), str)}
    unclear = words if len(labels) - len(words) > 1 else {"none"} if words else set()
    unclear |= {"-", "–"} if "+" in labels else set()
    for column in columns:
        for row, cell in table.frame[column].drop_duplicates().items():
            if tidy_text(cell).casefold() in unclear:
                raise table.error(
                    row, f"{cell!r} may be a label or not. Correct it, or name them with --labels."
                )


def decoded(table: Table, codes: Mapping[str, str], scheme: Scheme) -> Table:
    """The table with the scheme's label in place of each code."""
    if not codes:
        return table
    known = {label_key(spelling): name for spelling, name in spellings_of(scheme).items()}
    if unknown := [label for label in codes.values() if label_key(label) not in known]:
        raise InputError(f"{unknown[0]!r} is no label. Use one of: {', '.join(scheme.labels)}.")
    meanings = {code: known[label_key(label)] for code, label in codes.items()}
    columns = ["label"] if "label" in table else label_columns(table, Scheme.of(codes))
    columns += [name for name in ("first_pass", "ruling") if name in table]
    spellings = spellings_of(scheme) | meanings
    labels = {name: table.choices(name, spellings, shown=codes).fillna("") for name in columns}
    return table.with_frame(table.frame.assign(**labels))


def _few_values(table: Table, column: str) -> dict[str | float, str]:
    found: dict[str | float, str] = {}
    for text in map(tidy_text, table.frame[column].unique()):
        if text.casefold() not in MISSING:
            key = label_key(text)
            found.setdefault(key, text if isinstance(key, str) else f"{key:.15g}")
        # A list is several labels, or spans.
        if len(found) > MAX_LABELS or len(text) > MAX_LABEL_LENGTH or text.startswith("["):
            return {}
    return found


def _on_one_scale(
    table: Table, columns: dict[str, dict[str | float, str]]
) -> dict[str, dict[str | float, str]]:
    """A form that asks for a label and a confidence has two scales, which must not be pooled."""
    scales: list[set[str | float]] = []
    for found in columns.values():
        joined = set(found).union(*(scale for scale in scales if scale & found.keys()))
        scales = [*(scale for scale in scales if not scale & joined), joined]
    # One value alone is an item on which all agree.
    kinds = {isinstance(key, str) for scale in scales for key in scale}
    if sum(len(scale) > 1 for scale in scales) > 1 or (len(scales) > 1 and len(kinds) > 1):
        names = {key: name for found in columns.values() for key, name in found.items()}
        shown = "; ".join(", ".join(sorted(names[key] for key in scale)) for scale in scales)
        raise InputError(
            f"{table.name} may have answers on several scales ({shown}). "
            "Name the labels that you mean with --labels."
        )
    return columns


def _linked(columns: dict[str, dict[str | float, str]]) -> dict[str, dict[str | float, str]]:
    """The columns that share a value with another."""
    uses = Counter(key for found in columns.values() for key in found)
    return {name: found for name, found in columns.items() if any(uses[key] > 1 for key in found)}
