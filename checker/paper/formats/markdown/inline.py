"""Removes Markdown's inline markup and keeps each character's origin."""

import html
import re

from checker.paper.formats.latex import read_maths
from checker.paper.formats.latex.vocabulary import RELATIONS, SYMBOLS
from checker.paper.text.sources import Sources
from checker.paper.text.traced import Text, join, script
from checker.patterns import regex

_TAGS = (
    "a|b|i|u|s|p|em|strong|span|div|font|br|hr|img|small|big|code|mark|center|ins|del|ul|ol|li|kbd"
    "|details|summary|figure|figcaption|h[1-6]|sub|sup|blockquote|section|picture|source|tt"
)
_TARGET = r"\((?:[^()]|\([^()]{0,200}\))*+\)"
_UNPRINTED = r"(?=\s)[^<>]{0,300}(?:display: ?none|visibility: ?hidden|line-through|\shidden[\s=>])"
_MARKUP = regex(
    r"(?P<ticks>`{1,3})(?P<code>[^`]{1,2000}+)(?P=ticks)"
    r"|(?P<struck>~~(?=[^\s~])(?:[^~]|~(?!~)){1,2000}+(?<=\S)~~"
    rf"|(?i:<(?P<strike>del|s|strike|(?:{_TAGS})(?={_UNPRINTED}))(?:\s[^<>]{{0,300}}+)?>"
    r"(?:(?!<(?P=strike)\b).){0,2000}?</(?P=strike)>))"
    r"|\$\$(?P<display>[^$]++)\$\$"
    # Two prices, as in "$1.50 or $2.25", are no formula.
    r"|\$(?P<maths>[^\s$](?:[^$]{0,1000}?[^\s$])?)\$(?![0-9])"
    r"|\$(?P<loose>(?= ?[-+<>\\^_]| [^$]{0,200}[\\=^_])[^$]{1,400}+)\$"
    r"|\\\((?P<round>(?:(?!\\[()]).)++)\\\)"
    r"|\\\[(?P<square>(?:(?!\\[\[\]]).)++)\\\]"
    rf"|(?P<image>!\[[^\[\]]*+\]{_TARGET}|\[\^[\w-]{{1,40}}\]:?|\{{[#.][^{{}}]{{1,200}}\}}"
    r"|\{(?:width|height)=[^{}]{1,100}\})"
    rf"|\[(?P<link>[^\[\]]*+)\]{_TARGET}"
    r"|<(?P<tag>su[bp])>(?P<script>[^<>]{0,100})</su[bp]>"
    rf"|(?P<html></?(?i:{_TAGS})(?:\s(?=[^<>]*=|\s*/?>|open>)[^<>]*+)?/?>)"
    r"|(?P<entity>&#?\w{1,10};)"
    r"|\\(?P<command>[A-Za-z]+)"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<emphasis>[*_]++|~~)",
    re.DOTALL,
)
_BOLD = regex(r"(\*\*|(?<!\w)__)(?=\S).{1,300}?(?<=\S)\1|<(b|strong)>.{1,300}?</\2>", re.DOTALL)
_BREAKING_TAG = regex(r"(?i)</?(?:br|p|div|li|h\d)\b")
_SIGNS = RELATIONS | SYMBOLS


def plain(text: Text, sources: Sources) -> Text:
    """`text` must stand in the source letter for letter, apart from what joins its lines."""
    marked = text.sub(_BOLD, lambda match: text.group(match).in_bold())
    return marked.sub(_MARKUP, lambda match: _replace(marked, match, sources)).tidy()


def _replace(text: Text, match: re.Match[str], sources: Sources) -> Text:
    kind = match.lastgroup or ""
    inner = text.group(match, kind)
    if kind in ("display", "maths", "loose", "round", "square"):
        if kind == "square" and re.fullmatch(r"[\d, .-]+", inner.string):
            return join([Text.made_up("["), inner, Text.made_up("]")])
        formula = read_maths(inner, sources)
        return formula.in_bold() if inner.is_bold(0) else formula
    match kind:
        case "link":
            return plain(inner, sources)
        case "script":
            after_word = match.string[match.start() - 1 : match.start()].isalpha()
            mark = "^" if match["tag"] == "sup" else "_"
            return script(mark, plain(inner, sources), after_word=after_word)
        case "image" | "struck":
            return Text()
        case "html":
            return Text.made_up(" " if _BREAKING_TAG.match(match[0]) else "")
        case "entity":
            return inner.printed_as(html.unescape(match[0]))
        case "command":
            whole = text.group(match)
            return whole.printed_as(_SIGNS[match[kind]]) if match[kind] in _SIGNS else whole
        case "emphasis":
            return Text() if _is_emphasis(match) else inner
    return inner


def _is_emphasis(match: re.Match[str]) -> bool:
    """Not so the underscore in a name, or the star in a product or a power."""
    before = match.string[match.start() - 1 : match.start()] or " "
    after = match.string[match.end() : match.end() + 1] or " "
    if before.isspace() and after.isspace():
        return False
    if match[0][0] == "_":
        return not (before.isalnum() and after.isalnum())
    is_power = match.string.endswith("10", 0, match.start()) and re.match(
        r"\*\*-\d", match.string[match.start() : match.start() + 4]
    )
    return not (is_power or (before.isdigit() and after.isdigit()))
