"""The errors to plant. No scorer has a say in them: they follow from the paper and the facts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random
from typing import Literal, NamedTuple

import numpy as np

from checker.facts import Facts
from checker.paper.claims import Claim, Paper
from checker.scoring.value_matches import last_digit

Fault = Literal["row", "column", "spread", "run", "falsified"]
# Errors are planted one to a row or sentence at a time, in up to this many rounds.
_ROUNDS = 3


class Variant(NamedTuple):
    """Claims with wrong values, to be planted together."""

    fault: Fault
    claims: tuple[Claim, ...]

    def planted_in(self, paper: Paper) -> Paper:
        wrong = {claim.index: claim for claim in self.claims}
        return replace(paper, claims=tuple(wrong.get(c.index, c) for c in paper.claims))


def plan(paper: Paper, facts: Facts) -> list[Variant]:
    rows = _table_rows(paper)
    variants = [Variant("row", tuple(_exchange_rows(rows)))]
    variants += _in_rounds("column", [list(_exchange_columns(row)) for row in rows])
    for groups in (rows, _sentences(paper)):
        variants += _in_rounds("spread", _each(groups, lambda claim: _spread(claim, paper, facts)))
        variants += _in_rounds("run", _each(groups, lambda claim: _other_run(claim, facts)))
        variants += _in_rounds("falsified", _each(groups, _falsified))
    return [variant for variant in variants if variant.claims]


def _is_result(claim: Claim) -> bool:
    return claim.role == "result" and claim.notation.role == "value"


def _table_rows(paper: Paper) -> list[list[Claim]]:
    """The first value of each labelled cell, row by row."""
    rows: dict[tuple[int, int], dict[int, Claim]] = defaultdict(dict)
    for claim in paper.claims:
        if claim.table and claim.table.row_labels and _is_result(claim):
            rows[claim.block, claim.table.row].setdefault(claim.table.column, claim)
    return [list(row.values()) for row in rows.values()]


def _sentences(paper: Paper) -> list[list[Claim]]:
    sentences = defaultdict(list)
    for claim in paper.claims:
        if not claim.table and _is_result(claim):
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


def _source(claim: Claim, facts: Facts) -> tuple[int, int] | None:
    """The plainest fact with the claim's value, and what it is multiplied by."""
    half = last_digit(claim) / 2
    found = [
        (facts.steps[number], number, factor)
        for factor in ((1, 100) if claim.percent else (1,))
        for number in facts.between((claim.value - half) / factor, (claim.value + half) / factor)
        if not facts.is_spread[number]
    ]
    return (int(min(found)[1]), min(found)[2]) if found else None


def _spread(claim: Claim, paper: Paper, facts: Facts) -> Claim | None:
    partner = None if claim.notation.partner is None else paper.claims[claim.notation.partner]
    if partner and partner.notation.role == "spread":
        return _with_number(claim, partner)
    if source := _source(claim, facts):
        for number in facts.companions(source[0]):
            if facts.is_spread[number]:
                return _printing(claim, facts[number].value * source[1])
    return None


def _other_run(claim: Claim, facts: Facts) -> Claim | None:
    """The same quantity from a record that differs in one coordinate."""
    if not (source := _source(claim, facts)):
        return None
    number, factor = source
    siblings = np.flatnonzero((facts.changes(number) == 1) & ~facts.is_spread)[:200].tolist()
    values = (facts[n].value for n in siblings if facts[n].quantity == facts[number].quantity)
    others = [other for value in values if (other := _printing(claim, value * factor))]
    return Random(claim.index).choice(others) if others else None


def _falsified(claim: Claim) -> Claim | None:
    """The value moved by 4 to 12%. Towards zero, so that a share stays a possible one."""
    size = abs(claim.value)
    step = max(size * Random(claim.index).uniform(0.04, 0.12), 3 * last_digit(claim))
    return _printing(claim, claim.value * (1 - step / size)) if size > step else None


def _with_number(claim: Claim, source: Claim) -> Claim | None:
    """The claim with another claim's number, unless that is the same number rounded otherwise."""
    if abs(claim.value - source.value) <= max(last_digit(claim), last_digit(source)) / 2:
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
