"""The `judges` commands for a notebook: files or data frames in, one tidy data frame out."""

import warnings
from collections.abc import Sequence

import pandas as pd

from labels.io.table import Source
from labels.judges.audit.report import audit_report
from labels.judges.comparison.verdicts import comparison_report
from labels.judges.files.readers import read_judgments
from labels.judges.records import Judgments, Undetermined
from labels.judges.rubrics.report import MARGIN, score_report
from labels.judges.rubrics.rubric import read_rubric
from labels.stats.shares.intervals import DEFAULT_SEED


def audit_judges(*sources: Source, undetermined: Undetermined = "failed") -> pd.DataFrame:
    """The rows of `whichrun judges audit`, from files, folders or data frames."""
    return audit_report(_read(sources), undetermined=undetermined).frame()


def compare_judges(
    *sources: Source,
    judges: Sequence[str] = (),
    undetermined: Undetermined = "failed",
    seed: int = DEFAULT_SEED,
    rubric: Source | None = None,
) -> pd.DataFrame:
    """The rows of `whichrun judges compare`. `judges` chooses two among more, and their order."""
    return comparison_report(
        _read(sources), judges, undetermined=undetermined, seed=seed, rubric=read_rubric(rubric)
    ).frame()


def score_rubric(
    *sources: Source, rubric: Source | None = None, margin: float = MARGIN
) -> pd.DataFrame:
    """The rows of `whichrun judges score`. Without a `rubric`, it is TruthInsightBench's."""
    return score_report(_read(sources), read_rubric(rubric), margin=margin).frame()


def _read(sources: Sequence[Source]) -> Judgments:
    judgments = read_judgments(*sources)
    for warning in judgments.warnings:
        warnings.warn(warning, stacklevel=3)
    return judgments
