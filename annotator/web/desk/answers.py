"""Reads the labelling form."""

import hashlib
from dataclasses import replace

from werkzeug.datastructures import MultiDict

from annotator.study.labelling.answers import Answer
from annotator.study.labelling.citations import cited_value
from annotator.study.labelling.remarks import Remarks, typed_value
from labels.schemes import TRACEABLE


def read_remarks(form: MultiDict[str, str]) -> Remarks:
    """An entry that was just marked comes before the one that the form had kept."""
    value, entries = typed(form, "correct_value"), form.getlist("correct_entry")
    if entries and value in ("", *map(cited_value, entries[1:])):
        value = cited_value(entries[0])
    return Remarks(
        note=typed(form, "note"),
        reason=typed(form, "reason"),
        tags=tuple(sorted(form.getlist("tags"))),
        flagged="flag" in form,
        kind=form.get("kind", ""),
        source=form.get("support", ""),
        correct_value=value,
        correct_entry=form.get("correct_entry", ""),
    )


def read_answer(form: MultiDict[str, str]) -> Answer:
    """The idempotency key is a hash of what was said, so every resend has it, script or none."""
    label, remarks = form.get("label", ""), read_remarks(form)
    kept = remarks.for_label(label)
    said = Answer(
        label=label,
        key="",
        replaces=form.get("replaces", 0, type=int),
        note=kept.note,
        reason=kept.reason,
        tags=kept.tags,
        detail=kept.source if label == TRACEABLE else kept.kind,
        origin="" if label == TRACEABLE else kept.source,
        correct_value=typed_value(kept.correct_value),
        correct_entry=kept.correct_entry,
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
