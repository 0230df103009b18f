"""`whichrun import` and `whichrun export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from annotator.cli.common.console import print_file, say, tell
from annotator.cli.common.options import FILE_OR_FOLDER
from annotator.cli.common.studies import database_url, pass_study, study_option
from annotator.cli.judging.judges import read_judges_files, rubric_option
from annotator.errors import StudyError
from annotator.render.exports import WRITERS
from annotator.study import Study, open_study
from annotator.study.backups import back_up, is_backup, restore
from annotator.study.exchange.exports import COLUMNS, export_table
from checker.whole_files import whole_file, write_whole
from labels.plurals import counted

if TYPE_CHECKING:
    from annotator.study.exchange.importing.imports import Imported
    from annotator.study.judges.judgments import ImportedJudges

ARCHIVE = "archive"
ARCHIVE_SUFFIX = ".whichrun"
DATA_SET = "dataset"


def _codes(context: click.Context, option: click.Parameter, given: str | None) -> dict[str, str]:
    pairs = [part.partition("=") for part in given.split(",")] if given else []
    codes = {code.strip(): label.strip() for code, _, label in pairs}
    if len(codes) < len(pairs) or not all([*codes, *codes.values()]):
        raise click.BadParameter("Give each code once, as in 1=traceable,2=wrong-source.")
    return codes


@click.command("import")
@click.argument("paths", nargs=-1, required=True, type=FILE_OR_FOLDER)
@click.option("--round", "round_name", metavar="NAME", help="Put every item in this round.")
@click.option("--rater", metavar="NAME", help="Who filled in a label column that names no rater.")
@click.option("--model", "models", multiple=True, metavar="NAME", help="This rater is a model.")
@click.option(
    "--codes",
    metavar="1=traceable,...",
    callback=_codes,
    help="The label that each code in the tables stands for.",
)
@rubric_option
@study_option
def import_command(
    paths: tuple[Path, ...],
    round_name: str | None,
    rater: str | None,
    models: tuple[str, ...],
    codes: dict[str, str],
    rubric: Path | None,
    study_folder: Path,
) -> None:
    """Bring items, labels, judges' verdicts or a whole archive into a study.

    PATHS are tables (CSV, TSV, JSONL, JSON, xlsx), exports of Label Studio, Prodigy, doccano or
    Google Forms, judges' files, or folders of them. Everything is stored or nothing is, and
    importing a file again adds nothing.
    """
    if any(map(_is_archive, paths)):
        if len(paths) > 1:
            raise click.UsageError("An archive is a whole study. Import it by itself.")
        restore(paths[0], study_folder, database_url())
        say(f"Imported the whole study to {study_folder}.")
        return
    from annotator.study.exchange.importing.imports import import_tables, import_with_judges
    from annotator.study.exchange.importing.sources import sort_sources
    from annotator.study.judges.judgments import import_judges
    from labels.judges import read_rubric

    sources = sort_sources(paths, codes)
    judgments = read_judges_files(sources.judges) if sources.judges else None
    options: dict[str, Any] = {"round_name": round_name, "rater": rater, "models": models}
    tables = judges = None
    with open_study(study_folder, database_url()) as study:
        if judgments is None:
            tables = import_tables(study, sources, **options)
        else:
            criteria = read_rubric(rubric, verdicts_too=judgments.levels.empty)
            if sources.tables or sources.points:
                tables, judges = import_with_judges(study, sources, judgments, criteria, **options)
            else:
                judges = import_judges(study, judgments, criteria)
    if tables and (sources.tables or sources.points):
        _announce_tables(tables, len(sources.points))
    if judges:
        _announce_judges(judges)


def _is_archive(path: Path) -> bool:
    try:
        return path.suffix.lower() == ARCHIVE_SUFFIX or is_backup(path)
    except OSError as error:
        raise StudyError(f"{path} cannot be read: {error.strerror}.") from None


def _announce_tables(imported: "Imported", points: int) -> None:
    for warning in imported.warnings:
        tell(warning)
    new = {"item": imported.items, "label": imported.labels, "ruling": imported.rulings}
    parts = [counted(count, noun) for noun, count in new.items() if count]
    if parts:
        say(f"Imported {', '.join(parts)}. Rounds: {', '.join(imported.rounds)}.")
    elif imported.rounds:
        say(f"No new items or labels: {', '.join(imported.rounds)} had them all.")
    if points:
        say(f"The study has the file's {counted(points, 'operating point')}.")
    tell("Next: `whichrun report`, or `whichrun start` to browse, label and adjudicate.")


def _announce_judges(imported: "ImportedJudges") -> None:
    for judge, count in imported.verdicts.items():
        say(f"{judge}: {counted(count, 'new verdict')} (model-labelled).")
    if lacking := imported.without_folder:
        tell(
            f"No folder yet for {counted(len(lacking), 'submission')}, such as {lacking[0]}. "
            "People need the paper and files: `whichrun add` the folders under those names."
        )
    tell("Next: `whichrun judges sample ROUND` draws criteria for people to label.")


@click.command("export")
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--table",
    type=click.Choice(list(COLUMNS), case_sensitive=False),
    default="labels",
    show_default=True,
    help="labels are the current ones; history has every revision, repeat and practice label.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice([*WRITERS, ARCHIVE, DATA_SET], case_sensitive=False),
    help="An archive is the whole study, for `import`. A dataset is for publishing: a new folder, "
    "or a .zip. [default: by FILE's ending, else csv]",
)
@click.option("--round", "round_name", metavar="NAME", help="Only this round.")
@click.option("--scores", is_flag=True, help="Add scores, strata and weights. This is recorded.")
@pass_study()
def export_command(
    study: Study,
    file: Path | None,
    table: str,
    form: str | None,
    round_name: str | None,
    scores: bool,
) -> None:
    """Write the labels, or another table of the study, to FILE or standard output.

    JSON, JSONL and xlsx keep every text exactly. In CSV, text that a spreadsheet would run as a
    formula gets an apostrophe, which `import` takes off again.
    """
    form = form or _format_of(file)
    if form == DATA_SET:
        _write_data_set(study, file, round_name)
        return
    if file and file.is_dir():
        raise click.UsageError(f"{file} is a folder. Name a file.")
    if form == ARCHIVE:
        if file is None or round_name:
            raise click.UsageError(
                f"An archive holds every round, and needs a FILE, such as study{ARCHIVE_SUFFIX}."
            )
        back_up(study, file)
        tell(
            "The archive has the verdicts and the key that signs cookies: keep it from annotators."
        )
        return
    export = export_table(study, table, round_name=round_name, scores=scores)
    content = WRITERS[form](export)
    if file is None:
        print_file(content)
        return
    try:
        write_whole(file, content)
    except OSError as error:
        raise StudyError(f"{file} cannot be written: {error.strerror}. Name another.") from None
    tell(f"Wrote {counted(len(export.rows), 'row')} to {file}.")


def _write_data_set(study: Study, path: Path | None, round_name: str | None) -> None:
    from annotator.render.data_sets import as_zip, data_set_files
    from annotator.study.exchange.data_sets import data_set

    if path is None or (path.exists() and path.suffix.lower() != ".zip"):
        raise click.UsageError("Name a folder that does not exist yet, or a .zip file.")
    files = data_set_files(data_set(study, round_name))
    try:
        with whole_file(path) as draft:
            if path.suffix.lower() == ".zip":
                draft.write_bytes(as_zip(files))
            else:
                draft.mkdir()
                for name, content in files.items():
                    (draft / name).write_bytes(content)
    except OSError as error:
        raise StudyError(f"{path} cannot be written: {error.strerror}. Name another.") from None
    tell(f"Wrote the data set to {path}. Read the notes and add a licence before you publish it.")


def _format_of(file: Path | None) -> str:
    ending = file.suffix.lower() if file else ".csv"
    if ending == ARCHIVE_SUFFIX:
        return ARCHIVE
    if ending[1:] not in WRITERS:
        raise click.UsageError(f"Give --format, or end FILE in one of: {', '.join(WRITERS)}.")
    return ending[1:]
