"""Tells the lead how a form went, on the page that holds the form."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import flash, redirect, url_for
from flask.typing import ResponseReturnValue

from annotator.errors import Forbidden, StudyError, Unavailable
from checker import CheckError
from labels import InputError


@contextmanager
def refusal_shown() -> Iterator[None]:
    """Show a refusal as a notice and go on, so that the page comes back with what was typed."""
    try:
        yield
    except (Forbidden, Unavailable):
        raise
    except (StudyError, InputError, CheckError) as error:
        flash(str(error), "bad")


def done(message: str, endpoint: str, **values: str) -> ResponseReturnValue:
    flash(message, "good")
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]
