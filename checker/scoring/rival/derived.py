"""Values that follow from certified ones: differences, ratios, relative changes and averages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from statistics import fmean
from typing import NamedTuple

from checker.paper.claims import Claim
from checker.scoring.rival.contest import Contest, Standing
from checker.scoring.rival.findings import Finding
from checker.scoring.rival.words import MEAN, name_terms, stems

_CHANGE = stems(
    "improve improvement gain reduce reduction increase decrease drop difference diff gap delta"
    " change relative higher lower better worse outperform margin boost cut fall rise pp point"
    " cost degradation saving exceed beat less fewer"
)
_RATIO = stems("ratio speedup faster slower times factor fold larger smaller overhead")
_REFERENCES = stems("baseline full")
_MOST_OPERANDS = 12


class Operand(NamedTuple):
    claim: Claim
    finding: Finding

    @property
    def exact(self) -> float:
        return self.finding.fact.value * self.finding.match.factor


class Derivation(NamedTuple):
    value: float
    text: str
    operands: tuple[Operand, ...]
    # How close the operands are to the claim, from 0 to 1.
    closeness: float

    def finding(self) -> Finding:
        rank = min(operand.finding.rank for operand in self.operands)
        return Finding(self.operands[0].finding.match, Standing(rank), self.closeness, self.text)


def from_sentence(
    claim: Claim, sentence: Sequence[Operand], block: Sequence[Operand]
) -> list[Derivation]:
    """From the numbers of the claim's sentence or, if it has no two, of its paragraph."""
    near = len(sentence) > 1
    operands = sorted(sentence if near else block, key=lambda o: abs(o.claim.index - claim.index))
    pairs = permutations(operands[:_MOST_OPERANDS], 2)
    return [
        d for a, b in pairs for d in _changes(claim, _around(claim), a, b, 0.4 if near else 0.2)
    ]


def from_tables(contest: Contest, tabled: Sequence[Operand]) -> list[Derivation]:
    """From the table cell that a sentence names best, and the others of its row or column."""
    claim = contest.description.claim
    if not tabled or name_terms(_around(claim)).isdisjoint(_CHANGE | _RATIO):
        return []
    fits = [contest.fit(operand.finding.fact) for operand in tabled]
    best = max(fits)
    named = [operand for operand, fit in zip(tabled, fits, strict=True) if fit == best > 0]
    if len(named) > _MOST_OPERANDS // 2:
        return []
    pairs = [(a, b) for a in named for b in tabled if _in_line(a.claim, b.claim)]
    pairs = [pair for a, b in pairs if _is_named(contest, b, a) for pair in ((a, b), (b, a))]
    return [d for a, b in pairs for d in _changes(claim, _around(claim), a, b, 0.1)]


def from_line(
    claim: Claim, label: str, line: Sequence[Claim], operands: Sequence[Operand]
) -> list[Derivation]:
    """From the other cells of a row or column, if the cell's label says that it is derived."""
    found = []
    if len(operands) <= _MOST_OPERANDS:
        found += [
            d for a, b in permutations(operands, 2) for d in _changes(claim, label, a, b, 0.4)
        ]
    if MEAN in name_terms(label) and len(operands) == len(line) > 1:
        text = f"the mean of {', '.join(operand.claim.text for operand in operands)}"
        for values in ([o.exact for o in operands], [o.claim.value for o in operands]):
            found.append(Derivation(fmean(values), text, tuple(operands), 0.4))
    return found


class ReferenceRows:
    """For a column such as "Δ vs. FedAvg": a row's cells against those of the reference row."""

    def __init__(self, table: Sequence[Operand]) -> None:
        self._rows: dict[str, list[Operand]] = defaultdict(list)
        for operand in table:
            if operand.claim.table and operand.claim.table.row_labels:
                self._rows[" ".join(operand.claim.table.row_labels).lower()].append(operand)
        self._usual = [row for row in self._rows if name_terms(row) & _REFERENCES]
        self._chosen: dict[str, list[Operand]] = {}

    def derive(self, claim: Claim, label: str, row: Sequence[Operand]) -> Iterator[Derivation]:
        for a, b in product(row[:_MOST_OPERANDS], self._reference(label)):
            if _in_line(a.claim, b.claim) and b not in row:
                yield from _changes(claim, label, a, b, 0.3)
                yield from _changes(claim, label, b, a, 0.3)

    def _reference(self, label: str) -> list[Operand]:
        """The row that the label names, or else the only baseline or full model."""
        if label not in self._chosen:
            named = [row for row in self._rows if f" {row} " in f" {label.lower()} "]
            rows = sorted(named, key=len)[-1:] or self._usual
            self._chosen[label] = self._rows[rows[0]][:_MOST_OPERANDS] if len(rows) == 1 else []
        return self._chosen[label]


def best_derivation(
    derivations: Sequence[Derivation], value: float, tried: float, tolerance: float
) -> Finding | None:
    """A calculation that gives the value tried is no decoy's when rounded at another step."""
    used = {d.text for d in derivations if value != tried and abs(d.value - tried) <= tolerance}
    giving = (
        d.finding() for d in derivations if abs(d.value - value) <= tolerance and d.text not in used
    )
    return max(giving, key=lambda finding: finding.score, default=None)


def says_derived(label: str) -> bool:
    return not name_terms(label).isdisjoint(_CHANGE | _RATIO | {MEAN})


def _around(claim: Claim) -> str:
    return claim.sentence[max(0, claim.start - 70) : claim.end + 40]


def _in_line(one: Claim, other: Claim) -> bool:
    if one is other or one.block != other.block or not (one.table and other.table):
        return False
    return one.table.row == other.table.row or one.table.column == other.table.column


def _is_named(contest: Contest, operand: Operand, beside: Operand) -> bool:
    fact, other = operand.finding.fact, beside.finding.fact
    return any(m.names(fact) and not m.names(other) for m in contest.description.sentence)


def _changes(
    claim: Claim, words: str, a: Operand, b: Operand, closeness: float
) -> Iterator[Derivation]:
    one, other = a.finding.fact, b.finding.fact
    comparable = one.quantity == other.quantity or (one.origin == other.origin and claim.table)
    if not comparable or claim.index in (a.claim.index, b.claim.index):
        return
    terms = name_terms(words)
    times = claim.sentence[claim.end :].lstrip().startswith(("×", "x ", "x)", "x,", "x.", "times"))
    x, y = a.claim.text, b.claim.text
    for first, second in ((a.exact, b.exact), (a.claim.value, b.claim.value)):
        results = []
        if terms & _CHANGE and not times:
            results.append((first - second, f"the difference {x} − {y}"))
            if not (a.claim.percent or max(abs(first), abs(second)) > 1):
                results.append((100 * (first - second), f"the difference {x} − {y} in points"))
            if claim.percent and second:
                change = 100 * (first - second) / abs(second)
                results.append((change, f"the relative change ({x} − {y}) / {y}"))
                results.append((-change, f"the relative change ({y} − {x}) / {y}"))
        if (times or terms & _RATIO) and second and not claim.percent:
            results.append((first / second, f"the ratio {x} / {y}"))
        yield from (Derivation(value, text, (a, b), closeness) for value, text in results)
