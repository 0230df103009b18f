"""Editing a guide, and reading its earlier versions."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from annotator.study.assignment.recalls import open_schemes, recall_labels
from annotator.study.rounds.guides import edit_guide, guide_schemes, guide_versions
from annotator.web.access import current_person, current_study
from annotator.web.desk.answers import typed
from annotator.web.lead.common.feedback import done, refusal_shown
from labels.schemes import CLAIMS

blueprint = Blueprint("guide", __name__)


@blueprint.route("/guide", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    study, form = current_study(), request.form
    scheme = request.args.get("scheme", CLAIMS.name)
    if "save" in form:
        with refusal_shown("text"):
            version = edit_guide(
                study,
                typed(form, "text"),
                scheme=scheme,
                summary=typed(form, "summary"),
                replaces=form.get("replaces", type=int),
                by=current_person(),
            )
            return done(f"The guide is at version {version}.", ".edit", scheme=scheme)
    in_use = open_schemes(study).get(scheme)
    page = render_template(
        "lead/guide.html",
        scheme=scheme,
        choices=in_use.choices if in_use else (),
        schemes=guide_schemes(study),
        versions=guide_versions(study, scheme)[::-1],
    )
    return page, 400 if "save" in form or "comment" in form else 200


@blueprint.post("/guide/send-back")
def send_back() -> ResponseReturnValue:
    scheme, form = request.args.get("scheme", CLAIMS.name), request.form
    with refusal_shown():
        labels, comment = form.getlist("label"), typed(form, "comment")
        sent = recall_labels(current_study(), labels, comment, scheme=scheme, by=current_person())
        return done(str(sent), ".edit", scheme=scheme)
    return edit()
