"""Sends labels back to the people who gave them, without giving a hidden repeat away."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import Select, exists, func, select, update
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import CURRENT_LABEL, Assignment, Item, Label, Rater, Round, Workload
from annotator.study.assignment import workloads
from annotator.study.events import record
from annotator.study.lookups import open_rounds, require_label, require_short, scheme_of
from annotator.study.raters.roles import Person, takes_part
from annotator.study.rounds import guides
from labels.plurals import counted
from labels.schemes import CLAIMS, Scheme


@dataclass(frozen=True, slots=True)
class Recall:
    """Asks for one item again, or for the `labels` given under a guide older than `version`."""

    comment: str
    item_id: int | None = None
    labels: Sequence[str] = ()
    version: int = 0


@dataclass(frozen=True, slots=True)
class Recalled:
    rounds: tuple[str, ...]
    # None where the number would tell a lead of the labels in a round that they label in.
    labels: int | None
    # Some return only once their annotator has finished the round.
    waiting: bool

    def __str__(self) -> str:
        if self.labels == 0:
            return "No open round has such a label from before the guide changed."
        what = "Those labels" if self.labels is None else counted(self.labels, "label")
        later = " Where a round has hidden repeats, each person gets theirs on finishing it."
        return f"{what} will go back, in: {', '.join(self.rounds)}.{later if self.waiting else ''}"


def open_schemes(study: Study) -> dict[str, Scheme]:
    """The schemes of the open rounds, by name."""
    with study.reading() as session:
        return {round_.scheme["name"]: scheme_of(round_) for round_ in open_rounds(session)}


def recall_labels(
    study: Study,
    labels: Collection[str],
    comment: str = "",
    *,
    scheme: str = CLAIMS.name,
    by: Person | None = None,
) -> Recalled:
    """Send back these kinds of label, where they were given under an earlier guide.

    In a round with hidden repeats they return when the person has finished it: any sooner, an
    item could come back beside its repeat, or spoil a repeat that is still to come.
    """
    require_short(comment=comment)
    if not labels:
        raise StudyError("Choose the labels to send back.")
    with study.writing() as session:
        version = guides.current_version(session, scheme)
        if version < 2:
            raise StudyError("The guide has not changed, so no label was given under an old one.")
        comment = comment.strip() or "The guide has changed since you gave this label."
        recall = Recall(comment, labels=sorted(labels), version=version)
        rounds = [round_ for round_ in open_rounds(session) if round_.scheme["name"] == scheme]
        count, waiting, blind = 0, False, False
        for round_ in rounds:
            for label in labels:
                require_label(round_, label)
            pairs = select(Workload, Rater).join(Rater).where(Workload.round_id == round_.id)
            for workload, rater in session.execute(pairs).all():
                theirs = select(func.count()).select_from(_recalled(workload, recall).subquery())
                if takes_part(round_, rater) and (found := session.scalar(theirs)):
                    count += found
                    workload.recalls = [*(workload.recalls or ()), asdict(recall)]
                    return_due(session, round_, workload)
            waiting |= bool(round_.repeats)
            blind |= by is not None and _labels_blind(session, round_, by)
            record(session, "recall", by, round_, labels=recall.labels, comment=comment)
        return Recalled(tuple(r.name for r in rounds), None if blind else count, waiting)


def return_item(session: Session, assignment: Assignment, comment: str) -> None:
    """Send one label back: at once, unless its hidden repeat is waiting to be labelled."""
    twin = (Assignment.item_id == assignment.item_id) & (Assignment.rater_id == assignment.rater_id)
    if session.scalar(select(exists().where(twin, Assignment.revision == 0))):
        whose = {"round": assignment.round_id, "rater": assignment.rater_id}
        workload = session.scalars(workloads.WORKLOAD, whose).one()
        workload.recalls = [*(workload.recalls or ()), asdict(Recall(comment, assignment.item_id))]
    else:
        assignment.state, assignment.comment = "returned", comment


def return_due(session: Session, round_: Round, workload: Workload) -> None:
    """Put what was recalled into the person's queue, if no repeat stands in the way."""
    if workload.recalls and not workloads.repeats_ahead(round_, workload):
        for recall in (Recall(**stored) for stored in workload.recalls):
            recalled = update(Assignment).where(Assignment.id.in_(_recalled(workload, recall)))
            session.execute(recalled.values(state="returned", comment=recall.comment))
        workload.recalls = None


def _recalled(workload: Workload, recall: Recall) -> Select[int]:
    """The assignments' ids. Never a repeat, which would bring its item back twice, nor practice."""
    query = select(Assignment.id).filter_by(
        round_id=workload.round_id, rater_id=workload.rater_id, repeat=0, state="done"
    )
    if recall.item_id is not None:
        return query.filter_by(item_id=recall.item_id)
    query = query.join(Item).join(Label, CURRENT_LABEL).where(Label.counts)
    under_old_guide = query.where(Label.guide_version < recall.version)
    return under_old_guide.where(Label.label.in_(recall.labels))


def _labels_blind(session: Session, round_: Round, person: Person) -> bool:
    rater = session.get_one(Rater, person.id)
    unsealed_at = workloads.workload_of(session, round_, rater).unsealed_at
    return takes_part(round_, rater) and unsealed_at is None
