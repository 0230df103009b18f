"""Where the cells of a printed table are, and which header stands above each.

Logs, a paper's verbatim blocks and PDF pages all draw tables with delimiters or spaces.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from checker.patterns import regex

Extent = tuple[int, int]
Column = tuple[Extent, Extent]  # A cell in its row, and its name in the header.

BARS = "|│┃║"
UNNAMED = (0, 0)
MISSING = frozenset(("", "na", "nan", "n/a", "#n/a", "#div/0!", "null", "-", "–", "inf", "-inf"))
NUMERIC = regex(r"(?:< )?[-+(\[<>~*]*\.?\d[-+\d.,eE%±/()\[\]* ]*(?:[A-Za-z]{1,2}\b)?")
_SPACED = regex(r"(?:< (?=\d))?\S+(?: +(?:±|\+/-) +\S+| \([-\d.]+\)| %)?")


def extents(pattern: str, line: str) -> list[Extent]:
    return [match.span() for match in re.finditer(pattern, line)]


def between(delimiters: Iterable[int], length: int) -> list[Extent]:
    """The cells of a line that has delimiters at these offsets."""
    return [(start + 1, end) for start, end in pairwise([-1, *delimiters, length])]


def nearest(left: float, right: float, columns: Sequence[tuple[float, float]]) -> int:
    """The column that overlaps most or, failing that, lies closest."""
    return max(
        range(len(columns)), key=lambda n: min(right, columns[n][1]) - max(left, columns[n][0])
    )


def from_the_right(cells: list[Extent], names: list[Extent]) -> list[Column]:
    """Row labels often have no header, so the last cell goes with the last name."""
    return list(zip(cells, ([UNNAMED] * len(cells) + names)[-len(cells) :], strict=True))


def align(header: str, row: str) -> list[Column]:
    """The cells of a row that is lined up with spaces; none if it does not fit the header."""
    words = extents(r"\S+", header)
    last_start, last_end = row.rstrip().rfind(" ") + 1, len(row.rstrip())
    lined_up = any(start == last_start or end == last_end for start, end in words)
    cells = _spaced_cells(row, words if lined_up else [])
    numeric = [c for c in cells if NUMERIC.fullmatch(row, *c) or row[slice(*c)].lower() in MISSING]
    # The leading number may be a data frame's index, which has no header.
    measured = numeric[1:] if numeric[:1] == cells[:1] and len(numeric) > 1 else numeric
    if not measured or len(words) < (2 if len(cells) > 2 else 1):
        return []
    names = _by_position(header, cells, measured) or _by_count(header, cells, measured)
    return from_the_right(cells, names) if names else []


def _spaced_cells(row: str, words: list[Extent]) -> list[Extent]:
    """A row's cells. Words one space apart are one label, unless each has a header above it."""
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    cells: list[Extent] = []
    for match in _SPACED.finditer(row):
        start, end = match.span()
        close = bool(cells) and cells[-1][1] + 1 == start
        headed = close and ({cells[-1][0], start} <= starts or {start - 1, end} <= ends)
        if close and not (
            headed or NUMERIC.fullmatch(match[0]) or NUMERIC.fullmatch(row, *cells[-1])
        ):
            start = cells.pop()[0]
        cells.append((start, end))
    return cells


def _by_position(header: str, cells: list[Extent], measured: list[Extent]) -> list[Extent]:
    """The name above each cell, if every number lines up with a word of the header at one edge."""
    words = extents(r"\S+", header)
    starts, ends = zip(*words, strict=True)
    phrases = extents(r"\S+(?: \S+)*", header)
    if all(end in ends for _, end in measured):
        # A label that is aligned left may end in the middle of its header.
        cuts = (next((b for a, b in words if a < end < b), end) for _, end in cells)
        slots = pairwise([0, *cuts])
        above = [
            [(max(a, low), min(b, high)) for a, b in reversed(phrases) if a < high and low < b]
            for low, high in slots
        ]
    elif all(start in starts for start, _ in measured):
        slots = pairwise([*(start for start, _ in cells), len(header)])
        above = [[(low, min(b, high)) for a, b in phrases if a <= low < b] for low, high in slots]
    else:
        return []
    return [own[0] if own else UNNAMED for own in above]


def _by_count(header: str, cells: list[Extent], measured: list[Extent]) -> list[Extent]:
    """The header's names, if the row ends in numbers and there is a name for each."""
    if cells[-len(measured) :] != measured:
        return []
    # Any two words could pass for the header of a label and one number.
    splits = [extents(r"\S+(?:\s\S+)*", header), extents(r"\S+", header) * (len(measured) > 1)]
    fitting = [names for names in splits if max(len(measured), 2) <= len(names) <= len(cells)]
    # Only a data frame's index goes without a name.
    return min(fitting, key=lambda names: len(names) < len(cells) - 1, default=[])
