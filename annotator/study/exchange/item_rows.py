"""A round's items as `export` writes them, and as `import` reads them again."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Select, select, true
from sqlalchemy.orm import Session

from annotator.store.models import Draw, Item, Round, StoredClaim, Submission
from annotator.study.blinding.materials import secrets_of
from annotator.study.blinding.redaction import Redactor
from annotator.study.blinding.snapshots import entry_lines
from annotator.study.exchange.columns import DRAWN, ENTRY_PARTS, MATCHES, NO_SUBMISSION
from annotator.study.submissions.stored_papers import load_paper

Row = dict[str, Any]


def item_rows(
    session: Session, round_: Round, *, entries: bool = False, only: Select[int] | None = None
) -> dict[int, Row]:
    """By each item's key, for all or `only` some. With `entries`, also those on its screen."""
    own = (Item.id, Item.name, Item.criterion, Item.practice, Item.snapshot, Item.submission_id)
    drawn = (Draw.facts, *(getattr(Draw, name) for name in DRAWN))
    claim = (StoredClaim.number, StoredClaim.file, StoredClaim.line)
    query = select(*own, *drawn, Submission.name.label("submission"), Submission.agent, *claim)
    query = query.join_from(Item, Draw).outerjoin(Submission, Submission.id == Item.submission_id)
    query = query.outerjoin(StoredClaim, StoredClaim.id == Item.claim_id)
    query = query.where(Item.round_id == round_.id, true() if only is None else Item.id.in_(only))
    places = query.with_only_columns(Item.submission_id, StoredClaim.number)
    cells, rows = _cell_labels(session, session.execute(places).all()), {}
    # A large round's snapshots would take gigabytes if they were all read at once.
    for item in session.execute(query.order_by(Item.position).execution_options(yield_per=200)):
        shown = item.facts["given"] if "given" in item.facts else _shown(item.snapshot, entries)
        rows[item.id] = {
            "file": item.file,
            "line": item.line,
            **cells.get((item.submission_id, item.number), {}),
            **shown,
            MATCHES: shown.get("matches"),
            **(_entry_columns(shown.get("entries", ())) if entries else {}),
            **{name: getattr(item, name) for name in DRAWN},
            "id": item.name,
            "round": round_.name,
            "submission": None if item.submission == NO_SUBMISSION else item.submission,
            "agent": item.agent,
            "criterion": item.criterion,
            "practice": item.practice,
        }
    return rows


def entry_columns(rows: Iterable[Row]) -> tuple[str, ...]:
    """As many as the row with most entries needs."""
    return tuple(dict.fromkeys(name for row in rows for name in row if name.startswith("cand")))


def _shown(snapshot: Row, entries: bool) -> Row:
    if snapshot.get("kind") == "criterion":
        return {"text": "\n".join(filter(None, (snapshot["question"], snapshot["detail"])))}
    apart = {"value": "", "file": "", "bulk": False}
    return {
        **{name: snapshot.get(name) for name in ("start", "end", "matches")},
        "text": snapshot.get("sentence"),
        "claim": snapshot.get("text"),
        "entries": [
            entry | {"context": "\n".join(entry_lines(entry | apart))}
            for entry in snapshot.get("entries", ())
            if entries
        ],
    }


def _entry_columns(entries: Iterable[Row]) -> Row:
    return {
        f"cand{number}_{part}": entry.get(part)
        for number, entry in enumerate(entries, 1)
        for part in ENTRY_PARTS
    }


def _cell_labels(
    session: Session, claims: Iterable[tuple[int | None, int | None]]
) -> dict[tuple[int, int], Row]:
    """The row, column and caption of the table cells among these claims, as blind as the screen."""
    numbers = defaultdict(set)
    for submission_id, number in claims:
        if submission_id is not None and number is not None:
            numbers[submission_id].add(number)
    cells = {}
    for submission_id, own in numbers.items():
        submission = session.get_one(Submission, submission_id)
        if not submission.paper:
            continue
        paper, redact = load_paper(submission.paper), Redactor(secrets_of(submission))
        for claim in (paper.claims[number] for number in own):
            if claim.table and not paper.blocks[claim.block].identifying:
                cells[submission_id, claim.index] = {
                    "row": redact(" › ".join(claim.table.row_labels)),
                    "column": redact(" › ".join(claim.table.column_labels)),
                    "caption": redact(claim.table.caption or claim.table.lead_in),
                }
        session.expire(submission, ["paper"])
    return cells
