"""A study as a data set to publish: people under pseudonyms, and no key, link or path."""

import hmac
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Guide, Rater, Round
from annotator.study.blinding import seals
from annotator.study.blinding.redaction import Redactor
from annotator.study.exchange.columns import DRAWN, MATCHES, NO_SUBMISSION, PLACE
from annotator.study.exchange.exports import COLUMNS, ITEM, Export, record_export, table_rows
from annotator.study.exchange.item_rows import entry_columns, item_rows
from annotator.study.lookups import find_round, scheme_of
from annotator.study.raters.roles import Person
from annotator.study.reports.frames import RoundLabels, load_round
from annotator.study.reports.questions import Question, ScoredClaims, scored_claims
from labels.io import FINDINGS, MEASURE, records
from labels.stats import RULES, Point

Row = dict[str, Any]

# They say when someone worked, or repeat the table of items.
NOT_PUBLISHED = {"labelled_at", "ruled_at", *ITEM, *PLACE}
WRITTEN_BY_PEOPLE = ("note", "reason", "ruling_reason")
# Of the report's table; its other columns are the store's keys and times.
REFERENCE_COLUMNS = ("label", "weight", "derived")
LINK = re.compile(r"\b[a-z][a-z+]{1,20}://\S+|\S*/sign-in/\S+", re.IGNORECASE)
SHORTEST_NAME = 3
ERROR_COLUMNS = ("cited", "correct_value", *FINDINGS)


@dataclass(frozen=True, slots=True)
class PublishedRound:
    name: str
    kind: str
    items: int
    people: int
    reference: str
    closed: bool


@dataclass(frozen=True, slots=True)
class DataSet:
    tables: dict[str, Export]
    guides: Sequence[Row]
    rounds: Sequence[PublishedRound]
    models: Sequence[str]
    # The primary point comes first.
    points: Sequence[Point]
    target: float | None


def data_set(study: Study, round_name: str | None = None, by: Person | None = None) -> DataSet:
    """Triage rounds are no samples, and are left out. The export goes into the audit log."""
    seals.require_none_sealed(study, by)
    with study.reading() as session:
        every = select(Round).where(Round.kind != "triage").order_by(Round.id)
        rounds = [find_round(session, round_name)] if round_name else session.scalars(every).all()
        loaded = [load_round(session, round_, None) for round_ in rounds if round_.kind != "triage"]
        if not any(len(each.sample) for each in loaded):
            raise StudyError(
                "A data set needs a round that people have labelled, other than triage."
            )
        mask = _Mask(session, study.secret_key)
        scored = scored_claims(session, loaded, Question(round_name))
        tables = {"items": _items(session, loaded, scored, mask)}
        for name, table in (("labels", "history"), ("rulings", "rulings")):
            columns = tuple(name for name in COLUMNS[table] if name not in NOT_PUBLISHED)
            rows = (row for round_ in rounds for row in table_rows(session, round_, table))
            tables[name] = Export(columns, [mask.row(row, columns) for row in rows])
        schemes = {scheme_of(round_).name for round_ in rounds}
        versions = select(Guide).where(Guide.scheme.in_(schemes)).order_by(Guide.version.desc())
        guides = [
            {"scheme": guide.scheme, "version": guide.version, "text": mask.words(guide.text)}
            for guide in session.scalars(versions)
        ]
    record_export(study, rounds, by, table="data set")
    raters = {row["rater"]: row["rater_kind"] for row in tables["labels"].rows}
    points = sorted(scored.claims.points, key=lambda p: p != scored.primary) if scored else []
    return DataSet(
        {name: table for name, table in tables.items() if table.rows},
        guides,
        [_published(each, mask) for each in loaded],
        sorted(name for name, kind in raters.items() if kind != "person"),
        [Point(point.name, _column(point.scorer), point.tau, point.rho) for point in points],
        scored.target if scored else None,
    )


