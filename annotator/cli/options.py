"""Options that the commands share."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from annotator.study import open_study

Command = Callable[..., Any]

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
