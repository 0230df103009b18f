"""Finds a table's header among its first rows, and the columns that a caller wants in it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from labels.errors import InputError

MAX_CELLS = 50_000_000
HEADER_WITHIN = 50
# Google Forms' first column, in the languages that it is most used in, and Microsoft Forms'.
FORM_TIMES = {
    *("timestamp", "zeitstempel", "horodateur", "marcatemporal", "carimbodedata/hora"),
    *("informazionicronologiche", "tijdstempel", "отметкавремени", "时间戳记", "タイムスタンプ"),
    *("타임스탬프", "starttime"),
}
Record = tuple[int, list[str]]


def plain_name(text: str) -> str:
    """The form in which column names and labels are compared.

    >>> plain_name(" Wrong  Source") == plain_name("wrong-source") == plain_name("WrongSource")
    True
    """
    return re.sub(r"[\s_\-‐‑–\ufeff\u200b]+", "", unicodedata.normalize("NFKC", text)).casefold()


def tidy_text(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip()


@dataclass(frozen=True)
class Rows:
    """A table's cells as written. `numbers` are the rows' places in the file, counted from 1."""

    name: str
    columns: list[str]
    numbers: list[int]
    cells: list[list[str]]
    # Spreadsheets that separate cells with semicolons write decimal commas.
    decimal_comma: bool = False


@dataclass(frozen=True)
class Columns:
    """The columns that a caller looks for, by their plain names."""

    required: Sequence[str]
    spellings: Mapping[str, str]

    @classmethod
    def wanted(
        cls, required: Sequence[str], optional: Sequence[str], aliases: Mapping[str, str] | None
    ) -> "Columns":
        names = {**(aliases or {}), **{name: name for name in (*required, *optional)}}
        return cls(required, {plain_name(name): to for name, to in names.items()})

    def named(self, cells: Iterable[str]) -> list[str]:
        written = [tidy_text(cell) for cell in cells]
        direct = {plain_name(cell) for cell in written}
        names = []
        for cell in written:
            name = self.spellings.get(plain_name(cell), cell)
            # An alias gives way to a column that has the name itself.
            shadowed = plain_name(name) != plain_name(cell) and plain_name(name) in direct
            names.append(cell if shadowed else name)
        return names

    def fit(self, cells: Sequence[str]) -> tuple[int, int, bool]:
        """How much a row looks like the header. A title is one cell, and has no known names."""
        names = set(self.named(cells)) - {""}
        # A cell that says "pass" is more often a label than the column of that name.
        known = names & set(self.spellings.values()) - {"pass"}
        return len(names & set(self.required)), len(known), len(names) > 1


def rows_below_header(
    name: str, records: list[Record], columns: Columns, *, decimal_comma: bool = False
) -> Rows:
    # A table that was copied from a chat ends in the backticks of its code block.
    records = [record for record in records if "".join(record[1]).strip().strip("`")]
    if not records:
        raise InputError(f"{name} is empty. It needs a header row and at least one row below it.")
    fits = [columns.fit(cells) for _, cells in islice(records, HEADER_WITHIN)]
    start = fits.index(max(fits))
    header = records[start][1]
    names = columns.named(_numbered_questions(header))
    _check_header(name, names, columns.required)
    # Files that were joined end to end repeat their header.
    body = [record for record in records[start + 1 :] if record[1] != header]
    check_size(name, len(body) * len(names), MAX_CELLS, "cells")
    width = len(names)
    for number, cells in body:
        if len(cells) > width and "".join(cells[width:]).strip():
            raise InputError(
                f"{name}, row {number}: it has {len(cells)} cells and the header has {width}. "
                "Put quotation marks around any cell that holds the separator."
            )
    kept = [place for place, column in enumerate(names) if column]
    rows = [cells if len(cells) == width else (cells + [""] * width)[:width] for _, cells in body]
    if len(kept) < width:
        rows = [[cells[place] for place in kept] for cells in rows]
    return Rows(name, [names[p] for p in kept], [n for n, _ in body], rows, decimal_comma)


def _numbered_questions(header: list[str]) -> list[str]:
    """A form may ask the same question under each item."""
    if plain_name(header[0]) not in FORM_TIMES:
        return header
    uses, seen, names = Counter(header), Counter[str](), []
    for cell in header:
        seen[cell] += 1
        names.append(f"{cell} ({seen[cell]})" if cell and uses[cell] > 1 else cell)
    return names


def _check_header(name: str, names: list[str], required: Sequence[str]) -> None:
    found = [column for column in names if column]
    if missing := [column for column in required if column not in found]:
        shown = ", ".join(repr(column[:40]) for column in found[:12])
        raise InputError(
            f"{name} has no column called {' or '.join(missing)}. Its header has: {shown}. "
            f"It needs: {', '.join(required)}."
        )
    if twice := [column for column, count in Counter(found).items() if count > 1]:
        raise InputError(f"{name} has two columns for {twice[0]!r}. Rename or remove one.")


def check_size(name: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise InputError(f"{name} holds more than {limit:,} {unit}. Split it into smaller files.")
