"""Reads the audit log, as far as the reader's seals allow."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import select

from annotator.store.database import Study
from annotator.store.models import Event, Rater, Round
from annotator.study.blinding import seals
from annotator.study.events import record
from annotator.study.lookups import MAX_INTEGER, open_rounds
from annotator.study.raters.roles import Person

PAGE_SIZE = 100
# The only events of a sealed round that are shown: they tell nothing of its labels or verdicts.
OPEN_ACTIONS = (
    "draw",
    "import",
    "unseal",
    "report",
    "export",
    "look",
    "rename",
    "team",
    "split",
    "top-up",
)


@dataclass(frozen=True, slots=True)
class LogLine:
    at: datetime
    action: str
    # None for the command line.
    person: str | None
    round: str | None
    details: dict[str, Any]

    @property
    def summary(self) -> str:
        def text(value: Any) -> str:
            return ", ".join(map(str, value)) if isinstance(value, list) else str(value)

        given = ((name, text(value)) for name, value in self.details.items() if value is not None)
        return "; ".join(f"{name.replace('_', ' ')}: {value}" for name, value in given if value)


def audit_log(
    study: Study, viewer: Person | None, page: int | None = 1, *, round_name: str | None = None
) -> tuple[list[LogLine], bool]:
    """One page, newest first, and whether more follow. With no page, all of it."""
    sealed = seals.sealed_rounds(study, viewer)
    query = (
        select(Event.created_at, Event.action, Rater.name, Round.name, Event.details)
        .outerjoin(Rater, Rater.id == Event.rater_id)
        .outerjoin(Round, Round.id == Event.round_id)
        .where(Round.id.is_(None) | Round.name.not_in(sealed) | Event.action.in_(OPEN_ACTIONS))
        .order_by(Event.id.desc())
    )
    if round_name is not None:
        query = query.where(Round.name == round_name)
    if page is not None:
        query = query.offset(min(max(page - 1, 0) * PAGE_SIZE, MAX_INTEGER)).limit(PAGE_SIZE + 1)
    with study.reading() as session:
        lines = [LogLine(*row) for row in session.execute(query)]
    return (lines, False) if page is None else (lines[:PAGE_SIZE], len(lines) > PAGE_SIZE)


def record_look(study: Study, what: str, round_name: str | None = None) -> None:
    """Note that the command line, which no seal can bind, showed labels of a round still open."""
    with study.writing() as session:
        for round_ in open_rounds(session):
            if round_name in (None, round_.name):
                record(session, "look", None, round_, at=what)
