"""`report`: everything that a study's labels show."""

import click

from annotator.cli.common.formats import (
    discrepancy_target_option,
    format_option,
    print_report,
    seed_option,
    target_option,
)
from annotator.cli.common.options import pass_study
from annotator.study import Study


@click.command("report")
@click.option("--round", "round_name", metavar="NAME", help="Only this round. [default: all]")
@click.option(
    "--reference",
    metavar="RULE",
    help="The reference labels: adjudicated, majority, agreed, or a rater's name. "
    "[default: what the round stated, else adjudicated]",
)
@click.option("--point", metavar="NAME", help="The point to ask about and compare others with.")
@target_option
@discrepancy_target_option
@seed_option
@format_option
@pass_study()
def report_command(
    study: Study,
    round_name: str | None,
    reference: str | None,
    point: str | None,
    target: float | None,
    discrepancy_target: float | None,
    seed: int,
    form: str,
) -> None:
    """Report labels, agreement and how far each operating point can be trusted.

    A report on a round that is still open goes into the audit log.
    """
    from annotator.study.reports.results import Question, study_results

    results = study_results(
        study, Question(round_name, reference, point, target, seed, discrepancy_target)
    )
    print_report(results.report, form)
