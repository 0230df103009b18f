"""Words of the paper whose meaning depends on their neighbours."""

import re

from checker.scoring.rival.facts import Terms
from checker.scoring.rival.kinds import SPLITS, STATISTICS
from checker.scoring.rival.words import NO, Word, stems

_DATA = stems("set split data dataset sample example time performance") | SPLITS
_SUBJECT = re.compile(r"\b(?:we|to)\s$", re.IGNORECASE)
_PREPOSITION = re.compile(r"\b(?:on|in|during)\s$|\($", re.IGNORECASE)
_DURATION = re.compile(r"\d\s?(?:m?s|sec|seconds|min|minutes|h|hours)\b")
_ATTRIBUTE_GAP = re.compile(r"[\s_/-]*|\s(?:and|or|vs\.?)\s")
_CONJUNCTION = re.compile(r"\s?(?:and|or|&)\s?")


def negated(text: str, words: tuple[Word, ...]) -> set[int]:
    """The places of the words that "no" applies to: both parts in "w/o mixup and EMA"."""
    places = set()
    for position in range(1, len(words)):
        before, word = words[position - 1], words[position]
        continued = position - 1 in places and _CONJUNCTION.fullmatch(text, before.end, word.start)
        if before.term == NO or continued:
            places.add(position)
    return places


def has_plain_sense(
    text: str, words: tuple[Word, ...], position: int, quantities: Terms, *, label: bool
) -> bool:
    """Whether a word only looks like a statistic ("FedAvg") or a split ("we train a CNN")."""
    word = words[position]
    if word.term in STATISTICS:
        inside = text[word.start - 1 : word.start].islower()
        return (inside and words[position - 1].term not in quantities) or bool(
            word.raw in ("SE", "SD") and re.match(r"-[A-Za-z]", text[word.end : word.end + 2])
        )
    if label or word.term not in SPLITS or _DURATION.search(text):
        return False
    raw, start = word.raw.lower(), max(0, word.start - 10)
    if raw.endswith(("ed", "s")) or _SUBJECT.search(text, start, word.start):
        return True
    if raw != "training" or _PREPOSITION.search(text, start, word.start):
        return False
    return not any(
        _ATTRIBUTE_GAP.fullmatch(text, word.end, after.start)
        and (after.term in _DATA or after.term in quantities or len(after.raw) == 1)
        for after in words[position + 1 : position + 2]
    )
