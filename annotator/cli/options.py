"""Options that the commands share."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from annotator.study import open_study

Command = Callable[..., Any]

DEFAULT_PORT = 8000
DEFAULT_ADDRESS = f"http://127.0.0.1:{DEFAULT_PORT}"

study_option = click.option(
    "--study",
    "study_folder",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="WHICHRUN_STUDY",
    default="whichrun-study",
    show_default=True,
    show_envvar=True,
    help="The study's folder. WHICHRUN_DATABASE_URL puts its database on PostgreSQL.",
)


def database_url() -> str | None:
    return os.environ.get("WHICHRUN_DATABASE_URL") or None


def pass_study(*, create: bool = False) -> Callable[[Command], Command]:
    """Add `--study`, and pass the open study as the command's first argument."""

    def decorate(command: Command) -> Command:
        @study_option
        @wraps(command)
        def run(study_folder: Path, **arguments: Any) -> Any:
            with open_study(study_folder, database_url(), create=create) as study:
                return command(study, **arguments)

        return run

    return decorate


def share(context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    """The callback of an option that takes a share, as 0.8 or 80%."""
    if text is None:
        return None
    try:
        value = float(text.strip().removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise click.BadParameter(f"{text!r} is not a share. Give one like 0.8 or 80%.")
    return value
