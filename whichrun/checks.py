"""`whichrun check` as a function."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.render.cells import one_line
from annotator.render.check.phrases import counts_line
from checker import CheckError as CheckError
from checker.batch import Job, run_job
from checker.caveats import Caveat
from checker.locations import locate
from checker.paper import collection_warning
from checker.report import CheckedClaim, Row, SubmissionReport, columns_of, rows_of, summarise
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, find_scorer

if TYPE_CHECKING:
    import pandas as pd


class CheckReport:
    """What `check` found in one submission."""

    def __init__(self, report: SubmissionReport) -> None:
        self._report = report

    @property
    def claims(self) -> tuple[CheckedClaim, ...]:
        """Every claim in reading order, each with its `verdict` and `explanation`."""
        return self._report.claims

    @property
    def discrepancies(self) -> tuple[CheckedClaim, ...]:
        """The claims for which another value should stand, which is their `expected`."""
        return tuple(claim for claim in self.claims if claim.discrepancy)

    @property
    def caveats(self) -> tuple[Caveat, ...]:
        """Warnings about the whole submission, each with its `kind` and `message`."""
        return self._report.outcome.caveats

    @property
    def summary(self) -> Row:
        """The row of `--show summary`."""
        return summarise(self._report)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the command prints on standard error."""
        return self._report.warnings

    def to_frame(self) -> "pd.DataFrame":
        """The rows of `--format csv`."""
        import pandas as pd

        rows = rows_of([self._report], "claims")
        return pd.DataFrame(rows, columns=columns_of(rows, "claims"))

    def __repr__(self) -> str:
        caveats = f" Caveats: {self.summary['caveats']}." if self.caveats else ""
        return one_line(f"<CheckReport {self._report.label}: {counts_line(self.claims)}{caveats}>")

    def _repr_html_(self) -> str:
        from annotator.render.check.page import notebook_view

        return notebook_view(self._report)


def check(
    path: str | os.PathLike[str],
    *,
    scorer: str = DEFAULT_SCORER,
    point: str = DEFAULT_POINT,
    paper: str | os.PathLike[str] | None = None,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    config: bool = True,
    workers: int | None = None,
) -> CheckReport:
    """Trace each number in the paper at `path` to the result files beside it.

    The arguments are the command's, with `config=False` for `--no-config`, and what it refuses
    raises `CheckError`. A large submission is read by several processes unless `workers` is 1, so
    a script must call this under `if __name__ == "__main__":`.
    """
    folder, named = locate(Path(path).expanduser())
    job = Job(
        folder,
        find_scorer(scorer.lower()).point(point.lower()),
        named if paper is None else Path(paper),
        _globs(include),
        _globs(exclude),
        use_config=config,
    )
    outcome = run_job(job, workers)
    if outcome.error:
        raise CheckError(outcome.error)
    report = SubmissionReport.of(job, outcome)
    if not job.paper and (collection := collection_warning(folder)):
        report = replace(report, warnings=(collection, *report.warnings))
    return CheckReport(report)


def _globs(given: Sequence[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)
