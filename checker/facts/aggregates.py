"""Means that no file stores, and the spreads and intervals that go with a mean."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, islice
from math import sqrt
from operator import mul
from statistics import fmean
from typing import NamedTuple

import numpy as np

from checker.facts import kinds
from checker.facts.fact import ALL, CHOSEN, POSITION, SEED, Coordinate, Fact, coordinate_code
from checker.facts.words import name_terms

MOST_MEANS = 8_000
_LARGEST = 1e150  # Its square is still a number.
_MOST_AXES = 6
_MEASURES = kinds.METRICS | kinds.STATISTICS | kinds.ENDS
# Student's t for a 95% interval, by degrees of freedom.
_T95 = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262)


class Summary(NamedTuple):
    """A spread or an interval's end. `kind` is the same for those that were taken the same way."""

    kind: str
    fact: Fact


class _Shape:
    """Facts with the same axes, as a matrix of their coordinates' codes."""

    def __init__(self, axes: tuple[str, ...], facts: list[Fact]) -> None:
        self.axes, self.facts = axes, facts
        self.codes = np.array([list(map(coordinate_code, f.coordinates)) for f in facts], np.int64)
        self.varied = np.flatnonzero((self.codes != self.codes[0]).any(axis=0)).tolist()

    def choices(self) -> Iterator[tuple[float, tuple[int, ...]]]:
        """The axes to average over, and the steps that it takes: seeds, and up to two more."""
        seeds = tuple(n for n in self.varied if self.axes[n] == SEED)
        others = [n for n in self.varied if self.axes[n] not in (SEED, CHOSEN)][-_MOST_AXES:]
        fields = [n for n in others if self.axes[n].startswith(("field", POSITION))]
        chosen = [own for size in (0, 1, 2) for own in combinations(others, size)]
        if len(fields) > 2:
            chosen += [*combinations(fields, len(fields) - 1), tuple(fields)]
        for own in dict.fromkeys(chosen):
            if own:
                yield min(len(own), 2), own
            if seeds:
                yield min(len(own), 2) + 0.25, own + seeds

    def groups(self, over: tuple[int, ...], most: int) -> list[list[Fact]]:
        """The facts that differ in each of these axes, and in no other, if there is room."""
        rest = np.delete(self.codes, over, axis=1).sum(axis=1)
        order = np.argsort(rest, kind="stable")
        starts = np.flatnonzero(np.diff(rest[order], prepend=-1))
        codes = self.codes[order][:, over]
        varied = (np.minimum.reduceat(codes, starts) < np.maximum.reduceat(codes, starts)).all(1)
        if varied.sum() > most:
            return []
        spans = zip(starts[varied], np.append(starts[1:], len(order))[varied], strict=True)
        members = sorted(order[start:end].tolist() for start, end in spans)
        return [[self.facts[n] for n in own] for own in members]


