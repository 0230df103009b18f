"""`whichrun rate`: a language model's labels."""

import click

from annotator.cli.common.console import progress_bar, say, tell
from annotator.cli.common.endpoints import pass_endpoint
from annotator.cli.common.studies import pass_study
from annotator.errors import StudyError
from annotator.study import Study
from annotator.study.raters.models.calls import Pace
from annotator.study.raters.models.endpoint import Endpoint
from annotator.study.raters.models.runs import rate_round


@click.command("rate")
@click.argument("round_name", metavar="ROUND")
@click.option(
    "--name", metavar="NAME", help="The rater's name in the study. [default: the model's]"
)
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
        say(f"{name or endpoint.model} has already labelled the whole round.")
        return
    say(f"{tally.labelled:,} of {tally.items:,} items are now model-labelled.")
    if tally.stopped:
        raise StudyError(f"{tally.stopped} The same command resumes the run.")
    for cause, count in tally.failures.most_common(5):
        tell(f"{count:,} failed: {cause}")
    if not tally.labelled:
        raise StudyError("No reply was usable, for the reasons above.")
    if tally.failures:
        tell("Run the same command again to retry them.")
