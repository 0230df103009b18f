"""Precision against recall, of methods and of thresholds."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, Any

import pandas as pd

from labels.reports.plots import COLOURS, MARKERS, shortened
from labels.reports.rows import Plot, RateChart
from labels.stats.estimates import Estimate

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def precision_recall_plot(
    methods: Sequence[tuple[str, Estimate, Estimate]], where: str, target: float
) -> Plot:
    """`methods` holds each one's name, precision and recall. The first gets its intervals."""
    chart = RateChart([(shortened(name), y, x) for name, y, x in methods], target)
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


def _rate_axes(figure: "Figure", target: float | None) -> Any:
    axes = figure.subplots()
    axes.set(xlabel="Recall (weighted)", ylabel="Precision (weighted)", xlim=(-0.02, 1.02))
    axes.grid(color="#eeeeee")
    if target is not None:
        axes.axhline(
            target, color="#666666", linestyle="--", linewidth=1, label=f"target {target:g}"
        )
    return axes


def _reach(value: float, low: float | None, high: float | None) -> list[list[float]] | None:
    if low is None or high is None:
        return None
    return [[max(value - low, 0)], [max(high - value, 0)]]
