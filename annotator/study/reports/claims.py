"""The labelled claims of some rounds as one table, with every stored scorer's results."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.store import models
from annotator.store.models import Item, StoredScore
from annotator.study.exchange.columns import SCORE_VERSION as IMPORTED
from annotator.study.labelling.citations import cites_another
from annotator.study.reports.frames import RoundLabels, frame
from annotator.study.submissions.points import built_in_point
from checker.scoring import SCORERS
from labels.schemes import TRACEABLE
from labels.stats import RULES, Point, column, point_rule

MEASURES = [f"{of}{name}" for of in ("", "decoy_") for name in ("score", "p", "matched", "occurs")]
BASELINE_SCORER = "embedding"
# Databases limit the parameters of a statement.
BATCH = 1000


@dataclass(frozen=True, eq=False)
class Claims:
    """`table` is shaped as `read_scored` gives it, with the times that confirmation needs."""

    table: pd.DataFrame
    versions: dict[str, list[str]]
    points: list[Point]
    # By their keys in the store.
    frozen: dict[int, Point]


def load_claims(session: Session, rounds: Sequence[RoundLabels]) -> Claims:
    table = pd.concat(map(_with_labels, rounds), ignore_index=True)
    stored = _scores(session, rounds)
    latest = stored.drop_duplicates(["claim_id", "scorer"], keep="last")
    scores = {str(scorer): own for scorer, own in latest.groupby("scorer", sort=False)}
    versions = {scorer: sorted(own["version"].unique()) for scorer, own in scores.items()}
    frozen = {}
    for point in session.scalars(select(models.StoredPoint).order_by(models.StoredPoint.id)):
        scorer = point.scorer
        if versions.get(scorer, [point.version]) != [point.version]:
            # A frozen point keeps the version of its scorer, whatever was stored since.
            scorer = f"{point.scorer} {point.version}"
            same = (stored["scorer"] == point.scorer) & (stored["version"] == point.version)
            scores[scorer] = stored[same]
        frozen[point.id] = Point(point.name, scorer, point.tau, point.rho, point.created_at)
    for scorer, own in scores.items():
        found = own.set_index("claim_id").reindex(table["claim_id"])
        table = table.assign(
            **{
                f"{scorer}_{name}": found[name].to_numpy(float, na_value=math.nan)
                for name in ("id", *MEASURES)
            }
        )
    return Claims(table, versions, _points(list(frozen.values()), versions), frozen)


def _scores(session: Session, rounds: Sequence[RoundLabels]) -> pd.DataFrame:
    """Oldest first."""
    claims = select(Item.claim_id).where(Item.round_id.in_([each.round.id for each in rounds]))
    columns = [
        getattr(StoredScore, name) for name in ("id", "claim_id", "scorer", "version", *MEASURES)
    ]
    return frame(session, select(*columns).where(StoredScore.claim_id.in_(claims))).sort_values(
        "id"
    )


def _with_labels(labels: RoundLabels) -> pd.DataFrame:
    sample, remarks = labels.sample, _of_reference(labels)
    derived = remarks.loc[remarks["tags"].map(lambda tags: "derived" in tags).astype(bool), "id"]
    by_models = {
        f"{rater}_label": sample["id"].map(own.set_index("id")["label"])
        for rater, own in labels.model_labels.groupby("rater")
    }
    return sample.assign(derived=sample["id"].isin(derived), caveat=_caveat(labels), **by_models)


def _caveat(labels: RoundLabels) -> str | None:
    round_ = labels.round
    if round_.imported:
        return f"round {round_.name} was imported, so the study did not see when it was labelled"
    if round_.closed_at is None:
        return (
            f"round {round_.name} is still open, and looking again and again makes a false yes "
            "more likely"
        )
    if labels.facts["looks"] and labels.unlabelled > labels.facts["deferred"]:
        return f"round {round_.name} was closed unfinished after its results had been looked at"
    if round_.reference not in (None, labels.reference):
        return f"round {round_.name} stated other reference labels beforehand"
    return None


def _of_reference(labels: RoundLabels) -> pd.DataFrame:
    remarks = labels.remarks[labels.remarks["label"] == TRACEABLE]
    if labels.reference not in RULES:
        remarks = remarks[remarks["rater"] == labels.reference]
    traceable = labels.sample.loc[labels.sample["label"] == TRACEABLE, "id"]
    return remarks[remarks["id"].isin(traceable)]


def with_other_best(
    session: Session, table: pd.DataFrame, rounds: Sequence[RoundLabels], point: Point
) -> pd.DataFrame:
    """Adds, for missed claims, whether people named other entries than the scorer's best."""
    cited: dict[int, set[str]] = {}
    for each in rounds:
        for item_id, detail in _of_reference(each)[["id", "detail"]].itertuples(index=False):
            if detail:
                cited.setdefault(item_id, set()).add(detail)
    missed = table[table["id"].isin(cited) & (point_rule(table, point).claims == 0)]
    score_ids = column(missed, f"{point.scorer}_id").astype(int).tolist()
    query = select(Item.id, Item.snapshot, StoredScore.entry).join_from(
        StoredScore, Item, Item.claim_id == StoredScore.claim_id
    )
    other = {
        item_id: cites_another(cited[item_id], snapshot.get("entries", ()), entry)
        for start in range(0, len(score_ids), BATCH)
        for item_id, snapshot, entry in session.execute(
            query.where(StoredScore.id.in_(score_ids[start : start + BATCH]))
        )
        if entry and item_id in cited
    }
    found = pd.Series(other, dtype=float).reindex(table["id"]).to_numpy()
    return table.assign(**{f"{point.scorer}_other_best": found})


def _points(frozen: list[Point], versions: dict[str, list[str]]) -> list[Point]:
    """The frozen points, and those of each stored scorer that none of them repeats.

    Scores that were imported with points of their own get no others.
    """
    alone = len(set(versions) - {BASELINE_SCORER}) == 1
    points = list(frozen)
    for scorer in (name for name in SCORERS if name in versions):
        if versions[scorer] == [IMPORTED] and any(point.scorer == scorer for point in frozen):
            continue
        for name in SCORERS[scorer].points:
            own = built_in_point(scorer, name, versions[scorer][-1])
            tau, rho = own.tau, own.rho
            if all((point.scorer, point.tau, point.rho) != (scorer, tau, rho) for point in points):
                title = name if alone and scorer != BASELINE_SCORER else f"{scorer} {name}"
                points.append(Point(unused_name(title, points), scorer, tau, rho))
    return points


def unused_name(name: str, points: Sequence[Point]) -> str:
    while any(point.name == name for point in points):
        name += " (not frozen)"
    return name
