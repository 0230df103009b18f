"""The dashboard, and the page of one round."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import (
    Form,
    SelectMultipleField,
)

from annotator.study.raters.people import list_people
from annotator.study.rounds import oversight
from annotator.study.rounds.dashboard import dashboard
from annotator.study.rounds.practice import practice_items
from annotator.study.rounds.teams import set_team, team_effects
from annotator.study.sampling.halves import split_round
from annotator.study.submissions.catalogue import list_submissions
from annotator.study.submissions.inspection import item_ids
from annotator.study.submissions.points import list_points
from annotator.web.access import current_person, current_study
from annotator.web.lead.common.feedback import ask, done, refusal_shown, should_ask
from annotator.web.lead.common.fields import (
    annotators_among,
    whole,
)
from annotator.web.seals import add_unseal_route

blueprint = Blueprint("rounds", __name__)


class TeamForm(Form):  # type: ignore[misc]
    team = SelectMultipleField(
        "Who labels", description="None ticked: every annotator, also one invited later."
    )
    raters = whole("People per item", 1, hint="It can only rise.")


@blueprint.get("/")
def overview() -> str:
    study = current_study()
    return render_template(
        "lead/rounds/overview.html",
        rounds=dashboard(study, current_person())[::-1],
        points=list_points(study),
        submissions=len(list_submissions(study)),
        annotators=sum(member.active and member.annotates for member in list_people(study)),
    )


@blueprint.get("/rounds/<round_name>")
def show(round_name: str, team: TeamForm | None = None) -> str:
    study = current_study()
    [status] = dashboard(study, current_person(), round_name)
    practice = practice_items(study, round_name)
    team = team or _team_form(team=status.team, raters=status.design["raters"])
    return render_template(
        "lead/rounds/round.html",
        round=status,
        team=team,
        practice=practice,
        ids=item_ids(study, round_name, [item.name for item in practice]),
    )


@blueprint.get("/rounds/<round_name>/labels")
def labels(round_name: str) -> str:
    study, person = current_study(), current_person()
    rater, page = request.args.get("rater") or None, max(request.args.get("page", 1, type=int), 1)
    rows, more = oversight.round_labels(study, person, round_name, rater, page)
    return render_template(
        "lead/rounds/labels.html",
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
    with refusal_shown("title"):
        label, title = request.form["label"], request.form["title"]
        oversight.rename_label(current_study(), round_name, label, title, by=current_person())
        return done("The label has its new wording.", ".show", round_name=round_name)
    return show(round_name), 400


@blueprint.post("/rounds/<round_name>/team")
def edit_team(round_name: str) -> ResponseReturnValue:
    study, form = current_study(), _team_form(request.form)
    if form.validate():
        with refusal_shown():
            if should_ask():
                effects = team_effects(study, round_name, form.team.data, raters=form.raters.data)
                back = url_for(".show", round_name=round_name, _anchor="team")
                return ask(f"Change the team of “{round_name}”?", effects, "Change it", back)
            set_team(
                study, round_name, form.team.data, raters=form.raters.data, by=current_person()
            )
            return done("The round has its new team.", ".show", round_name=round_name)
    return show(round_name, form), 400


@blueprint.post("/rounds/<round_name>/split")
def split(round_name: str) -> ResponseReturnValue:
    with refusal_shown():
        split_round(current_study(), round_name, by=current_person())
        return done("The round has a tune half and a test half.", "results.tuning")
    return show(round_name), 400


def _team_form(*sent: Any, **values: Any) -> TeamForm:
    form = TeamForm(*sent, **values)
    form.team.choices = annotators_among(list_people(current_study()))
    return form


add_unseal_route(blueprint, "/rounds/<round_name>/unseal", ".show")
