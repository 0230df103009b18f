"""The numbers and labels in the cells of a table."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from checker.columns import MISSING
from checker.evidence.batches import Batch, Described, Flags, Indices, intern, spread
from checker.evidence.entries import Context, Locator
from checker.evidence.fields import FIELD_LENGTH, MOST_FIELDS, is_total, label_words
from checker.evidence.formats.leaves import Leaves
from checker.evidence.formats.series import group_rows, long_series
from checker.evidence.formats.tables.dialects import POINTED_THOUSANDS, Dialect, is_numeric
from checker.evidence.streams import decode
from checker.evidence.text.numbers import scan
from checker.patterns import regex

_DECIMAL_POINT = str.maketrans(",", ".", ".")
_SPACED_THOUSANDS = regex(r"-?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?")
_MARKUP = regex(
    r"\\(?:textbf|mathbf|underline|emph)|[${}]|\\(?=%)"
    r"|, (?:device|dtype|grad_fn)=[^,)]*|, shape=\(\)"
)
# A decimal with a remark or an unknown unit, as in "0.85 (best)" or "11.2M". It may be a label too.
_REMARKED = regex(
    r"(?:[a-z]{1,2} ?[=<>] ?)?[-+]?\d+\.\d++(?![._-]).{1,24}|[a-z]{1,2} ?[=<>] ?\d+\.\d+"
)


@dataclass(frozen=True, slots=True)
class Cells:
    """Rows laid out with one cell to a line of `data`, so that they can be scanned at once."""

    data: bytes
    # For each row, its number of cells and the line of the file on which it starts.
    widths: Indices
    lines: Indices


def _cell_text(data: bytes) -> str:
    return _MARKUP.sub("", decode(data).replace("\\pm", "±")).strip().lstrip("'")


@lru_cache(maxsize=1 << 12)
def _read_cell(data: bytes, decimal_comma: bool, thousands_points: bool) -> float | str | None:
    """A cell's value; or its text, if it holds more than a bare number; or None for a label."""
    cell = _cell_text(data)
    if not is_numeric(cell):
        return cell if _REMARKED.fullmatch(cell) else None
    if _SPACED_THOUSANDS.fullmatch(cell):
        cell = cell.replace(" ", "")
    if (decimal_comma and "," in cell) or (thousands_points and POINTED_THOUSANDS.fullmatch(cell)):
        cell = cell.translate(_DECIMAL_POINT)
    try:
        return float(cell)
    except ValueError:
        return cell


