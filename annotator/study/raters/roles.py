"""Who is asking, and what their role allows."""

from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Forbidden
from annotator.store.models import Rater, Round

ROLES = ("annotator", "adjudicator", "lead")


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who is signed in. Where a service takes None instead, it is the command line."""

    id: int
    name: str
    role: str
    annotates: bool
    login_key: str = field(repr=False)

    @classmethod
    def of(cls, rater: Rater) -> "Person":
        return cls(rater.id, rater.name, rater.role or "", rater.annotates, rater.login_key)


def acting(session: Session, person: Person, *roles: str) -> Rater:
    """The person's row, read afresh: they may have lost their role since the request began."""
    # The session holds rows only weakly; this keeps the next service from reading it again.
    session.info["acting"] = rater = session.get(Rater, person.id)
    if rater is None or not rater.active:
        raise Forbidden("Your access to this study has ended. Ask its lead for a new link.")
    if roles and rater.role not in roles:
        raise Forbidden(f"That needs the role of {' or '.join(roles)}. Ask the study's lead.")
    return rater


def annotating(session: Session, person: Person) -> Rater:
    rater = acting(session, person)
    if not rater.annotates:
        raise Forbidden("You are not one of this study's annotators. A lead can make you one.")
    return rater


def takes_part(round_: Round, rater: Rater) -> bool:
    return rater.annotates and rater.active and (round_.team is None or rater.id in round_.team)


def participants(session: Session, round_: Round) -> set[int]:
    return {rater.id for rater in session.scalars(select(Rater)) if takes_part(round_, rater)}
