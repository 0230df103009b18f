"""Writes the audit log. `audit` reads it."""

from typing import Any

from sqlalchemy.orm import Session

from annotator.store.models import Event, Round
from annotator.study.raters.roles import Person


def record(
    session: Session, action: str, by: Person | None, round_: Round | None = None, /, **details: Any
) -> None:
    rater_id, round_id = by and by.id, round_ and round_.id
    session.add(Event(action=action, rater_id=rater_id, round_id=round_id, details=details))
