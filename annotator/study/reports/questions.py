"""The questions that are put to the rounds of claims, and their answers."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy.orm import Session

from annotator.study.reports import methods_text
from annotator.study.reports.claims import (
    BASELINE_SCORER,
    Claims,
    load_claims,
    unused_name,
    with_other_best,
)
from annotator.study.reports.frames import RoundLabels
from annotator.study.reports.unlabelled import unlabelled_claims
from annotator.study.sampling.top_ups import why_no_top_up
from checker.scoring import DEFAULT_SCORER
from labels.reports import (
    DEFAULT_TARGET,
    Outcomes,
    Report,
    TargetAnswer,
    Validation,
    answer,
    describe_points,
    discrepancy_answer,
    merge_reports,
    subset_of,
    validation_report,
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
    # The share of discrepancies that should be errors.
    discrepancy_target: float | None = None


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
    claims = load_claims(session, rounds)
    stated = [each.round for each in rounds if each.round.point_id and each.round.precision_target]
    target = question.target or (stated[-1].precision_target if stated else None) or DEFAULT_TARGET
    tuned, tuning = _tune_baseline(claims, target)
    points = [*claims.points, *tuned]
    primary = _primary(claims, rounds, points, question.point)
    table = claims.checked(primary)
    table = with_other_best(session, table, rounds, primary) if primary else table
    return ScoredClaims(
        rounds, replace(claims, table=table, points=points), primary, target, tuning
    )


def claim_results(
    session: Session, every: Sequence[RoundLabels], question: Question, sealed: Collection[str]
) -> ClaimResults:
    if (scored := scored_claims(session, every, question)) is None:
        return ClaimResults()
    rounds, points, primary = scored.rounds, scored.claims.points, scored.primary
    others = unlabelled_claims(session, rounds, scored.claims, primary, sealed) if primary else None
    found = Validation(scored.claims.table, points, primary, question.seed, others)
    asked = [pair for each in rounds for pair in _stated_answers(each, scored, found)]
    begun = [each for each in every if each.of_claims]
    unasked = not any(outcomes for _, outcomes in asked)
    if primary and (question.point or question.target or unasked):
        outcomes = found.outcomes(found.held_out, found.points[primary])
        asked.append((_with_next_step(answer(outcomes, scored.target), begun), outcomes))
    if question.discrepancy_target:
        given = discrepancy_answer(found.whole, question.discrepancy_target)
        asked.append((_with_next_step(given, begun), None))
    leading = [(outcomes, given.target) for given, outcomes in asked if outcomes]
    first_page = leading[-1] if leading else (None, scored.target)
    versions = "; ".join(f"{name} {', '.join(v)}" for name, v in scored.claims.versions.items())
    scoring = [describe_points(points), f"Scorer versions: {versions}.", *scored.tuning]
    parts = [
        Report(methods=[" ".join(scoring)] if points else []),
        validation_report(found, *first_page),
        Report(summary=list(methods_text.overlap_notices(rounds))),
    ]
    answers = [given for given, _ in asked]
    return ClaimResults(merge_reports("", parts), answers, [point.name for point in points])


def _stated_answers(
    labels: RoundLabels, scored: ScoredClaims, found: Validation
) -> Iterator[tuple[TargetAnswer, Outcomes | None]]:
    """To what a round asked beforehand: of its point, and of that version's discrepancies."""
    round_ = labels.round
    if not round_.point_id:
        return
    point = scored.claims.frozen[round_.point_id]
    table = scored.claims.checked(point)
    own = (table["round"] == round_.name) & (table["split"] != TUNE)
    subset = subset_of(table, round_.name, own, found.seed)
    if round_.precision_target:
        outcomes = found.outcomes(subset, found.points[point])
        yield (
            _with_next_step(answer(outcomes, round_.precision_target, stated=True), [labels]),
            outcomes,
        )
    if target := round_.design.get("discrepancy_target"):
        yield (
            _with_next_step(discrepancy_answer(subset, target, found.points[point]), [labels]),
            None,
        )


def _with_next_step(given: TargetAnswer, rounds: Sequence[RoundLabels]) -> TargetAnswer:
    """What the study knows of how more labels can be had."""
    given = replace(given, waiting=sum(r.unlabelled for r in rounds if not r.round.closed_at))
    if not given.needed.submissions:
        return given
    if growing := [each.round.name for each in rounds if not why_no_top_up(each.round)]:
        remedy = f"Round {growing[-1]} can be topped up, on its page or with the top-up command."
        return replace(given, remedy=remedy, round_to_top_up=growing[-1])
    return replace(given, remedy=why_no_top_up(rounds[-1].round) or "")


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