def means(facts: Sequence[Fact]) -> list[Fact]:
    """The means over seeds and over any one or two axes, up to a limit: the plainest, and
    those of the smallest tables, come first."""
    by_axes = defaultdict(list)
    for fact in facts:
        if abs(fact.value) < _LARGEST and not fact.is_setting:
            by_axes[fact.axes].append(fact)
    shapes = [_Shape(axes, own) for axes, own in by_axes.items() if len(own) > 1]
    plans = [(steps, shape, over) for shape in shapes for steps, over in shape.choices()]
    found: list[Fact] = []
    for steps, shape, over in sorted(plans, key=lambda p: (p[0] >= 1, 4 ** p[0] * len(p[1].facts))):
        groups = shape.groups(over, min(MOST_MEANS, 2 * len(facts) + 2000) - len(found))
        found += filter(None, (_mean(group, over, steps) for group in groups))
    simple = (mean for mean in found if mean.steps < 2 and not mean.inputs[0].steps % 1)
    return [*found, *islice(filter(None, map(_weighted_otherwise, simple)), MOST_MEANS // 8)]


def _mean(group: list[Fact], over: tuple[int, ...], steps: float) -> Fact | None:
    first, coordinates, parts = group[0], list(group[0].coordinates), []
    for n in over:
        axis, labels = coordinates[n].axis, {f.coordinates[n].label: None for f in group}
        if not (part := _counted(axis, tuple(labels))):
            return None
        if axis.startswith(POSITION) and not first.count:
            return None  # The ends of a long curve, whose mean is a fact already.
        coordinates[n] = Coordinate(axis, ALL)
        parts.append(part)
    counts = [fact.count or 1 for fact in group]
    return Fact(
        sum(map(mul, [fact.value for fact in group], counts)) / sum(counts),
        first.recorded,
        tuple(coordinates),
        _shared(first.aliases, frozenset([fact.aliases for fact in group])),
        f"mean over {' and '.join(parts)}",
        tuple(group),
        sum(counts),
        first.steps * (first.computed != "") + steps,
    )


def _weighted_otherwise(mean: Fact) -> Fact | None:
    """Records weighted by the sizes that they state, or groups of samples all counted alike."""
    inputs = mean.inputs
    if len({fact.weight / (fact.count or 1) for fact in inputs}) == 1:
        return None
    name = "weighted" if any(fact.weight != 1 for fact in inputs) else "macro"
    return replace(
        mean,
        value=sum(fact.value * fact.weight for fact in inputs) / sum(f.weight for f in inputs),
        coordinates=(*mean.coordinates, Coordinate(CHOSEN, name)),
        aliases=(*mean.aliases, name),
        computed=f"{name} {mean.computed}",
        steps=mean.steps + 0.25,
    )


@lru_cache(maxsize=1 << 10)
def _shared(first: tuple[str, ...], aliases: frozenset[tuple[str, ...]]) -> tuple[str, ...]:
    return *(alias for alias in first if all(alias in own for own in aliases)), "mean"


@lru_cache(maxsize=1 << 10)
def _counted(axis: str, labels: tuple[str, ...]) -> str:
    """What a mean is over, or nothing: an accuracy is never averaged with a loss or a spread."""
    if ALL in labels or len({name_terms(label) & _MEASURES for label in labels}) > 1:
        return ""
    if axis == SEED:
        return f"{len(labels)} {'folds' if labels[0].startswith('fold') else 'seeds'}"
    if axis.startswith(POSITION):
        return f"{len(labels)} values"
    return ", ".join(labels) if len(labels) < 4 else f"{labels[0]} and {len(labels) - 1} more"


def partial_mean(mean: Fact, inputs: Sequence[Fact]) -> Fact:
    """The mean of only some of a mean's inputs."""
    value, computed = fmean(fact.value for fact in inputs), f"mean over {len(inputs)} named values"
    return replace(mean, value=value, computed=computed, inputs=tuple(inputs))


def _samples(mean: Fact) -> Iterator[tuple[str, list[float]]]:
    """The values that a mean's spread may be of: all its inputs, or their means along one axis."""
    if values := [fact.value for fact in mean.inputs] or list(mean.samples):
        yield "", values
    over = [n for n, (_, label) in enumerate(mean.coordinates) if label == ALL]
    for n in over if len(over) > 1 and mean.inputs else ():
        groups = defaultdict(list)
        for fact in mean.inputs:
            groups[fact.coordinates[n]].append(fact.value)
        if len(groups) > 1:
            yield f" by {mean.coordinates[n].axis.split()[-1]}", list(map(fmean, groups.values()))


def _widths(values: Sequence[float]) -> dict[str, float]:
    count, centre = len(values), sum(values) / len(values)
    squares = sum((value - centre) * (value - centre) for value in values)
    sample, population = sqrt(squares / (count - 1)), sqrt(squares / count)
    t = _T95[count - 2] if count - 2 < len(_T95) else 1.96 + 2.5 / (count - 1)
    return {
        "sample standard deviation": sample,
        "standard deviation": population,
        "standard error": sample / sqrt(count),
        "uncorrected standard error": population / sqrt(count),
        "95% normal interval": 1.96 * sample / sqrt(count),
        "95% t interval": t * sample / sqrt(count),
    }


def _summary(mean: Fact, kind: str, value: float) -> Summary:
    computed = kind + mean.computed.partition("mean")[2]
    return Summary(kind, replace(mean, value=value, computed=computed))


def spreads(mean: Fact) -> list[Summary]:
    """The usual spreads of the values behind a computed mean."""
    return [
        _summary(mean, kind + by, width)
        for by, values in _samples(mean)
        for kind, width in _widths(values).items()
    ]


def interval_ends(mean: Fact) -> list[Summary]:
    """The ends of the usual intervals around a computed mean, and of its values' range."""
    ends = []
    for by, values in _samples(mean):
        ends += [_summary(mean, pick.__name__ + by, pick(values)) for pick in (min, max)]
        for kind, width in _widths(values).items():
            if kind.endswith("interval"):
                ends.append(_summary(mean, f"lower end of the {kind}{by}", mean.value - width))
                ends.append(_summary(mean, f"upper end of the {kind}{by}", mean.value + width))
    return ends
