"""Whether a number in prose is surely meant for a fact with another value.

Most numbers that match nothing are sound, and worked out in ways unknown here. So every doubt ends
in silence.
"""

import re

import numpy as np

from checker.evidence.batches import Flags
from checker.facts import kinds
from checker.patterns import regex
from checker.scoring.rival.change_words import change_word
from checker.scoring.rival.prose.naming import Naming
from checker.scoring.rival.readings import are_one_value

# An approximation, a bound, a p-value, or the share that follows a count.
_HEDGE = regex(
    r"(?i)(?:about|around|approximately|roughly|nearly|almost|over|above|below|under|than|least"
    r"|up to|within|exceed\w*|[~≈]|\bp|(?<![\w.])\d+(?: \w+)? \()\W*$"
)
_NOT_MEASURED = regex(
    r"(?i)\b(?:goal|target of|hypothes|expect|would|should|must|requires?\b|reports?\b"
    r"|published|literature|state.of.the.art|runner.up|competitor)"
)
# A wrong number lies within this share of the right one.
_NEAR = 0.2
# The words, neighbours and mentions in tables that a rival needs in all.
_KNOWN = 1.3
# Up to this surprise, a match that the words do not bear out is taken for chance.
_CHANCE = 2.2


def may_be_misprinted(naming: Naming) -> bool:
    """Whether a number is given as exact, and matches nothing but by chance."""
    reading, claim, matches = naming.reading, naming.reading.claim, naming.matches
    hedged = _HEDGE.search(claim.sentence, max(0, claim.start - 20), claim.start)
    exact = (
        reading.digits >= 2
        and claim.text[-2:] != "00"
        and claim.decimals > 0
        and claim.notation.role == "value"
    )
    if not exact or hedged or _NOT_MEASURED.search(claim.sentence) or change_word(reading, 5):
        return False
    best = matches[naming.fit[matches].argmax()] if len(matches) else None
    return best is None or reading.surprise(naming.as_fit(best)) <= _CHANCE


def singled_out(naming: Naming, reported: Flags) -> int:
    """The one fact that the words and neighbours point to, if its value is close; else -1."""
    facts, named = naming.facts, np.flatnonzero(naming.near >= 0.7)
    named = named[~naming.taken(facts.values[named])]
    if not len(named):
        return -1
    fit = naming.fit[named] + 0.25 * reported[named]
    best = named.item(fit.argmax())
    fact, splits = facts[best], naming.own & kinds.SPLITS
    # A fact with a coordinate that the words leave open is no rival.
    plain = (facts.steps[named] <= fact.steps) & (facts.is_repeat[named] <= facts.is_repeat[best])
    said = naming.near[named] + naming.company[named] + 0.25 * reported[named]
    equals = facts.values[
        named[plain & (said > said[fit.argmax()] - 0.15) & ~facts.is_spread[named]]
    ]
    accompanied = naming.company[best] >= 0.4
    sure = (
        naming.reading.error(fact.value) <= _NEAR
        and are_one_value(equals, fact.value)
        and (not splits or fact.split in {*splits, ""})
        and (naming.names_quantity(fact, 0.5) or (accompanied and naming.near[best] >= 1.5))
        and naming.is_called(best)
        and naming.near[best] + naming.company[best] + reported[best] >= _KNOWN
        and (naming.reading.digits >= 2.5 or accompanied)
        and not (naming.is_qualified(best) or naming.objection(best) or facts.is_discarded[best])
    )
    return best if sure else -1


def is_recorded_rival(naming: Naming, number: int) -> bool:
    """Whether a fact is plain, and no entry of its quantity has the printed value."""
    facts, fact = naming.facts, naming.facts[number]
    recorded = naming.matches[facts.steps[naming.matches] == 0]
    alike = facts.quantities[recorded] == facts.quantities[number]
    return fact.steps <= 0.25 and naming.reading.differs(fact) and not alike.any()


def is_misattributed(naming: Naming, source: int, instead: int) -> bool:
    """Whether a sentence is too simple to have been misread: one number, one thing named."""
    reading, facts = naming.reading, naming.facts
    sentence, described = reading.claim.sentence, facts[instead]
    equals = (naming.near >= naming.near[instead]) & (naming.fit > naming.fit[instead] - 0.15)
    return (
        len(re.findall(r"\d+\.\d+|\d%", sentence)) == 1
        and len(sentence.split()) <= 20
        and reading.digits >= 3
        and not change_word(reading, 200)
        and bool(described.quantity & facts[source].quantity)
        and naming.names_quantity(described)
        and not (naming.is_qualified(instead) or _NOT_MEASURED.search(sentence))
        and are_one_value(facts.values[equals], described.value)
        and reading.differs(described)
    )
