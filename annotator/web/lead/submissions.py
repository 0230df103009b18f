"""The submissions, their papers coloured by verdict, and reserving some for confirmation."""

from pathlib import Path

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from annotator.render.check.view import paper_view
from annotator.study.rounds import eligibility
from annotator.study.submissions.catalogue import list_submissions, relocate
from annotator.study.submissions.inspection import inspect_paper
from annotator.web.access import current_person, current_study
from annotator.web.lead.feedback import done, refusal_shown
from annotator.web.lead.forms import ReserveForm

blueprint = Blueprint("submissions", __name__, url_prefix="/submissions")


@blueprint.get("/")
def listing(form: ReserveForm | None = None) -> str:
    rows = list_submissions(current_study(), verify=True)
    form = form or ReserveForm(count=sum(row.reserved and not row.rounds for row in rows))
    return render_template("lead/submissions.html", rows=rows, form=form)


@blueprint.get("/<int:submission_id>")
def paper(submission_id: int) -> str:
    title = request.args.get("point")
    shown = inspect_paper(current_study(), current_person(), submission_id, title)
    view = paper_view(shown.paper, shown.scores, shown.point, shown.folder)
    return render_template("lead/paper.html", shown=shown, view=view)


@blueprint.post("/reserve")
def reserve() -> ResponseReturnValue:
    form = ReserveForm(request.form)
    if form.validate():
        with refusal_shown():
            names = eligibility.reserve(
                current_study(),
                form.count.data,
                per_agent=bool(form.scope.data),
                seed=form.seed.data,
                by=current_person(),
            )
            return done(f"Reserved for confirmation: {', '.join(names) or 'none'}.", ".listing")
    return listing(form), 400


@blueprint.post("/move")
def move() -> ResponseReturnValue:
    name, folder = request.form["name"], Path(request.form["folder"].strip().replace("\0", ""))
    with refusal_shown():
        relocate(current_study(), name, folder, by=current_person())
        return done(f"{name} is found again.", ".listing")
    return listing(), 400
