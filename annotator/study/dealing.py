"""Decides which items a person gets next."""

import random
from collections.abc import Sequence

from sqlalchemy import bindparam, exists, func, select
from sqlalchemy.orm import Session, aliased, undefer

from annotator.store.columns import now
from annotator.store.models import HAS_ROOM, NOT_DONE, Assignment, Item, Round, Seat
from annotator.study import seats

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


def fill_hand(session: Session, round_: Round, seat: Seat, count: int) -> list[Held]:
    """What the person holds already, topped up to `count`. Asking twice gives the same items."""
    held = session.execute(UNFINISHED, {"round": round_.id, "rater": seat.rater_id}).all()
    _renew_leases([assignment for assignment, _ in held])
    hand = [(assignment, item) for assignment, item in held if item][:count]
    while len(hand) < count and (dealt := _deal(session, round_, seat, idle=not hand)):
        hand.append(dealt)
    return hand


def _renew_leases(held: Sequence[Assignment]) -> None:
    # Only once half has run out, so that most requests write nothing for it.
    for assignment in held:
        if assignment.leased_until and assignment.leased_until < now() + seats.LEASE / 2:
            assignment.leased_until = now() + seats.LEASE


def _deal(session: Session, round_: Round, seat: Seat, *, idle: bool) -> Held | None:
    chance = random.Random(f"{round_.seed} {seat.rater_id} {seat.held}")
    repeats = seats.repeats_left(round_, seat)
    # Every remaining place is as likely as any other to hold a repeat.
    due = repeats and chance.random() * (repeats + _likely_items_left(round_, seat)) < repeats
    if due and (repeat := _deal_repeat(session, round_, seat, chance, repeat_gap(round_))):
        return repeat
    if dealt := _deal_new(session, round_, seat):
        return dealt
    if expired := _expired_leases(session, round_, seat):
        seats.release(session, round_, expired)
        return _deal_new(session, round_, seat)
    if not seats.repeats_left(round_, seat):
        return None
    repeat = _deal_repeat(session, round_, seat, chance, repeat_gap(round_))
    if repeat is None and idle:
        return _deal_repeat(session, round_, seat, None, 0)
    return repeat


def _likely_items_left(round_: Round, seat: Seat) -> float:
    """Where people share the items, this person will get about the share they have had so far.

    Counting on all that are left would heap their repeats up at the end, which gives them away.
    """
    most = seats.new_items_left(round_, seat)
    if round_.free_slots is None or seat.rater_id == round_.second_rater_id:
        return most
    slots = (round_.size - round_.practice) * round_.design["raters"]
    slots += 0 if round_.second_rater_id else round_.second_size
    own, taken = seat.held - seat.repeats - round_.practice, slots - round_.free_slots
    return min(most, round_.free_slots * own / taken) if 0 < own < taken else most


def _deal_new(session: Session, round_: Round, seat: Seat) -> Held | None:
    query = NEXT_FOR_SECOND_RATER if seat.rater_id == round_.second_rater_id else NEXT_WITH_ROOM
    width = WINDOW
    while seat.cursor < round_.size:
        window = {"first": seat.cursor + 1, "last": min(seat.cursor + width, round_.size)}
        found = session.execute(query, {"round": round_.id, "rater": seat.rater_id, **window})
        for item, was_released in found.all():
            seat.cursor, assignment = item.position, new_assignment(seat, item, 0)
            if was_released:
                own = select(Assignment).filter_by(
                    item_id=item.id, rater_id=seat.rater_id, repeat=0
                )
                assignment = session.scalars(own).one()
            return _assign(session, round_, seat, item, assignment)
        seat.cursor, width = window["last"], width * WINDOW
    return None


def _deal_repeat(
    session: Session, round_: Round, seat: Seat, chance: random.Random | None, gap: int
) -> Held | None:
    """Repeat a random item labelled at least `gap` labels ago; without `chance`, the oldest."""
    newest = seat.done - gap
    if newest <= round_.practice and chance:
        return None
    again = aliased(Assignment)
    repeated = exists().where(
        again.item_id == Assignment.item_id, again.rater_id == seat.rater_id, again.repeat > 0
    )
    candidates = (
        select(Item)
        .join(Assignment, Assignment.item_id == Item.id)
        .where(Assignment.round_id == round_.id, Assignment.rater_id == seat.rater_id)
        .where(Assignment.number.is_not(None), Assignment.state == "done")
        .where(~Item.practice, ~repeated)
        .order_by(Assignment.number)
        .limit(1)
    )
    for oldest in (chance.randint(round_.practice + 1, newest) if chance else 1, 1):
        if item := session.scalar(candidates.where(Assignment.number.between(oldest, newest))):
            return _assign(session, round_, seat, item, new_assignment(seat, item, 1))
    return None


def _expired_leases(session: Session, round_: Round, seat: Seat) -> Sequence[Assignment]:
    """Others' lapsed leases on items that this person could take. Nobody loses one needlessly."""
    if round_.free_slots is None or seat.rater_id == round_.second_rater_id:
        return []
    mine = aliased(Assignment)
    held = exists().where(
        mine.item_id == Assignment.item_id, mine.rater_id == seat.rater_id, mine.state != "released"
    )
    lapsed = (Assignment.round_id == round_.id) & (Assignment.leased_until < now())
    return session.scalars(select(Assignment).where(lapsed, ~held).limit(1)).all()


def new_assignment(seat: Seat, item: Item, repeat: int) -> Assignment:
    return Assignment(
        round_id=seat.round_id, rater_id=seat.rater_id, item_id=item.id, repeat=repeat, revision=0
    )


def _assign(
    session: Session, round_: Round, seat: Seat, item: Item, assignment: Assignment
) -> Held:
    seats.hand_over(round_, seat, item, assignment)
    session.add(assignment)
    session.flush()
    return assignment, item
