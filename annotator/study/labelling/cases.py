"""Which items need an adjudicator: disagreements, flags and spot checks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from datetime import datetime

from sqlalchemy import ColumnElement, func, select, union
from sqlalchemy.orm import Session

from annotator.errors import Missing
from annotator.store.database import Study
from annotator.store.models import (
    CURRENT_LABEL,
    Assignment,
    Draw,
    Item,
    Label,
    Rater,
    Round,
    Ruling,
)
from annotator.study.blinding import seals
from annotator.study.lookups import (
    in_batches,
)
from annotator.study.raters.roles import Person, participants

# What an adjudicator can say of a disagreement, by the name that is stored.
WHY_DIFFERED = {"slip": "A slip", "unclear-guide": "An unclear guide", "hard-case": "A hard case"}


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
    rounds = seals.unsealed_rounds(study, person, round_name)
    with study.reading() as session:
        return [entry for round_ in rounds for entry in queue_of(session, round_)]


def queue_of(session: Session, round_: Round) -> list[QueueEntry]:
    scope = (Item.round_id == round_.id) & _may_be_a_case(round_)
    items = select(Item.id, Item.token, Item.name, Draw.lot).join(Draw)
    rows = session.execute(items.where(scope).order_by(Item.position)).all()
    # The scope goes through every label of the round, so the store works it out only once.
    found: dict[int, CaseState] = {}
    for some in in_batches([row.id for row in rows]):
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


def count_differences(queue: Iterable[QueueEntry]) -> dict[str, int]:
    """How many of the standing rulings give each of WHY_DIFFERED; empty if none gives any."""
    counts = Counter(entry.why_differed for entry in queue if entry.why_differed)
    return {why: counts[why] for why in WHY_DIFFERED} if counts else {}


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
