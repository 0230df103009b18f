"""Trying thresholds on the tune split. No other label is read into a result here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Draw, Item, Round
from annotator.study.blinding import seals
from annotator.study.raters.roles import Person
from annotator.study.reports.claims import load_claims
from annotator.study.reports.frames import load_round
from annotator.study.submissions.points import built_in_point, require_thresholds
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS
from labels.reports import (
    DEFAULT_TARGET,
    Outcomes,
    Plot,
    TargetAnswer,
    answer,
    require_target,
    subset_of,
    tuning_plot,
)
from labels.stats import (
    DEFAULT_SEED,
    TUNE,
    Point,
    best_point,
    point_rule,
    threshold_curve,
    tune_split,
)


@dataclass(frozen=True, slots=True)
class Attempt:
    """With `search`, the thresholds give way to those with the most recall at `target`."""

    scorer: str | None = None
    tau: float | None = None
    rho: float | None = None
    target: float | None = None
    search: bool = False


@dataclass(frozen=True)
class Tuning:
    scorers: Sequence[str]
    point: Point
    # The one version that scored these claims; None if they differ.
    version: str | None
    answer: TargetAnswer
    plot: Plot
    claims: int
    # A search was asked for, and no point reaches the target.
    out_of_reach: bool


def tune(study: Study, attempt: Attempt, by: Person | None = None) -> Tuning | None:
    """None while no scored claim of a tune split, in a round that `by` may see, has a label."""
    require_target(attempt.target)
    sealed = seals.sealed_rounds(study, by)
    with study.reading() as session:
        split = select(Item.round_id).join(Draw).where(Draw.split == TUNE)
        query = select(Round).where(Round.id.in_(split))
        query = query.where(Round.kind != "triage", Round.name.not_in(sealed)).order_by(Round.id)
        rounds = [load_round(session, round_, None) for round_ in session.scalars(query).all()]
        if not (
            rounds := [each for each in rounds if each.of_claims and len(tune_split(each.sample))]
        ):
            return None
        claims = load_claims(session, rounds)
    if not claims.versions:
        return None
    table, target = tune_split(claims.table), attempt.target or DEFAULT_TARGET
    point = _point(attempt, claims.versions)
    best = best_point(table, point.scorer, target) if attempt.search else None
    point = best or point
    subset = subset_of(table, TUNE, table["split"] == TUNE, DEFAULT_SEED)
    found = answer(Outcomes(subset, point_rule(table, point)), target)
    versions = claims.versions[point.scorer]
    return Tuning(
        list(claims.versions),
        point,
        versions[0] if len(versions) == 1 else None,
        found,
        tuning_plot(threshold_curve(table, point.scorer), found.precision, found.recall, target),
        int(subset.real.sum()),
        attempt.search and best is None,
    )


def _point(attempt: Attempt, versions: Mapping[str, Sequence[str]]) -> Point:
    scorers = list(versions)
    scorer = attempt.scorer or (DEFAULT_SCORER if DEFAULT_SCORER in scorers else scorers[0])
    if scorer not in scorers:
        raise StudyError(f"These claims have no such scores. Choose one of: {', '.join(scorers)}.")
    usual = (0.0, 0.1)
    if scorer in SCORERS:
        own = built_in_point(scorer, DEFAULT_POINT, versions[scorer][-1])
        usual = (own.tau, own.rho)
    tau = usual[0] if attempt.tau is None else attempt.tau
    rho = usual[1] if attempt.rho is None else attempt.rho
    require_thresholds(tau, rho)
    return Point("this point", scorer, tau, rho)
