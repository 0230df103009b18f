"""The blind snapshot of an imported claim."""

from functools import lru_cache
from typing import Any

from annotator.study.blinding.block_views import block_view
from annotator.study.blinding.redaction import Redactor
from annotator.study.blinding.snapshots import text_snapshot
from checker.paper import Block

Json = dict[Any, Any]

NO_TEXT = "This item was imported without its text."


def imported_snapshot(facts: Json) -> Json:
    redact = _redactor(facts.get("submission", ""), facts.get("agent", ""))
    text, claim = facts.get("text", ""), facts.get("claim", "").strip()
    entries = facts.get("entries", [])
    contexts = [redact(entry.get("context", "")) for entry in entries]
    if "start" in facts:
        before, marked = redact(text[: facts["start"]]), text[facts["start"] : facts["end"]]
        shown = before + marked + redact(text[facts["end"] :])
        snapshot = text_snapshot(shown, len(before), len(before + marked), contexts)
    elif claim:
        snapshot = text_snapshot(claim, 0, len(claim), contexts)
        snapshot["lead_in"] = [block_view(Block("paragraph", redact(text)), ())] if text else []
    else:
        snapshot = text_snapshot(redact(text) or NO_TEXT, entries=contexts)
    about = [
        f"{name.title()}: {facts[name]}" for name in ("caption", "row", "column") if name in facts
    ]
    snapshot["lead_in"][:0] = [block_view(Block("paragraph", redact(line)), ()) for line in about]
    for view, entry in zip(snapshot["entries"], entries, strict=True):
        view["value"], view["bulk"] = entry.get("value", ""), bool(entry.get("bulk"))
        view["file"] = redact(entry.get("file", ""))
    return snapshot | {"matches": facts.get("matches")}


@lru_cache(maxsize=1024)
def _redactor(submission: str, agent: str) -> Redactor:
    return Redactor([submission, agent])
