"""Results on standard output. Messages and progress on standard error, out of their way."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime

import click

from annotator.errors import StudyError
from annotator.render.cells import one_line
from annotator.render.rows import aligned

WORKBOOK = b"PK\x03\x04"


def tell(message: str) -> None:
    click.echo(one_line(message), err=True)


def write(result: str | bytes) -> None:
    """All that goes to standard output goes through here."""
    try:
        click.echo(result, nl=False)
    except BrokenPipeError:
        raise  # The reader has had enough, and click ends quietly.
    except OSError as error:
        # Python would try the rest again as it ends, and change the exit code.
        with suppress(OSError):
            sys.stdout.close()
        raise StudyError(
            f"The output cannot be written: {error.strerror}. Send it somewhere else."
        ) from error


def print_file(content: bytes) -> None:
    """A result in UTF-8, whatever the code page. A terminal gets no control characters."""
    if sys.stdout.isatty():
        if content.startswith(WORKBOOK):
            raise click.UsageError("A workbook cannot be shown here. Send it to a file.")
        content = "".join(f"{one_line(line)}\n" for line in content.decode().splitlines()).encode()
    write(content)


@contextmanager
def progress_bar(title: str, in_bytes: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the work done and the work in all. Only terminals see it."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    amount = progress.DownloadColumn() if in_bytes else progress.MofNCompleteColumn()
    columns = ("{task.description}", progress.BarColumn(), amount, progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def say(text: str = "") -> None:
    for line in text.split("\n"):
        write(f"{one_line(line)}\n")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Never wrapped or cut, so that names can be copied and lines searched."""
    for line in aligned([header, *([_cell(value) for value in row] for row in rows)]):
        write(f"{line}\n")


def moment(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M} UTC"


def _cell(value: object) -> str:
    if isinstance(value, datetime):
        return moment(value)
    if isinstance(value, float):
        return f"{value:.2f}"
    return "" if value is None else str(value)
