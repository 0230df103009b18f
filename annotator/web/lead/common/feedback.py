"""Tells the lead how a form went, or what it is about to do."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from flask import flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from annotator.errors import Forbidden, StudyError, Unavailable
from checker import CheckError
from labels import InputError


@contextmanager
def refusal_shown(field: str | None = None) -> Iterator[None]:
    """Show a refusal as a notice and go on, so that the page comes back with what was typed.

    The field that is marked is `field`, or else the one that the refusal names.
    """
    try:
        yield
    except (Forbidden, Unavailable):
        raise
    except (StudyError, InputError, CheckError) as error:
        flash(str(error), "bad")
        g.refused_field = field or getattr(error, "field", None)


def done(message: str, endpoint: str, **values: str) -> ResponseReturnValue:
    flash(message, "good")
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


def should_ask() -> bool:
    """Our own forms send `ask`. A script that does not is obeyed at once."""
    return "ask" in request.form


def ask(
    question: str, effects: Sequence[str], button: str, back: str, warnings: Sequence[str] = ()
) -> str:
    """A page that says what the form would do, and sends it again without `ask`."""
    values = [
        pair for pair in request.form.items(multi=True) if pair[0] not in ("ask", "csrf_token")
    ]
    words = {"question": question, "effects": effects, "warnings": warnings, "button": button}
    return render_template("lead/question.html", values=values, back=back, **words)


def may_draw(*effect: object, pressed: bool | None = None) -> bool:
    """Whether Draw was pressed under a preview of this very effect.

    The page sends back a digest of the preview that it showed. A script sends none.
    """
    g.previewed = hashlib.sha256(ascii(effect).encode()).hexdigest()[:16]
    if not ("draw" in request.form if pressed is None else pressed):
        return False
    if request.form.get("previewed", g.previewed) == g.previewed:
        return True
    flash("Nothing is drawn yet. Check the preview of your choices, then draw again.", "warn")
    return False


def drawn(name: str) -> ResponseReturnValue:
    return done("The round is drawn.", "lead.rounds.show", round_name=name.strip())
