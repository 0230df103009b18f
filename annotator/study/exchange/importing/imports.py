"""`import`: items, labels, rulings and operating points from files, all or nothing."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.large_changes import change_study
from annotator.store.models import Round
from annotator.study.events import record
from annotator.study.exchange.columns import SCORE_VERSION
from annotator.study.exchange.importing.histories import Sourced, store_histories
from annotator.study.exchange.importing.item_files import GivenItem, read_items
from annotator.study.exchange.importing.items import store_items
from annotator.study.exchange.importing.label_files import read_labels, read_rulings
from annotator.study.exchange.importing.sources import ImportFiles, unread_columns
from annotator.study.exchange.importing.target_rounds import place_items, with_ids
from annotator.study.judges.judgments import ImportedJudges, import_judges
from annotator.study.labelling.adjudication import store_ruling
from annotator.study.lookups import find_round, items_called, scheme_of
from annotator.study.raters.roles import Person
from annotator.study.submissions.points import freeze_point
from labels.io import Table
from labels.judges import Judgments, Rubric
from labels.schemes import CLAIMS

# Each table, with the item that each of its rows is about.
Rows = list[tuple[Table, dict[Hashable, GivenItem]]]
# So many stored items are read in the time that one row takes to import.
READS_TO_A_ROW = 10


@dataclass(frozen=True, slots=True)
class Imported:
    """The counts are of what was new."""

    rounds: tuple[str, ...]
    items: int
    labels: int
    rulings: int
    warnings: tuple[str, ...]


def import_tables(
    study: Study,
    sources: ImportFiles,
    *,
    round_name: str | None = None,
    rater: str | None = None,
    models: Collection[str] = (),
    by: Person | None = None,
) -> Imported:
    """Store everything or nothing. Importing a file again adds nothing.

    `round_name` overrides the files' rounds, `rater` names the author of a lone label column,
    and `models` are the raters that are language models.
    """
    return change_study(
        study,
        lambda own: _import(own, sources, round_name, rater, models, by),
        _rows(study, sources),
    )


def import_with_judges(
    study: Study, sources: ImportFiles, judgments: Judgments, rubric: Rubric, **options: Any
) -> tuple[Imported, ImportedJudges]:
    """Tables and judges' verdicts, both or neither. The options are those of `import_tables`."""

    def both(own: Study) -> tuple[Imported, ImportedJudges]:
        with own.writing():
            return import_tables(own, sources, **options), import_judges(own, judgments, rubric)

    verdicts = len(judgments.verdicts) + len(judgments.levels)
    return change_study(study, both, _rows(study, sources) + verdicts)


def _rows(study: Study, sources: ImportFiles) -> int:
    """The size of the work, for which an imported round may have to be read whole."""
    with study.reading() as session:
        earlier = session.scalar(select(func.sum(Round.size)).where(Round.imported)) or 0
    return sum(len(table.frame) for table in sources.tables) + earlier // READS_TO_A_ROW


def _import(
    study: Study,
    sources: ImportFiles,
    round_name: str | None,
    rater: str | None,
    models: Collection[str],
    by: Person | None,
) -> Imported:
    warnings = list(sources.warnings)
    with study.reading() as session:
        identified = [with_ids(session, table, round_name) for table in sources.tables]
    tables = [
        (table, dict(zip(table.frame.index, read_items(table, warnings), strict=True)))
        for table in identified
    ]
    items = [item for _, own in tables for item in own.values()]
    with study.writing() as session:
        place_items(session, items, round_name)
        _refuse_stray_ids(session, tables)
        new_items = store_items(study, items, warnings, by)
        parts = _by_round(tables)
        labels = _read_labels(session, parts, rater, models)
        _refuse_empty(tables, labels)
        warnings += _unread(session, tables)
        new_labels = sum(store_histories(study, name, own, by) for name, own in labels.items())
        rulings = sum(_store_rulings(study, session, name, own) for name, own in parts.items())
        for point in sources.points:
            freeze_point(
                study, point.name, point.scorer, point.tau, point.rho, version=SCORE_VERSION, by=by
            )
        if new_labels or rulings:
            files = [table.name for table in sources.tables]
            record(session, "import", by, files=files, labels=new_labels, rulings=rulings)
    return Imported(tuple(parts), new_items, new_labels, rulings, tuple(warnings))


def _refuse_stray_ids(session: Session, tables: Rows) -> None:
    """Labels alone make their own items. Beside described items, an unknown id is a mistake."""
    described = {(i.round, i.id) for _, own in tables for i in own.values() if i.facts}
    known = described | items_called(session, {i.id for _, own in tables for i in own.values()})
    rounds = {name for name, team in session.execute(select(Round.name, Round.team)) if team != []}
    for _, own in tables:
        if described or any(item.round in rounds for item in own.values()):
            for item in own.values():
                if (item.round, item.id) not in known:
                    raise StudyError(
                        f"{item.source}: no item has the id {item.id!r}. Correct the id, import "
                        "the table of items too, or give these labels a --round of their own."
                    )


def _by_round(tables: Rows) -> dict[str, Rows]:
    parts: dict[str, Rows] = defaultdict(list)
    for table, items in tables:
        rounds = table.frame.index.map({row: item.round for row, item in items.items()})
        for name, rows in table.frame.groupby(rounds, sort=False):
            parts[str(name)].append((replace(table, frame=rows), items))
    return parts


def _read_labels(
    session: Session, parts: dict[str, Rows], rater: str | None, models: Collection[str]
) -> dict[str, list[Sourced]]:
    labels: dict[str, list[Sourced]] = defaultdict(list)
    for name, own in parts.items():
        scheme = scheme_of(find_round(session, name))
        for table, items in own:
            for said in read_labels(table, scheme, rater):
                kind = "model" if said.rater in models else said.kind
                given = replace(said.given, item=items[said.row].id)
                labels[name].append((items[said.row].source, replace(said, kind=kind, given=given)))
    raters = {said.rater for own in labels.values() for _, said in own}
    for absent in sorted(set(models) - raters):
        raise StudyError(
            f"These files have no rater {absent!r}. They have: {', '.join(sorted(raters))}."
        )
    return labels


def _refuse_empty(tables: Rows, labels: dict[str, list[Sourced]]) -> None:
    labelled = {source for own in labels.values() for source, _ in own}
    for table, items in tables:
        useful = any(item.facts or item.source in labelled for item in items.values())
        if not useful and "ruling" not in table:
            raise StudyError(
                f"{table.name} has ids, but no text, scores or labels. Give it a column text, or "
                f"columns rater and label. The labels are: {', '.join(CLAIMS.labels)}. "
                "If it has codes for them, give --codes, as in 1=traceable,2=wrong-source."
            )


def _unread(session: Session, tables: Rows) -> Iterator[str]:
    for table, items in tables:
        scheme = scheme_of(find_round(session, str(next(iter(items.values())).round)))
        if names := unread_columns(table, scheme):
            yield f"{table.name}: these columns were not imported: {', '.join(names)}."


def _store_rulings(study: Study, session: Session, round_name: str, tables: Rows) -> int:
    scheme = scheme_of(find_round(session, round_name))
    given = [
        (items[ruled.row].id, ruled.adjudicator, ruled.label, ruled.reason, ruled.why_differed)
        for table, items in tables
        for ruled in read_rulings(table, scheme)
    ]
    # An item's last ruling stands, so of two that are the same the later is kept.
    rulings = reversed(dict.fromkeys(reversed(given)))
    return sum(
        store_ruling(study, round_name, item, name, label, reason=reason, why_differed=why)
        for item, name, label, reason, why in rulings
    )
