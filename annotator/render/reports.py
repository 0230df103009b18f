"""One report as text, CSV, JSON, LaTeX or a self-contained page."""

import base64
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from rich.cells import cell_len

from annotator.render.cells import one_line
from annotator.render.grids import ReportTable, ShownFigure, front_tables, tables
from annotator.render.latex import latex_report
from annotator.render.rows import aligned, csv_text, json_text
from labels.reports import RESULT_COLUMNS, Plot, Report

TEXT_WIDTH = 100
SCREEN_LINES = 60


def render(report: Report, form: str) -> str:
    return RENDERERS[form](report)


def picture(plot: Plot) -> dict[str, str]:
    source = "data:image/svg+xml;base64," + base64.b64encode(plot.svg()).decode()
    return {"title": plot.title, "description": plot.description, "source": source}


def page_context(report: Report) -> dict[str, Any]:
    """What the macros of templates/report/macros.html take."""
    front = front_tables(report)
    return {
        "report": report,
        "front": front,
        "front_pictures": [picture(plot) for plot in report.plots if front and plot.leads],
        "grids": tables(report),
        "pictures": [picture(plot) for plot in report.plots if not (front and plot.leads)],
    }


def as_json(report: Report) -> str:
    return json_text(report.rows())


def as_csv(report: Report) -> str:
    rows = report.rows()
    first = ("table", "metric", *RESULT_COLUMNS)
    columns = list(dict.fromkeys([*first, *(name for row in rows for name in row)]))
    return csv_text(columns, rows)


def as_text(report: Report) -> str:
    blocks = [_underlined(report.title, "="), *map(_wrapped, report.summary)]
    if front := front_tables(report):
        blocks += [*("\n".join(_text_table(grid)) for grid in front), _underlined("Appendix", "=")]
    blocks += ["\n".join(_text_table(grid)) for grid in tables(report)]
    if report.methods:
        blocks += [_underlined("Methods", "-"), *map(_wrapped, report.methods)]
    if report.summary and sum(block.count("\n") + 2 for block in blocks) > SCREEN_LINES:
        # A terminal shows the end, and the answer has scrolled away by then.
        blocks += [_underlined("In short", "-"), _wrapped(report.summary[0])]
    return "\n\n".join(blocks) + "\n"


def _underlined(title: str, mark: str) -> str:
    return f"{one_line(title)}\n{mark * cell_len(one_line(title))}"


def _wrapped(text: str) -> str:
    return textwrap.fill(one_line(text), TEXT_WIDTH, break_on_hyphens=False)


def _text_table(grid: ReportTable) -> Iterator[str]:
    yield _underlined(grid.title, "-")
    yield from map(_wrapped, filter(None, (grid.explanation, grid.common)))
    yield ""
    lines = (names + [_text_cell(cell) for cell in cells] for names, cells in grid.lines)
    yield from aligned([grid.stub + grid.heads, *lines])
    for place, note in enumerate(grid.notes, start=1):
        yield _wrapped(f"Note {place}: {note}")


def _text_cell(cell: ShownFigure) -> str:
    return " ".join(
        filter(None, (cell.value, cell.interval, f"(note {cell.note})" if cell.note else ""))
    )


def as_html(report: Report) -> str:
    from annotator.render.html_files import render_file

    return render_file("report/file.html", **page_context(report))


RENDERERS: dict[str, Callable[[Report], str]] = {
    "table": as_text,
    "csv": as_csv,
    "json": as_json,
    "latex": latex_report,
    "html": as_html,
}
