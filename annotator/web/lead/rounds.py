"""The dashboard, and the page of one round."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from annotator.study.raters.people import list_people
from annotator.study.rounds import oversight
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.practice import practice_items
from annotator.study.submissions.catalogue import list_submissions
from annotator.study.submissions.inspection import item_ids
from annotator.study.submissions.points import list_points
from annotator.web.access import current_person, current_study
from annotator.web.lead.feedback import done, refusal_shown
from annotator.web.seals import add_unseal_route

blueprint = Blueprint("rounds", __name__)


@blueprint.get("/")
def overview() -> str:
    study = current_study()
    return render_template(
        "lead/overview.html",
        rounds=dashboard(study, current_person())[::-1],
        points=list_points(study),
        submissions=len(list_submissions(study)),
        annotators=sum(member.active and member.annotates for member in list_people(study)),
    )


@blueprint.get("/rounds/<round_name>")
def show(round_name: str) -> str:
    study = current_study()
    practice = practice_items(study, round_name)
    return render_template(
        "lead/round.html",
        round=dashboard(study, current_person(), round_name)[0],
        practice=practice,
        ids=item_ids(study, round_name, [item.name for item in practice]),
    )


@blueprint.get("/rounds/<round_name>/labels")
def labels(round_name: str) -> str:
    study, person = current_study(), current_person()
    rater, page = request.args.get("rater") or None, max(request.args.get("page", 1, type=int), 1)
    rows, more = oversight.round_labels(study, person, round_name, rater, page)
    return render_template(
        "lead/labels.html",
        round=dashboard(study, person, round_name)[0],
        rows=rows,
        ids=item_ids(study, round_name, [row.item for row in rows]),
        rater=rater,
        page=page,
        more=more,
    )


@blueprint.post("/rounds/<round_name>/close")
def close(round_name: str) -> ResponseReturnValue:
    with refusal_shown():
        force = "force" in request.form
        oversight.close_round(current_study(), round_name, force=force, by=current_person())
        return done(
            "The round is closed, and its labels are locked.", ".show", round_name=round_name
        )
    return show(round_name), 400


@blueprint.post("/rounds/<round_name>/rename")
def rename(round_name: str) -> ResponseReturnValue:
    with refusal_shown():
        label, title = request.form["label"], request.form["title"]
        oversight.rename_label(current_study(), round_name, label, title, by=current_person())
        return done("The label has its new wording.", ".show", round_name=round_name)
    return show(round_name), 400


add_unseal_route(blueprint, "/rounds/<round_name>/unseal", ".show")
