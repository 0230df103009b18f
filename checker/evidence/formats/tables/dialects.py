"""How a CSV or TSV file is laid out: its separator, its decimal mark and its header."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, pairwise, takewhile, zip_longest
from statistics import mode

from checker.columns import MISSING
from checker.evidence import limits
from checker.evidence.fields import identifies
from checker.evidence.formats.series import is_step
from checker.patterns import regex

_NUMBER = r"[-+−]?(?:\d[\d,.]*+|\.\d+)(?:[eE][-+]?\d+)?"
_UNITS = r"[mµun]?s|secs?|seconds|min|minutes|h|hours|x|×|[KMG]i?B|[GMT]FLOPs|pp|dB|[a-z]+/s"
_MEASURE = rf"{_NUMBER}(?: ?(?:%|{_UNITS}))?"
NUMERIC = regex(
    rf"(?:[\[(<>~≈$€£*= ]|(?:np\.|tf\.)?(?:float\d\d|[tT]ensor|[aA]rray)\()*{_MEASURE}"
    rf"(?:(?:[\[\](),;/±–* ]|\+/?-)+{_MEASURE})*+[\])*†% ]*",
    re.ASCII,
)
_DECIMAL = regex(r"\d[.,]\d|^\.\d|\d%")
_DECIMAL_COMMA = regex(r"(?<![\d.,])(?:0,\d+|[\d.]+,(?:\d{1,2}|\d{4,})|\d{4,},\d+)(?![\d.,])")
_AMBIGUOUS = regex(r"-?[1-9]\d{0,2},\d{3}")
POINTED_THOUSANDS = regex(r"-?[1-9]\d{0,2}(?:\.\d{3})+")
_SAMPLE_ROWS = 2 * limits.BULK_ROWS


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    decimal_comma: bool
    # One tuple of labels for each column, top row first.
    headers: tuple[tuple[str, ...], ...]
    # The lines up to the end of the header.
    header_lines: int
    doubt: str = ""
    # Whether 12.000 is twelve thousand.
    thousands_points: bool = False

    @cached_property
    def identifying(self) -> list[int]:
        """The columns of seeds, runs and folds."""
        return [n for n, names in enumerate(self.headers) if identifies(" ".join(names))]

    @cached_property
    def steps(self) -> list[int]:
        """The columns of steps and epochs, which make a table a log."""
        return [n for n, names in enumerate(self.headers) if names and is_step(names[-1])]


def is_numeric(cell: str) -> bool:
    return len(cell) < 100_000 and bool(NUMERIC.fullmatch(cell))


def _sample(text: str, delimiter: str, most: int) -> list[tuple[int, list[str]]]:
    """The first rows that hold anything and are no comment, each with its last line's number."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = ((reader.line_num, list(map(str.strip, row))) for row in reader)
    return list(islice(((n, row) for n, row in rows if any(row)), most))


def _delimiter(text: str, usual: str) -> str:
    """The separator that gives most rows the same width.

    csv.Sniffer takes decimal commas for separators, and gives up on a title above the header.
    """

    def evenness(mark: str) -> int:
        widths = Counter(len(row) for _, row in _sample(text, mark, 30) if len(row) > 1)
        # R leaves out the header of the row names, so that one row may be a cell short.
        short = {n: n > 2 and mark != "," and n - 1 in widths for n in widths}
        return max((count + short[n] for n, count in widths.items()), default=0)

    present = [mark for mark in "\t;|," if mark in text[:8192]]
    if not present:
        return " " if _is_spaced(text) else usual
    return usual if present == [usual] else max([*present, usual], key=evenness)


def _is_spaced(text: str) -> bool:
    rows = [row for _, row in _sample(text, " ", 30)]
    even = len({len(row) for row in rows[1:]}) == 1 and 0 <= len(rows[1]) - len(rows[0]) <= 1
    return even and len(rows[0]) > 1 and any(map(is_numeric, rows[1][1:]))


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_data(row: list[str]) -> bool:
    return any(map(is_numeric, row))


def _is_preamble(row: list[str], below: list[str], width: int, fullest: int) -> bool:
    """Whether a row is a title or a comment. NumPy writes the header as the last comment."""
    if row[0].startswith(("# ", "##")):
        return len(row) != width or below[0].startswith("#") or not _is_data(below)
    if len(row) < width - 1 or row[0].startswith("sep="):
        return True
    if _filled(row) == 1 < fullest:
        # A lone label may also be a merged cell above several columns, or a series' name.
        return bool(row[0]) or len(row) != width
    return bool(row[0]) and _filled(row) == 2 < _filled(below) - 2 and not _is_data(below)


def _header_rows(rows: list[list[str]]) -> tuple[int, int]:
    """Where the header starts and ends, below any title and comments."""
    width = mode(map(len, reversed(rows)))
    fullest = max(map(_filled, rows))
    above = (_is_preamble(row, below, width, fullest) for row, below in pairwise(rows))
    start = len(list(takewhile(bool, above)))
    first = rows[start]
    measured = any(is_numeric(cell) and _DECIMAL.search(cell) for cell in first)
    # Numbers can head columns, as thresholds do, beside a corner that is empty or names the rows.
    if measured and first[0] and (is_numeric(first[0]) or not _heads(first, rows[start + 1 :])):
        return start, start
    # pandas writes one row for each level of the columns, and then one with the index's names.
    if not all(first[1:]) or len(set(first)) < len(first) or not first[0]:
        levels = list(takewhile(_is_level, rows[start + 1 : start + 5]))
        if start + len(levels) + 1 < len(rows) and _is_data(rows[start + len(levels) + 1]):
            return start, start + len(levels) + 1
    return start, start + 1


