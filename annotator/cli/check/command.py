"""The command's options, and the steps from them to its output and exit status."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from annotator.cli.check.gates import blind_spot, objections
from annotator.cli.check.submissions import groups_from, labels_of, locations
from annotator.cli.common.console import progress_bar, tell, write
from annotator.cli.common.options import (
    file_options,
    share,
)
from annotator.render.cells import one_line, one_line_cells
from annotator.render.check.acceptances import as_toml
from annotator.render.check.phrases import counts_line, decoys_line
from annotator.render.rows import csv_text, json_text
from checker import CheckError
from checker.batch import Job, Outcome, run_job
from checker.paper import collection_warning
from checker.report import SubmissionReport, columns_of, rows_of, summary_rows
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS, OperatingPoint

# The scorers that need no extra, and so can always be put to the stress test.
STRESSED_SCORERS = ("published", "rival")
# Output that is piped or saved has no window to fit.
FILE_WIDTH = 130


@click.command("check")
@click.argument("folders", metavar="PATH...", nargs=-1, required=True, type=Path)
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", "csv", "json", "html", "sarif", "toml"], case_sensitive=False),
    default="table",
    show_default=True,
    help="CSV and JSON hold one claim a row; HTML is the paper coloured by verdict, in one file; "
    "SARIF is for code scanning; TOML has the lines that accept each discrepancy.",
)
@click.option(
    "--show",
    type=click.Choice(["discrepancies", "claims", "summary", "files"], case_sensitive=False),
    help="Every discrepancy, every claim, a summary for each submission and group, or the files "
    "read and left out.  [default: what needs a look; a summary for several submissions]",
)
@file_options
@click.option("--no-config", is_flag=True, help="Ignore the submission's own whichrun.toml.")
@click.option(
    "--fail-on",
    type=click.Choice(["discrepancy", "caveat"], case_sensitive=False),
    multiple=True,
    help="Exit with status 1 on a discrepancy that whichrun.toml has not accepted, or on any "
    "caveat but configured.",
)
@click.option(
    "--min-certified",
    metavar="SHARE",
    callback=share,
    help="Exit with status 1 unless each submission has this share of its claims certified.",
)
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
@click.option(
    "--meta",
    type=Path,
    metavar="FILE",
    help="A table with a submission column and others, such as agent, to summarise by.",
)
@click.option(
    "--stress",
    is_flag=True,
    help="Plant errors in memory and report how many each scorer catches.",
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
    no_config: bool,
    fail_on: tuple[str, ...],
    min_certified: float | None,
    meta: Path | None,
    stress: bool,
    scheduler: str | None,
) -> None:
    """Show which numbers in a paper are wrong, by the result files beside it.

    Each PATH is a folder with one paper (LaTeX, Markdown or PDF) and the results of its run, a
    .zip or .tar.gz of one, or the paper's file. A batch that was stopped resumes when the same
    command is run again.
    """
    if stress and show:
        raise click.UsageError("--stress prints a table of its own. Leave out --show.")
    if form in ("sarif", "toml") and (stress or show not in (None, "discrepancies")):
        raise click.UsageError(
            f"--format {form} holds discrepancies. Leave out --show or --stress."
        )
    if scorer != "rival" and ("discrepancy" in fail_on or form in ("sarif", "toml")):
        tell(f"The scorer {scorer} does not look for discrepancies, so it will find none.")
    point = SCORERS[scorer].point(point_name.lower())
    points = _stressed_points(point) if stress else ()
    jobs = [
        Job(folder, point, its_paper, include, exclude, points, use_config=not no_config)
        for folder, its_paper in locations(folders, paper)
    ]
    labels = labels_of(jobs)
    groups = groups_from(meta, jobs, labels) if meta else [{} for _ in jobs]
    if len(jobs) == 1 and not jobs[0].paper and (collection := collection_warning(folders[0])):
        tell(collection)
    reports = list(map(SubmissionReport.of, jobs, _run(jobs, scheduler), labels, groups))
    for report in reports:
        for warning in report.warnings:
            tell(f"{report.label}: {warning}" if len(reports) > 1 else warning)
    _print(reports, form, "stress" if stress else show)
    for report in reports:
        if gap := blind_spot(report, fail_on):
            tell(f"{report.label}: {gap}")
    failed = [f"{r.label}: {why}" for r in reports for why in objections(r, fail_on, min_certified)]
    for reason in failed:
        tell(reason)
    _refuse_failures(reports)
    if failed:
        sys.exit(1)


def _stressed_points(point: OperatingPoint) -> tuple[OperatingPoint, ...]:
    """Each scorer at its point of the same name, or at its default one if it has no such point."""
    specs = (SCORERS[name] for name in dict.fromkeys((*STRESSED_SCORERS, point.scorer)))
    return tuple(
        spec.point(point.name) if point.name in spec.points else spec.point() for spec in specs
    )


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


def _print(reports: Sequence[SubmissionReport], form: str, show: str | None) -> None:
    text = _formatted(reports, form, show)
    # As bytes unless it is for the screen, so that a file is UTF-8 whatever the code page.
    on_screen = form == "table" and sys.stdout.isatty()
    write(text if on_screen else text.encode(errors="replace"))
    if form != "table" and any(report.outcome.paper for report in reports):
        for report in reports:
            for kind, message in dict.fromkeys((c.kind, c.message) for c in report.outcome.caveats):
                tell(f"{report.label}: caveat, {kind}: {message}")
        counts = counts_line([claim for report in reports for claim in report.claims])
        tell(f"{counts} {decoys_line(summary_rows(reports)[-1], reports[0].job.point)}")


def _formatted(reports: Sequence[SubmissionReport], form: str, show: str | None) -> str:
    if form == "table":
        from rich.console import Console

        from annotator.render.check import terminal

        console = Console(highlight=False, width=None if sys.stdout.isatty() else FILE_WIDTH)
        return terminal.render(console, reports, show)
    if form == "html":
        from annotator.render.check.page import check_page

        return check_page(reports, with_papers=show != "summary")
    if form == "sarif":
        from annotator.render.check.sarif import as_sarif

        return as_sarif(reports)
    if form == "toml":
        return as_toml(reports)
    rows = rows_of(reports, show := show or "claims")
    if form == "json":
        return json_text(rows, indent=1)
    return csv_text(columns_of(rows, show), map(one_line_cells, rows), line_end="\n")


def _refuse_failures(reports: Sequence[SubmissionReport]) -> None:
    if failed := [report for report in reports if report.outcome.error]:
        for report in failed:
            tell(f"{report.label} was not checked: {report.outcome.error}")
        raise CheckError(f"{len(failed)} of {len(reports)} submissions could not be checked.")
