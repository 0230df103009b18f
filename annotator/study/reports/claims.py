"""The labelled claims of some rounds as one table, with every stored scorer's results."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.store.models import Draw, Item, StoredClaim, StoredPoint, StoredScore
from annotator.study.exchange.columns import SCORE_FIELDS, SCORE_VERSION as IMPORTED
from annotator.study.labelling.citations import cites_another
from annotator.study.lookups import in_batches
from annotator.study.reports.frames import RoundLabels, frame
from annotator.study.rounds.given_items import CHECKED
from annotator.study.submissions.points import built_in_point
from checker.scoring import DEFAULT_SCORER, SCORERS
from labels.schemes import FINAL, TRACEABLE
from labels.stats import RULES, Point, column, point_rule, uncertifiable

BASELINE_SCORER = "embedding"


@dataclass(frozen=True, eq=False)
class Claims:
    """`table` is shaped as `read_scored` gives it, with the times that confirmation needs."""

    table: pd.DataFrame
    versions: dict[str, list[str]]
    points: list[Point]
    # By their keys in the store.
    frozen: dict[int, Point]
    # For each scorer of the table that has a single version, its stored name and that version.
    sources: dict[str, tuple[str, str]]
    # For each scorer, the table's columns discrepancy and rival_value; and those of imported items.
    findings: dict[str, pd.DataFrame]
    imported: pd.DataFrame

    def checked(self, point: Point | None) -> pd.DataFrame:
        """The table, with what the checker found in so far as that is known."""
        found = self.imported.combine_first(self.table.filter(["role"]))
        if finder_of(point) in self.findings:
            found = found.combine_first(self.findings[finder_of(point)])
        table = self.table.drop(columns=["role", "discrepancy", "rival_value"], errors="ignore")
        return table.join(found.dropna(axis="columns", how="all"))


def finder_of(point: Point | None) -> str:
    """Whose discrepancies go with a point: those of its own version of the default scorer."""
    own = point and point.scorer.partition(" ")[0] == DEFAULT_SCORER
    return point.scorer if point and own else DEFAULT_SCORER


def load_claims(session: Session, rounds: Sequence[RoundLabels]) -> Claims:
    table = pd.concat(map(_with_labels, rounds), ignore_index=True)
    stored = _scores(session, rounds)
    latest = stored.drop_duplicates(["claim_id", "scorer"], keep="last")
    scores = {str(scorer): own for scorer, own in latest.groupby("scorer", sort=False)}
    versions = {scorer: sorted(own["version"].unique()) for scorer, own in scores.items()}
    frozen = {}
    for point in session.scalars(select(StoredPoint).order_by(StoredPoint.id)):
        scorer = point.scorer
        if versions.get(scorer, [point.version]) != [point.version]:
            # A frozen point keeps the version of its scorer, whatever was stored since.
            scorer = f"{point.scorer} {point.version}"
            same = (stored["scorer"] == point.scorer) & (stored["version"] == point.version)
            scores[scorer] = stored[same]
        frozen[point.id] = Point(point.name, scorer, point.tau, point.rho, point.created_at)
    findings, sources = {}, {}
    for scorer, own in scores.items():
        found = own.set_index("claim_id").reindex(table["claim_id"])
        table = table.assign(
            **{
                f"{scorer}_{name}": found[name].to_numpy(float, na_value=math.nan)
                for name in ("id", *SCORE_FIELDS)
            }
        )
        findings[scorer] = found[["discrepancy", "rival_value"]].set_axis(table.index)
        flags = column(findings[scorer], "discrepancy")
        table[f"{scorer}_score"] = uncertifiable(column(table, f"{scorer}_score"), flags)
        if own["version"].nunique() == 1:
            sources[scorer] = own["scorer"].iloc[0], own["version"].iloc[0]
    roles = stored.drop_duplicates("claim_id").set_index("claim_id")["role"]
    table["role"] = roles.reindex(table["claim_id"]).to_numpy()
    points = _points(list(frozen.values()), versions)
    return Claims(
        table, versions, points, frozen, sources, findings, _imported(session, rounds, table)
    )


def _imported(session: Session, rounds: Sequence[RoundLabels], table: pd.DataFrame) -> pd.DataFrame:
    keys = [each.round.id for each in rounds if each.round.imported]
    rows = session.execute(select(Item.id, Draw.facts).join(Draw).where(Item.round_id.in_(keys)))
    found = {key: facts[CHECKED] for key, facts in rows if facts.get(CHECKED)}
    return pd.DataFrame.from_dict(found, orient="index").reindex(table["id"]).set_axis(table.index)


def _scores(session: Session, rounds: Sequence[RoundLabels]) -> pd.DataFrame:
    """Oldest first."""
    claims = select(Item.claim_id).where(Item.round_id.in_([each.round.id for each in rounds]))
    columns = [
        getattr(StoredScore, name)
        for name in ("id", "claim_id", "scorer", "version", *SCORE_FIELDS)
    ]
    drawn = StoredScore.claim_id.in_(claims)
    scores = frame(session, select(*columns, StoredClaim.role).join(StoredClaim).where(drawn))
    flagged = select(StoredScore.id, StoredScore.rival).where(drawn, StoredScore.discrepancy != "")
    rivals = {key: rival and rival["value"] for key, rival in session.execute(flagged)}
    return scores.assign(
        # Imported scores say nothing of discrepancies.
        discrepancy=scores["id"].isin(rivals).astype(float).mask(scores["version"] == IMPORTED),
        rival_value=pd.Series(rivals, dtype=float).reindex(scores["id"]).to_numpy(),
    ).sort_values("id")


def _with_labels(labels: RoundLabels) -> pd.DataFrame:
    sample, remarks = labels.sample, _of_reference(labels)
    tagged = {
        tag: sample["id"].isin(remarks.loc[[tag in tags for tags in remarks["tags"]], "id"])
        for tag in ("derived", "cited")
    }
    # Of several values, the one that most gave, and then the earliest.
    valued = remarks.dropna(subset="correct_value").astype({"correct_value": float})
    votes = valued.groupby(["id", "correct_value"])["rater"].transform("size")
    best = valued.loc[votes.sort_values(ascending=False, kind="stable").index].drop_duplicates("id")
    correct = best.set_index("id")["correct_value"].reindex(sample["id"]).to_numpy()
    by_models = {
        f"{rater}_label": sample["id"].map(own.set_index("id")["label"])
        for rater, own in labels.model_labels.groupby("rater")
        if rater != labels.reference
    }
    return sample.assign(**tagged, correct_value=correct, caveat=_caveat(labels), **by_models)


def _caveat(labels: RoundLabels) -> str | None:
    round_ = labels.round
    if labels.by_model:
        return "its reference labels are a model's"
    if round_.design.get("top_ups"):
        return f"round {round_.name} was topped up, which makes a false yes more likely"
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
    """The remarks of those who gave the reference label. Where a ruling is alone, everyone's."""
    remarks, sample = labels.remarks, labels.sample.set_index("id")["label"]
    if labels.reference not in RULES:
        return remarks[remarks["rater"] == labels.reference]
    final = labels.ratings[
        labels.ratings["pass"].isin([FINAL]) & labels.ratings["id"].isin(labels.rulings.index)
    ]
    backed = final.loc[final["label"].to_numpy() == sample.reindex(final["id"]).to_numpy(), "id"]
    alone = remarks["id"].isin(labels.rulings.index.difference(pd.Index(backed)))
    agreeing = remarks["label"].to_numpy() == sample.reindex(remarks["id"]).to_numpy()
    own: pd.DataFrame = remarks[(remarks["kind"] == "person") & (agreeing | alone)]
    return own


def with_other_best(
    session: Session, table: pd.DataFrame, rounds: Sequence[RoundLabels], point: Point
) -> pd.DataFrame:
    """Adds, for missed claims, whether people named other entries than the scorer's best."""
    cited: dict[int, set[str]] = {}
    for each in rounds:
        for item_id, label, detail in _of_reference(each)[["id", "label", "detail"]].itertuples(
            index=False
        ):
            if detail and label == TRACEABLE:
                cited.setdefault(item_id, set()).add(detail)
    missed = table[table["id"].isin(cited) & (point_rule(table, point).claims == 0)]
    score_ids = column(missed, f"{point.scorer}_id").astype(int).tolist()
    query = select(Item.id, Item.snapshot, StoredScore.entry).join_from(
        StoredScore, Item, Item.claim_id == StoredScore.claim_id
    )
    other = {
        item_id: cites_another(cited[item_id], snapshot.get("entries", ()), entry)
        for some in in_batches(score_ids)
        for item_id, snapshot, entry in session.execute(query.where(StoredScore.id.in_(some)))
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