class _Mask:
    def __init__(self, session: Session, key: str) -> None:
        people = session.scalars(select(Rater.name).filter_by(kind="person"))
        # The same order at each export, which tells nothing without the key.
        shuffled = sorted(
            people, key=lambda name: hmac.digest(key.encode(), name.encode(), "sha256")
        )
        self.pseudonyms = {name: f"person-{number}" for number, name in enumerate(shuffled, 1)}
        self._mentions = {
            part.casefold(): pseudonym
            for name, pseudonym in self.pseudonyms.items()
            for part in (*(name.split() if name.istitle() else ()), name)
            if len(part) >= SHORTEST_NAME
        }
        names = "|".join(map(re.escape, sorted(self._mentions, key=len, reverse=True))) or "(?!)"
        self._names = re.compile(rf"(?<!\w)(?:{names})(?!\w)", re.IGNORECASE)
        self._redact = Redactor(())

    def text(self, text: str) -> str:
        return self._redact(LINK.sub("[link]", text))

    def words(self, text: str) -> str:
        """What people wrote may name each other too."""
        return self._names.sub(
            lambda name: self._mentions.get(name[0].casefold(), "[person]"), self.text(text)
        )

    def row(self, row: Row, columns: Sequence[str]) -> Row:
        masked = {name: self._cell(name, row.get(name)) for name in columns}
        if masked.get("start") is not None and masked["text"] != row["text"]:
            text, start, end = row["text"], row["start"], row["end"]
            before = self.text(text[:start])
            masked["text"] = before + text[start:end] + self.text(text[end:])
            masked["start"], masked["end"] = len(before), len(before) + end - start
        return masked

    def _cell(self, column: str, cell: Any) -> Any:
        if not isinstance(cell, str) or column in ("id", "round", "submission"):
            return cell
        if column in ("rater", "adjudicator") and cell in self.pseudonyms:
            return self.pseudonyms[cell]
        return self.words(cell) if column in WRITTEN_BY_PEOPLE else self.text(cell)


def _items(
    session: Session, loaded: Sequence[RoundLabels], scored: ScoredClaims | None, mask: _Mask
) -> Export:
    """With the reference labels, weights and scores of the report, as `validate` reads them."""
    table = scored.claims.table.set_index("id") if scored else None
    measures = [
        name
        for name in (() if table is None else table)
        if MEASURE.fullmatch(str(name)) or name in ERROR_COLUMNS
    ]
    names = {name: name for name in REFERENCE_COLUMNS} | {
        name: _column(mask.text(str(name))) for name in measures
    }
    known = {} if table is None else dict(records(table[list(names)].rename(columns=names)))
    rows = []
    for each in loaded:
        # Only a round of claims has labels that `validate` knows.
        other = {} if each.of_claims else each.sample.set_index("id")["label"].to_dict()
        for key, row in item_rows(session, each.round, entries=True).items():
            row["submission"] = row["submission"] or NO_SUBMISSION
            if not row["practice"]:
                rows.append(row | {"answer": other.get(key)} | known.get(key, {}))
    columns = ("id", "round", *ITEM, *PLACE, *DRAWN, *names.values(), MATCHES, *entry_columns(rows))
    columns += ("answer",) * any(row["answer"] for row in rows)
    columns = tuple(dict.fromkeys(columns))
    return Export(columns, [mask.row(row, columns) for row in rows])


def _column(name: str) -> str:
    """As the reader of scored claims spells it."""
    return re.sub(r"\s+", "_", name.lower())


def _published(labels: RoundLabels, mask: _Mask) -> PublishedRound:
    round_, rule = labels.round, labels.reference
    return PublishedRound(
        round_.name,
        round_.kind,
        len(labels.items),
        labels.ratings["rater"].nunique(),
        rule if rule in RULES else mask.pseudonyms.get(rule, "one person"),
        round_.closed_at is not None,
    )
