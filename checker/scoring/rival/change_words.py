"""The words that call a number a gain, a drop or a ratio."""

from checker.facts.words import split_words, stems
from checker.patterns import regex
from checker.scoring.rival.readings import Reading

UP = stems("increase higher rise larger greater boost")
DOWN = stems("reduce reduction decrease drop lower cut fall less fewer saving smaller")
BETTER = stems("improve improvement gain outperform better exceed beat surpass")
RATIO = stems("ratio speedup faster slower factor overhead")
CHANGES = UP | DOWN | BETTER | RATIO
CHANGES |= stems("difference diff gap delta change relative worse margin pp point degradation")
CHANGES |= stems("cost within lose behind ahead advantage below above lead")
CHANGES |= stems("add shrink narrow widen slowdown lift deficit penalty shift grow decline")
# "3 points above" is a change, and "above 3" is not.
_AFTER = stems("above below ahead behind point pp")
_TIMES = regex(r"\s?(?:×|x\b|times|-?fold)")
_SIGNED = regex(r"[+−-]\d")


def change_word(reading: Reading, reach: int = 60) -> str:
    """The word nearest to a number that says it is a change, or nothing."""
    claim = reading.claim
    if _TIMES.match(claim.sentence, claim.end):
        return "times"
    words = (word for word in split_words(claim.sentence) if word.term in CHANGES)
    words = (word for word in words if word.term not in _AFTER or word.start > claim.start)
    gaps = [(max(claim.start - w.end, 1.5 * (w.start - claim.end)), w.term) for w in words]
    if gaps and min(gaps)[0] <= reach:
        return min(gaps)[1]
    return "change" if _SIGNED.search(claim.sentence, claim.start - 1, claim.start + 2) else ""
