"""The kinds of field in the lead's forms."""

from collections.abc import Sequence

from wtforms import (
    FloatField,
    IntegerField,
    SelectChoice,
)
from wtforms.validators import InputRequired, NumberRange, Optional

from annotator.study.lookups import MAX_INTEGER
from annotator.study.raters.people import Member
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS

USUAL_POINT = f"{DEFAULT_SCORER}:{DEFAULT_POINT}"
BUILT_IN_POINTS = [
    SelectChoice(f"{spec.name}:{name}", f"{spec.name}, {name}")
    for spec in SCORERS.values()
    for name in spec.points
]


def options(**titles: str) -> list[SelectChoice]:
    """The option called `none` has an empty value."""
    return [SelectChoice("" if value == "none" else value, t) for value, t in titles.items()]


def whole(title: str, least: int, default: int | None = None, hint: str = "") -> IntegerField:
    """A field with no default may be left empty."""
    presence = Optional() if default is None else InputRequired()
    checks = [presence, NumberRange(least, MAX_INTEGER)]
    return IntegerField(title, checks, default=default, description=hint)


def share(title: str, default: float | None = None, hint: str = "") -> FloatField:
    presence = Optional() if default is None else InputRequired()
    typed = {"type": "number", "step": "any", "min": 0, "max": 1}
    checks = [presence, NumberRange(0, 1)]
    # As it comes back from the page, so that an untouched form equals its preview.
    default = None if default is None else float(default)
    return FloatField(title, checks, default=default, description=hint, render_kw=typed)


def annotators_among(people: Sequence[Member]) -> list[SelectChoice]:
    return [SelectChoice(member.name) for member in people if member.active and member.annotates]
