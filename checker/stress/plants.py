"""The misattributions to plant: each puts a real value of the submission in a wrong place."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random
from typing import Literal, NamedTuple

from checker.evidence.entries import Entry
from checker.paper.claims import Claim, Paper
from checker.scoring.rival.catalogue import Catalogue
from checker.scoring.rival.facts import Fact
from checker.scoring.rival.kinds import REPLICATES, STATISTICS, without
from checker.scoring.rival.values import Match, Reading
from checker.scoring.rival.words import SPREAD

Fault = Literal["row", "column", "spread", "run"]
# Errors are planted one to a row or sentence at a time, in up to this many rounds.
_ROUNDS = 3


class Variant(NamedTuple):
    """Claims with wrong values, to be planted together."""

    fault: Fault
    claims: tuple[Claim, ...]

    def planted_in(self, paper: Paper) -> Paper:
        wrong = {claim.index: claim for claim in self.claims}
        return replace(paper, claims=tuple(wrong.get(c.index, c) for c in paper.claims))


def plan(paper: Paper, catalogue: Catalogue, sources: Mapping[int, Entry]) -> list[Variant]:
    """`sources` holds the entry behind each claim that some scorer certified."""
    rows = _table_rows(paper)
    variants = [Variant("row", tuple(_exchange_rows(rows)))]
    variants += _in_rounds("column", [list(_exchange_columns(row)) for row in rows])
    matches = {i: _match(paper.claims[i], entry, catalogue) for i, entry in sources.items()}
    kin = defaultdict(list)
    for fact in catalogue.facts:
        if not fact.calculation:
            kin[fact.quantity].append(fact)

    def from_files(
        claim: Claim, choose: Callable[[Claim, Match, list[Fact]], float | None]
    ) -> Claim | None:
        match = matches.get(claim.index)
        value = choose(claim, match, kin[match.fact.quantity]) if match else None
        return None if value is None else _printing(claim, value)

    def spread(claim: Claim) -> Claim | None:
        partner = None if claim.notation.partner is None else paper.claims[claim.notation.partner]
        if partner and partner.notation.role == "spread":
            return _with_number(claim, partner)
        return from_files(claim, _recorded_spread)

    for groups in (rows, _sentences(paper)):
        variants += _in_rounds("spread", _each(groups, spread))
        variants += _in_rounds("run", _each(groups, lambda claim: from_files(claim, _other_run)))
    return [variant for variant in variants if variant.claims]


def _table_rows(paper: Paper) -> list[list[Claim]]:
    """The first value of each labelled cell, row by row."""
    rows: dict[tuple[int, int], dict[int, Claim]] = defaultdict(dict)
    for claim in paper.claims:
        if claim.table and claim.table.row_labels and claim.notation.role == "value":
            rows[claim.block, claim.table.row].setdefault(claim.table.column, claim)
    return [list(row.values()) for row in rows.values()]


def _sentences(paper: Paper) -> list[list[Claim]]:
    sentences = defaultdict(list)
    for claim in paper.claims:
        if not claim.table and claim.notation.role == "value":
            sentences[claim.block, claim.sentence].append(claim)
    return list(sentences.values())


def _exchange_rows(rows: Sequence[Sequence[Claim]]) -> Iterator[Claim]:
    waiting: dict[int, Sequence[Claim]] = {}
    for row in rows:
        above = waiting.pop(row[0].block, None)
        if above is None:
            waiting[row[0].block] = row
            continue
        by_column = {claim.table.column: claim for claim in above if claim.table}
        for claim in row:
            other = by_column.get(claim.table.column) if claim.table else None
            if other and _row_labels(claim) != _row_labels(other):
                yield from _exchange(claim, other)


def _row_labels(claim: Claim) -> tuple[str, ...]:
    return claim.table.row_labels if claim.table else ()


def _exchange_columns(row: Sequence[Claim]) -> Iterator[tuple[Claim, ...]]:
    for one, other in zip(row[::2], row[1::2], strict=False):
        yield _exchange(one, other)
    if len(row) > 1 and len(row) % 2:
        yield _exchange(row[-1], row[-2])[:1]


def _exchange(one: Claim, other: Claim) -> tuple[Claim, ...]:
    both = _with_number(one, other), _with_number(other, one)
    return tuple(claim for claim in both if claim)


def _each(
    groups: Sequence[Sequence[Claim]], alter: Callable[[Claim], Claim | None]
) -> list[list[tuple[Claim, ...]]]:
    return [[(wrong,) for wrong in map(alter, group) if wrong] for group in groups]


def _in_rounds(fault: Fault, groups: Sequence[Sequence[tuple[Claim, ...]]]) -> list[Variant]:
    chosen = [Random(n).sample(group, min(_ROUNDS, len(group))) for n, group in enumerate(groups)]
    rounds = zip_longest(*chosen, fillvalue=())
    return [Variant(fault, tuple(c for claims in plants for c in claims)) for plants in rounds]


def _match(claim: Claim, entry: Entry, catalogue: Catalogue) -> Match | None:
    matches = Reading(claim).matches(claim.value, catalogue)
    return next((match for match in matches if match.fact.entry == entry), None)


def _recorded_spread(claim: Claim, match: Match, kin: list[Fact]) -> float | None:
    record = without(match.fact.origin, STATISTICS)
    spreads = (f for f in kin if f.statistic == SPREAD and without(f.origin, STATISTICS) == record)
    return next((fact.value * match.factor for fact in spreads), None)


def _other_run(claim: Claim, match: Match, kin: list[Fact]) -> float | None:
    """The same quantity from a nearest record: one that differs in a run or seed number, if any."""
    own = match.fact

    def distance(fact: Fact) -> tuple[int, int]:
        apart = fact.origin ^ own.origin
        words = without(apart, STATISTICS | REPLICATES)
        return sum("#" not in term and term[0] != "@" for term in words), len(words)

    others = [
        fact
        for fact in kin
        if fact.statistic != SPREAD and _printing(claim, fact.value * match.factor)
    ]
    nearest = min(map(distance, others), default=None)
    others = [fact for fact in others if distance(fact) == nearest]
    return Random(claim.index).choice(others).value * match.factor if others else None


def _with_number(claim: Claim, source: Claim) -> Claim | None:
    """The claim with another claim's number, unless that is the same number rounded otherwise."""
    if abs(claim.value - source.value) <= max(Reading(claim).tolerance, Reading(source).tolerance):
        return None
    return replace(
        claim,
        text=source.text,
        value=source.value,
        decimals=source.decimals,
        percent=source.percent,
    )


def _printing(claim: Claim, value: float) -> Claim | None:
    """The claim with a value rounded as it would be printed, if that is another claim."""
    rounded = round(value, claim.decimals)
    if abs(rounded) < 9.5 * 10.0**-claim.decimals:
        return None  # fewer than two significant digits
    text = f"{rounded:.{max(claim.decimals, 0)}f}"
    return _with_number(claim, replace(claim, text=text, value=rounded))
