"""The audit log."""

from flask import Blueprint, render_template, request

from annotator.study.audit import audit_log
from annotator.web.access import current_person, current_study

# Other actions are shown by their stored names.
ACTIONS = {
    "add": "added a submission",
    "agent": "set an agent",
    "answer": "answered a practice item",
    "backup": "made a backup",
    "close": "closed",
    "deactivate": "deactivated",
    "draw": "drew",
    "export": "exported",
    "flag": "flagged",
    "freeze": "froze a point",
    "guide": "edited the guide",
    "import": "imported",
    "invite": "made a link",
    "look": "looked",
    "move": "moved a folder",
    "rate": "ran a model rater",
    "remove": "removed a submission",
    "rename": "reworded a label",
    "report": "read the results",
    "rescore": "rescored",
    "reserve": "reserved",
    "restore": "restored",
    "revision": "revised a label",
    "revoke": "revoked links",
    "role": "changed a role",
    "ruling": "ruled",
    "send back": "sent an item back",
    "split": "divided a round",
    "team": "changed a team",
    "unflag": "withdrew a flag",
    "unseal": "unsealed",
}

blueprint = Blueprint("log", __name__)


@blueprint.get("/log")
def read() -> str:
    page, round_name = max(request.args.get("page", 1, type=int), 1), request.args.get("round")
    lines, more = audit_log(current_study(), current_person(), page, round_name=round_name)
    return render_template(
        "lead/log.html", lines=lines, actions=ACTIONS, page=page, more=more, only=round_name
    )
