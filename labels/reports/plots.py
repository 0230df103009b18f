"""The plots of a report. Each shows figures that a table of the report also gives."""

from collections.abc import Sequence
from itertools import cycle
from typing import TYPE_CHECKING, Any

import pandas as pd

from labels.reports.agreement import Pair
from labels.reports.rows import Estimate, Plot, Row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay apart under colour blindness. Markers tell them apart too.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
MARKERS = "osD^vPX<>*"
MOST_AGENTS = 30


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
    methods: Sequence[tuple[str, Estimate, Estimate]], subset: str, target: float
) -> Plot:
    """`methods` holds each one's name, precision and recall."""

    def draw(figure: "Figure") -> None:
        axes = _rate_axes(figure, target)
        for (name, y, x), colour, marker in zip(methods, cycle(COLOURS), cycle(MARKERS)):
            if y.value is not None and x.value is not None:
                reach = _reach(y.value, y.low, y.high), _reach(x.value, x.low, x.high)
                axes.errorbar(x.value, y.value, *reach, fmt="none", color=colour, alpha=0.45)
                # Hollow, so that methods with the same figures all stay visible.
                style = {"color": colour, "fillstyle": "none", "markersize": 9, "zorder": 3}
                axes.plot(x.value, y.value, marker, label=_short(name), **style)
        axes.set_ylim(top=1.02)
        figure.legend(loc="outside right upper", frameon=False, fontsize=8)

    return Plot(
        f"Precision against recall, with 95% intervals ({subset} claims)",
        "Each method as a point with its intervals. The tables give the same figures.",
        draw,
    )


def confusion_plot(pair: Pair) -> Plot:
    def draw(figure: "Figure") -> None:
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

    detail = "".join(f", {name} {value}" for name, value in pair.about.items())
    return Plot(
        f"{pair.which.capitalize()} labels: {pair.first} against {pair.second}{detail}",
        f"A confusion matrix: the same label on {pair.matrix.trace():,.0f} of "
        f"{pair.matrix.sum():,.0f} items.",
        draw,
    )


def agent_plot(shares: Sequence[Row]) -> Plot:
    shown = sorted(shares, key=lambda line: line["value"])[:MOST_AGENTS]

    def draw(figure: "Figure") -> None:
        axes = figure.subplots()
        for place, line in enumerate(shown):
            reach = _reach(line["value"], line["low"], line["high"])
            axes.errorbar(line["value"], place, xerr=reach, fmt="o", color=COLOURS[0], capsize=3)
        axes.set_yticks(range(len(shown)), [_short(line["agent"]) for line in shown])
        axes.set(xlabel="Share of real claims that are traceable (weighted)", xlim=(-0.02, 1.02))
        axes.grid(color="#eeeeee")

    which = f"the lowest {MOST_AGENTS}, " if len(shares) > MOST_AGENTS else ""
    return Plot(
        f"Traceability by agent ({which}with 95% intervals for these submissions)",
        "Each agent's share of traceable claims. The table by agent gives the same figures.",
        draw,
        (7.0, max(4.0, 0.25 * len(shown))),
    )


def tuning_plot(curve: pd.DataFrame, precision: Estimate, recall: Estimate, target: float) -> Plot:
    def draw(figure: "Figure") -> None:
        axes = _rate_axes(figure, target)
        for (rho, line), colour, marker in zip(
            curve.groupby("rho"), cycle(COLOURS), cycle(MARKERS)
        ):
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

    return Plot(
        "Precision against recall on the tune split. Along each line, τ falls from left to right.",
        "A line for each ρ, and the chosen point with its intervals.",
        draw,
    )
