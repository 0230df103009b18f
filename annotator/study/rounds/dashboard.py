"""How far each round and each annotator has come. Only `open_cases` depends on the labels."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from statistics import median
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from annotator.store.database import Study
from annotator.store.models import Assignment, Label, Rater, Round, StoredPoint
from annotator.study.assignment import workloads
from annotator.study.blinding import seals
from annotator.study.labelling.cases import count_differences, queue_of
from annotator.study.lookups import find_round, scheme_of
from annotator.study.raters.roles import Person, takes_part
from annotator.study.rounds.shortfalls import shortfall_of
from annotator.study.sampling.halves import can_be_split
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
    # Why people differed, by the rulings; empty while the round is sealed.
    differences: dict[str, int]
    raters: tuple[RaterProgress, ...]
    # How many more people its overlap needs than take part or have labelled.
    people_lacking: int
    # What closing now would cost, besides the unfinished work.
    warnings: tuple[str, ...]
    # Empty if every annotator takes part.
    team: tuple[str, ...]
    can_be_split: bool


def dashboard(
    study: Study, viewer: Person | None, round_name: str | None = None
) -> list[RoundStatus]:
    """Every round, oldest first, or the one named."""
    with study.reading() as session:
        every = select(Round).order_by(Round.id)
        rounds = [find_round(session, round_name)] if round_name else session.scalars(every).all()
        return [_status(session, r, seals.is_sealed(study, viewer, r)) for r in rounds]


def _status(session: Session, round_: Round, sealed: bool) -> RoundStatus:
    raters = _raters(session, round_)
    queue = [] if sealed else queue_of(session, round_)
    shortfall = shortfall_of(session, round_)
    team = select(Rater.name).where(Rater.id.in_(round_.team or ())).order_by(Rater.id)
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
        unfinished=len(shortfall.unfinished),
        open_cases=None if sealed else sum(entry.open for entry in queue),
        differences=count_differences(queue),
        raters=tuple(raters),
        people_lacking=shortfall.people,
        warnings=shortfall.warnings,
        team=tuple(session.scalars(team)),
        can_be_split=can_be_split(round_),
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
