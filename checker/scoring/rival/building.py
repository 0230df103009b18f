"""Turns series into facts, and adds the means and spreads over seeds that no file stores."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from math import fsum, sqrt
from statistics import fmean

from checker.evidence.entries import Entry
from checker.scoring.rival import kinds
from checker.scoring.rival.facts import NO_TERMS, Fact, Terms
from checker.scoring.rival.identities import identify
from checker.scoring.rival.run_names import RunNames
from checker.scoring.rival.series import LONGEST_LIST, Member, Name, Pool, Series
from checker.scoring.rival.words import MEAN, SPREAD, name_spellings, name_terms

_LISTS_OF_SEEDS = kinds.REPLICATES | {"run"}
_COUNTERS = frozenset(f"{word}#{n}" for word in ("run", "trial") for n in range(LONGEST_LIST + 1))
_NUMBERED_FILE = re.compile(r"[^/]{1,100}[_-](\d{1,2})(?=\.[a-z.]+$)")
_LARGEST_SQUARABLE = 1e150


def build_facts(pool: Pool, run_names: RunNames) -> list[Fact]:
    facts = [fact for name, series in pool.items() for fact in _facts_of(name, series, run_names)]
    _add_run_names(facts)
    return [*facts, *_over_numbered_runs(facts), *_over_replicates(facts)]


def _add_run_names(facts: list[Fact]) -> None:
    """Let facts answer to their run's name, but for words that name one of its quantities."""
    runs = defaultdict(list)
    for fact in facts:
        if fact.run_name:
            runs[fact.run_name].append(fact)
    for name, members in runs.items():
        spellings = name_spellings(name).difference(*{fact.quantity for fact in members})
        for fact in members:
            fact.names += (spellings,)


def _over_replicates(facts: list[Fact]) -> Iterator[Fact]:
    groups = defaultdict(list)
    for fact in facts:
        if fact.replicate and fact.statistic != SPREAD and not (fact.calculation or fact.setting):
            groups[fact.quantity, fact.origin - fact.replicate, fact.statistic].append(fact)
    for (_, origin, _), group in groups.items():
        last = [fact for fact in group if fact.listed < 2]
        if len({fact.replicate for fact in last}) == len(last) > 1:
            yield from _statistics(last, origin, listed=0)
            _name_extremes(last)
        elif len({fact.replicate for fact in group}) == 1:
            for fact in group:
                fact.replicate = NO_TERMS  # The only seed is the result.


def _over_numbered_runs(facts: list[Fact]) -> Iterator[Fact]:
    """Runs 1, 2, 3 that nothing names, or files "x_1", "x_2", may be repeats of one experiment."""
    groups: dict[tuple[Terms, Terms], list[tuple[int, Fact]]] = defaultdict(list)
    for fact in facts:
        if fact.statistic or fact.replicate or fact.listed or fact.setting or fact.run_name:
            continue
        for term in _COUNTERS.intersection(fact.origin) or _file_counter(fact.entry.file):
            groups[fact.quantity, fact.origin - {term}].append((int(term.partition("#")[2]), fact))
    for (_, origin), group in groups.items():
        numbers = sorted(number for number, _ in group)
        if (
            len(group) > 1
            and numbers[0] < 2
            and numbers == list(range(numbers[0], numbers[-1] + 1))
        ):
            for statistic in _statistics([fact for _, fact in group], origin, listed=0):
                statistic.on_request = True
                yield statistic


@lru_cache(maxsize=1 << 12)
def _file_counter(file: str) -> tuple[str, ...]:
    found = _NUMBERED_FILE.search(file)
    return (
        tuple(t for t in name_terms(found[0]) if t.endswith(f"#{int(found[1])}")) if found else ()
    )


def _facts_of(name: Name, series: Series, run_names: RunNames) -> Iterator[Fact]:
    first = identify(name, series.members[0], run_names)
    if series.length == 1:
        first.names += _step_names(series.members[0])
        yield first
        return
    is_curve = series.length > LONGEST_LIST or any(member.step for member in series.members)
    named_seeds = any(name_terms(key) & _LISTS_OF_SEEDS for key in name.context.keys)
    are_seeds = named_seeds and not is_curve and not first.replicate
    members = []
    for place, member in enumerate(series.members, -len(series.members)):
        mark = frozenset([f"@{place}"])
        members.append(
            replace(
                first,
                value=member.value,
                entry=Entry(member.value, name.file, name.context, member.locator),
                origin=first.origin | mark,
                names=first.names + _step_names(member),
                replicate=mark if are_seeds else first.replicate,
                listed=0 if are_seeds else 1 if place == -1 else 2,
            )
        )
    yield from members
    if are_seeds:
        return
    if not (is_curve or first.statistic == SPREAD or first.setting):
        yield from _statistics(members, first.origin, listed=1)
        for epoch, fact in enumerate(members, 1):
            fact.names += (frozenset([f"epoch#{epoch}"]),)
    _name_extremes(members)
    members[0].names += (name_terms("initial"),)
    members[-1].names += (name_terms("final"),)


def _step_names(member: Member) -> tuple[Terms, ...]:
    return tuple(name_spellings(f"{key} {value}") for key, value in member.step)


def _name_extremes(facts: Sequence[Fact]) -> None:
    values = [fact.value for fact in facts]
    lowest, highest = min(values), max(values)
    best = lowest if facts[0].quantity & kinds.LOWER_IS_BETTER else highest
    for word, value in (("min", lowest), ("max", highest), ("best", best)):
        for fact in facts:
            if fact.value == value:
                fact.names += (name_terms(word),)


def _statistics(group: Sequence[Fact], origin: Terms, listed: int) -> Iterator[Fact]:
    """The mean and the usual spreads of several values."""
    values, first = [fact.value for fact in group], group[0]
    if max(map(abs, values)) > _LARGEST_SQUARABLE:
        return
    common = frozenset(first.names).intersection(*(fact.names for fact in group))
    others = (NO_TERMS.union(*(n for n in fact.names if n not in common)) for fact in group)
    names = (*common, frozenset.intersection(*others))
    mean, count = fmean(values), len(values)
    squares = fsum((value - mean) ** 2 for value in values)
    listing = ", ".join(f"{value:.6g}" for value in values[:5]) + ", …" * (count > 5)
    for statistic, title, value in (
        (MEAN, "mean", mean),
        (SPREAD, "sample standard deviation", sqrt(squares / (count - 1))),
        (SPREAD, "standard deviation", sqrt(squares / count)),
        (SPREAD, "standard error", sqrt(squares / (count - 1) / count)),
    ):
        yield replace(
            first,
            value=value,
            origin=origin | {"@all", f"@{title}"},
            names=(*names, name_terms(statistic)),
            statistic=statistic,
            replicate=NO_TERMS,
            listed=listed,
            calculation=f"the {title} of {count} values ({listing})",
        )
