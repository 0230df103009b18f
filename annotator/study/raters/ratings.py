"""Stores labels that were not given on a screen: those of model raters and imported raters."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import chain
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, Missing, StudyError
from annotator.store.database import Study
from annotator.store.models import Assignment, Failure, Item, Label, Rater, Round, Workload
from annotator.study.assignment import workloads
from annotator.study.assignment.queues import new_assignment
from annotator.study.labelling.remarks import LabelDetails
from annotator.study.lookups import clean_name, find_round, in_batches, require_label, require_open

KINDS = ("person", "model", "judge")


@dataclass(frozen=True, slots=True)
class GivenLabel(LabelDetails):
    """A label on the item of that name. Revisions of one item are given oldest first."""

    item: str
    label: str
    # 1 is the first pass; each further one revises it.
    revision: int = 1
    # Above 0, a blind second labelling by the same rater, which counts in no estimate.
    repeat: int = 0
    counts: bool = True
    blind: bool = True
    model: str | None = None
    prompt_version: str | None = None
    reply: str | None = None


LABEL_COLUMNS = [each.name for each in fields(GivenLabel) if each.name not in ("item", "repeat")]


def ensure_rater(
    session: Session, name: str, kind: str, facts: Mapping[str, Any] | None = None
) -> Rater:
    """Find or add a rater. A person added here cannot sign in until they are invited."""
    name = clean_name(name, "rater")
    if kind not in KINDS:
        raise StudyError(f"A rater's kind is one of: {', '.join(KINDS)}.")
    rater = session.scalar(select(Rater).filter_by(name=name))
    if rater is None:
        session.add(rater := Rater(name=name, kind=kind, facts=dict(facts or {})))
        session.flush()
    if rater.kind != kind:
        raise StudyError(f"{name!r} is already a {rater.kind} in this study. Use another name.")
    return rater


def store_labels(
    study: Study, round_name: str, rater_name: str, labels: Iterable[GivenLabel], *, kind: str
) -> int:
    """Store all of one rater's labels or none, and return how many were new.

    One that is stored already is skipped, and one that contradicts it is refused. Closing a round
    locks people's labels; a model or judge, which is never the reference, can still be added.
    """
    labels = list(labels)
    with study.writing() as session:
        round_ = find_round(session, round_name)
        rater = ensure_rater(session, rater_name, kind)
        items = _items_by_name(session, round_, {label.item for label in labels})
        assignments, stored = _held_by(session, rater, items.values())
        workload = workloads.open_workload(session, round_, rater) if kind == "person" else None
        fresh = []
        for given in labels:
            require_label(round_, given.label)
            item = items[given.item]
            if _is_stored(stored, item, given, rater):
                continue
            if workload:
                require_open(round_)
            assignment = assignments.get((item.id, given.repeat))
            if assignment is None:
                holder = workload or workloads.blank_workload(round_, rater)
                assignment = new_assignment(holder, item, given.repeat)
                assignments[item.id, given.repeat] = assignment
            counts = _advance(session, round_, workload, item, assignment, given)
            earlier = stored.get((item.id, given.repeat, given.revision - 1))
            counts = counts and (earlier is None or earlier[1])
            stored[item.id, given.repeat, given.revision] = (given.label, counts)
            fresh.append((assignment, given, counts))
        _insert_assignments(session, [new for new in assignments.values() if new.id is None])
        if fresh:
            session.connection().execute(insert(Label), [_label_row(*row) for row in fresh])
        return len(fresh)


def store_failure(
    study: Study,
    round_name: str,
    rater_name: str,
    item: str,
    error: str,
    *,
    model: str | None = None,
    prompt_version: str | None = None,
    reply: str | None = None,
) -> None:
    """Record a model's call that gave no usable label. The item stays unlabelled."""
    with study.writing() as session:
        item_id = _items_by_name(session, find_round(session, round_name), {item})[item].id
        rater_id = ensure_rater(session, rater_name, "model").id
        call = {"model": model, "prompt_version": prompt_version, "reply": reply}
        session.add(Failure(item_id=item_id, rater_id=rater_id, error=error, **call))


