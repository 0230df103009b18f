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
from annotator.store.columns import now
from annotator.store.database import Study
from annotator.store.models import Draw, Item, Rater, Round, StoredPoint
from annotator.study.events import record
from annotator.study.lookups import (
    MAX_INTEGER,
    clean_name,
    free_name,
    named,
    require_label,
    stored_scheme,
)
from annotator.study.raters.roles import Person
from annotator.study.rounds.guides import ensure_guide
from labels.schemes import CLAIMS, Scheme

KINDS = ("development", "confirmation", "triage")
REFERENCES = ("adjudicated", "majority", "agreed")
STATED = ("point", "target", "discrepancy_target", "reference")
MAX_RATERS = 100
# Among the facts of an imported item: its role, discrepancy and rival value, as a file gave them.
CHECKED = "checked"


@dataclass(frozen=True, slots=True)
class NewItem:
    """`snapshot` is what the screen shows, so it must be blind. `name` is its id in exports."""

    snapshot: Mapping[str, Any]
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


@dataclass(frozen=True, slots=True)
class Protocol:
    """How a round is labelled and judged. By default every annotator labels every item."""

    kind: str = "development"
    # People for each item; None for everyone.
    raters: int | None = None
    # So many random items of each submission get one more rater: the one named, or anyone.
    second: int = 0
    second_rater: str | None = None
    # The names of the only people who take part.
    team: tuple[str, ...] = ()
    # Hidden repeats for each person.
    repeats: int = 0
    # The share of agreed items that go to adjudication too.
    check_share: float = 0.0
    # The frozen point, precision target and reference labels of a confirmation round.
    point: str | None = None
    target: float | None = None
    reference: str | None = None
    # The share of discrepancies that it sets out to show are errors.
    discrepancy_target: float | None = None

    def __post_init__(self) -> None:
        problems = (
            ("kind", self.kind not in KINDS, f"A round's kind is one of: {', '.join(KINDS)}."),
            (
                "raters",
                self.raters is not None and not 1 <= self.raters <= MAX_RATERS,
                f"An item can have 1 to {MAX_RATERS} raters.",
            ),
            (
                "repeats",
                not (0 <= self.repeats <= MAX_INTEGER and 0 <= self.second <= MAX_INTEGER),
                "The numbers of repeats and of second ratings are 0 or more, and within reason.",
            ),
            (
                "second",
                self.second_rater and not self.second,
                "Say how many items of each submission the second rater labels.",
            ),
            (
                "check_share",
                not 0 <= self.check_share <= 1,
                "The share of agreed items to check is between 0 and 1.",
            ),
            (
                "target",
                self.target is not None and not 0 < self.target < 1,
                "A precision target is between 0 and 1, such as 0.9.",
            ),
            (
                "discrepancy_target",
                self.discrepancy_target is not None and not 0 < self.discrepancy_target < 1,
                "A target for discrepancies is between 0 and 1, such as 0.8.",
            ),
        )
        for argument, found, message in problems:
            if found:
                raise StudyError(message, argument)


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


def plan_round(session: Session, name: str, protocol: Protocol, seed: int) -> Round:
    """Check a name and a protocol against the study. The round returned is not yet stored."""
    name = clean_name(name, "round")
    if "/" in name or "\\" in name or not name.strip("."):
        raise StudyError(
            "A round's name is part of addresses, so it needs a word and no slash.", "name"
        )
    if session.scalar(select(Round.id).filter_by(name=name)):
        raise StudyError(f"There is already a round called {name!r}. Choose another name.", "name")
    round_ = plan_protocol(session, protocol, seed)
    round_.name = name
    return round_


def plan_protocol(session: Session, protocol: Protocol, seed: int) -> Round:
    if not 0 <= seed <= MAX_INTEGER:
        raise StudyError(f"A seed is a whole number from 0 to {MAX_INTEGER}.")
    second = annotator_id(session, protocol.second_rater) if protocol.second_rater else None
    team = {annotator_id(session, member) for member in protocol.team}
    raters = protocol.raters or (1 if protocol.second else None)
    needed = (raters or 1) + bool(protocol.second and not second)
    if team and len(team - {second}) < needed:
        raise StudyError(
            f"This overlap needs {needed} people in the team. Name more of them.", "team"
        )
    reference = protocol.reference
    if reference is not None and reference not in REFERENCES:
        reference = _reference_rater(session, reference)
    return Round(
        kind=protocol.kind,
        design={
            "raters": raters,
            "second": protocol.second,
            "discrepancy_target": protocol.discrepancy_target,
        },
        seed=seed,
        repeats=protocol.repeats,
        team=sorted(team | ({second} if second else set())) if team else None,
        second_rater_id=second,
        check_share=protocol.check_share,
        point_id=named(session, StoredPoint, protocol.point).id if protocol.point else None,
        precision_target=protocol.target,
        reference=reference,
    )


def annotator_id(session: Session, name: str) -> int:
    rater: Rater = named(session, Rater, name)
    if not (rater.annotates and rater.active):
        raise StudyError(f"{name!r} is not an active annotator. Invite them as one first.")
    return rater.id


def _reference_rater(session: Session, name: str) -> str:
    if session.scalar(select(Rater.id).filter_by(name=name, kind="person")) is None:
        raise StudyError(
            f"The reference labels are {', '.join(REFERENCES)}, or those of a person in the "
            f"study, and {name!r} is none of these."
        )
    return name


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
            "snapshot": dict(item.snapshot),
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
