"""Rounds and their items, guides, and the audit log."""

from datetime import datetime
from typing import Any

from sqlalchemy import CheckConstraint, ForeignKey, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from annotator.store.models.base import Base, Json, Record, new_token, partial_index

# A query can use a partial index only if it repeats the index's condition.
HAS_ROOM = text("(slots IS NULL OR slots > 0)")


class Guide(Record):
    __tablename__ = "guides"
    __table_args__ = (UniqueConstraint("scheme", "version"),)

    scheme: Mapped[str]
    version: Mapped[int]
    text: Mapped[str]
    summary: Mapped[str] = mapped_column(default="")


class Round(Record):
    """`kind` is development, confirmation or triage. Triage is no probability sample."""

    __tablename__ = "rounds"
    __table_args__ = (CheckConstraint("free_slots >= 0", name="free_slots"),)

    name: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    # What the items are: claim or criterion.
    subject: Mapped[str]
    scheme: Mapped[Json]
    # Weights and times came from a file, not from a draw in this study.
    imported: Mapped[bool] = mapped_column(default=False)
    # The settings of the draw, for the methods paragraph.
    design: Mapped[Json]
    seed: Mapped[int]
    size: Mapped[int]
    practice: Mapped[int]
    repeats: Mapped[int]
    # The sum of its items' slots; null where everyone labels everything.
    free_slots: Mapped[int | None]
    # The ids of the people who take part; null for every annotator.
    team: Mapped[list[Any] | None]
    second_rater_id: Mapped[int | None] = mapped_column(ForeignKey("raters.id"))
    second_size: Mapped[int]
    # The share of agreed items that an adjudicator checks as well.
    check_share: Mapped[float]
    point_id: Mapped[int | None] = mapped_column(ForeignKey("points.id"))
    precision_target: Mapped[float | None]
    # adjudicated, majority, agreed, or a rater's name.
    reference: Mapped[str | None]
    # Null until every practice item has its answer.
    opened_at: Mapped[datetime | None]
    closed_at: Mapped[datetime | None]


class Item(Record):
    """What a screen asks about. Its stratum and weight are kept apart, in `Draw`."""

    __tablename__ = "items"
    __table_args__ = (
        UniqueConstraint("round_id", "name"),
        UniqueConstraint("round_id", "position"),
        CheckConstraint("slots >= 0", name="slots"),
        partial_index("ix_items_with_room", HAS_ROOM, "round_id", "position"),
    )

    round_id: Mapped[int] = mapped_column(ForeignKey("rounds.id"))
    # The id in exports. Annotators never see it, since it would give a repeat away.
    name: Mapped[str]
    token: Mapped[str] = mapped_column(default=new_token, unique=True)
    # The place in the order of labelling, from 1.
    position: Mapped[int]
    submission_id: Mapped[int | None] = mapped_column(ForeignKey("submissions.id"))
    claim_id: Mapped[int | None] = mapped_column(ForeignKey("claims.id"), index=True)
    criterion: Mapped[str | None]
    # How many more people may take it; null for any number.
    slots: Mapped[int | None]
    # In the subset that gets a second rater.
    second: Mapped[bool] = mapped_column(default=False)
    practice: Mapped[bool] = mapped_column(default=False)
    answer: Mapped[str | None]
    explanation: Mapped[str] = mapped_column(default="")
    snapshot: Mapped[Json] = mapped_column(deferred=True, sort_order=2)


class Draw(Base):
    """How an item came to be drawn. Nothing that serves an annotator reads this table."""

    __tablename__ = "draws"

    item_id: Mapped[int] = mapped_column(ForeignKey("items.id"), primary_key=True)
    stratum: Mapped[str | None]
    stratum_size: Mapped[int | None]
    weight: Mapped[float | None]
    split: Mapped[str | None]
    # Uniform in [0, 1): an agreed item is checked if this is below the round's `check_share`.
    lot: Mapped[float]
    facts: Mapped[Json] = mapped_column(default=dict)


class Event(Record):
    """A line of the audit log. No rater means the command line."""

    __tablename__ = "events"

    action: Mapped[str]
    rater_id: Mapped[int | None] = mapped_column(ForeignKey("raters.id"))
    round_id: Mapped[int | None] = mapped_column(ForeignKey("rounds.id"))
    details: Mapped[Json] = mapped_column(default=dict)
