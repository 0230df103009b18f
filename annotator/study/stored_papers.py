"""Papers and entries as JSON, so that a study stays whole without its folders."""

from dataclasses import asdict
from typing import Any

from annotator.study.redaction import paper_secrets
from checker.evidence.entries import Entry
from checker.paper.claims import Paper
from checker.records import load_record


def store_paper(paper: Paper) -> dict[str, Any]:
    return {**asdict(paper), "secrets": paper_secrets(paper)}


def load_paper(stored: dict[str, Any]) -> Paper:
    return load_record(Paper, stored)


def store_entry(entry: Entry) -> dict[str, Any]:
    return asdict(entry)


def load_entry(stored: dict[str, Any]) -> Entry:
    return load_record(Entry, stored)
