"""Reads the imported judges and their verdicts."""

from dataclasses import dataclass

import pandas as pd
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from annotator.store.database import Study
from annotator.store.models import Judgment, Rater, Submission

FACTS = {
    "gate": None,
    "question": None,
    "finding": "",
    "detail": None,
    "points": 1.0,
    "levels": None,
    "target": None,
    "duplicates": None,
    "refutations": None,
}


@dataclass(frozen=True, slots=True)
class ImportedJudge:
    name: str
    scheme: str
    submissions: int
    verdicts: int


def list_judges(study: Study) -> list[ImportedJudge]:
    """In the order of import. It tells nothing of what they said."""
    counts = (func.count(Judgment.submission_id.distinct()), func.count())
    query = select(Rater.name, Judgment.scheme, *counts).join_from(Judgment, Rater)
    with study.reading() as session:
        rows = session.execute(query.group_by(Rater.id, Judgment.scheme).order_by(Rater.id))
        return [ImportedJudge(*row) for row in rows]


def judges_verdicts(session: Session, scheme: str) -> pd.DataFrame:
    """A row for each judge, submission and criterion of a scheme."""
    columns = {
        "number": Judgment.id,
        "judge": Rater.name,
        "submission": Submission.name,
        "criterion": Judgment.criterion,
        "family": Judgment.family,
        "label": Judgment.label,
    }
    query = select(*columns.values(), Judgment.facts).select_from(Judgment)
    rows = session.execute(
        query.join(Rater).join(Submission).where(Judgment.scheme == scheme).order_by(Judgment.id)
    )
    lines = [[*row, *(facts.get(*fact) for fact in FACTS.items())] for *row, facts in rows]
    return pd.DataFrame(lines, columns=[*columns, *FACTS], dtype=object).astype({"points": float})
