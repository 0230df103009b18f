"""Tables that a program printed among other lines: ruled, delimited or aligned with spaces."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise, takewhile

from checker.evidence.entries import Context
from checker.evidence.formats.records import (
    FIELD_LENGTH,
    MISSING,
    MOST_FIELDS,
    cell_context,
    identifies,
)
from checker.evidence.text.line_templates import SPREAD, UNIT, Form

OTHER, HEADER, ROW, RULE, UNDERLINE = range(5)
WIDEST = 2000
Extent = tuple[int, int]
Column = tuple[int, int, str]  # A cell's start and end in its row, and its header.

_RULE = re.compile(
    r"(?:[\s\-=_+:|~*─-╿]|\\(?:hline|toprule|midrule|bottomrule)|<[a-z]{3,4}>|str|[fiu](?:32|64))*"
)
_UNDERLINE = re.compile(r"\s*\|[-:| ]*-[-:| ]*")
_PROGRESS = re.compile(r"\x01%\|[^|\x01]*\| *\x01/")
_STAMP = re.compile(
    r"\[?(?:[\d/-]{8,10}[ T])?\d\d:\d\d[\d:,.]*\]?"
    r"(?:.{0,40}?\b(?:INFO|DEBUG|WARNING)\b\]?(?::| -(?= ))?)?"
)
_GAPS = re.compile(r"\s*[|│┃║\t]\s*|\s{2,}")
# A number in a column's name: "10% noise", "k=5", "DataLoader 0", or the ends in "[0.025  0.975]".
_NUMBERED_NAME = re.compile(r"\x01%?[ -]?[^\W\d]{4,}.*|[^\W\d][^:\x01]*\x01%?\)?|\[\x01|\x01\]")
_NAMED = re.compile(r"[^\W\d]['\")]?\s*[:=]\s*\x01")
_CELL = r"(?:\x01|(?:nan|NaN|N/A|n/a|None)\b)"
_ROW = re.compile(
    rf"(?:[|│┃║┆&\t]\s*|  ){_CELL}|(?:^|,)\x01(?:,\x01|$)|(?:^| )\x01%? (?:± )?\x01%?$"
)
_DELIMITERS = (r"[|│┃║┆]", r"\t", r"&", r"(?<! ),(?! )")
_SPACED = re.compile(r"(?:< (?=\d))?\S+(?: +(?:±|\+/-) +\S+| \([-\d.]+\)| %)?")
_NUMERIC = re.compile(r"(?:< )?[-+(\[<>~*]*\.?\d[-+\d.,eE%±/()\[\]* ]*(?:[A-Za-z]{1,2}\b)?")
_ZEROED = str.maketrans("123456789", "0" * 9)


def _names_columns(line: str) -> bool:
    """Whether a line's numbers are only parts of names, and half its cells have none."""
    cells = list(filter(None, _GAPS.split(line)))
    numbered = [cell for cell in cells if "\x01" in cell]
    return 2 * len(numbered) <= len(cells) and all(map(_NUMBERED_NAME.fullmatch, numbered))


@lru_cache(maxsize=1 << 13)
def _kind(template: bytes) -> int:
    line = template.decode(errors="replace").rstrip()
    if _RULE.fullmatch(line):
        return UNDERLINE if _UNDERLINE.fullmatch(line) else RULE
    if _PROGRESS.search(line):
        return OTHER
    if "\x01" in line and _names_columns(line):
        return HEADER
    if _ROW.search(line) and not _NAMED.search(line.rsplit("  ", 1)[-1].rsplit("|", 2)[-1]):
        return OTHER if len(_NAMED.findall(line)) > 1 else ROW
    sentence = line.endswith(".") and not _GAPS.search(line)
    return OTHER if sentence or "\x01" in line or line.endswith((":", "...", "\x02")) else HEADER


def line_kind(template: bytes) -> int:
    return _kind(template) if len(template) <= WIDEST else OTHER


def _extents(pattern: str, line: str) -> list[Extent]:
    return [match.span() for match in re.finditer(pattern, line)]


def _split(line: str, delimiter: str) -> list[Extent]:
    cuts = [-1, *(match.start() for match in re.finditer(delimiter, line)), len(line)]
    return [(start + 1, end) for start, end in pairwise(cuts)]


def _from_the_right(cells: list[Extent], names: list[str]) -> list[Column]:
    """Row labels often have no header, so the last cell goes with the last name."""
    padded = ([""] * len(cells) + names)[-len(cells) :]
    return [(start, end, name) for (start, end), name in zip(cells, padded, strict=True)]


def _by_position(header: str, cells: list[Extent], measured: list[Extent]) -> list[str]:
    """The header above each cell, if every number lines up with a word of it at one edge."""
    words = _extents(r"\S+", header)
    starts, ends = zip(*words, strict=True)
    phrases = _extents(r"\S+(?: \S+)*", header)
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
    return [header[slice(*own[0])].strip() if own else "" for own in above]


