"""People, their roles and their sign-in links."""

import hashlib
import secrets
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.columns import now, storable
from annotator.store.database import Study
from annotator.store.models import Link, Rater, new_token
from annotator.study.assignment import workloads
from annotator.study.blinding import seals
from annotator.study.events import record
from annotator.study.lookups import clean_name, named
from annotator.study.raters.roles import ROLES, Person

LINK_DAYS = 14
MAX_LINK_DAYS = 366
SIGNED_IN = select(Rater.id, Rater.name, Rater.role, Rater.annotates, Rater.login_key).where(
    Rater.login_key == bindparam("key"), Rater.active, Rater.role.is_not(None)
)


@dataclass(frozen=True, slots=True)
class Invitation:
    """The token exists only here: the study keeps its hash."""

    person: Person
    token: str = field(repr=False)
    expires_at: datetime


@dataclass(frozen=True, slots=True)
class Member:
    """A rater as the lead sees them."""

    id: int
    name: str
    kind: str
    role: str | None
    annotates: bool
    active: bool
    link_expires_at: datetime | None


def invite(
    study: Study,
    name: str,
    role: str | None = None,
    *,
    annotates: bool | None = None,
    days: float = LINK_DAYS,
    by: Person | None = None,
) -> Invitation:
    """Make a sign-in link for a new, known or deactivated person. Earlier links keep working.

    A new person is an annotator unless told otherwise; a known one keeps their role. A lead or
    adjudicator gets items of their own only with `annotates`.
    """
    name = clean_name(name, "person")
    if not 0 < days <= MAX_LINK_DAYS:
        raise StudyError(f"A link can last for up to {MAX_LINK_DAYS} days, and more than 0.")
    with study.writing() as session:
        rater = _same_name(session, name)
        if rater is None:
            session.add(rater := Rater(name=name, kind="person", annotates=False))
            session.flush()
        _assign_role(session, rater, role or rater.role or "annotator", annotates, by)
        rater.active = True
        token, expires_at = secrets.token_urlsafe(32), now() + timedelta(days=days)
        session.add(Link(rater_id=rater.id, digest=_digest(token), expires_at=expires_at))
        record(session, "invite", by, person=rater.name, role=rater.role, annotates=rater.annotates)
        return Invitation(Person.of(rater), token, expires_at)


def set_role(
    study: Study, name: str, role: str, *, annotates: bool | None = None, by: Person | None = None
) -> None:
    with study.writing() as session:
        rater = named(session, Rater, name)
        _assign_role(session, rater, role, annotates, by)
        record(session, "role", by, person=rater.name, role=role, annotates=rater.annotates)


def revoke_links(study: Study, name: str, *, by: Person | None = None) -> None:
    """End every link of the person and sign them out everywhere."""
    with study.writing() as session:
        rater = named(session, Rater, name)
        _end_access(session, rater)
        record(session, "revoke", by, person=rater.name)


def deactivate(study: Study, name: str, *, by: Person | None = None) -> None:
    """End the person's access. Their labels stay, and their open items return to the pool."""
    with study.writing() as session:
        rater = named(session, Rater, name)
        _keep_a_lead(session, rater, by)
        _end_access(session, rater)
        workloads.withdraw(session, rater)
        rater.active = False
        record(session, "deactivate", by, person=rater.name)


def person_for_link(study: Study, token: str) -> Person | None:
    """Whose link this is, while it works. Looking does not use it up."""
    query = select(Rater).join(Link).where(Link.digest == _digest(token), Rater.active)
    with study.reading() as session:
        rater = session.scalar(query.where(Link.revoked_at.is_(None), Link.expires_at > now()))
        return Person.of(rater) if rater else None


def person_for_login(study: Study, login_key: str) -> Person | None:
    """Who holds a sign-in cookie, unless they have since been revoked or deactivated."""
    row = study.first_row(SIGNED_IN, {"key": login_key})
    return Person(*row) if row else None


def find_person(study: Study, name: str) -> Person:
    """For the command line, which acts in a person's name without signing in."""
    with study.reading() as session:
        return Person.of(named(session, Rater, name))


def list_people(study: Study) -> list[Member]:
    """Every rater, models and imported ones included, in the order they came."""
    working = (Link.rater_id == Rater.id) & Link.revoked_at.is_(None) & (Link.expires_at > now())
    expiry = select(func.max(Link.expires_at)).where(working).scalar_subquery()
    with study.reading() as session:
        return [
            Member(r.id, r.name, r.kind, r.role, r.annotates, r.active, expires_at)
            for r, expires_at in session.execute(select(Rater, expiry).order_by(Rater.id))
        ]


def find_member(study: Study, name: str) -> Member | None:
    """Whom an invitation under this name would be for, if the study has them."""
    with study.reading() as session:
        rater = _same_name(session, unicodedata.normalize("NFC", name.strip()))
        return next((one for one in list_people(study) if rater and one.id == rater.id), None)


def _digest(token: str) -> str:
    return hashlib.sha256(storable(token).encode()).hexdigest()


def _same_name(session: Session, name: str) -> Rater | None:
    """A name typed in another case must not become a second rater who labels everything again."""
    raters = session.scalars(select(Rater)).all()
    alike = [rater for rater in raters if rater.name.casefold() == name.casefold()]
    return max(alike, key=lambda rater: rater.name == name, default=None)


def _assign_role(
    session: Session, rater: Rater, role: str, annotates: bool | None, by: Person | None
) -> None:
    if role not in ROLES:
        raise StudyError(f"{role!r} is not a role. Use one of: {', '.join(ROLES)}.")
    if rater.kind != "person":
        raise StudyError(f"{rater.name!r} is a {rater.kind} and cannot sign in. Use another name.")
    if role != "lead":
        _keep_a_lead(session, rater, by)
    annotates = role == "annotator" or (rater.annotates if annotates is None else annotates)
    if annotates and not rater.annotates and rater.role in ("lead", "adjudicator"):
        seals.lift_seals(session, rater, by)
    if rater.annotates and not annotates:
        workloads.withdraw(session, rater)
    rater.role, rater.annotates = role, annotates


def _keep_a_lead(session: Session, leaving: Rater, by: Person | None) -> None:
    """The command line can always invite another lead; the pages cannot."""
    others = select(Rater.id).where(Rater.role == "lead", Rater.active, Rater.id != leaving.id)
    if by and leaving.role == "lead" and session.scalar(others.limit(1)) is None:
        raise StudyError(f"{leaving.name!r} is the only lead. Invite another lead first.")


def _end_access(session: Session, rater: Rater) -> None:
    working = update(Link).where(Link.rater_id == rater.id, Link.revoked_at.is_(None))
    session.execute(working.values(revoked_at=now()))
    rater.login_key = new_token()
