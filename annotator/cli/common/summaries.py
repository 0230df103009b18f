"""Short tables and lines for the commands that run a study."""

from collections.abc import Iterable, Sequence
from datetime import datetime

import click
from rich.cells import cell_len

from annotator.render.cells import one_line


def say(text: str = "") -> None:
    for line in text.split("\n"):
        click.echo(one_line(line))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Never wrapped or cut, so that names can be copied and lines searched."""
    lines = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (text + " " * (w - cell_len(text)) for text, w in zip(line, widths, strict=True))
        click.echo("  ".join(cells).rstrip())


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return moment(value)
    if isinstance(value, float):
        return f"{value:.2f}"
    return "" if value is None else one_line(str(value))
