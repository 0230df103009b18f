"""Decides which items a person gets next."""

import random
from collections.abc import Sequence

from sqlalchemy import exists, select, update
from sqlalchemy.orm import Session, aliased

from annotator.store.columns import now
from annotator.store.models import HAS_ROOM, Assignment, Item, Round, Seat
from annotator.study import seats

LONGEST_REPEAT_GAP = 10


def repeat_gap(round_: Round) -> int:
    """How many labels lie between an item and its repeat, at least, while new items last."""
    return max(1, min(LONGEST_REPEAT_GAP, (round_.size - round_.practice) // 4))


def fill_hand(session: Session, round_: Round, seat: Seat, count: int) -> list[Assignment]:
    """What the person holds already, topped up to `count`. Asking twice gives the same items."""
    mine = select(Assignment).filter_by(round_id=round_.id, rater_id=seat.rater_id)
    waiting = session.scalars(mine.where(Assignment.state.in_(("open", "returned"))))
    # Sorted here, since ORDER BY tempts the planner away from the index on state.
    hand = sorted(waiting, key=lambda assignment: assignment.id)[:count]
    if round_.free_slots is not None:
        _renew_leases(session, seat)
    while len(hand) < count and (dealt := _deal(session, round_, seat, idle=not hand)):
        hand.append(dealt)
    return hand


def _renew_leases(session: Session, seat: Seat) -> None:
    # Only once half has run out, so that most requests write nothing for it.
    ageing = update(Assignment).where(
        Assignment.round_id == seat.round_id,
        Assignment.rater_id == seat.rater_id,
        Assignment.state.in_(("open", "deferred")),
        Assignment.leased_until < now() + seats.LEASE / 2,
    )
    session.execute(ageing.values(leased_until=now() + seats.LEASE))


def _deal(session: Session, round_: Round, seat: Seat, *, idle: bool) -> Assignment | None:
    chance = random.Random(f"{round_.seed} {seat.rater_id} {seat.held}")
    repeats = seats.repeats_left(round_, seat)
    # Every remaining place is as likely as any other to hold a repeat.
    due = repeats and chance.randrange(repeats + seats.new_items_left(round_, seat)) < repeats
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


def _deal_new(session: Session, round_: Round, seat: Seat) -> Assignment | None:
    if seat.cursor >= round_.size:
        return None
    earlier = (Assignment.item_id == Item.id) & (Assignment.rater_id == seat.rater_id)
    second = seat.rater_id == round_.second_rater_id
    row = session.execute(
        select(Item, Assignment)
        .outerjoin(Assignment, earlier & (Assignment.repeat == 0))
        .where(Item.round_id == round_.id, Item.position > seat.cursor)
        .where(Item.practice | Item.second if second else HAS_ROOM)
        .where(Assignment.id.is_(None) | (Assignment.state == "released"))
        .order_by(Item.position)
        .limit(1)
    ).first()
    if row is None:
        seat.cursor = round_.size
        return None
    item, released = row
    seat.cursor = item.position
    return _assign(session, round_, seat, item, released or new_assignment(seat, item, 0))


def _deal_repeat(
    session: Session, round_: Round, seat: Seat, chance: random.Random | None, gap: int
) -> Assignment | None:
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
) -> Assignment:
    seats.hand_over(round_, seat, item, assignment)
    session.add(assignment)
    session.flush()
    return assignment
