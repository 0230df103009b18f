"""What a round's labels show: the errors that they confirm, and each annotator's quality."""

from io import BytesIO

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from annotator.render.awaited_people import awaited_people
from annotator.study.raters.quality import round_quality
from annotator.study.rounds.dashboard import dashboard
from annotator.study.submissions.inspection import item_ids
from annotator.web.access import current_person, current_study

blueprint = Blueprint("review", __name__)


@blueprint.get("/rounds/<round_name>/errors")
def errors(round_name: str) -> ResponseReturnValue:
    from annotator.render.exports import WRITERS
    from annotator.study.reports.findings import confirmed_errors

    study, lead, form = current_study(), current_person(), request.args.get("format")
    if form not in (None, *WRITERS):
        abort(404)
    [status] = dashboard(study, lead, round_name)
    if status.subject != "claim":
        return redirect(url_for("results.overview", round=round_name))
    found = confirmed_errors(study, lead, round_name)
    if form:
        content = BytesIO(WRITERS[form](found.export()))
        return send_file(content, as_attachment=True, download_name=f"confirmed-errors.{form}")
    return render_template(
        "lead/rounds/errors.html",
        round=status,
        found=found,
        awaited=awaited_people(status),
        ids=item_ids(study, round_name, [error.item for error in found.errors]),
        formats=WRITERS,
    )


@blueprint.get("/rounds/<round_name>/quality")
def quality(round_name: str) -> str:
    study, lead = current_study(), current_person()
    found = round_quality(study, lead, round_name)
    [status] = dashboard(study, lead, round_name)
    return render_template("lead/rounds/quality.html", round=status, found=found)
