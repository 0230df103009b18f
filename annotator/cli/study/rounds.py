"""`whichrun reserve`, `sample`, `top-up`, `team`, `split`, `freeze` and `close`."""

from dataclasses import fields
from shlex import quote
from typing import Any

import click

from annotator.cli.common.console import tell
from annotator.cli.common.options import pass_study
from annotator.cli.common.overlap import overlap_options
from annotator.cli.common.shares import share
from annotator.cli.common.summaries import moment, print_table, say
from annotator.study import Study
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.oversight import close_round
from annotator.study.rounds.protocols import Protocol
from annotator.study.rounds.teams import set_team
from annotator.study.sampling import eligibility
from annotator.study.sampling.draw import Plan, Sampling, draw_round, preview_round
from annotator.study.sampling.halves import AUTOMATIC, split_round
from annotator.study.sampling.top_ups import preview_top_up, top_up_round
from annotator.study.submissions.points import freeze_point, list_points, plan_point
from checker.scoring import DEFAULT_SCORER
from labels.plurals import counted
from labels.stats import SPLITS

COUNT = click.IntRange(min=0)
POSITIVE = click.IntRange(min=1)
USUAL = Sampling()


@click.command("reserve")
@click.argument("count", type=COUNT)
@click.option("--per-agent", is_flag=True, help="Reserve COUNT of each agent's submissions.")
@click.option("--seed", type=int, default=0, show_default=True, help="Seed of the random choice.")
@pass_study()
def reserve_command(study: Study, count: int, per_agent: bool, seed: int) -> None:
    """Keep COUNT random submissions for a confirmation round, before any labelling."""
    names = eligibility.reserve(study, count, per_agent=per_agent, seed=seed)
    say(f"Reserved {counted(len(names), 'submission')}: {', '.join(names) or 'none'}.")
    if names:
        plan = preview_round(study, protocol=Protocol(kind="confirmation"))
        say(f"A confirmation round would draw {counted(plan.items, 'claim')} from them.")
        _print_outlook(plan)


@click.command("sample")
@click.argument("name", metavar="ROUND")
@click.option("--preview", is_flag=True, help="Show strata, weights and intervals; store nothing.")
@click.option(
    "--per-submission",
    type=POSITIVE,
    metavar="N",
    default=USUAL.per_submission,
    show_default=True,
    help="The most claims to draw from a submission.",
)
@click.option(
    "--certified-share",
    metavar="SHARE",
    default=str(USUAL.certified_share),
    callback=share,
    show_default=True,
    help="The part of them to draw from the certified claims.",
)
@click.option(
    "--discrepancy-share",
    metavar="SHARE",
    default=str(USUAL.discrepancy_share),
    callback=share,
    show_default=True,
    help="The part to draw from discrepancies. With 0 they have no stratum of their own.",
)
@click.option(
    "--set-aside-share",
    metavar="SHARE",
    default=str(USUAL.set_aside_share),
    callback=share,
    show_default=True,
    help="The same for numbers that the checker sets aside as no results.",
)
@click.option("--skip-no-results", is_flag=True, help="Leave out submissions with no result files.")
@click.option("--seed", type=COUNT, metavar="N", help="[default: the number of earlier rounds]")
@click.option("--scorer", metavar="NAME", help=f"Divides the strata. [default: {DEFAULT_SCORER}]")
@click.option(
    "--point",
    metavar="NAME",
    help="A frozen point, or one of the scorer's own. [default: strict]",
)
@click.option(
    "--submission", "submissions", multiple=True, metavar="NAME", help="Draw only from these."
)
@click.option(
    "--per-agent", type=POSITIVE, metavar="N", help="Use N random submissions of each agent."
)
@click.option("--split", type=click.Choice(SPLITS), help="Make tune and test halves.")
@click.option("--practice", type=COUNT, metavar="N", default=0, help="Practice items, given first.")
@overlap_options
@click.option(
    "--second",
    type=COUNT,
    metavar="N",
    default=0,
    help="Give N random items of each submission one more rater.",
)
@click.option(
    "--second-rater", metavar="NAME", help="This person labels those items and no others."
)
@click.option(
    "--confirm",
    is_flag=True,
    help="A confirmation round, from unused submissions. Needs a frozen --point and --target.",
)
@click.option("--target", metavar="SHARE", callback=share, help="The precision to be shown.")
@click.option(
    "--discrepancy-target",
    metavar="SHARE",
    callback=share,
    help="The share of discrepancies to be shown to be errors.",
)
@click.option(
    "--reference",
    metavar="LABELS",
    help="adjudicated, majority, agreed or a person's name. [default with --confirm: adjudicated]",
)
@pass_study()
def sample_command(
    study: Study, name: str, preview: bool, confirm: bool, point: str | None, **options: Any
) -> None:
    """Draw a round of claims to label, by submission and stratum."""
    frozen = {known.name: known for known in list_points(study)}.get(point or "")
    if frozen and options["scorer"] not in (None, frozen.scorer):
        raise click.UsageError(f"The frozen point {point!r} is {frozen.scorer}'s. Drop --scorer.")
    if confirm:
        if point is None or options["target"] is options["discrepancy_target"] is None:
            raise click.UsageError("--confirm needs a frozen --point and a precision --target.")
        options["reference"] = options["reference"] or "adjudicated"
    drawing = {f.name: options.pop(f.name) for f in fields(Sampling) if f.name in options}
    sampling = Sampling(point=point or USUAL.point, **drawing)
    kind = "confirmation" if confirm else "development"
    protocol = Protocol(kind=kind, point=point if frozen or confirm else None, **options)
    if preview:
        plan = preview_round(study, sampling, protocol)
    else:
        plan = draw_round(study, name, sampling, protocol)
    print_table(
        ("submission", "stratum", "claims", "drawn", "weight"),
        ((s.submission, s.name, len(s.claims), len(s.drawn), s.weight) for s in plan.strata),
    )
    say(
        f"\nRound {name} {'would have' if preview else 'has'} {counted(plan.items, 'claim')} from "
        f"{counted(len(plan.submissions), 'submission')} (strata by {plan.point.scorer} at "
        f"{plan.point.name}, seed {plan.seed})."
    )
    for warning in plan.warnings:
        tell(warning)
    if preview:
        _print_outlook(plan)
    elif plan.practice:
        tell(f"It opens once its practice items have answers: `whichrun practice {quote(name)}`.")
    else:
        tell("Next: `whichrun invite NAME` for each annotator, then `whichrun serve`.")


