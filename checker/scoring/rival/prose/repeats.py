"""The same quantity has the same verdict wherever the text repeats it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from checker.facts.words import split_words
from checker.paper.claims import Claim, Paper
from checker.scoring.rival.change_words import change_word
from checker.scoring.rival.findings import TIED, Finding
from checker.scoring.rival.readings import Reading

_REACH = 100  # characters on each side
_MOST_MENTIONS = 20


def repeats(paper: Paper, found: Mapping[int, Finding]) -> dict[int, Finding]:
    """For the numbers in prose that are not settled: the finding of a mention that is."""
    claims = [claim for claim in paper.claims if not claim.table and claim.role == "result"]
    settled, unsettled = [], []
    for claim in claims:
        own = found[claim.index]
        if own.discrepancy or own.is_beyond_chance(Reading(claim)):
            settled.append(claim)
        elif not claim.notation.bound.strip("≈"):
            unsettled.append(claim)
    # A number that is given again and again, and seldom looks wrong, was more likely misread.
    misprints = [claim for claim in settled if found[claim.index].is_misprint]
    doubts = Counter(own.text for own in unsettled) - Counter(own.text for own in misprints)
    findings = {claim.index: Finding() for claim in misprints if doubts[claim.text]}
    by_rounding: dict[tuple[float, int], list[Claim]] = defaultdict(list)
    for claim in (claim for claim in settled if claim.index not in findings):
        for decimals in range(max(claim.decimals - 2, 0), claim.decimals + 1):
            by_rounding[round(abs(claim.value), decimals), decimals].append(claim)
    for claim in unsettled:
        mentions = by_rounding[abs(claim.value), claim.decimals][:_MOST_MENTIONS]
        if other := next((own for own in mentions if _is_repeat(claim, own, found)), None):
            theirs = found[other.index]
            reason = (
                f"repeats the {other.text} of line {other.position.line}, which {theirs.reason}"
            )
            findings[claim.index] = replace(theirs, reason=reason)
    return findings


def _is_repeat(claim: Claim, other: Claim, found: Mapping[int, Finding]) -> bool:
    own, theirs, reading = found[claim.index], found[other.index], Reading(claim)
    if theirs.discrepancy:
        stands = other.text == claim.text and own.score < TIED
    elif theirs.is_derived:
        stands = bool(change_word(reading)) == bool(change_word(Reading(other)))
    else:
        stands = not own.is_opposed
    # Fewer digits need more words in common, and so do another rounding and an accusation.
    needed = max(1, 7 - 2 * reading.digits) + (other.text != claim.text) + bool(theirs.discrepancy)
    return (
        stands
        and (other.percent, other.notation.role) == (claim.percent, claim.notation.role)
        and other.sentence != claim.sentence
        and len(_words(claim) & _words(other)) >= needed
    )


def _words(claim: Claim) -> set[str]:
    near = (own for own in split_words(claim.sentence) if abs(own.start - claim.start) < _REACH)
    return {word.term for word in near if not word.is_number}
