"""Decides which items a person gets next."""

import random
from collections.abc import Sequence

from sqlalchemy import bindparam, exists, func, select
from sqlalchemy.orm import Session, aliased, undefer

from annotator.store.columns import now
from annotator.store.models import HAS_ROOM, NOT_DONE, Assignment, Item, Round, Workload
from annotator.study.assignment import recalls, workloads

LONGEST_REPEAT_GAP = 10
# Positions are searched in growing windows, which bounds the work whatever plan a database picks.
WINDOW = 32

Held = tuple[Assignment, Item]

UNFINISHED = (
    select(Assignment, Item)
    .where(Assignment.round_id == bindparam("round"), Assignment.rater_id == bindparam("rater"))
    .outerjoin(Item, (Item.id == Assignment.item_id) & (Assignment.state != "deferred"))
    .options(undefer(Item.snapshot))
    .where(NOT_DONE, Assignment.state != "released")
    .order_by(Assignment.id)
)
_OWN_STATE = (
    select(Assignment.state)
    .filter_by(item_id=Item.id, rater_id=bindparam("rater"), repeat=0)
    .scalar_subquery()
)
_UNSEEN = (
    select(Item, _OWN_STATE)
    .options(undefer(Item.snapshot))
    .where(Item.round_id == bindparam("round"))
    .where(Item.position.between(bindparam("first"), bindparam("last")))
    .where(func.coalesce(_OWN_STATE, "released") == "released")
    .order_by(Item.position)
    .limit(1)
)
NEXT_WITH_ROOM = _UNSEEN.where(HAS_ROOM)
NEXT_FOR_SECOND_RATER = _UNSEEN.where(Item.practice | Item.second)


def repeat_gap(round_: Round) -> int:
    """How many labels lie between an item and its repeat, at least, while new items last."""
    return max(1, min(LONGEST_REPEAT_GAP, (round_.size - round_.practice) // 4))


def fill_queue(session: Session, round_: Round, workload: Workload, count: int) -> list[Held]:
    """What the person holds already, topped up to `count`. Asking twice gives the same items."""
    recalls.return_due(session, round_, workload)
    held = session.execute(UNFINISHED, {"round": round_.id, "rater": workload.rater_id}).all()
    _renew_leases([assignment for assignment, _ in held])
    queue = [(assignment, item) for assignment, item in held if item][:count]
    while len(queue) < count and (
        assigned := _assign_next(session, round_, workload, idle=not queue)
    ):
        queue.append(assigned)
    return queue


def _renew_leases(held: Sequence[Assignment]) -> None:
    # Only once half has run out, so that most requests write nothing for it.
    for assignment in held:
        if assignment.leased_until and assignment.leased_until < now() + workloads.LEASE / 2:
            assignment.leased_until = now() + workloads.LEASE


def _assign_next(session: Session, round_: Round, workload: Workload, *, idle: bool) -> Held | None:
    chance = random.Random(f"{round_.seed} {workload.rater_id} {workload.held}")
    repeats = workloads.repeats_left(round_, workload)
    # Every remaining place is as likely as any other to hold a repeat.
    due = repeats and chance.random() * (repeats + _likely_items_left(round_, workload)) < repeats
    if due and (repeat := _assign_repeat(session, round_, workload, chance, repeat_gap(round_))):
        return repeat
    if assigned := _assign_new(session, round_, workload):
        return assigned
    if expired := _expired_leases(session, round_, workload):
        workloads.release(session, round_, expired)
        return _assign_new(session, round_, workload)
    if not workloads.repeats_left(round_, workload):
        return None
    repeat = _assign_repeat(session, round_, workload, chance, repeat_gap(round_))
    if repeat is None and idle:
        return _assign_repeat(session, round_, workload, None, 0)
    return repeat


def _likely_items_left(round_: Round, workload: Workload) -> float:
    """Where people share the items, this person will get about the share they have had so far.

    Counting on all that are left would heap their repeats up at the end, which gives them away.
    """
    most = workloads.new_items_left(round_, workload)
    if round_.free_slots is None or workload.rater_id == round_.second_rater_id:
        return most
    slots = (round_.size - round_.practice) * round_.design["raters"]
    slots += 0 if round_.second_rater_id else round_.second_size
    own, taken = workload.held - workload.repeats - round_.practice, slots - round_.free_slots
    return min(most, round_.free_slots * own / taken) if 0 < own < taken else most


def _assign_new(session: Session, round_: Round, workload: Workload) -> Held | None:
    query = NEXT_FOR_SECOND_RATER if workload.rater_id == round_.second_rater_id else NEXT_WITH_ROOM
    width = WINDOW
    while workload.cursor < round_.size:
        window = {"first": workload.cursor + 1, "last": min(workload.cursor + width, round_.size)}
        found = session.execute(query, {"round": round_.id, "rater": workload.rater_id, **window})
        for item, was_released in found.all():
            workload.cursor, assignment = item.position, new_assignment(workload, item, 0)
            if was_released:
                own = select(Assignment).filter_by(
                    item_id=item.id, rater_id=workload.rater_id, repeat=0
                )
                assignment = session.scalars(own).one()
            return _assign(session, round_, workload, item, assignment)
        workload.cursor, width = window["last"], width * WINDOW
    return None


def _assign_repeat(
    session: Session, round_: Round, workload: Workload, chance: random.Random | None, gap: int
) -> Held | None:
    """Repeat a random item labelled at least `gap` labels ago; without `chance`, the oldest."""
    newest = workload.done - gap
    if newest <= round_.practice and chance:
        return None
    again = aliased(Assignment)
    repeated = exists().where(
        again.item_id == Assignment.item_id, again.rater_id == workload.rater_id, again.repeat > 0
    )
    candidates = (
        select(Item)
        .join(Assignment, Assignment.item_id == Item.id)
        .where(Assignment.round_id == round_.id, Assignment.rater_id == workload.rater_id)
        .where(Assignment.number.is_not(None), Assignment.state == "done")
        .where(~Item.practice, ~repeated)
        .order_by(Assignment.number)
        .limit(1)
    )
    for oldest in (chance.randint(round_.practice + 1, newest) if chance else 1, 1):
        if item := session.scalar(candidates.where(Assignment.number.between(oldest, newest))):
            return _assign(session, round_, workload, item, new_assignment(workload, item, 1))
    return None


def _expired_leases(session: Session, round_: Round, workload: Workload) -> Sequence[Assignment]:
    """Others' lapsed leases on items that this person could take. Nobody loses one needlessly."""
    if round_.free_slots is None or workload.rater_id == round_.second_rater_id:
        return []
    mine = aliased(Assignment)
    held = exists().where(
        mine.item_id == Assignment.item_id,
        mine.rater_id == workload.rater_id,
        mine.state != "released",
    )
    lapsed = (Assignment.round_id == round_.id) & (Assignment.leased_until < now())
    return session.scalars(select(Assignment).where(lapsed, ~held).limit(1)).all()


def new_assignment(workload: Workload, item: Item, repeat: int) -> Assignment:
    return Assignment(
        round_id=workload.round_id,
        rater_id=workload.rater_id,
        item_id=item.id,
        repeat=repeat,
        revision=0,
    )


def _assign(
    session: Session, round_: Round, workload: Workload, item: Item, assignment: Assignment
) -> Held:
    workloads.open_assignment(round_, workload, item, assignment)
    session.add(assignment)
    session.flush()
    return assignment, item
