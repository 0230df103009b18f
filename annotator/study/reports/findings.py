"""The claims of a round that people have confirmed as errors, by paper."""

from collections import Counter
from dataclasses import asdict, dataclass, fields
from itertools import chain
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Sealed, StudyError
from annotator.store.database import Study
from annotator.store.models import Item, Round, StoredClaim, StoredScore, Submission
from annotator.study.blinding import seals
from annotator.study.exchange.exports import Export
from annotator.study.labelling.cases import CaseState, queue_of, standings
from annotator.study.lookups import find_round, in_batches
from annotator.study.raters.roles import Person
from annotator.study.rounds.shortfalls import shortfall_of
from checker.scoring import DEFAULT_SCORER
from labels.schemes import NOT_FOUND, is_error

NO_DISCREPANCY = ("", None, None)


@dataclass(frozen=True, slots=True)
class ConfirmedError:
    submission: str
    item: str
    file: str | None
    line: int | None
    text: str
    # The sentence, or a table cell's place.
    context: str
    label: str
    # `ruling`, or the people who agree on it.
    confirmed_by: str
    notes: str
    # The value that should stand, as people gave it.
    correct_value: float | None
    # These three are the checker's, and nobody has confirmed them.
    discrepancy: str
    rival_value: float | None
    rival_file: str | None


@dataclass(frozen=True, slots=True)
class Findings:
    errors: list[ConfirmedError]
    # Items whose label is settled, and those that await a label or a ruling.
    settled: int
    unsettled: int
    # Settled as not found, with no value that should stand, and so no errors.
    not_found: int
    # Papers whose errors lack the checker's part, which would cost the viewer their blindness.
    hidden: set[str]

    def export(self) -> Export:
        columns = tuple(field.name for field in fields(ConfirmedError))
        return Export(columns, [asdict(error) for error in self.errors])


def confirmed_errors(study: Study, viewer: Person | None, round_name: str) -> Findings:
    """An item is settled by a ruling that stands, or when all the people it needs agree."""
    seals.require_unsealed(study, viewer, round_name)
    with study.reading() as session:
        round_ = find_round(session, round_name)
        if round_.subject != "claim":
            raise StudyError(f"Round {round_.name!r} asks about criteria, not about numbers.")
        settled = _settled(session, round_)
        missing = {key for key, (label, _) in settled.items() if label == NOT_FOUND}
        values = {key: _correct_value(*each) for key, each in settled.items()}
        wrong = {
            key: state
            for key, (label, state) in settled.items()
            if is_error(label, values[key] is not None)
        }
        scores = _latest_scores(session, round_)
        query = (
            select(Item, Item.snapshot, Submission, StoredClaim)
            .join(Submission, Submission.id == Item.submission_id)
            .join(StoredClaim, StoredClaim.id == Item.claim_id)
        )
        parts = (session.execute(query.where(Item.id.in_(some))) for some in in_batches(wrong))
        rows = sorted(chain(*parts), key=lambda row: (row.Submission.name, row.StoredClaim.id))
    papers = shown = {row.Submission.name for row in rows}
    if viewer is not None:
        if seals.sealed_submissions(study, viewer) & papers:
            raise Sealed("You still have items of these papers to label. Finish them first.")
        shown = seals.countable(study, viewer, papers)
    errors = []
    for item, snapshot, submission, claim in rows:
        place = (submission.name, item.name, claim.file, claim.line, claim.text)
        said = (settled[item.id][0], *_confirmation(wrong[item.id]), values[item.id])
        found = scores.get(claim.id, NO_DISCREPANCY) if submission.name in shown else NO_DISCREPANCY
        errors.append(ConfirmedError(*place, _context(snapshot), *said, *found))
    unsettled = round_.size - round_.practice - len(settled)
    return Findings(errors, len(settled), unsettled, len(missing - wrong.keys()), papers - shown)


def _settled(session: Session, round_: Round) -> dict[int, tuple[str, CaseState]]:
    ids = dict(session.execute(select(Item.token, Item.id).filter_by(round_id=round_.id)).all())
    disputed = {ids[entry.id] for entry in queue_of(session, round_) if entry.open}
    awaited = set() if round_.closed_at else shortfall_of(session, round_).unfinished
    settled = {}
    for item_id, state in standings(session, Item.round_id == round_.id).items():
        if item_id in disputed:
            continue
        if state.ruling:
            settled[item_id] = (state.ruling.label, state)
        elif state.labels and item_id not in awaited:
            settled[item_id] = (next(iter(state.labels.values())).label, state)
    return settled


def _correct_value(label: str, state: CaseState) -> float | None:
    """As in the report: from those who gave the label, or from anyone where a ruling is alone."""
    opinions = [said for _, said in sorted(state.labels.items())]
    backing = [said for said in opinions if said.label == label] or opinions
    votes = Counter(said.correct_value for said in backing if said.correct_value is not None)
    return max(votes, key=votes.__getitem__, default=None)


def _confirmation(state: CaseState) -> tuple[str, str]:
    notes = [state.ruling.reason] if state.ruling else []
    notes += [opinion.note for _, opinion in sorted(state.labels.items())]
    who = "ruling" if state.ruling else ", ".join(sorted(state.labels))
    return who, "\n".join(filter(None, notes))


def _latest_scores(
    session: Session, round_: Round
) -> dict[int, tuple[str, float | None, str | None]]:
    rows = session.execute(
        select(StoredScore.claim_id, StoredScore.discrepancy, StoredScore.rival)
        .where(StoredScore.claim_id.in_(select(Item.claim_id).filter_by(round_id=round_.id)))
        .where(StoredScore.scorer == (round_.design.get("scorer") or DEFAULT_SCORER))
        .order_by(StoredScore.id)
    )
    return {
        claim_id: (kind, rival["value"], rival["file"]) if kind and rival else (kind, None, None)
        for claim_id, kind, rival in rows
    }


def _context(snapshot: dict[str, Any]) -> str:
    if snapshot.get("kind") != "table":
        return str(snapshot["sentence"])
    block = snapshot["block"]
    headings = [cell for row in block.get("rows", ()) for cell in row if cell["label"]]
    words = ("".join(part["text"] for part in cell["parts"]) for cell in headings)
    return " · ".join(filter(None, (block.get("name"), *words))) or str(snapshot["sentence"])
