"""Tells sentences that someone wrote from the output of a program."""

import re
from functools import lru_cache

from checker.patterns import regex

_FUNCTION_WORDS = frozenset(
    re.findall(
        rb"\w+",
        b"""a about also although an and are as at be because been between both but by can could
        does each from has have however if in into is it its more most not of on or other our over
        should since so such than that the their these they this those to was we were when where
        which while will with would you your""",
    )
)
_VOICE = regex(
    rb"\b(?:I(?:'ll|'ve|'m|'d| [a-z]{2,})|Let(?:'s| me)|let's|[Oo]ur [a-z]+|Thank you"
    rb"|[Ww]e(?:'ll|'ve| can| will| see| find| found| observe| propose| ran| achieve| obtain)"
    rb"|You are (?:an?|given|tasked)|Here(?:'s| is| are) (?:the|a))\b"
)
_VOICE_WORDS = frozenset(
    re.findall(rb"\S+", b"i i'll i've i'm i'd let's let we we'll we've our you thank here here's")
)
_STAMPED = regex(rb"\W{0,2}(?:\d{4}-\d\d-\d\d|\d\d:\d\d|INFO|DEBUG|WARN|ERROR|[IWE] ?\d{4})")
_SENTENCE_WORDS = 8


def is_prose(text: str) -> bool:
    """Whether a string is a sentence or more, and not a label or a line of output."""
    if text.count(" ") < _SENTENCE_WORDS:
        return False
    words = text[:2000].encode(errors="replace").lower().split()
    common = sum(map(_FUNCTION_WORDS.__contains__, words))
    return common >= max(3, 0.12 * len(words))


def is_sentence(line: bytes) -> bool:
    words = line.lower().split()
    common = sum(map(_FUNCTION_WORDS.__contains__, words))
    return len(words) >= _SENTENCE_WORDS and common >= max(2, 0.15 * len(words))


@lru_cache(maxsize=4)
def gist(sample: bytes) -> bytes:
    """A text's distinct lines, in lower case and without digits: of a log, very little is left."""
    lines = sample.translate(None, b"0123456789").split(b"\n")
    return b"\n".join(dict.fromkeys(lines)).lower()


def _candidates(sample: bytes) -> list[bytes]:
    """The distinct lines that no logger marked. A program repeats itself with other numbers."""
    lines = dict(
        zip(sample.translate(None, b"0123456789").split(b"\n"), sample.split(b"\n"), strict=True)
    )
    unmarked = (line for line in lines.values() if not _STAMPED.match(line))
    return [line for line in unmarked if b"Warning" not in line and b"Error:" not in line]


def speaks(sample: bytes) -> int:
    """In how many different lines a writer speaks as I or we, or to the reader."""
    sample = sample.replace("’".encode(), b"'")
    if _VOICE_WORDS.isdisjoint(gist(sample).split()):
        return 0
    return sum(bool(_VOICE.search(line)) for line in _candidates(sample))


def prose_share(sample: bytes) -> float:
    """The share of a text that is sentences, each different, with no time or log level."""
    if len(_FUNCTION_WORDS.intersection(gist(sample).split())) < 3:
        return 0.0
    return sum(map(len, filter(is_sentence, _candidates(sample)))) / len(sample)
