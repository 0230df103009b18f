"""Which of two facts the words around a number favour."""

from checker.scoring.rival.descriptions import Description
from checker.scoring.rival.facts import Fact
from checker.scoring.rival.kinds import BEST, LOWER_IS_BETTER
from checker.scoring.rival.sentences import OWN, SHARED

# Words of other sentences count as naming a fact only from this weight on.
_FAR_MARGIN = 0.2
_Naming = list[tuple[float, int]]  # the weight and offset of each word, strongest first


def favoured(description: Description, fact: Fact, other: Fact, reported: frozenset[Fact]) -> int:
    """1 if the words favour `fact`, -1 if they favour `other`, 0 if they do not decide."""
    own, others = _apart(description, fact, other), _apart(description, other, fact)
    if description.labels:
        return sign(len(own) - len(others))
    if (by_order := _by_order(description, other, own, others)) is not None:
        return by_order
    strength, opposition = (naming[0][0] if naming else 0.0 for naming in (own, others))
    if opposition < OWN:
        taken = any(reading.prints(other.value) for reading in description.neighbours)
        elsewhere = fact in reported and other not in reported
        if (taken and not own) or (elsewhere and (own or not are_parallel(fact, other))):
            return 1
    if strength <= opposition < SHARED:
        return 0  # Words that come later may support a fact, but are too loose to defeat one.
    if min(strength, opposition) >= OWN and not are_parallel(fact, other):
        by_report = (fact in reported) - (other in reported)
        return by_report or sign(sum(w for w, _ in own) - sum(w for w, _ in others), 0.3)
    return sign(strength - opposition)


def by_background(description: Description, fact: Fact, other: Fact) -> int:
    """Which fact the caption names, or failing that the heading and the sentences before."""
    leanings = [(m.names(fact) - m.names(other), weight) for m, weight in description.far]
    captioned = sum(leaning for leaning, weight in leanings if weight >= 1)
    return sign(captioned) or sign(sum(leaning * w for leaning, w in leanings), _FAR_MARGIN)


def by_superlative(description: Description, fact: Fact, other: Fact) -> int:
    """Of two runs, "the highest accuracy" is the one with the higher."""
    if not description.superlative or fact.quantity != other.quantity:
        return 0
    if fact.statistic != other.statistic or not are_parallel(fact, other):
        return 0
    best_is_low = description.superlative == BEST and bool(fact.quantity & LOWER_IS_BETTER)
    lead = sign(fact.value - other.value, 1e-300)
    return -lead if best_is_low or description.superlative == "min" else lead


def are_parallel(one: Fact, other: Fact) -> bool:
    """Whether two facts are recorded in the same way, as the results of one experiment are."""
    return _layout(one) == _layout(other)


def sign(difference: float, margin: float = 1e-9) -> int:
    return 0 if abs(difference) < margin else 1 if difference > 0 else -1


def _layout(fact: Fact) -> tuple[int, int, bool]:
    return fact.entry.file.count("/"), len(fact.entry.context.keys), fact.from_log


def _apart(description: Description, fact: Fact, other: Fact) -> _Naming:
    near = description.near
    places = sorted(description.naming(fact) - description.naming(other))
    return [(near[place][1], near[place][0].start) for place in places]


def _by_order(description: Description, other: Fact, own: _Naming, others: _Naming) -> int | None:
    """In "A and B reach 0.9 and 0.8", names and numbers come in the same order."""
    series, claim = description.series, description.claim
    if len(series) < 2:
        return None
    place = next(
        n for n, r in enumerate(series) if r.claim.index in (claim.index, claim.notation.partner)
    )
    taken = [n for n, reading in enumerate(series) if n != place and reading.prints(other.value)]
    if not own or not others:
        return 1 if taken and (own or place > taken[0]) else None
    named_first = own[0][1] < others[0][1]
    if taken:
        return 1 if named_first == (place < taken[0]) else -1
    if place in (0, len(series) - 1) and named_first != (place == 0):
        return -1
    return None
