"""`whichrun report` and `errors`: what a study's labels show."""

import click

from annotator.cli.common.console import print_file, print_table, tell
from annotator.cli.common.formats import (
    discrepancy_target_option,
    format_option,
    print_report,
    seed_option,
    target_option,
)
from annotator.cli.common.studies import pass_study
from annotator.render.awaited_people import awaited_people
from annotator.render.exports import WRITERS
from annotator.study import Study
from annotator.study.audit import record_look
from annotator.study.reports.findings import confirmed_errors
from annotator.study.rounds.dashboard import dashboard
from labels.plurals import counted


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


@click.command("errors")
@click.argument("round_name", metavar="ROUND")
@click.option(
    "--format",
    "form",
    type=click.Choice(["table", *WRITERS], case_sensitive=False),
    default="table",
    show_default=True,
    help="All but the table have the context and the notes too.",
)
@pass_study()
def errors_command(study: Study, round_name: str, form: str) -> None:
    """List by paper the claims settled as wrong source, or as not found with a correct value."""
    found = confirmed_errors(study, None, round_name)
    record_look(study, "confirmed errors", round_name)
    if form == "table":
        columns: tuple[str, ...] = ("submission", "file", "line", "text", "label", "correct_value")
        columns += ("rival_value", "rival_file")
        # As text, since a table would round the value that should stand.
        rows = (
            [str(row[c] if row[c] is not None else "") for c in columns]
            for row in found.export().rows
        )
        print_table(columns, rows)
    else:
        print_file(WRITERS[form](found.export()))
    tell(
        f"{counted(len(found.errors), 'confirmed error')} among "
        f"{counted(found.settled, 'settled item')}; {found.unsettled:,} await a label or a ruling."
    )
    if awaited := awaited_people(dashboard(study, None, round_name)[0]):
        tell(f"{awaited} To go on without them, use `whichrun team`.")
    if found.not_found:
        tell(f"Left out: {counted(found.not_found, 'claim')} not found, with no correct value.")
