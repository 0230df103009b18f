"""The list of one's own labels."""

from flask import render_template, request

from annotator.study.blinding.screens import own_labels, own_rounds
from annotator.web.access import Area, current_person, current_study

blueprint = Area("own", lambda person: person.annotates, url_prefix="/my-labels")


@blueprint.get("/")
def labels() -> str:
    study, person = current_study(), current_person()
    rounds = own_rounds(study, person)
    begun = [own for own in rounds if own.progress.done or own.deferred] or rounds
    asked = [own for own in rounds if own.progress.round == request.args.get("round")]
    shown = (asked or begun)[-1] if rounds else None
    page = request.args.get("page", 1, type=int)
    listed = shown and own_labels(study, person, shown.progress.round, page)
    return render_template("label/own.html", rounds=rounds, shown=shown, listed=listed)
