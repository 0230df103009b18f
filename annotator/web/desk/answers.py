"""Reads the labelling form."""

import hashlib
from dataclasses import replace

from werkzeug.datastructures import MultiDict

from annotator.study.labelling.answers import Answer
from labels.schemes import TRACEABLE, WRONG_SOURCE

# The field that details each label. What was chosen in the other field does not apply.
DETAIL_FIELDS = {TRACEABLE: "support", WRONG_SOURCE: "kind"}


def read_answer(form: MultiDict[str, str]) -> Answer:
    """The idempotency key is a hash of what was said, so every resend has it, script or none."""
    label = form.get("label", "")
    said = Answer(
        label=label,
        key="",
        replaces=form.get("replaces", 0, type=int),
        note=typed(form, "note"),
        reason=typed(form, "reason"),
        tags=tuple(sorted(form.getlist("tags"))),
        detail=form.get(DETAIL_FIELDS[label], "") if label in DETAIL_FIELDS else "",
    )
    return replace(
        said,
        key=hashlib.sha256(ascii(said).encode()).hexdigest()[:32],
        seconds=form.get("seconds", type=float),
        guide_version=form.get("guide_version", type=int),
    )


def typed(form: MultiDict[str, str], name: str) -> str:
    """Browsers post line breaks as CRLF and scripts as LF; the text is the same."""
    return form.get(name, "").replace("\r\n", "\n").strip()
