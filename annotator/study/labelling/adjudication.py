"""Disagreements and flags, and the rulings that settle them. No label is ever changed here."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, func, select, union
from sqlalchemy.orm import Session

from annotator.errors import Conflict, Missing, StudyError
from annotator.store.columns import now, storable
from annotator.store.database import Study
from annotator.store.models import (
    CURRENT_LABEL,
    Assignment,
    Draw,
    Item,
    Judgment,
    Label,
    Rater,
    Round,
    Ruling,
)
from annotator.study.blinding import seals
from annotator.study.events import record
from annotator.study.lookups import (
    find_round,
    require_label,
    require_open,
    require_short,
    scheme_of,
)
from annotator.study.raters.ratings import ensure_rater
from annotator.study.raters.roles import Person, participants
from labels.schemes import Scheme

# What an adjudicator can say of a disagreement, by the name that is stored.
WHY_DIFFERED = {"slip": "A slip", "unclear-guide": "An unclear guide", "hard-case": "A hard case"}
# Databases limit the parameters of a statement.
CASES_AT_ONCE = 10_000


@dataclass(frozen=True, slots=True)
class Opinion:
    """A person's label or a judge's verdict, without the name."""

    label: str
    note: str
    tags: tuple[str, ...] = ()
    detail: str = ""
    origin: str = ""
    correct_value: float | None = None
    correct_entry: str = ""


@dataclass(frozen=True, slots=True)
class QueueEntry:
    """`cause` is disagreement, flag or check. `stale`: a label has changed since the ruling."""

    id: str
    round: str
    # The item's id in exports.
    name: str
    cause: str
    labels: tuple[str, ...]
    ruling: str | None
    stale: bool
    open: bool
    why_differed: str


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


@dataclass(slots=True)
class CaseState:
    """People's current labels and flags on an item, and its latest ruling."""

    labels: dict[str, Opinion] = field(default_factory=dict)
    flags: list[tuple[datetime, str]] = field(default_factory=list)
    ruling: Ruling | None = None

    @property
    def stale(self) -> bool:
        if self.ruling is None:
            return False
        # A rater who came later unsettles the ruling only by differing from it.
        basis, ruled = dict(self.ruling.basis), self.ruling.label
        return any(said.label != basis.get(name, ruled) for name, said in self.labels.items())


def adjudication_queue(
    study: Study, person: Person | None, round_name: str | None = None
) -> list[QueueEntry]:
    """Open and settled cases in the order of labelling, in one round or all that are not sealed."""
    if round_name is None:
        sealed = seals.sealed_rounds(study, person)
    else:
        seals.require_unsealed(study, person, round_name)
    with study.reading() as session:
        if round_name is None:
            every = select(Round).where(Round.name.not_in(sealed)).order_by(Round.id)
            rounds = list(session.scalars(every))
        else:
            rounds = [find_round(session, round_name)]
        return [entry for round_ in rounds for entry in queue_of(session, round_)]


def queue_of(session: Session, round_: Round) -> list[QueueEntry]:
    scope = (Item.round_id == round_.id) & _may_be_a_case(round_)
    items = select(Item.id, Item.token, Item.name, Draw.lot).join(Draw)
    rows = session.execute(items.where(scope).order_by(Item.position)).all()
    # The scope goes through every label of the round, so the store works it out only once.
    found: dict[int, CaseState] = {}
    for start in range(0, len(rows), CASES_AT_ONCE):
        some = [row.id for row in rows[start : start + CASES_AT_ONCE]]
        found |= standings(session, Item.id.in_(some))
    quorum = _quorum(session, round_)
    entries = (
        _entry(round_, token, name, lot, found[item_id], quorum)
        for item_id, token, name, lot in rows
        if item_id in found
    )
    return [entry for entry in entries if entry]


def _may_be_a_case(round_: Round) -> ColumnElement[bool]:
    """Most items are agreed on, and their labels need not be loaded."""
    assigned = select(Assignment.item_id).where(Assignment.round_id == round_.id)
    labelled = assigned.join(Label, CURRENT_LABEL).where(Label.counts).group_by(Assignment.item_id)
    return Item.id.in_(
        union(
            labelled.having(func.min(Label.label) != func.max(Label.label)),
            assigned.where(Assignment.flagged_at.is_not(None)),
            select(Ruling.item_id),
            select(Draw.item_id).where(Draw.lot < round_.check_share),
        )
    )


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


