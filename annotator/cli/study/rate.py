"""`whichrun rate` and `whichrun triage`: a model's labels, and a review of what is uncertified."""

import click

from annotator.cli.common.console import progress_bar, tell
from annotator.cli.common.endpoints import pass_endpoint
from annotator.cli.common.options import pass_study
from annotator.errors import StudyError
from annotator.render.cells import one_line
from annotator.study import Study
from annotator.study.raters.models.calls import Pace
from annotator.study.raters.models.endpoint import Endpoint
from annotator.study.raters.models.runs import rate_round
from annotator.study.rounds.triage import draw_triage
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS


@click.command("rate")
@click.argument("round_name", metavar="ROUND")
@click.option("--name", help="The rater's name in the study. [default: the model's]")
@pass_endpoint()
@pass_study()
def rate_command(
    study: Study, round_name: str, name: str | None, endpoint: Endpoint, pace: Pace
) -> None:
    """Have a language model label a round, through an OpenAI-compatible endpoint.

    The round's excerpts of papers and files are sent to that address. A key is read from
    WHICHRUN_LLM_KEY. Run it again to resume, and to retry the failures.
    """
    with progress_bar("Rating") as progress:
        tally = rate_round(study, round_name, endpoint, rater=name, pace=pace, progress=progress)
    if not tally.items:
        click.echo(one_line(f"{name or endpoint.model} has already labelled the whole round."))
        return
    click.echo(f"{tally.labelled:,} of {tally.items:,} items are now model-labelled.")
    if tally.stopped:
        raise StudyError(one_line(f"{tally.stopped} The same command resumes the run."))
    for cause, count in tally.failures.most_common(5):
        tell(f"{count:,} failed: {cause}")
    if not tally.labelled:
        raise StudyError("No reply was usable, for the reasons above.")
    if tally.failures:
        tell("Run the same command again to retry them.")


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
@click.option("--limit", type=click.IntRange(1), help="Take only the first so many claims.")
@click.option("--raters", type=int, default=1, show_default=True, help="People for each item.")
@pass_study()
def triage_command(
    study: Study, round_name: str, scorer: str, point: str, limit: int | None, raters: int
) -> None:
    """Make a round to review the uncertified claims, suspected misattributions first.

    The rest follow in the order of a model's answers, where there are any. The round is no
    probability sample and enters no estimate.
    """
    size = draw_triage(study, round_name, scorer=scorer, point=point, limit=limit, raters=raters)
    click.echo(one_line(f"Triage round {round_name!r} has {size:,} claims."))
    tell("To sort them by a model's answer, run `whichrun rate` on it before anyone labels.")
