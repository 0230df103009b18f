"""Traces each number in a paper to the result files of its run."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from checker.errors import CheckError

if TYPE_CHECKING:
    from checker.checking import Checked, check_submission

__all__ = ["CheckError", "Checked", "check_submission"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that worker processes start without the paper readers.
    if name in __all__:
        return getattr(import_module("checker.checking"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
