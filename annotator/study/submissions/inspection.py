"""What a lead can look into: one item with its labels, and one paper with its verdicts."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Missing, Sealed
from annotator.store.database import Study
from annotator.store.models import CURRENT_LABEL, Assignment, Item, Label, Rater, Round, Submission
from annotator.study.blinding import seals
from annotator.study.blinding.folders import SubmissionFolder
from annotator.study.blinding.materials import Materials, folder_of, materials_of
from annotator.study.lookups import MAX_INTEGER, find_round, scheme_of
from annotator.study.raters.roles import Person, acting, takes_part
from annotator.study.submissions.points import built_in_point, list_points, thresholds_of
from annotator.study.submissions.scores import load_scores, stored_versions
from annotator.study.submissions.stored_papers import load_caveats, load_paper
from checker.caveats import Caveat
from checker.paper import Paper
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS, OperatingPoint, Score
from labels.schemes import Scheme


@dataclass(frozen=True, slots=True)
class NamedLabel:
    rater: str
    is_person: bool
    label: str
    note: str
    can_be_sent_back: bool


@dataclass(frozen=True, slots=True)
class InspectedItem:
    id: str
    name: str
    round: str
    subject: str
    scheme: Scheme
    snapshot: dict[str, Any]
    closed: bool
    practice: bool
    answer: str | None
    explanation: str
    labels: tuple[NamedLabel, ...]


@dataclass(frozen=True, slots=True)
class InspectedPaper:
    name: str
    paper: Paper
    scores: tuple[Score, ...]
    point: OperatingPoint
    folder: SubmissionFolder | None
    # The title of `point`, and those of all the points that it has scores for.
    title: str
    titles: tuple[str, ...]
    caveats: tuple[Caveat, ...]


def item_ids(study: Study, round_name: str, names: Iterable[str]) -> dict[str, str]:
    """The ids that `inspect_item` takes, by the items' names."""
    with study.reading() as session:
        query = select(Item.name, Item.token).filter_by(round_id=find_round(session, round_name).id)
        return dict(session.execute(query.where(Item.name.in_(set(names)))).all())


def inspect_item(study: Study, lead: Person, item_id: str) -> InspectedItem:
    """A practice item is open to a lead who is still labelling, and so comes without labels."""
    with study.reading() as session:
        item, round_ = _find_item(study, session, lead, item_id)
        rows = session.execute(
            select(Rater, Label, Assignment.state)
            .join(Assignment, Assignment.rater_id == Rater.id)
            .join(Label, CURRENT_LABEL)
            .where(Assignment.item_id == item.id, Assignment.repeat == 0)
            .order_by(Rater.id)
        )
        labels = tuple(
            NamedLabel(
                rater.name,
                rater.kind == "person",
                label.label,
                label.note,
                state == "done" and takes_part(round_, rater) and not round_.closed_at,
            )
            for rater, label, state in rows
        )
        return InspectedItem(
            id=item.token,
            name=item.name,
            round=round_.name,
            subject=round_.subject,
            scheme=scheme_of(round_),
            snapshot=item.snapshot,
            closed=round_.closed_at is not None,
            practice=item.practice,
            answer=item.answer,
            explanation=item.explanation,
            labels=() if item.practice else labels,
        )


def inspected_materials(study: Study, lead: Person, item_id: str) -> Materials:
    with study.reading() as session:
        return materials_of(study, session, _find_item(study, session, lead, item_id)[0])


def inspect_paper(
    study: Study, lead: Person, submission_id: int, title: str | None = None
) -> InspectedPaper:
    sealed = seals.sealed_submissions(study, lead)
    with study.reading() as session:
        submission = session.get(Submission, min(submission_id, MAX_INTEGER))
        if submission is None or submission.paper is None:
            raise Missing("The study has no paper for this submission. Add its folder first.")
        if submission.name in sealed:
            raise Sealed(
                "These verdicts are sealed for you, since you still have items to label in a round "
                "that drew from this submission. Finish them, or unseal the round on its page."
            )
        seals.note_verdicts_read(study, lead, submission)
        points = _points(study, stored_versions(session, submission.id))
        title = title or f"{DEFAULT_SCORER}, {DEFAULT_POINT}"
        if title not in points:
            title = next(iter(points), f"{DEFAULT_SCORER}, {DEFAULT_POINT}")
        point, version = points.get(title, (SCORERS[DEFAULT_SCORER].point(), None))
        scores = load_scores(session, submission.id, point.scorer, version)
        return InspectedPaper(
            submission.name,
            load_paper(submission.paper),
            tuple(scores[number] for number in sorted(scores)),
            point,
            folder_of(study, submission),
            title,
            tuple(points),
            load_caveats(submission.caveats),
        )


def _points(
    study: Study, stored: list[tuple[str, str]]
) -> dict[str, tuple[OperatingPoint, str | None]]:
    """Each point that these scorers' versions can be judged at, with its version, by title."""
    latest = dict(stored)
    points: dict[str, tuple[OperatingPoint, str | None]] = {}
    for scorer, version in (pair for pair in reversed(stored) if pair[0] in SCORERS):
        title = scorer if version == latest[scorer] else f"{scorer} version {version}"
        for name in SCORERS[scorer].points:
            points[f"{title}, {name}"] = (built_in_point(scorer, name, version), version)
    for frozen in list_points(study):
        if (frozen.scorer, frozen.version) in stored:
            point = thresholds_of(frozen)
            points[f"{frozen.name} (frozen)"] = (point, frozen.version)
    return points


def _find_item(study: Study, session: Session, lead: Person, item_id: str) -> tuple[Item, Round]:
    acting(session, lead, "lead")
    item = session.scalar(select(Item).filter_by(token=item_id))
    if item is None:
        raise Missing("There is no such item. Choose one from a round's page.")
    round_ = session.get_one(Round, item.round_id)
    if not item.practice:
        seals.require_unsealed(study, lead, round_.name)
    return item, round_
