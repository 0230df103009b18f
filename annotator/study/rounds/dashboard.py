"""How far each round and each annotator has come. Only `open_cases` depends on the labels."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from statistics import median
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from annotator.store.database import Study
from annotator.store.models import Assignment, Item, Label, Rater, Round, StoredPoint
from annotator.study.assignment import workloads
from annotator.study.blinding import seals
from annotator.study.labelling.adjudication import queue_of
from annotator.study.lookups import find_round, scheme_of
from annotator.study.raters.roles import Person, participants, takes_part
from labels.schemes import Scheme


@dataclass(frozen=True, slots=True)
class RaterProgress:
    """For a person, `done` and `total` include practice items and repeats, as on their screen."""

    name: str
    kind: str
    active: bool
    done: int
    total: int
    deferred: int
    returned: int
    revisions: int
    median_seconds: float | None
    last_label_at: datetime | None
    not_blind: int


@dataclass(frozen=True, slots=True)
class RoundStatus:
    id: int
    name: str
    kind: str
    subject: str
    scheme: Scheme
    design: dict[str, Any]
    imported: bool
    items: int
    practice: int
    repeats: int
    point: str | None
    target: float | None
    reference: str | None
    created_at: datetime
    closed_at: datetime | None
    # Its practice items await the lead's answers.
    waiting: bool
    sealed: bool
    unfinished: int
    # None while the round is sealed.
    open_cases: int | None
    raters: tuple[RaterProgress, ...]
    # How many more people its overlap needs than take part or have labelled.
    people_lacking: int


def dashboard(
    study: Study, viewer: Person | None, round_name: str | None = None
) -> list[RoundStatus]:
    """Every round, oldest first, or the one named."""
    with study.reading() as session:
        every = select(Round).order_by(Round.id)
        rounds = [find_round(session, round_name)] if round_name else session.scalars(every).all()
        return [_status(session, r, seals.is_sealed(study, viewer, r)) for r in rounds]


def unfinished_items(session: Session, round_: Round) -> int:
    """Items that lack one of the labels that the overlap asks for, or have been sent back."""
    labelled = (
        select(Assignment.item_id, Assignment.rater_id, Assignment.state)
        .join(Label, (Label.assignment_id == Assignment.id) & (Label.revision == 1))
        .join(Rater, Rater.id == Assignment.rater_id)
        .where(Assignment.round_id == round_.id, Label.counts, Rater.kind == "person")
    )
    everyone = participants(session, round_)
    raters_of = defaultdict(set)
    for item_id, rater_id, state in session.execute(labelled):
        if state != "returned" or rater_id not in everyone:
            raters_of[item_id].add(rater_id)
    each = round_.design["raters"]
    items = select(Item.id, Item.second).filter_by(round_id=round_.id, practice=False)
    return sum(
        len(raters_of[item_id]) < each + second
        if each
        else not raters_of[item_id] or not everyone <= raters_of[item_id]
        for item_id, second in session.execute(items)
    )


def _status(session: Session, round_: Round, sealed: bool) -> RoundStatus:
    raters = _raters(session, round_)
    needed = (round_.design["raters"] or 1) + bool(round_.second_size)
    return RoundStatus(
        id=round_.id,
        name=round_.name,
        kind=round_.kind,
        subject=round_.subject,
        scheme=scheme_of(round_),
        design=round_.design,
        imported=round_.imported,
        items=round_.size - round_.practice,
        practice=round_.practice,
        repeats=round_.repeats,
        point=session.get_one(StoredPoint, round_.point_id).name if round_.point_id else None,
        target=round_.precision_target,
        reference=round_.reference,
        created_at=round_.created_at,
        closed_at=round_.closed_at,
        waiting=round_.opened_at is None,
        sealed=sealed,
        unfinished=unfinished_items(session, round_),
        open_cases=None if sealed else sum(entry.open for entry in queue_of(session, round_)),
        raters=tuple(raters),
        people_lacking=max(0, needed - sum(rater.kind == "person" for rater in raters)),
    )


def _raters(session: Session, round_: Round) -> list[RaterProgress]:
    here = Assignment.round_id == round_.id
    pair = (Assignment.rater_id, Assignment.state)
    counted = session.execute(select(*pair, func.count()).where(here).group_by(*pair))
    states = Counter({(rater_id, state): count for rater_id, state, count in counted})
    labels = defaultdict(list)
    columns = (Assignment.rater_id, Label.revision, Label.seconds, Label.blind, Label.created_at)
    for row in session.execute(select(*columns).join(Label).where(here)):
        labels[row.rater_id].append(row)
    rows = []
    for rater in session.scalars(select(Rater).order_by(Rater.id)).all():
        theirs, working = labels[rater.id], takes_part(round_, rater)
        if not theirs and (round_.closed_at or not working):
            continue
        first = [label for label in theirs if label.revision == 1]
        times = [label.seconds for label in first if label.seconds is not None]
        total = len(first) if rater.kind == "person" else round_.size - round_.practice
        if working:
            workload = workloads.workload_of(session, round_, rater)
            total = workloads.progress_of(round_, workload).total
        rows.append(
            RaterProgress(
                name=rater.name,
                kind=rater.kind,
                active=rater.active,
                done=len(first),
                total=max(total, len(first)),
                deferred=states[rater.id, "deferred"],
                returned=states[rater.id, "returned"],
                revisions=len(theirs) - len(first),
                median_seconds=median(times) if times else None,
                last_label_at=max((label.created_at for label in theirs), default=None),
                not_blind=sum(not label.blind for label in theirs),
            )
        )
    return rows
