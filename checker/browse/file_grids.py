"""The files' values for the rows and columns of a paper's table, under the files' own names."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product

import numpy as np

from checker.facts import Fact, Facts
from checker.facts.fact import POSITION, SEED
from checker.scoring.rival import COLUMN, ROW, Sheet, Spot

MOST_LINES = {ROW: 10, COLUMN: 6}
_MOST_TRIED = 400


@dataclass(frozen=True, slots=True)
class FileGrid:
    """Its rows differ from `anchor` in one coordinate, and its columns in another."""

    anchor: Fact
    row_names: list[str]
    column_names: list[str]
    cells: list[list[Fact | None]]


def file_grid(facts: Facts, anchor: int, sheet: Sheet, spot: Spot) -> FileGrid | None:
    """None unless the table's labels name some of the facts that lie beside the anchor."""
    along: dict[int, list[int]] = defaultdict(list)
    for number in np.flatnonzero(facts.changes(anchor) == 1)[:_MOST_TRIED].tolist():
        pairs = zip(facts[anchor].coordinates, facts[number].coordinates, strict=True)
        along[next(n for n, (own, other) in enumerate(pairs) if own != other)].append(number)
    axes = [n for n in along if not facts[anchor].axes[n].startswith((SEED, POSITION))]
    rows, columns = (
        {
            None: [anchor],
            **{n: _named(sheet, side, spot[side], [anchor, *along[n]]) for n in axes},
        }
        for side in (ROW, COLUMN)
    )
    choices = (pair for pair in product(rows, columns) if pair[0] is None or pair[0] != pair[1])
    down, across = max(choices, key=lambda pair: len(rows[pair[0]]) * len(columns[pair[1]]))
    if len(rows[down]) * len(columns[across]) < 2:
        return None
    steps = facts.addresses[columns[across]] - facts.addresses[anchor]
    found = (facts.at(facts.addresses[row] + steps).tolist() for row in rows[down])
    return FileGrid(
        facts[anchor],
        [_label(facts[n], down) for n in rows[down]],
        [_label(facts[n], across) for n in columns[across]],
        [[facts[n] if n >= 0 else None for n in row] for row in found],
    )


def _named(sheet: Sheet, side: int, own: int, members: list[int]) -> list[int]:
    """The members that the table's lines name, in the table's order. The first is always kept."""
    nearest = sorted(sheet.lines[side], key=lambda place: abs(place - own))[: MOST_LINES[side]]
    # Of two that a label names equally, it means the plainer.
    prior = 0.01 * sheet.facts.sizes[members] + 0.5 * sheet.facts.is_spread[members]
    named = []
    for place in sorted(nearest):
        fit = sheet.lines[side][place].fit[members]
        if fit.max() > fit.min():
            named.append(members[int((fit - prior).argmax())])
    return list(dict.fromkeys([*named, members[0]]))


def _label(fact: Fact, axis: int | None) -> str:
    return "" if axis is None else fact.coordinates[axis].label
