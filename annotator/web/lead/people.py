"""Inviting people, changing their roles and ending their access."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from annotator.study.raters import people
from annotator.study.raters.change_previews import leaving_effects, role_effects
from annotator.web.access import current_person, current_study
from annotator.web.lead.common.feedback import ask, done, refusal_shown, should_ask

# A role with whether the person labels too, by the words that the page offers.
PARTS = {
    "Annotator": ("annotator", True),
    "Adjudicator": ("adjudicator", False),
    "Adjudicator who labels": ("adjudicator", True),
    "Lead": ("lead", False),
    "Lead who labels": ("lead", True),
}
SIGNED_OUT = "They are signed out, and every link that they were sent stops working."
WAY_BACK = "Their labels stay, and a new link lets them back."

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
    known = people.find_member(study, name)
    if known and known.kind == "person" and should_ask():
        return _ask_if_same(known)
    if known and known.role:
        role, annotates = None, None
    with refusal_shown("name"):
        return listing(people.invite(study, name, role, annotates=annotates, by=current_person()))
    return listing(), 400


@blueprint.post("/role")
def change_role() -> ResponseReturnValue:
    name, part = request.form["name"], request.form["part"]
    role, annotates = PARTS.get(part, (part, None))
    with refusal_shown():
        if should_ask() and (effects := role_effects(current_study(), name, role, annotates)):
            return _ask(f"Make {name}: {part.lower()}?", effects, "Change the role")
        people.set_role(current_study(), name, role, annotates=annotates, by=current_person())
        if name == current_person().name and role != "lead":
            return redirect(url_for("auth.home"), 303)
        return done(f"{name} is now: {part.lower()}.", ".listing")
    return listing(), 400


@blueprint.post("/revoke")
def revoke() -> ResponseReturnValue:
    name = request.form["name"]
    with refusal_shown():
        if should_ask():
            return _ask(f"Revoke the links of {name}?", [SIGNED_OUT, WAY_BACK], "Revoke them")
        people.revoke_links(current_study(), name, by=current_person())
        return done(f"{name} is signed out, and their links no longer work.", ".listing")
    return listing(), 400


@blueprint.post("/deactivate")
def deactivate() -> ResponseReturnValue:
    name = request.form["name"]
    with refusal_shown():
        if should_ask():
            effects = [SIGNED_OUT, *leaving_effects(current_study(), name), WAY_BACK]
            return _ask(f"Deactivate {name}?", effects, "Deactivate them")
        people.deactivate(current_study(), name, by=current_person())
        message = f"{name} is deactivated. Their labels stay, and their open items are in the pool."
        return done(message, ".listing")
    return listing(), 400


def _ask(question: str, effects: list[str], button: str) -> str:
    return ask(question, effects, button, url_for(".listing"))


def _ask_if_same(known: people.Member) -> str:
    state = (known.role or "an imported rater") + ("" if known.active else ", deactivated")
    effects = [
        f"The study has {known.name} already ({state}).",
        "Whoever gets the new link signs in as them, and can read and revise their labels.",
        "If it is someone else, cancel and give them another name.",
    ]
    back = url_for(".listing", name=request.form["name"], part=request.form.get("part"))
    return ask("Is it the same person?", effects, "It is the same person: make a link", back)
