"""Stores imported items. A later file can add to what is known of one, and never change it."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Draw, Item, Round
from annotator.study.events import record
from annotator.study.exchange.columns import DRAWN
from annotator.study.exchange.importing.item_files import SHOWN, GivenItem
from annotator.study.exchange.importing.owners import Owners
from annotator.study.exchange.importing.screens import imported_snapshot
from annotator.study.exchange.importing.target_rounds import kind_of
from annotator.study.lookups import find_round, items_called, require_open
from annotator.study.raters.roles import Person
from annotator.study.rounds.given_items import CHECKED, NewItem, add_items, create_round
from annotator.study.rounds.protocols import Protocol
from labels.io import FINDINGS

Json = dict[Any, Any]

NO_OWNER = {"submission_id": None, "claim_id": None}


def store_items(
    study: Study, items: Iterable[GivenItem], warnings: list[str], by: Person | None
) -> int:
    """Add the items that are new, and return how many those were."""
    rounds: dict[str, dict[str, GivenItem]] = defaultdict(dict)
    for item in items:
        merged = rounds[str(item.round)].setdefault(item.id, replace(item, facts={}))
        merged.absorb(item.facts, item.source)
    with study.writing() as session:
        return sum(
            _store_round(study, session, name, list(own.values()), warnings, by)
            for name, own in rounds.items()
        )


def _store_round(
    study: Study,
    session: Session,
    name: str,
    items: list[GivenItem],
    warnings: list[str],
    by: Person | None,
) -> int:
    round_ = session.scalar(select(Round).filter_by(name=name))
    known = items_called(session, {item.id for item in items}) if round_ else set()
    new = [item for item in items if (name, item.id) not in known]
    is_new = round_ is None
    if round_ is None:
        blanks = [NewItem({}, item.id, practice=bool(item.facts.get("practice"))) for item in new]
        create_round(study, name, blanks, Protocol(kind_of(name, new)), imported=True, by=by)
        round_ = find_round(session, name)
    elif not round_.imported:
        for item in new:
            raise StudyError(
                f"{item.source}: round {name!r} was drawn in this study and has no item "
                f"{item.id!r}. Correct the id, or import new items under another --round."
            )
        return 0
    elif new:
        shuffled = random.Random(f"order {round_.seed} {round_.size}").sample(new, len(new))
        add_items(session, require_open(round_), [NewItem({}, item.id) for item in shuffled])
    if (described := _describe(session, round_, items, warnings)) and not is_new:
        record(session, "import", by, round_, items=len(new), described=described - len(new))
    return len(new)


def _describe(
    session: Session, round_: Round, items: Sequence[GivenItem], warnings: list[str]
) -> int:
    """Give each item the facts that it lacks, and return how many did lack some."""
    drawn = (getattr(Draw, name) for name in DRAWN)
    query = select(Item.name, Item.id, Item.practice, Draw.facts, *drawn).join(Draw)
    stored = {name: row for name, *row in session.execute(query.where(Item.round_id == round_.id))}
    owners = Owners(session, round_)
    changed, late = {}, 0
    for item in items:
        key, practice, facts, *draw = stored[item.id]
        late += bool(item.facts.pop("practice", False)) and not practice
        known = facts.get("given", {}) | dict(zip(DRAWN, draw, strict=True)) | owners.facts[key]
        known |= facts.get(CHECKED, {})
        known = {name: value for name, value in known.items() if value is not None}
        item.absorb(known, "the study")
        if item.facts != known or "given" not in facts:
            changed[key] = item.facts
    if changed:
        require_open(round_)
        _store_facts(session, changed, owners.attach(changed))
    shown = any(name in facts for facts in changed.values() for name in SHOWN)
    readable = shown or any(facts.get("given") for _, _, facts, *_ in stored.values())
    # Nobody is asked about items that have no text.
    round_.team = round_.team or (None if readable else [])
    if late:
        warnings.append(
            f"{late} practice items came after round {round_.name!r} was made, so they are "
            "ordinary items. To keep them as practice, import all files together into a new study."
        )
    return len(changed)


def _only(facts: Json, names: Iterable[str]) -> Json:
    return {name: facts[name] for name in names if name in facts}


def _store_facts(session: Session, items: dict[int, Json], owners: dict[int, Json]) -> None:
    screens = [
        {"key": key, "snapshot": imported_snapshot(facts), **owners.get(key, NO_OWNER)}
        for key, facts in items.items()
    ]
    draws = [
        {"key": key, "facts": {"given": _only(facts, SHOWN), CHECKED: _only(facts, FINDINGS)}}
        | {name: facts.get(name) for name in DRAWN}
        for key, facts in items.items()
    ]
    session.connection().execute(update(Item).where(Item.id == bindparam("key")), screens)
    session.connection().execute(update(Draw).where(Draw.item_id == bindparam("key")), draws)
