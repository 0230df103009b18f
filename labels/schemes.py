"""The labels that an item can get."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

TRACEABLE = "traceable"
WRONG_SOURCE = "wrong-source"
NOT_FOUND = "not-found"
NOT_A_CLAIM = "not-a-claim"
# The passes: a label before any revision, the current one, and that of a hidden repeat.
FIRST, FINAL, RELABEL = "first", "final", "relabel"


@dataclass(frozen=True, slots=True)
class Choice:
    """One label. `name` is stored and never changes; `title` is what people read."""

    name: str
    title: str
    meaning: str
    # The label's place on an ordered scale, where the scheme has one.
    level: float | None = None


@dataclass(frozen=True, slots=True)
class Scheme:
    """A set of labels, given by the digit keys in this order."""

    name: str
    choices: tuple[Choice, ...]

    @classmethod
    def of(cls, labels: Iterable[str]) -> "Scheme":
        """Labels that are known only by their names."""
        return cls("given", tuple(Choice(label, label, "") for label in labels))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(choice.name for choice in self.choices)


CLAIMS = Scheme(
    "claims",
    (
        Choice(TRACEABLE, "Traceable", "An entry gives this value for the quantity described."),
        Choice(WRONG_SOURCE, "Wrong source", "The value is recorded only for something else."),
        Choice(NOT_FOUND, "Not found", "No entry supports the value."),
        Choice(NOT_A_CLAIM, "Not a claim", "The number is a setting or an extraction error."),
    ),
)


def is_error(label: Any, has_value: Any) -> Any:
    """Wrong-source, or not-found with the value that should stand. For one claim or for arrays.

    >>> is_error(WRONG_SOURCE, False), is_error(NOT_FOUND, False), is_error(NOT_FOUND, True)
    (True, False, True)
    """
    return (label == WRONG_SOURCE) | ((label == NOT_FOUND) & has_value)
