"""Reads the items in a table: their text and span, how they were drawn, and their scores."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import pandas as pd

from annotator.errors import Conflict
from annotator.study.exchange.columns import MATCHES, PLACE
from labels.io import MAX_WEIGHT, SPLITS, Table, findings_in, measures_in, plain_name, records

Json = dict[Any, Any]

MAX_TEXT = 100_000
CANDIDATE = re.compile(r"cand(\d+)_(file|context|value|bulk|score)", re.IGNORECASE)
SCORE_COLUMN = re.compile(r"(.+?)_((?:decoy_)?(?:score|p|matched|occurs))")
AFTER_DIGIT = re.compile(r"(?<=\d)|(?<=\d[.,])")
BEFORE_DIGIT = re.compile(r"[.,]?\d")
NAMES = ("submission", "agent", "stratum", "split")
# The facts of an item that make up its screen.
SHOWN = ("text", "claim", "start", "end", "entries", "matches", *PLACE)


@dataclass(slots=True)
class GivenItem:
    """`facts` has only what a file gave. A score is under the key (scorer, field)."""

    id: str
    round: str | None
    source: str
    facts: Json = field(default_factory=dict)

    def absorb(self, facts: Json, source: str) -> None:
        """Take the facts that this item lacks, and refuse one that differs from its own."""
        for name, value in facts.items():
            if self.facts.setdefault(name, value) != value:
                what = " ".join(name) if isinstance(name, tuple) else name
                raise Conflict(
                    f"Item {self.id!r} has one {what} in {self.source} and another in {source}. "
                    "Correct it, or import a different item with the same id under another --round."
                )


def score_columns(table: Table) -> Json:
    """A candidate entry's own score would tell the verdict, and is never read."""
    kept = [name for name in table.frame if not CANDIDATE.fullmatch(str(name))]
    kept = [name for name in kept if not plain_name(str(name)).endswith("label")]
    measures = measures_in(replace(table, frame=table.frame[kept]))
    matches = ((SCORE_COLUMN.fullmatch(name), cells) for name, cells in measures.items())
    return {match.groups(): cells for match, cells in matches if match}


def read_items(table: Table, warnings: list[str]) -> list[GivenItem]:
    """An item for each row. Rows of a table of labels alone give items with no facts."""
    columns: Json = {name: table.names(name, required=False) for name in NAMES if name in table}
    columns |= {name: table.frame[name] for name in ("text", "claim", *PLACE) if name in table}
    numbered = {
        "start": "start",
        "end": "end",
        "stratum_size": "stratum_size",
        "matches": MATCHES,
    }
    columns |= {key: table.whole_numbers(name) for key, name in numbered.items() if name in table}
    excerpts = "paper_context" in table and "text" not in table
    if excerpts:
        columns["text"] = table.frame["paper_context"]
    if "weight" in table:
        columns["weight"] = table.numbers("weight", low=1 / MAX_WEIGHT, high=MAX_WEIGHT)
    if "practice" in table:
        columns["practice"] = table.flags("practice")
    elif plain_name(Path(table.name).stem) == "practice":
        columns["practice"] = True
    columns |= findings_in(table)
    columns["id"] = table.names("id")
    columns["round"] = table.names("round", required=False) if "round" in table else ""
    entries, scores = _entries(table), score_columns(table)
    frame = pd.DataFrame({**columns, **dict(enumerate(scores.values()))}, index=table.frame.index)
    keys, items, unmarked = dict(enumerate(scores)), [], 0
    for row, cells in records(frame):
        facts = {keys.get(key, key): cell for key, cell in cells.items()}
        if re.fullmatch(r"\d{1,9}(\.0)?", facts.get("line", "")):
            facts["line"] = int(float(facts["line"]))
        if "split" in facts:
            facts["split"] = SPLITS.get(plain_name(facts["split"]), facts["split"])
        if row in entries:
            facts["entries"] = entries[row]
        if len(facts.get("text", "")) + len(facts.get("claim", "")) > MAX_TEXT:
            raise table.error(row, f"the text is over {MAX_TEXT:,} characters long. Shorten it.")
        if problem := _place_claim(facts):
            # An excerpt was cut around its claim with no offsets kept, so nobody can supply them.
            if not excerpts or facts.keys() & {"start", "end"}:
                raise table.error(row, problem)
            unmarked += 1
        items.append(
            GivenItem(facts.pop("id"), facts.pop("round", None), f"{table.name}, row {row}", facts)
        )
    absent = [
        item
        for item in items
        if {"text", "claim"} <= item.facts.keys() and "start" not in item.facts
    ]
    if absent and not excerpts:
        warnings.append(
            f"{absent[0].source}: the claim is not in the text, so the screen shows it below. "
            f"Rows like this: {len(absent):,}. Give start and end to mark it."
        )
    if unmarked:
        warnings.append(
            f"{table.name}: the claim's place in its context is ambiguous in {unmarked:,} rows. "
            "The screen shows those claims below their context, not marked in it."
        )
    return items


def _entries(table: Table) -> dict[Any, list[Json]]:
    found: dict[Any, dict[str, Json]] = {}
    for name in table.frame.columns:
        if (match := CANDIDATE.fullmatch(name)) and (part := match[2].lower()) != "score":
            cells = table.flags(name) if part == "bulk" else table.frame[name]
            for row, cell in records(cells.to_frame(part)):
                found.setdefault(row, {}).setdefault(match[1], {}).update(cell)
    return {row: [entry for entry in own.values() if entry] for row, own in found.items()}


def _place_claim(facts: Json) -> str | None:
    """Check the claim's span, or find it. Returns what stands in the way."""
    text, claim = facts.get("text", ""), facts.get("claim", "").strip()
    if "start" in facts or "end" in facts:
        start, end = facts.get("start", -1), facts.get("end", -1)
        if not 0 <= start < end <= len(text):
            return f"start and end are no span of its {len(text)} characters. Count them from 0."
        if re.sub(r"\D", "", claim) not in re.sub(r"\D", "", text[start:end]):
            return (
                f"start and end mark {text[start:end]!r}, not {claim!r}. Count characters from 0."
            )
        return None
    spans = list(_whole_spans(claim, text)) if claim else []
    if len(spans) > 1:
        return f"{claim!r} is ambiguous: the text has it {len(spans)} times. Give start and end."
    if spans:
        facts["start"], facts["end"] = spans[0]
    return None


def _whole_spans(claim: str, text: str) -> Iterator[tuple[int, int]]:
    """Where the claim stands, and is no part of a longer number.

    >>> list(_whole_spans("0.5", "10.5, 0.55, 0.5."))
    [(12, 15)]
    """
    start = text.find(claim)
    while start >= 0:
        end = start + len(claim)
        if not (AFTER_DIGIT.match(text, start) or BEFORE_DIGIT.match(text, end)):
            yield start, end
        start = text.find(claim, start + 1)