class TableBatch(Batch):
    """The rows are one of `parts` parts of a table, which is `long` if it has many rows."""

    def __init__(self, file: str, dialect: Dialect, cells: Cells, long: bool, parts: float) -> None:
        self._dialect, self._cells = dialect, cells
        self._ends = np.flatnonzero(np.frombuffer(cells.data, np.uint8) == ord("\n"))
        self._starts = np.concatenate([[0], self._ends + 1])[:-1]
        self._firsts = np.cumsum(cells.widths) - cells.widths
        self._rows = np.repeat(np.arange(len(cells.widths)), cells.widths)
        leaves = self._leaves = self._read()
        lines = cells.lines[self._rows[leaves.owners]]
        self._long = long
        bulk = leaves.bulk | self._in_long_series(parts) if long else leaves.bulk
        super().__init__(file, leaves.values, bulk, lines)

    @cached_property
    def _columns(self) -> Indices:
        columns: Indices = np.arange(len(self._rows)) - self._firsts[self._rows]
        return columns

    @cached_property
    def _is_label(self) -> Flags:
        """For each cell, whether it says what its row is about."""
        numeric = np.zeros(len(self._rows), bool)
        numeric[self._leaves.owners] = True
        numeric[self._remarked] = False
        labels: Flags = ~numeric | np.isin(self._columns, self._dialect.identifying)
        return labels & (self._ends > self._starts)

    def _in_long_series(self, parts: float) -> Flags:
        owners, rows = self._leaves.owners, len(self._firsts)
        series, steps = self._columns[owners], self._dialect.steps
        if steps:
            filled = np.bincount(self._columns[self._is_label])
            last = self._firsts + self._cells.widths - 1
            labels = (
                self._texts(np.minimum(self._firsts + column, last))
                for column in np.flatnonzero(2 * filled > rows)[:MOST_FIELDS]
            )
            groups = group_rows(rows, labels)
            series = groups[self._rows[owners]] * self._cells.widths.max(initial=0) + series
        long = long_series(series, is_log=bool(steps), parts=parts)
        if steps and not long.all():
            # A step stays with the values of its row.
            kept = np.bincount(self._rows[owners[~long]], minlength=rows) > 0
            long &= ~(np.isin(self._columns[owners], steps) & kept[self._rows[owners]])
        return long

    def _texts(self, cells: Indices) -> list[bytes]:
        spans = map(slice, self._starts[cells].tolist(), self._ends[cells].tolist())
        return list(map(self._cells.data.__getitem__, spans))

    def _read(self) -> Leaves:
        found = scan(self._cells.data)
        owners = np.searchsorted(self._ends, found.starts)
        bare = (found.starts == self._starts[owners]) & (found.ends == self._ends[owners])
        marks = self._dialect.decimal_comma, self._dialect.thousands_points
        if any(marks):
            bare[bare] = list(map(bytes.isdigit, self._texts(owners[bare])))
        numbers = np.full(len(self._ends), np.nan)
        numbers[owners] = np.where(bare, found.values, np.nan)

        # The other cells with a number: a label such as "run 3", or 85.3% or 0.85 ± 0.02.
        others = np.flatnonzero(np.bincount(owners[~bare]))
        ids, distinct = intern(self._texts(others))
        read = [_read_cell(text, *marks) for text in distinct]
        numbers[others] = np.array([v if type(v) is float else np.nan for v in read])[ids]
        written = np.array([type(v) is str for v in read], bool)[ids]
        remarked = [type(v) is str and not is_numeric(v) for v in read]
        self._remarked = others[np.array(remarked, bool)[ids]]
        texts = [str(read[i]) for i in ids[written].tolist()]
        return Leaves(numbers, others[written].tolist(), texts)

    def _header(self, column: int) -> tuple[str, ...]:
        return self._dialect.headers[column] if column < len(self._dialect.headers) else ()

    def _field(self, column: int, data: bytes) -> tuple[str, str] | None:
        text = decode(data).strip()
        # pandas writes 1.0 for the seed 1 if a cell of its column is empty.
        text = text.removesuffix(".0") if text[:-2].isdigit() else text
        return (
            None
            if text.lower() in MISSING
            else (" ".join(self._header(column)), text[:FIELD_LENGTH])
        )

    @cached_property
    def _sources(self) -> Indices:
        """For each cell itself, or the label above it that a blank or merged cell repeats."""
        sources, widths = np.arange(len(self._rows)), self._cells.widths
        if self._long or len(widths) < 2:
            return sources
        blank = self._ends == self._starts
        filled = np.logical_or.reduceat(~blank, self._firsts)
        open_rows = filled.copy()
        rows = np.arange(len(widths))
        labelled = np.logical_or.reduceat(self._is_label, self._firsts)
        for column in range(min(int(widths.max()), MOST_FIELDS)):
            cells = self._firsts + np.minimum(column, widths - 1)
            open_rows &= blank[cells] & (column < widths)
            if not open_rows.any():
                break
            # One row with no label at all is sooner a total than a repeat.
            repeats = open_rows & (labelled | (open_rows.sum() > 1))
            for row in np.flatnonzero(repeats).tolist():
                own = self._texts(self._firsts[row] + np.arange(min(widths[row], MOST_FIELDS)))
                repeats[row] = not any(map(is_total, map(decode, own)))
            above = cells[np.maximum.accumulate(np.where(open_rows | ~filled, 0, rows))]
            sources[cells[repeats]] = above[repeats]
        return sources

    def _labels(self, rows: Indices) -> list[tuple[tuple[int, bytes], ...]]:
        """For each row, the column and text of the cells that say what it is about."""
        cells = spread(self._firsts[rows], self._cells.widths[rows])
        cells = cells[self._is_label[self._sources[cells]]]
        texts = self._texts(self._sources[cells])
        labels = list(zip(self._columns[cells].tolist(), texts, strict=True))
        cuts = [*np.searchsorted(self._rows[cells], rows).tolist(), len(labels)]
        return list(map(tuple, map(labels.__getitem__, map(slice, cuts, cuts[1:]))))

    def _describe_cells(self, cells: Indices) -> Described:
        rows, inverse = np.unique(self._rows[cells], return_inverse=True)
        label_ids, labels = intern(self._labels(rows))
        fields = [
            tuple(filter(None, (self._field(*label) for label in row)))[:MOST_FIELDS]
            for row in labels
        ]
        width = int(self._cells.widths.max())
        keys = label_ids[inverse] * width + self._columns[cells]
        pairs, ids = np.unique(keys, return_inverse=True)
        headers, words = list(map(self._header, range(width))), list(map(label_words, fields))
        names = [" ".join(header) for header in headers]
        places = zip(*(part.tolist() for part in np.divmod(pairs, width)), strict=True)
        return ids, [
            Context(headers[column], fields[row], f"{names[column]} {words[row]}".strip())
            for row, column in places
        ]

    def describe(self, indices: Indices) -> Described:
        return self._leaves.describe(indices, self._describe_cells)

    def locator(self, index: int) -> Locator:
        column = self._columns.item(self._leaves.owners.item(index))
        return Locator(self.records.item(index), column + 1)
