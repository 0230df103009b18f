"""Error pages, and their JSON form for the labelling script."""

from flask import Flask, current_app, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from annotator.errors import Conflict, Forbidden, Missing, StudyError, Unavailable
from annotator.web.access import wants_json
from checker import CheckError
from labels import InputError

STATUSES = {Missing: 404, Forbidden: 403, Conflict: 409, Unavailable: 503}
TITLES = {
    401: "Please sign in",
    403: "This page is not open to you",
    404: "There is nothing here",
    409: "Something has changed",
    413: "That is too much to send",
    429: "Too many tries",
    500: "Something went wrong",
    503: "The study cannot be reached",
}
CAUSES = {
    401: "You are signed out. Open the personal link that you were sent, or ask the study's lead "
    "for a new one.",
    403: "It needs a role that you do not have. The study's lead can change your role.",
    404: "No page has this address. It may be mistyped or incomplete.",
    405: "This address only takes a form. Go back and use the page's button.",
    413: "A form may hold up to 2 MB. Go back and shorten it.",
    500: "The fault is in whichrun, and the server's log has the details. Nothing already saved "
    "is affected. Try again, and tell the study's lead if it goes on.",
}
STALE_FORM = (
    "This form is from an earlier sign-in, or cookies are blocked, so nothing was changed. "
    "Go back, reload the page and send it again."
)
# Sending the same request again cannot help, so the labelling script stops trying.
FINAL = {400, 404, 409, 413}


def handle_errors(app: Flask) -> None:
    for kind in (StudyError, InputError, CheckError):
        app.register_error_handler(kind, refused)
    app.register_error_handler(CSRFError, stale_form)
    app.register_error_handler(HTTPException, failed)


def refused(error: Exception) -> ResponseReturnValue:
    status = next((code for kind, code in STATUSES.items() if isinstance(error, kind)), 400)
    if isinstance(error, Unavailable):
        current_app.logger.error("%s", error)
    return error_reply(status, str(error))


def stale_form(_: CSRFError) -> ResponseReturnValue:
    return error_reply(400, STALE_FORM, may_retry=True)


def failed(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    has_own_words = error.description != type(error).description
    cause = str(error.description) if has_own_words else CAUSES.get(status, str(error.description))
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    response = current_app.make_response(error_reply(status, cause))
    response.headers.extend(headers)
    return response


def error_reply(status: int, cause: str, *, may_retry: bool = False) -> ResponseReturnValue:
    if wants_json():
        final = status in FINAL and not may_retry
        return jsonify(error=cause, final=final, signed_out=status == 401), status
    # Reading the form again would fail again.
    form = request.form if status != 413 else {}
    page = render_template(
        "error.html",
        status=status,
        title=TITLES.get(status, "That could not be done"),
        cause=cause,
        unsaved_label=form.get("label"),
        unsaved_note=form.get("note") or form.get("reason"),
    )
    return page, status
