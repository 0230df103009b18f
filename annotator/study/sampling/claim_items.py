"""Makes the items that show a submission's claims."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.columns import encoded
from annotator.store.database import Study
from annotator.store.models import StoredClaim, StoredScore, Submission
from annotator.study.blinding.materials import folder_of
from annotator.study.blinding.snapshots import take_snapshots
from annotator.study.lookups import named
from annotator.study.rounds.given_items import NewItem
from annotator.study.submissions.stored_papers import load_entry
from checker.evidence import Entry


def claim_items(study: Study, session: Session, claims: Sequence[tuple[str, int]]) -> list[NewItem]:
    """An item for each pair of a submission's name and a claim's number."""
    numbers = defaultdict(set)
    for name, number in claims:
        numbers[name].add(number)
    made = {
        name: _items_of(study, session, named(session, Submission, name), wanted)
        for name, wanted in numbers.items()
    }
    return [made[name][number] for name, number in claims]


def _items_of(
    study: Study, session: Session, submission: Submission, wanted: set[int]
) -> dict[int, NewItem]:
    folder = folder_of(study, submission)
    if folder is None or submission.paper is None:
        raise StudyError(f"{submission.name!r} has no folder. Add a folder of that name first.")
    if problem := folder.problem():
        raise StudyError(f"{problem} (`whichrun add NEW_PLACE` points to it.)")
    own = select(StoredClaim.number, StoredClaim.id).where(
        StoredClaim.submission_id == submission.id
    )
    ids = {n: claim_id for n, claim_id in session.execute(own) if n is not None and n in wanted}
    snapshots = take_snapshots(submission.paper, folder, _best_entries(session, submission, wanted))
    return {
        number: NewItem(encoded(snapshots[number]), submission_id=submission.id, claim_id=claim_id)
        for number, claim_id in ids.items()
    }


def _best_entries(
    session: Session, submission: Submission, numbers: set[int]
) -> dict[int, list[Entry]]:
    """For each claim, what the scorers take it to describe, and then their best entries."""
    latest: defaultdict[int | None, dict[str, Any]] = defaultdict(dict)
    columns = (StoredClaim.number, StoredScore.scorer, StoredScore.described, StoredScore.entry)
    rows = select(*columns).join(StoredScore).order_by(StoredScore.id)
    own = rows.where(StoredClaim.submission_id == submission.id, StoredClaim.number.in_(numbers))
    for number, scorer, *entries in session.execute(own):
        latest[number][scorer] = entries
    kinds = {n: zip(*latest[n].values(), strict=True) for n in numbers}
    return {n: [load_entry(e) for kind in kinds[n] for e in kind if e] for n in numbers}
