"""How carefully each person labels a round. Every figure is of their first pass."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.store.database import Study
from annotator.store.models import Assignment, Item, Label, Rater, Round, Ruling
from annotator.study.blinding import seals
from annotator.study.lookups import find_round
from annotator.study.raters.roles import Person

# An answer is quick under this many seconds, or under this part of the round's median if longer.
QUICK_SECONDS = 2.0
QUICK_PART = 0.25


@dataclass(frozen=True, slots=True)
class Rate:
    """So many of so many, with the exact 95% interval.

    >>> str(Rate.of([True, True, False]))
    '2 of 3 (9% to 99%)'
    """

    hits: int
    trials: int
    low: float
    high: float

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Rate":
        # It loads pandas, which the server does without.
        from labels.stats import clopper_pearson

        counts = Counter(outcomes)
        found = clopper_pearson(counts[True], counts.total())
        return cls(counts[True], counts.total(), found.low or 0.0, found.high or 1.0)

    def __str__(self) -> str:
        interval = f"({self.low:.0%} to {self.high:.0%})"
        return f"{self.hits:,} of {self.trials:,} {interval}" if self.trials else "–"


@dataclass(frozen=True, slots=True)
class Drift:
    """One measure in the first and in the second half of a person's labels."""

    # agreement, quick, or a label's name.
    measure: str
    early: Rate
    late: Rate

    @property
    def clear(self) -> bool:
        return self.early.low > self.late.high or self.late.low > self.early.high


@dataclass(frozen=True, slots=True)
class RaterQuality:
    name: str
    labels: int
    practice: Rate
    repeats: Rate
    rulings: Rate
    # With the ruling, or else with the other people where those are of one mind.
    agreement: Rate
    quick: Rate
    # What they gave, what the practice answer, the ruling or the others gave, and how often.
    confusions: tuple[tuple[str, str, int], ...]
    drift: tuple[Drift, ...]

    @property
    def drifts(self) -> bool:
        """Agreement is left out: it also falls when it is the others who drift."""
        return any(each.clear and each.measure != "agreement" for each in self.drift)


@dataclass(frozen=True, slots=True)
class RoundQuality:
    raters: list[RaterQuality]
    quick_below: float


class FirstPass(NamedTuple):
    rater: str
    item_id: int
    label: str
    seconds: float | None
    counts: bool
    repeat: int
    # Of a practice item.
    answer: str | None


def round_quality(study: Study, viewer: Person | None, round_name: str) -> RoundQuality:
    seals.require_unsealed(study, viewer, round_name)
    with study.reading() as session:
        round_ = find_round(session, round_name)
        passes, rulings = _first_passes(session, round_), _rulings(session, round_)
    times = [one.seconds for one in passes if one.counts and one.seconds is not None]
    quick_below = max(QUICK_SECONDS, QUICK_PART * median(times or [0]))
    by_rater: defaultdict[str, list[FirstPass]] = defaultdict(list)
    by_item: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for one in passes:
        by_rater[one.rater].append(one)
        if one.counts:
            by_item[one.item_id][one.rater] = one.label
    raters = []
    for name, theirs in sorted(by_rater.items()):
        # Nobody is measured against their own ruling.
        ruled = {item: label for item, (label, by) in rulings.items() if by != name}
        expected = _unanimous(name, theirs, by_item) | ruled
        raters.append(_quality(name, theirs, ruled, expected, quick_below))
    return RoundQuality(raters, quick_below)


def _unanimous(
    name: str, theirs: Sequence[FirstPass], by_item: dict[int, dict[str, str]]
) -> dict[int, str]:
    others = {
        one.item_id: {label for rater, label in by_item[one.item_id].items() if rater != name}
        for one in theirs
    }
    return {item_id: min(said) for item_id, said in others.items() if len(said) == 1}


def _quality(
    name: str,
    theirs: Sequence[FirstPass],
    ruled: dict[int, str],
    expected: dict[int, str],
    quick_below: float,
) -> RaterQuality:
    def agreeing(part: Sequence[FirstPass], right: dict[int, str]) -> Rate:
        return Rate.of(one.label == right[one.item_id] for one in part if one.item_id in right)

    def quick(part: Sequence[FirstPass]) -> Rate:
        return Rate.of(one.seconds < quick_below for one in part if one.seconds is not None)

    counted = [one for one in theirs if one.counts]
    answers = {one.item_id: one.answer for one in theirs if one.answer}
    originals = {one.item_id: one.label for one in theirs if not one.repeat}
    right = expected | answers
    pairs = Counter((one.label, right.get(one.item_id)) for one in theirs if not one.repeat)
    halves = counted[: len(counted) // 2], counted[len(counted) // 2 :]
    drift = [
        Drift("agreement", *(agreeing(half, expected) for half in halves)),
        Drift("quick", *map(quick, halves)),
        *(
            Drift(label, *(Rate.of(one.label == label for one in half) for half in halves))
            for label in sorted({one.label for one in counted})
        ),
    ]
    return RaterQuality(
        name=name,
        labels=len(counted),
        practice=agreeing(theirs, answers),
        repeats=agreeing([one for one in theirs if one.repeat], originals),
        rulings=agreeing(counted, ruled),
        agreement=agreeing(counted, expected),
        quick=quick(counted),
        confusions=tuple((a, b, n) for (a, b), n in pairs.most_common() if b and a != b),
        drift=tuple(each for each in drift if each.early.trials and each.late.trials),
    )


def _first_passes(session: Session, round_: Round) -> list[FirstPass]:
    """In the order in which they were given."""
    query = (
        select(Rater.name, Item.id, Label.label, Label.seconds, Label.counts)
        .add_columns(Assignment.repeat, Item.answer)
        .join_from(Assignment, Label, Label.assignment_id == Assignment.id)
        .join(Item, Item.id == Assignment.item_id)
        .join(Rater, Rater.id == Assignment.rater_id)
        .where(Assignment.round_id == round_.id, Label.revision == 1, Rater.kind == "person")
        .order_by(Label.created_at, Label.id)
    )
    return [FirstPass(*row) for row in session.execute(query)]


def _rulings(session: Session, round_: Round) -> dict[int, tuple[str, str]]:
    """Each item's latest ruling, and who gave it."""
    query = select(Ruling.item_id, Ruling.label, Rater.name).join(Item).join(Rater)
    rows = session.execute(query.where(Item.round_id == round_.id).order_by(Ruling.id))
    return {item_id: (label, name) for item_id, label, name in rows}
