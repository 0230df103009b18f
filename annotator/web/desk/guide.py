"""The guide as annotators and adjudicators read it."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from annotator.study.raters.roles import ROLES
from annotator.study.rounds.guides import mark_guide_seen, read_guide
from annotator.web.access import area, current_person, current_study

blueprint = area("guide", roles=ROLES, url_prefix="/guide")


@blueprint.get("/")
def read() -> str:
    round_name = request.args.get("round")
    guide = read_guide(current_study(), current_person(), round_name)
    return render_template("label/guide.html", guide=guide, round_name=round_name)


@blueprint.post("/")
def acknowledge() -> ResponseReturnValue:
    version = request.form.get("version", 0, type=int)
    mark_guide_seen(current_study(), current_person(), request.form["round"], version)
    return redirect(url_for("auth.home"), 303)
