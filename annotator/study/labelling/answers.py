"""What an annotator does to an item: label, revise, defer and flag."""

import math
from dataclasses import asdict, dataclass, fields, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, StudyError
from annotator.store.columns import now, storable
from annotator.store.database import Study
from annotator.store.models import Assignment, Item, Label, Rater, Round, Workload
from annotator.study.assignment import workloads
from annotator.study.assignment.workloads import Progress
from annotator.study.blinding import seals
from annotator.study.blinding.screens import Feedback, feedback_on, own_assignment
from annotator.study.events import record
from annotator.study.labelling.remarks import TAGS, LabelDetails, Remarks
from annotator.study.lookups import require_label, require_open, require_short
from annotator.study.raters.roles import Person, annotating
from annotator.study.rounds import guides

MAX_KEY = 200


@dataclass(frozen=True, slots=True)
class Answer(LabelDetails):
    """`key` is the sender's own, the same on each resend. `replaces` is the revision they saw."""

    label: str
    key: str
    replaces: int = 0


@dataclass(frozen=True, slots=True)
class Saved:
    revision: int
    progress: Progress
    feedback: Feedback | None


class LabelConflict(Conflict):
    """The item has a label that the sender had not seen. That label stays."""

    def __init__(self, label: str, revision: int) -> None:
        super().__init__(
            f"You have already labelled this item {label!r}, perhaps in another tab, and that "
            "label stays. Open the item again to change it."
        )
        self.label, self.revision = label, revision


def save_label(study: Study, person: Person, item_id: str, answer: Answer) -> Saved:
    """Store a first label or a revision. Sending it twice stores it once.

    It is on disk when this returns or, inside `study.saving()`, when that block ends.
    """
    with study.saving() as session:
        rater = annotating(session, person)
        assignment, item, round_, workload = own_assignment(session, rater, item_id)
        _validate(round_, answer)
        earlier = _history(session, assignment) if assignment.revision else []
        label = _already_stored(assignment, earlier, answer)
        if label is None:
            previous = earlier[-1] if earlier else None
            label = _append(
                session, require_open(round_), workload, item, assignment, previous, answer
            )
            if previous:
                change = {"was": previous.label, "now": label.label, "reason": answer.reason}
                record(session, "revision", person, round_, item=item.name, **change)
        return Saved(label.revision, workloads.progress_of(round_, workload), feedback_on(item))


def _history(session: Session, assignment: Assignment) -> list[Label]:
    labels = select(Label).filter_by(assignment_id=assignment.id).order_by(Label.revision)
    return list(session.scalars(labels))


def _validate(round_: Round, answer: Answer) -> None:
    require_label(round_, answer.label)
    require_short(note=answer.note, reason=answer.reason, detail=answer.detail)
    require_short(source=answer.origin, entry=answer.correct_entry)
    if not (0 < len(answer.key) <= MAX_KEY and answer.key.isprintable()):
        raise StudyError("The label came without a usable key. Reload the page and give it again.")
    if not set(answer.tags) <= set(TAGS):
        raise StudyError(f"A label can only be tagged {' or '.join(TAGS)}.")


def _already_stored(assignment: Assignment, earlier: list[Label], answer: Answer) -> Label | None:
    if not earlier:
        return None
    current = earlier[-1]
    if sent := next((label for label in earlier if label.key == answer.key), None):
        if not _says_the_same(sent, answer):
            raise LabelConflict(current.label, current.revision)
        return sent
    fresh = answer.replaces == current.revision
    # Confirming an item that was sent back is an answer in itself, and so is kept.
    if _says_the_same(current, answer) and not (fresh and assignment.state == "returned"):
        return current
    if not fresh:
        raise LabelConflict(current.label, current.revision)
    return None


def _says_the_same(label: Label, answer: Answer) -> bool:
    """A reason is asked for anew at each revision, so an answer without one withdraws none."""
    texts = ("label", "note", "detail", "origin", "correct_entry")
    return (
        all(getattr(label, name) == storable(getattr(answer, name)) for name in texts)
        and storable(answer.reason) in ("", label.reason)
        and (set(label.tags), label.correct_value) == (set(answer.tags), answer.correct_value)
    )


def _append(
    session: Session,
    round_: Round,
    workload: Workload,
    item: Item,
    assignment: Assignment,
    previous: Label | None,
    answer: Answer,
) -> Label:
    counts = previous.counts if previous else not (item.practice or assignment.repeat)
    if assignment.state == "released":
        counts = workloads.claim_for_label(session, round_, workload, item, assignment)
    newest = guides.current_version(session, round_.scheme["name"])
    shown, seconds = answer.guide_version, answer.seconds
    workloads.mark_labelled(workload, assignment)
    checked = replace(
        answer,
        tags=tuple(sorted(set(answer.tags))),
        guide_version=shown if shown and 0 < shown <= newest else newest,
        # A browser's clock gone wrong is no reason to refuse a label.
        seconds=seconds if seconds is not None and 0 <= seconds < math.inf else None,
    )
    label = Label(
        assignment_id=assignment.id,
        revision=assignment.revision,
        key=answer.key,
        label=answer.label,
        counts=counts,
        blind=seals.is_blind(session.get_one(Rater, workload.rater_id), workload, item),
        **{each.name: getattr(checked, each.name) for each in fields(LabelDetails)},
    )
    session.add(label)
    return label


def defer_item(study: Study, person: Person, item_id: str) -> None:
    """Set an unlabelled item aside. It waits in the person's list of labels."""
    with study.saving() as session:
        assignment, _, round_, _ = own_assignment(session, annotating(session, person), item_id)
        require_open(round_)
        if assignment.state == "open":
            assignment.state = "deferred"
        elif assignment.state == "returned":
            raise StudyError("An item that was sent back cannot be deferred. Confirm or change it.")


def keep_draft(study: Study, person: Person, item_id: str, remarks: Remarks) -> None:
    """Keep what was typed or chosen for an item that has no label yet. A label replaces it."""
    draft = asdict(remarks)
    require_short(**{name: text for name, text in draft.items() if isinstance(text, str)})
    draft["tags"] = [tag for tag in TAGS if tag in remarks.tags]
    with study.saving() as session:
        assignment, _, round_, _ = own_assignment(session, annotating(session, person), item_id)
        require_open(round_)
        if not assignment.revision:
            assignment.draft = draft
        elif remarks != Remarks():
            raise Conflict("You have labelled this item since, perhaps in another tab.")


def flag_item(
    study: Study, person: Person, item_id: str, note: str = "", *, flagged: bool = True
) -> None:
    """Ask an adjudicator to look at an item, with or without a label, or withdraw the request."""
    require_short(note=note)
    with study.saving() as session:
        assignment, item, round_, _ = own_assignment(session, annotating(session, person), item_id)
        note = storable(note) if flagged else ""
        if (assignment.flagged_at is not None, assignment.flag_note) == (flagged, note):
            return
        require_open(round_)
        assignment.flagged_at, assignment.flag_note = now() if flagged else None, note
        record(session, "flag" if flagged else "unflag", person, round_, item=item.name, note=note)
