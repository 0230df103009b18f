"""Signing in by personal link, and out."""

from flask import abort, current_app, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user, login_user
from flask_wtf.csrf import generate_csrf
from werkzeug.exceptions import TooManyRequests

from annotator.study.blinding.screens import own_rounds
from annotator.study.raters.people import person_for_link
from annotator.study.raters.roles import Person
from annotator.web.access import Area, Visitor, current_person, current_study
from annotator.web.navigation import first_page
from annotator.web.throttle import Throttle

THROTTLE = "whichrun.throttle"

blueprint = Area("auth", admits=None)
blueprint.record_once(lambda state: state.app.extensions.update({THROTTLE: Throttle()}))


@blueprint.get("/")
def home() -> ResponseReturnValue:
    if not current_user.is_authenticated:
        return render_template("auth/signed_out.html")
    person = current_person()
    rounds = own_rounds(current_study(), person) if person.annotates else []
    unfinished = (r for r in rounds if r.returned or r.progress.done < r.progress.total)
    if any(not (round_.closed or round_.waiting) for round_ in unfinished):
        return redirect(url_for("label.next_item"))
    return redirect(first_page())


@blueprint.get("/sign-in/<token>")
def welcome(token: str) -> ResponseReturnValue:
    """Only asks for a click, so that a program which previews the link signs nobody in."""
    return render_template("auth/sign_in.html", name=_holder_of(token).name)


@blueprint.post("/sign-in/<token>")
def sign_in(token: str) -> ResponseReturnValue:
    person = _holder_of(token)
    # Forms still open from this person's last sign-in keep working; anyone else's must not.
    if session.get("_user_id") != person.login_key:
        session.clear()
    session.permanent = True
    login_user(Visitor(person))
    # Now, so that no later reply sets the cookie: a slow one could undo the next sign-in.
    generate_csrf()
    return redirect(url_for(".home"), 303)


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for(".home"), 303)


def _holder_of(token: str) -> Person:
    throttle: Throttle = current_app.extensions[THROTTLE]
    address = request.remote_addr or ""
    if seconds := throttle.wait(address):
        raise TooManyRequests(
            f"Too many links that do not work came from your address. Wait {seconds} seconds.",
            retry_after=seconds,
        )
    person = person_for_link(current_study(), token)
    if person is None:
        throttle.record_failure(address)
        abort(
            401,
            "This link has expired, was revoked, or was not copied whole. "
            "Ask the study's lead for a new one.",
        )
    return person
