"""What a lead does to a running round: read labels, send one back, reword the scheme, close."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session, aliased

from annotator.errors import Missing, StudyError
from annotator.store.columns import now
from annotator.store.database import Study
from annotator.store.models import CURRENT_LABEL, Assignment, Event, Item, Label, Rater, Round
from annotator.study.assignment.recalls import return_item
from annotator.study.blinding import seals
from annotator.study.events import record
from annotator.study.labelling.cases import queue_of
from annotator.study.lookups import (
    MAX_INTEGER,
    clean_name,
    find_round,
    named,
    require_label,
    require_open,
    require_short,
    scheme_of,
    stored_scheme,
)
from annotator.study.raters.roles import Person, takes_part
from annotator.study.rounds.shortfalls import shortfall_of

PAGE_SIZE = 100


@dataclass(frozen=True, slots=True)
class LabelRow:
    """A person's current label, for the lead."""

    item: str
    rater: str
    snapshot: dict[str, Any]
    label: str
    note: str
    first_label: str
    revision: int
    reason: str
    seconds: float | None
    saved_at: datetime
    practice: bool
    repeat: bool
    counts: bool
    blind: bool
    flagged: bool
    returned: bool


def round_labels(
    study: Study, viewer: Person | None, round_name: str, rater: str | None = None, page: int = 1
) -> tuple[list[LabelRow], bool]:
    """One page of people's labels in the order of the items, and whether more follow."""
    seals.require_unsealed(study, viewer, round_name)
    first = aliased(Label)
    with study.reading() as session:
        round_ = find_round(session, round_name)
        query = (
            select(Item.name, Rater.name, Item.snapshot, Item.practice, Assignment, Label, first)
            .join(Assignment, Assignment.item_id == Item.id)
            .join(Rater, Rater.id == Assignment.rater_id)
            .join(Label, CURRENT_LABEL)
            .join(first, (first.assignment_id == Assignment.id) & (first.revision == 1))
            .where(Item.round_id == round_.id, Rater.kind == "person")
            .order_by(Item.position, Rater.id, Assignment.repeat)
        )
        if rater is not None:
            query = query.where(Rater.name == rater)
        skipped = min(max(page - 1, 0) * PAGE_SIZE, MAX_INTEGER)
        rows = [
            LabelRow(
                item=item,
                rater=name,
                snapshot=snapshot,
                label=label.label,
                note=label.note,
                first_label=first_pass.label,
                revision=label.revision,
                reason=label.reason,
                seconds=first_pass.seconds,
                saved_at=label.created_at,
                practice=practice,
                repeat=held.repeat > 0,
                counts=label.counts,
                blind=label.blind,
                flagged=held.flagged_at is not None,
                returned=held.state == "returned",
            )
            for item, name, snapshot, practice, held, label, first_pass in session.execute(
                query.offset(skipped).limit(PAGE_SIZE + 1)
            )
        ]
    return rows[:PAGE_SIZE], len(rows) > PAGE_SIZE


def send_back(
    study: Study,
    round_name: str,
    item_name: str,
    rater_name: str,
    comment: str,
    *,
    by: Person | None = None,
) -> None:
    """Put a labelled item at the front of its rater's queue. Their label stands until revised.

    If its hidden repeat is in that queue, it returns when they have finished the round.
    """
    require_short(comment=comment)
    if not rater_name:
        raise StudyError("Choose who gets the item back.", "rater")
    if not comment.strip():
        raise StudyError("Write a comment, so that the annotator knows what to look at.", "comment")
    with study.writing() as session:
        seals.require_unsealed(study, by, round_name)
        round_ = require_open(find_round(session, round_name))
        rater: Rater = named(session, Rater, rater_name)
        if not takes_part(round_, rater):
            raise StudyError(f"{rater.name!r} is not annotating in this round. Invite them first.")
        assignment = session.scalar(
            select(Assignment)
            .filter_by(rater_id=rater.id, repeat=0)
            .join(Item)
            .where(Item.round_id == round_.id, Item.name == item_name, Assignment.revision > 0)
        )
        if assignment is None:
            raise Missing(f"{rater.name!r} has no label on an item with the id {item_name!r}.")
        return_item(session, assignment, comment)
        record(session, "send back", by, round_, item=item_name, person=rater.name, comment=comment)


def rename_label(
    study: Study, round_name: str, label: str, title: str, *, by: Person | None = None
) -> None:
    """Change the words on a label's button. What is stored, and so every figure, stays the same.

    A label cannot be removed from a round, nor added to it.
    """
    title = clean_name(title, "label")
    with study.writing() as session:
        round_ = require_open(find_round(session, round_name))
        require_label(round_, label)
        scheme = scheme_of(round_)
        if any(c.title.casefold() == title.casefold() for c in scheme.choices if c.name != label):
            raise StudyError(
                f"Another label is already called {title!r}. Choose other words.", "title"
            )
        choices = tuple(replace(c, title=title) if c.name == label else c for c in scheme.choices)
        round_.scheme = stored_scheme(replace(scheme, choices=choices))
        record(session, "rename", by, round_, label=label, title=title)


def close_round(
    study: Study, round_name: str, *, force: bool = False, by: Person | None = None
) -> None:
    """Lock a round's labels and rulings for good. With work left over, that takes `force`."""
    # Counting is slow in a large round, so it is done before the write lock is taken.
    with study.reading() as session:
        round_ = find_round(session, round_name)
        counted_at, (unfinished, cases) = _state(session, round_), _left_over(session, round_)
    with study.writing() as session:
        round_ = find_round(session, round_name)
        if round_.closed_at:
            return
        # Closing lifts the seal, and a refusal would count the disagreements.
        seals.require_unsealed(study, by, round_name)
        if not (unfinished or cases) and _state(session, round_) != counted_at:
            unfinished, cases = _left_over(session, round_)
        if (unfinished or cases) and not force:
            raise StudyError(
                f"Round {round_.name!r} has {unfinished:,} items that await a label and {cases:,} "
                "that await a ruling, and closing cannot be undone. Finish them, or close it with "
                "--force."
            )
        round_.closed_at = now()
        record(session, "close", by, round_, unfinished=unfinished, open_cases=cases)


def _left_over(session: Session, round_: Round) -> tuple[int, int]:
    cases = sum(entry.open for entry in queue_of(session, round_))
    return len(shortfall_of(session, round_).unfinished), cases


def _state(session: Session, round_: Round) -> list[int | None]:
    """It differs after any label in the round, and after anything that is logged."""
    labels = select(func.sum(Assignment.revision)).filter_by(round_id=round_.id)
    return [session.scalar(labels), session.scalar(select(func.count(Event.id)))]
