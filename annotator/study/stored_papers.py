"""Papers and entries as JSON, so that a study stays whole without its folders."""

from dataclasses import asdict
from typing import Any

from annotator.study.redaction import paper_secrets
from checker.evidence.entries import Context, Entry, Locator
from checker.paper.claims import Claim, Notation, Paper, Position, TablePlace
from checker.paper.document import Block, Cell, Mark

Json = dict[str, Any]


def store_paper(paper: Paper) -> Json:
    return {**asdict(paper), "secrets": paper_secrets(paper)}


def load_paper(stored: Json) -> Paper:
    fields = _frozen(stored)
    del fields["secrets"]
    fields["blocks"] = tuple(map(load_block, stored["blocks"]))
    fields["claims"] = tuple(map(load_claim, stored["claims"]))
    return Paper(**fields)


def load_block(stored: Json) -> Block:
    rows = tuple(tuple(Cell(**_marked(cell)) for cell in row) for row in stored["rows"])
    return Block(**{**_marked(stored), "rows": rows})


def load_claim(stored: Json) -> Claim:
    fields = _frozen(stored)
    fields["position"] = Position(**stored["position"])
    fields["notation"] = Notation(**_frozen(stored["notation"]))
    fields["table"] = stored["table"] and TablePlace(**_frozen(stored["table"]))
    return Claim(**fields)


def store_entry(entry: Entry) -> Json:
    return asdict(entry)


def load_entry(stored: Json) -> Entry:
    context, locator = Context(**_frozen(stored["context"])), Locator(**_frozen(stored["locator"]))
    return Entry(**{**stored, "context": context, "locator": locator})


def _marked(stored: Json) -> Json:
    return {**_frozen(stored), "marks": tuple(Mark(**mark) for mark in stored["marks"])}


def _frozen(stored: Json) -> Json:
    return {name: _as_tuples(value) for name, value in stored.items()}


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value
