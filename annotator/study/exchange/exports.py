"""`export`: a study's labels, their history, its items, rulings and guides, as rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.store.database import Study
from annotator.store.models import (
    Assignment,
    Draw,
    Guide,
    Item,
    Label,
    Rater,
    Round,
    Ruling,
    StoredClaim,
    StoredScore,
)
from annotator.study.blinding import seals
from annotator.study.events import record
from annotator.study.exchange.columns import DRAWN, MATCHES, PLACE, SCORE_FIELDS, SCORE_VERSION
from annotator.study.exchange.item_rows import entry_columns, item_rows
from annotator.study.raters.roles import Person
from annotator.study.rounds.given_items import CHECKED
from checker.scoring import DEFAULT_SCORER

Row = dict[str, Any]

ITEM = ("submission", "agent", "criterion", "text", "claim", "start", "end")
SAID = ("note", "reason", "tags", "detail", "guide_version", "counts", "blind", "seconds")
# These follow the item, so that the columns before them keep their places.
MARKED = ("origin", "correct_value", "correct_entry")
RATING = ("id", "round", "rater", "label", "rater_kind")
RULING = ("ruling", "ruling_reason", "adjudicator")
COLUMNS = {
    "labels": (
        *RATING,
        "first_pass",
        *SAID,
        "labelled_at",
        *RULING,
        *ITEM,
        *MARKED,
        "why_differed",
        *PLACE,
    ),
    "history": (
        *RATING,
        "revision",
        "repeat",
        "practice",
        *SAID,
        "labelled_at",
        "model",
        "prompt_version",
        *ITEM,
        *MARKED,
        *PLACE,
    ),
    "items": ("id", "round", *ITEM, "practice", *PLACE, MATCHES),
    "rulings": ("id", "round", *RULING, "own", "ruled_at", "why_differed"),
    "guides": ("scheme", "version", "summary", "text", "written_at"),
}


@dataclass(frozen=True, slots=True)
class Export:
    columns: tuple[str, ...]
    rows: list[Row]


def export_table(
    study: Study,
    table: str = "labels",
    *,
    round_name: str | None = None,
    scores: bool = False,
    by: Person | None = None,
) -> Export:
    """One of the tables in `COLUMNS`, without rounds that are sealed for `by`.

    `labels` has each rater's current label on each item; `history` adds every earlier revision,
    hidden repeats and practice. An export with `scores` goes into the audit log.
    """
    if scores:
        seals.require_none_sealed(study, by)
    rounds = seals.unsealed_rounds(study, by, round_name)
    with study.reading() as session:
        if table == "guides":
            rows = list(_guides(session))
        else:
            rows = [row for round_ in rounds for row in table_rows(session, round_, table, scores)]
    columns: tuple[str, ...] = COLUMNS[table]
    if scores and table != "guides":
        measured = dict.fromkeys(name for row in rows for name in row["scores"])
        columns = (*columns, *DRAWN, *measured)
        rows = [row | row["scores"] for row in rows]
        record_export(study, rounds, by, table=table)
    if table == "items":
        columns += entry_columns(rows)
    return Export(columns, [{name: row.get(name) for name in columns} for row in rows])


def record_export(study: Study, rounds: Sequence[Round], by: Person | None, **details: Any) -> None:
    with study.writing() as session:
        for round_ in rounds:
            record(session, "export", by, round_, scores=True, open=not round_.closed_at, **details)


def table_rows(session: Session, round_: Round, table: str, scores: bool = False) -> Iterator[Row]:
    labelled = select(Assignment.item_id).where(Assignment.round_id == round_.id)
    only = {"items": None, "rulings": select(Ruling.item_id)}.get(table, labelled)
    items = item_rows(session, round_, entries=table == "items", only=only)
    scored = _scores(session, round_) if scores else {}
    for key, item in items.items():
        item["scores"] = scored.get(key, {})
    if table == "items":
        yield from items.values()
    elif table == "rulings":
        yield from (items[key] | ruling for key, ruling in _rulings(session, round_))
    elif table == "history":
        yield from (items[key] | label for key, label in _labels(session, round_))
    else:
        rulings, first = dict(_rulings(session, round_)), None
        for key, label in _labels(session, round_):
            first = label["label"] if label["revision"] == 1 else first
            if label["current"] and not (label["repeat"] or items[key]["practice"]):
                yield items[key] | label | rulings.get(key, {}) | {"first_pass": first}


def _scores(session: Session, round_: Round) -> dict[int, Row]:
    """Each scorer's latest version."""
    fields = (getattr(StoredScore, name) for name in SCORE_FIELDS)
    query = select(Item.id, StoredScore.scorer, StoredScore.version, *fields)
    query = query.join(StoredScore, StoredScore.claim_id == Item.claim_id).where(
        Item.round_id == round_.id
    )
    scores: dict[int, Row] = defaultdict(dict)
    for key, scorer, *values in session.execute(query.order_by(StoredScore.id)):
        names = (f"{scorer}_{name}" for name in ("version", *SCORE_FIELDS))
        scores[key].update(zip(names, values, strict=True))
    for key, found in _findings(session, round_):
        scores[key].update(found)
    return scores


