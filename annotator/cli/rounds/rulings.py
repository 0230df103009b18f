"""`whichrun rule`: adjudication from the command line."""

from shlex import quote

import click

from annotator.cli.common.console import print_table, say, tell
from annotator.cli.common.studies import pass_study
from annotator.cli.rounds.oversight import label_argument
from annotator.errors import Missing
from annotator.study import Study
from annotator.study.audit import record_look
from annotator.study.blinding.snapshots import snapshot_text
from annotator.study.labelling import adjudication, cases
from annotator.study.labelling.remarks import value_text
from annotator.study.raters.people import find_person


@click.command("rule")
@click.argument("round_name", metavar="ROUND")
@click.argument("item", required=False)
@label_argument
@click.option("--as", "name", metavar="NAME", help="The adjudicator or lead; needed with ITEM.")
@click.option("--reason", default="", help="Why, for the record.")
@click.option(
    "--why-differed",
    type=click.Choice(list(cases.WHY_DIFFERED)),
    help="Why people differed.",
)
@pass_study()
def rule_command(
    study: Study,
    round_name: str,
    item: str | None,
    label: str | None,
    name: str | None,
    reason: str,
    why_differed: str | None,
) -> None:
    """List a round's disagreements and flags, show one ITEM of them, or rule LABEL on it."""
    person = find_person(study, name) if name else None
    queue = cases.adjudication_queue(study, person, round_name)
    if item is None:
        if person is None and queue:
            record_look(study, "adjudication queue", queue[0].round)
        rows = ((e.name, e.cause, ", ".join(e.labels), e.ruling, _state(e)) for e in queue)
        print_table(("item", "cause", "labels", "ruling", "state"), rows)
        if counts := cases.count_differences(queue):
            tell(f"Why people differed: {', '.join(f'{why} {n}' for why, n in counts.items())}.")
        return
    if person is None:
        raise click.UsageError("Say who is ruling, with --as NAME.")
    entry = next((entry for entry in queue if entry.name == item), None)
    if entry is None:
        raise Missing(
            f"{item!r} is not in the queue. `whichrun rule {quote(round_name)}` lists it."
        )
    if label is None:
        _print_case(adjudication.show_case(study, person, entry.id))
    else:
        adjudication.rule(
            study, person, entry.id, label, reason=reason, why_differed=why_differed or ""
        )
        say(f"{item} is ruled {label}. The labels stay as they were given.")


def _state(entry: cases.QueueEntry) -> str:
    return "changed since the ruling" if entry.stale else "open" if entry.open else "settled"


def _remarks(said: cases.Opinion) -> str:
    correct = said.correct_entry or value_text(said.correct_value)
    marks = (said.origin and f"Came from {said.origin}.", correct and f"Should be {correct}.")
    return " ".join(filter(None, (*marks, said.note)))


def _print_case(case: adjudication.Case) -> None:
    snapshot = case.snapshot
    if case.subject == "claim":
        say(f"{snapshot_text(snapshot)}\n")
    else:
        say(f"{snapshot['question']}\n{snapshot.get('detail', '')}\n")
    rows = [("label", opinion.label, _remarks(opinion)) for opinion in case.opinions]
    rows += [("flag", "", note) for note in case.flags]
    rows += [("judge (model-labelled)", reason.label, reason.note) for reason in case.reasons]
    if case.entry.ruling:
        rows.append(("ruling", case.entry.ruling, case.ruling_reason))
    print_table(("", "answer", "note"), rows)
