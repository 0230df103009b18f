"""Finds the captions of tables in formats that have no markup for them."""

from checker.paper.text.drafts import Draft
from checker.patterns import regex

CAPTION = regex(
    r"(?P<name>(?i:table|tab\.|figure|fig\.) ?[A-Z]?\.?\d+(?:\.\d+)?[a-z]?|(?i:table)(?: [IVX]+)?)"
    r"(?:[:.](?!\d)| [-–—|]|$) ?"
)


def attach_captions(drafts: list[Draft]) -> list[Draft]:
    """Give each table the "Table 2: …" above it or, if that is missing, the one below it."""
    for draft in drafts:
        may_be_caption = draft.kind in ("paragraph", "caption", "table", "heading")
        if may_be_caption and (match := CAPTION.match(draft.text.string)):
            draft.kind = "table" if draft.rows else "caption"
            draft.name, draft.text = match["name"].capitalize(), draft.text[match.end() :]
    taken = set()
    for place, table in enumerate(drafts):
        if table.kind != "table" or table.text:
            continue
        beside = [n for n in (place - 1, place + 1) if 0 <= n < len(drafts) and n not in taken]
        named = [n for n in beside if drafts[n].kind == "caption" and drafts[n].name[:1] == "T"]
        unnamed = [n for n in beside if drafts[n].kind == "caption" and not drafts[n].name]
        for chosen in (named + [n for n in unnamed if n < place])[:1]:
            table.text, table.name = drafts[chosen].text, drafts[chosen].name
            taken.add(chosen)
    return [draft for place, draft in enumerate(drafts) if place not in taken]
