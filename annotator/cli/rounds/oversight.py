"""`whichrun guide`, `practice` and `return`: what a lead tells the annotators."""

import sys
from pathlib import Path
from shlex import quote

import click

from annotator.cli.common.console import say, tell, write
from annotator.cli.common.options import FILE, POSITIVE
from annotator.cli.common.studies import pass_study
from annotator.errors import Missing, StudyError
from annotator.study import Study
from annotator.study.assignment.recalls import recall_labels
from annotator.study.blinding.snapshots import snapshot_text
from annotator.study.rounds import guides
from annotator.study.rounds.oversight import send_back
from annotator.study.rounds.practice import answer_practice, practice_items
from labels.plurals import counted
from labels.schemes import CLAIMS


def _label(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
    return text and "-".join(text.replace("_", " ").lower().split())


label_argument = click.argument("label", required=False, callback=_label)


@click.command("guide")
@click.argument("file", type=FILE, required=False)
@click.option("--summary", default="", help="What changed, for the annotators.")
@click.option("--version", type=POSITIVE, help="Print this version.")
@click.option(
    "--scheme",
    metavar="NAME",
    default=CLAIMS.name,
    show_default=True,
    help="The set of labels that the guide explains.",
)
@click.option(
    "--send-back",
    "recalled",
    multiple=True,
    metavar="LABEL",
    help="Send back the labels of this kind that open rounds got under an earlier guide.",
)
@pass_study()
def guide_command(
    study: Study,
    file: Path | None,
    summary: str,
    version: int | None,
    scheme: str,
    recalled: tuple[str, ...],
) -> None:
    """Print the annotators' guide, or store the Markdown FILE as its next version."""
    if file is not None:
        try:
            text = file.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise StudyError(f"{file} cannot be read: {error}. Save it as UTF-8 text.") from error
        version = guides.edit_guide(study, text, scheme=scheme, summary=summary)
        say(f"The guide is at version {version}. Annotators are shown what has changed.")
    if recalled:
        say(str(recall_labels(study, recalled, summary, scheme=scheme)))
    if file is not None or recalled:
        return
    versions = guides.guide_versions(study, scheme)
    if version and version > len(versions):
        raise Missing(
            f"The guide has {counted(len(versions), 'version')}, so no version {version}."
        )
    text = versions[(version or 0) - 1].text
    if sys.stdout.isatty():
        say(text.expandtabs(4).rstrip())
    else:
        # Saved to a file for editing, it must come back exactly, whatever the locale.
        write(text.encode())


@click.command("practice")
@click.argument("round_name", metavar="ROUND")
@click.argument("item", required=False)
@label_argument
@click.option("--explanation", default="", help="Shown with the answer, after each try.")
@pass_study()
def practice_command(
    study: Study, round_name: str, item: str | None, label: str | None, explanation: str
) -> None:
    """Show a round's practice items, or give LABEL as the answer to one."""
    if item and label:
        left = answer_practice(study, round_name, item, label, explanation)
        say(f"{counted(left, 'practice item')} to go." if left else "The round is open.")
        return
    shown = [each for each in practice_items(study, round_name) if item in (None, each.name)]
    if not shown:
        raise Missing(f"Round {round_name!r} has no practice item{f' {item!r}' if item else 's'}.")
    for each in shown:
        say(f"== {each.name}: {each.answer or 'no answer yet'}  {each.explanation}".rstrip())
        say(f"{snapshot_text(each.snapshot)}\n")
    tell(f"To answer: whichrun practice {quote(round_name)} ITEM LABEL --explanation TEXT")


@click.command("return")
@click.argument("round_name", metavar="ROUND")
@click.argument("item")
@click.argument("annotator")
@click.option("--comment", required=True, help="What the annotator should look at.")
@pass_study()
def return_command(study: Study, round_name: str, item: str, annotator: str, comment: str) -> None:
    """Send a labelled item back to its annotator. ITEM is its id in `export`."""
    send_back(study, round_name, item, annotator, comment)
    say(f"{item} is next in {annotator}'s queue. Their label stands until they change it.")
