"""Makes a round from given items. Sampling, imports, judge rounds and triage all come here."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.columns import Encoded, now
from annotator.store.database import Study
from annotator.store.models import Draw, Item, Round
from annotator.study.events import record
from annotator.study.lookups import (
    free_name,
    require_label,
    stored_scheme,
)
from annotator.study.raters.roles import Person
from annotator.study.rounds.guides import ensure_guide
from annotator.study.rounds.protocols import Protocol, plan_round
from labels.schemes import CLAIMS, Scheme

STATED = ("point", "target", "discrepancy_target", "reference")
# Among the facts of an imported item: its role, discrepancy and rival value, as a file gave them.
CHECKED = "checked"


@dataclass(frozen=True, slots=True)
class NewItem:
    """`snapshot` is what the screen shows, so it must be blind. `name` is its id in exports."""

    snapshot: Mapping[str, Any] | Encoded
    name: str | None = None
    submission_id: int | None = None
    claim_id: int | None = None
    criterion: str | None = None
    stratum: str | None = None
    stratum_size: int | None = None
    weight: float | None = None
    split: str | None = None
    # Anything else that the lead and the report may know, and an annotator may not.
    facts: Mapping[str, Any] = field(default_factory=dict)
    practice: bool = False
    answer: str | None = None
    explanation: str = ""


def create_round(
    study: Study,
    name: str,
    items: Sequence[NewItem],
    protocol: Protocol | None = None,
    *,
    scheme: Scheme = CLAIMS,
    subject: str = "claim",
    guide: str | None = None,
    design: Mapping[str, Any] | None = None,
    seed: int = 0,
    shuffle: bool = True,
    imported: bool = False,
    by: Person | None = None,
) -> dict[str, int]:
    """Store a round whole or not at all, and return its items' ids by name.

    Practice items come first. Unless `imported`, the round waits until they all have an answer.
    `guide` is used if the scheme has none yet, and `design` is kept for the methods paragraph.
    """
    protocol = protocol or Protocol()
    chance = random.Random(f"round {seed}")
    items = chance.sample(items, len(items)) if shuffle else list(items)
    items.sort(key=lambda item: not item.practice)
    second = _second_subset(items, protocol.second, chance)
    with study.writing() as session:
        round_ = plan_round(session, name, protocol, seed)
        names = _item_names(round_.name, items)
        round_.subject, round_.scheme, round_.imported = subject, stored_scheme(scheme), imported
        round_.design = {**(design or {}), **round_.design}
        round_.size, round_.second_size = len(items), len(second)
        round_.practice = sum(item.practice for item in items)
        slots = [_slots(item, n in second, protocol) for n, item in enumerate(items)]
        if round_.design["raters"] is not None:
            round_.free_slots = sum(filter(None, slots))
        if imported or all(item.answer for item in items if item.practice):
            round_.opened_at = now()
        for item in items:
            _validate(round_, item)
        session.add(round_)
        session.flush()
        ensure_guide(session, scheme, guide)
        ids = _insert_items(session, round_, items, names, slots, second, chance)
        stated = {key: getattr(protocol, key) for key in STATED}
        stated = {key: value for key, value in stated.items() if value is not None}
        action = "import" if imported else "draw"
        record(session, action, by, round_, items=len(items), seed=seed, **stated)
        return dict(zip(names, ids, strict=True))


def add_items(session: Session, round_: Round, items: Sequence[NewItem]) -> None:
    """Put items at the end of a round, with its overlap. A new submission gets second ratings."""
    chance = random.Random(f"round {round_.seed} after {round_.size}")
    known = set(session.scalars(select(Item.submission_id).filter_by(round_id=round_.id)))
    second = _second_subset(items, round_.design["second"], chance)
    second = {place for place in second if items[place].submission_id not in known}
    raters = round_.design["raters"]
    slots = [
        raters and raters + (n in second and not round_.second_rater_id) for n in range(len(items))
    ]
    names = _item_names(round_.name, items, round_.size)
    _insert_items(session, round_, items, names, slots, second, chance, round_.size)
    round_.size += len(items)
    round_.second_size += len(second)
    if raters:
        round_.free_slots = (round_.free_slots or 0) + sum(slots)


def free_round_name(study: Study, stem: str) -> str:
    with study.reading() as session:
        return free_name(stem, session.scalars(select(Round.name)))


def _item_names(round_name: str, items: Sequence[NewItem], after: int = 0) -> list[str]:
    if not items:
        raise StudyError("A round needs at least one item, and none was given.")
    width = max(3, len(str(after + len(items))))
    names = [item.name or f"{round_name}-{n:0{width}}" for n, item in enumerate(items, after + 1)]
    [(commonest, times)] = Counter(names).most_common(1)
    if times > 1:
        raise StudyError(f"{times} items have the id {commonest!r}. Give each its own.")
    return names


def _validate(round_: Round, item: NewItem) -> None:
    if item.answer is not None:
        require_label(round_, item.answer)
    if item.weight is not None and not 0 < item.weight < math.inf:
        raise StudyError(f"A weight must be above 0, and item {item.name!r} has {item.weight}.")


def _second_subset(items: Sequence[NewItem], each: int, chance: random.Random) -> set[int]:
    places = defaultdict(list)
    for place, item in enumerate(items):
        if not item.practice:
            places[item.submission_id].append(place)
    return {n for group in places.values() for n in chance.sample(group, min(each, len(group)))}


def _slots(item: NewItem, second: bool, protocol: Protocol) -> int | None:
    if item.practice or not (protocol.raters or protocol.second):
        return None
    return (protocol.raters or 1) + (second and not protocol.second_rater)


def _insert_items(
    session: Session,
    round_: Round,
    items: Sequence[NewItem],
    names: Sequence[str],
    slots: Sequence[int | None],
    second: set[int],
    chance: random.Random,
    after: int = 0,
) -> Sequence[int]:
    rows = [
        {
            "round_id": round_.id,
            "name": names[place],
            "position": after + place + 1,
            "submission_id": item.submission_id,
            "claim_id": item.claim_id,
            "criterion": item.criterion,
            "slots": slots[place],
            "second": place in second,
            "practice": item.practice,
            "answer": item.answer,
            "explanation": item.explanation,
            "snapshot": item.snapshot,
        }
        for place, item in enumerate(items)
    ]
    session.connection().execute(insert(Item), rows)
    stored = select(Item.id).filter_by(round_id=round_.id).order_by(Item.position)
    ids = session.scalars(stored.where(Item.position > after)).all()
    draws = [_draw_row(i, item, chance.random()) for i, item in zip(ids, items, strict=True)]
    session.connection().execute(insert(Draw), draws)
    return ids


def _draw_row(item_id: int, item: NewItem, lot: float) -> dict[str, Any]:
    return {
        "item_id": item_id,
        "stratum": item.stratum,
        "stratum_size": item.stratum_size,
        "weight": item.weight,
        "split": item.split,
        "lot": lot,
        "facts": dict(item.facts),
    }
