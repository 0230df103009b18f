"""A table as a grid: which cell covers each position, and which rows are headers."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from checker.errors import CheckError
from checker.paper import limits
from checker.paper.text.drafts import DraftRow
from checker.paper.text.traced import Text
from checker.patterns import regex

_NUMERIC = regex(
    r"[^\w]{0,6}\.?\d[\d.,]*+(?:[eE][-−+]?\d+)?"
    r"(?:\s?(?:[kKMBGx]|[mµn]?s|min|h|[KMG]i?B|pp|dB))?(?![^\W⁰¹²³⁴⁵⁶⁷⁸⁹])(?!-[^\W\d])"
    r"(?![ %]+[^\W\d_]{2})|[^\w]{0,6}\d*\.\d+\s?[^\W\d]{1,12}$"
)
_MISSING = regex(r"[-–—−?]*|(?i:n/?a|nan|oom|tbd|n\.a\.)")
_DEEPEST_HEADER = 5


def is_numeric(text: str) -> bool:
    """Whether a cell holds a value, rather than words with or without a number among them."""
    return bool(_NUMERIC.match(text))


def is_missing(text: str) -> bool:
    return bool(_MISSING.fullmatch(text))


@dataclass(slots=True, eq=False)
class GridCell:
    text: Text
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1

    @property
    def string(self) -> str:
        return self.text.string


class Grid:
    """`at[row][column]` is the cell that covers a position. Every position has one."""

    def __init__(self, rows: list[DraftRow], where: str) -> None:
        self.rows = rows
        self.width = max(sum(cell.column_span for cell in row.cells) for row in rows)
        if self.width > limits.TABLE_COLUMNS or self.width * len(rows) > limits.TABLE_CELLS:
            raise CheckError(
                f"{where}: a table has more than {limits.TABLE_COLUMNS} columns or "
                f"{limits.TABLE_CELLS:,} cells. Move its data into a result file."
            )
        self.at = [self._place(number, row) for number, row in enumerate(rows)]
        for line in self.at:
            for cell in dict.fromkeys(line):
                self._stretch(cell, line)
        self.header_rows = self._count_header_rows()
        self._stretch_centred_labels()

    def cells(self, row: int) -> list[GridCell]:
        """The cells that begin in a row."""
        return [cell for cell in dict.fromkeys(self.at[row]) if cell.row == row]

    def filled(self, row: int) -> list[GridCell]:
        return [cell for cell in dict.fromkeys(self.at[row]) if cell.text]

    def has_values(self, row: int) -> bool:
        first = 1 if self.width > 1 else 0
        return any(is_numeric(cell.string) for cell in self.filled(row) if cell.column >= first)

    def is_group_row(self, row: int) -> bool:
        """A row with nothing but a title for the rows under it."""
        filled = self.filled(row)
        if len(filled) != 1 or self.width == 1:
            return False
        cell = filled[0]
        if cell.column == 0:
            return cell.row_span == 1 and (cell.column_span > 1 or not is_numeric(cell.string))
        return row >= 1 and cell.column_span >= max(2, self.width - 1) and not self.has_values(row)

    def _place(self, number: int, row: DraftRow) -> list[GridCell]:
        line: list[GridCell] = []
        for draft in row.cells:
            cell = GridCell(draft.text, number, len(line), draft.row_span, draft.column_span)
            line += [cell] * draft.column_span
        return line + [GridCell(Text(), number, column) for column in range(len(line), self.width)]

    def _stretch(self, cell: GridCell, line: list[GridCell]) -> None:
        """Let a cell cover the empty ones below or above it, as far as it asks."""
        if cell.row_span == 1 or line is not self.at[cell.row]:
            return
        step = 1 if cell.row_span > 0 else -1
        columns = slice(cell.column, cell.column + cell.column_span)

        def is_free(row: int) -> bool:
            return 0 <= row < len(self.at) and all(
                not other.text
                and other.row_span == 1
                and columns.start <= other.column <= columns.stop - other.column_span
                for other in self.at[row][columns]
            )

        covered = list(takewhile(is_free, range(cell.row + step, cell.row + cell.row_span, step)))
        for row in covered:
            self.at[row][columns] = [cell] * cell.column_span
        cell.row, cell.row_span = min([cell.row, *covered]), len(covered) + 1

    def _stretch_centred_labels(self) -> None:
        """A lone label in the middle of the rows between two rules belongs to all of them."""
        body = range(self.header_rows, len(self.rows))
        starts = [row for row in body if row == body.start or self.rows[row].ruled]
        for start, end in pairwise([*starts, body.stop]):
            stubs = [line[0] for line in self.at[start:end]]
            named = [cell for cell in stubs if cell.text]
            plain = all(cell.row_span == cell.column_span == 1 for cell in stubs)
            if len(stubs) > 2 and plain and len(named) == 1 and named[0] in stubs[1:-1]:
                named[0].row, named[0].row_span = start, end - start
                for line in self.at[start:end]:
                    line[0] = named[0]

    def _count_header_rows(self) -> int:
        count = len(list(takewhile(lambda row: row.header, self.rows)))
        while count < min(_DEEPEST_HEADER, len(self.rows) - 1) and self._continues_header(count):
            count += 1
        return count

    def _continues_header(self, row: int) -> bool:
        if row == 0:
            return not self.has_values(0) or self._heads_with_numbers()
        above = self.at[row - 1]
        if any(cell.row + cell.row_span > row for cell in above):
            return True
        if self.is_group_row(row):
            return False
        under_spans = any(cell.column_span > 1 and cell.text for cell in above[1:])
        rule_follows = not self.rows[row].ruled and self.rows[row + 1].ruled
        unlabelled = not self.at[row][0].text
        if self.has_values(row):
            stub_is_free = unlabelled or (not above[0].text and self._unlike_next(row))
            return under_spans and (rule_follows or stub_is_free)
        if under_spans and not self.rows[row].ruled:
            return True
        words = [cell for cell in self.filled(row) if cell.column and not is_missing(cell.string)]
        units = all(cell.string.startswith("(") for cell in words)
        values_follow = any(map(self.has_values, range(row + 1, min(row + 3, len(self.rows)))))
        looks_like_header = (
            under_spans
            or unlabelled
            or rule_follows
            or units
            or not all(cell.text for cell in above[1:])
        )
        return bool(words) and values_follow and looks_like_header

    def _heads_with_numbers(self) -> bool:
        """Whether a first row that holds numbers is a header, such as one of noise levels."""
        set_apart = self.rows[1].ruled and not (len(self.rows) > 2 and self.rows[2].ruled)
        if self.width == 2:
            return False
        return set_apart or not self.at[0][0].text or self._unlike_next(0)

    def _unlike_next(self, row: int) -> bool:
        """Whether a row's numbers are all written more coarsely than those under them."""

        def decimals(cell: GridCell) -> int:
            match = re.search(r"\.(\d+)", cell.string)
            return len(match[1]) if match else 0

        pairs = zip(self.at[row][1:], self.at[row + 1][1:], strict=True)
        return all(decimals(upper) < decimals(lower) for upper, lower in pairs)
