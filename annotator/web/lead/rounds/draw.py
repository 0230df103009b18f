"""New rounds and top-ups, with their previews."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import (
    Form,
)

from annotator.study.raters.people import list_people
from annotator.study.rounds.given_items import free_round_name
from annotator.study.rounds.protocols import require_stated
from annotator.study.sampling.draw import Plan, draw_round, preview_round
from annotator.study.sampling.halves import AUTOMATIC
from annotator.study.sampling.top_ups import preview_top_up, room_to_top_up, top_up_round
from annotator.study.submissions.catalogue import list_submissions
from annotator.study.submissions.points import (
    list_points,
)
from annotator.study.submissions.tallies import countable_with_sums
from annotator.web.access import current_person, current_study
from annotator.web.lead.common.feedback import ask, done, drawn, may_draw, refusal_shown, should_ask
from annotator.web.lead.common.fields import (
    whole,
)
from annotator.web.lead.rounds.round_form import FROZEN, USUAL, RoundForm

# A script that leaves these out gets what `whichrun sample` does.
PAGE_DEFAULTS = {
    "split": AUTOMATIC,
    "skip_no_results": True,
    "discrepancy_share": USUAL.discrepancy_share,
    "set_aside_share": USUAL.set_aside_share,
}
TOP_UP_EFFECT = "This cannot be undone. Its weights are corrected, and its answers are exploratory."

blueprint = Blueprint("drawing", __name__)


class TopUpForm(Form):  # type: ignore[misc]
    labels = whole("More claims", 0, hint="From its own submissions.")
    submissions = whole("More submissions", 0, hint="Unused ones, chosen at random.")


@blueprint.route("/draw", methods=["GET", "POST"])
def draw() -> ResponseReturnValue:
    study, sent = current_study(), request.method == "POST"
    kind = "confirmation" if request.args.get("kind") == "confirmation" else "development"
    usual = {} if sent else {"kind": kind, "name": free_round_name(study, kind), **PAGE_DEFAULTS}
    form = RoundForm(request.form if sent else None, **usual)
    form.offer(points := list_points(study), list_people(study), list_submissions(study))
    if points and kind == "confirmation" and not sent:
        form.point.data = f"{FROZEN}:{points[-1].name}"
    preview = None
    if not sent or form.validate():
        with refusal_shown():
            sampling, protocol = form.design()
            if "draw" in request.form:
                require_stated(protocol)
            plan = preview_round(study, sampling, protocol)
            # The target is typed, and has no effect to preview.
            if may_draw(
                sampling,
                replace(protocol, target=None, discrepancy_target=None),
                plan.submissions,
                plan.warnings,
            ):
                draw_round(study, form.name.data, sampling, protocol, by=current_person())
                return drawn(form.name.data)
            preview = _preview(plan)
    page = render_template("lead/rounds/draw.html", form=form, preview=preview)
    return page, 400 if sent and not preview else 200


@blueprint.route("/rounds/<round_name>/top-up", methods=["GET", "POST"])
def top_up(round_name: str) -> ResponseReturnValue:
    study, sent = current_study(), request.method == "POST"
    # The address only fills in the form. What is then typed has the last word.
    form = TopUpForm(request.form if sent else request.args)
    size, obstacle = room_to_top_up(study, round_name)
    if request.form.get("size", size, type=int) != size:
        # A second press, or a question that was gone back to, would add as much again.
        return done(
            "The round has been topped up already.", "lead.rounds.show", round_name=round_name
        )
    if sent and form.validate():
        more = form.labels.data or 0, form.submissions.data or 0
        with refusal_shown():
            if should_ask():
                plan = preview_top_up(study, round_name, *more)
                effects = (f"It gains {plan.summary}.", TOP_UP_EFFECT)
                back = url_for(
                    ".top_up", round_name=round_name, labels=more[0], submissions=more[1]
                )
                return ask(f"Top up “{round_name}”?", effects, "Top it up", back, plan.warnings)
            plan = top_up_round(study, round_name, *more, by=current_person())
            return done(
                f"The round gained {plan.summary}.", "lead.rounds.show", round_name=round_name
            )
    page = render_template(
        "lead/rounds/top_up.html", form=form, name=round_name, size=size, obstacle=obstacle
    )
    return page, 400 if sent else 200


def _preview(plan: Plan) -> dict[str, Any]:
    from labels.stats import expected_intervals

    # The sizes of the strata are counts of verdicts.
    countable = countable_with_sums(current_study(), current_person(), plan.submissions)
    if countable is None:
        return {"plan": plan, "sealed": True}
    outlooks = expected_intervals(plan.strata, plan.seed)
    return {"plan": plan, "outlooks": outlooks, "countable": countable}
