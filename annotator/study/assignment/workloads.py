"""A person's share of a round, and the slots that keep an item from getting too many raters.

Everything here runs under the study's write lock. A check constraint backs up the slots.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import ColumnElement, bindparam, func, select, update
from sqlalchemy.orm import Session

from annotator.store.columns import now
from annotator.store.models import NOT_DONE, Assignment, Item, Rater, Round, Workload
from annotator.study.lookups import open_rounds

LEASE = timedelta(minutes=30)
# Statements that run at each label are built once: building takes longer than running.
WORKLOAD = select(Workload).filter_by(round_id=bindparam("round"), rater_id=bindparam("rater"))


@dataclass(frozen=True, slots=True)
class Progress:
    """Where people share a round's items, `total` is the most this person can still reach."""

    round: str
    done: int
    total: int


def workload_of(session: Session, round_: Round, rater: Rater) -> Workload:
    """For someone who has not begun the round, a blank one that is not stored."""
    stored: Workload | None = session.scalar(WORKLOAD, {"round": round_.id, "rater": rater.id})
    return stored or blank_workload(round_, rater)


def blank_workload(round_: Round, rater: Rater) -> Workload:
    return Workload(round_id=round_.id, rater_id=rater.id, cursor=0, held=0, repeats=0, done=0)


def open_workload(session: Session, round_: Round, rater: Rater) -> Workload:
    session.add(workload := workload_of(session, round_, rater))
    return workload


def new_items_left(round_: Round, workload: Workload) -> int:
    """An upper bound that needs no query; exact unless people share the items."""
    seen = workload.held - workload.repeats
    limits = [round_.size - seen, round_.size - workload.cursor]
    if workload.rater_id == round_.second_rater_id:
        limits.append(round_.practice + round_.second_size - seen)
    elif round_.free_slots is not None:
        limits.append(round_.free_slots + max(0, round_.practice - seen))
    return max(0, min(limits))


def repeats_left(round_: Round, workload: Workload) -> int:
    repeatable = (
        workload.held - workload.repeats + new_items_left(round_, workload) - round_.practice
    )
    return max(0, min(round_.repeats, repeatable) - workload.repeats)


def progress_of(round_: Round, workload: Workload) -> Progress:
    total = workload.held + new_items_left(round_, workload) + repeats_left(round_, workload)
    return Progress(round_.name, workload.done, total)


def repeats_ahead(round_: Round, workload: Workload) -> bool:
    """Whether any item still to be labelled may be a hidden repeat, for all the person can tell."""
    progress = progress_of(round_, workload)
    return bool(round_.repeats) and round_.closed_at is None and progress.done < progress.total


def uses_slot(round_: Round, item: Item, assignment: Assignment) -> bool:
    """A named second rater's items are theirs alone, and a repeat is no further rating."""
    shared = item.slots is not None and assignment.rater_id != round_.second_rater_id
    return shared and not assignment.repeat


def change_slots(round_: Round, item: Item, change: int) -> None:
    item.slots = (item.slots or 0) + change
    round_.free_slots = (round_.free_slots or 0) + change


def open_assignment(round_: Round, workload: Workload, item: Item, assignment: Assignment) -> bool:
    """Open a new or released assignment. False if the item had no room."""
    assignment.state = "open"
    workload.held += 1
    workload.repeats += bool(assignment.repeat)
    if not uses_slot(round_, item, assignment):
        return True
    if not item.slots:
        return False
    change_slots(round_, item, -1)
    assignment.leased_until = now() + LEASE
    return True


def claim_for_label(
    session: Session, round_: Round, workload: Workload, item: Item, assignment: Assignment
) -> bool:
    """Take a place for a label that comes with no lease. False if the item has all its labels.

    A given label beats another's lease: that person may never label, and the item would be left
    short of a rating that it already has.
    """
    if uses_slot(round_, item, assignment) and not item.slots:
        leases = select(Assignment).filter_by(item_id=item.id).order_by(Assignment.leased_until)
        oldest = leases.where(Assignment.leased_until.is_not(None)).limit(1)
        release(session, round_, session.scalars(oldest).all())
    return open_assignment(round_, workload, item, assignment)


def mark_labelled(workload: Workload, assignment: Assignment) -> None:
    if not assignment.revision:
        workload.done += 1
        assignment.number, assignment.draft = workload.done, None
    assignment.revision += 1
    assignment.state, assignment.leased_until, assignment.comment = "done", None, ""


def release(session: Session, round_: Round, leases: Iterable[Assignment]) -> None:
    """Return leased items to the pool."""
    positions = []
    for assignment in leases:
        item = session.get_one(Item, assignment.item_id)
        change_slots(round_, item, +1)
        open_workload(session, round_, session.get_one(Rater, assignment.rater_id)).held -= 1
        assignment.state, assignment.leased_until = "released", None
        positions.append(item.position)
    if positions:
        _rewind(session, round_, min(positions))


def withdraw(session: Session, rater: Rater) -> None:
    """Free whatever a person who stops annotating would keep from the others."""
    for round_ in open_rounds(session):
        withdraw_from(session, round_, rater)


def withdraw_from(session: Session, round_: Round, rater: Rater) -> None:
    theirs = select(Assignment).filter_by(round_id=round_.id, rater_id=rater.id)
    leases = session.scalars(theirs.where(Assignment.leased_until.is_not(None))).all()
    release(session, round_, leases)
    if round_.second_rater_id == rater.id:
        _pool_second_items(session, round_, rater)


def add_slots(session: Session, round_: Round, more: int) -> None:
    """Make room for so many more people on every item that people share."""
    _widen(session, round_, Item.slots.is_not(None), more)


def _pool_second_items(session: Session, round_: Round, rater: Rater) -> None:
    theirs = select(Assignment).filter_by(round_id=round_.id, rater_id=rater.id, repeat=0)
    held = theirs.filter_by(revision=0).join(Item).where(Item.second)
    for assignment in session.scalars(held).all():
        assignment.state = "released"
        open_workload(session, round_, rater).held -= 1
    labelled = theirs.where(Assignment.revision > 0).with_only_columns(Assignment.item_id)
    round_.second_rater_id = None
    _widen(session, round_, Item.second & Item.id.not_in(labelled), 1)


def _widen(session: Session, round_: Round, which: ColumnElement[bool], more: int) -> None:
    """In one statement, since every save waits meanwhile."""
    chosen = (Item.round_id == round_.id, which)
    if count := session.scalar(select(func.count(Item.id)).where(*chosen)):
        round_.free_slots = (round_.free_slots or 0) + count * more
    session.execute(update(Item).where(*chosen).values(slots=func.coalesce(Item.slots, 0) + more))
    _rewind(session, round_, 1)


def _rewind(session: Session, round_: Round, position: int) -> None:
    passed = update(Workload).where(Workload.round_id == round_.id, Workload.cursor >= position)
    session.execute(passed.values(cursor=position - 1))


def count_in_state(session: Session, workload: Workload, state: str) -> int:
    """For any state but done."""
    query = select(func.count()).select_from(Assignment).where(NOT_DONE)
    query = query.filter_by(round_id=workload.round_id, rater_id=workload.rater_id, state=state)
    return session.scalar(query) or 0
