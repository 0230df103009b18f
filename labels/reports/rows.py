"""The tidy row that every statistic becomes, and the report that holds such rows."""

import io
import math
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from labels.stats.estimates import Estimate

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Row = dict[str, Any]
RESULT_COLUMNS = ("value", "low", "high", "interval", "note")
# Matplotlib keeps its settings in globals, and the server draws from several threads.
_DRAWING = threading.Lock()


def row(metric: str, result: Estimate | float, **about: Any) -> Row:
    """One statistic. `about` says what it is about; counts stay integers.

    >>> row("kappa", Estimate(None, note="No items."), raters="A, B")["value"] is None
    True
    """
    estimate = result if isinstance(result, Estimate) else Estimate(result)
    value = _plain(estimate.value)
    return {
        "metric": metric,
        **{name: _plain(detail) for name, detail in about.items()},
        "value": value,
        "low": _plain(estimate.low),
        "high": _plain(estimate.high),
        "interval": estimate.interval,
        "note": estimate.note or ("The data do not determine it." if value is None else None),
    }


def having(rows: Iterable[Row], **columns: Any) -> list[Row]:
    return [line for line in rows if columns.items() <= line.items()]


def groups(frame: "pd.DataFrame", *keys: str) -> Iterator[tuple[Row, "pd.DataFrame"]]:
    """Each group of rows, with its keys in the form that describes a row of a report."""
    for values, group in frame.groupby(list(keys)):
        yield dict(zip(keys, values, strict=True)), group


def _plain(value: Any) -> Any:
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


@dataclass(frozen=True)
class Section:
    """Rows that people read as one table.

    The columns in `across` head the table's columns, and the other descriptive columns name its
    lines. Those in `hidden` appear only in CSV and JSON.
    """

    name: str
    title: str
    rows: Sequence[Row]
    explanation: str = ""
    across: tuple[str, ...] = ("metric",)
    hidden: tuple[str, ...] = ()


@dataclass(frozen=True)
class RateChart:
    """Each method's name, precision and recall. The first is the one that was asked about."""

    methods: Sequence[tuple[str, Estimate, Estimate]]
    target: float


@dataclass(frozen=True)
class Plot:
    """A figure that is drawn only when a page needs it. `description` is its text alternative."""

    title: str
    description: str
    draw: Callable[["Figure"], None]
    inches: tuple[float, float] = (7.0, 4.0)
    # On the report's first page.
    leads: bool = False
    # What it shows, for a format that draws without matplotlib.
    chart: RateChart | None = None

    def svg(self) -> bytes:
        return self._drawn

    @cached_property
    def _drawn(self) -> bytes:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        style: Any = {
            "text.parse_math": False,  # A dollar sign in a name is text.
            "svg.fonttype": "none",
            "svg.hashsalt": "whichrun",
            "axes.spines.top": False,
            "axes.spines.right": False,
        }
        image = io.BytesIO()
        # The browser draws the text, so glyphs that matplotlib's font lacks do not matter.
        with _DRAWING, rc_context(style), warnings.catch_warnings(action="ignore"):
            figure = Figure(figsize=self.inches, layout="constrained")
            self.draw(figure)
            figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
        return image.getvalue()


@dataclass(frozen=True)
class Report:
    """`summary` is read first, a paragraph to an element; `methods` says what was done.

    `front` holds excerpts of the sections for a first page, and makes the sections its appendix.
    """

    title: str = ""
    sections: Sequence[Section] = ()
    summary: Sequence[str] = ()
    methods: Sequence[str] = ()
    plots: Sequence[Plot] = ()
    front: Sequence[Section] = ()

    def rows(self) -> list[Row]:
        return [{"table": part.name, **line} for part in self.sections for line in part.rows]

    def about(self, **columns: Any) -> "Report":
        """The same, with these columns in every row."""

        def marked(sections: Sequence[Section]) -> list[Section]:
            return [replace(s, rows=[line | columns for line in s.rows]) for s in sections]

        return replace(self, sections=marked(self.sections), front=marked(self.front))

    def frame(self) -> "pd.DataFrame":
        """The rows, with the columns that say what each is about before its result."""
        import pandas as pd

        frame = pd.DataFrame(self.rows())
        about = [name for name in frame.columns if name not in RESULT_COLUMNS]
        return frame.reindex(columns=[*about, *RESULT_COLUMNS])


def merge_reports(title: str, reports: Sequence[Report]) -> Report:
    return Report(
        title,
        [section for report in reports for section in report.sections],
        [paragraph for report in reports for paragraph in report.summary],
        list(dict.fromkeys(paragraph for report in reports for paragraph in report.methods)),
        [plot for report in reports for plot in report.plots],
        [section for report in reports for section in report.front],
    )
