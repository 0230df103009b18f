"""Values that nothing else tells apart are a list or a curve, and are told apart by place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from operator import attrgetter
from statistics import median

from checker.evidence.entries import Locator
from checker.facts import kinds
from checker.facts.fact import ALL, CHOSEN, POSITION, SEED, Coordinate, Fact
from checker.facts.series import Series
from checker.facts.words import name_terms

# A noisy curve's final value is often the mean of so many points.
_TAILS = 5, 10, 20, 50, 100


def order(locator: Locator) -> tuple[int, ...]:
    return locator.line or 0, *(step for step in locator.path if isinstance(step, int))


def positioned(line: list[tuple[Fact, Series]]) -> Iterator[Fact]:
    """The facts of values that have the same coordinates so far."""
    first, series = line[0]
    if len(line) == 1 and series.is_listed:
        yield first
        return
    facts = [fact for fact, _ in line]
    whole = list({id(series): series for _, series in line}.values())
    length = sum(series.length for series in whole)
    repeats = not first.seed and any(
        name_terms(key) & kinds.REPLICATES for key in first.recorded.context.keys[-2:]
    )
    if repeats and length == len(facts):
        yield from (_at(fact, Coordinate(SEED, f"repeat {n}")) for n, fact in enumerate(facts, 1))
        return
    lowest, highest = (pick(facts, key=attrgetter("value")) for pick in (min, max))
    best = lowest if first.quantity & kinds.LOWER_IS_BETTER else highest
    for fact, name in ((lowest, "min"), (highest, "max")) if lowest is not highest else ():
        names = name, "best" if fact is best else "worst"
        yield _at(replace(fact, steps=0.75), Coordinate(CHOSEN, name), *names)
    listed = all(series.is_listed for series in whole)
    own = (series.values for series in whole)
    values = [fact.value for fact in facts] if listed else list(chain.from_iterable(own))
    if lowest is not highest and len(values) >= 2 * _TAILS[0]:
        ends = lowest.value, highest.value
        yield from (own for own in _summaries(first, values) if own.value not in ends)
    if listed:
        yield from _listed(facts)
        return
    mean = float(f"{sum(series.total for series in whole) / length:.12g}")
    summary = replace(first, value=mean, computed=f"mean over {length:,} values", count=length)
    yield _at(replace(summary, steps=1.0, samples=values), Coordinate(POSITION, ALL), "mean")
    for fact, place in ((first, "1"), (facts[-1], "last")) if lowest is not highest else ():
        yield _at(replace(fact, steps=0.5, count=0), *_position(place))


def _summaries(first: Fact, values: Sequence[float]) -> Iterator[Fact]:
    """The median, and for a curve the means of its end."""
    computed = f"median of {len(values):,} values"
    middle = replace(first, value=median(values), computed=computed, steps=1.5)
    yield _at(middle, Coordinate(CHOSEN, "median"), "median")
    is_list = any(isinstance(step, int) for step in first.recorded.locator.path[-1:])
    for size in _TAILS if is_list or _is_counted(first) else ():
        if 2 * size <= len(values):
            name, mean = f"last {size}", sum(values[-size:]) / size
            tail = replace(first, value=mean, computed=f"mean over the {name} values", steps=1.5)
            yield _at(tail, Coordinate(CHOSEN, name), name)


def _listed(facts: Sequence[Fact]) -> Iterator[Fact]:
    """Lists within lists have an axis for each index that varies."""
    indices = [order(fact.recorded.locator) for fact in facts]
    if len(set(map(len, indices))) > 1 or len(set(indices)) < len(indices):
        indices = [(n,) for n in range(len(facts))]
    columns = [own for own in zip(*indices, strict=True) if len(set(own)) > 1]
    ranks = [{index: n for n, index in enumerate(sorted(set(own)), 1)} for own in columns]
    counted = _is_counted(facts[0])
    for n, fact in enumerate(facts):
        for depth, (column, rank) in enumerate(zip(columns, ranks, strict=True)):
            place = rank[column[n]]
            coordinate, *names = _position("last" if place == len(rank) else str(place), depth)
            _at(fact, coordinate, *names, *([] if counted else [f"epoch {place}"]))
            fact.steps += 0.0 if place == len(rank) else 0.5
        yield fact


def _is_counted(fact: Fact) -> bool:
    """Whether its record says which step or epoch it is."""
    return any(kinds.is_step(alias.rpartition(" ")[0]) for alias in fact.aliases)


def _position(label: str, depth: int = 0) -> tuple[Coordinate, str]:
    name = {"1": "initial first", "last": "final"}.get(label, "")
    return Coordinate(POSITION + "'" * depth, label), name


def _at(fact: Fact, coordinate: Coordinate, *aliases: str) -> Fact:
    fact.coordinates += (coordinate,)
    fact.aliases += tuple(filter(None, aliases))
    return fact
