"""`whichrun backup` and `whichrun restore`."""

from pathlib import Path

import click

from annotator.cli.common.console import say, tell
from annotator.cli.common.options import FILE_OR_FOLDER
from annotator.cli.common.studies import database_url, pass_study, study_option
from annotator.study import Study, open_study
from annotator.study.backups import back_up, restore
from annotator.study.submissions.catalogue import list_submissions


@click.command("backup")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@pass_study()
def backup_command(study: Study, file: Path | None) -> None:
    """Copy the whole study into one file, while people go on labelling.

    Without FILE, it goes into the folder `backups` of the study.
    """
    file = back_up(study, file)
    tell("The backup holds everything but the submissions' folders: keep a copy of those too.")
    tell("Keep it from annotators, since it has the verdicts and the key that signs cookies.")
    say(str(file))


@click.command("restore")
@click.argument("file", type=FILE_OR_FOLDER)
@study_option
def restore_command(file: Path, study_folder: Path) -> None:
    """Make a new study from a backup, on SQLite or PostgreSQL."""
    restore(file, study_folder, database_url())
    with open_study(study_folder, database_url()) as study:
        lost = [row.name for row in list_submissions(study) if row.problem]
    say(f"Restored to {study_folder}. Sign-in links work as they did.")
    if lost:
        tell(
            f"The folders of {len(lost):,} submissions, such as {lost[0]}, are not where they "
            "were. Point to them with `whichrun add FOLDER...`."
        )
