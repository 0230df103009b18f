"""The labelling screen."""

import hmac
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from annotator.study.blinding.materials import item_materials
from annotator.study.blinding.screens import Screen, next_items, own_labels, own_rounds, show_item
from annotator.study.labelling.answers import (
    TAGS,
    WRONG_SOURCE_KINDS,
    Saved,
    defer_item,
    flag_item,
    save_label,
)
from annotator.study.labelling.citations import citation
from annotator.web.access import Area, current_person, current_study, wants_json
from annotator.web.desk.answers import read_answer, typed
from annotator.web.desk.panes import View, add_pane_routes, home_views

# The item on screen and those fetched ahead, which is also how far one can label offline.
QUEUE_LENGTH = 5

blueprint = Area("label", lambda person: person.annotates, url_prefix="/label")
blueprint.add_app_template_filter(citation)


@blueprint.app_template_global()
def outbox_owner() -> str:
    """Names whose answers wait in a browser. Unlike the login key, it outlasts a new invitation."""
    key, person = current_study().secret_key.encode(), f"outbox {current_person().id}".encode()
    return hmac.new(key, person, "sha256").hexdigest()[:24]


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
    with study.writing():
        saved = _store(item_id)
        queue = next_items(study, person, QUEUE_LENGTH if wants_json() else 1)
    feedback = saved is not None and saved.feedback is not None
    if not wants_json():
        following = item_id if feedback else queue and queue[0].id
        url = url_for(".item", item_id=following) if following else url_for(".next_item")
        return redirect(url, 303)
    reply = _queue_reply(queue, saved)
    if feedback:
        reply["feedback"] = _render("label/screen.html", show_item(study, person, item_id))
    return reply


@blueprint.get("/upcoming")
def upcoming() -> ResponseReturnValue:
    queue = next_items(current_study(), current_person(), QUEUE_LENGTH)
    return {**_queue_reply(queue), "csrf_token": generate_csrf()}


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


def _store(item_id: str) -> Saved | None:
    study, person, form = current_study(), current_person(), request.form
    saved = None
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
    return {
        "owner": outbox_owner(),
        "revision": saved and saved.revision,
        "progress": {each.round: {"done": each.done, "total": each.total} for each in progress},
        "guide_changed": any(screen.guide_changed for screen in queue),
        "upcoming": [screen.id for screen in queue],
        "screens": {s.id: _render("label/screen.html", s) for s in queue if s.id not in have},
    }


def _render(template: str, screen: Screen, **opened: View) -> str:
    return render_template(
        template,
        screen=screen,
        home=home_views(screen.subject, item_materials, screen.id),
        opened=opened,
        tags=TAGS,
        kinds=WRONG_SOURCE_KINDS,
    )


def _render_opened(item_id: str, **opened: View) -> str:
    screen = show_item(current_study(), current_person(), item_id)
    return _render("label/page.html", screen, **opened)


add_pane_routes(blueprint, "/items/<item_id>", item_materials, _render_opened)
