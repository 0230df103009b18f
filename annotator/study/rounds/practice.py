"""The lead's answers to a round's practice items. The round opens once each has one."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Missing
from annotator.store.columns import now
from annotator.store.database import Study
from annotator.store.models import Item, Round
from annotator.study.events import record
from annotator.study.lookups import find_round, require_label, require_open, require_short
from annotator.study.raters.roles import Person


@dataclass(frozen=True, slots=True)
class PracticeItem:
    """As blind as the screen, so no seal applies."""

    name: str
    snapshot: dict[str, Any]
    answer: str | None
    explanation: str


def practice_items(study: Study, round_name: str) -> list[PracticeItem]:
    with study.reading() as session:
        round_ = find_round(session, round_name)
        first = (Item.round_id == round_.id) & (Item.position <= round_.practice)
        items = session.scalars(select(Item).where(first).order_by(Item.position))
        return [PracticeItem(i.name, i.snapshot, i.answer, i.explanation) for i in items]


def answer_practice(
    study: Study,
    round_name: str,
    item_name: str,
    label: str,
    explanation: str = "",
    *,
    by: Person | None = None,
) -> int:
    """Set or correct an answer, and return how many practice items still lack one."""
    require_short(explanation=explanation)
    with study.writing() as session:
        round_ = require_open(find_round(session, round_name))
        require_label(round_, label)
        item = _find(session, round_, item_name)
        item.answer, item.explanation = label, explanation
        record(session, "answer", by, round_, item=item.name, label=label)
        left = sum(other.answer is None for other in practice_items(study, round_name))
        if not left and round_.opened_at is None:
            round_.opened_at = now()
        return left


def _find(session: Session, round_: Round, name: str) -> Item:
    item = session.scalar(select(Item).filter_by(round_id=round_.id, name=name, practice=True))
    if item is None:
        raise Missing(f"Round {round_.name!r} has no practice item with the id {name!r}.")
    return item