def _by_count(header: str, cells: list[Extent], measured: list[Extent]) -> list[str]:
    """The header's names, if the row ends in numbers and there is a name for each."""
    if cells[-len(measured) :] != measured:
        return []
    # Any two words could pass for the header of a label and one number.
    splits = [re.split(r"\s{2,}", header.strip()), header.split() * (len(measured) > 1)]
    return next(
        (names for names in splits if max(len(measured), 2) <= len(names) <= len(cells)), []
    )


def _aligned(header: str, row: str) -> list[Column]:
    words = _extents(r"\S+", header)
    last_start, last_end = row.rstrip().rfind(" ") + 1, len(row.rstrip())
    lined_up = any(start == last_start or end == last_end for start, end in words)
    cells = _spaced_cells(row, words if lined_up else [])
    numeric = [c for c in cells if _NUMERIC.fullmatch(row, *c) or row[slice(*c)].lower() in MISSING]
    # The leading number may be a data frame's index, which has no header.
    measured = numeric[1:] if numeric[:1] == cells[:1] and len(numeric) > 1 else numeric
    if not measured or len(words) < (2 if len(cells) > 2 else 1):
        return []
    names = _by_position(header, cells, measured) or _by_count(header, cells, measured)
    return _from_the_right(cells, names) if names else []


def _spaced_cells(row: str, words: list[Extent]) -> list[Extent]:
    """A row's cells. Words one space apart are one label, unless each has a header above it."""
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    cells: list[Extent] = []
    for match in _SPACED.finditer(row):
        start, end = match.span()
        close = bool(cells) and cells[-1][1] + 1 == start
        headed = close and ({cells[-1][0], start} <= starts or {start - 1, end} <= ends)
        if close and not (
            headed or _NUMERIC.fullmatch(match[0]) or _NUMERIC.fullmatch(row, *cells[-1])
        ):
            start = cells.pop()[0]
        cells.append((start, end))
    return cells


def _unstamped(line: str) -> str:
    """A line with spaces in place of a logger's time and level."""
    stamp = _STAMP.match(line)
    return " " * stamp.end() + line[stamp.end() :] if stamp else line


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _levels(lines: list[str]) -> tuple[str, str]:
    """The header among the lines above a table, and the level above it, if it has one.

    pandas names a grouped table's index on a line of its own, below and left of the header.
    """
    *above, last = lines
    levels = list(takewhile(lambda line: _indent(line) > len(last.rstrip()), reversed(above)))
    header, upper, *_ = [*(levels or [last]), ""]
    return header, upper


def _spanning(upper: str, end: int) -> tuple[str, ...]:
    """The name above the header of the cell that ends at `end`. It stands over its first column."""
    names = [match[0] for match in re.finditer(r"\S+(?: \S+)*", upper) if match.start() < end]
    return tuple(names[-1:])


@lru_cache(maxsize=1 << 12)
def _columns(header: str, row: str) -> list[Column]:
    for delimiter in _DELIMITERS:
        cells, names = _split(row, delimiter), _split(header, delimiter)
        if len(cells) > 1 and len(names) > 1:
            titles = [header[start:end].strip(" *\\") for start, end in names]
            return _from_the_right(cells, titles) if 0 <= len(cells) - len(names) <= 1 else []
    return _aligned(header, row)


def read_row(above: list[str], row: str, offsets: list[int]) -> Form | None:
    """The contexts of the numbers at `offsets`, or None if the row fits no header in `above`."""
    header, upper = _levels(above)
    if _STAMP.match(header):
        header, row = _unstamped(header), _unstamped(row)
    columns = _columns(header, row.translate(_ZEROED))
    if not columns:
        return None
    cells = [(name, row[start:end].strip(" *\\")) for start, end, name in columns]
    fields = tuple(
        (name, text[:FIELD_LENGTH])
        for name, text in cells
        if text
        and (not _NUMERIC.fullmatch(text) or (text.isdigit() and (not name or identifies(name))))
    )[:MOST_FIELDS]
    starts = [start for start, _, _ in columns]
    contexts: list[Context] = []
    for offset in offsets:
        start, end, name = columns[max(bisect_right(starts, offset) - 1, 0)]
        keys = (*_spanning(upper, end), name) if name else ()
        keys += ("std",) * bool(SPREAD.search(row, start, offset))
        unit = UNIT.match(row[offset:end].lstrip("-+.,0123456789"))
        known = unit[0].strip() if unit and unit[0] not in ("e", "E") else ""
        contexts.append(cell_context(keys, fields, known))
    return Form(tuple(contexts))
