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
from annotator.store.models import Draw, Item, Json, Round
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
ITEM_COLUMNS = (
    "snapshot",
    "submission_id",
    "claim_id",
    "criterion",
    "practice",
    "answer",
    "explanation",
)
DRAW_COLUMNS = ("stratum", "stratum_size", "weight", "split", "facts")


@dataclass(frozen=True, slots=True)
class NewItem:
    """`snapshot` is what the screen shows, so it must be blind. `name` is its id in exports."""

    snapshot: Json | Encoded
    name: str | None = None
    submission_id: int | None = None
    claim_id: int | None = None
    criterion: str | None = None
    stratum: str | None = None
    stratum_size: int | None = None
    weight: float | None = None
    split: str | None = None
    # Anything else that the lead and the report may know, and an annotator may not.
    facts: Json = field(default_factory=dict)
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
    with study.writing() as session:
        round_ = plan_round(session, name, protocol, seed)
        round_.subject, round_.scheme, round_.imported = subject, stored_scheme(scheme), imported
        round_.design = {**(design or {}), **round_.design}
        round_.size = round_.second_size = 0
        round_.practice = sum(item.practice for item in items)
        if imported or all(item.answer for item in items if item.practice):
            round_.opened_at = now()
        session.add(round_)
        session.flush()
        ensure_guide(session, scheme, guide)
        ids = add_items(session, round_, items, chance)
        stated = {key: getattr(protocol, key) for key in STATED}
        stated = {key: value for key, value in stated.items() if value is not None}
        action = "import" if imported else "draw"
        record(session, action, by, round_, items=len(items), seed=seed, **stated)
        return ids


def add_items(
    session: Session, round_: Round, items: Sequence[NewItem], chance: random.Random | None = None
) -> dict[str, int]:
    """Put items at the end of a round, with its overlap. A new submission gets second ratings."""
    after, raters = round_.size, round_.design["raters"]
    chance = chance or random.Random(f"round {round_.seed} after {after}")
    names = _item_names(round_.name, items, after)
    known = set(
        session.scalars(select(Item.submission_id).filter_by(round_id=round_.id).distinct())
    )
    second = _second_subset(items, round_.design["second"], chance)
    second = {place for place in second if items[place].submission_id not in known}
    rows: list[Json] = []
    for place, item in enumerate(items):
        _validate(round_, item)
        slots = raters and raters + (place in second and not round_.second_rater_id)
        rows.append(
            {column: getattr(item, column) for column in ITEM_COLUMNS}
            | {"round_id": round_.id, "name": names[place], "position": after + place + 1}
            | {"slots": None if item.practice else slots, "second": place in second}
        )
    session.connection().execute(insert(Item), rows)
    stored = select(Item.id).filter_by(round_id=round_.id).order_by(Item.position)
    ids = session.scalars(stored.where(Item.position > after)).all()
    draws = [
        {column: getattr(item, column) for column in DRAW_COLUMNS}
        | {"item_id": item_id, "lot": chance.random()}
        for item_id, item in zip(ids, items, strict=True)
    ]
    session.connection().execute(insert(Draw), draws)
    round_.size += len(items)
    round_.second_size += len(second)
    if raters:
        round_.free_slots = (round_.free_slots or 0) + sum(row["slots"] or 0 for row in rows)
    return dict(zip(names, ids, strict=True))


def free_round_name(study: Study, stem: str) -> str:
    with study.reading() as session:
        return free_name(stem, session.scalars(select(Round.name)))


def _item_names(round_name: str, items: Sequence[NewItem], after: int) -> list[str]:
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
