"""The row and column labels of every cell in a table."""

import re
from collections.abc import Iterable

from checker.paper.tables.grid import Grid, GridCell, is_missing, is_numeric
from checker.patterns import regex

_CITATION = regex(r" ?\[\d+(?:, ?\d+)*\]")
_TICKS = frozenset(["✓", "✔", "✔️", "✅", "☑", "√", "yes", "Yes"])
_CROSSES = frozenset(["✗", "✘", "×", "❌", "✕", "no", "No"])
_DITTO = frozenset(["", '"', "”", "〃"])
_INDEX = regex(r"(?i)|#|rank|index|no\.")
_SETTING = regex(
    r"(?i)#? ?(?:seed|epochs?|steps?|lr|learning rate|wd|weight decay|batch(?: size)?|variant"
    r"|setting|sparsity|noise|temperature|threshold|dropout|depth|width|layers?|shots?|run|fold"
    r"|[αβλτεηγk])"
)
_LONGEST_LABEL = 200


def _label(cell: GridCell) -> str:
    return _CITATION.sub("", cell.string[:_LONGEST_LABEL])


def _distinct(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, labels)))


def _filled_down(texts: list[str]) -> list[str]:
    filled = texts[:1]
    for text in texts[1:]:
        filled.append(text or filled[-1])
    return filled


