"""Decides which round each imported item belongs to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.models import Item, Round, Submission
from annotator.study.exchange.item_files import GivenItem
from annotator.study.lookups import clean_name
from annotator.study.rounds import Protocol, plan_round
from labels.tables.table import Table

# The round of items whose files name none. It takes a name when a later file gives one.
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
        _name_unnamed_round(session, items)
    if all(item.round for item in items):
        return
    homes = defaultdict(set)
    for item_id, name in session.execute(select(Item.name, Round.name).join(Round)):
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


def _name_unnamed_round(session: Session, items: Sequence[GivenItem]) -> None:
    unnamed = session.scalar(select(Round).filter_by(name=UNNAMED_ROUND, imported=True))
    if unnamed is None:
        return
    held = set(session.scalars(select(Item.name).filter_by(round_id=unnamed.id)))
    names = {item.round for item in items if item.round and item.id in held}
    names -= set(session.scalars(select(Round.name)))
    if len(names) > 1:
        raise StudyError(
            f"These items are in the round {UNNAMED_ROUND!r} already, and the files put them in "
            f"{' and '.join(sorted(names))}. Import all the files together into a new study."
        )
    for name in names:
        unnamed.name = plan_round(session, name, Protocol(), 0).name
        session.flush()
