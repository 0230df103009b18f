"""One item on the labelling screen's panes: to answer it for practice, or to send it back."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from annotator.study.rounds.oversight import send_back
from annotator.study.rounds.practice import answer_practice, practice_items
from annotator.study.submissions.inspection import inspect_item, inspected_materials, item_ids
from annotator.web.access import current_person, current_study
from annotator.web.desk.answers import typed
from annotator.web.desk.panes import View, add_pane_routes, home_views
from annotator.web.lead.common.feedback import done, refusal_shown

blueprint = Blueprint("items", __name__, url_prefix="/items")


@blueprint.get("/<item_id>")
def item(item_id: str, **opened: View) -> str:
    study = current_study()
    shown = inspect_item(study, current_person(), item_id)
    return render_template(
        "lead/rounds/item.html",
        item=shown,
        practice=practice_items(study, shown.round) if shown.practice else [],
        home=home_views(shown.subject, inspected_materials, item_id),
        opened=opened,
    )


@blueprint.post("/<item_id>/answer")
def answer(item_id: str) -> ResponseReturnValue:
    study, lead = current_study(), current_person()
    shown = inspect_item(study, lead, item_id)
    label, explanation = request.form["label"], typed(request.form, "explanation")
    with refusal_shown():
        answer_practice(study, shown.round, shown.name, label, explanation, by=lead)
        left = [other.name for other in practice_items(study, shown.round) if not other.answer]
        if left:
            following = item_ids(study, shown.round, left[:1])[left[0]]
            return done("Answer saved.", ".item", item_id=following)
        message = "Every practice item has its answer, so the round is open."
        return done(message, "lead.rounds.show", round_name=shown.round)
    return item(item_id), 400


@blueprint.post("/<item_id>/send-back")
def return_to_rater(item_id: str) -> ResponseReturnValue:
    study, lead = current_study(), current_person()
    shown, rater = inspect_item(study, lead, item_id), request.form["rater"]
    with refusal_shown():
        send_back(study, shown.round, shown.name, rater, typed(request.form, "comment"), by=lead)
        message = f"{rater} gets {shown.name} next, with your comment."
        return done(message, "lead.rounds.labels", round_name=shown.round)
    return item(item_id), 400


add_pane_routes(blueprint, "/<item_id>", inspected_materials, item)
