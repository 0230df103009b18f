"""Freezing an operating point."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import (
    Form,
    SelectField,
    StringField,
)
from wtforms.validators import InputRequired

from annotator.study.submissions.points import FrozenPoint, freeze_point, plan_point
from annotator.web.access import current_person, current_study
from annotator.web.lead.common.feedback import ask, done, refusal_shown, should_ask
from annotator.web.lead.common.fields import share
from checker.scoring import DEFAULT_SCORER, SCORERS

blueprint = Blueprint("points", __name__)


class FreezeForm(Form):  # type: ignore[misc]
    name = StringField("Name", [InputRequired()])
    scorer = SelectField("Scorer", choices=list(SCORERS), default=DEFAULT_SCORER)
    tau = share("Lowest score, τ", hint="Empty takes the scorer's strict point.")
    rho = share("Highest decoy p, ρ", hint="Empty takes the scorer's strict point.")


@blueprint.route("/freeze", methods=["GET", "POST"])
def freeze() -> ResponseReturnValue:
    sent = request.method == "POST"
    form = FreezeForm(request.form if sent else request.args)
    if sent and form.validate():
        with refusal_shown():
            if should_ask():
                back = url_for(".freeze", **form.data)
                return ask_to_freeze(plan_point(current_study(), **form.data), back)
            point = freeze_point(current_study(), **form.data, by=current_person())
            return done(f"The point “{point.name}” is frozen.", "lead.rounds.overview")
    return render_template("lead/freeze.html", form=form), 400 if sent else 200


def ask_to_freeze(plan: FrozenPoint, back: str) -> str:
    effects = (
        f"It is version {plan.version} of {plan.scorer}, at τ = {plan.tau:g} and ρ = {plan.rho:g}.",
        "A frozen point cannot be edited, renamed or removed.",
    )
    return ask(f"Freeze “{plan.name}”?", effects, "Freeze it for good", back, plan.warnings)
