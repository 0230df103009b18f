"""The tables of a study. Every change here needs a migration in `migrations/versions`."""

import secrets
from datetime import datetime
from typing import Any, ClassVar

from sqlalchemy import (
    CheckConstraint,
    Double,
    ForeignKey,
    Index,
    MetaData,
    TextClause,
    UniqueConstraint,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from annotator.store.columns import JsonText, SafeText, UtcTime, now

Json = dict[str, Any]


def new_token() -> str:
    return secrets.token_hex(12)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: SafeText,
        float: Double,
        datetime: UtcTime,
        Json: JsonText,
        list[Any]: JsonText,
    }


class Record(Base):
    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=1)


class Setting(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Rater(Record):
    """Anyone who labels. `kind` is person, model or judge; only a person with a role signs in."""

    __tablename__ = "raters"

    name: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str] = mapped_column(default="person")
    role: Mapped[str | None]
    annotates: Mapped[bool] = mapped_column(default=False)
    active: Mapped[bool] = mapped_column(default=True)
    # Sign-in cookies hold this, so replacing it signs the person out everywhere.
    login_key: Mapped[str] = mapped_column(default=new_token, unique=True)
    facts: Mapped[Json] = mapped_column(default=dict)


class Link(Record):
    __tablename__ = "links"

    rater_id: Mapped[int] = mapped_column(ForeignKey("raters.id"))
    digest: Mapped[str] = mapped_column(unique=True)
    expires_at: Mapped[datetime]
    revoked_at: Mapped[datetime | None]


class Submission(Record):
    """An imported submission has a name and perhaps an agent, but no folder, paper or files."""

    __tablename__ = "submissions"

    name: Mapped[str] = mapped_column(unique=True)
    token: Mapped[str] = mapped_column(default=new_token, unique=True)
    agent: Mapped[str | None]
    reserved: Mapped[bool] = mapped_column(default=False)
    folder: Mapped[str | None]
    # How the folder is read: paper, include and exclude.
    options: Mapped[Json] = mapped_column(default=dict)
    facts: Mapped[Json] = mapped_column(default=dict)
    warnings: Mapped[list[Any]] = mapped_column(default=list)
    paper: Mapped[Json | None] = mapped_column(deferred=True)
    files: Mapped[list[Any] | None] = mapped_column(deferred=True)


class Claim(Record):
    """`number` is the claim's index in the stored paper. An imported claim has none."""

    __tablename__ = "claims"
    __table_args__ = (UniqueConstraint("submission_id", "number"),)

    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"))
    number: Mapped[int | None]
    text: Mapped[str] = mapped_column(default="")
    value: Mapped[float | None]
    kind: Mapped[str | None]
    file: Mapped[str | None]
    line: Mapped[int | None]


class Score(Record):
    """One version of one scorer on one claim. Imported scores can lack any value."""

    __tablename__ = "scores"
    __table_args__ = (UniqueConstraint("claim_id", "scorer", "version"),)

    claim_id: Mapped[int] = mapped_column(ForeignKey("claims.id"))
    scorer: Mapped[str]
    version: Mapped[str]
    score: Mapped[float | None]
    p: Mapped[float | None]
    matched: Mapped[bool | None]
    occurs: Mapped[bool | None]
    decoy_score: Mapped[float | None]
    decoy_p: Mapped[float | None]
    decoy_matched: Mapped[bool | None]
    decoy_occurs: Mapped[bool | None]
    explanation: Mapped[str] = mapped_column(default="")
    entry: Mapped[Json | None]
    rival: Mapped[Json | None]


class Point(Record):
    """An operating point, frozen at `created_at`."""

    __tablename__ = "points"

    name: Mapped[str] = mapped_column(unique=True)
    scorer: Mapped[str]
    version: Mapped[str]
    tau: Mapped[float]
    rho: Mapped[float]


class Judgment(Record):
    """An imported judge's verdict on a criterion, whether or not a round has drawn it."""

    __tablename__ = "judgments"
    __table_args__ = (UniqueConstraint("rater_id", "submission_id", "criterion", "repeat"),)

    rater_id: Mapped[int] = mapped_column(ForeignKey("raters.id"))
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"))
    scheme: Mapped[str]
    criterion: Mapped[str]
    family: Mapped[str] = mapped_column(default="")
    repeat: Mapped[int] = mapped_column(default=0)
    label: Mapped[str]
    reason: Mapped[str] = mapped_column(default="")
    facts: Mapped[Json] = mapped_column(default=dict)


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


# A query can use a partial index only if it repeats the index's condition.
HAS_ROOM = text("(slots IS NULL OR slots > 0)")
NOT_DONE = text("state <> 'done'")


def _partial(name: str, condition: TextClause, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=condition, postgresql_where=condition)


class Item(Record):
    """What a screen asks about. Its stratum and weight are kept apart, in `Draw`."""

    __tablename__ = "items"
    __table_args__ = (
        UniqueConstraint("round_id", "name"),
        UniqueConstraint("round_id", "position"),
        CheckConstraint("slots >= 0", name="slots"),
        _partial("ix_items_with_room", HAS_ROOM, "round_id", "position"),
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


class Seat(Record):
    """A person's place in a round. Its counters keep the next item as cheap at any size."""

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


class Assignment(Record):
    """An item in one rater's hands. `state` is open, deferred, returned, done or released."""

    __tablename__ = "assignments"
    __table_args__ = (
        UniqueConstraint("item_id", "rater_id", "repeat"),
        # Each serves one query only, so a planner with stale statistics cannot take the wrong one.
        _partial("ix_assignments_not_done", NOT_DONE, "round_id", "rater_id"),
        _partial(
            "ix_assignments_done", text("number IS NOT NULL"), "round_id", "rater_id", "number"
        ),
        _partial(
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
    guide_version: Mapped[int | None]
    # False for practice, repeats, and a label that came after its slot had gone to another.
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


class Event(Record):
    """A line of the audit log. No rater means the command line."""

    __tablename__ = "events"

    action: Mapped[str]
    rater_id: Mapped[int | None] = mapped_column(ForeignKey("raters.id"))
    round_id: Mapped[int | None] = mapped_column(ForeignKey("rounds.id"))
    details: Mapped[Json] = mapped_column(default=dict)


CURRENT_LABEL = (Label.assignment_id == Assignment.id) & (Label.revision == Assignment.revision)
