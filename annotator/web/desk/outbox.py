"""What a browser needs to send the labels and rulings that wait in it, from any page."""

import hmac
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from annotator.study.raters.roles import ROLES
from annotator.web.access import area, current_person, current_study

# The item on screen and those fetched ahead, which is also how far one can work offline.
QUEUE_LENGTH = 5

blueprint = area("outbox", roles=ROLES, url_prefix="/outbox")


@blueprint.app_template_global()
def outbox_owner() -> str:
    """Names whose answers wait in a browser. Unlike the login key, it outlasts a new invitation."""
    key, person = current_study().secret_key.encode(), f"outbox {current_person().id}".encode()
    return hmac.new(key, person, "sha256").hexdigest()[:24]


@blueprint.get("/")
def greet() -> ResponseReturnValue:
    return reply_to_script()


def reply_to_script(**fields: Any) -> dict[str, Any]:
    """Says who is signed in and which desk is answering. A reply to a GET brings the CSRF token."""
    token = {"csrf_token": generate_csrf()} if request.method == "GET" else {}
    return {"owner": outbox_owner(), "desk": request.blueprint, **token, **fields}
