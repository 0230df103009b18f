"""`whichrun reserve`, `sample`, `top-up` and `triage`."""

from dataclasses import fields
from shlex import quote
from typing import Any

import click

from annotator.cli.common.console import print_table, say, tell
from annotator.cli.common.options import COUNT, POSITIVE, overlap_options, share
from annotator.cli.common.studies import pass_study
from annotator.study import Study
from annotator.study.rounds.protocols import Protocol
from annotator.study.sampling import eligibility
from annotator.study.sampling.draw import Plan, Sampling, draw_round, preview_round
from annotator.study.sampling.top_ups import preview_top_up, top_up_round
from annotator.study.sampling.triage import TriageScope, draw_triage, preview_triage
from annotator.study.submissions.points import list_points
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS
from labels.plurals import counted
from labels.stats import SPLITS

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
    help="The part to draw from certified claims.",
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
    help="The part to draw from settings, cited figures and other numbers that are no results.",
)
@click.option("--skip-no-results", is_flag=True, help="Leave out submissions with no result files.")
@click.option("--seed", type=COUNT, help="Of the draw. [default: the number of earlier rounds]")
@click.option(
    "--scorer", metavar="NAME", help=f"Its verdicts make the strata. [default: {DEFAULT_SCORER}]"
)
@click.option(
    "--point",
    metavar="NAME",
    help="A frozen point, or one of the scorer's own. [default: strict]",
)
@click.option(
    "--submission", "submissions", multiple=True, metavar="NAME", help="Draw only from these."
)
@click.option("--per-agent", type=POSITIVE, help="Use N random submissions of each agent.")
@click.option("--split", type=click.Choice(SPLITS), help="Make tune and test halves.")
@click.option("--practice", type=COUNT, default=0, help="Practice items, given first.")
@overlap_options
@click.option(
    "--second",
    type=COUNT,
    default=0,
    help="Give N random items of each submission one more rater.",
)
@click.option(
    "--second-rater", metavar="NAME", help="This person labels those items and no others."
)
@click.option(
    "--confirm",
    is_flag=True,
    help="A confirmation round, from unused submissions. Needs a frozen --point, and --target "
    "or --discrepancy-target.",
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
    """Draw a round of claims to label, by submission and stratum.

    ROUND is the new round's name. The defaults suit a first round, and a draw cannot be undone.
    """
    frozen = {known.name: known for known in list_points(study)}.get(point or "")
    if frozen and options["scorer"] not in (None, frozen.scorer):
        raise click.UsageError(f"The frozen point {point!r} is {frozen.scorer}'s. Drop --scorer.")
    if confirm:
        if point is None or options["target"] is options["discrepancy_target"] is None:
            raise click.UsageError(
                "--confirm needs a frozen --point, and --target or --discrepancy-target."
            )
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
@click.option("--labels", type=COUNT, default=0, help="More claims from its submissions.")
@click.option("--submissions", type=COUNT, default=0, help="More unused submissions.")
@click.option("--preview", is_flag=True, help="Say what would be added; store nothing.")
@pass_study()
def top_up_command(study: Study, name: str, labels: int, submissions: int, preview: bool) -> None:
    """Draw more claims for an open development round, and correct its weights."""
    plan = (preview_top_up if preview else top_up_round)(study, name, labels, submissions)
    for warning in plan.warnings:
        tell(warning)
    say(f"Round {name} {'would gain' if preview else 'gained'} {plan.summary}.")


@click.command("triage")
@click.argument("round_name", metavar="ROUND")
@click.option(
    "--scorer",
    type=click.Choice(list(SCORERS)),
    default=DEFAULT_SCORER,
    show_default=True,
    help="The scorer that says which claims are uncertified.",
)
@click.option(
    "--point", metavar="NAME", default=DEFAULT_POINT, show_default=True, help="Its operating point."
)
@click.option(
    "--submission", "submissions", multiple=True, metavar="NAME", help="Only these papers."
)
@click.option("--discrepancies", "discrepancies_only", is_flag=True, help="Only discrepancies.")
@click.option("--limit", type=POSITIVE, help="Take only the first so many claims.")
@click.option(
    "--raters", type=int, metavar="K", default=1, show_default=True, help="People for each item."
)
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
