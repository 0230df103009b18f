"""The options that every statistical command has, and the printing of its report."""

import click

from annotator.cli.common.console import print_file
from annotator.cli.common.options import COUNT
from annotator.render.reports import RENDERERS, render
from labels.reports import Report

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(list(RENDERERS), case_sensitive=False),
    default="table",
    show_default=True,
    help="CSV and JSON hold one statistic a row; HTML is one self-contained page with plots.",
)
seed_option = click.option(
    "--seed",
    type=COUNT,
    default=0,
    show_default=True,
    help="Seed of the resampling behind bootstrap intervals.",
)
target_option = click.option(
    "--target",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    help="The precision that the plain answer asks about. [default: 0.9]",
)
discrepancy_target_option = click.option(
    "--discrepancy-target",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    help="Also ask whether at least this share of the discrepancies are errors.",
)


def print_report(report: Report, form: str) -> None:
    print_file(render(report, form).encode(errors="replace"))
