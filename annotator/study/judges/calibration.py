"""What people's labels on a round of criteria say about the judges."""

from dataclasses import replace

import pandas as pd
from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.store.database import Study
from annotator.store.models import CURRENT_LABEL, Assignment, Item, Label, Rater, Round, Submission
from annotator.study.judges.criterion_rounds import sampled_population
from annotator.study.judges.verdicts import judges_verdicts
from annotator.study.lookups import find_round, scheme_of
from labels.judges import calibrate_judges
from labels.reports import Report


def judge_report(study: Study, round_name: str, reference: pd.DataFrame, seed: int = 0) -> Report:
    """`reference` holds people's `label` for each item's `id`. Model raters count as judges."""
    with study.reading() as session:
        round_ = find_round(session, round_name)
        verdicts = judges_verdicts(session, round_.scheme["name"])
        items = _items(session, round_)
        models = _model_labels(session, round_).merge(items, on="id")
    scheme = scheme_of(round_)
    judged = pd.concat([verdicts, models.astype(object)])
    report = calibrate_judges(
        sampled_population(verdicts, round_.design),
        judged[judged["label"].isin(scheme.labels)],
        reference[["id", "label"]].dropna().merge(items, on="id"),
        scheme,
        undetermined=round_.design["undetermined"],
        judges=round_.design["judges"],
        seed=seed,
    )
    return _of_round(report, round_.name)


def _of_round(report: Report, name: str) -> Report:
    """A study's report can hold several rounds of criteria."""
    summary = [f"Round {name}: {report.summary[0]}", *report.summary[1:]]
    plots = [replace(plot, title=f"{plot.title}, round {name}") for plot in report.plots]
    return replace(report.about(round=name), summary=summary, plots=plots)


def _items(session: Session, round_: Round) -> pd.DataFrame:
    query = select(Item.id, Submission.name, Item.criterion).join(Submission)
    rows = session.execute(query.where(Item.round_id == round_.id, ~Item.practice)).all()
    return pd.DataFrame(rows, columns=["id", "submission", "criterion"])


def _model_labels(session: Session, round_: Round) -> pd.DataFrame:
    query = select(Assignment.item_id, Rater.name, Label.label).select_from(Assignment)
    query = query.join(Rater).join(Label, CURRENT_LABEL)
    rows = session.execute(
        query.where(Assignment.round_id == round_.id, Rater.kind == "model", Label.counts)
    ).all()
    return pd.DataFrame(rows, columns=["id", "judge", "label"]).astype({"id": int})