def count_differences(queue: Iterable[QueueEntry]) -> dict[str, int]:
    """How many of the standing rulings give each of WHY_DIFFERED; empty if none gives any."""
    counts = Counter(entry.why_differed for entry in queue if entry.why_differed)
    return {why: counts[why] for why in WHY_DIFFERED} if counts else {}


def store_ruling(
    study: Study,
    round_name: str,
    item_name: str,
    rater_name: str,
    label: str,
    *,
    reason: str = "",
    why_differed: str = "",
    created_at: datetime | None = None,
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
        _store(session, round_, item, standing, rater, Ruling(**given, created_at=created_at))
        return True


def find_case(
    study: Study, session: Session, person: Person, case_id: str
) -> tuple[Item, Round, CaseState, QueueEntry]:
    query = select(Item, Round, Draw.lot).join(Round, Round.id == Item.round_id).join(Draw)
    if row := session.execute(query.where(Item.token == case_id)).first():
        item, round_, lot = row
        seals.require_unsealed(study, person, round_.name)
        standing = standings(session, Item.id == item.id)[item.id]
        if entry := _entry(round_, item.token, item.name, lot, standing, _quorum(session, round_)):
            return item, round_, standing, entry
    raise Missing("That item is not in the queue. Its raters may have come to agree.")


def standings(session: Session, scope: ColumnElement[bool]) -> defaultdict[int, CaseState]:
    found: defaultdict[int, CaseState] = defaultdict(CaseState)
    said = (Label.counts, *(getattr(Label, each.name) for each in fields(Opinion)))
    rows = session.execute(
        select(Item.id, Rater.name, Assignment.flagged_at, Assignment.flag_note, *said)
        .join(Assignment, Assignment.item_id == Item.id)
        .join(Rater, Rater.id == Assignment.rater_id)
        .outerjoin(Label, CURRENT_LABEL)
        .where(scope, Rater.kind == "person", ~Item.practice)
    )
    for item_id, name, flagged_at, flag_note, counts, label, note, tags, *more in rows:
        if counts:
            found[item_id].labels[name] = Opinion(label, note, tuple(tags), *more)
        if flagged_at:
            found[item_id].flags.append((flagged_at, flag_note))
    for ruling in session.scalars(select(Ruling).join(Item).where(scope).order_by(Ruling.id)):
        found[ruling.item_id].ruling = ruling
    return found


def _quorum(session: Session, round_: Round) -> int:
    """The labels that make an item agreed: two, unless the round gives it only one rater."""
    return 2 if (round_.design["raters"] or len(participants(session, round_))) > 1 else 1


def _entry(
    round_: Round, token: str, name: str, lot: float, standing: CaseState, quorum: int
) -> QueueEntry | None:
    labels = tuple(sorted(opinion.label for opinion in standing.labels.values()))
    ruling = standing.ruling
    if len(set(labels)) > 1:
        cause = "disagreement"
    elif standing.flags:
        cause = "flag"
    elif ruling or (len(labels) >= quorum and lot < round_.check_share):
        cause = "check"
    else:
        return None
    stale = standing.stale
    is_open = not ruling or stale or any(at > ruling.created_at for at, _ in standing.flags)
    ruled, why = (ruling.label, ruling.why_differed) if ruling else (None, "")
    return QueueEntry(token, round_.name, name, cause, labels, ruled, stale, is_open, why)


def _store(
    session: Session, round_: Round, item: Item, standing: CaseState, rater: Rater, ruling: Ruling
) -> None:
    require_label(require_open(round_), ruling.label)
    if ruling.why_differed and ruling.why_differed not in WHY_DIFFERED:
        raise StudyError(f"Why people differed is one of: {', '.join(WHY_DIFFERED)}.")
    ruling.item_id, ruling.rater_id = item.id, rater.id
    ruling.basis = sorted([name, said.label] for name, said in standing.labels.items())
    ruling.own, ruling.created_at = rater.name in standing.labels, ruling.created_at or now()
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
