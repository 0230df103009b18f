"""Columns and rows that one formula works out from the rest of their table."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

import numpy as np

from checker.facts.words import MEAN
from checker.scoring.rival import operands as formulas
from checker.scoring.rival.change_words import CHANGES
from checker.scoring.rival.findings import PINNED, Finding
from checker.scoring.rival.operands import Derivation, Formula, Operand
from checker.scoring.rival.readings import Reading
from checker.scoring.rival.tables.sheets import COLUMN, ROW, Outline, Spot

# For each cell of the line that is worked out, one of its operands.
_Term = list[Operand | None]

_NEAREST_LINES = 12


def derived_lines(
    table: Outline, operands: Mapping[Spot, Operand]
) -> Iterator[dict[Spot, Finding]]:
    """The findings of one line at a time. The caller updates `operands` in between."""
    for (side, number), (words, spots) in table.lines.items():
        unexplained = [spot for spot in spots if not operands[spot].finding.is_certain]
        said = not words.isdisjoint(CHANGES | {MEAN})
        if 2 * len(unexplained) <= len(spots) * (not said) or (side == ROW and not said):
            continue
        readings = [table.readings[spot] for spot in spots]
        rules = _rules(operands, side, number, spots, readings, MEAN in words)
        outcomes = [_apply(rule, terms, spots, table) for rule, terms in rules]
        given, missed = max(outcomes, key=lambda own: len(own[0]), default=({}, {}))
        doubted = {}
        for spot, own in missed.items() if said and given else ():
            reading = table.readings[spot]
            others = [o for o in _rebased(own, spot, operands) if o.gives(reading)]
            if alike := [o for o in others if side == COLUMN and _is_alike(o, own)]:
                given[spot] = alike[0]
            elif not others and all(
                Derivation(f, own.operands).misses(reading) for f in _other_formulas(own)
            ):
                doubted[spot] = own.inconsistency(reading)
        digits = sum(table.readings[spot].digits for spot in given)
        if len(given) < len(missed.keys() - given) or digits < (2 if said else 7):
            continue
        found = {s: own.finding(table.readings[s]) for s, own in given.items()}
        found |= doubted if len(given) > max(2, len(doubted)) else {}
        yield {s: own for s, own in found.items() if s in unexplained or own.score >= PINNED}


def _other_formulas(derivation: Derivation) -> Sequence[Formula]:
    """A line of gains may give some in points and others in per cent."""
    return [derivation.formula, *(formulas.BINARY if len(derivation.operands) == 2 else ())]


def _is_alike(one: Derivation, other: Derivation) -> bool:
    """Whether the operands' columns, and the innermost labels of their rows, are the same."""
    contexts = ([o.printed.recorded.context for o in own.operands] for own in (one, other))
    return all(
        (a.keys, a.fields[-1:]) == (b.keys, b.fields[-1:]) for a, b in zip(*contexts, strict=True)
    )


def _rebased(
    usual: Derivation, spot: Spot, operands: Mapping[Spot, Operand]
) -> Iterator[Derivation]:
    """A calculation with one operand exchanged: a row may have a baseline of its own."""
    places = [at for at, operand in operands.items() if any(operand is o for o in usual.operands)]
    for n, kept in enumerate(usual.operands) if len(usual.operands) == len(places) == 2 else ():
        side = ROW if places[0][ROW] == places[1][ROW] else COLUMN
        for at, other in operands.items():
            if at[side] == places[0][side] and at != spot and other is not kept:
                yield Derivation(usual.formula, (other, kept) if n else (kept, other))


def _apply(
    formula: Formula, terms: Sequence[_Term], spots: Sequence[Spot], table: Outline
) -> tuple[dict[Spot, Derivation], dict[Spot, Derivation]]:
    """The cells that a rule gives, and those that it does not."""
    outcome: tuple[dict[Spot, Derivation], dict[Spot, Derivation]] = {}, {}
    for spot, *cells in zip(spots, *terms, strict=True):
        value = table.readings[spot].claim.value
        if all(cell and (cell.printed.value != value or len(cells) > 2) for cell in cells):
            derivation = Derivation(formula, tuple(cells))
            outcome[not derivation.gives(table.readings[spot])][spot] = derivation
    return outcome


def _rules(
    operands: Mapping[Spot, Operand],
    side: int,
    number: int,
    spots: Sequence[Spot],
    readings: Sequence[Reading],
    average: bool,
) -> Iterator[tuple[Formula, Sequence[_Term]]]:
    """For a column: the mean of the others, two others, or one and its reference row."""
    grid = {(spot[side], spot[1 - side]): operand for spot, operand in operands.items()}
    places = [spot[1 - side] for spot in spots]
    lines = {
        n: [grid.get((n, at)) for at in places] for n in sorted({n for n, _ in grid} - {number})
    }
    for own in (lines, [n for n in lines if n < number]) if average else ():
        if len(own) > 1:
            yield formulas.AVERAGE, [lines[n] for n in own]
    nearest = sorted(lines, key=lambda n: abs(n - number))[:_NEAREST_LINES]
    terms = [lines[n] for n in nearest]
    pairs = list(permutations(range(len(terms)), 2))
    for (n, _), reference in grid.items():
        if n in nearest:
            pairs += [(nearest.index(n), len(terms)), (len(terms), nearest.index(n))]
            terms.append([reference] * len(places))
    if pairs:
        both = [[(o.printed.value, o.exact) if o else (np.nan, np.nan) for o in t] for t in terms]
        first, second = np.array(both)[np.array(pairs).T]
        wanted, slack = np.array([[[r.claim.value], [r.tolerance]] for r in readings]).swapaxes(
            0, 1
        )
        results = np.array([formula.apply(first, second) for formula in formulas.BINARY])
        hits = (abs(results - wanted) <= slack).any(axis=3).sum(axis=2)
        formula, pair = divmod(int(hits.argmax()), len(pairs))
        yield formulas.BINARY[formula], [terms[n] for n in pairs[pair]]
