"""A spread or an interval follows the record of its mean."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt

import numpy as np

from checker.facts import Facts, Summary, interval_ends, kinds, spreads
from checker.facts.words import SPREAD, name_terms, stems
from checker.paper.claims import Claim, Paper
from checker.patterns import regex
from checker.scoring.rival.findings import PINNED, Finding, discrepant, name, supported
from checker.scoring.rival.readings import Reading, share_a_factor

_STORED = "stored"
_PLAIN = _STORED, "sample standard deviation", "standard deviation", "standard error"
_UNCERTAINTIES = stems("error uncertainty unc sigma pm") | kinds.INTERVALS
_DEFINITION = regex(r"(?:±|[Ee]rror bars|[Uu]ncertaint)\s?[^\d\s][^.]{0,80}")
_OTHER_KINDS = regex(r"(?i)bootstrap|\bCIs?\b|confidence|interval|IQR|quartile|\b2\s?[σS]|range")


def mean_of(paper: Paper, claim: Claim) -> Claim | None:
    """The number that a spread, or an interval in brackets, is printed after or under."""
    role, partner = claim.notation.role, claim.notation.partner
    if role == "spread" and partner is not None:
        return paper.claims[partner]
    if role == "spread" and (place := claim.table):
        before = reversed(paper.claims[max(0, claim.index - 80) : claim.index])
        spot = claim.block, place.row - 1, place.column
        return next(
            (c for c in before if c.table and (c.block, c.table.row, c.table.column) == spot), None
        )
    if role not in ("range-low", "range-high") or partner is None:
        return None
    low, high = paper.claims[min(partner, claim.index)], paper.claims[max(partner, claim.index)]
    for mean in reversed(paper.claims[max(0, low.index - 2) : low.index]):
        near = mean.sentence == claim.sentence and mean.table == claim.table
        if near and 0 < low.start - mean.end < 30 and low.value <= mean.value <= high.value:
            return mean
    return None


def _is_end(claim: Claim) -> bool:
    return claim.notation.role.startswith("range")


def named_mean(paper: Paper, claim: Claim) -> Claim | None:
    """The number before one that a word calls a spread, as in a column "SD"."""
    place, before = claim.table, paper.claims[claim.index - 1]
    words = place.column_labels[-1:] if place else [claim.sentence[: claim.start][-25:]]
    if not claim.index or SPREAD not in name_terms(" ".join(words)) or before.block != claim.block:
        return None
    beside = (
        before.table.row == place.row
        if before.table and place
        else before.sentence == claim.sentence
    )
    return before if beside and claim.notation.role == before.notation.role == "value" else None


def _options(claim: Claim, mean: Claim, found: Finding, facts: Facts) -> list[Summary]:
    """The stored and computed spreads of the mean's fact, and of its copies in other files."""
    own = found.described or found.source
    if own is None:
        return []
    width = 1e-9 * abs(own.value)
    twins = facts.between(own.value - width, own.value + width).tolist()
    number = next((n for n in twins if facts[n] is own), None)
    if number is None:
        return []
    if not found.discrepancy:
        twins += Reading(mean).matches(facts).tolist()
    sure = Reading(mean).digits >= 3
    twins = [
        n
        for n in dict.fromkeys([number, *twins[:50]])
        if facts[n].quantity == own.quantity
        or (sure and not own.quantity.isdisjoint(facts[n].terms))
        if sure
        or (facts.distances(number)[n] <= 6 and facts[n].computed and not own.computed)
        or n == number
    ]
    stored = [facts[other] for n in twins for other in facts.companions(n)]
    if not _is_end(claim):
        wanted = [
            f for f in stored if f.is_spread or {kinds.base(t) for t in f.terms} & kinds.INTERVALS
        ]
        stored, compute = [f for f in wanted if f.terms.isdisjoint(kinds.ENDS)], spreads
    else:
        stored, compute = (
            [f for f in stored if not f.is_spread and f.value != own.value],
            interval_ends,
        )
    stored.sort(key=lambda fact: not fact.is_spread)
    beside = (facts[n] for n in Reading(claim).matches(facts) if facts.changes(number)[n] == 1)
    stored += [fact for fact in beside if fact.quantity & _UNCERTAINTIES or fact.is_spread]
    return [Summary(_STORED, fact) for fact in stored] + [
        s for n in twins for s in compute(facts[n])
    ]


