"""The guide's Markdown, and messages, as HTML that can do no harm."""

import re

from markdown_it import MarkdownIt
from markupsafe import Markup, escape

# Raw HTML stays text. Images are off because they would be fetched from another host.
PARSER = MarkdownIt("js-default").disable("image")


def markdown(text: str) -> Markup:
    """Render text whose headings go below the page's own h1, with no level left out."""
    tokens = PARSER.parse(text)
    levels = sorted({token.tag for token in tokens if token.type == "heading_open"})
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(levels.index(token.tag) + 2, 6)}"
        # Table alignment is written as an inline style, which the content policy forbids.
        token.attrs.pop("style", None)
    return Markup(PARSER.renderer.render(tokens, PARSER.options, {}))


def with_commands(message: str) -> Markup:
    """Messages are written for the terminal too, and set a command in backticks."""
    return Markup(re.sub(r"`(whichrun [^`]*)`", r"<code>\1</code>", str(escape(message))))
