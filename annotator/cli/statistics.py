"""`agree` and `validate`: statistics on plain files, with no study."""

from pathlib import Path

import click

from annotator.cli.common.formats import (
    discrepancy_target_option,
    format_option,
    print_report,
    seed_option,
    target_option,
)
from annotator.cli.common.options import FILE, FILE_OR_FOLDER


@click.command("agree")
@click.argument("files", nargs=-1, required=True, type=FILE_OR_FOLDER)
@click.option(
    "--labels",
    metavar="A,B,...",
    help="The labels. [default: those for claims, or the table's own]",
)
@seed_option
@format_option
def agree_command(files: tuple[Path, ...], labels: str | None, seed: int, form: str) -> None:
    """Measure agreement between the raters in FILES.

    A file is CSV, TSV, JSONL, JSON or xlsx. It has the columns id, rater, label and optionally pass
    (first, final or relabel), or one column of labels for each rater. Exports of Label Studio,
    Prodigy, doccano and Google Forms are read as they are.
    """
    from labels.reports import ratings_report

    print_report(ratings_report(files, labels.split(",") if labels else None, seed), form)


@click.command("validate")
@click.argument("file", type=FILE)
@click.option(
    "--points",
    type=FILE,
    help='Operating points, as {"NAME": {"scorer": ..., "tau": ..., "rho": ...}} or as a table. '
    "[default: strict, balanced and broad]",
)
@click.option(
    "--point",
    metavar="NAME",
    help="The point to compare others with. [default: strict, or the first]",
)
@target_option
@discrepancy_target_option
@seed_option
@format_option
def validate_command(
    file: Path,
    points: Path | None,
    point: str | None,
    target: float | None,
    discrepancy_target: float | None,
    seed: int,
    form: str,
) -> None:
    """Measure operating points against the labels in FILE.

    FILE is CSV, TSV, JSONL or xlsx, with a row for each claim. It has the columns id, submission,
    label, S (the score) and p, and optionally weight, round, split and agent. Errors are measured
    from discrepancy, rival_value, role and correct_value.
    """
    from labels.reports import DEFAULT_TARGET, scored_report

    print_report(
        scored_report(file, points, point, target or DEFAULT_TARGET, seed, discrepancy_target), form
    )
