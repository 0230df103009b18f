"""`whichrun check`: verdicts for the claims of one submission or many, without a study."""

import os
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console

from annotator.cli.common.console import progress_bar, tell
from annotator.cli.common.shares import share
from annotator.render.cells import one_line, one_line_cells
from annotator.render.check import terminal
from annotator.render.check.phrases import percent
from annotator.render.rows import csv_text, json_text
from checker import CheckError
from checker.batch import Job, Outcome, run_job
from checker.paper import collection_warning
from checker.report import SubmissionReport, columns_of, rows_of, summarise, summary_rows
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS, OperatingPoint

# The scorers that need no extra, and so can always be put to the stress test.
STRESSED_SCORERS = ("published", "rival")
UNGROUPED = "(none)"
# Output that is piped or saved has no window to fit.
FILE_WIDTH = 130


@click.command("check")
@click.argument("folders", metavar="FOLDER...", nargs=-1, required=True, type=Path)
@click.option(
    "--scorer",
    type=click.Choice(list(SCORERS), case_sensitive=False),
    default=DEFAULT_SCORER,
    show_default=True,
    help="The rule that ties claims to entries.",
)
@click.option(
    "--point",
    "point_name",
    metavar="NAME",
    default=DEFAULT_POINT,
    show_default=True,
    help="The scorer's operating point: strict, balanced or broad.",
)
@click.option("--paper", type=Path, metavar="FILE", help="The paper, if the likeliest is not it.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json", "html"], case_sensitive=False),
    default="table",
    show_default=True,
    help="CSV and JSON hold one claim a row; HTML is the paper coloured by verdict, in one file.",
)
@click.option(
    "--show",
    type=click.Choice(["claims", "summary", "files"], case_sensitive=False),
    help="Each claim, a summary for each submission and group, or the files read and left out "
    "with the reasons.  [default: claims; summary for a table of several folders]",
)
@click.option("--include", multiple=True, metavar="GLOB", help="Read these files as evidence.")
@click.option("--exclude", multiple=True, metavar="GLOB", help="Leave these files out.")
@click.option(
    "--min-certified",
    metavar="SHARE",
    callback=share,
    help="Exit with status 1 unless each submission has this share of its claims certified.",
)
@click.option(
    "--meta",
    type=Path,
    metavar="FILE",
    help="A table with a submission column and others, such as agent, to summarise by.",
)
@click.option(
    "--stress",
    is_flag=True,
    help="Plant misattributions in memory and report how many each scorer catches.",
)
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Run on this Dask cluster. Its workers must see the folders at the same paths.",
)
def check_command(
    folders: tuple[Path, ...],
    scorer: str,
    point_name: str,
    paper: Path | None,
    form: str,
    show: str | None,
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    min_certified: float | None,
    meta: Path | None,
    stress: bool,
    scheduler: str | None,
) -> None:
    """Trace each number in a paper to the result files beside it.

    Each FOLDER holds one paper (LaTeX, Markdown or PDF) and the results of its run. A batch of
    several folders that was stopped resumes when the same command is run again.
    """
    if stress and show:
        raise click.UsageError("--stress prints a table of its own. Leave out --show.")
    point = SCORERS[scorer].point(point_name.lower())
    points = _stressed_points(point) if stress else ()
    labels = _labels(_absolute(folders))
    groups = _groups(meta, labels) if meta else {}
    if paper and len(labels) == 1 and not (folders[0] / paper).exists() and paper.exists():
        paper = paper.absolute()
    if len(labels) == 1 and not paper and (collection := collection_warning(folders[0])):
        tell(collection)
    jobs = [Job(at, point, paper, include, exclude, points) for at in labels]
    results = [
        SubmissionReport(job, outcome, labels[job.folder], groups.get(job.folder, {}))
        for job, outcome in zip(jobs, _run(jobs, scheduler), strict=True)
    ]
    _tell_warnings(results)
    default = "summary" if form == "table" and len(results) > 1 else "claims"
    _print(results, point, form, "stress" if stress else show or default)
    passed = min_certified is None or _passes_gate(results, min_certified)
    _refuse_failures(results)
    if not passed:
        sys.exit(1)


def _stressed_points(point: OperatingPoint) -> tuple[OperatingPoint, ...]:
    """Each scorer at its point of the same name, or at its default one if it has no such point."""
    specs = (SCORERS[name] for name in dict.fromkeys((*STRESSED_SCORERS, point.scorer)))
    return tuple(
        spec.point(point.name) if point.name in spec.points else spec.point() for spec in specs
    )


