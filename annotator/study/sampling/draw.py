"""Draws a round of claims, or shows what the draw would be."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from annotator.errors import StudyError, concerning
from annotator.store.database import Study
from annotator.store.large_changes import change_study, leads_changes, writing_if
from annotator.store.models import Rater, Round, StoredPoint
from annotator.study.lookups import MAX_INTEGER, named
from annotator.study.raters.roles import Person, participants, takes_part
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.protocols import (
    REFERENCES,
    Protocol,
    plan_protocol,
    plan_round,
    require_stated,
)
from annotator.study.sampling.eligibility import (
    eligible_submissions,
    require_no_open_triage,
    used_up_warning,
)
from annotator.study.sampling.halves import AUTOMATIC, resolve_split
from annotator.study.sampling.strata import drawn_items, possible_strata, quota_of
from annotator.study.submissions.points import thresholds_of
from annotator.study.submissions.verdicts import outdated_warning, stored_verdicts
from checker.scoring import DEFAULT_SCORER, OperatingPoint, find_scorer
from labels.stats import DISCREPANCY, SPLITS, Stratum, draw_practice, draw_strata, split_halves

# So many finished items are stored in the time that one row of an import takes.
ITEMS_TO_A_ROW = 5

_ONE_SUBMISSION = (
    "Only one submission is left for this round. That gives no interval, so it can confirm "
    "nothing. Add more submissions first."
)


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
    # Tune and test halves: by "submission", "alternate", or whichever suits the round.
    split: str | None = None
    # Draw only from these.
    submissions: tuple[str, ...] = ()
    # Draw only from so many random submissions of each agent.
    per_agent: int | None = None
    # The parts of the quota for discrepancies, and for numbers that are set aside as no results.
    discrepancy_share: float = 0.3
    set_aside_share: float = 0.1
    # Leave out submissions that have no result files.
    skip_no_results: bool = False

    def __post_init__(self) -> None:
        if self.per_submission < 1 or (self.per_agent is not None and self.per_agent < 1):
            raise StudyError("Draw at least 1 claim a submission, and 1 submission an agent.")
        for name in ("certified_share", "discrepancy_share", "set_aside_share"):
            if not 0 <= getattr(self, name) <= 1:
                words = name.replace("_", " ")
                raise StudyError(f"The {words} is between 0 and 1, such as 0.4.", name)
        if self.per_submission > MAX_INTEGER or self.practice < 0:
            raise StudyError("The numbers of claims and practice items are out of range.")
        if self.split not in (None, AUTOMATIC, *SPLITS):
            raise StudyError(f"A round is split by one of: {', '.join(SPLITS)}.")


@dataclass(frozen=True, slots=True)
class Plan:
    """A draw. A stratum has a submission, name, weight, and the numbers of its claims."""

    seed: int
    point: OperatingPoint
    strata: tuple[Stratum, ...]
    practice: tuple[tuple[str, int], ...]
    split: str | None
    # What the lead should know before a draw, since it cannot be undone.
    warnings: tuple[str, ...]

    @property
    def items(self) -> int:
        return sum(len(stratum.drawn) for stratum in self.strata)

    @property
    def submissions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(stratum.submission for stratum in self.strata))


def preview_round(
    study: Study, sampling: Sampling | None = None, protocol: Protocol | None = None
) -> Plan:
    """Exactly what `draw_round` would draw. `expected_intervals` says what its strata can show."""
    sampling, protocol = sampling or Sampling(), protocol or Protocol()
    with study.reading() as session:
        seed = sampling.seed
        if seed is None:
            seed = session.scalar(select(func.count()).select_from(Round)) or 0
        point, version = _strata_point(session, sampling, protocol)
        round_ = plan_protocol(session, protocol, seed)
        _require_reference_takes_part(session, round_)
        chosen, empty = eligible_submissions(
            session,
            protocol.kind,
            sampling.submissions,
            sampling.per_agent,
            seed,
            skip_no_results=sampling.skip_no_results,
        )
        require_no_open_triage(session, chosen)
        quota = quota_of(asdict(sampling))
        strata, papers = [], [stored_verdicts(session, s, point, version) for s in chosen]
        for submission, paper in zip(chosen, papers, strict=True):
            strata += draw_strata(submission.name, possible_strata(paper), quota, seed)
        names = [submission.name for submission in chosen]
        warnings = (
            _reference_warning(session, round_),
            _no_results_warning(empty, sampling.skip_no_results),
            _discrepancy_warning(strata) if protocol.discrepancy_target else None,
            # A paper without results could confirm nothing.
            used_up_warning(study, [*names, *empty]) if protocol.kind == "development" else None,
            _ONE_SUBMISSION if protocol.kind == "confirmation" and len(names) < 2 else None,
            None if version else outdated_warning(papers),
        )
    with concerning("practice"):
        strata, practice = draw_practice(strata, sampling.practice, seed)
    split = resolve_split(sampling.split, protocol.kind, names)
    return Plan(
        seed, papers[-1].point, tuple(strata), tuple(practice), split, tuple(filter(None, warnings))
    )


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
    require_stated(protocol)
    with study.reading() as session:
        plan = preview_round(study, sampling, protocol)
        plan_round(session, name, protocol, plan.seed)
        # Snapshots can take a while, so they are made before the write lock is taken.
        items = _items(study, session, plan)
        changes = leads_changes(session)
    design = {**asdict(sampling), "seed": plan.seed, "split": plan.split, "point": plan.point.name}
    design |= {"scorer": plan.point.scorer, "tau": plan.point.tau, "rho": plan.point.rho}
    again = replace(sampling, seed=plan.seed)

    def store(own: Study) -> None:
        with writing_if(own, changes, lambda: preview_round(own, again, protocol) == plan):
            create_round(
                own, name, items, protocol, design=design, seed=plan.seed, shuffle=False, by=by
            )

    change_study(study, store, len(items) // ITEMS_TO_A_ROW)
    return plan


def _no_results_warning(names: Sequence[str], skipped: bool) -> str | None:
    if not names:
        return None
    if skipped:
        return f"Left out for having no result files: {', '.join(names)}."
    return (
        f"These have no result files, so no claim of theirs can be traced: {', '.join(names)}. "
        "To leave them out, tick the box or give `--skip-no-results`."
    )


def _discrepancy_warning(strata: Sequence[Stratum]) -> str | None:
    if sum(stratum.name == DISCREPANCY for stratum in strata) > 1:
        return None
    return (
        "The target for discrepancies takes a stratum of them in two submissions or more, and this "
        "draw has too few. Use a point of rival, and more submissions."
    )


def _reference_warning(session: Session, round_: Round) -> str | None:
    each = round_.design["raters"]
    if round_.reference in (None, *REFERENCES) or each is None:
        return None
    # Without a named team, whoever is invited later takes items too.
    if round_.team and len(participants(session, round_) - {round_.second_rater_id}) <= each:
        return None
    return (
        f"Only the items that {round_.reference} labels will count, and others can take them "
        "first, since the people per item are limited. Let everyone label every item, or use "
        "the adjudicated labels as the reference."
    )


def _require_reference_takes_part(session: Session, round_: Round) -> None:
    """It cannot be restated later, and the round has by then used up its submissions."""
    if round_.reference is None or round_.reference in REFERENCES:
        return
    rater: Rater = named(session, Rater, round_.reference)
    if not takes_part(round_, rater) or rater.id == round_.second_rater_id:
        raise StudyError(
            f"{rater.name!r} would label none of this round, or only its second ratings, and so "
            "cannot be its reference. Name one of its annotators, or adjudicated.",
            "reference",
        )


def _strata_point(
    session: Session, sampling: Sampling, protocol: Protocol
) -> tuple[OperatingPoint, str | None]:
    if protocol.point is None:
        return find_scorer(sampling.scorer or DEFAULT_SCORER).point(sampling.point), None
    frozen = session.scalar(select(StoredPoint).filter_by(name=protocol.point))
    if frozen is None:
        raise StudyError(f"No point called {protocol.point!r} is frozen. Freeze it first.", "point")
    return thresholds_of(frozen), frozen.version


def _items(study: Study, session: Session, plan: Plan) -> list[NewItem]:
    drawn = [(stratum, number) for stratum in plan.strata for number in stratum.drawn]
    random.Random(f"order {plan.seed}").shuffle(drawn)
    halves: Sequence[str | None] = [None] * len(drawn)
    if plan.split:
        halves = split_halves([stratum.submission for stratum, _ in drawn], plan.split, plan.seed)
    return drawn_items(study, session, drawn, halves, plan.practice)
