"""Who holds which item, and the labels and rulings that they gave."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from annotator.store.models.base import Json, Record, new_token, partial_index

NOT_DONE = text("state <> 'done'")


class Workload(Record):
    """A person's share of a round. Its counters keep the next item as cheap at any size."""

    # The name under which the first format stored it.
    __tablename__ = "seats"
    __table_args__ = (UniqueConstraint("round_id", "rater_id"),)

    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id"))
    rater_id: Mapped[int] = mapped_column(ForeignKey("raters.id"))
    # No item up to this position is left for this person.
    cursor: Mapped[int] = mapped_column(default=0)
    # Assignments that are not released, the repeats among them, and those with a label.
    held: Mapped[int] = mapped_column(default=0)
    repeats: Mapped[int] = mapped_column(default=0)
    done: Mapped[int] = mapped_column(default=0)
    guide_seen: Mapped[int | None]
    # From then on this person could see verdicts and others' labels.
    unsealed_at: Mapped[datetime | None]
    # Kinds of label that the lead has sent back, and that wait until this person has finished.
    recalls: Mapped[list[Any] | None]


class Assignment(Record):
    """An item given to one rater. `state` is open, deferred, returned, done or released."""

    __tablename__ = "assignments"
    __table_args__ = (
        UniqueConstraint("item_id", "rater_id", "repeat"),
        # Each serves one query only, so a planner with stale statistics cannot take the wrong one.
        partial_index("ix_assignments_not_done", NOT_DONE, "round_id", "rater_id"),
        partial_index(
            "ix_assignments_done", text("number IS NOT NULL"), "round_id", "rater_id", "number"
        ),
        partial_index(
            "ix_assignments_leased", text("leased_until IS NOT NULL"), "round_id", "leased_until"
        ),
    )

    # The id that the annotator sees. A hidden repeat has its own.
    token: Mapped[str] = mapped_column(default=new_token, unique=True)
    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id"))
    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"))
    rater_id: Mapped[int] = mapped_column(ForeignKey("raters.id"))
    # 0 for the rating itself; above that a hidden repeat, or another run of a judge.
    repeat: Mapped[int] = mapped_column(default=0)
    state: Mapped[str] = mapped_column(default="open")
    # Set only while an unlabelled assignment takes up a slot.
    leased_until: Mapped[datetime | None]
    # The revision of the current label; 0 before the first.
    revision: Mapped[int] = mapped_column(default=0)
    # This was the person's n-th item to be labelled in the round.
    number: Mapped[int | None]
    flagged_at: Mapped[datetime | None]
    flag_note: Mapped[str] = mapped_column(default="")
    # What the lead wrote when sending it back.
    comment: Mapped[str] = mapped_column(default="")
    # The note, tags and marks of an item that has no label yet.
    draft: Mapped[Json | None]


class Label(Record):
    """One answer, never changed. Revision 1 is the first pass, and each replaces the one before."""

    __tablename__ = "labels"
    __table_args__ = (
        UniqueConstraint("assignment_id", "revision"),
        UniqueConstraint("assignment_id", "key"),
    )

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    revision: Mapped[int]
    # The sender's idempotency key.
    key: Mapped[str]
    label: Mapped[str]
    note: Mapped[str] = mapped_column(default="")
    reason: Mapped[str] = mapped_column(default="")
    tags: Mapped[list[Any]] = mapped_column(default=list)
    # Which entry supports the claim, or which kind of wrong source it is.
    detail: Mapped[str] = mapped_column(default="")
    # The entry that a wrong value came from.
    origin: Mapped[str] = mapped_column(server_default="")
    # What should have been printed, and the entry that gives it.
    correct_value: Mapped[float | None]
    correct_entry: Mapped[str] = mapped_column(server_default="")
    guide_version: Mapped[int | None]
    # False for practice, repeats, and a late label on an item that had all its raters.
    counts: Mapped[bool]
    blind: Mapped[bool] = mapped_column(default=True)
    seconds: Mapped[float | None]
    model: Mapped[str | None]
    prompt_version: Mapped[str | None]
    reply: Mapped[str | None]


class Failure(Record):
    """A model's call that gave no usable label."""

    __tablename__ = "failures"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), index=True)
    rater_id: Mapped[int] = mapped_column(ForeignKey("raters.id"))
    error: Mapped[str]
    model: Mapped[str | None]
    prompt_version: Mapped[str | None]
    reply: Mapped[str | None]


class Ruling(Record):
    """An adjudicator's answer, never changed. An item's latest ruling stands."""

    __tablename__ = "rulings"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), index=True)
    rater_id: Mapped[int] = mapped_column(ForeignKey("raters.id"))
    label: Mapped[str]
    reason: Mapped[str] = mapped_column(default="")
    # The people's labels that it settled, as [rater's name, label].
    basis: Mapped[list[Any]] = mapped_column(default=list)
    # One of them was the adjudicator's.
    own: Mapped[bool] = mapped_column(default=False)
    # slip, unclear-guide, hard-case, or empty.
    why_differed: Mapped[str] = mapped_column(server_default="")


CURRENT_LABEL = (Label.assignment_id == Assignment.id) & (Label.revision == Assignment.revision)
