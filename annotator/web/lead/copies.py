"""Exporting the study's tables, and backing it up."""

from io import BytesIO

from flask import Blueprint, abort, request, send_file
from flask.typing import ResponseReturnValue

from annotator.study.backups import back_up
from annotator.web.access import current_person, current_study
from annotator.web.lead.common.feedback import done

blueprint = Blueprint("copies", __name__)


@blueprint.get("/export")
def export() -> ResponseReturnValue:
    from annotator.render.exports import WRITERS
    from annotator.study.exchange.exports import COLUMNS, export_table

    study, lead, scores = current_study(), current_person(), "scores" in request.args
    table, form = request.args.get("table", "labels"), request.args.get("format", "csv")
    if table not in COLUMNS or form not in WRITERS:
        abort(404)
    content = WRITERS[form](export_table(study, table, scores=scores, by=lead))
    return send_file(BytesIO(content), as_attachment=True, download_name=f"{table}.{form}")


@blueprint.get("/export/data-set")
def published() -> ResponseReturnValue:
    from annotator.render.data_sets import as_zip, data_set_files
    from annotator.study.exchange.data_sets import data_set

    content = as_zip(data_set_files(data_set(current_study(), by=current_person())))
    return send_file(BytesIO(content), as_attachment=True, download_name="data-set.zip")


@blueprint.post("/backup")
def backup() -> ResponseReturnValue:
    """The file stays on the server: it holds sealed rounds, and the key that signs cookies."""
    path = back_up(current_study(), by=current_person())
    message = (
        f"The backup is on the server at {path}. Copy it to another disk. "
        "It holds everything but the submissions' folders."
    )
    return done(message, "lead.rounds.overview")