def _print_outlook(plan: Plan) -> None:
    from labels.stats import expected_intervals

    outlooks = expected_intervals(plan.strata, plan.seed)
    for outlook in outlooks:
        say(
            f"A {outlook.metric} of {outlook.value:.2f} would have a 95% interval of about "
            f"{outlook.low:.2f} to {outlook.high:.2f}."
        )
    if len(outlooks) < 2:
        say("An interval for precision needs certified claims from at least two submissions.")


@click.command("top-up")
@click.argument("name", metavar="ROUND")
@click.option(
    "--labels", type=COUNT, metavar="N", default=0, help="More claims from its submissions."
)
@click.option("--submissions", type=COUNT, metavar="N", default=0, help="More unused submissions.")
@click.option("--preview", is_flag=True, help="Say what would be added; store nothing.")
@pass_study()
def top_up_command(study: Study, name: str, labels: int, submissions: int, preview: bool) -> None:
    """Draw more claims for an open development round, and correct its weights."""
    plan = (preview_top_up if preview else top_up_round)(study, name, labels, submissions)
    for warning in plan.warnings:
        tell(warning)
    say(f"Round {name} {'would gain' if preview else 'gained'} {plan.summary}.")


@click.command("freeze")
@click.argument("name")
@click.option("--scorer", metavar="NAME", help=f"[default: {DEFAULT_SCORER}]")
@click.option("--tau", type=float, help="The least score that is certified.")
@click.option("--rho", type=float, help="The largest decoy p-value that is certified.")
@pass_study()
def freeze_command(
    study: Study, name: str, scorer: str | None, tau: float | None, rho: float | None
) -> None:
    """Fix a named operating point with its scorer's version and the time, for good.

    A threshold that is left out comes from the scorer's own point of that name, or else strict.
    """
    for warning in plan_point(study, name, scorer, tau, rho).warnings:
        tell(warning)
    point = freeze_point(study, name, scorer, tau, rho)
    say(
        f"{point.name}: {point.scorer} version {point.version}, tau {point.tau:g}, "
        f"rho {point.rho:g}, frozen {moment(point.frozen_at)}."
    )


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
    "--by", "method", type=click.Choice(SPLITS), help="[default: submission, if there are four]"
)
@pass_study()
def split_command(study: Study, name: str, method: str | None) -> None:
    """Make tune and test halves in a development round that was drawn without them."""
    say(f"Round {name} has its halves ({split_round(study, name, method or AUTOMATIC)}).")
