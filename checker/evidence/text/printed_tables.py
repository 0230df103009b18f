"""Tables that a program printed among other lines: ruled, delimited or aligned with spaces."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from checker.columns import BARS, NUMERIC, align, between, extents, from_the_right
from checker.evidence.fields import (
    FIELD_LENGTH,
    MOST_FIELDS,
    Fields,
    cell_context,
    identifies,
)
from checker.evidence.text.line_templates import SPREAD, UNIT, Form
from checker.patterns import regex

OTHER, HEADER, ROW, RULE, UNDERLINE = range(5)
WIDEST = 2000

_RULE = regex(
    r"(?:[\s\-=_+:|~*─-╿]|\\(?:hline|toprule|midrule|bottomrule)|<[a-z]{3,4}>|str|[fiu](?:32|64))*"
)
_UNDERLINE = regex(r"\s*\|[-:| ]*-[-:| ]*")
_PROGRESS = regex(r"\x01%\|[^|\x01]*\| *\x01/")
# Ultralytics draws a bar on the line of its table's header.
_BAR_BEHIND = regex(r": +[\x01\d]+%(?:\|| [━─╸]).*")
_STAMP = regex(
    r"\[?(?:[\d/-]{8,10}[ T])?\d\d:\d\d[\d:,.]*\]?"
    r"(?:.{0,40}?\b(?:INFO|DEBUG|WARNING)\b\]?(?::| -(?= ))?)?"
)
_GAPS = regex(r"\s*[|│┃║\t]\s*|\s{2,}")
# A number in a column's name: "10% noise", "k=5", "DataLoader 0", or the ends in "[0.025  0.975]".
_NUMBERED_NAME = regex(r"\x01%?[ -]?[^\W\d]{4,}.*|[^\W\d][^:\x01]*\x01%?\)?|\[\x01|\x01\]")
_NAMED = regex(r"[^\W\d]['\")]?\s*[:=]\s*\x01")
_CELL = r"(?:\x01|(?:nan|NaN|N/A|n/a|None)\b)"
_ROW = regex(rf"(?:[|│┃║┆&\t]\s*|  ){_CELL}|(?:^|,)\x01(?:,\x01|$)|(?:^| )\x01%? (?:± )?\x01%?$")
_DELIMITERS = (f"[{BARS}┆]", r"\t", r"&", r"(?<! ),(?! )")
_SERIES = regex(r"Name: (.+?), (?:Length: \d+, )?dtype: ")
_PADDING = " *\\"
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
    title = _BAR_BEHIND.sub("", line)
    if title != line and "\x01" not in title and len(_GAPS.findall(title.strip())) > 2:
        return HEADER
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


def _unstamped(line: str) -> str:
    """A line with spaces in place of a logger's time and level."""
    stamp = _STAMP.match(line)
    return " " * stamp.end() + line[stamp.end() :] if stamp else line


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _unnamed(level: str) -> str:
    return re.sub(r"^\S+", lambda name: " " * len(name[0]), level)


def _levels(lines: tuple[str, ...]) -> tuple[str, str]:
    """The header among the lines above a table, and the level above it, if it has one.

    pandas names a grouped table's index on a line of its own, below and left of the header.
    """
    *above, last = (_BAR_BEHIND.sub("", line) for line in lines)
    if last.endswith("  "):
        # In a pivot table, each level begins with a name of its own.
        above = [_unnamed(line) if len(line) == len(last) else line for line in above]
    levels = list(takewhile(lambda line: _indent(line) > len(last.rstrip()), reversed(above)))
    if not levels:
        return last, ""
    header, upper, *_ = [*levels, ""]
    return last.rstrip() + header[len(last.rstrip()) :], upper


def _spanning(upper: str, end: int) -> tuple[str, ...]:
    """The name above the header of the cell that ends at `end`. It stands over its first column."""
    names = [match[0] for match in re.finditer(r"\S+(?: \S+)*", upper) if match.start() < end]
    return tuple(names[-1:])


def _columns(header: str, row: str) -> list[tuple[int, int, str]]:
    """Each cell's start and end in its row, and its name."""
    for delimiter in _DELIMITERS:
        cells, names = _split(row, delimiter), _split(header, delimiter)
        if len(cells) > 1 and len(names) > 1:
            fitted = from_the_right(cells, names) if 0 <= len(cells) - len(names) <= 1 else []
            return [(*cell, header[slice(*name)].strip(_PADDING)) for cell, name in fitted]
    return [(*cell, header[slice(*name)].strip()) for cell, name in align(header, row)]


def _split(line: str, delimiter: str) -> list[tuple[int, int]]:
    return between((start for start, _ in extents(delimiter, line)), len(line))


def series_header(index: str, row: str, footer: str) -> tuple[str, ...]:
    """Header lines for a pandas series, which prints its name in a last line below the rows."""
    name = _SERIES.match(footer)
    if not name:
        return ()
    return " " * max(len(row.rstrip()) - len(name[1]), len(index.rstrip()) + 2) + name[1], index


@dataclass(frozen=True, slots=True, eq=False)
class _RowLayout:
    """The name and extent of each label of a row, and the keys and unit of each number."""

    labels: tuple[tuple[str, int, int], ...]
    numbers: tuple[tuple[tuple[str, ...], str], ...]


@lru_cache(maxsize=1 << 12)
def _layout(above: tuple[str, ...], row: str, offsets: tuple[int, ...]) -> _RowLayout | None:
    """The rows of a table share a few layouts, if their digits are all zeros."""
    header, upper = _levels(above)
    if _STAMP.match(header):
        header, row = _unstamped(header), _unstamped(row)
    columns = _columns(header, row)
    if not columns:
        return None
    labels = tuple(
        (name, start, end)
        for start, end, name in columns
        if any(map(str.isalnum, text := row[start:end].strip(_PADDING)))
        and (not NUMERIC.fullmatch(text) or (text.isdigit() and (not name or identifies(name))))
    )
    starts = [start for start, _, _ in columns]
    numbers = []
    for offset in offsets:
        start, end, name = columns[max(bisect_right(starts, offset) - 1, 0)]
        keys = (*_spanning(upper, end), name) if name else ()
        keys += ("std",) * bool(SPREAD.search(row, start, offset))
        unit = UNIT.match(row[offset:end].lstrip("-+.,0"))
        numbers.append((keys, unit[0].strip() if unit and unit[0] not in ("e", "E") else ""))
    return _RowLayout(labels[:MOST_FIELDS], tuple(numbers))


@lru_cache(maxsize=1 << 12)
def _form(layout: _RowLayout, fields: Fields) -> Form:
    return Form(tuple([cell_context(keys, fields, unit) for keys, unit in layout.numbers]))


def _fields(layout: _RowLayout, row: str) -> Fields:
    return tuple([(name, row[a:b].strip(_PADDING)[:FIELD_LENGTH]) for name, a, b in layout.labels])


def row_labels(above: tuple[str, ...], row: str) -> Fields:
    layout = _layout(above, row.translate(_ZEROED), ())
    return _fields(layout, row) if layout else ()


def read_row(
    above: tuple[str, ...], row: str, offsets: tuple[int, ...], earlier: Fields
) -> Form | None:
    """The contexts of the numbers at `offsets`, or None if the row fits no header in `above`.

    `earlier` has the labels that the row has in an earlier part of its table.
    """
    if not (layout := _layout(above, row.translate(_ZEROED), offsets)):
        return None
    fields = _fields(layout, row)
    return _form(layout, tuple(dict.fromkeys(earlier + fields)) if earlier else fields)
