"""Label schemes, sampling and statistics, on data frames.

The names below are public. Each is imported on first use, so the schemes and guides load no pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from labels.analysis.coefficients import cohen_kappa
    from labels.analysis.reference import reference_labels
    from labels.analysis.reports import agree, validate
    from labels.analysis.rules import Point
    from labels.errors import InputError
    from labels.judges.audit import audit_judges
    from labels.judges.compare import compare_judges
    from labels.judges.reading import read_judgments
    from labels.judges.score import score_rubric
    from labels.tables.ratings import read_ratings

__all__ = [
    "InputError",
    "Point",
    "agree",
    "audit_judges",
    "cohen_kappa",
    "compare_judges",
    "read_judgments",
    "read_ratings",
    "reference_labels",
    "score_rubric",
    "validate",
]

_HOMES = {
    "InputError": "errors",
    "Point": "analysis.rules",
    "agree": "analysis.reports",
    "audit_judges": "judges.audit",
    "cohen_kappa": "analysis.coefficients",
    "compare_judges": "judges.compare",
    "read_judgments": "judges.reading",
    "read_ratings": "tables.ratings",
    "reference_labels": "analysis.reference",
    "score_rubric": "judges.score",
    "validate": "analysis.reports",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'labels' has no attribute {name!r}")
    return getattr(import_module(f"labels.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
