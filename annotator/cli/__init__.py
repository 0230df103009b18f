"""The `whichrun` command."""

from importlib import import_module
from typing import Any

import click

from annotator.errors import StudyError
from annotator.output.cells import one_line
from checker.errors import CheckError
from labels.errors import InputError

# Each command is imported only when it runs, so `check` never waits for pandas or Flask.
COMMAND_MODULES = {
    "check": "check",
    "agree": "statistics",
    "validate": "statistics",
    "judges": "judges",
    "start": "serving",
    "serve": "serving",
    "add": "submissions",
    "rescore": "submissions",
    "reserve": "rounds",
    "sample": "rounds",
    "freeze": "rounds",
    "close": "rounds",
    "invite": "people",
    "revoke": "people",
    "status": "status",
    "guide": "oversight",
    "practice": "oversight",
    "return": "oversight",
    "rule": "oversight",
    "rate": "rate",
    "triage": "rate",
    "report": "report",
    "import": "exchange",
    "export": "exchange",
    "backup": "backups",
    "restore": "backups",
}

# What a shell reports for Ctrl-C.
INTERRUPTED = 130


class Refusal(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMAND_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMAND_MODULES:
            return None
        module = import_module(f"annotator.cli.{COMMAND_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        # click would cut a summary short at the end of the line; this one is wrapped.
        command.short_help = (command.help or "").partition("\n")[0]
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CheckError, InputError, StudyError) as error:
            # Messages quote paths and names, which must not drive the terminal.
            raise Refusal("\n".join(map(one_line, str(error).split("\n")))) from error
        except KeyboardInterrupt:
            # click would exit with 1, which here means that a gate failed.
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="whichrun")
def main() -> None:
    """Find the run behind each number in a paper, and measure how far that can be trusted."""
