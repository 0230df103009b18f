"""A table of text, and its columns as names, numbers, flags and labels."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.io.files import cell_text, read_rows
from labels.io.headers import Columns, Record, plain_name, rows_below_header, tidy_text
from labels.schemes import Scheme

Source = str | PathLike[str] | pd.DataFrame

MISSING = frozenset({"", ".", "-", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null", "<na>"})
FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "1,0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "0,0"), False),
}
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
GROUPED = {
    ",": re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"),
    ".": re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?"),
}
MAX_WHOLE = 2**31 - 1
TOTAL = re.compile(r"(grand )?totals?|sum|mean|average|overall", re.IGNORECASE)


def label_key(text: str) -> str | float:
    """The form in which labels are compared. A code is its number, and a sign is part of a label.

    >>> [label_key(text) for text in ("Wrong-Source", "1", "1.0", "−1", "A-")]
    ['wrongsource', 1.0, 1.0, -1.0, 'a-']
    """
    text = tidy_text(text).replace("−", "-")
    if NUMBER.fullmatch(digits := text.replace(",", ".")):
        return float(digits)
    return "-" * text.startswith("-") + plain_name(text) + "-" * text.endswith("-")


@dataclass(frozen=True)
class Table:
    """Every cell of `frame` is text as written, and its index is the row's number in the file."""

    name: str
    frame: pd.DataFrame
    decimal_comma: bool = False

    def __contains__(self, column: str) -> bool:
        return column in self.frame.columns

    def __len__(self) -> int:
        return len(self.frame)

    def error(self, row: Any, problem: str) -> InputError:
        return InputError(f"{self.name}, row {row}: {problem}")

    def with_frame(self, frame: pd.DataFrame) -> "Table":
        return replace(self, frame=frame)

    def header(self) -> str:
        return ", ".join(repr(name[:40]) for name in self.frame.columns[:12])

    def refuse_total_row(self, columns: Iterable[str]) -> None:
        """A spreadsheet's last row of totals would count everything twice."""
        for column in filter(self.__contains__, columns) if len(self) > 1 else ():
            names = self.names(column, required=False)
            if TOTAL.fullmatch(names.iloc[-1]) and names.eq(names.iloc[-1]).sum() == 1:
                raise self.error(names.index[-1], "this looks like a row of totals. Remove it.")

    def names(self, column: str, *, required: bool = True) -> "pd.Series[Any]":
        """Ids and names: text without the spaces around it. `007` and `NA` stay as they are."""

        def parse(text: str) -> str:
            if required and not text:
                raise ValueError("is empty. Fill it in or remove the row")
            return text

        return self._convert(column, parse)

    def numbers(
        self,
        column: str,
        *,
        required: bool = False,
        low: float = -math.inf,
        high: float = math.inf,
    ) -> "pd.Series[float]":
        """Finite numbers, with a decimal point or comma. An empty cell is NaN."""
        mark = self._decimal_mark(column)

        def parse(text: str) -> float:
            if text.casefold() in MISSING and not required:
                return math.nan
            value = _number(text, mark)
            if not low <= value <= high:
                bound = f"below {low:g}" if value < low else f"above {high:g}"
                raise ValueError(f"is {text}, and cannot be {bound}. Correct it")
            return value

        return self._convert(column, parse).astype(float)

    def whole_numbers(self, column: str, *, required: bool = False) -> "pd.Series[Any]":
        """Counts and positions, with the nullable integer type."""
        numbers = self.numbers(column, required=required, low=0, high=MAX_WHOLE)
        for row in numbers.index[numbers.mod(1).gt(0)]:
            raise self.error(row, f"{column} is {numbers[row]:g}, and has to be a whole number.")
        return numbers.astype("Int64")

    def flags(self, column: str) -> "pd.Series[Any]":
        """True or false, with the nullable boolean type."""
        return self.choices(column, FLAGS, shown=("true", "false")).astype("boolean")

    def labels(self, column: str, scheme: Scheme) -> "pd.Series[Any]":
        """A scheme's labels, by name or title in any letter case. An empty cell is None."""
        return self.choices(column, spellings_of(scheme), shown=scheme.labels)

    def choices(
        self, column: str, spellings: Mapping[str, Any], *, shown: Iterable[str] = ()
    ) -> "pd.Series[Any]":
        """The value that `spellings` gives each cell. An empty cell is None."""
        known = {label_key(spelling): value for spelling, value in spellings.items()}
        allowed = ", ".join(shown or dict.fromkeys(map(str, spellings.values())))

        def parse(text: str) -> Any:
            if label_key(text) in known:
                return known[label_key(text)]
            if text.casefold() in MISSING:
                return None
            raise ValueError(f"is {_quoted(text)}, which is unknown. Use one of: {allowed}")

        return self._convert(column, parse)

    def distinct(self, parsed: pd.DataFrame, key: list[str]) -> pd.DataFrame:
        """`parsed` without repeated rows. Rows with one key and different values are refused."""
        if not parsed.duplicated(key).any():
            return parsed
        rows = parsed.drop_duplicates()
        clashes = rows[rows.duplicated(key)]
        if clashes.empty:
            return rows
        clash = clashes.iloc[0]
        earlier = rows.index[(rows[key] == clash[key]).all(axis="columns")][0]
        what = ", ".join(f"{column} {_quoted(str(clash[column]))}" for column in key)
        raise self.error(
            clashes.index[0],
            f"{what} is also in row {earlier}, with other values. Keep one of the two.",
        )

    def _convert(self, column: str, parse: Callable[[str], Any]) -> "pd.Series[Any]":
        cells = self.frame[column]
        parsed = {}
        for text in cells.unique():
            try:
                parsed[text] = parse(tidy_text(text))
            except ValueError as error:
                raise self.error(cells.index[cells == text][0], f"{column} {error}.") from None
        return pd.Series([parsed[text] for text in cells.tolist()], cells.index, dtype=object)

    def _decimal_mark(self, column: str) -> str | None:
        """The mark that the column's unambiguous cells use; None if nothing settles it."""
        cells = [text.strip() for text in self.frame[column].unique()]
        marks = {
            mark
            for mark, other in (",.", ".,")
            for text in cells
            if text.rfind(mark) > text.rfind(other)
            and text not in MISSING
            and not GROUPED[mark].fullmatch(text)
        }
        if len(marks) == 1:
            return marks.pop()
        only_commas = self.decimal_comma and not any("." in text for text in cells)
        return "," if only_commas else None


