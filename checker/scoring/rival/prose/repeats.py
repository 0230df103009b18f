"""The same quantity has the same verdict wherever the text repeats it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from checker.facts.words import split_words
from checker.paper.claims import Claim, Paper
from checker.scoring.rival.findings import TIED, Finding
from checker.scoring.rival.prose.changes import change_word
from checker.scoring.rival.readings import Reading

_REACH = 100  # characters on each side
_MOST_MENTIONS = 20


def repeats(paper: Paper, found: Mapping[int, Finding]) -> dict[int, Finding]:
    """For the numbers in prose that are not settled: the finding of a mention that is."""
    readings = [
        Reading(claim) for claim in paper.claims if not claim.table and claim.role == "result"
    ]
    settled: dict[tuple[float, int], list[Claim]] = defaultdict(list)
    unsettled = []
    for reading in readings:
        claim, finding = reading.claim, found[reading.claim.index]
        if finding.discrepancy or finding.is_beyond_chance(reading):
            for decimals in range(max(claim.decimals - 2, 0), claim.decimals + 1):
                settled[round(abs(claim.value), decimals), decimals].append(claim)
        elif not claim.notation.bound.strip("≈"):
            unsettled.append(reading)
    # A number that is given again and again, and seldom looks wrong, was more likely misread here.
    mentions = Counter(reading.claim.text for reading in unsettled)
    flagged = [own.claim for own in readings if found[own.claim.index].is_misprint]
    accusations = Counter(claim.text for claim in flagged)
    findings = {c.index: Finding() for c in flagged if mentions[c.text] > accusations[c.text]}
    for reading in unsettled:
        claim, words, own = reading.claim, _words(reading.claim), found[reading.claim.index]
        for other in settled.get((abs(claim.value), claim.decimals), [])[:_MOST_MENTIONS]:
            alike = (other.percent, other.notation.role) == (claim.percent, claim.notation.role)
            theirs, shared = found[other.index], len(words & _words(other))
            # Fewer digits need more words in common, and so does an accusation.
            needed = (
                max(1, 2 * (3.5 - reading.digits))
                + (other.text != claim.text)
                + bool(theirs.discrepancy)
            )
            stands = (
                bool(change_word(reading)) == bool(change_word(Reading(other)))
                if theirs.is_derived
                else not own.is_opposed
            )
            if theirs.discrepancy:
                stands = (
                    other.text == claim.text and own.score < TIED and other.index not in findings
                )
            if alike and stands and other.sentence != claim.sentence and shared >= needed:
                reason = f"repeats the {other.text} of line {other.position.line}, which "
                findings[claim.index] = replace(theirs, reason=reason + theirs.reason)
                break
    return findings


def _words(claim: Claim) -> set[str]:
    near = (own for own in split_words(claim.sentence) if abs(own.start - claim.start) < _REACH)
    return {word.term for word in near if not word.is_number}
