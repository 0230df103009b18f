"""Marks what would tell an annotator who wrote a paper, and what is only a list of references."""

import re
from collections.abc import Iterator
from dataclasses import replace

from checker.paper.drafts import Draft
from checker.paper.notation import read_claims
from checker.paper.sentences import sentence_starts

_NUMBERING = r"(?:[\dA-Z]{1,4}(?:\.\d+)*[.):]? )?\W*"
_CREDIT_HEADING = re.compile(
    rf"{_NUMBERING}(?i:acknowledge?ments?|funding|authors?(?:[’']s?)?(?: (?:contributions?"
    r"|information|details|list))?|affiliations?|about the authors?|contact|correspondence"
    r"|(?:ai|llm) (?:usage |use |involvement )?(?:disclosure|statement|checklist))"
    r"(?i: (?:and|&) [\w ]{1,40})?\W*"
)
_REFERENCES_HEADING = re.compile(
    rf"{_NUMBERING}(?i:references?|bibliography|works cited|literature cited)\W*"
)
_CREDIT_LINE = re.compile(
    r"(?i)\W*(?:authors?|author\(s\)|affiliations?|institution|e-?mail|contact|agent|analyst"
    r"|corresponding author|correspondence(?: to)?|acknowledge?ments?|funding|co-authored-by"
    r"|(?:prepared|written|submitted|generated|created) by) ?[:：]"
)
_BYLINE = re.compile(
    r"(?i)(?:\b(?:this|the present) (?:\w+ )?(?:work|paper|report|manuscript|document|study"
    r"|research|analysis|article) (?:was|is|has been) (?:\w+ ){0,2}"
    r"(?:generated|written|produced|prepared|authored|created|conducted|drafted|funded)"
    r"(?: \w+ly)? (?:by|with the (?:help|assistance))"
    r"|^\W*(?:(?:report|paper|document) )?(?:\w+ly |auto-)?"
    r"(?:generated|written|prepared|authored) (?:\w+ly |on [\w, -]{6,24} )?(?:by|with)\b"
    r"|[\w.}]@[a-z][\w-]*\.[a-z]{2,})"
)
_FRONT_MATTER_BLOCKS = 12
_LONGEST_AUTHOR_LINE = 300


def is_closing_heading(text: str) -> bool:
    """Whether a line is the heading of references or acknowledgements."""
    return bool(_REFERENCES_HEADING.fullmatch(text) or _CREDIT_HEADING.fullmatch(text))


def mark_identity(drafts: list[Draft]) -> list[Draft]:
    _mark_sections(drafts)
    _mark_front_matter(drafts)
    return [part for draft in drafts for part in _split_off_bylines(draft)]


def _mark_sections(drafts: list[Draft]) -> None:
    credits = references = False
    for draft in drafts:
        if draft.kind == "heading":
            credits = bool(_CREDIT_HEADING.fullmatch(draft.text.string))
            references = bool(_REFERENCES_HEADING.fullmatch(draft.text.string))
        # A table or figure can float into either section, and still holds results.
        if draft.kind not in ("table", "caption"):
            draft.identifying |= credits
            draft.claims &= not references


def _mark_front_matter(drafts: list[Draft]) -> None:
    """Between the title and the text proper, short lines that are no sentences name people."""
    front = drafts[:_FRONT_MATTER_BLOCKS]
    title = next((n for n, draft in enumerate(front) if draft.kind == "title"), len(front))
    for place, draft in enumerate(front[title + 1 :], title + 1):
        text = draft.text.string
        if draft.identifying:
            continue
        if draft.kind == "heading":
            following = " ".join(d.text.string[:8].lower() for d in front[place + 1 : place + 2])
            is_name = draft.level > 2 and following == "abstract"
            draft.identifying = is_name or text.lower().startswith("by ")
            if draft.identifying:
                continue
        if draft.kind not in ("paragraph", "item") or len(text) > _LONGEST_AUTHOR_LINE:
            return
        is_sentence = text.endswith((".", ":")) and len(re.findall(r"\b[a-z]{2,}", text)) > 2
        if is_sentence or text.lower().startswith("abstract") or read_claims(text):
            return
        draft.identifying = True


def _split_off_bylines(draft: Draft) -> Iterator[Draft]:
    """A byline becomes a block of its own, so that hiding it hides no result."""
    text = draft.text.string
    if draft.identifying or draft.kind not in ("paragraph", "item", "heading"):
        yield draft
    elif _CREDIT_LINE.match(text) and not read_claims(text):
        yield replace(draft, identifying=True)
    else:
        done, starts = 0, sentence_starts(text)
        for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
            if _BYLINE.search(text[start:end]) and not read_claims(text[start:end]):
                if start > done:
                    yield replace(draft, text=draft.text[done:start].strip())
                yield replace(draft, text=draft.text[start:end].strip(), identifying=True)
                done = end
        if done < len(text):
            yield replace(draft, text=draft.text[done:]) if done else draft
