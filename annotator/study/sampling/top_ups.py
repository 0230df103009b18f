"""Adds claims to a development round, from its own submissions or new ones, and reweights it."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.large_changes import leads_changes, writing_if
from annotator.store.models import Draw, Item, Round, StoredClaim, StoredPoint, Submission
from annotator.study.events import record
from annotator.study.lookups import find_round, named
from annotator.study.raters.roles import Person
from annotator.study.rounds.given_items import add_items
from annotator.study.sampling.eligibility import (
    HOW_TO_ADD,
    require_no_open_triage,
    undrawn_submissions,
    used_up_warning,
)
from annotator.study.sampling.strata import drawn_items, has_no_results, possible_strata, quota_of
from annotator.study.submissions.points import built_in_point, thresholds_of
from annotator.study.submissions.scores import stored_versions
from annotator.study.submissions.verdicts import PaperVerdicts, stored_verdicts
from labels.plurals import counted
from labels.stats import TEST, TUNE, Stratum, draw_strata, pick_submissions, stratify, top_up


@dataclass(frozen=True, slots=True)
class TopUp:
    # The further claims, each with its stratum as that will be, and its half.
    own: tuple[tuple[Stratum, int, str | None], ...]
    new: tuple[tuple[Stratum, int, str | None], ...]
    warnings: tuple[str, ...]

    @property
    def summary(self) -> str:
        """It tells nothing of the strata, which are counts of verdicts."""
        parts = [
            f"{counted(len(drawn), 'claim')} from {_submissions(drawn, kind)}"
            for drawn, kind in ((self.own, "earlier"), (self.new, "new"))
            if drawn
        ]
        tested = sum(half == TEST for *_, half in (*self.own, *self.new))
        return " and ".join(parts) + (f", {tested:,} of them in the test half" if tested else "")


def _submissions(drawn: Sequence[tuple[Stratum, int, str | None]], kind: str) -> str:
    return counted(len({stratum.submission for stratum, *_ in drawn}), f"{kind} submission")


def why_no_top_up(round_: Round) -> str | None:
    if round_.kind == "confirmation":
        return (
            "A confirmation round cannot be topped up, since going on until the answer is yes "
            "makes a false yes more likely. Draw a new, larger one."
        )
    if round_.kind != "development" or "per_submission" not in round_.design:
        return f"Round {round_.name} is no sample of claims that this study drew. Draw a new round."
    return f"Round {round_.name} is closed. Draw a new round." if round_.closed_at else None


def room_to_top_up(study: Study, round_name: str) -> tuple[int, str | None]:
    """A round's size, and why it cannot grow, if it cannot."""
    with study.reading() as session:
        round_ = find_round(session, round_name)
        return round_.size, why_no_top_up(round_)


def preview_top_up(study: Study, round_name: str, labels: int = 0, submissions: int = 0) -> TopUp:
    """So many more claims from the round's submissions, and so many more unused submissions.

    The plain answer leaves out the tune half, so new claims keep out of it where they can.
    """
    with study.reading() as session:
        round_ = find_round(session, round_name)
        if reason := why_no_top_up(round_):
            raise StudyError(reason)
        if min(labels, submissions) < 0 or not labels + submissions:
            raise StudyError("Ask for more labels, more submissions, or both.", "labels")
        own = tuple(_from_own(session, round_, labels)) if labels else ()
        if labels and not own:
            raise StudyError(
                "Every claim that could be drawn from the round's submissions is in it already. "
                "Ask for more submissions.",
                "labels",
            )
        names = _unused(study, session, round_, submissions)
        half = TEST if round_.design.get("split") else None
        strata = [s for name in names for s in _first_draw(session, round_, name)]
        new = tuple((stratum, number, half) for stratum in strata for number in stratum.drawn)
        used = {stratum.submission for stratum, *_ in (*own, *new)}
        require_no_open_triage(session, [named(session, Submission, name) for name in used])
    short = f"Its submissions have only {counted(len(own), 'claim')} left to draw."
    warnings = (short if len(own) < labels else None, used_up_warning(study, names))
    return TopUp(own, new, tuple(filter(None, warnings)))


