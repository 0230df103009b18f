"""Changing who labels a round that is under way."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import StudyError, concerning
from annotator.store.database import Study
from annotator.store.models import Rater, Round
from annotator.study.assignment import workloads
from annotator.study.blinding import seals
from annotator.study.events import record
from annotator.study.lookups import find_round, require_open
from annotator.study.raters.roles import Person, participants
from annotator.study.rounds.protocols import MAX_RATERS, annotator_id


def set_team(
    study: Study,
    round_name: str,
    names: Collection[str],
    *,
    raters: int | None = None,
    by: Person | None = None,
) -> None:
    """With no names, every annotator takes part. `raters` raises the people per item."""
    with study.writing() as session:
        round_ = require_open(find_round(session, round_name))
        team, leaving, joining = _changes(session, round_, names)
        round_.team = team
        for rater in leaving:
            workloads.withdraw_from(session, round_, rater)
        for rater in joining:
            if rater.role != "annotator":
                seals.lift_seal(session, round_, rater, by)
        if more := _more_raters(round_, raters):
            workloads.add_slots(session, round_, more)
            round_.design = {**round_.design, "raters": raters}
        named = sorted(names) or "every annotator"
        record(session, "team", by, round_, team=named, people_per_item=round_.design["raters"])


def team_effects(
    study: Study, round_name: str, names: Collection[str], *, raters: int | None = None
) -> list[str]:
    """What `set_team` would do, in words."""
    with study.reading() as session:
        round_ = require_open(find_round(session, round_name))
        _, leaving, joining = _changes(session, round_, names)
    effects = [f"The team will be: {', '.join(names) or 'every annotator'}."]
    for rater in leaving:
        effects.append(
            f"{rater.name} leaves. Their labels stay, and their open items go to the others."
        )
        if rater.role != "annotator":
            effects[-1] += " They will see the round, and cannot label in it blind again."
    not_blind = " They could see this round until now, so their labels are marked as not blind."
    effects += [f"{r.name} joins.{'' if r.role == 'annotator' else not_blind}" for r in joining]
    if _more_raters(round_, raters):
        effects.append(f"Each item will need {raters} people. That cannot be lowered again.")
    return effects


def _changes(
    session: Session, round_: Round, names: Collection[str]
) -> tuple[list[int] | None, list[Rater], list[Rater]]:
    """The team as it is stored, those who leave, and those who join."""
    with concerning("team"):
        team = sorted({annotator_id(session, name) for name in names}) or None
    before, after = participants(session, round_), participants(session, Round(team=team))
    moving = session.scalars(select(Rater).where(Rater.id.in_(before ^ after))).all()
    return team, [r for r in moving if r.id in before], [r for r in moving if r.id in after]


def _more_raters(round_: Round, raters: int | None) -> int:
    each: int | None = round_.design["raters"]
    if raters is None or raters == each:
        return 0
    if each is None:
        raise StudyError("In this round everyone in the team labels every item.", "raters")
    if not each < raters <= MAX_RATERS:
        raise StudyError(
            f"The people per item can only rise, from {each} to at most {MAX_RATERS}. To finish "
            "with fewer labels, close the round.",
            "raters",
        )
    return raters - each