def _findings(session: Session, round_: Round) -> Iterator[tuple[int, Row]]:
    """Each claim's role and discrepancy, as `check` prints them or as an import gave them."""
    here = Item.round_id == round_.id
    query = select(Item.id, StoredClaim.role, StoredScore.discrepancy, StoredScore.rival)
    query = query.join_from(Item, StoredClaim).join(StoredScore).order_by(StoredScore.id)
    own = (StoredScore.scorer == DEFAULT_SCORER) & (StoredScore.version != SCORE_VERSION)
    for key, role, kind, rival in session.execute(query.where(here, own)):
        yield (
            key,
            {"role": role, "discrepancy": kind or None, "rival_value": rival and rival["value"]},
        )
    if round_.imported:
        for key, facts in session.execute(select(Item.id, Draw.facts).join(Draw).where(here)):
            if given := facts.get(CHECKED):
                yield key, given | {"discrepancy": "true" if given.get("discrepancy") else None}


def _labels(session: Session, round_: Round) -> Iterator[tuple[int, Row]]:
    """Every label, with a rater's revisions of one item together and oldest first."""
    own = ("label", "revision", *SAID, *MARKED, "model", "prompt_version")
    columns = {
        **{name: getattr(Label, name) for name in own},
        "rater": Rater.name,
        "rater_kind": Rater.kind,
        "repeat": Assignment.repeat,
        "current": Label.revision == Assignment.revision,
        "labelled_at": Label.created_at,
    }
    query = select(Item.id, *columns.values()).select_from(Assignment)
    query = query.join(Item).join(Rater).join(Label).where(Assignment.round_id == round_.id)
    order = (Item.position, Rater.id, Assignment.repeat, Label.revision)
    for key, *values in session.execute(query.order_by(*order)):
        row = dict(zip(columns, values, strict=True))
        yield (
            key,
            row | {"tags": " ".join(row["tags"]), "labelled_at": row["labelled_at"].isoformat()},
        )


def _rulings(session: Session, round_: Round) -> Iterator[tuple[int, Row]]:
    query = select(Ruling, Rater.name).join(Rater).join(Item, Item.id == Ruling.item_id)
    for ruling, name in session.execute(
        query.where(Item.round_id == round_.id).order_by(Ruling.id)
    ):
        decision = {"ruling": ruling.label, "ruling_reason": ruling.reason, "adjudicator": name}
        about = {"own": ruling.own, "why_differed": ruling.why_differed}
        yield ruling.item_id, decision | about | {"ruled_at": ruling.created_at.isoformat()}


def _guides(session: Session) -> Iterator[Row]:
    for guide in session.scalars(select(Guide).order_by(Guide.scheme, Guide.version)):
        fields = {name: getattr(guide, name) for name in ("scheme", "version", "summary", "text")}
        yield fields | {"written_at": guide.created_at.isoformat()}