def unlabelled_items(study: Study, round_name: str, rater_name: str) -> dict[str, dict[str, Any]]:
    """The snapshots, by item name and in order, that a model has yet to label. No practice."""
    labelled = select(Assignment.item_id).join(Rater).where(Rater.name == rater_name)
    with study.reading() as session:
        query = select(Item.name, Item.snapshot).where(
            Item.round_id == find_round(session, round_name).id,
            ~Item.practice,
            Item.id.not_in(labelled.where(Assignment.revision > 0, Assignment.repeat == 0)),
        )
        return dict(session.execute(query.order_by(Item.position)).all())


# Label and whether it counts, by item id, repeat and revision.
Stored = dict[tuple[int, int, int], tuple[str, bool]]


def _items_by_name(session: Session, round_: Round, names: set[str]) -> dict[str, Item]:
    query = select(Item).filter_by(round_id=round_.id)
    found = (session.scalars(query.where(Item.name.in_(some))) for some in in_batches(names))
    items = {item.name: item for item in chain.from_iterable(found)}
    if unknown := names - items.keys():
        raise Missing(f"Round {round_.name!r} has no item with the id {min(unknown)!r}.")
    return items


def _held_by(
    session: Session, rater: Rater, items: Iterable[Item]
) -> tuple[dict[tuple[int, int], Assignment], Stored]:
    query = select(Assignment, Label.revision, Label.label, Label.counts).outerjoin(Label)
    assignments, stored = {}, {}
    for some in in_batches(item.id for item in items):
        theirs = query.where(Assignment.item_id.in_(some), Assignment.rater_id == rater.id)
        for held, revision, label, counts in session.execute(theirs):
            assignments[held.item_id, held.repeat] = held
            if revision:
                stored[held.item_id, held.repeat, revision] = (label, counts)
    return assignments, stored


def _is_stored(stored: Stored, item: Item, given: GivenLabel, rater: Rater) -> bool:
    known = stored.get((item.id, given.repeat, given.revision))
    if known and known[0] != given.label:
        raise Conflict(
            f"{rater.name!r} has already labelled {item.name!r} as {known[0]!r}, and labels are "
            f"never overwritten. Give {given.label!r} as a revision or under another rater's name."
        )
    return known is not None


def _advance(
    session: Session,
    round_: Round,
    workload: Workload | None,
    item: Item,
    assignment: Assignment,
    given: GivenLabel,
) -> bool:
    """Move the assignment on by one label, and say whether that label counts."""
    if given.revision != assignment.revision + 1:
        raise StudyError(f"Revision {given.revision} of {item.name!r} lacks the one before it.")
    room = True
    if workload is None:
        assignment.state, assignment.revision = "done", given.revision
    else:
        if assignment.state in (None, "released"):
            room = workloads.claim_for_label(session, round_, workload, item, assignment)
        workloads.mark_labelled(workload, assignment)
    return room and given.counts and not (item.practice or given.repeat)


def _insert_assignments(session: Session, new: Sequence[Assignment]) -> None:
    """In bulk: the session's bookkeeping would hold the write lock several times as long."""
    if not new:
        return
    columns = ("round_id", "item_id", "rater_id", "repeat", "state", "revision", "number")
    rows = [{name: getattr(assignment, name) for name in columns} for assignment in new]
    statement = insert(Assignment).returning(Assignment.item_id, Assignment.repeat, Assignment.id)
    ids = {
        (item, repeat): id_ for item, repeat, id_ in session.connection().execute(statement, rows)
    }
    for assignment in new:
        assignment.id = ids[assignment.item_id, assignment.repeat]


def _label_row(assignment: Assignment, given: GivenLabel, counts: bool) -> dict[str, Any]:
    row = {name: getattr(given, name) for name in LABEL_COLUMNS}
    return row | {
        "assignment_id": assignment.id,
        "key": f"given-{given.revision}",
        "counts": counts,
    }
