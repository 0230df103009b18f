"""What a round's items still lack. It depends on who labelled, never on what they said."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.store.models import Assignment, Item, Label, Rater, Round
from annotator.study.raters.roles import participants
from annotator.study.rounds.protocols import REFERENCES
from labels.plurals import counted


@dataclass(frozen=True, slots=True)
class MissingLabels:
    # The ids of items that lack a label that the overlap asks for, or have been sent back.
    unfinished: set[int]
    # How many people must join before those can be finished.
    people: int
    # What closing now would cost, besides the unfinished work.
    warnings: tuple[str, ...]


def shortfall_of(session: Session, round_: Round) -> MissingLabels:
    everyone, each = participants(session, round_), round_.design["raters"]
    raters_of, returned = _raters_by_item(session, round_)
    by_person = round_.reference not in (None, *REFERENCES)
    reference = session.scalar(select(Rater.id).filter_by(name=round_.reference or ""))
    unfinished: set[int] = set()
    people = single = uncounted = 0
    items = select(Item.id, Item.second).filter_by(round_id=round_.id, practice=False)
    for item_id, second in session.execute(items):
        labelled = raters_of[item_id]
        done = labelled - (returned[item_id] & everyone)
        able = labelled | everyone - ({round_.second_rater_id} if not second else set())
        due = len(done) < each + second if each else not done or not everyone <= done
        if due:
            unfinished.add(item_id)
        people = max(people, (each or 1) + second - len(able))
        single += not (each or due) and len(done) == 1
        uncounted += by_person and reference not in labelled
    single = 0 if round_.imported else single
    warnings = []
    if uncounted:
        warnings.append(
            f"The reference labels are those of {round_.reference}, who has not labelled "
            f"{uncounted:,} of the {counted(round_.size - round_.practice, 'item')}. Those count "
            "in no estimate."
        )
    if single:
        warnings.append(
            f"Only one person has labelled {counted(single, 'item')}, so nobody has checked those "
            "labels, and they give no agreement."
        )
    return MissingLabels(unfinished, people, tuple(warnings))


def _raters_by_item(
    session: Session, round_: Round
) -> tuple[defaultdict[int, set[int]], defaultdict[int, set[int]]]:
    """The people whose label counts, and those of them to whom it has been sent back."""
    labelled: defaultdict[int, set[int]] = defaultdict(set)
    returned: defaultdict[int, set[int]] = defaultdict(set)
    for item_id, rater_id, state in session.execute(
        select(Assignment.item_id, Assignment.rater_id, Assignment.state)
        .join(Label, (Label.assignment_id == Assignment.id) & (Label.revision == 1))
        .join(Rater, Rater.id == Assignment.rater_id)
        .where(Assignment.round_id == round_.id, Label.counts, Rater.kind == "person")
    ):
        labelled[item_id].add(rater_id)
        if state == "returned":
            returned[item_id].add(rater_id)
    return labelled, returned
