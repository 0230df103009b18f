"""Recognises headings that no markup points out, as in a PDF or in loose Markdown."""

import re

from checker.paper.numbers.notation import is_unit_or_scale
from checker.paper.text.identity import is_closing_heading
from checker.patterns import regex

_NUMBERED = regex(
    r"(?P<number>[1-9]\d?(?:\.\d{1,2}){0,3}|[A-H](?:\.\d{1,2}){1,3})\.? +"
    r"(?P<word>[A-Z]\w*)[^=]{1,90}"
)
_NAMED = regex(
    r"(?i)(?:abstract|introduction|methods?|results|discussion|conclusions?"
    r"|appendix(?: [A-Z]\b.{0,80})?|supplementary materials?):?"
)


def plain_heading_level(line: str) -> int:
    """1 for a section, 2 for a subsection and so on; 0 if the line is no heading."""
    if _NAMED.fullmatch(line) or is_closing_heading(line):
        return 1
    match = _NUMBERED.fullmatch(line)
    if (
        match
        and not is_unit_or_scale(match["word"])
        and line[-1] not in ".,;:"
        and not re.search(r"\d\.\d|: .*\d", line[match.end(1) :])
    ):
        return match["number"].count(".") + 1
    return 0
