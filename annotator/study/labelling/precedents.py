"""Earlier rulings on a case's table or sentence, so that like cases are ruled alike."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from annotator.store.database import Study
from annotator.store.models import Item, Round, Ruling
from annotator.study.blinding import seals
from annotator.study.labelling.cases import find_case
from annotator.study.lookups import scheme_of
from annotator.study.raters.roles import Person
from labels.schemes import Scheme


@dataclass(frozen=True, slots=True)
class Precedent:
    id: str
    round: str
    subject: str
    scheme: Scheme
    snapshot: dict[str, Any]
    label: str
    reason: str


def precedents(study: Study, person: Person, case_id: str) -> list[Precedent]:
    """The standing rulings, newest first, from the rounds that are not sealed for this person."""
    with study.reading() as session:
        item, round_, *_ = find_case(study, session, person, case_id)
        passage = _passage(item.snapshot) if round_.subject == "claim" else None
        if passage is None:
            return []
        query = select(Item.token, Item.snapshot, Round, Ruling).select_from(Ruling).join(Item)
        query = query.join(Round, Round.id == Item.round_id).where(
            Item.id != item.id,
            Item.submission_id == item.submission_id,
            Round.subject == "claim",
        )
        found: dict[str, Precedent] = {}
        for token, snapshot, ruled_in, ruling in session.execute(query.order_by(Ruling.id.desc())):
            if token not in found and _passage(snapshot) == passage:
                about = (token, ruled_in.name, ruled_in.subject, scheme_of(ruled_in), snapshot)
                found[token] = Precedent(*about, ruling.label, ruling.reason)
    # Asking counts a finished round as seen, so it is asked only of rounds with something to show.
    shown = seals.unsealed_among(study, person, {each.round for each in found.values()})
    return [each for each in found.values() if each.round in shown]


def _passage(snapshot: dict[str, Any]) -> tuple[str, ...] | None:
    """The same for every claim of one table, or of one sentence."""
    if snapshot["start"] is None:
        return None
    block = snapshot["block"]
    if not block["rows"]:
        lead_in = [part["text"] for other in snapshot["lead_in"] for part in other["parts"]]
        # An imported claim that is not in its text has that text as its lead-in.
        alone = snapshot["sentence"] == snapshot["text"]
        return tuple(lead_in) or None if alone else (snapshot["where"], snapshot["sentence"])
    cells = (cell["parts"] for row in block["rows"] for cell in row)
    return block["name"], *("".join(part["text"] for part in parts) for parts in cells)