class TableLabels:
    """Walks a grid from the top, keeping track of the headers and the group in force."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.header_rows = set(range(grid.header_rows))
        self._body = [
            row
            for row in range(grid.header_rows, len(grid.rows))
            if grid.filled(row) and not grid.is_group_row(row)
        ]
        self._numeric = [self._is_numeric_column(column) for column in range(grid.width)]
        # A title across the top is only the first group's if there are other groups below.
        self._titled = (
            grid.header_rows > 1
            and grid.is_group_row(0)
            and any(map(grid.is_group_row, range(grid.header_rows, len(grid.rows) - 1)))
        )
        self._top = self._stack(range(self._titled, grid.header_rows))
        self.label_columns = self._find_label_columns()
        self._columns: dict[int, list[tuple[str, ...]]] = {}
        self._groups: dict[int, str] = {}
        self._stubs: dict[int, dict[int, str]] = {}
        self._walk()

    def column_labels(self, cell: GridCell) -> tuple[str, ...]:
        if cell.row < self._grid.header_rows:
            return _distinct(_label(line[cell.column]) for line in self._grid.at[: cell.row + 1])
        columns = self._columns[cell.row][cell.column : cell.column + cell.column_span]
        shared = [label for label in columns[0] if all(label in other for other in columns)]
        return tuple(shared) or _distinct(label for column in columns for label in column)

    def row_labels(self, cell: GridCell) -> tuple[str, ...]:
        stubs = self._stubs.get(cell.row, {})
        # A table may be two tables side by side, each with its own label column.
        start = max((c for c in stubs if c <= cell.column and self._restarts(c)), default=0)
        end = min(
            (c for c in stubs if c > cell.column and self._restarts(c)), default=len(self._top)
        )
        own = (label for c, label in stubs.items() if start <= c < end)
        if cell.row >= self._grid.header_rows and self._grid.is_group_row(cell.row):
            return (_label(cell),)
        return _distinct([self._groups.get(cell.row, ""), *own])

    def _restarts(self, column: int) -> bool:
        return column > 1 and bool(self._top[0]) and self._top[column][-1:] == self._top[0][-1:]

    def _is_numeric_column(self, column: int) -> bool:
        texts = [self._grid.at[row][column].string for row in self._body]
        texts = [text for text in texts if not is_missing(text)]
        return bool(texts) and 2 * sum(map(is_numeric, texts)) >= len(texts)

    def _stack(self, rows: range) -> list[tuple[str, ...]]:
        """Each column's labels in these header rows."""
        grid = self._grid
        lines = [[_label(cell) for cell in grid.at[row]] for row in rows]
        for row, line in zip(rows[:-1], lines, strict=False):
            # Markdown cannot span, so an upper header is written once and then left empty.
            below = lines[-1]
            if all(cell.column_span == 1 for cell in grid.at[row]):
                for column in range(2, grid.width):
                    if not line[column] and below[column] and below.count(below[column]) > 1:
                        line[column] = line[column - 1]
        for line in lines:
            if _SETTING.fullmatch(line[0]) and all(map(is_numeric, line[1:])):
                line[1:] = [f"{line[0]} {label}" for label in line[1:]]
        return [_distinct(line[column] for line in lines) for column in range(grid.width)]

    def _find_label_columns(self) -> list[int]:
        """The columns of words, and leading ones of numbers that it takes to tell rows apart."""
        grid = self._grid
        last_value = max((c for c in range(grid.width) if self._numeric[c]), default=-1)
        words = [c for c in range(last_value) if not self._numeric[c]]
        if not words and last_value < grid.width - 1 and self._holds_results(0):
            return [last_value + 1]
        if grid.width == 1:
            return []
        # A rank or a data frame's index says nothing that the names beside it do not.
        is_index = (
            self._numeric[0] and words[:1] == [1] and _INDEX.fullmatch(" ".join(self._top[0]))
        )
        columns = sorted({*words, *([] if is_index or self._holds_results(0) else [0])})
        for column in range(min(last_value, 4)):
            if column not in columns and self._tells_rows_apart(columns, column):
                columns = sorted([*columns, column])
        return columns

    def _strings(self, column: int) -> list[str]:
        return [self._grid.at[row][column].string for row in self._body]

    def _holds_results(self, column: int) -> bool:
        """Whether a column's numbers look measured, where a setting's would be round."""
        if not self._numeric[column]:
            return False
        texts = self._strings(column)
        if self._is_swept(column):
            return False
        fine = sum(bool(re.search(r"±|[1-9]\.?\d\.?[1-9]", t)) and "." in t for t in texts)
        return 2 * fine > len(texts) or (len(texts) == 1 and "." in texts[0])

    def _is_swept(self, column: int) -> bool:
        """Whether plain numbers are named as a setting, or lead their rows in order."""
        texts = self._strings(column)
        if not all(re.fullmatch(r"\d*\.?\d+", text) for text in texts):
            return False
        if _SETTING.fullmatch(" ".join(self._top[column][-1:])):
            return True
        values = [float(text) for text in texts]
        in_order = sorted(set(values)) in (values, values[::-1])
        return column == 0 and all(self._numeric) and len(values) > 2 and in_order

    def _tells_rows_apart(self, columns: list[int], column: int) -> bool:
        """Whether a column of numbers is a setting that varies between rows of the same name."""
        if self._holds_results(column) or not columns:
            return False
        if self._top[column] and _INDEX.fullmatch(self._top[column][-1]):
            return False
        if _SETTING.fullmatch(" ".join(self._top[column][-1:])):
            return True
        # Rows in different groups differ by the number of rows left out of the body above them.
        groups = [row - place for place, row in enumerate(self._body)]
        names = (_filled_down(self._strings(column)) for column in columns)
        rows = set(zip(self._strings(column), groups, *names, strict=True))
        # A line of spreads under a row is no row of its own.
        rows = {row for row in rows if not row[0].startswith(("(", "[", "±"))}
        return len(rows) > len({row[1:] for row in rows})

    def _walk(self) -> None:
        grid, columns = self._grid, self._top
        group, group_has_rows = _label(grid.filled(0)[0]) if self._titled else "", False
        above: dict[int, str] = {}
        ruled_throughout = all(row.ruled for row in grid.rows[1:])
        for row in range(grid.header_rows, len(grid.rows)):
            if grid.rows[row].ruled and group_has_rows and not ruled_throughout:
                group = ""
            if grid.is_group_row(row):
                group, group_has_rows, above = _label(grid.filled(row)[0]), False, {}
            elif self._is_new_header(row):
                stacked = row - 1 in self.header_rows and row > grid.header_rows
                columns = self._stack(range(row - stacked, row + 1))
                self.header_rows.add(row)
            else:
                above = self._stubs[row] = self._read_stubs(row, above, columns)
                self._groups[row], group_has_rows = group, True
            self._columns[row] = columns

    def _is_new_header(self, row: int) -> bool:
        """Words over every column of numbers: the table starts again."""
        grid = self._grid
        texts = [cell.string for cell in grid.at[row][1:] if self._numeric[cell.column]]
        worded = all(re.search(r"[^\W\d]", t) and not is_missing(t) for t in texts)
        if len(texts) < 2 or not worded or grid.has_values(row):
            return False
        repeats_stub = (_label(grid.at[row][0]),) == self._top[0][-1:]
        follows_break = grid.rows[row].ruled or grid.is_group_row(row - 1)
        return repeats_stub or (follows_break and len(set(texts)) > 1)

    def _read_stubs(
        self, row: int, above: dict[int, str], headers: list[tuple[str, ...]]
    ) -> dict[int, str]:
        stubs: dict[int, str] = {}
        inherits = True
        for column in self.label_columns:
            cell = self._grid.at[row][column]
            if cell.column != column:
                continue
            label, header = _label(cell), " ".join(headers[column][-1:])
            if label in _DITTO:
                # An empty cell means "as above" only until the row has a label of its own.
                ticked = above.get(column) in (header, f"without {header}")
                stubs[column] = above.get(column, "") if inherits and not ticked else ""
                continue
            inherits = False
            stubs[column] = _name_row(label, header)
        return stubs


def _name_row(label: str, header: str) -> str:
    """A tick or a bare number says nothing without its column's header."""
    if is_missing(label):
        return ""
    if header and label in _TICKS:
        return header
    if header and label in _CROSSES:
        return f"without {header}"
    return f"{header} {label}" if header and is_numeric(label) else label
