"""Label schemes, sampling and statistics, on data frames.

The names below are public, and each function returns a data frame. They are imported on first use,
so the schemes and guides load no pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from labels.analysis.reports import agree, reference_labels, validate
    from labels.analysis.rules import Point
    from labels.errors import InputError
    from labels.judges.frames import audit_judges, compare_judges, score_rubric

__all__ = [
    "InputError",
    "Point",
    "agree",
    "audit_judges",
    "compare_judges",
    "reference_labels",
    "score_rubric",
    "validate",
]

_HOMES = {
    "InputError": "errors",
    "Point": "analysis.rules",
    "agree": "analysis.reports",
    "audit_judges": "judges.frames",
    "compare_judges": "judges.frames",
    "reference_labels": "analysis.reports",
    "score_rubric": "judges.frames",
    "validate": "analysis.reports",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'labels' has no attribute {name!r}")
    return getattr(import_module(f"labels.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
