"""Facts: recorded values with their identity worked out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import fsum, sqrt
from pathlib import PurePosixPath
from statistics import fmean

from checker.evidence.entries import Entry
from checker.scoring.rival import kinds
from checker.scoring.rival.run_names import RunNames
from checker.scoring.rival.series import LONGEST_LIST, Fields, Name, Pool, Series
from checker.scoring.rival.words import MEAN, SPREAD, name_spellings, name_terms

Terms = frozenset[str]
_NONE: Terms = frozenset()
_STANDARD_ERROR = re.compile(r"(?:std|standard)[ _-]?err(?:or)?s?", re.IGNORECASE)
_LONGEST_FIELD = 6  # words
_LOG_SUFFIXES = (".log", ".out", ".txt")


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A recorded value, or a statistic of recorded values. Compared by identity."""

    value: float
    entry: Entry
    # What was measured: the innermost key that says so. Empty if none does.
    quantity: Terms
    # Where it comes from: the terms of the path, the outer keys and the record's fields.
    origin: Terms
    # Every term that a paper could call it by, run names included.
    spellings: Terms
    # The spellings of the quantity alone.
    quantity_spellings: Terms
    # "mean", "std", "median", or "" for a plain value.
    statistic: str = ""
    split: str = ""
    # The terms that make it one seed or fold among several.
    replicate: Terms = _NONE
    # 0 for a lone value, 1 for the last of a list, 2 for its other members.
    listed: int = 0
    setting: bool = False
    from_log: bool = False
    # For a statistic that no file stores: how it was worked out.
    calculation: str = ""
    run_name: str = ""


def build_facts(pool: Pool, names: RunNames) -> list[Fact]:
    facts = [fact for name, series in pool.items() for fact in _facts_of(name, series, names)]
    facts = _with_run_names(facts)
    groups = defaultdict(list)
    for fact in facts:
        if fact.replicate and fact.statistic != SPREAD and not fact.calculation:
            groups[fact.quantity, fact.origin - fact.replicate, fact.statistic].append(fact)
    changed = {}
    for (_, origin, _), group in groups.items():
        last = [fact for fact in group if fact.listed < 2]
        if len({fact.replicate for fact in last}) == len(last) > 1:
            facts.extend(_statistics(last, origin))
            values = [fact.value for fact in last]
            for position, fact in enumerate(last):
                standing = _standing(fact.quantity, values, position) - {kinds.INITIAL, kinds.FINAL}
                changed[fact] = (
                    replace(fact, spellings=fact.spellings | standing) if standing else fact
                )
        elif len({fact.replicate for fact in group}) == 1:
            changed.update((fact, replace(fact, replicate=_NONE)) for fact in group)
    return [changed.get(fact, fact) for fact in facts]


def _with_run_names(facts: list[Fact]) -> list[Fact]:
    """Let facts answer to their run's name, but for words that name one of its quantities."""
    measured = defaultdict(set)
    for fact in facts:
        measured[fact.run_name].add(fact.quantity)
    extra = {name: name_spellings(name).difference(*found) for name, found in measured.items()}
    return [
        replace(f, spellings=f.spellings | extra[f.run_name]) if f.run_name else f for f in facts
    ]


def _facts_of(name: Name, series: Series, names: RunNames) -> Iterator[Fact]:
    first = _identify(name, series, names)
    if series.length == 1:
        yield _at_step(first, series.members[0].step)
        return
    stepped = series.length > LONGEST_LIST or any(member.step for member in series.members)
    keys = _NONE.union(*map(name_terms, name.context.keys))
    seeds = not stepped and not first.replicate and bool(keys & (kinds.REPLICATES | {"run"}))
    values = [member.value for member in series.members]
    members = []
    for position, member in enumerate(series.members):
        mark = frozenset([f"@{position - len(values)}"])
        fact = replace(
            first,
            value=member.value,
            entry=replace(first.entry, value=member.value, locator=member.locator),
            origin=first.origin | mark,
        )
        if seeds:
            members.append(replace(fact, replicate=mark))
            continue
        spellings = fact.spellings | _standing(first.quantity, values, position)
        listed = 1 if position == len(values) - 1 else 2
        members.append(_at_step(replace(fact, listed=listed, spellings=spellings), member.step))
    yield from members
    if not (seeds or stepped or first.statistic == SPREAD or first.setting):
        yield from (replace(fact, listed=1) for fact in _statistics(members, first.origin))


def _at_step(fact: Fact, step: Fields) -> Fact:
    if not step:
        return fact
    named = (name_spellings(f"{key} {value}") for key, value in step)
    return replace(fact, spellings=fact.spellings.union(*named))


def _standing(quantity: Terms, values: list[float], position: int) -> set[str]:
    """What a paper may call a list's member: initial, final, best, lowest, highest."""
    lowest, highest = values[position] == min(values), values[position] == max(values)
    standings = {
        kinds.INITIAL: position == 0,
        kinds.FINAL: position == len(values) - 1,
        kinds.BEST: lowest if quantity & kinds.LOWER_IS_BETTER else highest,
        "min": lowest,
        "max": highest,
    }
    return {word for word, holds in standings.items() if holds}


