"""The questions that are put to the rounds of claims, and their answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy.orm import Session

from annotator.store.models import Round
from annotator.study.reports import methods_text
from annotator.study.reports.claims import (
    BASELINE_SCORER,
    Claims,
    load_claims,
    unused_name,
    with_other_best,
)
from annotator.study.reports.frames import RoundLabels
from checker.scoring import DEFAULT_SCORER
from labels.reports import (
    DEFAULT_TARGET,
    Report,
    TargetAnswer,
    Validation,
    answer,
    describe_points,
    merge_reports,
    subset_of,
)
from labels.stats import DEFAULT_SEED, TUNE, Point, best_point, find_point, tune_split


@dataclass(frozen=True, slots=True)
class Question:
    """What is left out comes from the rounds themselves."""

    round: str | None = None
    reference: str | None = None
    point: str | None = None
    target: float | None = None
    seed: int = DEFAULT_SEED


@dataclass(frozen=True)
class ClaimResults:
    report: Report = field(default_factory=Report)
    answers: Sequence[TargetAnswer] = ()
    points: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class ScoredClaims:
    """All that a validation of the rounds rests on. `claims.points` has the tuned ones too."""

    rounds: Sequence[RoundLabels]
    claims: Claims
    primary: Point | None
    target: float
    tuning: Sequence[str]


def scored_claims(
    session: Session, every: Sequence[RoundLabels], question: Question
) -> ScoredClaims | None:
    rounds = [each for each in every if each.of_claims and len(each.sample)]
    if not rounds:
        return None
    claims, stated = load_claims(session, rounds), _stated(rounds)
    target = question.target or (stated[-1].precision_target if stated else None) or DEFAULT_TARGET
    tuned, tuning = _tune_baseline(claims, target)
    points = [*claims.points, *tuned]
    primary = _primary(claims, rounds, points, question.point)
    table = with_other_best(session, claims.table, rounds, primary) if primary else claims.table
    return ScoredClaims(
        rounds, replace(claims, table=table, points=points), primary, target, tuning
    )


def claim_results(
    session: Session, every: Sequence[RoundLabels], question: Question
) -> ClaimResults:
    if not (scored := scored_claims(session, every, question)):
        return ClaimResults()
    claims, primary, target = scored.claims, scored.primary, scored.target
    found = Validation(claims.table, claims.points, primary, question.seed)
    waiting = {r.round.name: r.unlabelled for r in every if r.of_claims and not r.round.closed_at}
    answers, asked = [], []
    for round_ in _stated(scored.rounds):
        own = (claims.table["round"] == round_.name) & (claims.table["split"] != TUNE)
        subset = subset_of(claims.table, round_.name, own, question.seed)
        outcomes = found.outcomes(subset, found.points[claims.frozen[round_.point_id or 0]])
        asked.append(outcomes)
        given = answer(outcomes, round_.precision_target or target, stated=True)
        answers.append(replace(given, waiting=waiting.get(round_.name, 0)))
    if primary and (question.point or question.target or not answers):
        asked.append(found.outcomes(found.held_out, found.points[primary]))
        given = answer(asked[-1], target)
        answers.append(replace(given, waiting=sum(waiting.values())))
    versions = "; ".join(f"{name} {', '.join(kept)}" for name, kept in claims.versions.items())
    scoring = [describe_points(claims.points), f"Scorer versions: {versions}.", *scored.tuning]
    parts = [
        Report(methods=[" ".join(scoring)] if claims.points else []),
        found.report(asked[-1] if asked else None, answers[-1].target if answers else target),
        Report(summary=list(methods_text.overlap_notices(scored.rounds))),
    ]
    report = merge_reports("", parts)
    return ClaimResults(report, answers, [point.name for point in claims.points])


def _stated(rounds: Sequence[RoundLabels]) -> list[Round]:
    return [each.round for each in rounds if each.round.point_id and each.round.precision_target]


def _primary(
    claims: Claims, rounds: Sequence[RoundLabels], points: Sequence[Point], name: str | None
) -> Point | None:
    """The point asked for, else the last one stated or frozen, else the one behind the strata."""
    names = {point.name for point in points}
    if name not in names and f"{DEFAULT_SCORER} {name}" in names:
        name = f"{DEFAULT_SCORER} {name}"
    if name or not points:
        return find_point(points, name) if name else None
    if stated := [each.round.point_id for each in rounds if each.round.point_id]:
        return claims.frozen[stated[-1]]
    drawn = [each.round.design for each in rounds if not each.round.imported]
    scored = [point for point in claims.frozen.values() if point.scorer in claims.versions]
    if drawn and scored:
        return scored[-1]
    strata = tuple(drawn[-1].get(key) for key in ("scorer", "tau", "rho")) if drawn else None
    return next((p for p in points if (p.scorer, p.tau, p.rho) == strata), find_point(points, None))


def _tune_baseline(claims: Claims, target: float) -> tuple[list[Point], list[str]]:
    """The embedding scorer's scale means nothing by itself, so its threshold is tuned."""
    if BASELINE_SCORER not in claims.versions:
        return [], []
    tune = tune_split(claims.table)
    if tune.empty:
        return [], [f"With no labelled tune split, no {BASELINE_SCORER} threshold was tuned."]
    points, said = [], []
    for name, rho in (
        (f"{BASELINE_SCORER} tuned", 1.0),
        (f"{BASELINE_SCORER} tuned with decoys", 0.1),
    ):
        if best := best_point(tune, BASELINE_SCORER, target, (rho,)):
            points.append(Point(unused_name(name, claims.points), best.scorer, best.tau, best.rho))
        outcome = "gives the most recall" if best else "was not found: none gave any recall"
        said.append(f"The τ of {name} {outcome} at a precision of {target:g} on the tune split.")
    return points, said
