"""A review round of the uncertified claims, the likeliest errors first. It is no sample."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.large_changes import leads_changes, writing_if
from annotator.store.models import (
    CURRENT_LABEL,
    Assignment,
    Draw,
    Item,
    Label,
    Rater,
    Round,
)
from annotator.study.blinding import seals
from annotator.study.raters.roles import Person
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.protocols import Protocol, plan_round
from annotator.study.sampling.claim_items import claim_items
from annotator.study.sampling.eligibility import eligible_submissions, undrawn_submissions
from annotator.study.submissions.verdicts import PaperVerdicts, outdated_warning, stored_verdicts
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, find_scorer
from labels.plurals import counted
from labels.schemes import NOT_A_CLAIM, NOT_FOUND, TRACEABLE, WRONG_SOURCE

# None stands for a claim that no model has labelled.
URGENCY = (WRONG_SOURCE, NOT_FOUND, None, NOT_A_CLAIM, TRACEABLE)


@dataclass(frozen=True, slots=True)
class TriageScope:
    scorer: str = DEFAULT_SCORER
    point: str = DEFAULT_POINT
    limit: int | None = None
    # Only these; with none, all that are not reserved.
    submissions: tuple[str, ...] = ()
    discrepancies_only: bool = False


@dataclass(frozen=True, slots=True)
class Candidate:
    submission: str
    number: int
    claim_id: int
    discrepancy: bool


@dataclass(frozen=True, slots=True)
class TriagePlan:
    claims: tuple[Candidate, ...]
    # How many there were before the limit.
    candidates: int
    # The submissions that could still have confirmed a point.
    uses_up: tuple[str, ...]
    warnings: tuple[str, ...]

    @property
    def papers(self) -> dict[str, tuple[int, int]]:
        """Each submission's number of claims, and of discrepancies among them."""
        claims = Counter(claim.submission for claim in self.claims)
        flagged = Counter(claim.submission for claim in self.claims if claim.discrepancy)
        return {name: (count, flagged[name]) for name, count in sorted(claims.items())}


def preview_triage(study: Study, scope: TriageScope, by: Person | None = None) -> TriagePlan:
    """It leaves out non-results, the claims of open rounds, and those already triaged."""
    _keep_seals(study, scope, by)
    if scope.limit is not None and scope.limit < 1:
        raise StudyError("A triage round needs room for at least 1 claim.", "limit")
    point = find_scorer(scope.scorer).point(scope.point)
    with study.reading() as session:
        chosen, _ = eligible_submissions(session, "triage", scope.submissions, None, 0)
        papers = {each.name: stored_verdicts(session, each, point) for each in chosen}
        found = _candidates(papers, _taken_claims(session), scope.discrepancies_only)
        answers = _model_answers(session)
        unused = undrawn_submissions(study)
    found.sort(key=lambda claim: _rank(claim.discrepancy, claim.claim_id, answers))
    claims = tuple(found[: scope.limit])
    uses_up = tuple(sorted({claim.submission for claim in claims}.intersection(unused)))
    warnings = [outdated_warning(list(papers.values()))]
    if uses_up:
        warnings.append(
            f"It takes {len(uses_up):,} of the {counted(len(unused), 'unreserved submission')} "
            "that no round has used. No confirmation round can draw from those afterwards."
        )
    return TriagePlan(claims, len(found), uses_up, tuple(filter(None, warnings)))


def _keep_seals(study: Study, scope: TriageScope, by: Person | None) -> None:
    """Even to be told that a paper has no discrepancy is to be told of its claims."""
    sealed = seals.sealed_submissions(study, by)
    if scope.discrepancies_only and sealed.intersection(scope.submissions or sealed):
        raise StudyError(
            "The discrepancies of these papers are sealed for you until you have labelled your own "
            "items. Finish them, or choose another paper.",
            "claims",
        )


def draw_triage(
    study: Study,
    name: str,
    scope: TriageScope | None = None,
    *,
    raters: int = 1,
    by: Person | None = None,
) -> TriagePlan:
    scope, protocol = scope or TriageScope(), Protocol("triage", raters)
    with study.reading() as session:
        plan_round(session, name, protocol, 0)
        plan = preview_triage(study, scope, by)
        items, changes = _items(study, session, plan.claims), leads_changes(session)
    design = {**asdict(scope), "candidates": plan.candidates}
    with writing_if(
        study, changes, lambda: {*preview_triage(study, scope).claims} == {*plan.claims}
    ):
        create_round(study, name, items, protocol, design=design, shuffle=False, by=by)
    return plan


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


def _rank(flagged: bool, claim_id: int, answers: Mapping[int | None, str]) -> tuple[bool, int]:
    return not flagged, URGENCY.index(answers.get(claim_id))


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


def _candidates(
    papers: Mapping[str, PaperVerdicts], taken: set[int | None], discrepancies_only: bool
) -> list[Candidate]:
    found = [
        Candidate(name, number, claim.claim_id, bool(claim.discrepancy))
        for name, paper in papers.items()
        for number, claim in paper.claims.items()
        if claim.is_result and claim.verdict != "certified" and claim.claim_id not in taken
        if claim.discrepancy or not discrepancies_only
    ]
    if not found:
        kind = "discrepancy" if discrepancies_only else "uncertified claim"
        raise StudyError(
            f"No {kind} is left to review here, outside open rounds and earlier triage. Choose "
            "other submissions or claims, close the open rounds, or add submissions.",
            "submissions",
        )
    return found


def _items(study: Study, session: Session, chosen: Sequence[Candidate]) -> list[NewItem]:
    made = claim_items(study, session, [(claim.submission, claim.number) for claim in chosen])
    return [
        replace(item, facts={"suspected": claim.discrepancy})
        for item, claim in zip(made, chosen, strict=True)
    ]
