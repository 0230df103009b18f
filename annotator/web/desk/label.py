"""The labelling screen."""

from dataclasses import replace
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from annotator.study.blinding.materials import item_materials
from annotator.study.blinding.screens import (
    Screen,
    next_items,
    own_labels,
    own_rounds,
    reopenable_items,
    show_item,
)
from annotator.study.labelling import remarks
from annotator.study.labelling.answers import Saved, defer_item, flag_item, keep_draft, save_label
from annotator.study.labelling.citations import citation, cited_value, line_citation
from annotator.web.access import Area, current_person, current_study, wants_json
from annotator.web.desk.answers import read_answer, read_remarks, typed
from annotator.web.desk.outbox import QUEUE_LENGTH, reply_to_script
from annotator.web.desk.panes import View, add_pane_routes, home_views

blueprint = Area("label", lambda person: person.annotates, url_prefix="/label")
for template_filter in (citation, cited_value, line_citation, remarks.value_text):
    blueprint.add_app_template_filter(template_filter)


@blueprint.get("/")
def next_item() -> ResponseReturnValue:
    study, person = current_study(), current_person()
    if queue := next_items(study, person, 1):
        return redirect(url_for(".item", item_id=queue[0].id))
    rounds = own_rounds(study, person)
    names = [own.progress.round for own in rounds if own.deferred and not own.closed]
    deferred = own_labels(study, person, names[0]).pending if names else []
    return render_template("label/finished.html", rounds=rounds, deferred=deferred)


@blueprint.get("/items/<item_id>")
def item(item_id: str) -> ResponseReturnValue:
    screen = show_item(current_study(), current_person(), item_id)
    if screen.guide_changed and not screen.closed:
        return redirect(url_for("guide.read", round=screen.round))
    return _render("label/page.html", screen)


@blueprint.post("/items/<item_id>")
def answer(item_id: str) -> ResponseReturnValue:
    """Store a label or a deferral and lease the next items, with one write to the disk."""
    study, person = current_study(), current_person()
    if question := _ask_before_dropping(item_id):
        return question
    with study.saving():
        saved = _store(item_id)
        queue = next_items(study, person, QUEUE_LENGTH if wants_json() else 1)
    feedback = saved is not None and saved.feedback is not None
    if not wants_json():
        if "keep" in request.form:
            flash("Kept. This item still needs its label.", "good")
        following = item_id if feedback or "keep" in request.form else queue and queue[0].id
        url = url_for(".item", item_id=following) if following else url_for(".next_item")
        return redirect(url, 303)
    reply = _queue_reply(queue, saved)
    if feedback:
        reply["feedback"] = _render("label/screen.html", show_item(study, person, item_id))
    return reply


@blueprint.get("/upcoming")
def upcoming() -> ResponseReturnValue:
    return _queue_reply(next_items(current_study(), current_person(), QUEUE_LENGTH))


@blueprint.get("/undo")
def undo() -> ResponseReturnValue:
    """Go to the label given before the item `from`, or else to the latest."""
    study, person, start = current_study(), current_person(), request.args.get("from")
    for own in reversed(own_rounds(study, person)):
        listed = [] if own.closed else own_labels(study, person, own.progress.round).screens
        ids = [screen.id for screen in listed]
        if earlier := ids[ids.index(start) + 1 :] if start in ids else ids:
            return redirect(url_for(".item", item_id=earlier[0]))
    return redirect(url_for(".item", item_id=start) if start else url_for(".next_item"))


def _ask_before_dropping(item_id: str) -> str | None:
    """The script asks this itself, and a form that has no field for the reply cannot be asked."""
    label = request.form.get("label")
    if wants_json() or label is None or request.form.get("asked", label) == label:
        return None
    given = read_remarks(request.form)
    if given == given.for_label(label):
        return None
    screen = show_item(current_study(), current_person(), item_id)
    seen = request.form.get("replaces", 0, type=int)
    return _render("label/page.html", replace(screen, remarks=given, revision=seen), asked=label)


def _store(item_id: str) -> Saved | None:
    study, person, form = current_study(), current_person(), request.form
    saved = None
    if "defer" in form or "keep" in form:
        keep_draft(study, person, item_id, read_remarks(form))
        if "defer" in form:
            defer_item(study, person, item_id)
    else:
        saved = save_label(study, person, item_id, read_answer(form))
    # A first label on an unflagged item, which is nearly every request, has no flag to withdraw.
    if "flag" in form or "was_flagged" in form or form.get("replaces", 0, type=int):
        flag_item(study, person, item_id, typed(form, "note"), flagged="flag" in form)
    return saved


def _queue_reply(queue: list[Screen], saved: Saved | None = None) -> dict[str, Any]:
    """What comes next, with the HTML of each screen that the page does not `have` yet."""
    have = request.values.getlist("have")
    progress = [source.progress for source in (saved, *queue[:1]) if source]
    limited = {screen.round for screen in queue if screen.recent_only}
    return reply_to_script(
        revision=saved and saved.revision,
        progress={each.round: {"done": each.done, "total": each.total} for each in progress},
        guide_changed=any(screen.guide_changed for screen in queue),
        upcoming=[screen.id for screen in queue],
        reopenable={n: reopenable_items(current_study(), current_person(), n) for n in limited},
        screens={s.id: _render("label/screen.html", s) for s in queue if s.id not in have},
    )


def _render(
    template: str, screen: Screen, opened: dict[str, View] | None = None, asked: str = ""
) -> str:
    return render_template(
        template,
        screen=screen,
        home=home_views(screen.subject, item_materials, screen.id),
        opened=opened or {},
        asked=asked,
        tags=remarks.TAGS,
        kinds=remarks.WRONG_SOURCE_KINDS,
        kept_with=remarks.KEPT_WITH,
        typed_value=remarks.TYPED_VALUE,
    )


def _render_opened(item_id: str, **opened: View) -> str:
    screen = show_item(current_study(), current_person(), item_id)
    return _render("label/page.html", screen, opened)


add_pane_routes(blueprint, "/items/<item_id>", item_materials, _render_opened)