def top_up_round(
    study: Study,
    round_name: str,
    labels: int = 0,
    submissions: int = 0,
    *,
    by: Person | None = None,
) -> TopUp:
    """Store what `preview_top_up` gives. Each stratum's items then all weigh its size over them."""
    preview = partial(preview_top_up, study, round_name, labels, submissions)
    with study.reading() as session:
        plan = preview()
        round_, changes = find_round(session, round_name), leads_changes(session)
        drawn = [*plan.own, *plan.new]
        random.Random(f"order {round_.seed} {round_.size}").shuffle(drawn)
        # Snapshots can take a while, so they are made before the write lock is taken.
        items = drawn_items(study, session, [d[:2] for d in drawn], [d[2] for d in drawn])
        weights = {(item.submission_id, item.stratum): item.weight for item in items}
        earlier = select(Item.id, Item.submission_id, Draw.stratum).join(Draw)
        corrected = [
            {"item_id": key, "weight": weights[submission, stratum]}
            for key, submission, stratum in session.execute(
                earlier.where(Item.round_id == round_.id)
            )
            if (submission, stratum) in weights
        ]
    with writing_if(study, changes, lambda: preview() == plan) as session:
        round_ = find_round(session, round_name)
        if corrected:
            session.execute(update(Draw), corrected)
        add_items(session, round_, items)
        round_.design = {
            **round_.design,
            "top_ups": [*round_.design.get("top_ups", ()), len(items)],
        }
        record(session, "top-up", by, round_, items=len(items), submissions=submissions)
    return plan


def _from_own(
    session: Session, round_: Round, labels: int
) -> Iterator[tuple[Stratum, int, str | None]]:
    rows = session.execute(
        select(Submission.name, StoredClaim.number, Draw.stratum, Draw.stratum_size, Draw.split)
        .select_from(Item)
        .join(Draw)
        .join(Submission, Submission.id == Item.submission_id)
        .join(StoredClaim, StoredClaim.id == Item.claim_id)
        .where(Item.round_id == round_.id)
        .order_by(Submission.name, Item.position)
    ).all()
    split = round_.design.get("split")
    tuned = {row.name for row in rows if row.split == TUNE and split == "submission"}
    taken: dict[str, set[int]] = defaultdict(set)
    drawn: dict[str, dict[tuple[str, int], list[int]]] = defaultdict(dict)
    for row in rows:
        taken[row.name].add(row.number)
        if row.stratum and row.name not in tuned:
            drawn[row.name].setdefault((row.stratum, row.stratum_size), []).append(row.number)
    before = [s for name, own in drawn.items() for s in _as_drawn(session, round_, name, own)]
    further = [
        (stratum, number)
        for old, stratum in zip(before, top_up(before, labels, taken, round_.seed), strict=True)
        for number in stratum.drawn[len(old.drawn) :]
    ]
    for place, (stratum, number) in enumerate(further):
        yield stratum, number, split and (TUNE if split == "alternate" and place % 2 else TEST)


def _as_drawn(
    session: Session, round_: Round, name: str, drawn: dict[tuple[str, int], list[int]]
) -> list[Stratum]:
    """The strata of the draw, from whichever stored version of the scorer gave them."""
    submission = named(session, Submission, name)
    for scorer, version in reversed(stored_versions(session, submission.id)):
        if scorer == round_.design["scorer"]:
            paper = _verdicts(session, round_, submission, version)
            groups = stratify(possible_strata(paper), quota_of(round_.design))
            same = {(stratum, len(claims)) for stratum, claims in groups.items()} == drawn.keys()
            if same and all({*own} <= {*groups[stratum]} for (stratum, _), own in drawn.items()):
                return [Stratum(name, s, groups[s], tuple(own)) for (s, _), own in drawn.items()]
    raise StudyError(
        f"The stored scores of {name!r} no longer give the strata that it was drawn from. "
        "Ask only for more submissions, or draw a new round."
    )


def _verdicts(
    session: Session, round_: Round, submission: Submission, version: str | None
) -> PaperVerdicts:
    if round_.point_id:
        frozen = session.get_one(StoredPoint, round_.point_id)
        point = thresholds_of(frozen)
        return stored_verdicts(session, submission, point, frozen.version)
    point = built_in_point(round_.design["scorer"], round_.design["point"], version)
    return stored_verdicts(session, submission, point, version)


def _unused(study: Study, session: Session, round_: Round, count: int) -> Sequence[str]:
    names = undrawn_submissions(study) if count else []
    if round_.design.get("skip_no_results"):
        names = [name for name in names if not has_no_results(named(session, Submission, name))]
    if count > len(names):
        raise StudyError(
            f"The study has {counted(len(names), 'submission')} that this round could add, unused "
            f"and not reserved. {HOW_TO_ADD}",
            "submissions",
        )
    return pick_submissions(dict.fromkeys(names), count, round_.seed)


def _first_draw(session: Session, round_: Round, name: str) -> list[Stratum]:
    paper = _verdicts(session, round_, named(session, Submission, name), None)
    return draw_strata(name, possible_strata(paper), quota_of(round_.design), round_.seed)
