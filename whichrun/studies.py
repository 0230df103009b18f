"""A study's tables as data frames."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

import pandas as pd

from annotator.store.visits import visit_study
from annotator.study import Study
from annotator.study.exchange.exports import export_table
from annotator.study.reports.results import Question, study_results
from labels.stats import DEFAULT_SEED


class StudyView:
    """Each call reads the study as it is then, and changes nothing but its audit log."""

    def __init__(self, folder: Path, database_url: str | None) -> None:
        self._folder, self._database_url = folder, database_url

    def __repr__(self) -> str:
        return f"<whichrun study in {self._folder}: labels(), items(), report()>"

    def labels(self, *, round: str | None = None, scores: bool = False) -> pd.DataFrame:
        """Each rater's current label on each item, as `whichrun export` gives them.

        `scores` adds scores, strata and weights, and goes into the audit log.
        """
        return self._table("labels", round, scores)

    def items(self, *, round: str | None = None, scores: bool = False) -> pd.DataFrame:
        """The rows of `whichrun export --table items`. `scores` is as for `labels`."""
        return self._table("items", round, scores)

    def report(
        self,
        *,
        round: str | None = None,
        reference: str | None = None,
        point: str | None = None,
        target: float | None = None,
        discrepancy_target: float | None = None,
        seed: int = DEFAULT_SEED,
    ) -> pd.DataFrame:
        """The rows of `whichrun report`. A report on an open round goes into the audit log."""
        question = Question(round, reference, point, target, seed, discrepancy_target)
        with self._visit() as study:
            return study_results(study, question).report.frame()

    def _table(self, table: str, round_name: str | None, scores: bool) -> pd.DataFrame:
        with self._visit() as study:
            export = export_table(study, table, round_name=round_name, scores=scores)
        return pd.DataFrame(export.rows, columns=list(export.columns))

    def _visit(self) -> AbstractContextManager[Study]:
        return visit_study(self._folder, self._database_url)


def open_study(path: str | os.PathLike[str], *, database_url: str | None = None) -> StudyView:
    """A read-only view of the study in a folder, even one of an older format.

    For a study on PostgreSQL, give its address, or set WHICHRUN_DATABASE_URL as for the commands.
    """
    address = database_url or os.environ.get("WHICHRUN_DATABASE_URL") or None
    view = StudyView(Path(path).expanduser().resolve(), address)
    with view._visit():  # So that a wrong path is refused here, and not at the first table.
        return view
