"""Papers, entries and caveats as JSON, so that a study stays whole without its folders."""

from collections.abc import Iterable
from typing import Any

from annotator.study.blinding.agents import AGENTS
from annotator.study.blinding.redaction import paper_secrets
from checker.caveats import Caveat
from checker.evidence import Entry
from checker.paper import Paper, find_roles
from checker.records import dump_record, load_record


def store_paper(paper: Paper) -> dict[str, Any]:
    return {**dump_record(paper), "secrets": paper_secrets(paper)}


def load_paper(stored: dict[str, Any]) -> Paper:
    return load_record(Paper, stored)


def with_roles(stored: dict[str, Any]) -> dict[str, Any]:
    """The first release stored no roles, and a setting taken for a result could be flagged."""
    if all("role" in claim for claim in stored["claims"]):
        return stored
    paper = load_paper(stored)
    pairs = zip(stored["claims"], find_roles(paper.blocks, paper.claims), strict=True)
    return {**stored, "claims": [{**claim, "role": role} for claim, role in pairs]}


def store_entry(entry: Entry) -> dict[str, Any]:
    return dump_record(entry)


def load_entry(stored: dict[str, Any]) -> Entry:
    return load_record(Entry, stored)


def store_caveats(caveats: Iterable[Caveat]) -> list[dict[str, Any]]:
    return [dump_record(caveat) for caveat in caveats]


def load_caveats(stored: list[dict[str, Any]] | None) -> tuple[Caveat, ...]:
    return tuple(load_record(Caveat, caveat) for caveat in stored or ())


def is_topic_word(name: str, stored: dict[str, Any] | None) -> bool:
    """Whether a submission is named by a word of its paper's own prose, such as `clusters`.

    Such a name tells nothing, and withholding it would spoil both the paper and the evidence.
    """
    if not stored or not (name.isalpha() and name.islower()) or name in AGENTS:
        return False
    texts = (block["text"] for block in stored["blocks"] if not block["identifying"])
    return any(word.rstrip(".,;:") == name for text in texts for word in text.split())
