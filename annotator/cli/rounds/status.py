"""`whichrun status` and `quality`: progress, the audit log, and how each annotator does."""

import click

from annotator.cli.common.console import moment, print_table, say, tell
from annotator.cli.common.studies import pass_study
from annotator.study import Study
from annotator.study.audit import audit_log, record_look
from annotator.study.raters.people import Member, list_people
from annotator.study.raters.quality import round_quality
from annotator.study.rounds.dashboard import RoundStatus, dashboard
from annotator.study.submissions.catalogue import list_submissions
from annotator.study.submissions.points import list_points
from labels.plurals import counted


@click.command("status")
@click.argument("name", metavar="[ROUND]", required=False)
@click.option("--audit", is_flag=True, help="Print the audit log instead, oldest first.")
@pass_study()
def status_command(study: Study, name: str | None, audit: bool) -> None:
    """Show submissions, people, frozen points, and each annotator's progress and pace."""
    rounds = dashboard(study, None, name)
    if audit:
        lines, _ = audit_log(study, None, None, round_name=name and rounds[0].name)
        for round_name in {line.round for line in lines if line.action in ("revision", "ruling")}:
            record_look(study, "audit log", round_name)
        rows = ((e.at, e.action, e.person or "command line", e.round, e.summary) for e in lines)
        print_table(("time", "action", "by", "round", "details"), reversed(list(rows)))
        return
    if name is None:
        _print_study(study)
    for status in rounds:
        _print_round(status)
    if not rounds:
        say("No round yet. Draw one with `whichrun sample ROUND`.")


def _print_study(study: Study) -> None:
    submissions = list_submissions(study, verify=True)
    print_table(
        ("submission", "agent", "claims", "rounds"),
        (
            (s.name, s.agent, s.claims, ", ".join(s.rounds) or ("reserved" if s.reserved else ""))
            for s in submissions
        ),
    )
    for submission in submissions:
        if submission.problem:
            tell(f"{submission.name}: {submission.problem} `whichrun add NEW_PLACE` points to it.")
    if members := list_people(study):
        say()
        rows = ((member.name, _role(member), member.link_expires_at) for member in members)
        print_table(("rater", "role", "link works until"), rows)
    if points := list_points(study):
        say()
        print_table(
            ("point", "scorer", "version", "tau", "rho", "frozen"),
            (
                (p.name, p.scorer, p.version, f"{p.tau:g}", f"{p.rho:g}", p.frozen_at)
                for p in points
            ),
        )
    say()


def _role(member: Member) -> str:
    if not member.active:
        return "deactivated"
    if member.kind != "person":
        return f"{member.kind} (model-labelled)"
    also = member.annotates and member.role != "annotator"
    return f"{member.role} who annotates" if also else member.role or "imported"


def _print_round(status: RoundStatus) -> None:
    state = "waiting for practice answers" if status.waiting else "open"
    if status.closed_at:
        state = f"closed {moment(status.closed_at)}"
    say(
        f"Round {status.name} ({status.kind}, {state}): {counted(status.items, 'item')}, "
        f"{status.unfinished:,} unfinished, {status.open_cases:,} to adjudicate."
    )
    if status.people_lacking and not status.closed_at:
        how = "team ROUND NAME..." if status.team else "invite NAME"
        say(f"It needs {counted(status.people_lacking, 'more annotator')}: `whichrun {how}`.")
    if status.raters:
        print_table(
            ("rater", "done", "of", "deferred", "sent back", "revisions", "median s", "last label"),
            (
                (
                    *(r.name, r.done, r.total, r.deferred, r.returned),
                    *(r.revisions, r.median_seconds, r.last_label_at),
                )
                for r in status.raters
            ),
        )
    say()


@click.command("quality")
@click.argument("round_name", metavar="ROUND")
@pass_study()
def quality_command(study: Study, round_name: str) -> None:
    """Show each annotator's practice score, agreement, confusions, quick answers and drift."""
    found = round_quality(study, None, round_name)
    record_look(study, "quality", round_name)
    titles = {"agreement": "as the others", "quick": f"under {found.quick_below:.1f} s"}
    for rater in found.raters:
        say(f"{rater.name}, {counted(rater.labels, 'label')}")
        rows: list[tuple[object, ...]] = [
            ("practice", rater.practice),
            ("as their repeats", rater.repeats),
            ("as the rulings", rater.rulings),
            (titles["agreement"], rater.agreement),
            (titles["quick"], rater.quick),
            *((f"{given} for {right}", count) for given, right, count in rater.confusions),
        ]
        print_table(("measure", "count (95% interval)"), rows)
        print_table(
            ("drift", "first half", "second half", ""),
            (
                (titles.get(d.measure, d.measure), d.early, d.late, "changed" if d.clear else "")
                for d in rater.drift
            ),
        )
        say()
    if not found.raters:
        say("Nobody has labelled in this round yet.")
