"""A printed row in its table: its header, and the labels that it repeats from the row above."""

from collections.abc import Callable
from itertools import takewhile

from checker.columns import BARS, NUMERIC, extents
from checker.evidence.batches import Indices
from checker.evidence.fields import MOST_FIELDS, Fields, is_total
from checker.evidence.text.line_templates import Form
from checker.evidence.text.printed_tables import HEADER, ROW, read_row, row_labels, series_header
from checker.patterns import regex

_BAR = regex(f"[{BARS}┆]")
_BLANK_CELLS = regex(rf"\s*[{BARS}](?:\s*[{BARS}┆])+")


def _may_repeat(row: str) -> bool:
    return row.startswith("  ") or bool(_BLANK_CELLS.match(row))


def _filled_in(row: str, above: str, header: str) -> str:
    """The row with the start of the row above in place of its blank cells."""
    if is_total(next(iter(_BAR.sub(" ", row).split()), "")):
        return row
    if blank := _BLANK_CELLS.match(row):
        bars, count = list(_BAR.finditer(above)), len(_BAR.findall(blank[0]))
        following = _BAR.split(row[blank.end() :])[0].strip()
        # A row with no label at all is sooner a total than a repeat.
        if len(bars) > count and not (NUMERIC.fullmatch(following) and not following.isdigit()):
            return above[: bars[count - 1].end()] + row[blank.end() :]
        return row
    indent = len(row) - len(row.lstrip())
    words, names = extents(r"\S+", above), extents(r"\S+", header)
    end_above = next((end for start, end in words if start == indent), None)
    if end_above is None or not above[:indent].strip():
        return row
    # Under "Linear SVM", a "KNN" that is aligned right also starts where a word above does.
    end = indent + len(row.split()[0])
    if end == end_above and not any(start == indent for start, _ in names):
        return row
    return above[:indent] + row[indent:]


class TableRows:
    """The tables of a passage, given the kind and the text of each of its lines."""

    def __init__(self, kinds: Indices, text: Callable[[int], str]) -> None:
        self._kinds, self._text = kinds, text
        self._filled: dict[int, str] = {}
        self._parts: dict[int, int | None] = {}
        self._frames: dict[int, tuple[tuple[str, ...], str]] = {}

    def form(self, line: int, header: int, offsets: list[int]) -> Form | None:
        above, footer = self._frame(header)
        row = self._filled_row(line, header)
        shift = len(row) - len(self._text(line))
        shifted = tuple([offset + shift for offset in offsets])
        earlier = self._earlier_labels(line, header)
        return read_row(series_header(above[-1], row, footer) or above, row, shifted, earlier)

    def _earlier_labels(self, line: int, header: int) -> Fields:
        """pandas wraps a wide table into parts, and ends all headers but the last with a \\."""
        labels: Fields = ()
        while (part := self._part_above(header)) is not None and len(labels) < MOST_FIELDS:
            line, header = line - (header - part), part
            labels = row_labels(self._frame(part)[0], self._filled_row(line, part)) + labels
        return labels

    def _part_above(self, header: int) -> int | None:
        if header not in self._parts:
            rows = takewhile(lambda n: self._kinds[n] == ROW, range(header - 2, -1, -1))
            part = min(rows, default=0) - 1
            wraps = part >= 0 and self._text(part).endswith("  \\")
            self._parts[header] = part if wraps else None
        return self._parts[header]

    def _frame(self, header: int) -> tuple[tuple[str, ...], str]:
        """A table's last header line after up to two more above it, and the line below its rows."""
        if header not in self._frames:
            first, kinds = header, self._kinds
            while first > max(header - 2, 0) and kinds[first - 1] == HEADER:
                first -= 1
            below = (n for n in range(header + 1, len(kinds)) if kinds[n] != ROW)
            lines = tuple(map(self._text, range(first, header + 1)))
            self._frames[header] = lines, self._text(next(below, header))
        return self._frames[header]

    def _filled_row(self, line: int, header: int) -> str:
        if line not in self._filled:
            row = self._text(line)
            rows = (n for n in range(line - 1, header, -1) if self._kinds[n] == ROW)
            if _may_repeat(row) and (above := next(rows, None)):
                row = _filled_in(row, self._filled_row(above, header), self._frame(header)[0][-1])
            self._filled[line] = row
        return self._filled[line]
