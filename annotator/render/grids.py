"""Tidy rows laid out as the table that a person reads, for text, LaTeX and HTML alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from annotator.render.names import in_words
from labels.reports import RESULT_COLUMNS, Report, Row, Section


@dataclass(frozen=True, slots=True)
class ShownFigure:
    value: str = ""
    interval: str = ""
    # The number of a note below the table.
    note: int | None = None


@dataclass(frozen=True, slots=True)
class ReportTable:
    name: str
    title: str
    explanation: str
    # What all lines have in common, and the method of the intervals.
    common: str
    stub: list[str]
    heads: list[str]
    lines: list[tuple[list[str], list[ShownFigure]]]
    notes: list[str]


def tables(report: Report) -> list[ReportTable]:
    return [lay_out(section) for section in report.sections if section.rows]


def front_tables(report: Report) -> list[ReportTable]:
    return [lay_out(section) for section in report.front if section.rows]


def lay_out(section: Section) -> ReportTable:
    rows = section.rows
    down = _line_columns(section)
    varying = [name for name in down if len({_key(row, [name]) for row in rows}) > 1]
    heads = list(dict.fromkeys(_key(row, section.across) for row in rows))
    notes: dict[str, int] = {}
    cells: dict[tuple[str, ...], dict[tuple[str, ...], ShownFigure]] = {}
    for row in rows:
        note = notes.setdefault(row["note"], len(notes) + 1) if row["note"] else None
        cell = ShownFigure(number(row["value"]), _interval(row), note)
        cells.setdefault(_key(row, varying), {})[_key(row, section.across)] = cell
    return ReportTable(
        section.name,
        section.title,
        section.explanation,
        _common(section, down, varying),
        [in_words(name) for name in varying],
        [_heading(section.across, head) for head in heads],
        [
            (list(key), [line.get(head, ShownFigure()) for head in heads])
            for key, line in cells.items()
        ],
        list(notes),
    )


def number(value: Any) -> str:
    if value is None:
        return "undefined"
    if isinstance(value, float):
        return f"{value:.1e}" if 1e-12 < abs(value) < 0.0005 else f"{value:z.3f}"
    return f"{value:,}" if type(value) is int else str(value)


def _line_columns(section: Section) -> list[str]:
    taken = {*RESULT_COLUMNS, *section.across, *section.hidden}
    down = [name for name in {key: 0 for row in section.rows for key in row} if name not in taken]
    places = {_key(row, [*down, *section.across]) for row in section.rows}
    # A metric that names lines goes last, after what it is about.
    down.sort(key=lambda name: name == "metric")
    return down if len(places) == len(section.rows) else [*down, "interval"]


def _common(section: Section, down: list[str], varying: list[str]) -> str:
    first = section.rows[0] if section.rows else {}
    parts = [
        f"{in_words(name)}: {_key(first, [name])[0]}"
        for name in down
        if name not in varying and first.get(name) not in (None, "")
    ]
    methods = dict.fromkeys(row["interval"] for row in section.rows if row["interval"])
    if methods and "interval" not in {*down, *section.across}:
        parts.append(f"95% intervals: {', '.join(map(in_words, methods))}")
    return "; ".join(parts)


def _key(row: Row, columns: Sequence[str]) -> tuple[str, ...]:
    values = ((name, row.get(name)) for name in columns)
    return tuple(
        "" if value is None else in_words(value) if _is_ours(name, value) else str(value)
        for name, value in values
    )


def _is_ours(column: str, value: Any) -> bool:
    """Users' own names stay as they wrote them."""
    return column in ("metric", "interval") or (column, value) == ("subset", "untuned")


def _heading(across: Sequence[str], head: Sequence[str]) -> str:
    return ", ".join(filter(None, head)) if across else "value"


def _interval(row: Row) -> str:
    if row["low"] is None or row["high"] is None:
        return ""
    return f"[{row['low']:z.3f}, {row['high']:z.3f}]"
