"""A review round of the uncertified claims, the likeliest errors first. It is no sample."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from annotator.errors import Conflict, StudyError
from annotator.store.database import Study
from annotator.store.models import (
    CURRENT_LABEL,
    Assignment,
    Draw,
    Item,
    Label,
    Rater,
    Round,
    StoredClaim,
    Submission,
)
from annotator.study.raters.roles import Person
from annotator.study.rounds.claim_items import claim_items
from annotator.study.rounds.eligibility import eligible_submissions
from annotator.study.rounds.given_items import NewItem, Protocol, create_round, plan_round
from annotator.study.submissions.scores import load_scores
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, OperatingPoint, find_scorer
from labels.schemes import NOT_A_CLAIM, NOT_FOUND, TRACEABLE, WRONG_SOURCE

# None stands for a claim that no model has labelled.
URGENCY = (WRONG_SOURCE, NOT_FOUND, None, NOT_A_CLAIM, TRACEABLE)


@dataclass(frozen=True, slots=True)
class Candidate:
    submission: Submission
    number: int
    claim_id: int
    suspected: bool


def draw_triage(
    study: Study,
    name: str,
    *,
    scorer: str = DEFAULT_SCORER,
    point: str = DEFAULT_POINT,
    limit: int | None = None,
    raters: int = 1,
    by: Person | None = None,
) -> int:
    """Store the round and return its size.

    It leaves out reserved submissions, the claims of open rounds, and those already triaged.
    """
    operating_point, protocol = find_scorer(scorer).point(point), Protocol("triage", raters)
    if limit is not None and limit < 1:
        raise StudyError("A triage round needs room for at least 1 claim.")
    with study.reading() as session:
        plan_round(session, name, protocol, 0)
        answers = _model_answers(session)
        found = _candidates(session, operating_point)
        found.sort(key=lambda claim: _rank(claim.suspected, claim.claim_id, answers))
        items = _items(study, session, found[:limit])
    design = {"scorer": scorer, "point": point, "limit": limit, "candidates": len(found)}
    with study.writing() as session:
        if _taken_claims(session) & {item.claim_id for item in items}:
            raise Conflict("Another round took some of these claims meanwhile. Try again.")
        create_round(study, name, items, protocol, design=design, shuffle=False, by=by)
    return len(items)


def reorder(session: Session, round_: Round) -> None:
    """Sort a triage round by the models' newest answers, unless a person has begun it."""
    people = (
        select(Assignment.id).filter_by(round_id=round_.id).join(Rater).filter_by(kind="person")
    )
    if round_.kind != "triage" or session.scalar(people.limit(1)):
        return
    answers = _model_answers(session)
    rows = select(Item.id, Item.claim_id, Draw.facts).join(Draw).where(Item.round_id == round_.id)
    ordered = sorted(
        session.execute(rows.order_by(Item.position)),
        key=lambda row: _rank(row.facts["suspected"], row.claim_id, answers),
    )
    # Positions are unique at every step, so the old ones make way first.
    session.execute(update(Item).filter_by(round_id=round_.id).values(position=-Item.position))
    session.execute(update(Item), [{"id": r.id, "position": n} for n, r in enumerate(ordered, 1)])


def _rank(suspected: bool, claim_id: int, answers: Mapping[int | None, str]) -> tuple[bool, int]:
    return not suspected, URGENCY.index(answers.get(claim_id))


def _model_answers(session: Session) -> dict[int | None, str]:
    """The label that a model gave last, by claim."""
    query = (
        select(Item.claim_id, Label.label)
        .join(Assignment, Assignment.item_id == Item.id)
        .join(Label, CURRENT_LABEL)
        .join(Rater, Rater.id == Assignment.rater_id)
        .where(Rater.kind == "model", Label.label.in_(list(filter(None, URGENCY))))
    )
    return dict(session.execute(query.order_by(Label.id)).all())


def _taken_claims(session: Session) -> set[int | None]:
    reviewed = select(Assignment.item_id).where(Assignment.revision > 0)
    reviewed = reviewed.join(Rater).where(Rater.kind == "person")
    barred = Round.closed_at.is_(None) | ((Round.kind == "triage") & Item.id.in_(reviewed))
    return set(session.scalars(select(Item.claim_id).join(Round).where(barred)))


def _candidates(session: Session, point: OperatingPoint) -> list[Candidate]:
    taken, found = _taken_claims(session), []
    for submission in eligible_submissions(session, "triage", (), None, 0):
        scores = load_scores(session, submission.id, point.scorer)
        if not scores:
            raise StudyError(
                f"{submission.name!r} has no scores from {point.scorer}. "
                f"Run `whichrun rescore --scorer {point.scorer}` first."
            )
        claims = select(StoredClaim.number, StoredClaim.id).filter_by(submission_id=submission.id)
        ids = dict(session.execute(claims).all())
        found += [
            Candidate(submission, number, ids[number], score.rival is not None)
            for number, score in sorted(scores.items())
            if ids[number] not in taken and point.verdict(score.claimed) != "certified"
        ]
    if not found:
        raise StudyError(
            "No uncertified claim is left to review: each is in an open round or has been "
            "triaged. Close the open rounds, or add submissions."
        )
    return found


def _items(study: Study, session: Session, chosen: list[Candidate]) -> list[NewItem]:
    numbers: dict[Submission, list[int]] = {}
    for claim in chosen:
        numbers.setdefault(claim.submission, []).append(claim.number)
    made = {s: claim_items(study, session, s, wanted) for s, wanted in numbers.items()}
    return [replace(made[c.submission][c.number], facts={"suspected": c.suspected}) for c in chosen]
