"""`whichrun judges`: audit, compare and score language-model judges."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from annotator.cli.formats import format_option, print_report, seed_option
from annotator.output.cells import one_line

if TYPE_CHECKING:
    from labels.judges.records import Judgments, Undetermined

paths_argument = click.argument(
    "paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path)
)
undetermined_option = click.option(
    "--undetermined",
    type=click.Choice(["failed", "not-failed"], case_sensitive=False),
    default="failed",
    show_default=True,
    help="How a criterion that the judge left undetermined is counted.",
)
judge_option = click.option(
    "--judge",
    "judges",
    multiple=True,
    metavar="NAME",
    help="Give it twice to choose two judges and their order.",
)
rubric_option = click.option(
    "--rubric",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A table of id, dimension, weight and question. [default: TruthInsightBench's 29 items]",
)


def read(paths: tuple[Path, ...]) -> "Judgments":
    from labels.judges.reading import read_judgments

    judgments = read_judgments(*paths)
    for warning in judgments.warnings:
        click.echo(one_line(warning), err=True)
    return judgments


@click.group("judges")
def judges_command() -> None:
    """Audit language-model judges, and have people check them."""


@judges_command.command()
@paths_argument
@undetermined_option
@format_option
def audit(paths: tuple[Path, ...], undetermined: "Undetermined", form: str) -> None:
    """Failure rates, gate outcomes, steadiness over repeats, and what moves a judge's score.

    PATHS are files or folders of verdicts. Add a table of each submission's agent, task and
    hours, or the CSV output of `whichrun check`, for the figures that need them.
    """
    from labels.judges.audit import audit_judges

    print_report(audit_judges(read(paths), undetermined=undetermined), form)


@judges_command.command()
@paths_argument
@judge_option
@undetermined_option
@seed_option
@format_option
def compare(
    paths: tuple[Path, ...],
    judges: tuple[str, ...],
    undetermined: "Undetermined",
    seed: int,
    form: str,
) -> None:
    """Agreement and leniency between two judges, and whether the ranking of agents holds.

    PATHS are files or folders with both judges' verdicts. Add a table of agent and vendor to
    test for differences between vendors.
    """
    from labels.judges.compare import compare_judges

    print_report(compare_judges(read(paths), judges, undetermined=undetermined, seed=seed), form)


@judges_command.command()
@paths_argument
@rubric_option
@click.option(
    "--margin",
    type=click.FloatRange(min=0, max=100, min_open=True),
    default=4.0,
    show_default=True,
    help="Two systems are equivalent if their mean scores are within this many points.",
)
@format_option
def score(paths: tuple[Path, ...], rubric: Path | None, margin: float, form: str) -> None:
    """Claim quality, dimension and task scores from rubric levels, and systems compared.

    PATHS are scoring results, tables of levels or of task scores, or folders of them.
    """
    from labels.judges.rubric import read_rubric
    from labels.judges.score import score_rubric

    print_report(score_rubric(read(paths), read_rubric(rubric), margin=margin), form)
