"""The option that names a study, and the address at which it is served by default."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from annotator.cli.common.console import tell
from annotator.cli.common.options import Command
from annotator.errors import Missing
from annotator.study import Study, open_study

DEFAULT_PORT = 8000
DEFAULT_ADDRESS = f"http://127.0.0.1:{DEFAULT_PORT}"

study_option = click.option(
    "--study",
    "study_folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    envvar="WHICHRUN_STUDY",
    default="whichrun-study",
    show_default=True,
    help="The study's folder, or set WHICHRUN_STUDY.",
)


def database_url() -> str | None:
    return os.environ.get("WHICHRUN_DATABASE_URL") or None


def pass_study(*, create: bool = False) -> Callable[[Command], Command]:
    """Add `--study`, and pass the open study as the command's first argument."""

    def decorate(command: Command) -> Command:
        @study_option
        @wraps(command)
        def run(study_folder: Path, **arguments: Any) -> Any:
            with _open(study_folder, create) as study:
                return command(study, **arguments)

        return run

    return decorate


def _open(folder: Path, create: bool) -> Study:
    try:
        study = open_study(folder, database_url(), create=False)
    except Missing:
        if not create:
            raise
        study = open_study(folder, database_url())
        # Otherwise a mistyped --study would go unnoticed.
        tell(f"Began a new study in {study.folder}.")
    if copy := study.copy_before_upgrade:
        tell(f"Upgraded the study. The earlier whichrun can still open its copy, in {copy}.")
    return study
