"""New rounds with their preview, triage rounds, and frozen points."""

from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from annotator.study.blinding import seals
from annotator.study.raters.people import list_people
from annotator.study.rounds.draw import draw_round, preview_round
from annotator.study.rounds.given_items import free_round_name
from annotator.study.rounds.triage import draw_triage
from annotator.study.submissions.catalogue import list_submissions
from annotator.study.submissions.points import freeze_point, list_points
from annotator.web.access import current_person, current_study
from annotator.web.lead.feedback import done, refusal_shown
from annotator.web.lead.forms import FROZEN, FreezeForm, RoundForm, TriageForm

blueprint = Blueprint("drawing", __name__)


@blueprint.route("/draw", methods=["GET", "POST"])
def draw() -> ResponseReturnValue:
    study, sent = current_study(), request.method == "POST"
    kind = "confirmation" if request.args.get("kind") == "confirmation" else "development"
    form = RoundForm(request.form if sent else None, kind=kind, name=free_round_name(study, kind))
    form.offer(points := list_points(study), list_people(study), list_submissions(study))
    if points and kind == "confirmation" and not sent:
        form.point.data = f"{FROZEN}:{points[-1].name}"
    preview = None
    if not sent or form.validate():
        with refusal_shown():
            if "draw" in request.form:
                draw_round(study, form.name.data, *form.design(), by=current_person())
                return _drawn(form.name.data)
            preview = _preview(form)
    page = render_template("lead/draw.html", form=form, preview=preview)
    return page, 400 if sent and not preview else 200


@blueprint.route("/triage", methods=["GET", "POST"])
def triage() -> ResponseReturnValue:
    study, sent = current_study(), request.method == "POST"
    form = TriageForm(request.form, name=free_round_name(study, "triage"))
    if sent and form.validate():
        scorer, _, point = form.point.data.partition(":")
        size = {"limit": form.limit.data, "raters": form.raters.data}
        with refusal_shown():
            draw_triage(
                study, form.name.data, scorer=scorer, point=point, by=current_person(), **size
            )
            return _drawn(form.name.data)
    return render_template("lead/triage.html", form=form), 400 if sent else 200


@blueprint.route("/freeze", methods=["GET", "POST"])
def freeze() -> ResponseReturnValue:
    form, sent = FreezeForm(request.form), request.method == "POST"
    if sent and form.validate():
        with refusal_shown():
            point = freeze_point(current_study(), **form.data, by=current_person())
            return done(f"The point “{point.name}” is frozen.", "lead.rounds.overview")
    return render_template("lead/freeze.html", form=form), 400 if sent else 200


def _drawn(name: str) -> ResponseReturnValue:
    return done("The round is drawn.", "lead.rounds.show", round_name=name.strip())


def _preview(form: RoundForm) -> dict[str, Any]:
    from labels.stats import expected_intervals

    plan = preview_round(current_study(), *form.design())
    # The sizes of the strata are counts of verdicts.
    if seals.sealed_submissions(current_study(), current_person()) & set(plan.submissions):
        return {"sealed": True}
    return {"plan": plan, "outlooks": expected_intervals(plan.strata, plan.seed)}
