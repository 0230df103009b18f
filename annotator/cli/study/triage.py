"""`whichrun triage` and `whichrun errors`: a review of what is uncertified, and its outcome."""

from typing import Any

import click

from annotator.cli.common.console import tell
from annotator.cli.common.options import pass_study
from annotator.cli.common.summaries import print_table, say
from annotator.render.exports import WRITERS
from annotator.study import Study
from annotator.study.audit import record_look
from annotator.study.reports.findings import confirmed_errors
from annotator.study.sampling.triage import TriageScope, draw_triage, preview_triage
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS
from labels.plurals import counted


@click.command("triage")
@click.argument("round_name", metavar="ROUND")
@click.option(
    "--scorer",
    type=click.Choice(list(SCORERS)),
    default=DEFAULT_SCORER,
    show_default=True,
    help="The scorer that says which claims are uncertified.",
)
@click.option("--point", default=DEFAULT_POINT, show_default=True, help="Its operating point.")
@click.option("--submission", "submissions", multiple=True, metavar="NAME", help="Only these.")
@click.option("--discrepancies", "discrepancies_only", is_flag=True, help="Only discrepancies.")
@click.option("--limit", type=click.IntRange(1), help="Take only the first so many claims.")
@click.option("--raters", type=int, default=1, show_default=True, help="People for each item.")
@click.option("--preview", is_flag=True, help="Show what it would take, by paper; store nothing.")
@pass_study()
def triage_command(study: Study, round_name: str, raters: int, preview: bool, **scope: Any) -> None:
    """Make a round to review the uncertified claims, discrepancies first.

    The rest follow in the order of a model's answers, where there are any. The round is no
    probability sample and enters no estimate.
    """
    if preview:
        plan = preview_triage(study, TriageScope(**scope))
        rows = ((name, *counts) for name, counts in plan.papers.items())
        print_table(("submission", "claims", "discrepancies"), rows)
    else:
        plan = draw_triage(study, round_name, TriageScope(**scope), raters=raters)
    has = "would have" if preview else "has"
    say(f"Triage round {round_name!r} {has} {counted(len(plan.claims), 'claim')}.")
    for warning in plan.warnings:
        tell(warning)
    if not preview:
        tell("To sort them by a model's answer, run `whichrun rate` on it before anyone labels.")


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
        click.echo(WRITERS[form](found.export()), nl=False)
    tell(
        f"{counted(len(found.errors), 'confirmed error')} among "
        f"{counted(found.settled, 'settled item')}; {found.unsettled:,} await a label or a ruling."
    )
    if found.not_found:
        tell(f"Left out: {counted(found.not_found, 'claim')} not found, with no correct value.")
