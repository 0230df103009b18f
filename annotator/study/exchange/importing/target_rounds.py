"""Decides which round each imported item belongs to."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.models import Assignment, Item, Rater, Round, Submission, Workload
from annotator.study.exchange.importing.item_files import GivenItem
from annotator.study.lookups import clean_name, items_called, require_open
from annotator.study.rounds.protocols import Protocol, plan_round
from labels.io import Table

# The round of items whose files name none. It gives way when a later file names theirs.
UNNAMED_ROUND = "imported"


def with_ids(session: Session, table: Table, forced: str | None) -> Table:
    """Labels on criteria may name the submission and the criterion in place of an id."""
    if "id" in table:
        return table
    query = select(Submission.name, Item.criterion, Round.name, Item.name).select_from(Item)
    drawn = defaultdict(list)
    for submission, criterion, *item in session.execute(query.join(Submission).join(Round)):
        if forced in (None, item[0]):
            drawn[submission, criterion].append(item)
    found = []
    for row, *key in zip(
        table.frame.index, table.names("submission"), table.names("criterion"), strict=True
    ):
        matches = drawn[key[0], key[1]]
        if len(matches) != 1:
            where = (
                "several rounds. Name one with --round"
                if matches
                else "no such round. Draw it first, or remove the row"
            )
            raise table.error(row, f"the criterion {key[1]!r} of {key[0]!r} is in {where}.")
        found += matches
    rounds, ids = zip(*found, strict=True)
    return replace(table, frame=table.frame.assign(id=list(ids), round=list(rounds)))


def place_items(session: Session, items: Sequence[GivenItem], forced: str | None) -> None:
    """Set every item's round: `forced`, else its file's, else the one that has its id already."""
    existing = set(session.scalars(select(Round.name)))
    spellings = {name.casefold(): name for name in sorted(existing)}
    for item in items:
        if name := forced or item.round:
            name = clean_name(name, "round")
            item.round = name if name in existing else spellings.setdefault(name.casefold(), name)
    if not forced:
        _name_unnamed_items(session, items)
    if all(item.round for item in items):
        return
    homes = defaultdict(set)
    for name, item_id in items_called(session, {item.id for item in items}):
        homes[item_id].add(name)
    for item in items:
        if item.round:
            homes[item.id].add(item.round)
    for item in items:
        if item.round is None:
            if len(homes[item.id]) > 1:
                raise StudyError(
                    f"{item.source}: the id {item.id!r} is in the rounds "
                    f"{' and '.join(sorted(homes[item.id]))}. Add a round column or give --round."
                )
            item.round = next(iter(homes[item.id]), UNNAMED_ROUND)


def kind_of(name: str, items: Sequence[GivenItem]) -> str:
    words = {name.casefold(), *(item.facts.get("split") for item in items)}
    return "confirmation" if "confirmation" in words else "development"


def _name_unnamed_items(session: Session, items: Sequence[GivenItem]) -> None:
    """Items that came with no round go, with their labels, to the new rounds now named for them."""
    unnamed = session.scalar(select(Round).filter_by(name=UNNAMED_ROUND, imported=True))
    if unnamed is None:
        return
    held = set(session.scalars(select(Item.name).filter_by(round_id=unnamed.id)))
    existing, named = set(session.scalars(select(Round.name))), defaultdict(list)
    for item in items:
        if item.round and item.round not in existing and item.id in held:
            named[item.round].append(item)
    # The largest part keeps the round, and with it the items that no file places.
    for place, name in enumerate(sorted(named, key=lambda name: -len(named[name]))):
        planned = plan_round(session, name, Protocol(kind_of(name, named[name])), unnamed.seed)
        if place:
            _split_off(session, unnamed, planned, {item.id for item in named[name]})
        else:
            unnamed.name, unnamed.kind = planned.name, planned.kind
        session.flush()


def _split_off(session: Session, whole: Round, part: Round, ids: set[str]) -> None:
    begun = (
        select(Rater.name)
        .join(Workload)
        .where(Workload.round_id == whole.id, Rater.role.is_not(None))
    )
    if person := session.scalar(begun.limit(1)):
        raise StudyError(
            f"The files divide the round {UNNAMED_ROUND!r}, but {person} works on it in this "
            f"study. Give --round {UNNAMED_ROUND}, or import all the files into a new study."
        )
    require_open(whole)
    part.subject, part.scheme, part.imported = whole.subject, whole.scheme, True
    part.opened_at, part.size, part.practice, part.second_size = whole.opened_at, 0, 0, 0
    session.add(part)
    session.flush()
    query = select(Item.id, Item.name, Item.practice).filter_by(round_id=whole.id)
    places, whole.size, whole.practice = [], 0, 0
    for key, name, practice in session.execute(query.order_by(Item.position)).all():
        home = part if name in ids else whole
        home.size, home.practice = home.size + 1, home.practice + practice
        places.append({"key": key, "round_id": home.id, "position": home.size})
    session.connection().execute(update(Item).where(Item.id == bindparam("key")), places)
    moved = Assignment.item_id.in_(select(Item.id).filter_by(round_id=part.id))
    session.execute(update(Assignment).where(moved).values(round_id=part.id))
    for round_ in (whole, part):
        _recount_workloads(session, round_)


def _recount_workloads(session: Session, round_: Round) -> None:
    """Imported people hold only items that they have labelled."""
    query = select(Assignment.id, Assignment.rater_id, Assignment.repeat).filter_by(
        round_id=round_.id
    )
    labelled = query.where(Assignment.number.is_not(None)).order_by(Assignment.number)
    done, repeats, numbers = Counter[int](), Counter[int](), []
    for key, rater, repeat in session.execute(labelled):
        done[rater] += 1
        repeats[rater] += bool(repeat)
        numbers.append({"id": key, "number": done[rater]})
    session.execute(update(Assignment), numbers)
    session.execute(delete(Workload).filter_by(round_id=round_.id))
    session.add_all(
        Workload(round_id=round_.id, rater_id=rater, held=count, done=count, repeats=repeats[rater])
        for rater, count in done.items()
    )
