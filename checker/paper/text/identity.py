"""Marks what would tell an annotator who wrote a paper, and what is only a list of references."""

import re
from collections.abc import Iterator
from dataclasses import replace

from checker.paper.numbers.notation import read_claims
from checker.paper.text.drafts import Draft
from checker.paper.text.sentences import sentence_starts
from checker.patterns import regex

_NUMBERING = r"(?:[\dA-Z]{1,4}(?:\.\d+)*[.):]? )?\W*"
_CREDIT_HEADING = regex(
    rf"{_NUMBERING}(?i:acknowledge?ments?|funding|authors?(?:[’']s?)?(?: (?:contributions?"
    r"|information|details|list))?|affiliations?|about the authors?|contact|correspondence"
    r"|(?:ai|llm) (?:usage |use |involvement )?(?:disclosure|statement|checklist))"
    r"(?i: (?:and|&) [\w ]{1,40})?\W*"
)
_REFERENCES_HEADING = regex(
    rf"{_NUMBERING}(?i:references?|bibliography|works cited|literature cited)\W*"
)
_CREDIT_LINE = regex(
    r"(?i)\W*(?:authors?|author\(s\)|affiliations?|institution|e-?mail|contact|agent|analyst"
    r"|corresponding author|correspondence(?: to)?|acknowledge?ments?|funding|co-authored-by"
    r"|(?:prepared|written|submitted|generated|created) by) ?[:：]"
)
_BYLINE = regex(
    r"(?i)(?:\b(?:this|the present) (?:\w+ )?(?:work|paper|report|manuscript|document|study"
    r"|research|analysis|article) (?:was|is|has been) (?:\w+ ){0,2}"
    r"(?:generated|written|produced|prepared|authored|created|conducted|drafted|funded)"
    r"(?: \w+ly)? (?:by|with the (?:help|assistance))"
    r"|^\W*(?:(?:report|paper|document) )?(?:\w+ly |auto-)?"
    r"(?:generated|written|prepared|authored) (?:\w+ly |on [\w, -]{6,24} )?(?:by|with)\b"
    r"|[\w.}]@[a-z][\w-]*\.[a-z]{2,})"
)
_SIGNED = regex(r"(?:(?:[A-Z][a-z]+ed )?[Bb]y|Authors?:) [A-Z][^%]{0,80}$")
_AUTHOR_LABEL = regex(r"(?i)(?:authors?|author\(s\)|affiliations?|prepared by|e-?mail):?")
_DETAIL_DIVIDER = regex(r" [|·•] (?=[A-Z][\w ]{1,20}:)")
_DETAIL = regex(r"[A-Z][\w ]{1,20}: .{1,40}$")
_ABSTRACT = regex(r"(?i)(?:\d\.? )?(?:title and )?abstract\b")
_THANKS = regex(r"(?i)thank|grateful|grant|fund|support|acknowledg|generated|written")
_CITED_WORK = regex(r"(?<![\d.])(?:19|20)\d\d(?![\d%]|\.\d)|^\[\d+\]|et al\.")
_FRONT_MATTER_BLOCKS = 12
_LONGEST_AUTHOR_LINE = 300


def is_closing_heading(text: str) -> bool:
    """Whether a line is the heading of references or acknowledgements."""
    return bool(_REFERENCES_HEADING.fullmatch(text) or _CREDIT_HEADING.fullmatch(text))


def mark_identity(drafts: list[Draft]) -> list[Draft]:
    drafts = [*(part for draft in drafts[:3] for part in _split_details(draft)), *drafts[3:]]
    _mark_sections(drafts)
    _mark_front_matter(drafts)
    return [part for draft in drafts for part in _split_off_bylines(draft)]


def _split_details(draft: Draft) -> list[Draft]:
    """A line such as "Agent: X | Runtime: 2.5 h" under the title, as one block for each detail."""
    if draft.kind != "paragraph" or len(draft.text.string) > _LONGEST_AUTHOR_LINE:
        return [draft]
    return [replace(draft, text=part) for part in draft.text.split(_DETAIL_DIVIDER)]


def _mark_sections(drafts: list[Draft]) -> None:
    """A heading alone does not decide: results may float into these sections or follow them."""
    credits = references = False
    for draft in drafts:
        text = draft.text.string
        if draft.kind == "heading":
            credits = bool(_CREDIT_HEADING.fullmatch(text))
            references = bool(_REFERENCES_HEADING.fullmatch(text))
        if draft.kind == "table":
            draft.identifying |= _lists_authors(draft)
        elif credits and draft.kind != "caption":
            draft.identifying |= bool(_THANKS.search(text)) or not read_claims(text)
        elif references and draft.kind != "caption":
            draft.claims &= not _CITED_WORK.search(text)


def _lists_authors(table: Draft) -> bool:
    texts = [[cell.text.string for cell in row.cells] for row in table.rows]
    labels = [*texts[0], *(row[0] for row in texts if row)] if texts else []
    names_authors = any(_AUTHOR_LABEL.fullmatch(label) for label in labels)
    return names_authors and not any(read_claims(text) for row in texts for text in row)


def _mark_front_matter(drafts: list[Draft]) -> None:
    """Before the text proper, short lines that are no title and no sentences name people."""
    front = drafts[:_FRONT_MATTER_BLOCKS]
    abstract = next((n for n, d in enumerate(front) if _ABSTRACT.match(d.text.string)), 0)
    title = next((n for n, draft in enumerate(front) if draft.kind == "title"), None)
    if title is None and not abstract:
        return
    for place, draft in enumerate(front[: abstract or None]):
        text = draft.text.string
        if draft.identifying or place == title or (title is None and draft.kind == "heading"):
            continue
        if _SIGNED.match(text):
            draft.identifying = True
        elif draft.kind == "heading" and abstract:
            draft.identifying = draft.level > 2
        elif draft.kind in ("paragraph", "item") and _may_name_authors(text):
            draft.identifying = True
        elif not abstract and not _DETAIL.match(text):
            return


def _may_name_authors(text: str) -> bool:
    is_sentence = text.endswith((".", ":")) and len(re.findall(r"\b[a-z]{2,}", text)) > 1
    return len(text) <= _LONGEST_AUTHOR_LINE and not is_sentence and not read_claims(text)


def _split_off_bylines(draft: Draft) -> Iterator[Draft]:
    """A byline becomes a block of its own, so that hiding it hides no result."""
    text = draft.text.string
    if draft.identifying or draft.kind not in ("paragraph", "item", "heading"):
        yield draft
    elif _CREDIT_LINE.match(text) and (_SIGNED.match(text) or not read_claims(text)):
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
