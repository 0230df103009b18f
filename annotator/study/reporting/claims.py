"""The labelled claims of some rounds as one table, with every stored scorer's results."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.store import models
from annotator.store.models import Item, Score
from annotator.study.redaction import WITHHELD
from annotator.study.reporting.frames import RoundLabels, frame
from checker.scoring.registry import SCORERS
from labels.analysis.reference import RULES
from labels.analysis.rules import Point
from labels.schemes import TRACEABLE

MEASURES = [f"{of}{name}" for of in ("", "decoy_") for name in ("score", "p", "matched", "occurs")]
BASELINE_SCORER = "embedding"
CITATION = re.compile(
    r"(?P<file>.*?)(, line (?P<line>\d+))?: ((?P<keys>.*) = )?(?P<value>[^ %]+)%?"
)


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
    in_rounds = Item.round_id.in_([each.round.id for each in rounds])
    columns = [getattr(Score, name) for name in ("id", "claim_id", "scorer", "version", *MEASURES)]
    query = select(*columns).where(Score.claim_id.in_(select(Item.claim_id).where(in_rounds)))
    stored = frame(session, query).sort_values("id")
    latest = stored.drop_duplicates(["claim_id", "scorer"], keep="last")
    scores = {str(scorer): own for scorer, own in latest.groupby("scorer", sort=False)}
    versions = {scorer: sorted(own["version"].unique()) for scorer, own in scores.items()}
    frozen = {}
    for point in session.scalars(select(models.Point).order_by(models.Point.id)):
        scorer = point.scorer
        if versions.get(scorer, [point.version]) != [point.version]:
            # A frozen point keeps the version of its scorer, whatever was stored since.
            scorer = f"{point.scorer} {point.version}"
            same = (stored["scorer"] == point.scorer) & (stored["version"] == point.version)
            scores[scorer] = stored[same]
        frozen[point.id] = Point(point.name, scorer, point.tau, point.rho, point.created_at)
    cited = pd.concat([_supporting(each) for each in rounds])
    for scorer, own in scores.items():
        found = own.set_index("claim_id").reindex(table["claim_id"])
        added = {
            f"{scorer}_{name}": found[name].to_numpy(float, na_value=math.nan) for name in MEASURES
        }
        best = pd.Series(found["id"].to_numpy(), table["id"])
        added[f"{scorer}_other_best"] = _other_best(session, best, cited).to_numpy()
        table = table.assign(**added)
    return Claims(table, versions, _points(list(frozen.values()), list(versions)), frozen)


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
    if round_.reference not in (None, labels.reference):
        return f"round {round_.name} stated other reference labels beforehand"
    return None


def _of_reference(labels: RoundLabels) -> pd.DataFrame:
    remarks = labels.remarks[labels.remarks["label"] == TRACEABLE]
    if labels.reference not in RULES:
        remarks = remarks[remarks["rater"] == labels.reference]
    traceable = labels.sample.loc[labels.sample["label"] == TRACEABLE, "id"]
    return remarks[remarks["id"].isin(traceable)]


def _supporting(labels: RoundLabels) -> pd.DataFrame:
    remarks = _of_reference(labels)
    return remarks.loc[remarks["detail"] != "", ["id", "detail"]]


def _other_best(
    session: Session, best: "pd.Series[Any]", cited: pd.DataFrame
) -> "pd.Series[float]":
    """By item: 1 if people named supporting entries and the scorer's best is none of them."""
    named = cited.assign(score=best.reindex(cited["id"]).to_numpy()).dropna()
    ids = [int(score_id) for score_id in named["score"].unique()]
    entries: dict[int, Any] = {}
    for start in range(0, len(ids), 10_000):  # Databases limit the parameters of a statement.
        query = select(Score.id, Score.entry).where(Score.id.in_(ids[start : start + 10_000]))
        entries.update((score_id, entry) for score_id, entry in session.execute(query))
    other: dict[int, bool] = {}
    for item_id, citation, score_id in named.itertuples(index=False):
        if (entry := entries[int(score_id)]) and (match := CITATION.fullmatch(citation)):
            other[item_id] = other.get(item_id, True) and not _is_entry(match, entry)
    return pd.Series(other, dtype=float).reindex(best.index)


def _is_entry(cited: re.Match[str], entry: dict[str, Any]) -> bool:
    """A citation is in the blind screen's words: names may be withheld or cut, values rounded."""

    def reads_as(shown: str, actual: str) -> bool:
        pieces = re.split(f"{re.escape(WITHHELD)}|…", shown)
        return shown == actual if len(pieces) == 1 else all(piece in actual for piece in pieces)

    try:
        value = float(cited["value"].replace("−", "-"))
    except ValueError:
        return False
    line = entry["locator"]["line"]
    return (
        math.isclose(value, entry["value"], rel_tol=1e-6)
        and reads_as(cited["file"], entry["file"])
        and reads_as(cited["keys"] or "", " ".join(" › ".join(entry["context"]["keys"]).split()))
        and (not (line and cited["line"]) or int(cited["line"]) == line)
    )


def _points(frozen: list[Point], scorers: list[str]) -> list[Point]:
    """The frozen points, and those of each stored scorer that none of them repeats."""
    alone = len(set(scorers) - {BASELINE_SCORER}) == 1
    points = list(frozen)
    for scorer in (name for name in SCORERS if name in scorers):
        for name, (tau, rho) in SCORERS[scorer].points.items():
            if all((point.scorer, point.tau, point.rho) != (scorer, tau, rho) for point in points):
                title = name if alone and scorer != BASELINE_SCORER else f"{scorer} {name}"
                points.append(Point(unused_name(title, points), scorer, tau, rho))
    return points


def unused_name(name: str, points: Sequence[Point]) -> str:
    while any(point.name == name for point in points):
        name += " (not frozen)"
    return name