def spellings_of(scheme: Scheme) -> dict[str, str]:
    titles = {choice.title: choice.name for choice in scheme.choices}
    return titles | {name: name for name in scheme.labels}


def records(frame: pd.DataFrame) -> Iterator[tuple[Any, dict[Any, Any]]]:
    """Each row's number, and its cells that are not empty."""
    names, rows = list(frame.columns), frame.astype(object).where(frame.notna(), "").to_numpy()
    for number, row in zip(frame.index, rows.tolist(), strict=True):
        yield number, {name: cell for name, cell in zip(names, row, strict=True) if cell != ""}


def read_table(
    source: Source,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    *,
    name: str = "The data frame",
) -> Table:
    """A file or a data frame as a table of text, with its columns found as `read_rows` does."""
    if isinstance(source, pd.DataFrame):
        columns = Columns.wanted(required, optional, aliases)
        rows = rows_below_header(name, _frame_records(source), columns)
    else:
        rows = read_rows(Path(source), required, optional, aliases)
    frame = pd.DataFrame(rows.cells, rows.numbers, rows.columns, dtype=object)
    return Table(rows.name, frame, rows.decimal_comma)


def _frame_records(frame: pd.DataFrame) -> list[Record]:
    if any(name is not None and name not in frame for name in frame.index.names):
        frame = frame.reset_index()
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    numbered = ((n, [cell_text(value) for value in row]) for n, row in enumerate(rows, start=1))
    return [(0, [str(column) for column in frame.columns]), *numbered]


def _number(text: str, mark: str | None) -> float:
    digits = re.sub(r"(?<=\d)[\s'’](?=\d{3}(?!\d))", "", text.replace("−", "-"))
    percent = digits.endswith("%")
    digits = digits.removesuffix("%").rstrip()
    if mark is None and "." not in digits and GROUPED[","].fullmatch(digits):
        raise ValueError(
            f"is {text}, where the comma may mark decimals or thousands. "
            "Write it with a decimal point, or with no comma"
        )
    thousands = "." if mark == "," else ","
    if GROUPED[thousands].fullmatch(digits):
        if mark == "," and "," not in digits:
            raise ValueError(
                f"is {text}, while other rows have decimal commas. Use one decimal mark throughout"
            )
        digits = digits.replace(thousands, "")
    digits = digits.replace(",", ".")
    if not NUMBER.fullmatch(digits) or not math.isfinite(float(digits)):
        raise ValueError(f"is {_quoted(text) if text else 'empty'}, and has to be a number")
    return float(digits) / 100 if percent else float(digits)


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:60] + "…")
