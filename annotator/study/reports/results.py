"""A study's report: which rounds count, and the questions that are put to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Event, Round
from annotator.study.blinding import seals
from annotator.study.events import record
from annotator.study.lookups import find_round, scheme_of
from annotator.study.raters.roles import Person
from annotator.study.reports import methods_text
from annotator.study.reports.claims import (
    BASELINE_SCORER,
    Claims,
    load_claims,
    unused_name,
    with_other_best,
)
from annotator.study.reports.frames import RoundLabels, describe_models, load_round
from checker.scoring import DEFAULT_SCORER
from labels.reports import (
    DEFAULT_TARGET,
    PLOTTED_PAIRS,
    TUNE,
    Ratings,
    Report,
    Row,
    Section,
    TargetAnswer,
    Validation,
    agreement_summary,
    answer,
    answer_section,
    confusion_plot,
    describe_agreement,
    describe_intervals,
    describe_points,
    describe_run,
    measure_agreement,
    merge_reports,
    require_target,
    row,
    shared_with_tuning,
    subset_of,
)
from labels.stats import DEFAULT_SEED, RULES, Point, best_point, find_point, tune_split

TITLE = "Study report"


@dataclass(frozen=True, slots=True)
class Question:
    """What is left out comes from the rounds themselves."""

    round: str | None = None
    reference: str | None = None
    point: str | None = None
    target: float | None = None
    seed: int = DEFAULT_SEED


@dataclass(frozen=True)
class Results:
    report: Report
    answers: Sequence[TargetAnswer] = ()
    # For each round of criteria, which judge is closer to people.
    closer_judges: Sequence[str] = ()
    # The rest of the report's summary.
    remarks: Sequence[str] = ()
    points: Sequence[str] = ()
    references: Sequence[str] = ()
    rounds: Sequence[str] = ()
    sealed: Sequence[str] = ()
    open_disagreements: int = 0
    labels: int = 0


@dataclass(frozen=True)
class ClaimResults:
    report: Report = field(default=Report(TITLE, ()))
    answers: Sequence[TargetAnswer] = ()
    points: Sequence[str] = ()


def study_results(study: Study, question: Question, by: Person | None = None) -> Results:
    """Everything but the rounds that are sealed for `by`. A look at an open round is recorded."""
    require_target(question.target)
    if question.round:
        seals.require_unsealed(study, by, question.round)
    sealed = seals.sealed_rounds(study, by)
    with study.reading() as session:
        every = session.scalars(select(Round).order_by(Round.id)).all()
        chosen = [find_round(session, question.round)] if question.round else every
        loaded = [
            load_round(session, r, question.reference) for r in chosen if r.name not in sealed
        ]
        rounds = [each for each in loaded if each.round.kind != "triage"]
        references = _references(rounds, question.reference)
        claims = _claim_results(session, rounds, question)
        judges = list(_criterion_reports(study, rounds, question.seed))
        parts = [
            _overview(session, loaded, rounds),
            claims.report,
            *(replace(report, summary=report.summary[1:]) for report in judges),
            _agreement(rounds, question.seed),
            _repeating(question.seed),
        ]
    _record_looks(study, loaded, by)
    whole = merge_reports(TITLE, parts)
    closer = [sentence for report in judges for sentence in report.summary[:1]]
    headlines = [*(each.paragraph() for each in claims.answers), *closer]
    first = Report(TITLE, [answer_section(claims.answers)], headlines)
    return Results(
        merge_reports(TITLE, [first, whole]),
        claims.answers,
        closer,
        whole.summary,
        claims.points,
        references,
        [round_.name for round_ in every if round_.name not in sealed],
        sorted(sealed),
        sum(each.open_disagreements for each in rounds),
        sum(each.facts["labels"] for each in loaded),
    )


def _references(rounds: Sequence[RoundLabels], wanted: str | None) -> list[str]:
    people = {name for each in rounds for name in each.ratings["rater"].unique()}
    known = [*RULES, *sorted(people)]
    if wanted and wanted not in known:
        raise StudyError(f"The reference cannot be {wanted!r}. Choose one of: {', '.join(known)}.")
    return known


def _overview(
    session: Session, loaded: Sequence[RoundLabels], rounds: Sequence[RoundLabels]
) -> Report:
    begun = [each for each in rounds if each.facts["labels"]]
    summary = list(methods_text.reference_notices(begun))
    summary += [notice for each in rounds for notice in methods_text.round_notices(each)]
    if not begun:
        summary.insert(0, "No round has labels that count yet. Draw a round and label its items.")
    triage = [each for each in loaded if each not in rounds]
    summary += [
        f"Round {each.round.name} is a triage round. It is no probability sample, so its labels "
        "are only counted, and enter no estimate."
        for each in triage
    ]
    uncovered = [
        row("uncovered", round(size), round=each.round.name, submission=name, stratum=stratum)
        for each in begun
        for name, stratum, size in each.uncovered.itertuples(index=False)
    ]
    counts = [
        row("count", (each.labelled["label"] == label).sum(), round=each.round.name, label=label)
        for each in loaded
        if each in triage or not each.of_claims
        for label in scheme_of(each.round).labels
    ]
    sections = [
        Section("rounds", "Rounds", [line for each in loaded for line in _progress(each)]),
        Section("uncovered", "Strata with no label", uncovered, "How many items each stands for."),
        Section(
            "other_labels",
            "Reference labels in triage and criterion rounds",
            counts,
            across=("label",),
            hidden=("metric",),
        ),
    ]
    done = [
        methods_text.describe_round(each, describe_models(session, each.round)) for each in rounds
    ]
    return Report(TITLE, sections, summary, done)


def _progress(labels: RoundLabels) -> Iterator[Row]:
    round_ = labels.round
    about = {"round": round_.name, "kind": round_.kind, "reference": labels.reference}
    about["state"] = "closed" if round_.closed_at else "open"
    yield row("items", len(labels.items), **about)
    yield row("unlabelled", labels.unlabelled, **about)
    yield row("deferred", labels.facts["deferred"], **about)
    yield row("labels", labels.facts["labels"], **about)
    yield row("rulings", len(labels.rulings), **about)
    yield row("open_disagreements", labels.open_disagreements, **about)


def _claim_results(
    session: Session, every: Sequence[RoundLabels], question: Question
) -> ClaimResults:
    rounds = [each for each in every if each.of_claims and len(each.sample)]
    if not rounds:
        return ClaimResults()
    claims = load_claims(session, rounds)
    stated = [each.round for each in rounds if each.round.point_id and each.round.precision_target]
    target = question.target or (stated[-1].precision_target if stated else None) or DEFAULT_TARGET
    tuned, tuning = _tune_baseline(claims, target)
    points = [*claims.points, *tuned]
    primary = _primary(claims, rounds, points, question.point)
    table = with_other_best(session, claims.table, rounds, primary) if primary else claims.table
    found = Validation(table, points, primary, question.seed)
    waiting = {r.round.name: r.unlabelled for r in every if r.of_claims and not r.round.closed_at}
    answers = []
    for round_ in stated:
        own = (claims.table["round"] == round_.name) & (claims.table["split"] != TUNE)
        subset = subset_of(claims.table, round_.name, own, question.seed)
        outcomes = found.outcomes(subset, found.points[claims.frozen[round_.point_id or 0]])
        given = answer(outcomes, round_.precision_target or target, stated=True)
        answers.append(replace(given, waiting=waiting.get(round_.name, 0)))
    if primary and (question.point or question.target or not answers):
        given = answer(found.outcomes(found.held_out, found.points[primary]), target)
        answers.append(replace(given, waiting=sum(waiting.values())))
    versions = "; ".join(f"{name} {', '.join(kept)}" for name, kept in claims.versions.items())
    scoring = [describe_points(points), f"Scorer versions: {versions}.", *tuning]
    report = Report(
        TITLE,
        found.sections(),
        [*filter(None, [shared_with_tuning(claims.table)]), *methods_text.overlap_notices(rounds)],
        [*([" ".join(scoring)] if points else []), describe_intervals()],
        found.plots(target),
    )
    return ClaimResults(report, answers, [point.name for point in points])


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


def _criterion_reports(study: Study, rounds: Sequence[RoundLabels], seed: int) -> Iterator[Report]:
    for each in rounds:
        if each.round.subject == "criterion" and len(each.sample):
            from annotator.study.judges.calibration import judge_report

            reference = each.sample[["id", "submission", "label", "weight"]]
            yield judge_report(study, each.round.name, reference, seed)


def _agreement(rounds: Sequence[RoundLabels], seed: int) -> Report:
    begun = [each for each in rounds if each.facts["labels"]]
    if not begun:
        return Report(TITLE, ())
    groups = [Ratings(r.ratings, scheme_of(r.round), {"round": r.round.name}) for r in begun]
    found = measure_agreement(groups, seed)
    people = len({name for each in begun for name in each.ratings["rater"].unique()})
    items = sum(len(each.items) - each.unlabelled for each in begun)
    measured = found.pairs or any(each.facts["repeats"] for each in begun)
    return Report(
        TITLE,
        found.sections,
        agreement_summary(found),
        [describe_agreement(people, items)] if measured else [],
        [confusion_plot(pair) for pair in found.pairs[:PLOTTED_PAIRS]],
    )


def _repeating(seed: int) -> Report:
    return Report(TITLE, (), methods=[describe_run(seed)])


def _record_looks(study: Study, rounds: Sequence[RoundLabels], by: Person | None) -> None:
    """A person who reloads a page with the same labels on it has not looked again."""
    if not (open_rounds := [each for each in rounds if each.round.closed_at is None]):
        return
    with study.writing() as session:
        for each in open_rounds:
            seen = {"labels": each.facts["labels"], "rulings": len(each.rulings)}
            earlier = select(Event.details).filter_by(action="report", round_id=each.round.id)
            last = earlier.filter_by(rater_id=by and by.id).order_by(Event.id.desc()).limit(1)
            if by is None or session.scalar(last) != seen:
                record(session, "report", by, each.round, **seen)
