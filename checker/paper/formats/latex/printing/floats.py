"""Gives the tables of a float their captions."""

from checker.paper.text.drafts import Draft


def with_float_captions(drafts: list[Draft]) -> list[Draft]:
    """A float's blocks, in which each table has taken over the caption that belongs to it."""
    captions = [draft for draft in drafts if draft.kind == "caption" and draft.name[:1] in "T"]
    tables = [draft for draft in drafts if draft.kind == "table"]
    if not captions or not tables:
        return drafts
    bare = [table for table in tables if not table.text]
    if len(captions) == len(bare) == len(tables):
        for table, caption in zip(bare, captions, strict=True):
            table.text, table.name = caption.text, caption.name or table.name
        taken = set(map(id, captions))
        return [draft for draft in drafts if id(draft) not in taken]
    # Panels share the caption before them, or the one after them if captions stand below.
    captions_first = next(d for d in drafts if d is captions[0] or d.kind == "table") is captions[0]
    current, own = None, set(map(id, captions))
    for draft in drafts if captions_first else reversed(drafts):
        if id(draft) in own:
            current = draft
        elif draft.kind == "table" and current and not draft.name:
            draft.shared_caption, draft.name = current.text.string, current.name
    return drafts
