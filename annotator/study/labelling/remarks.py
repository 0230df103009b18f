"""What an annotator types or chooses beside the label itself."""

import re
from dataclasses import dataclass, replace
from typing import Any

from annotator.errors import StudyError
from annotator.store.models import Assignment, Label
from labels.schemes import NOT_FOUND, TRACEABLE, WRONG_SOURCE

TAGS = ("derived", "cited")
WRONG_SOURCE_KINDS = ("experiment", "metric", "run", "dataset", "statistic")
# The remarks that only some labels can have.
KEPT_WITH = {
    "kind": (WRONG_SOURCE,),
    "correct_value": (WRONG_SOURCE, NOT_FOUND),
    "correct_entry": (WRONG_SOURCE, NOT_FOUND),
}
# Browsers check the field with this too. It leaves out 1,234, which can be read in two ways.
TYPED_VALUE = (
    r"\s*[+−\-]?(?![1-9]\d{0,2},\d{3}\s*%?\s*$)"
    r"(\d{1,30}([.,]\d*)?|[.,]\d+)([eE][+\-]?\d{1,2})?\s*%?\s*"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class LabelDetails:
    """What is stored beside a label, whoever gives it. Each is a column of `Label`."""

    note: str = ""
    reason: str = ""
    tags: tuple[str, ...] = ()
    # The entry that supports the claim, or the kind of wrong source.
    detail: str = ""
    # The entry that a wrong value came from.
    origin: str = ""
    # What should have been printed, and the entry that gives it.
    correct_value: float | None = None
    correct_entry: str = ""
    seconds: float | None = None
    # The version that was shown, which for a label that waited offline may not be the newest.
    guide_version: int | None = None


@dataclass(frozen=True, slots=True)
class Remarks:
    """As the form holds them."""

    note: str = ""
    reason: str = ""
    tags: tuple[str, ...] = ()
    flagged: bool = False
    kind: str = ""
    # The entry that the printed number comes from, rightly or wrongly.
    source: str = ""
    correct_value: str = ""
    correct_entry: str = ""

    def for_label(self, label: str) -> "Remarks":
        dropped: dict[str, Any] = {name: "" for name in KEPT_WITH if label not in KEPT_WITH[name]}
        return replace(self, **dropped)


def stored_remarks(assignment: Assignment, label: Label | None) -> Remarks:
    """Those of the current label or, before there is one, of the draft."""
    flagged = assignment.flagged_at is not None
    if label is None:
        draft = assignment.draft or {"note": assignment.flag_note}
        return Remarks(**{**draft, "tags": tuple(draft.get("tags", ())), "flagged": flagged})
    return Remarks(
        note=label.note,
        tags=tuple(label.tags),
        flagged=flagged,
        kind=label.detail if label.label == WRONG_SOURCE else "",
        source=label.detail if label.label == TRACEABLE else label.origin,
        correct_value=value_text(label.correct_value),
        correct_entry=label.correct_entry,
    )


def value_text(value: float | None) -> str:
    return "" if value is None else repr(value).removesuffix(".0")


def typed_value(text: str) -> float | None:
    """A percentage stays on the scale in which it was typed."""
    if not text.strip():
        return None
    if not re.fullmatch(TYPED_VALUE, text):
        raise StudyError(
            f"{text[:40]!r} cannot be read as the value that should stand. Write one number, "
            "such as 0.862 or 1234, with no separator between thousands."
        )
    return float(text.replace("−", "-").replace(",", ".").replace("%", ""))
