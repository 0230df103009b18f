"""All that an annotator may see. Each field is named here; none comes from a draw or a score."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy import Select, bindparam, exists, select
from sqlalchemy.orm import Session, aliased, undefer

from annotator.errors import Forbidden, Missing
from annotator.store.database import Study
from annotator.store.models import (
    CURRENT_LABEL,
    NOT_DONE,
    Assignment,
    Item,
    Label,
    Rater,
    Round,
    Workload,
)
from annotator.study.assignment import queues, workloads
from annotator.study.assignment.workloads import Progress
from annotator.study.labelling.remarks import Remarks, stored_remarks
from annotator.study.lookups import find_round, scheme_of
from annotator.study.raters.roles import Person, annotating, takes_part
from annotator.study.rounds import guides
from labels.schemes import Scheme

Rows = TypeVar("Rows", Select[Assignment, Item, Label], Select[str])

MAX_QUEUE = 10
PAGE_SIZE = 50

OPEN_ROUNDS = (
    select(Round, Workload)
    .outerjoin(
        Workload, (Workload.round_id == Round.id) & (Workload.rater_id == bindparam("rater"))
    )
    .where(Round.closed_at.is_(None), Round.opened_at.is_not(None))
    .order_by(Round.id)
)
BY_TOKEN = (
    select(Assignment, Item, Round, Workload)
    .join(Item, Item.id == Assignment.item_id)
    .join(Round, Round.id == Assignment.round_id)
    .join(Workload, (Workload.round_id == Round.id) & (Workload.rater_id == Assignment.rater_id))
    .where(Assignment.token == bindparam("token"))
)
SHOWN = (
    select(Assignment, Item, Label)
    .options(undefer(Item.snapshot))
    .join(Item, Item.id == Assignment.item_id)
    .outerjoin(Label, CURRENT_LABEL)
)


@dataclass(frozen=True, slots=True)
class Feedback:
    """The lead's answer to a practice item."""

    label: str
    explanation: str


@dataclass(frozen=True, slots=True)
class OwnLabel:
    label: str
    saved_at: datetime


@dataclass(frozen=True, slots=True)
class Screen:
    """One item. `revision` goes back as `Answer.replaces`. `comment` is from a send-back."""

    id: str
    round: str
    subject: str
    scheme: Scheme
    snapshot: dict[str, Any]
    practice: bool
    closed: bool
    deferred: bool
    returned: bool
    comment: str
    flagged: bool
    remarks: Remarks
    revision: int
    own: OwnLabel | None
    feedback: Feedback | None
    guide_version: int
    guide_changed: bool
    # Only the latest labels of the round can be reopened.
    recent_only: bool
    progress: Progress


@dataclass(frozen=True, slots=True)
class OwnRound:
    progress: Progress
    deferred: int
    returned: int
    # The lead has yet to answer its practice items.
    waiting: bool
    closed: bool


@dataclass(frozen=True, slots=True)
class OwnLabels:
    """Newest first. `recent_only` says that earlier labels come back once the round is done."""

    screens: list[Screen]
    # Deferred and sent back; on every page.
    pending: list[Screen]
    page: int
    more: bool
    recent_only: bool


def next_items(
    study: Study, person: Person, count: int = 3, round_name: str | None = None
) -> list[Screen]:
    """Lease the person's next items, all from the oldest round that has any for them.

    The lease covers every item returned, so a page may prefetch them.
    """
    with study.saving() as session:
        rater = annotating(session, person)
        for round_, workload in session.execute(OPEN_ROUNDS, {"rater": rater.id}).all():
            if round_name not in (None, round_.name) or not takes_part(round_, rater):
                continue
            workload = workload or workloads.open_workload(session, round_, rater)
            if workload.guide_seen is None:
                scheme = round_.scheme["name"]
                seen = guides.last_seen_version(session, rater.id, scheme)
                workload.guide_seen = seen or guides.current_version(session, scheme)
            if queue := queues.fill_queue(session, round_, workload, min(count, MAX_QUEUE)):
                rows = [(held, item, _current_label(session, held)) for held, item in queue]
                return _screens(session, round_, workload, rows)
        return []


def _current_label(session: Session, assignment: Assignment) -> Label | None:
    if not assignment.revision:
        return None
    current = {"assignment_id": assignment.id, "revision": assignment.revision}
    return session.scalar(select(Label).filter_by(**current))


def own_assignment(
    session: Session, rater: Rater, token: str
) -> tuple[Assignment, Item, Round, Workload]:
    row = session.execute(BY_TOKEN, {"token": token}).first()
    if row is None or row[0].rater_id != rater.id:
        raise Missing("That item is not one of yours. Go back to labelling to get your next one.")
    return row[0], row[1], row[2], row[3]