def _is_level(row: list[str]) -> bool:
    return not _is_data(row) and not any(cell and cell.lower() in MISSING for cell in row)


def _heads(first: list[str], below: list[list[str]]) -> bool:
    """Whether a row's numbers are settings: rising or falling, and shorter than those below."""
    numbers = [cell for cell in first if re.fullmatch(r"\d+(?:\.\d+)?", cell)]
    others = [cell for row in below[:5] for cell in row if is_numeric(cell)]
    values = list(map(float, numbers))
    ordered = len(values) > 1 and sorted(set(values)) in (values, values[::-1])
    words = _filled(first) - sum(map(is_numeric, first))
    fewer_words = bool(below) and words > sum(not is_numeric(c) for c in below[0] if c)
    return fewer_words or (
        ordered and bool(others) and min(map(len, numbers)) < min(map(len, others))
    )


def _headers(rows: list[list[str]], width: int) -> tuple[tuple[str, ...], ...]:
    if len(rows) == 1 and len(rows[0]) == width - 1:
        rows = [["", *rows[0]]]
    if len(rows) > 1:
        # A spreadsheet leaves a merged cell's other columns empty.
        top = list(rows[0])
        for column in range(1, min(len(top), len(rows[1]))):
            top[column] = top[column] or (top[column - 1] if rows[1][column] else "")
        rows = [top, *rows[1:]]
    rows = [[row[0].removeprefix("# "), *row[1:]] for row in rows]
    columns = zip_longest(*rows, fillvalue="")
    return tuple(
        tuple(c for c in column if c and not c.startswith("Unnamed: ")) for column in columns
    )


def later_tables(text: str, first: Dialect) -> Iterator[tuple[int, Dialect]]:
    """The line and layout of each further table: a header of words, after an empty row."""
    lines = text.split("\n")
    empty = [not line.strip(f' "{first.delimiter}') for line in lines]
    for start in range(first.header_lines + 1, len(lines)):
        if empty[start] or not empty[start - 1] or "".join(lines[:start]).count('"') % 2:
            continue
        numbered = _sample("\n".join(lines[start : start + 4]), first.delimiter, 3)
        rows = [row for _, row in numbered]
        top = int(bool(rows) and _filled(rows[0]) == 1)  # A title.
        if len(rows) > top + 1 and _heads_in_words(rows[top], rows[top + 1]):
            headers = _headers([rows[top]], len(rows[top + 1]))
            yield start + 1, replace(first, headers=headers, header_lines=start + numbered[top][0])


def _heads_in_words(row: list[str], below: list[str]) -> bool:
    numbers = [n for n, cell in enumerate(below) if is_numeric(cell)]
    named = all(n < len(row) and row[n] for n in numbers if n)
    return bool(numbers) and named and _filled(row) > 1 and _is_level(row)


def read_dialect(text: str, usual: str) -> Dialect:
    """Work out the layout from the start of a file. `usual` is its extension's separator."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_BYTES))
    declared = re.match(r'"?sep=([,;|\t:])"?\n', text)
    delimiter = declared[1] if declared else _delimiter(text, usual)
    commas = delimiter != "," or '"' in text
    numbered = _sample(text, delimiter, _SAMPLE_ROWS if commas else 40)
    if not numbered:
        return Dialect(delimiter, False, (), 0)
    rows = [row for _, row in numbered]
    start, end = _header_rows(rows[:60])
    width = mode(map(len, rows[end:] or rows))
    dialect = Dialect(
        delimiter, False, _headers(rows[start:end], width), numbered[end - 1][0] if end else 0
    )
    return _with_decimal_mark(dialect, [cell for row in rows[end:] for cell in row])


def _with_decimal_mark(dialect: Dialect, cells: list[str]) -> Dialect:
    commas = [cell for cell in cells if "," in cell and is_numeric(cell)]
    points = (cell for cell in cells if "." in cell and is_numeric(cell))
    if any(_DECIMAL_COMMA.search(cell) for cell in commas if cell[0] not in "[("):
        # Beside commas that divide cells, a cell such as "64,32" may only be a list.
        grouped = dialect.delimiter != "," and all(
            "," in cell or POINTED_THOUSANDS.fullmatch(cell) for cell in points
        )
        return replace(dialect, decimal_comma=True, thousands_points=grouped)
    unclear = next(filter(_AMBIGUOUS.fullmatch, commas), None)
    if not unclear or any(points):
        return dialect
    comma = dialect.delimiter == ";"
    read = unclear.replace(",", "." if comma else "")
    doubt = f"{unclear} is ambiguous and was read as {read}; write decimals with a point"
    return replace(dialect, decimal_comma=comma, doubt=doubt)
