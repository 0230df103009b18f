"""Which two numbers a gain, a drop or a ratio in prose may be worked out from."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from checker.evidence.batches import Floats, Indices
from checker.paper.claims import Claim
from checker.patterns import regex
from checker.scoring.rival.operands import Operand
from checker.scoring.rival.prose.naming import Naming
from checker.scoring.rival.prose.sentences import OWN, SHARED

# Two numbers, after how readily they come to mind: the fit of their names, or one of these.
Pair = tuple[float, Operand, Operand]
IN_SENTENCE, NEARBY = 100.0, 50.0

_WHOLE = regex(r"(?<![\w.,-])(?:\d{1,3}(?:,\d{3})+|\d{2,9})(?![\w%]|[.,]\d)")
_NEAREST, _CELLS, _FACTS = 6, 12, 4


def printed_pairs(
    naming: Naming, claims: Sequence[Claim], operands: Mapping[int, Operand]
) -> Iterator[Pair]:
    """Two numbers of the passage."""
    claim = naming.reading.claim
    around = range(claim.index - 2 * _NEAREST, claim.index + _NEAREST)
    for a, b in combinations([n for n in around if n in operands and n != claim.index], 2):
        one, other = operands[a].finding.described, operands[b].finding.described
        inside = sum(claims[n].sentence == claim.sentence for n in (a, b))
        if not (one and other):
            comparable = inside == 2
        else:
            comparable = one.quantity == other.quantity or len(one.terms ^ other.terms) <= 4
        if comparable:
            yield IN_SENTENCE if inside == 2 else NEARBY + inside, operands[a], operands[b]
    counts = list(_counts(naming))
    yield from ((IN_SENTENCE, a, b) for a, b in combinations(counts, 2))
    if claim.percent:
        # A share is of a count in the sentence, or of one that it names, and of some total.
        facts = naming.facts
        whole = np.flatnonzero(facts.is_whole & (naming.near >= OWN))
        parts = [*(facts.number(own.printed) for own in counts), *naming.best_named(_FACTS, whole)]
        for total in naming.best_named(_NEAREST, np.flatnonzero(facts.is_count)):
            for n, part in enumerate(parts):
                rank = naming.fit.item(part) + naming.fit.item(total) - 10 + 5 * (n < len(counts))
                if facts[part].value < facts[total].value:
                    yield rank, Operand.of_fact(facts[part]), Operand.of_fact(facts[total])


def _counts(naming: Naming) -> Iterator[Operand]:
    """The whole numbers of a sentence, which are no claims, if facts have them."""
    facts = naming.facts
    for text in _WHOLE.findall(naming.reading.claim.sentence)[:_NEAREST]:
        value = float(text.replace(",", ""))
        for number in naming.best_named(1, facts.between(value - 0.5, value + 0.5)):
            if (naming.near[number] >= SHARED or value > 100) and not facts.is_setting[number]:
                yield Operand.of_fact(facts[number])


def cell_pairs(naming: Naming, cells: Sequence[Operand], places: Indices) -> Iterator[Pair]:
    """Two cells of one row or column. `places` has each cell's table, row and column."""
    for first in naming.best_named(_CELLS):
        same = places == places[first]
        for side in (1, 2):
            line = np.flatnonzero(same[:, 0] & same[:, side] & ~same[:, 3 - side])
            partners = naming.partners(first, line, _CELLS)
            usual = _usual(naming.facts.values, first, [second for _, second in partners])
            for (fit, second), habit in zip(partners, usual, strict=True):
                yield fit + 0.1 * side + 0.15 * habit, cells[first], cells[second]


def _usual(values: Floats, first: int, others: list[int]) -> list[int]:
    """Papers compare the best of a line, most often with the runner-up or with the line's first."""
    own, rest = values[first], values[others]
    if not others or rest.min() < own < rest.max():
        return [0] * len(others)
    closest = others[int(abs(rest - own).argmin())]
    return [1 + (other in (closest, min(others))) for other in others]


def fact_pairs(naming: Naming) -> Iterator[Pair]:
    """Two facts of one quantity. Cells come first."""
    facts = naming.facts
    for first in naming.best_named(_FACTS) if naming.reading.digits >= 2 else ():
        one = facts[first]
        kin = (facts.changes(first) == 1) | (facts.distances(first) <= 6)
        kin &= (facts.quantities == facts.quantities[first]) & (facts.values != one.value)
        for fit, second in naming.partners(first, np.flatnonzero(kin), _NEAREST):
            if one.value and facts[second].value:
                yield fit - 10, Operand.of_fact(one), Operand.of_fact(facts[second])
