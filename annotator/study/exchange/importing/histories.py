"""Joins imported labels to those in the study. A label is never overwritten or stored twice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from annotator.errors import Conflict
from annotator.store.database import Study
from annotator.store.models import (
    CURRENT_LABEL,
    Assignment,
    Item,
    Label,
    Rater,
    Round,
    Ruling,
    Workload,
)
from annotator.study.events import record
from annotator.study.exchange.importing.label_files import REFERENCE_RATER, Said
from annotator.study.lookups import clean_name, find_round, in_batches
from annotator.study.raters.ratings import GivenLabel, store_labels
from annotator.study.raters.roles import Person

# A label with the place in a file that gave it.
Sourced = tuple[str, Said]


def store_histories(
    study: Study, round_name: str, labels: Sequence[Sourced], by: Person | None
) -> int:
    """Store the labels of one round that are new, and return how many those were."""
    raters: dict[tuple[str, str], list[Sourced]] = defaultdict(list)
    for source, said in labels:
        raters[clean_name(said.rater, "rater"), said.kind].append((source, said))
    reference = raters.pop((REFERENCE_RATER, "person"), [])
    with study.writing() as session:
        round_ = find_round(session, round_name)
        # An imported round is read whole, since `_retire_reference` judges all its labels.
        names = None if round_.imported else {said.given.item for _, said in labels}
        stored = _stored(session, round_, names)

        def store(rater: str, kind: str, own: Sequence[Sourced]) -> int:
            fresh = list(_new_labels(own, stored[rater]))
            return store_labels(study, round_name, rater, fresh, kind=kind) if fresh else 0

        count = sum(store(*who, own) for who, own in raters.items())
        if reference and not _author(
            session, round_, {s.given.item: s.given.label for _, s in reference}
        ):
            count += store(REFERENCE_RATER, "person", reference)
        if stored[REFERENCE_RATER] and round_.imported and not round_.closed_at:
            _retire_reference(session, round_, stored[REFERENCE_RATER], by)
        return count


# Each item and repeat's labels, oldest first.
Histories = dict[tuple[str, int], list[str]]


def _stored(session: Session, round_: Round, names: set[str] | None) -> dict[str, Histories]:
    query = select(Rater.name, Item.name, Assignment.repeat, Label.label).select_from(Assignment)
    query = query.join(Rater).join(Item).join(Label).where(Item.round_id == round_.id)
    stored: dict[str, Histories] = defaultdict(dict)
    parts = [query] if names is None else [query.where(Item.name.in_(n)) for n in in_batches(names)]
    for part in parts:
        for rater, item, repeat, label in session.execute(part.order_by(Label.revision)):
            stored[rater].setdefault((item, repeat), []).append(label)
    return stored


def _new_labels(labels: Sequence[Sourced], stored: Histories) -> Iterator[GivenLabel]:
    steps: dict[tuple[str, int], dict[int, Sourced]] = defaultdict(dict)
    for source, said in labels:
        own = steps[said.given.item, said.given.repeat]
        other, earlier = own.setdefault(said.step, (source, said))
        if earlier.given.label != said.given.label:
            raise Conflict(
                f"{source}: {said.rater!r} gives {said.given.item!r} another label in {other}. "
                "Keep one of the two."
            )
    for key, own in steps.items():
        # A first pass that was left as it was is no revision.
        if {0, 1} <= own.keys() and own[0][1].given.label == own[1][1].given.label:
            del own[0]
        history = [own[step] for step in sorted(own)]
        given, known = [said.given.label for _, said in history], stored.get(key, [])
        remaining = iter(known)
        if all(label in remaining for label in given):
            continue
        if given[: len(known)] != known:
            source, said = history[-1]
            raise Conflict(
                f"{source}: {said.rater!r} has already labelled {key[0]!r} as {known[-1]}, and "
                "labels are never overwritten. To revise it, give the earlier label too, with the "
                "pass 'first'; otherwise use another rater's name."
            )
        for revision, (_, said) in enumerate(history[len(known) :], len(known) + 1):
            yield replace(said.given, revision=revision)


def _author(session: Session, round_: Round, labels: dict[str, str]) -> str | None:
    """The person whose current labels these all are."""
    query = select(Rater.name, Item.name, Label.label).select_from(Assignment)
    query = query.join(Rater).join(Item).join(Label, CURRENT_LABEL).where(Label.counts)
    query = query.where(Rater.kind == "person", Rater.name != REFERENCE_RATER)
    matching: dict[str, int] = defaultdict(int)
    for rater, item, label in session.execute(query.where(Assignment.round_id == round_.id)):
        matching[rater] += labels.get(item) == label
    return next((rater for rater, count in matching.items() if count == len(labels)), None)


def _retire_reference(
    session: Session, round_: Round, stored: Histories, by: Person | None
) -> None:
    """Reference labels that turn out to be a named rater's would count that rater twice."""
    stand_in = session.scalar(select(Rater).filter_by(name=REFERENCE_RATER, role=None))
    author = _author(session, round_, {item: labels[-1] for (item, _), labels in stored.items()})
    # Someone who signs in and gives the same labels merely agrees with them.
    if (
        stand_in is None
        or author is None
        or session.scalar(select(Rater.role).filter_by(name=author))
    ):
        return
    whose = {"round_id": round_.id, "rater_id": stand_in.id}
    session.execute(
        delete(Label).where(Label.assignment_id.in_(select(Assignment.id).filter_by(**whose)))
    )
    session.execute(delete(Assignment).filter_by(**whose))
    session.execute(delete(Workload).filter_by(**whose))
    uses = (Assignment, Workload, Ruling)
    if not any(session.scalar(select(m.id).filter_by(rater_id=stand_in.id).limit(1)) for m in uses):
        session.delete(stand_in)
    record(session, "import", by, round_, reference_labels_are_those_of=author)
