"""Sorts the files given to `import` into tables of items or labels, points, and judges' files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from annotator.errors import StudyError
from annotator.study.exchange.columns import ESCAPED, MATCHES, PLACE
from annotator.study.exchange.importing.item_files import CANDIDATE
from annotator.study.exchange.importing.label_files import rater_columns
from labels.io import (
    FINDINGS,
    MEASURE,
    RATING_ALIASES,
    SCORED_ALIASES,
    Table,
    arranged,
    decoded,
    files_in,
    plain_name,
    read_label_table,
    read_points,
)
from labels.schemes import CLAIMS, Scheme
from labels.stats import Point

COLUMNS = (
    *("id", "round", "submission", "agent", "text", "paper_context", "claim", "start", "end"),
    *("weight", "stratum", "stratum_size", "split", "practice", MATCHES, *PLACE),
    *("rater", "rater_kind", "label", "pass", "revision", "repeat", "first_pass", "note", "reason"),
    *("tags", "detail", "counts", "blind", "ruling", "ruling_reason", "adjudicator", ESCAPED),
    *("origin", "correct_value", "correct_entry", "why_differed"),
    *FINDINGS,
    *("judge", "finding", "criterion", "status", "level", "verdict"),
)
ALIASES = {
    **RATING_ALIASES,
    **SCORED_ALIASES,
    **dict.fromkeys(("notes", "comment", "comments"), "note"),
    **dict.fromkeys(("sentence", "context"), "text"),
    "sub": "submission",
}


@dataclass
class ImportFiles:
    tables: list[Table] = field(default_factory=list)
    points: list[Point] = field(default_factory=list)
    # Files and folders for the reader of judges' verdicts.
    judges: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def sort_sources(paths: Sequence[Path], codes: Mapping[str, str] | None = None) -> ImportFiles:
    """`codes` gives the label that each code in the tables stands for."""
    sources = ImportFiles()
    for path in paths:
        files = files_in(path)
        unused = [file for file in files if not _take(file, sources, codes or {})]
        if len(unused) == len(files):
            sources.judges.append(path)
        elif unused:
            names = ", ".join(file.name for file in unused)
            sources.warnings.append(f"Left out, as they are no tables of items or labels: {names}.")
    return sources


def _take(path: Path, sources: ImportFiles, codes: Mapping[str, str]) -> bool:
    if plain_name(path.stem).endswith("points"):
        sources.points += read_points(path)
        return True
    if path.suffix.lower() == ".json" and not _is_list(path):
        return False
    table = decoded(read_label_table(path, COLUMNS, ALIASES), codes, CLAIMS)
    if "criterion" not in table:
        table = arranged(table, CLAIMS, sources.warnings)
    if not _is_of_items(table):
        return False
    if not len(table):
        raise StudyError(f"{table.name} has a header and no rows, so there is nothing to import.")
    table.refuse_total_row(["id"])
    sources.tables.append(_unescaped(table))
    return True


def _is_of_items(table: Table) -> bool:
    columns = set(table.frame.columns)
    of_judges = columns & {"criterion", "judge", "finding"} or "text" not in table
    if of_judges and columns & {"status", "level", "verdict"} and not _has_labels(table):
        return False
    if "id" in table or {"submission", "criterion", "label"} <= columns:
        return not {"dimension", "weight"} <= {plain_name(name) for name in columns}  # A rubric.
    if columns & {"label", "text", "claim", "rater"}:
        raise StudyError(
            f"{table.name} needs a column called id. Its header has: {table.header()}."
        )
    return False


def _has_labels(table: Table) -> bool:
    return "label" in table or bool(rater_columns(table, CLAIMS))


def unread_columns(table: Table, scheme: Scheme) -> list[str]:
    """The columns with something in them that `import` has no use for."""
    read = {*COLUMNS, *ALIASES.values(), *rater_columns(table, scheme)}
    return [
        name
        for name in table.frame.columns
        if name not in read
        and not (CANDIDATE.fullmatch(name) or MEASURE.fullmatch(name.lower().replace(" ", "_")))
        and "".join(table.frame[name]).strip()
    ]


def _is_list(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(4096).removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"[")
    except OSError as error:
        raise StudyError(f"{path} cannot be read: {error.strerror}.") from None


def _unescaped(table: Table) -> Table:
    if ESCAPED not in table:
        return table
    frame = table.frame.copy()
    for row, listed in frame.loc[frame[ESCAPED].ne(""), ESCAPED].items():
        for column in filter(table.__contains__, listed.split()):
            frame.at[row, column] = str(frame.at[row, column]).removeprefix("'")
    return replace(table, frame=frame.drop(columns=ESCAPED))
