"""What the labelling screen shows of a claim, fixed at the draw. Nothing here names a scorer,
a verdict or the submission, and nothing needs the database.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from annotator.study.blinding.block_views import block_text, block_view, text_parts
from annotator.study.blinding.folders import FolderUnavailable, SubmissionFolder
from annotator.study.blinding.redaction import Redactor
from annotator.study.submissions.stored_papers import load_paper
from checker.browse import EntryChooser, claim_digits
from checker.evidence import Entry
from checker.paper import Block, Claim, Mark, Paper

Json = dict[str, Any]

VERSION = 1
CONTEXT_BLOCKS = 2
# Values beside an entry get this many digits more than the claim, so that they round as it does.
MORE_DIGITS = 2
_PAIR_ROWS = {
    "inputs": "Inputs",
    "computed": "Computed",
    "neighbours": "Beside it",
    "siblings": "Same key",
    "more_siblings": "Same key",
}


def take_snapshots(
    stored_paper: Json, folder: SubmissionFolder, best: Mapping[int, Sequence[Entry]]
) -> dict[int, Json]:
    """A snapshot for each claim in `best`, which gives the entries that scorers cite for it."""
    if folder.problem():
        raise FolderUnavailable
    paper = load_paper(stored_paper)
    chooser = EntryChooser(paper, folder.read_facts(), folder.index, folder.path)
    claims = (paper.claims[number] for number in best)
    return {
        claim.index: _snapshot(paper, claim, folder.redact)
        | _evidence(paper, claim, folder, chooser, best[claim.index])
        for claim in claims
    }


def text_snapshot(
    text: str, start: int | None = None, end: int | None = None, entries: Sequence[str] = ()
) -> Json:
    """The snapshot of an imported claim, which has only its text and perhaps a span."""
    marks = () if start is None or end is None else (Mark(0, start, end),)
    return {
        "version": VERSION,
        "text": text[start:end] if marks else "",
        "value": None,
        "kind": "prose",
        "where": "",
        "sentence": text,
        "start": start,
        "end": end,
        "lead_in": [],
        "block": block_view(Block("paragraph", text, marks), {0}),
        "before": [],
        "after": [],
        "entries": [_text_entry(number, entry) for number, entry in enumerate(entries, 1)],
        "matches": None,
        "bulk_matches": None,
        "rescaled": False,
    }


def blind_paper(stored_paper: Json, secrets: Sequence[str], claim: int | None = None) -> Json:
    """The whole paper without its byline, and with at most one claim marked."""
    redact = Redactor([*secrets, *stored_paper["secrets"]])
    return {"blocks": _views(load_paper(stored_paper).blocks, redact, claim)}


def snapshot_text(snapshot: Json) -> str:
    """The screen as plain text. The claimed number stands in double brackets."""
    lines = [f"In the paper: {snapshot['where']}".rstrip(": ")]
    lines += [block_text(view) for view in [*snapshot["lead_in"], snapshot["block"]]]
    lines += ["", "In the result files:"]
    for number, entry in enumerate(snapshot["entries"], 1):
        first, *rest = entry_lines(entry) or [""]
        lines += [f"{number}. {first}", *(f"   {line}" for line in rest)]
    if grid := snapshot.get("grid"):
        about = ", ".join(filter(None, [" > ".join(grid["shared"]), grid["how"]]))
        lines += [f"The files' values for these rows and columns ({about}):"]
        lines += [" | ".join(["", *grid["columns"]])]
        lines += [" | ".join([row["note"] or row["name"], *row["cells"]]) for row in grid["rows"]]
    if snapshot["matches"]:
        scale = ", taking shares and percentages as alike" if snapshot["rescaled"] else ""
        lines.append(f"Matches: {snapshot['matches']} ({snapshot['bulk_matches']} bulk){scale}")
    elif snapshot["matches"] == 0:
        lines.append("No file stores this value.")
    elif not snapshot["entries"]:
        lines.append("None given.")
    return "\n".join(lines)


def _snapshot(paper: Paper, claim: Claim, redact: Redactor) -> Json:
    block = paper.blocks[claim.block]
    if block.identifying:
        # Only the number of such a block may be seen.
        claim = replace(claim, sentence=claim.text, start=0, end=len(claim.text))
        block = Block("paragraph", claim.text, (Mark(claim.index, 0, len(claim.text)),))
    lead_in = _lead_in(paper, claim)
    earlier = [other for other in paper.blocks[: claim.block] if other not in lead_in]
    later = paper.blocks[claim.block + 1 :]
    parts = text_parts(claim.sentence, [Mark(0, claim.start, claim.end)], {0}, redact)
    start = 0 if "claim" in parts[0] else len(parts[0]["text"])
    return {
        "version": VERSION,
        "text": claim.text,
        "value": claim.value,
        "kind": claim.kind,
        "where": redact(", ".join(filter(None, [block.section.rstrip("."), block.name]))),
        "sentence": "".join(part["text"] for part in parts),
        "start": start,
        "end": start + claim.end - claim.start,
        "lead_in": _views(lead_in, redact),
        "block": block_view(block, {claim.index}, redact),
        **({"printed": True} if block.region and claim.table else {}),
        "before": _views(earlier[-CONTEXT_BLOCKS:], redact),
        "after": _views(later[:CONTEXT_BLOCKS], redact),
    }


def _evidence(
    paper: Paper,
    claim: Claim,
    folder: SubmissionFolder,
    chooser: EntryChooser,
    best: Sequence[Entry],
) -> Json:
    selection, digits = chooser.select(claim, best), claim_digits(claim) + MORE_DIGITS
    matching = selection.matching
    entries = folder.excerpts.describe(
        [*matching, *selection.others],
        topic=" ".join([claim.context, *(block.text for block in _lead_in(paper, claim))]),
        digits=digits,
        all_runs=len(matching) == 1,
    )
    for entry in entries[len(matching) :]:
        entry["other_value"] = True
    grid = selection.grid and folder.excerpts.grid(selection.grid, digits)
    return {"entries": entries, "grid": grid, **selection.matches.counts()}


def _lead_in(paper: Paper, claim: Claim) -> list[Block]:
    """What introduces a list item, a formula or a table with no caption: it names the subject."""
    block = paper.blocks[claim.block]
    if block.kind not in ("item", "formula") and (block.kind != "table" or block.text):
        return []
    earlier = (other for other in reversed(paper.blocks[: claim.block]) if other.kind != "item")
    found = next(earlier, None)
    opening = [found] if found and found.kind in ("paragraph", "caption") else []
    return [*opening, *paper.parent_items(claim.block)]


def _views(blocks: Iterable[Block], redact: Redactor, claim: int | None = None) -> list[Json]:
    return [block_view(block, {claim}, redact) for block in blocks if not block.identifying]


def _text_entry(number: int, text: str) -> Json:
    lists = ("keys", "fields", "neighbours", "siblings", "more_siblings", "computed", "notes")
    return {
        **{name: [] for name in lists},
        **dict.fromkeys(("value", "file", "file_id", "place"), ""),
        "id": str(number),
        "line": None,
        "bulk": False,
        "other_value": False,
        "lines": [{"number": None, "text": text, "hit": True}],
    }


def entry_lines(entry: Json) -> list[str]:
    head = [
        entry["value"],
        entry.get("how"),
        " > ".join(entry["keys"]),
        entry["file"],
        entry["place"],
    ]
    head += ["bulk" if entry["bulk"] else "", "another value" if entry["other_value"] else ""]
    lines = [" | ".join(filter(None, head))]
    lines.append(", ".join(f"{name}={text}" for name, text in entry["fields"]))
    lines += [line["text"] for line in entry["lines"]]
    for name, title in _PAIR_ROWS.items():
        shown = entry.get(name, ())
        pairs = ", ".join(f"{pair['name']} {pair['value']}".strip() for pair in shown)
        lines.append(pairs and f"{title}: {pairs}")
    lines += [f"Notes (context, not evidence): {note['text']}" for note in entry["notes"]]
    return list(filter(None, lines))
