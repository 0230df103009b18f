"""Markdown, with pipe and HTML tables and LaTeX maths.

Not built on markdown-it-py, which gives no offsets within a line, and every claim needs them.
"""

import re
from pathlib import Path

from checker.paper.formats.markdown.blocks import BlockReader
from checker.paper.tables.captions import attach_captions
from checker.paper.text.drafts import Draft
from checker.paper.text.sources import Sources
from checker.paper.text.traced import Text
from checker.patterns import regex

_UNPRINTED = regex(
    r"(?ims)(?P<code>`[^`\r\n]{1,200}`)|<!--(?:(?!<!--).)*?-->"
    r"|<(?P<tag>style|script|(?:div|p)(?=\s[^<>]{0,300}(?:\bhidden[ />]|display: ?none))"
    r"|(?<=^<)(?:del|strike)(?=>\s*$))\b(?:(?!<(?P=tag)\b).)*?</(?P=tag)>"
)


def read_markdown(path: Path, sources: Sources) -> list[Draft]:
    source = sources.read(path)
    printed = _UNPRINTED.sub(_blanked, source.text)
    drafts = BlockReader(Text.copied(printed, source.base), sources).read()
    drafts = [draft for draft in drafts if draft.text or draft.rows]
    if drafts:
        _find_title(drafts[0])
    return attach_captions(drafts)


def _blanked(match: re.Match[str]) -> str:
    """Blanking leaves every other character at its offset. Markup in code is printed."""
    return match["code"] or re.sub(r"[^\r\n]", " ", match[0])


def _find_title(first: Draft) -> None:
    if label := re.match(r"(?i)title: ", first.text.string):
        first.kind, first.text = "title", first.text[label.end() :]
    elif first.kind == "heading" and first.level == 1 and not first.text.string[0].isdigit():
        first.kind = "title"