def _statistics(group: list[Fact], origin: Terms) -> Iterator[Fact]:
    """The mean and the usual spreads of several values."""
    values, first = [fact.value for fact in group], group[0]
    if max(map(abs, values)) > 1e150:
        return
    shared = frozenset.intersection(*(fact.spellings for fact in group))
    mean, count = fmean(values), len(values)
    squares = fsum((value - mean) ** 2 for value in values)
    listing = ", ".join(f"{value:.6g}" for value in values[:5]) + ", …" * (len(values) > 5)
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
            spellings=shared | {statistic},
            statistic=statistic,
            replicate=_NONE,
            listed=0,
            calculation=f"the {title} of {len(values)} values ({listing})",
        )


def _identify(name: Name, series: Series, names: RunNames) -> Fact:
    keys = [_STANDARD_ERROR.sub("std", key) for key in name.context.keys]
    fields = (*name.context.fields, *name.settings)
    measured = _quantity_name(keys, fields)
    outer = [key for key in _number_seeds(keys) if key != measured]
    outer += [_field_name(key, text) for key, text in fields if text != measured]
    parts = [measured, *reversed(outer), *reversed(_path_names(name.file))]
    terms = [name_terms(part) for part in parts]
    replicate = frozenset(
        term for part in terms for term in part if "#" in term and _is_replicate(term)
    )
    origin = _NONE.union(*terms[1:]) | replicate
    runs = [names.of_run(term) for term in sorted(origin) if "#" in term]
    called = [text for text in (*runs, *names.of_file(name.file)) if text]
    statistic = _statistic([name_terms(part) for part in (*reversed(keys), measured, *outer)])
    member = series.members[0]
    return Fact(
        value=member.value,
        entry=Entry(member.value, name.file, name.context, member.locator),
        quantity=kinds.without(terms[0], kinds.EMPTY_NAMES) or terms[0] - kinds.STATISTICS,
        origin=origin,
        spellings=_NONE.union(*map(name_spellings, parts), [statistic]),
        quantity_spellings=name_spellings(measured) - kinds.STATISTICS,
        statistic=statistic,
        split=_split(terms[: 1 + len(outer)]),
        replicate=replicate,
        setting=terms[0] in kinds.SETTINGS or _is_held_as_setting(name),
        from_log=name.file.lower().removesuffix(".gz").endswith(_LOG_SUFFIXES),
        run_name=", ".join(called),
    )


def _is_replicate(term: str) -> bool:
    return kinds.base(term) in kinds.REPLICATES


def _quantity_name(keys: list[str], fields: Fields) -> str:
    """The innermost key that says what was measured, unless a `metric` field says so."""
    if keys and _names_a_quantity(keys[-1]):
        return keys[-1]
    named = (text for key, text in fields if name_terms(key) & kinds.QUANTITY_FIELDS)
    return next(named, None) or next(filter(_names_a_quantity, reversed(keys)), "")


@lru_cache(maxsize=1 << 14)
def _names_a_quantity(key: str) -> bool:
    return any(map(kinds.base, kinds.without(name_terms(key), kinds.EMPTY_NAMES | kinds.EXTREMES)))


def _number_seeds(keys: list[str]) -> Iterator[str]:
    """The keys, with "per_seed", "17" read as "seed 17"."""
    for parent, key in zip(["", *keys], keys, strict=False):
        word = min(name_terms(parent) & kinds.REPLICATES, default="") if key.isdigit() else ""
        yield f"{word} {key}" if word else key


def _field_name(key: str, text: str) -> str:
    if text.lower() in ("true", "false"):
        return key if text.lower() == "true" else f"no {key}"
    if key and len(text.split()) > _LONGEST_FIELD:
        return ""  # a remark
    return f"{key} {text}" if text[:1].isdigit() else text


@lru_cache(maxsize=1 << 12)
def _path_names(file: str) -> tuple[str, ...]:
    """A path's folders and its file name without the extension."""
    path = PurePosixPath(file.removesuffix(".gz"))
    return (*path.parent.parts, path.stem)


def _statistic(parts: list[Terms]) -> str:
    """A spread anywhere makes it a spread: the mean of standard errors is no mean."""
    if any(SPREAD in part for part in parts):
        return SPREAD
    return next((min(part & kinds.STATISTICS) for part in parts if part & kinds.STATISTICS), "")


def _split(parts: list[Terms]) -> str:
    named = next((part & kinds.SPLITS for part in parts if part & kinds.SPLITS), _NONE)
    return min(named) if len(named) == 1 else ""


def _is_held_as_setting(name: Name) -> bool:
    holders = (*name.context.keys[:-1], _path_names(name.file)[-1])
    plain = (name_terms(holder) - {"train", "run", "model", "experiment"} for holder in holders)
    return any(terms and terms <= kinds.SETTING_HOLDERS for terms in plain)
