"""Inviting people, changing their roles and ending their access."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from annotator.study.raters import people
from annotator.web.access import current_person, current_study
from annotator.web.lead.feedback import done, refusal_shown

# A role with whether the person labels too, by the words that the page offers.
PARTS = {
    "Annotator": ("annotator", True),
    "Adjudicator": ("adjudicator", False),
    "Adjudicator who labels": ("adjudicator", True),
    "Lead": ("lead", False),
    "Lead who labels": ("lead", True),
}

blueprint = Blueprint("people", __name__, url_prefix="/people")


@blueprint.get("/")
def listing(invitation: people.Invitation | None = None) -> str:
    members = people.list_people(current_study())
    return render_template(
        "lead/people.html", members=members, parts_offered=PARTS, invitation=invitation
    )


@blueprint.post("/invite")
def invite() -> ResponseReturnValue:
    """The link is shown in this reply only: a redirect would put it into the cookie."""
    role, annotates = PARTS.get(request.form.get("part", ""), (None, None))
    study, name = current_study(), request.form["name"]
    known = {member.name.casefold() for member in people.list_people(study) if member.role}
    if name.strip().casefold() in known:
        role, annotates = None, None
    with refusal_shown():
        return listing(people.invite(study, name, role, annotates=annotates, by=current_person()))
    return listing(), 400


@blueprint.post("/role")
def change_role() -> ResponseReturnValue:
    name, part = request.form["name"], request.form["part"]
    role, annotates = PARTS.get(part, (part, None))
    with refusal_shown():
        people.set_role(current_study(), name, role, annotates=annotates, by=current_person())
        if name == current_person().name and role != "lead":
            return redirect(url_for("auth.home"), 303)
        return done(f"{name} is now: {part.lower()}.", ".listing")
    return listing(), 400


@blueprint.post("/revoke")
def revoke() -> ResponseReturnValue:
    name = request.form["name"]
    with refusal_shown():
        people.revoke_links(current_study(), name, by=current_person())
        return done(f"{name} is signed out, and their links no longer work.", ".listing")
    return listing(), 400


@blueprint.post("/deactivate")
def deactivate() -> ResponseReturnValue:
    name = request.form["name"]
    with refusal_shown():
        people.deactivate(current_study(), name, by=current_person())
        message = f"{name} is deactivated. Their labels stay, and their open items are in the pool."
        return done(message, ".listing")
    return listing(), 400
