"""`whichrun judges grade`: a language model grades whole runs."""

import shlex
from pathlib import Path

import click

from annotator.cli.common.console import progress_bar, say, tell
from annotator.cli.common.endpoints import pass_endpoint
from annotator.cli.common.options import FILE, FOLDER, Whole
from annotator.errors import StudyError
from annotator.study.raters.models.calls import Pace
from annotator.study.raters.models.endpoint import Endpoint
from labels.plurals import counted

REPLY_TOKENS = 4000
NOTES_SHOWN = 8


@click.command(short_help="Have a language model grade runs.")
@click.argument("runs", nargs=-1, required=True, type=FOLDER)
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Gets a folder for each judge and run.",
)
@click.option(
    "--name", metavar="NAME", help="The judge's name in the tables. [default: the model's]"
)
@click.option(
    "--references",
    type=FOLDER,
    help="The benchmark's clone, or a folder with the reference findings and frozen literature.",
)
@click.option(
    "--rubric",
    type=FILE,
    help="Grade whole submissions on these criteria. [default: findings, on TruthInsightBench's]",
)
@click.option(
    "--repeats",
    type=Whole(1, 25),
    default=1,
    show_default=True,
    help="How often each criterion is asked.",
)
@click.option(
    "--max-characters",
    type=Whole(1000),
    default=60_000,
    show_default=True,
    help="Of the files in one call; those that do not fit are named.",
)
@click.option("--preview", is_flag=True, help="Say how many calls it would take; make none.")
@pass_endpoint(REPLY_TOKENS)
def grade(
    runs: tuple[Path, ...],
    out: Path,
    name: str | None,
    references: Path | None,
    rubric: Path | None,
    repeats: int,
    max_characters: int,
    preview: bool,
    endpoint: Endpoint,
    pace: Pace,
) -> None:
    """Have a language model grade frozen runs, or any submissions on a rubric of your own.

    Reports and files are sent to that address, and nothing in them is run. A key is read from
    WHICHRUN_LLM_KEY. Run it again to resume, and to retry the failures.
    """
    from annotator.frozen_runs.receipts import is_unfinished
    from annotator.runs.grading.gradings import NOTES, UNOFFICIAL, Grading, plan_all

    if rubric and references:
        raise click.UsageError("--references is for the benchmark's rubric, so not with --rubric.")
    # On criteria of one's own, what a failed run has left is a submission like any other.
    unfinished = [] if rubric else list(filter(is_unfinished, runs))
    for run in unfinished:
        tell(f"{run} did not complete, so it has no score. Its receipt says why.")
    if not (finished := [run for run in runs if run not in unfinished]):
        raise StudyError("There is no completed run to grade.")
    plans = plan_all(finished, rubric, references, repeats, max_characters)
    grading = Grading(plans, endpoint, (name or endpoint.model).strip(), out)
    waiting = len(grading.waiting()) + len(grading.waiting(second_tries=True))
    (say if preview else tell)(
        f"{counted(waiting, 'call')} to {endpoint.model}, and one more for each reply that cites "
        "nothing that exists."
    )
    if preview:
        return
    with progress_bar("Grading") as progress:
        results = grading.run(pace, progress)
    for graded in results:
        failed = f"no score, as {counted(graded.failed_calls, 'call')} had no usable reply"
        say(f"{graded.name}: {failed if graded.failed_calls else 'graded (model-labelled)'}.")
        for note in graded.notes[:NOTES_SHOWN]:
            tell(f"  {note}")
        if graded.notes[NOTES_SHOWN:]:
            tell(f"  The rest is in {grading.folder / graded.name / NOTES}.")
    if grading.stopped or any(graded.failed_calls for graded in results):
        raise StudyError(f"{grading.stopped or ''} The same command retries what failed.".strip())
    command = "score" if plans[0].rubric.levels else "audit"
    own = ["--rubric", str(rubric)] if rubric and command == "score" else []
    following = shlex.join(["whichrun", "judges", command, str(out), *own])
    tell(f"{'' if rubric else UNOFFICIAL} Next: `{following}`.".strip())
