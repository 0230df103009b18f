"""A study's report: which rounds count, and the questions that are put to them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from sqlalchemy import select

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Event, Round
from annotator.study.blinding import seals
from annotator.study.events import record
from annotator.study.lookups import find_round, scheme_of
from annotator.study.raters.roles import Person
from annotator.study.reports.frames import RoundLabels, load_round
from annotator.study.reports.overview import overview
from annotator.study.reports.questions import Question as Question, claim_results
from annotator.study.reports.recent_results import RecentResults
from labels.reports import (
    Ratings,
    Report,
    TargetAnswer,
    agreement_report,
    answer_report,
    merge_reports,
    repeating,
    require_target,
)
from labels.stats import RULES

TITLE = "Study report"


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
    open_cases: int = 0
    labels: int = 0
    # What the report has seen of each open round, by the round's key.
    looks: Mapping[int, dict[str, int]] = field(default_factory=dict)


def study_results(
    study: Study,
    question: Question,
    by: Person | None = None,
    recent: RecentResults[Results] | None = None,
    asked_at: float = math.inf,
) -> Results:
    """Everything but the rounds that are sealed for `by`. A look at an open round is recorded."""
    require_target(question.target, question.discrepancy_target)
    if question.round:
        seals.require_unsealed(study, by, question.round)
    sealed = frozenset(seals.sealed_rounds(study, by))
    compute = partial(compute_results, study, question, sealed)
    results = recent.get((question, sealed), by, compute, asked_at) if recent and by else compute()
    _record_looks(study, results.looks, by)
    return results


def compute_results(study: Study, question: Question, sealed: frozenset[str]) -> Results:
    """It only reads, and the question, the names and the results can be pickled."""
    with study.reading() as session:
        every = session.scalars(select(Round).order_by(Round.id)).all()
        chosen = [find_round(session, question.round)] if question.round else every
        loaded = [
            load_round(session, r, question.reference) for r in chosen if r.name not in sealed
        ]
        rounds = [each for each in loaded if each.round.kind != "triage"]
        references = _references(rounds, question.reference)
        claims = claim_results(session, rounds, question, sealed)
        judges = list(_criterion_reports(study, rounds, question.seed))
        parts = [
            overview(session, loaded, rounds),
            claims.report,
            *(replace(report, summary=report.summary[1:]) for report in judges),
            _agreement(rounds, question.seed),
            repeating(question.seed),
        ]
    whole = merge_reports(TITLE, parts)
    # The operating point goes last, beside its plot.
    whole = replace(whole, front=sorted(whole.front, key=lambda s: s.name == "operating_points"))
    closer = [sentence for report in judges for sentence in report.summary[:1]]
    report = merge_reports(TITLE, [answer_report(claims.answers), Report(summary=closer), whole])
    if any(each.by_model for each in rounds):
        report = report.about(judged="model-labelled")
    return Results(
        report,
        claims.answers,
        closer,
        whole.summary,
        claims.points,
        references,
        [round_.name for round_ in every if round_.name not in sealed],
        sorted(sealed),
        sum(len(each.open_cases) for each in rounds),
        sum(each.facts["labels"] + len(each.model_labels) for each in loaded),
        {
            each.round.id: {"labels": each.facts["labels"], "rulings": len(each.rulings)}
            for each in loaded
            if each.round.closed_at is None
        },
    )


def _references(rounds: Sequence[RoundLabels], wanted: str | None) -> list[str]:
    people = {name for each in rounds for name in each.ratings["rater"].unique()}
    models = {
        name for each in rounds if each.of_claims for name in each.model_labels["rater"].unique()
    }
    known = [*RULES, *sorted(people), *sorted(models)]
    if wanted and wanted not in known:
        raise StudyError(f"The reference cannot be {wanted!r}. Choose one of: {', '.join(known)}.")
    return known


def _criterion_reports(study: Study, rounds: Sequence[RoundLabels], seed: int) -> Iterator[Report]:
    for each in rounds:
        if each.round.subject == "criterion" and len(each.sample) and not each.by_model:
            from annotator.study.judges.calibration import judge_report

            reference = each.sample[["id", "submission", "label", "weight"]]
            yield judge_report(study, each.round.name, reference, seed)


def _agreement(rounds: Sequence[RoundLabels], seed: int) -> Report:
    begun = [each for each in rounds if each.facts["labels"]]
    if not begun:
        return Report()
    groups = [Ratings(r.ratings, scheme_of(r.round), {"round": r.round.name}) for r in begun]
    return agreement_report(groups, seed)


def _record_looks(study: Study, looks: Mapping[int, dict[str, int]], by: Person | None) -> None:
    """A person who reloads a page with the same labels on it has not looked again."""
    if not looks:
        return
    with study.writing() as session:
        for round_id, seen in looks.items():
            earlier = select(Event.details).filter_by(action="report", round_id=round_id)
            last = earlier.filter_by(rater_id=by and by.id).order_by(Event.id.desc()).limit(1)
            if by is None or session.scalar(last) != seen:
                record(session, "report", by, session.get_one(Round, round_id), **seen)