def _absolute(paths: Sequence[Path]) -> list[Path]:
    # `check runs/*` also names the files that lie beside the folders.
    files = [path for path in paths if path.is_file()] if any(map(Path.is_dir, paths)) else []
    for file in files:
        tell(f"{file} is a file, not a submission's folder, and is passed over.")
    # Links are not followed, so that a submission keeps the name that it was given by.
    return list({Path(os.path.abspath(p)): 0 for p in paths if p not in files})  # noqa: PTH100


def _labels(folders: Sequence[Path]) -> dict[Path, str]:
    """Each folder's name, with as much of its path as it takes to tell it from the others."""
    labels: dict[Path, str] = {}
    for depth in range(1, max(len(folder.parts) for folder in folders) + 1):
        endings = {folder: Path(*folder.parts[-depth:]).as_posix() for folder in folders}
        uses = Counter(endings.values())
        labels = {f: ending for f, ending in endings.items() if uses[ending] == 1} | labels
    return {folder: labels[folder] for folder in folders}


def _groups(meta: Path, labels: dict[Path, str]) -> dict[Path, dict[str, str]]:
    from annotator.study.submissions.metadata import groups_of, read_metadata

    metadata = read_metadata(meta)
    rows = {folder: groups_of(metadata, folder) for folder in labels}
    if not any(rows.values()):
        raise CheckError(f"{meta} names none of these folders. Give each folder's name in it.")
    if unlisted := [labels[folder] for folder, row in rows.items() if row is None]:
        tell(f"Not in {meta.name}, and grouped as {UNGROUPED}: {', '.join(unlisted)}.")
    columns = next(filter(None, rows.values()))
    return {
        folder: {column: (row or {}).get(column) or UNGROUPED for column in columns}
        for folder, row in rows.items()
    }


def _run(jobs: Sequence[Job], scheduler: str | None) -> list[Outcome]:
    if len(jobs) == 1 and not scheduler:
        with progress_bar("Reading results", in_bytes=True) as progress:
            outcomes = [run_job(jobs[0], progress=progress)]
    else:
        from checker.batch import run_batch

        with progress_bar("Checking submissions") as progress:
            outcomes = run_batch(jobs, scheduler, progress, tell)
    if len(jobs) == 1 and outcomes[0].error:
        raise CheckError(one_line(outcomes[0].error))
    return outcomes


def _tell_warnings(results: Sequence[SubmissionReport]) -> None:
    for result in results:
        for warning in result.outcome.warnings:
            tell(f"{result.label}: {warning}" if len(results) > 1 else warning)


def _print(
    results: Sequence[SubmissionReport], point: OperatingPoint, form: str, show: str
) -> None:
    if form == "table":
        console = Console(highlight=False, width=None if sys.stdout.isatty() else FILE_WIDTH)
        text = terminal.render(console, results, point, show)
    elif form == "html":
        from annotator.render.check.view import check_page

        text = check_page(results, point, with_papers=show != "summary")
    elif form == "json":
        text = json_text(rows_of(results, show), indent=1)
    else:
        rows = rows_of(results, show)
        text = csv_text(columns_of(rows, show), map(one_line_cells, rows), line_end="\n")
    # As bytes unless it is for the screen, so that a file is UTF-8 whatever the code page.
    on_screen = form == "table" and sys.stdout.isatty()
    click.echo(text if on_screen else text.encode(errors="replace"), nl=False)
    if form != "table" and any(result.outcome.paper for result in results):
        tell(terminal.summary_line(summary_rows(results)[-1], point))


def _passes_gate(results: Sequence[SubmissionReport], least: float) -> bool:
    rows = [summarise(result) for result in results if not result.outcome.error]
    # 57 of 100 must reach 57%, whichever way the two divisions round.
    short = [row for row in rows if (row["certified_share"] or 0) < least - 1e-12]
    for row in short:
        tell(
            f"{row['name']}: {row['certified']} of {row['claims']} claims are certified, "
            f"short of the {percent(least)} that --min-certified asks for."
        )
    return not short


def _refuse_failures(results: Sequence[SubmissionReport]) -> None:
    if failed := [result for result in results if result.outcome.error]:
        for result in failed:
            tell(f"{result.label} was not checked: {result.outcome.error}")
        raise CheckError(f"{len(failed)} of {len(results)} submissions could not be checked.")
