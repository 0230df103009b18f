"""`whichrun add`, `rescore` and `remove`."""

from pathlib import Path

import click

from annotator.cli.common.console import say, tell
from annotator.cli.common.options import file_options
from annotator.cli.common.studies import pass_study
from annotator.cli.study.mix_ups import refuse_collections, warn_if_mixed_with_examples
from annotator.errors import StudyError, Unavailable
from annotator.study import Study
from annotator.study.submissions.catalogue import list_submissions, record_metadata
from annotator.study.submissions.intake import FolderOptions, add_each
from annotator.study.submissions.metadata import read_metadata
from annotator.study.submissions.removal import plan_removal, remove_submission
from annotator.study.submissions.scores import rescore
from checker.scoring import SCORERS
from labels.plurals import counted

scorers_option = click.option(
    "--scorer",
    "scorers",
    multiple=True,
    type=click.Choice(list(SCORERS), case_sensitive=False),
    help="Store this scorer's results too, besides those of published and rival.",
)


@click.command("add")
@click.argument("folders", metavar="FOLDER...", nargs=-1, type=Path)
@click.option(
    "--meta", type=Path, metavar="FILE", help="A table with the columns submission and agent."
)
@file_options
@scorers_option
@pass_study(create=True)
def add_command(
    study: Study,
    folders: tuple[Path, ...],
    meta: Path | None,
    paper: Path | None,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    scorers: tuple[str, ...],
) -> None:
    """Check submissions and store their claims.

    Adding a folder again is safe. If it has moved, the study follows it.
    """
    if not (folders or meta):
        raise click.UsageError("Name at least one FOLDER with a paper and its result files.")
    if not paper:
        refuse_collections(study, folders)
    metadata = read_metadata(meta) if meta else None
    failed = 0
    for added in add_each(
        study, _without_files(folders), FolderOptions(paper, include, exclude, scorers)
    ):
        for warning in added.warnings:
            tell(f"{added.name}: {warning}")
        if added.outcome == "failed":
            failed += 1
        else:
            say(f"{added.name}: {added.outcome}, {counted(added.claims, 'claim')}")
    if metadata is not None:
        for name in record_metadata(study, metadata):
            tell(f"{name}: {meta} has no row for it.")
    warn_if_mixed_with_examples(study)
    if failed:
        raise StudyError(f"{counted(failed, 'folder')} could not be added; see above.")
    if folders:
        tell("Next: `whichrun sample ROUND` draws claims for people to label.")


def _without_files(paths: tuple[Path, ...]) -> list[Path]:
    """`submissions/*` also names the README that lies beside the folders."""
    if not any(path.is_dir() for path in paths):
        return list(paths)
    for file in filter(Path.is_file, paths):
        tell(f"{file}: left out, since it is a file and not a folder.")
    return [path for path in paths if not path.is_file()]


@click.command("rescore")
@click.argument("names", metavar="[SUBMISSION]...", nargs=-1)
@scorers_option
@pass_study()
def rescore_command(study: Study, names: tuple[str, ...], scorers: tuple[str, ...]) -> None:
    """Score the stored claims with newer scorers. No label, item or earlier score changes."""
    failed = 0
    for name in names or [row.name for row in list_submissions(study) if row.folder]:
        try:
            ran = rescore(study, name, scorers)
        except Unavailable:
            raise
        except StudyError as error:
            failed += 1
            tell(f"{name}: {error}")
        else:
            say(f"{name}: scored with {', '.join(ran)}" if ran else f"{name}: up to date")
    if failed:
        raise StudyError(f"{counted(failed, 'submission')} could not be scored; see above.")


@click.command("remove")
@click.argument("names", metavar="SUBMISSION...", nargs=-1, required=True)
@click.option("--preview", is_flag=True, help="Say what would be deleted, and delete nothing.")
@pass_study()
def remove_command(study: Study, names: tuple[str, ...], preview: bool) -> None:
    """Take out submissions that no round has used and that are not locked in the reserve."""
    # All are checked before the first is removed.
    for removal in dict.fromkeys(plan_removal(study, name) for name in names):
        if not preview:
            remove_submission(study, removal.name)
        say(
            f"{removal.name}: {'if removed' if preview else 'removed'}. {' '.join(removal.effects)}"
        )