def show_item(study: Study, person: Person, item_id: str) -> Screen:
    """One of the person's own items, labelled or not."""
    with study.reading() as session:
        rater = annotating(session, person)
        assignment, _, round_, workload = own_assignment(session, rater, item_id)
        query = SHOWN.where(Assignment.id == assignment.id)
        if assignment.state == "done":
            query = _still_listed(query, round_, workload)
        if screens := _screens(session, round_, workload, session.execute(query)):
            return screens[0]
        raise Forbidden(
            "In this round only your latest labels can be reopened until you have finished it. "
            "After that you can revise any of them."
        )


def own_rounds(study: Study, person: Person) -> list[OwnRound]:
    """The open rounds that the person takes part in, and the closed ones they labelled in."""
    with study.reading() as session:
        rater, rounds = annotating(session, person), []
        for round_ in session.scalars(select(Round).order_by(Round.id)).all():
            workload = workloads.workload_of(session, round_, rater)
            closed = round_.closed_at is not None
            if workload.done or (takes_part(round_, rater) and not closed):
                deferred = workloads.count_in_state(session, workload, "deferred")
                returned = workloads.count_in_state(session, workload, "returned")
                progress, waiting = (
                    workloads.progress_of(round_, workload),
                    round_.opened_at is None,
                )
                rounds.append(OwnRound(progress, deferred, returned, waiting, closed))
        return rounds


def own_labels(study: Study, person: Person, round_name: str, page: int = 1) -> OwnLabels:
    with study.reading() as session:
        rater, round_ = annotating(session, person), find_round(session, round_name)
        workload = workloads.workload_of(session, round_, rater)
        page = max(1, min(page, workload.done // PAGE_SIZE + 1))
        mine = SHOWN.where(Assignment.round_id == round_.id, Assignment.rater_id == rater.id)
        pending = mine.where(NOT_DONE, Assignment.state.in_(("deferred", "returned")))
        done = mine.where(Assignment.number.is_not(None), Assignment.state == "done")
        done = _still_listed(done, round_, workload)
        done = done.order_by(Assignment.number.desc()).offset((page - 1) * PAGE_SIZE)
        screens = _screens(session, round_, workload, session.execute(done.limit(PAGE_SIZE + 1)))
        return OwnLabels(
            screens=screens[:PAGE_SIZE],
            pending=_screens(
                session, round_, workload, session.execute(pending.order_by(Assignment.id))
            ),
            page=page,
            more=len(screens) > PAGE_SIZE,
            recent_only=workloads.repeats_ahead(round_, workload),
        )


def reopenable_items(study: Study, person: Person, round_name: str) -> list[str]:
    """The ids of the labelled items that the person may open."""
    with study.reading() as session:
        rater, round_ = annotating(session, person), find_round(session, round_name)
        mine = select(Assignment.token).filter_by(round_id=round_.id, rater_id=rater.id)
        workload = workloads.workload_of(session, round_, rater)
        done = _still_listed(mine.where(Assignment.number.is_not(None)), round_, workload)
        return list(session.scalars(done.order_by(Assignment.number)))


def _still_listed(query: Rows, round_: Round, workload: Workload) -> Rows:
    """Keep the label on a repeat's original out of reach, by a rule that singles out no item.

    Repeats come from beyond the gap. Only when nothing else is left can one come from within.
    """
    if not workloads.repeats_ahead(round_, workload):
        return query
    again = aliased(Assignment)
    repeated = exists().where(
        again.item_id == Assignment.item_id,
        again.rater_id == Assignment.rater_id,
        again.repeat > Assignment.repeat,
    )
    return query.where(Assignment.number > workload.done - queues.repeat_gap(round_), ~repeated)


def feedback_on(item: Item) -> Feedback | None:
    return Feedback(item.answer, item.explanation) if item.practice and item.answer else None


def _screens(
    session: Session,
    round_: Round,
    workload: Workload,
    rows: Iterable[tuple[Assignment, Item, Label | None]],
) -> list[Screen]:
    scheme, progress = scheme_of(round_), workloads.progress_of(round_, workload)
    guide_version = guides.current_version(session, scheme.name)
    return [
        Screen(
            id=assignment.token,
            round=round_.name,
            subject=round_.subject,
            scheme=scheme,
            snapshot=item.snapshot,
            practice=item.practice,
            closed=round_.closed_at is not None,
            deferred=assignment.state == "deferred",
            returned=assignment.state == "returned",
            comment=assignment.comment,
            flagged=assignment.flagged_at is not None,
            remarks=stored_remarks(assignment, own),
            revision=assignment.revision,
            own=OwnLabel(own.label, own.created_at) if own else None,
            feedback=feedback_on(item) if own else None,
            guide_version=guide_version,
            guide_changed=(workload.guide_seen or guide_version) < guide_version,
            recent_only=workloads.repeats_ahead(round_, workload),
            progress=progress,
        )
        for assignment, item, own in rows
    ]
