"""The audit log."""

from flask import Blueprint, render_template, request

from annotator.study.audit import audit_log
from annotator.web.access import current_person, current_study

blueprint = Blueprint("log", __name__)


@blueprint.get("/log")
def read() -> str:
    page, round_name = max(request.args.get("page", 1, type=int), 1), request.args.get("round")
    lines, more = audit_log(current_study(), current_person(), page, round_name=round_name)
    return render_template("lead/log.html", lines=lines, page=page, more=more, only=round_name)
