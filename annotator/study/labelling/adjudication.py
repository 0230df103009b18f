"""What an adjudicator sees of a case, and the ruling on it. No label is ever changed here."""

import hashlib
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, Missing, StudyError
from annotator.store.columns import storable
from annotator.store.database import Study
from annotator.store.models import (
    Item,
    Judgment,
    Rater,
    Round,
    Ruling,
)
from annotator.study.events import record
from annotator.study.labelling.cases import (
    WHY_DIFFERED,
    CaseState,
    Opinion,
    QueueEntry,
    find_case,
    standings,
)
from annotator.study.lookups import (
    find_round,
    require_label,
    require_open,
    require_short,
    scheme_of,
)
from annotator.study.raters.ratings import ensure_rater
from annotator.study.raters.roles import Person
from labels.schemes import Scheme


@dataclass(frozen=True, slots=True)
class Case:
    """All that an adjudicator sees. `version` goes back to `rule` as `seen`."""

    entry: QueueEntry
    subject: str
    scheme: Scheme
    snapshot: dict[str, Any]
    opinions: tuple[Opinion, ...]
    flags: tuple[str, ...]
    # The judges' verdicts and reasons on a criterion; model-labelled.
    reasons: tuple[Opinion, ...]
    ruling_reason: str
    # One of the labels is the adjudicator's own.
    own: bool
    closed: bool
    version: str


def show_case(study: Study, person: Person, case_id: str) -> Case:
    with study.reading() as session:
        item, round_, standing, entry = find_case(study, session, person, case_id)
        return Case(
            entry=entry,
            subject=round_.subject,
            scheme=scheme_of(round_),
            snapshot=item.snapshot,
            opinions=_nameless(list(standing.labels.values())),
            flags=tuple(sorted(note for _, note in standing.flags)),
            reasons=_judges_reasons(session, item),
            ruling_reason=standing.ruling.reason if standing.ruling else "",
            own=person.name in standing.labels,
            closed=round_.closed_at is not None,
            version=_version(standing),
        )


def rule(
    study: Study,
    person: Person,
    case_id: str,
    label: str,
    *,
    reason: str = "",
    why_differed: str = "",
    seen: str | None = None,
) -> str:
    """Store a ruling beside the labels, and return the case's new version.

    Sending it twice stores it once.
    """
    require_short(reason=reason)
    with study.writing() as session:
        item, round_, standing, entry = find_case(study, session, person, case_id)
        last = standing.ruling
        said = last and (last.rater_id, last.label, last.reason, last.why_differed)
        if said == (person.id, label, storable(reason), why_differed) and not entry.open:
            return _version(standing)
        if seen not in (None, _version(standing)):
            raise Conflict("A label or ruling changed while you had this open. Look at it again.")
        ruling = Ruling(label=label, reason=reason, why_differed=why_differed)
        _store(session, round_, item, standing, session.get_one(Rater, person.id), ruling)
        record(session, "ruling", person, round_, item=item.name, label=label, reason=reason)
        return _version(standing)


def store_ruling(
    study: Study,
    round_name: str,
    item_name: str,
    rater_name: str,
    label: str,
    *,
    reason: str = "",
    why_differed: str = "",
) -> bool:
    """Import a ruling on the labels stored so far. False if the item has had it already."""
    with study.writing() as session:
        round_ = find_round(session, round_name)
        item = session.scalar(select(Item).filter_by(round_id=round_.id, name=item_name))
        if item is None:
            raise Missing(f"Round {round_.name!r} has no item with the id {item_name!r}.")
        rater = ensure_rater(session, rater_name, "person")
        given = {"label": label, "reason": reason}
        # A file without the column repeats a ruling that has it.
        given |= {"why_differed": why_differed} if why_differed else {}
        same = select(Ruling.id).filter_by(item_id=item.id, rater_id=rater.id, **given)
        if session.scalar(same.limit(1)):
            return False
        standing = standings(session, Item.id == item.id)[item.id]
        _store(session, round_, item, standing, rater, Ruling(**given))
        return True


def _store(
    session: Session, round_: Round, item: Item, standing: CaseState, rater: Rater, ruling: Ruling
) -> None:
    require_label(require_open(round_), ruling.label)
    if ruling.why_differed and ruling.why_differed not in WHY_DIFFERED:
        raise StudyError(f"Why people differed is one of: {', '.join(WHY_DIFFERED)}.")
    ruling.item_id, ruling.rater_id = item.id, rater.id
    ruling.basis = sorted([name, said.label] for name, said in standing.labels.items())
    ruling.own = rater.name in standing.labels
    session.add(ruling)
    session.flush()
    standing.ruling = ruling


def _nameless(opinions: list[Opinion]) -> tuple[Opinion, ...]:
    """Ordered by what was said, so that a place on the screen never stands for a rater."""
    return tuple(sorted(opinions, key=lambda said: (said.label, said.note, repr(said))))


def _version(standing: CaseState) -> str:
    state = (_nameless(list(standing.labels.values())), standing.ruling and standing.ruling.id)
    return hashlib.sha256(ascii(state).encode()).hexdigest()[:16]


def _judges_reasons(session: Session, item: Item) -> tuple[Opinion, ...]:
    if item.criterion is None:
        return ()
    about = select(Judgment).filter_by(submission_id=item.submission_id, criterion=item.criterion)
    by_judge: dict[int, Opinion] = {}
    for judgment in session.scalars(about.order_by(Judgment.repeat)):
        # A consensus often has no reason of its own; a repeat that agrees with it does.
        first = by_judge.get(judgment.rater_id)
        if first is None or (not first.note and first.label == judgment.label):
            by_judge[judgment.rater_id] = Opinion(judgment.label, judgment.reason)
    return _nameless(list(by_judge.values()))
