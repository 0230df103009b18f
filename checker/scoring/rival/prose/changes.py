"""Gains, drops and ratios in prose: of which two numbers, and by which formula."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

import numpy as np

from checker.facts import kinds
from checker.patterns import regex
from checker.scoring.rival import operands as formulas
from checker.scoring.rival.change_words import BETTER, DOWN, RATIO, UP, change_word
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

_AFTER_RANGE = regex(
    r"\bfrom [\d.]+\S* to [\d.]+\S*(?: \w+)?(?:, | ?[(—–] ?)(?:an? (?:\w+ ){1,2}of |an? |\+)?$"
)
_POINTS = regex(r"(?i)[\s-]?(?:pp|(?:percentage[ -])?points?|absolute)\b")


def _derivations(reading: Reading, word: str, *pair: Operand) -> Iterator[tuple[Derivation, bool]]:
    """What a number may be of two others, and whether that goes the way that its word says."""
    high, low = sorted(pair, key=lambda operand: -operand.printed.value)
    percent, negative = reading.claim.percent, reading.claim.value < 0
    counts = not high.step and high.exact.is_integer() and low.exact.is_integer()
    if percent and counts:
        yield Derivation(formulas.SHARE, (low, high)), True
    if not word and (percent or reading.digits < 3):
        return
    if word == "times" or (word in RATIO and not percent):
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
        up = word in UP or (word in BETTER and bool(higher_is_better))
        rise, fall = (formulas.RISE, formulas.FALL)[:: -1 if negative else 1]
        yield Derivation(rise, (high, low)), word not in DOWN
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
        beside = [own for apt, rank, _, own in options if apt and rank == IN_SENTENCE]
        return _miscalculated(reading, beside)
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


def _miscalculated(reading: Reading, derivations: list[Derivation]) -> Finding | None:
    """A change that is close to, but not, that of the "from A to B" just before it."""
    claim = reading.claim
    if not derivations or not _AFTER_RANGE.search(
        claim.sentence, max(0, claim.start - 90), claim.start
    ):
        return None
    closest = min(derivations, key=lambda own: abs(own.as_printed - claim.value))
    sure = (
        len({frozenset(own.text for own in each.operands) for each in derivations}) == 1
        and all(own.finding.is_certain for own in closest.operands)
        and all(own.misses(reading) for own in derivations)
        and reading.digits >= 2.5
        and reading.error(closest.as_printed) <= 0.2
    )
    return closest.inconsistency(reading) if sure and change_word(reading, 25) else None
