"""Submissions, their claims, and what scorers and judges said of them."""

from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from annotator.store.models.base import Json, Record, new_token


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
    # Null where they have not been looked for: it was imported, or added by the first release.
    caveats: Mapped[list[Any] | None]
    paper: Mapped[Json | None] = mapped_column(deferred=True)
    files: Mapped[list[Any] | None] = mapped_column(deferred=True)


class StoredClaim(Record):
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
    # Null where it was imported, or added by the first release.
    role: Mapped[str | None]


class StoredScore(Record):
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
    discrepancy: Mapped[str] = mapped_column(server_default="")
    cause: Mapped[str] = mapped_column(server_default="")
    described: Mapped[Json | None]


class StoredPoint(Record):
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
