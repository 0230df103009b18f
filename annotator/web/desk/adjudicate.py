"""The queue of disagreements and flags, and the screen on which they are ruled."""

from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from annotator.errors import Conflict
from annotator.study.blinding import seals
from annotator.study.blinding.materials import case_materials
from annotator.study.labelling.adjudication import rule, show_case
from annotator.study.labelling.cases import (
    WHY_DIFFERED,
    QueueEntry,
    adjudication_queue,
    count_differences,
)
from annotator.study.labelling.precedents import precedents
from annotator.web.access import area, current_person, current_study, wants_json
from annotator.web.desk.answers import typed
from annotator.web.desk.outbox import QUEUE_LENGTH, reply_to_script
from annotator.web.desk.panes import View, add_pane_routes, home_views
from annotator.web.seals import add_unseal_route

PAGE_SIZE = 25

blueprint = area("adjudicate", roles=("adjudicator", "lead"), url_prefix="/adjudicate")
blueprint.add_app_template_global(WHY_DIFFERED.items, "why_differed_titles")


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
        differences=count_differences(entries),
        total=len(entries),
        page=page,
        more=page < pages,
        sealed=sorted(seals.sealed_rounds(study, person)),
    )


@blueprint.get("/cases/<item_id>")
def item(item_id: str, **opened: View) -> str:
    return _render("adjudicate/case.html", item_id, opened=opened, given=request.form)


@blueprint.post("/cases/<item_id>")
def give_ruling(item_id: str) -> ResponseReturnValue:
    study, person, form = current_study(), current_person(), request.form
    said = {"reason": typed(form, "reason"), "why_differed": form.get("why_differed", "")}
    try:
        version = rule(study, person, item_id, form["label"], seen=form["seen"], **said)
    except Conflict as conflict:
        if wants_json():
            raise
        flash(f"Your ruling was not stored. {conflict}", "bad")
        return item(item_id), 409
    entries = adjudication_queue(study, person, form.get("round"))
    if wants_json():
        return _queue_reply(entries, item_id, revision=version)
    if following := _open_after(entries, item_id):
        return redirect(url_for(".item", item_id=following[0].id), 303)
    flash("Ruling saved. No other case of that round is open.", "good")
    return redirect(url_for(".queue"), 303)


@blueprint.get("/upcoming")
def upcoming() -> ResponseReturnValue:
    entries = adjudication_queue(current_study(), current_person(), request.args.get("round"))
    return _queue_reply(entries, request.args.get("from", ""))


def _queue_reply(entries: list[QueueEntry], after: str, **more: str) -> dict[str, Any]:
    """Every screen is sent again, since the last ruling may be a precedent on it."""
    ahead = _open_after(entries, after)[:QUEUE_LENGTH]
    return reply_to_script(
        progress={entry.round: _progress(entries) for entry in entries[:1]},
        upcoming=[entry.id for entry in ahead],
        screens={e.id: _render("adjudicate/screen.html", e.id, entries) for e in ahead},
        **more,
    )


def _render(
    template: str, case_id: str, entries: list[QueueEntry] | None = None, **context: Any
) -> str:
    study, person = current_study(), current_person()
    case = show_case(study, person, case_id)
    entries = entries or adjudication_queue(study, person, case.entry.round)
    place = _place(entries, case_id)
    return render_template(
        template,
        case=case,
        precedents=precedents(study, person, case_id),
        home=home_views(case.subject, case_materials, case_id),
        progress=_progress(entries),
        previous=entries[place - 1] if place > 0 else None,
        following=next(iter(_open_after(entries, case_id)), None),
        **{"opened": {}, "given": {}, **context},
    )


def _progress(entries: list[QueueEntry]) -> dict[str, int]:
    return {"done": sum(not entry.open for entry in entries), "total": len(entries)}


def _place(entries: list[QueueEntry], case_id: str) -> int:
    return next((place for place, entry in enumerate(entries) if entry.id == case_id), -1)


def _open_after(entries: list[QueueEntry], case_id: str) -> list[QueueEntry]:
    """The open cases after this one, going round to those that were skipped."""
    after = _place(entries, case_id) + 1
    around = entries[after:] + entries[:after]
    return [entry for entry in around if entry.open and entry.id != case_id]


add_pane_routes(blueprint, "/cases/<item_id>", case_materials, item)
add_unseal_route(blueprint, "/unseal", ".queue")
