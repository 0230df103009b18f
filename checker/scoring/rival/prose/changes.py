"""Gains, drops and ratios in prose: of which two numbers, and by which formula."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

import numpy as np

from checker.facts import kinds
from checker.facts.words import split_words, stems
from checker.patterns import regex
from checker.scoring.rival import operands as formulas
from checker.scoring.rival.findings import Finding
from checker.scoring.rival.operands import Derivation, Operand
from checker.scoring.rival.prose.pairs import IN_SENTENCE, NEARBY, Pair
from checker.scoring.rival.readings import Reading

# By so much the words may name two other numbers better.
_NAMED = 0.45
# The surprise that a calculation needs whose numbers are not printed nearby, and one that accuses.
_UNLIKELY, _ACCUSING = 1.25, 2.3
# So much more, where no word says that a number is a change.
_UNSAID = 1.2

_UP = stems("increase higher rise larger greater boost")
_DOWN = stems("reduce reduction decrease drop lower cut fall less fewer saving smaller")
_BETTER = stems("improve improvement gain outperform better exceed beat surpass")
_RATIO = stems("ratio speedup faster slower factor overhead")
CHANGES = _UP | _DOWN | _BETTER | _RATIO
CHANGES |= stems("difference diff gap delta change relative worse margin pp point degradation")
CHANGES |= stems("cost within lose behind ahead advantage below above lead")
CHANGES |= stems("add shrink narrow widen slowdown lift deficit penalty shift grow decline")
# "3 points above" is a change, and "above 3" is not.
_AFTER = stems("above below ahead behind point pp")
_TIMES = regex(r"\s?(?:×|x\b|times|-?fold)")
_POINTS = regex(r"(?i)[\s-]?(?:pp|(?:percentage[ -])?points?|absolute)\b")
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


def _derivations(reading: Reading, word: str, *pair: Operand) -> Iterator[tuple[Derivation, bool]]:
    """What a number may be of two others, and whether that goes the way that its word says."""
    high, low = sorted(pair, key=lambda operand: -operand.printed.value)
    percent, negative = reading.claim.percent, reading.claim.value < 0
    counts = not high.step and high.exact.is_integer() and low.exact.is_integer()
    if percent and counts:
        yield Derivation(formulas.SHARE, (low, high)), True
    if not word and (percent or reading.digits < 3):
        return
    if word == "times" or (word in _RATIO and not percent):
        yield from ((Derivation(formulas.RATIO, own), True) for own in ((high, low), (low, high)))
    if word == "times":
        return
    ordered, size = (low, high) if negative else (high, low), max(high.exact, -low.exact)
    in_points = bool(_POINTS.match(reading.claim.sentence, reading.claim.end))
    if not percent or 1 < size <= 100:
        yield Derivation(formulas.DIFFERENCE, ordered), True
    if size <= 1 and (percent or in_points or abs(reading.claim.value) > 1):
        yield Derivation(formulas.POINTS, ordered), True
    if percent and not in_points:
        quantity = (high.finding.described or high.printed).quantity
        higher_is_better = quantity & kinds.DISTINCT_METRICS - kinds.LOWER_IS_BETTER
        up = word in _UP or (word in _BETTER and bool(higher_is_better))
        rise, fall = (formulas.RISE, formulas.FALL)[:: -1 if negative else 1]
        yield Derivation(rise, (high, low)), word not in _DOWN
        yield Derivation(fall, (low, high)), not up


def derived_change(reading: Reading, pairs: Iterable[Pair]) -> Finding | None:
    word = change_word(reading)
    # A pair may be found from either of its numbers.
    ranked = sorted(pairs, key=itemgetter(0))
    distinct = {frozenset((id(a.printed), id(b.printed))): (rank, a, b) for rank, a, b in ranked}
    options = [
        (apt, rank, n, derivation)
        for n, (rank, *pair) in enumerate(distinct.values())
        for derivation, apt in _derivations(reading, word, *pair)
    ]
    giving = [option for option in options if option[3].gives(reading)]
    if not giving:
        return None
    apt, rank, n, derivation = max(giving, key=lambda option: option[:2])
    # The words must not point to two other numbers.
    if rank < NEARBY and word and any(rank + _NAMED < own[1] < NEARBY for own in options):
        return None
    if apt:
        others = (own for apt, r, m, own in options if apt and r >= rank and m != n)
        freedom = [own.as_recorded for own in others if not own.gives(reading)]
        surprise = reading.surprise(np.array(freedom))
        finding = derivation.finding(reading, freedom)
        needed = 0 if rank >= NEARBY else _ACCUSING if finding.discrepancy else _UNLIKELY
        needed += 0 if word else _UNSAID / (1 + (derivation.formula is formulas.SHARE))
        return finding if surprise >= needed else None
    # The change was divided by the wrong one of the two.
    right = next(own for apt, _, m, own in reversed(options) if apt and m == n)
    clear = (
        rank == IN_SENTENCE
        and change_word(reading, 25)
        and reading.digits >= 3
        and right.misses(reading)
    )
    return right.inconsistency(reading) if clear else None
