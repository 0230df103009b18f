"""The plots of a report. Each shows figures that a table of the report also gives.

A plot holds a function and plain data, never a closure, so that a report can be pickled.
"""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, Any

import pandas as pd

from labels.reports.agreement import Pair
from labels.reports.rows import Plot, RateChart, Row
from labels.stats.estimates import Estimate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay apart under colour blindness. Markers tell them apart too.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = "osD^vPX<>*"
MOST_LINES = 40


def _short(name: str, width: int = 38) -> str:
    # Matplotlib hides a legend entry that starts with an underscore; SVG has no control codes.
    text = "".join(char if char.isprintable() else " " for char in name).lstrip("_")
    return text if len(text) <= width else text[: width - 1] + "…"


def _reach(value: float, low: float | None, high: float | None) -> list[list[float]] | None:
    if low is None or high is None:
        return None
    return [[max(value - low, 0)], [max(high - value, 0)]]


def _rate_axes(figure: "Figure", target: float | None) -> Any:
    axes = figure.subplots()
    axes.set(xlabel="Recall (weighted)", ylabel="Precision (weighted)", xlim=(-0.02, 1.02))
    axes.grid(color="#eeeeee")
    if target is not None:
        axes.axhline(
            target, color="#666666", linestyle="--", linewidth=1, label=f"target {target:g}"
        )
    return axes


def precision_recall_plot(
    methods: Sequence[tuple[str, Estimate, Estimate]], where: str, target: float
) -> Plot:
    """`methods` holds each one's name, precision and recall. The first gets its intervals."""
    chart = RateChart([(_short(name), y, x) for name, y, x in methods], target)
    return Plot(
        f"Weighted precision against recall{where}, with the 95% intervals of {methods[0][0]}",
        "Each method as a point. The tables give the same figures.",
        partial(_draw_precision_recall, chart),
        (7.0, 3.2),
        leads=True,
        chart=chart,
    )


def _draw_precision_recall(chart: RateChart, figure: "Figure") -> None:
    axes = _rate_axes(figure, chart.target)
    styles = zip(chart.methods, cycle(COLOURS), cycle(MARKERS))
    for place, ((name, y, x), colour, marker) in enumerate(styles):
        if y.value is None or x.value is None:
            continue
        if place == 0:
            reach = _reach(y.value, y.low, y.high), _reach(x.value, x.low, x.high)
            axes.errorbar(x.value, y.value, *reach, fmt="none", color=colour)
        # The others are hollow, so that methods with the same figures all stay visible.
        style = {"color": colour, "fillstyle": "none" if place else "full", "markersize": 9}
        axes.plot(x.value, y.value, marker, label=name, zorder=3, **style)
    axes.set_ylim(top=1.02)
    figure.legend(loc="outside right upper", frameon=False, fontsize=8)


def confusion_plot(pair: Pair) -> Plot:
    detail = "".join(f", {name} {value}" for name, value in pair.about.items())
    return Plot(
        f"{pair.which.capitalize()} labels: {pair.first} against {pair.second}{detail}",
        f"A confusion matrix: the same label on {pair.matrix.trace():,.0f} of "
        f"{pair.matrix.sum():,.0f} items.",
        partial(_draw_confusion, pair),
    )


def _draw_confusion(pair: Pair, figure: "Figure") -> None:
    axes = figure.subplots()
    axes.pcolormesh(pair.matrix, cmap="Blues", vmin=0, edgecolors="white")
    places = [place + 0.5 for place in range(len(pair.matrix))]
    names = [_short(label, 16) for label in pair.scheme.labels]
    axes.set_xticks(places, names)
    axes.set_yticks(places, names)
    axes.set(xlabel=_short(pair.second), ylabel=_short(pair.first))
    axes.invert_yaxis()
    for y, counts in zip(places, pair.matrix, strict=True):
        for x, count in zip(places, counts, strict=True):
            colour = "white" if count > 0.6 * pair.matrix.max() else "black"
            axes.text(x, y, f"{count:,.0f}", ha="center", va="center", color=colour)


def tuning_plot(curve: pd.DataFrame, precision: Estimate, recall: Estimate, target: float) -> Plot:
    return Plot(
        "Precision against recall on the tune split. Along each line, τ falls from left to right.",
        "A line for each ρ, and the chosen point with its intervals.",
        partial(_draw_tuning, curve, precision, recall, target),
    )


def _draw_tuning(
    curve: pd.DataFrame, precision: Estimate, recall: Estimate, target: float, figure: "Figure"
) -> None:
    axes = _rate_axes(figure, target)
    for (rho, line), colour, marker in zip(curve.groupby("rho"), cycle(COLOURS), cycle(MARKERS)):
        label = "no decoy test" if rho == 1 else f"ρ {rho}"
        style = {"color": colour, "marker": marker, "markersize": 3, "linewidth": 1}
        every = max(1, len(line) // 40)
        axes.plot(line["recall"], line["precision"], label=label, markevery=every, **style)
    if precision.value is not None and recall.value is not None:
        reach = (_reach(e.value or 0, e.low, e.high) for e in (precision, recall))
        chosen = {"fmt": "*", "color": "black", "markersize": 13, "elinewidth": 1, "zorder": 4}
        axes.errorbar(recall.value, precision.value, *reach, label="this point", **chosen)
    axes.set_ylim(top=1.02)
    figure.legend(loc="outside right upper", frameon=False, fontsize=8)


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
    axes.set_yticks(range(len(lines)), [_short(str(line)) for line in lines])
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
