"""The queue of disagreements and flags, and the screen on which they are ruled."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from annotator.errors import Conflict
from annotator.study.blinding import seals
from annotator.study.blinding.materials import case_materials
from annotator.study.labelling.adjudication import QueueEntry, adjudication_queue, rule, show_case
from annotator.web.access import area, current_person, current_study
from annotator.web.desk.answers import typed
from annotator.web.desk.panes import View, add_pane_routes, home_views
from annotator.web.seals import add_unseal_route

PAGE_SIZE = 25

blueprint = area("adjudicate", roles=("adjudicator", "lead"), url_prefix="/adjudicate")


@blueprint.get("/")
def queue() -> str:
    study, person = current_study(), current_person()
    entries = adjudication_queue(study, person, request.args.get("round"))
    entries.sort(key=lambda entry: not entry.open)
    pages = max(1, -(-len(entries) // PAGE_SIZE))
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    listed = entries[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    return render_template(
        "adjudicate/queue.html",
        cases=[show_case(study, person, entry.id) for entry in listed],
        waiting=[entry for entry in entries if entry.open],
        total=len(entries),
        page=page,
        pages=pages,
        sealed=sorted(seals.sealed_rounds(study, person)),
    )


@blueprint.get("/cases/<item_id>")
def item(item_id: str, **opened: View) -> str:
    study, person = current_study(), current_person()
    case = show_case(study, person, item_id)
    entries = adjudication_queue(study, person, case.entry.round)
    place = _place(entries, item_id)
    return render_template(
        "adjudicate/case.html",
        case=case,
        home=home_views(case.subject, case_materials, item_id),
        opened=opened,
        settled=sum(not entry.open for entry in entries),
        total=len(entries),
        previous=entries[place - 1] if place > 0 else None,
        following=_next_open(entries, item_id),
    )


@blueprint.post("/cases/<item_id>")
def give_ruling(item_id: str) -> ResponseReturnValue:
    study, person, form = current_study(), current_person(), request.form
    reason = typed(form, "reason")
    try:
        rule(study, person, item_id, form["label"], reason=reason, seen=form["seen"])
    except Conflict as conflict:
        flash(f"Your ruling was not stored. {conflict}", "bad")
        return item(item_id), 409
    following = _next_open(adjudication_queue(study, person, form.get("round")), item_id)
    if following is None:
        flash("Ruling saved. No other case of that round is open.", "good")
        return redirect(url_for(".queue"), 303)
    return redirect(url_for(".item", item_id=following.id), 303)


def _place(entries: list[QueueEntry], case_id: str) -> int:
    return next((place for place, entry in enumerate(entries) if entry.id == case_id), -1)


def _next_open(entries: list[QueueEntry], case_id: str) -> QueueEntry | None:
    """The first open case after this one, going round to those that were skipped."""
    after = _place(entries, case_id) + 1
    around = entries[after:] + entries[:after]
    return next((entry for entry in around if entry.open and entry.id != case_id), None)


add_pane_routes(blueprint, "/cases/<item_id>", case_materials, item)
add_unseal_route(blueprint, "/unseal", ".queue")
