"""Draws a round of claims, or shows what the draw would be."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, StudyError
from annotator.store.database import Study
from annotator.store.models import Rater, Round, StoredClaim, StoredPoint, StoredScore, Submission
from annotator.study.blinding.materials import folder_of
from annotator.study.blinding.snapshots import take_snapshots
from annotator.study.lookups import MAX_INTEGER, named
from annotator.study.raters.roles import Person, takes_part
from annotator.study.rounds.eligibility import eligible_submissions, require_no_open_triage
from annotator.study.rounds.given_items import (
    REFERENCES,
    NewItem,
    Protocol,
    create_round,
    plan_protocol,
    plan_round,
)
from annotator.study.submissions import scores
from annotator.study.submissions.stored_papers import load_entry
from checker.evidence import Entry
from checker.scoring import DEFAULT_SCORER, OperatingPoint, find_scorer
from labels.stats import SPLITS, Stratum, draw_practice, draw_strata, split_halves


@dataclass(frozen=True, slots=True)
class Sampling:
    per_submission: int = 22
    certified_share: float = 0.4
    # None takes the number of earlier rounds, so that each round differs and can be repeated.
    seed: int | None = None
    # The point that divides the strata: the round's frozen one, else this scorer's of this name.
    scorer: str | None = None
    point: str = "strict"
    practice: int = 0
    # Tune and test halves: by "submission", or "alternate".
    split: str | None = None
    # Draw only from these.
    submissions: tuple[str, ...] = ()
    # Draw only from so many random submissions of each agent.
    per_agent: int | None = None

    def __post_init__(self) -> None:
        if self.per_submission < 1 or (self.per_agent is not None and self.per_agent < 1):
            raise StudyError("Draw at least 1 claim a submission, and 1 submission an agent.")
        if not 0 <= self.certified_share <= 1:
            raise StudyError("The certified share is between 0 and 1, such as 0.4.")
        if self.per_submission > MAX_INTEGER or self.practice < 0:
            raise StudyError("The numbers of claims and practice items are out of range.")
        if self.split not in (None, *SPLITS):
            raise StudyError(f"A round is split by one of: {', '.join(SPLITS)}.")


@dataclass(frozen=True, slots=True)
class Plan:
    """A draw. A stratum has a submission, name, weight, and the numbers of its claims."""

    seed: int
    point: OperatingPoint
    strata: tuple[Stratum, ...]
    practice: tuple[tuple[str, int], ...]

    @property
    def items(self) -> int:
        return sum(len(stratum.drawn) for stratum in self.strata)

    @property
    def submissions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(stratum.submission for stratum in self.strata))


def preview_round(
    study: Study, sampling: Sampling | None = None, protocol: Protocol | None = None
) -> Plan:
    """Exactly what `draw_round` would draw. `labels.planning` turns its strata into intervals."""
    sampling, protocol = sampling or Sampling(), protocol or Protocol()
    with study.reading() as session:
        seed = sampling.seed
        if seed is None:
            seed = session.scalar(select(func.count()).select_from(Round)) or 0
        point, version = _strata_point(session, sampling, protocol)
        _require_reference_takes_part(session, plan_protocol(session, protocol, seed))
        chosen = eligible_submissions(
            session, protocol.kind, sampling.submissions, sampling.per_agent, seed
        )
        require_no_open_triage(session, chosen)
        strata = []
        for submission in chosen:
            certified = _certified(session, submission, point, version)
            quota, share = sampling.per_submission, sampling.certified_share
            strata += draw_strata(submission.name, certified, quota, share, seed)
    strata, practice = draw_practice(strata, sampling.practice, seed)
    return Plan(seed, point, tuple(strata), tuple(practice))


def draw_round(
    study: Study,
    name: str,
    sampling: Sampling | None = None,
    protocol: Protocol | None = None,
    *,
    by: Person | None = None,
) -> Plan:
    """Draw and store a round, with a snapshot of each claim and its weight N/n."""
    sampling, protocol = sampling or Sampling(), protocol or Protocol()
    if protocol.kind == "confirmation" and None in (
        protocol.point,
        protocol.target,
        protocol.reference,
    ):
        raise StudyError(
            "A confirmation round states beforehand its frozen point, its precision target and "
            "its reference labels. Give all three."
        )
    with study.reading() as session:
        plan = preview_round(study, sampling, protocol)
        plan_round(session, name, protocol, plan.seed)
        # Snapshots can take a while, so they are made before the write lock is taken.
        items = _items(study, session, plan, sampling.split)
    design = {**asdict(sampling), "seed": plan.seed, "point": plan.point.name}
    design |= {"scorer": plan.point.scorer, "tau": plan.point.tau, "rho": plan.point.rho}
    with study.writing():
        if preview_round(study, replace(sampling, seed=plan.seed), protocol) != plan:
            raise Conflict("The study changed during the draw, so nothing was drawn. Try again.")
        create_round(
            study, name, items, protocol, design=design, seed=plan.seed, shuffle=False, by=by
        )
    return plan


def _require_reference_takes_part(session: Session, round_: Round) -> None:
    """It cannot be restated later, and the round has by then used up its submissions."""
    if round_.reference is None or round_.reference in REFERENCES:
        return
    rater: Rater = named(session, Rater, round_.reference)
    if not takes_part(round_, rater) or rater.id == round_.second_rater_id:
        raise StudyError(
            f"{rater.name!r} would label none of this round, or only its second ratings, and so "
            "cannot be its reference. Name one of its annotators, or adjudicated."
        )


def claim_items(
    study: Study, session: Session, submission: Submission, numbers: Iterable[int]
) -> dict[int, NewItem]:
    """Items for a submission's claims, by claim number, showing each scorer's best entry."""
    folder = folder_of(study, submission)
    if folder is None or submission.paper is None:
        raise StudyError(f"{submission.name!r} has no folder. Add a folder of that name first.")
    if problem := folder.problem():
        raise StudyError(f"{problem} (`whichrun add NEW_PLACE` points to it.)")
    wanted = set(numbers)
    own = select(StoredClaim.number, StoredClaim.id).where(
        StoredClaim.submission_id == submission.id
    )
    ids = {n: claim_id for n, claim_id in session.execute(own) if n is not None and n in wanted}
    snapshots = take_snapshots(submission.paper, folder, _best_entries(session, submission, wanted))
    return {
        number: NewItem(snapshots[number], submission_id=submission.id, claim_id=claim_id)
        for number, claim_id in ids.items()
    }


def _best_entries(
    session: Session, submission: Submission, numbers: set[int]
) -> dict[int, list[Entry]]:
    latest: defaultdict[int | None, dict[str, Any]] = defaultdict(dict)
    rows = (
        select(StoredClaim.number, StoredScore.scorer, StoredScore.entry)
        .join(StoredScore)
        .order_by(StoredScore.id)
    )
    for number, scorer, entry in session.execute(
        rows.where(StoredClaim.submission_id == submission.id)
    ):
        latest[number][scorer] = entry
    return {n: [load_entry(entry) for entry in latest[n].values() if entry] for n in numbers}


def _strata_point(
    session: Session, sampling: Sampling, protocol: Protocol
) -> tuple[OperatingPoint, str | None]:
    if protocol.point is None:
        return find_scorer(sampling.scorer or DEFAULT_SCORER).point(sampling.point), None
    frozen = session.scalar(select(StoredPoint).filter_by(name=protocol.point))
    if frozen is None:
        raise StudyError(f"No point called {protocol.point!r} is frozen. Freeze it first.")
    return OperatingPoint(frozen.name, frozen.scorer, frozen.tau, frozen.rho), frozen.version


def _certified(
    session: Session, submission: Submission, point: OperatingPoint, version: str | None
) -> dict[int, bool]:
    stored = scores.load_scores(session, submission.id, point.scorer, version)
    if not stored:
        scorer = f"version {version} of {point.scorer}" if version else point.scorer
        raise StudyError(
            f"{submission.name!r} has no scores from {scorer}. Run `whichrun rescore --scorer "
            f"{point.scorer}`, or use a point of a scorer and version that it has."
        )
    return {n: point.verdict(score.claimed) == "certified" for n, score in stored.items()}


def _items(study: Study, session: Session, plan: Plan, split: str | None) -> list[NewItem]:
    drawn = [(stratum, number) for stratum in plan.strata for number in stratum.drawn]
    random.Random(f"order {plan.seed}").shuffle(drawn)
    halves: Sequence[str | None] = [None] * len(drawn)
    if split:
        halves = split_halves([stratum.submission for stratum, _ in drawn], split, plan.seed)
    numbers = defaultdict(list)
    for name, number in (*plan.practice, *((s.submission, number) for s, number in drawn)):
        numbers[name].append(number)
    made = {
        name: claim_items(study, session, named(session, Submission, name), wanted)
        for name, wanted in numbers.items()
    }
    items = [replace(made[name][number], practice=True) for name, number in plan.practice]
    for (stratum, number), half in zip(drawn, halves, strict=True):
        origin: dict[str, Any] = {"stratum": stratum.name, "stratum_size": len(stratum.claims)}
        item = made[stratum.submission][number]
        items.append(replace(item, weight=stratum.weight, split=half, **origin))
    return items