def _is_of_another_kind(paper: Paper, claim: Claim) -> bool:
    """Whether the caption, or the text around it, says that ± is no deviation."""
    around = paper.blocks[max(0, claim.block - 10) : claim.block + 10]
    defined = (found[0] for block in around for found in _DEFINITION.finditer(block.text))
    return any(map(_OTHER_KINDS.search, (claim.context, *defined)))


def _is_rescaled(reading: Reading, stored: float) -> bool:
    """Whether a spread may be another kind than the stored one, where no seeds can tell."""
    steps = [own for n in (2, 3, 4, 5, 10) for own in (sqrt(n), sqrt(n / (n - 1)), sqrt(n) / 1.96)]
    return any(
        reading.prints(stored * own) or reading.prints(stored / own) for own in (*steps, 1.96)
    )


def follow_means(
    paper: Paper, pairs: Sequence[tuple[Claim, Claim]], found: Mapping[int, Finding], facts: Facts
) -> dict[int, Finding]:
    """Findings for the spreads of one table or paragraph, each given with its mean."""
    options = {c.index: _options(c, mean, found[mean.index], facts) for c, mean in pairs}
    readings = {claim.index: Reading(claim) for claim, _ in pairs}
    for claim, mean in pairs:
        if (fact := found[mean.index].described) and fact.value and mean.value:
            # A spread is printed in the unit of its mean, unless that reading fits nothing.
            factor = Reading(mean).scaled(fact.value) / fact.value
            reading = readings[claim.index]
            if not any(reading.prints(own.fact.value) for own in options[claim.index]):
                reading.factors = (abs(factor) or 1.0,)
    matching = {n: [s for s in options[n] if readings[n].prints(s.fact.value)] for n in options}
    usual = Counter(
        kind for own in matching.values() for kind in dict.fromkeys(s.kind for s in own)
    )
    unmatched = [
        (readings[n], options[n][0].fact.value) for n in options if options[n] and not matching[n]
    ]
    rescaled = len(unmatched) > 2 and share_a_factor(unmatched)
    findings = {}
    for claim, mean in pairs:
        reading, of_mean = readings[claim.index], found[mean.index]
        ranked = sorted(options[claim.index], key=lambda summary: -usual[summary.kind])
        # Of so many ways to take a spread one may fit by chance, unless it is plain or recurs.
        telling = _is_end(claim) or reading.digits >= 3
        credible = (s for s in ranked if telling or s.kind in _PLAIN or usual[s.kind] > 1)
        if own := [summary.fact for summary in credible if summary in matching[claim.index]]:
            remark = f"which goes with {mean.text}"
            score = PINNED if of_mean.discrepancy == "contradicted" else of_mean.score
            remark = remark if score >= PINNED else f"its mean {mean.text} is in doubt"
            findings[claim.index] = supported(score, own[0], remark, np.zeros(0))
        elif ranked and claim.notation.role == "spread" and not matching[claim.index]:
            best = ranked[0]
            plain = best.kind == _STORED and not _is_of_another_kind(paper, claim)
            plain &= len(ranked) > len(_PLAIN) or not _is_rescaled(reading, best.fact.value)
            proven = usual[best.kind] >= max(2, len(pairs) / 4)
            # In prose, a mean that several records share may have been taken for the wrong one.
            alone = claim.table or len(set(facts.values[Reading(mean).matches(facts)].tolist())) < 2
            certain = (of_mean.is_certain and alone) or of_mean.discrepancy
            if certain and (plain or proven) and reading.differs(best.fact) and not rescaled:
                findings[claim.index] = finding = discrepant(reading, best.fact)
                finding.cause = of_mean.cause
                if not usual and len(pairs) > 1:
                    where = paper.blocks[claim.block].name or "this passage"
                    finding.cause = (
                        f"No spread in {where} is the one that is recorded with its mean."
                    )
            else:
                reason = (
                    f"is none of the spreads that go with {mean.text}, such as {name(best.fact)}"
                )
                findings[claim.index] = Finding(reason=reason)
    return findings
