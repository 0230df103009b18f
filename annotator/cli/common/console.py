"""Messages and progress on standard error, where they stay out of a command's results."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from rich.console import Console

from annotator.render.cells import one_line


def tell(message: str) -> None:
    click.echo(one_line(message), err=True)


def print_file(content: bytes) -> None:
    """A result in UTF-8, whatever the code page. A terminal gets no control characters."""
    if sys.stdout.isatty():
        content = "".join(f"{one_line(line)}\n" for line in content.decode().splitlines()).encode()
    click.echo(content, nl=False)


@contextmanager
def progress_bar(title: str, in_bytes: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the work done and the work in all. Only terminals see it."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda done, total: None
        return
    from rich import progress

    amount = progress.DownloadColumn() if in_bytes else progress.MofNCompleteColumn()
    columns = ("{task.description}", progress.BarColumn(), amount, progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=console, transient=True) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
