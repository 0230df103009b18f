"""`whichrun judges`: audit, compare and score language-model judges."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from annotator.cli.common.console import print_table, say, tell
from annotator.cli.common.formats import format_option, print_report, seed_option
from annotator.cli.common.options import (
    FILE,
    FILE_OR_FOLDER,
    POSITIVE,
    overlap_options,
)
from annotator.cli.common.studies import pass_study
from annotator.cli.judging.grade import grade
from annotator.study import Study
from annotator.study.rounds.protocols import Protocol
from labels.plurals import counted

if TYPE_CHECKING:
    from labels.judges import Judgments, Undetermined

paths_argument = click.argument("paths", nargs=-1, required=True, type=FILE_OR_FOLDER)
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
    help="Give it twice to choose two judges, in this order.",
)
rubric_option = click.option(
    "--rubric",
    type=FILE,
    help="A table of id, dimension, weight and question. [default: TruthInsightBench's 29 items]",
)


def read_judges_files(paths: Sequence[Path]) -> "Judgments":
    from labels.judges import read_judgments

    judgments = read_judgments(*paths)
    for warning in judgments.warnings:
        tell(warning)
    return judgments


@click.group("judges")
def judges_command() -> None:
    """Grade runs with language-model judges, audit them, and have people check them."""


judges_command.add_command(grade)


@judges_command.command(short_help="Show a judge's failure rates and steadiness.")
@paths_argument
@undetermined_option
@format_option
def audit(paths: tuple[Path, ...], undetermined: "Undetermined", form: str) -> None:
    """Failure rates, gate outcomes, steadiness over repeats, and what moves a judge's score.

    PATHS are files or folders of verdicts. Add a table of each submission's agent, task and
    hours, or the CSV output of `whichrun check`, for the figures that need them.
    """
    from labels.judges import audit_report

    print_report(audit_report(read_judges_files(paths), undetermined=undetermined), form)


@judges_command.command(short_help="Compare two judges.")
@paths_argument
@judge_option
@undetermined_option
@rubric_option
@seed_option
@format_option
def compare(
    paths: tuple[Path, ...],
    judges: tuple[str, ...],
    undetermined: "Undetermined",
    rubric: Path | None,
    seed: int,
    form: str,
) -> None:
    """Agreement and leniency between two judges, and whether the ranking of agents holds.

    PATHS are files or folders with both judges' verdicts, or their rubric levels. Add a table of
    agent and vendor to test for differences between vendors.
    """
    from labels.judges import comparison_report, read_rubric

    judgments = read_judges_files(paths)
    items = read_rubric(rubric, verdicts_too=judgments.levels.empty)
    report = comparison_report(
        judgments, judges, undetermined=undetermined, seed=seed, rubric=items
    )
    print_report(report, form)


@judges_command.command(short_help="Score runs from a judge's rubric levels.")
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
    from labels.judges import read_rubric, score_report

    print_report(score_report(read_judges_files(paths), read_rubric(rubric), margin=margin), form)


@judges_command.command(short_help="Draw criteria for people to label.")
@click.argument("name", metavar="ROUND")
@judge_option
@click.option("--all", "every", is_flag=True, help="Sample all criteria, not only disagreements.")
@click.option(
    "--size",
    type=POSITIVE,
    help="Criteria to draw. [default: every disagreement, or 100 with --all]",
)
@click.option("--gate", metavar="NAME", help="Only the criteria of this gate, such as G1.")
@undetermined_option
@click.option("--seed", type=int, metavar="N", default=0, show_default=True, help="Of the draw.")
@overlap_options
@click.option("--preview", is_flag=True, help="Show strata and weights; store nothing.")
@pass_study()
def sample(study: Study, name: str, every: bool, preview: bool, **options: Any) -> None:
    """Draw a round of criteria for people to label, blind to the judges.

    Bring the judges in with `whichrun import` first. `whichrun report` then says which of them
    is closer to people.
    """
    from annotator.study.judges.criterion_rounds import CriterionSampling, draw_criterion_round

    overlap = {key: options.pop(key) for key in ("raters", "repeats", "team", "check_share")}
    sampling = CriterionSampling(disputed=not every, **options)
    draw = draw_criterion_round(study, name, sampling, Protocol(**overlap), preview=preview)
    print_table(
        (" / ".join(draw.judges), "criteria", "drawn", "weight"),
        ((stratum.name, stratum.size, stratum.drawn, stratum.weight) for stratum in draw.strata),
    )
    for warning in draw.warnings:
        tell(warning)
    verb = "would have" if preview else "has"
    say(f"Round {name} {verb} {counted(draw.drawn, 'item')}. Judges' verdicts are model-labelled.")
