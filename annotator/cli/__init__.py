"""The `whichrun` command."""

import atexit
import gc
import os
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from annotator.cli.contents import MODULES, SECTIONS
from annotator.errors import StudyError
from annotator.render.cells import one_line
from checker import CheckError
from checker.whole_files import clear_leftovers
from labels import InputError

# What a shell reports for Ctrl-C.
INTERRUPTED = 130


class Refusal(click.ClickException):
    exit_code = 2


def _spare_the_processor(command: str) -> None:
    """Commands that read submissions make millions of objects, and hardly a reference cycle."""
    if command in ("check", "add", "rescore", "sample"):
        gc.set_threshold(100_000, 20)
        atexit.register(gc.freeze)  # Python would search all that is left for cycles as it ends.
        # They multiply no matrices, and NumPy's threads for that spin on every core as it loads.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class Commands(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        module = import_module(f"annotator.cli.{MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name.replace('-', '_')}_command")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, MODULES))
        for heading, commands in SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), does) for name, _, does in commands])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        _spare_the_processor(args[0])
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # A read-only machine has no folder for temporary files.
        with suppress(OSError):
            clear_leftovers(Path(tempfile.gettempdir()))
        try:
            return super().invoke(ctx)
        except (CheckError, InputError, StudyError) as error:
            # Messages quote paths and names, which must not drive the terminal.
            raise Refusal("\n".join(map(one_line, str(error).split("\n")))) from error
        except KeyboardInterrupt:
            # click would exit with 1, which here means that a gate failed.
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    cls=Commands,
    # Only the names, from which click suggests one for a slip. `get_command` loads the real one.
    commands=[click.Command(name) for name in MODULES],
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Begin with `whichrun check FOLDER` or `whichrun start`. Each has its --help.",
)
@click.version_option(package_name="whichrun")
def main() -> None:
    """Find the run behind each number in a paper, and measure how far that can be trusted."""
