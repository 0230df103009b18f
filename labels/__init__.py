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
    from labels.tables.ratings import read_ratings

__all__ = [
    "InputError",
    "Point",
    "agree",
    "cohen_kappa",
    "read_ratings",
    "reference_labels",
    "validate",
]

_HOMES = {
    "InputError": "errors",
    "Point": "analysis.rules",
    "agree": "analysis.reports",
    "cohen_kappa": "analysis.coefficients",
    "read_ratings": "tables.ratings",
    "reference_labels": "analysis.reference",
    "validate": "analysis.reports",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'labels' has no attribute {name!r}")
    return getattr(import_module(f"labels.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
