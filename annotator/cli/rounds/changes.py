"""`whichrun team`, `split`, `close` and `freeze`."""

import click

from annotator.cli.common.console import moment, say, tell
from annotator.cli.common.options import POSITIVE
from annotator.cli.common.studies import pass_study
from annotator.study import Study
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.oversight import close_round
from annotator.study.rounds.teams import set_team
from annotator.study.sampling.halves import AUTOMATIC, split_round
from annotator.study.submissions.points import freeze_point
from checker.scoring import DEFAULT_SCORER
from labels.stats import SPLITS


@click.command("team")
@click.argument("name", metavar="ROUND")
@click.argument("people", metavar="[NAME]...", nargs=-1)
@click.option("--everyone", is_flag=True, help="Every annotator, also one invited later.")
@click.option("--raters", type=POSITIVE, metavar="K", help="Raise the people per item to K.")
@pass_study()
def team_command(
    study: Study, name: str, people: tuple[str, ...], everyone: bool, raters: int | None
) -> None:
    """Show who labels a round, or change it to the people named. Labels that were given stay."""
    if people and everyone:
        raise click.UsageError("Give either names or --everyone.")
    if people or everyone or raters:
        team = () if everyone else people or dashboard(study, None, name)[0].team
        set_team(study, name, team, raters=raters)
    [status] = dashboard(study, None, name)
    say(
        f"Round {status.name}: {', '.join(status.team) or 'every annotator'}; "
        f"{status.design['raters'] or 'all'} of them on each item."
    )


@click.command("split")
@click.argument("name", metavar="ROUND")
@click.option(
    "--by",
    "method",
    type=click.Choice(SPLITS),
    help="Whole submissions, or every other item. [default: submission, if there are four or more]",
)
@pass_study()
def split_command(study: Study, name: str, method: str | None) -> None:
    """Make tune and test halves in a development round that was drawn without them."""
    say(f"Round {name} has its halves ({split_round(study, name, method or AUTOMATIC)}).")


@click.command("close")
@click.argument("name", metavar="ROUND")
@click.option("--force", is_flag=True, help="Close it although labels or rulings are missing.")
@pass_study()
def close_command(study: Study, name: str, force: bool) -> None:
    """Lock a round's labels and rulings, for good."""
    close_round(study, name, force=force)
    for warning in dashboard(study, None, name)[0].warnings:
        tell(warning)
    say(f"Round {name} is closed. `whichrun report` gives its result.")


@click.command("freeze")
@click.argument("name")
@click.option("--scorer", metavar="NAME", help=f"Whose point it is. [default: {DEFAULT_SCORER}]")
@click.option("--tau", type=float, help="The least score that is certified.")
@click.option("--rho", type=float, help="The largest decoy p-value that is certified.")
@pass_study()
def freeze_command(
    study: Study, name: str, scorer: str | None, tau: float | None, rho: float | None
) -> None:
    """Fix a named operating point with its scorer's version and the time, for good.

    A threshold that is left out comes from the scorer's own point of that name, or else strict.
    """
    point = freeze_point(study, name, scorer, tau, rho)
    for warning in point.warnings:
        tell(warning)
    say(
        f"{point.name}: {point.scorer} version {point.version}, tau {point.tau:g}, "
        f"rho {point.rho:g}, frozen {point.frozen_at and moment(point.frozen_at)}."
    )
