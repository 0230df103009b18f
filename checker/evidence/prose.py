"""Tells sentences that someone wrote from the output of a program."""

import re

_FUNCTION_WORDS = frozenset(
    b"a about also although an and are as at be because been between both but by can could does "
    b"each from has have however if in into is it its more most not of on or other our over "
    b"should since so such than that the their these they this those to was we were when where "
    b"which while will with would you your".split()
)
_AUTHOR = re.compile(
    rb"\b(?:I(?:'ll|'ve|'m|'d| will| have| am| need| ran| can| found| think| see)|[Ll]et(?:'s| me)"
    rb"|[Ww]e(?:'ll|'ve| can| will| see| find| found| observe| propose| ran)|[Oo]ur [a-z]+"
    rb"|You are (?:an?|given|tasked)|Thank you|Here(?:'s| is| are) (?:the|a))\b"
)
_AUTHOR_WORDS = frozenset(
    b"i i'll i've i'm i'd let's let we we'll we've our you thank here's".split()
)
_STAMPED = re.compile(
    rb"\W{0,2}(?:\d{4}-\d\d-\d\d|\d\d:\d\d|INFO|DEBUG|WARN|ERROR|[IWE]\d{4})|.*(?:Warning|Error)\b"
)
_LINE_WORDS = 8


def is_prose(text: str) -> bool:
    """Whether a string is a sentence or more, and not a label or a line of output."""
    if text.count(" ") < _LINE_WORDS:
        return False
    words = text[:2000].encode(errors="replace").lower().split()
    common = sum(map(_FUNCTION_WORDS.__contains__, words))
    return common >= 3 and common >= 0.12 * len(words)


def _is_sentence(line: bytes) -> bool:
    words = line.lower().split()
    common = sum(map(_FUNCTION_WORDS.__contains__, words))
    return len(words) >= _LINE_WORDS and common >= max(2, 0.15 * len(words))


def _distinct_lines(sample: bytes) -> list[bytes]:
    # A program says the same thing again with other numbers; a writer does not.
    return list(dict.fromkeys(sample.translate(None, b"0123456789").splitlines()))


def speaks(sample: bytes) -> int:
    """In how many different lines a writer speaks as I or we, or to the reader."""
    sample = sample.replace("’".encode(), b"'")
    if _AUTHOR_WORDS.isdisjoint(sample.lower().split()):
        return 0
    lines = [line for line in sample.splitlines() if not _STAMPED.match(line[:300])]
    return sum(bool(_AUTHOR.search(line)) for line in _distinct_lines(b"\n".join(lines)))


def prose_share(sample: bytes) -> float:
    """The share of a text that is sentences, each different, with no time or log level."""
    if len(_FUNCTION_WORDS.intersection(sample.lower().split())) < 3:
        return 0.0
    lines = [line for line in sample.splitlines() if not _STAMPED.match(line[:300])]
    sentences = [line for line in _distinct_lines(b"\n".join(lines)) if _is_sentence(line)]
    return sum(map(len, sentences)) / len(sample)
