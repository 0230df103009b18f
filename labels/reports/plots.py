"""The plots of a report. Each shows figures that a table of the report also gives.

A plot holds a function and plain data, never a closure, so that a report can be pickled.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pandas as pd

from labels.reports.rows import Plot, Row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay apart under colour blindness. Markers tell them apart too.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = "osD^vPX<>*"
MOST_LINES = 40


def shortened(name: str, width: int = 38) -> str:
    # Matplotlib hides a legend entry that starts with an underscore; SVG has no control codes.
    text = "".join(char if char.isprintable() else " " for char in name).lstrip("_")
    return text if len(text) <= width else text[: width - 1] + "…"


def interval_plot(
    title: str, rows: Sequence[Row], metric: str, *, by: str, series: str, axis: str
) -> list[Plot]:
    """Each `by` on a line with its estimate and interval, in a colour for each `series`."""
    shown = [row for row in rows if row["metric"] == metric and row["value"] is not None]
    lines = list(dict.fromkeys(row[by] for row in shown))[:MOST_LINES]
    if len({row[by] for row in shown}) > MOST_LINES:
        title += f" (the first {MOST_LINES})"
    shown = [row for row in shown if row[by] in lines]
    names = list(dict.fromkeys(row[series] for row in shown))
    if not shown:
        return []

    values = "; ".join(f"{row[by]}, {row[series]}: {row['value']:.2f}" for row in shown[:12])
    height = 1.3 + len(lines) * (0.2 + 0.08 * len(names))
    return [
        Plot(
            title,
            f"{axis}, with 95% intervals. {values}.",
            partial(_draw_interval, shown, lines, names, by, series, axis),
            (7.0, height),
        )
    ]


def _draw_interval(
    shown: Sequence[Row],
    lines: list[str],
    names: list[str],
    by: str,
    series: str,
    axis: str,
    figure: "Figure",
) -> None:
    axes = figure.subplots()
    marks = []
    for place, name in enumerate(names):
        own = [row for row in shown if row[series] == name]
        shift = (place - (len(names) - 1) / 2) * 0.6 / len(names)
        heights = [lines.index(row[by]) + shift for row in own]
        style, colour = MARKERS[place % len(MARKERS)], COLOURS[place % len(COLOURS)]
        marks += axes.plot([row["value"] for row in own], heights, style, color=colour)
        for row, height in zip(own, heights, strict=True):
            if row["low"] is not None:
                axes.hlines(height, row["low"], row["high"], color=colour)
    axes.set_yticks(range(len(lines)), [shortened(str(line)) for line in lines])
    axes.set(xlabel=axis, ylim=(len(lines) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)
    if len(names) > 1:
        figure.legend(marks, names, loc="outside upper center", ncols=3, frameon=False)


def scatter_plot(
    title: str,
    points: pd.DataFrame,
    x: tuple[str, str],
    y: tuple[str, str],
    *,
    series: str,
    log: bool = False,
    diagonal: bool = False,
) -> list[Plot]:
    """A point for each submission. `x` and `y` are each a column and its axis label."""
    shown = points.dropna(subset=[x[0], y[0]])
    shown = shown[shown[x[0]].astype(float).gt(0)] if log else shown
    if shown.empty:
        return []

    return [
        Plot(
            title,
            f"{y[1]} against {x[1].lower()}, for {len(shown)} submissions.",
            partial(_draw_scatter, shown, x, y, series, log, diagonal),
        )
    ]


def _draw_scatter(
    shown: pd.DataFrame,
    x: tuple[str, str],
    y: tuple[str, str],
    series: str,
    log: bool,
    diagonal: bool,
    figure: "Figure",
) -> None:
    axes = figure.subplots()
    groups = {str(name): group for name, group in shown.groupby(series, dropna=False)}
    marks = [
        axes.scatter(group[x[0]], group[y[0]], marker=MARKERS[n % len(MARKERS)], alpha=0.7)
        for n, group in enumerate(groups.values())
    ]
    if diagonal:
        corner = float(shown[x[0]].min())
        axes.axline((corner, corner), slope=1, color="grey", linewidth=0.8)
    if log:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:g}")
        axes.tick_params(which="minor", labelbottom=False)
    axes.set(xlabel=x[1], ylabel=y[1])
    if 1 < len(groups) <= 12:
        figure.legend(marks, list(groups), loc="outside right upper", frameon=False)
