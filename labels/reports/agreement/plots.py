"""Two raters' confusion matrix as a picture."""

from functools import partial
from typing import TYPE_CHECKING

from labels.reports.agreement.tables import Pair
from labels.reports.plots import shortened
from labels.reports.rows import Plot

if TYPE_CHECKING:
    from matplotlib.figure import Figure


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
    names = [shortened(label, 16) for label in pair.scheme.labels]
    axes.set_xticks(places, names)
    axes.set_yticks(places, names)
    axes.set(xlabel=shortened(pair.second), ylabel=shortened(pair.first))
    axes.invert_yaxis()
    for y, counts in zip(places, pair.matrix, strict=True):
        for x, count in zip(places, counts, strict=True):
            colour = "white" if count > 0.6 * pair.matrix.max() else "black"
            axes.text(x, y, f"{count:,.0f}", ha="center", va="center", color=colour)
