"""Finds a study's rows by the names that people use."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import count
from typing import Any, TypeVar

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, Missing, StudyError
from annotator.store.models import Item, Rater, Round, StoredPoint, Submission
from labels.schemes import Choice, Scheme

Key = TypeVar("Key")

MAX_NAME = 100
MAX_TEXT = 20_000
# PostgreSQL's integer.
MAX_INTEGER = 2**31 - 1
KEYS_AT_ONCE = 10_000


def named(
    session: Session, model: type[Round | Rater | Submission | StoredPoint], name: str
) -> Any:
    """The row with that name, or an error that lists the names there are."""
    for spelling in (name, unicodedata.normalize("NFC", name.strip())):
        if row := session.scalar(select(model).where(model.name == spelling)):
            return row
    noun = "frozen point" if model is StoredPoint else model.__name__.lower()
    names = session.scalars(select(model.name).order_by(model.id).limit(11)).all()
    listed = ", ".join(names[:10]) + (" and more" if len(names) > 10 else "")
    raise Missing(f"There is no {noun} called {name!r}. The study has: {listed or 'none yet'}.")


def find_round(session: Session, name: str) -> Round:
    round_: Round = named(session, Round, name)
    return round_


def open_rounds(session: Session) -> Sequence[Round]:
    return session.scalars(select(Round).where(Round.closed_at.is_(None)).order_by(Round.id)).all()


def in_batches(keys: Iterable[Key]) -> Iterator[list[Key]]:
    """Databases limit the parameters of a statement."""
    listed = list(keys)
    return (listed[start : start + KEYS_AT_ONCE] for start in range(0, len(listed), KEYS_AT_ONCE))


def items_called(session: Session, names: set[str]) -> set[tuple[str, str]]:
    """The items with these names, each as its round's name and its own."""
    return {
        (round_name, name)
        for round_id, round_name in session.execute(select(Round.id, Round.name)).all()
        for some in in_batches(names)
        for name in session.scalars(
            select(Item.name).where(Item.round_id == round_id, Item.name.in_(some))
        )
    }


def require_open(round_: Round) -> Round:
    if round_.closed_at:
        raise Conflict(f"Round {round_.name!r} is closed, and its labels and rulings are locked.")
    return round_


def scheme_of(round_: Round) -> Scheme:
    choices = tuple(Choice(**choice) for choice in round_.scheme["choices"])
    return Scheme(round_.scheme["name"], choices)


def stored_scheme(scheme: Scheme) -> dict[str, Any]:
    return {"name": scheme.name, "choices": [asdict(choice) for choice in scheme.choices]}


def require_label(round_: Round, label: str) -> None:
    known = [choice["name"] for choice in round_.scheme["choices"]]
    if label not in known:
        raise StudyError(f"{label[:40]!r} is not a label here. Use one of: {', '.join(known)}.")


def clean_name(name: str, what: str) -> str:
    name = unicodedata.normalize("NFC", name.strip())
    if not 0 < len(name) <= MAX_NAME or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise StudyError(f"A {what}'s name needs 1 to {MAX_NAME} characters, on one line.", "name")
    return name


def free_name(stem: str, taken: Iterable[str]) -> str:
    """
    >>> free_name("lead", ["Lead", "lead-2"])
    'lead-3'
    """
    used = {name.casefold() for name in taken}
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name.casefold() not in used)


def require_short(**texts: str) -> None:
    for what, text in texts.items():
        if len(text) > MAX_TEXT:
            raise StudyError(f"The {what} is over {MAX_TEXT:,} characters long. Shorten it.", what)
