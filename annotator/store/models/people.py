"""Raters and their sign-in links."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from annotator.store.models.base import Json, Record, new_token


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
