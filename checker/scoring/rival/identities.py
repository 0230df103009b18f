"""Reads what a value is from its keys, its record's fields and its file's path."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from checker.evidence.entries import Entry
from checker.scoring.rival import kinds
from checker.scoring.rival.facts import NO_TERMS, Fact, Terms
from checker.scoring.rival.run_names import RunNames
from checker.scoring.rival.series import Fields, Member, Name
from checker.scoring.rival.words import SPREAD, name_spellings, name_terms, stems

_STAMP = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.+Z-]+")
_LONGEST_FIELD = 6  # words
_LOG_SUFFIXES = (".log", ".out", ".txt")
_KINDS_OF_CONFIGURATION = stems("train run model experiment")


class _Part(NamedTuple):
    """One key, field or folder."""

    terms: Terms
    spellings: Terms
    numbered: tuple[str, ...]
    replicate: Terms
    holds_settings: bool


def identify(name: Name, member: Member, run_names: RunNames) -> Fact:
    keys = _plain_keys(name.context.keys)
    fields = (*name.context.fields, *name.settings)
    measured = _quantity_name(keys, fields)
    quantity, quantity_spellings = _quantity(measured)
    outer = [_part(key) for key in reversed(keys) if key != measured]
    described = [_field(key, text) for key, text in fields if text != measured]
    path = _path(name.file)
    own = _part(measured)
    record, around = (own, *outer, *described), (*outer, *described, *path)
    replicate = own.replicate.union(*(part.replicate for part in around))
    runs = (run_names.of_run(term) for part in around for term in part.numbered)
    called = dict.fromkeys(filter(None, (*runs, *run_names.of_file(name.file))))
    return Fact(
        value=member.value,
        entry=Entry(member.value, name.file, name.context, member.locator),
        quantity=quantity,
        quantity_spellings=quantity_spellings,
        origin=replicate.union(*(part.terms for part in around)),
        names=(own.spellings, *(part.spellings for part in around)),
        statistic=_statistic((*map(_part, reversed(keys)), own, *described)),
        split=_split(record),
        replicate=replicate,
        setting=(own.terms in kinds.SETTINGS and not kinds.is_under_a_metric(keys))
        or any(p.holds_settings for p in (*outer, path[-1])),
        from_log=name.file.lower().removesuffix(".gz").endswith(_LOG_SUFFIXES),
        run_name=", ".join(called),
    )


@lru_cache(maxsize=1 << 16)
def _part(text: str) -> _Part:
    terms = name_terms(text)
    numbered = tuple(sorted(term for term in terms if "#" in term))
    replicate = frozenset(term for term in numbered if kinds.base(term) in kinds.REPLICATES)
    holder = terms - _KINDS_OF_CONFIGURATION
    holds_settings = bool(holder) and holder <= kinds.SETTING_HOLDERS
    return _Part(terms, name_spellings(text), numbered, replicate, holds_settings)


@lru_cache(maxsize=1 << 14)
def _field(key: str, text: str) -> _Part:
    if text.lower() in ("true", "false"):
        return _part(key if text.lower() == "true" else f"no {key}")
    if _STAMP.fullmatch(text):
        mark = frozenset([f"@{text}"])
        return _Part(mark, NO_TERMS, (), NO_TERMS, False)  # tells records apart, names nothing
    if key not in ("", "section") and len(text.split()) > _LONGEST_FIELD:
        return _part("")  # a remark
    return _part(f"{key} {text}" if text[:1].isdigit() else text)


@lru_cache(maxsize=1 << 12)
def _path(file: str) -> tuple[_Part, ...]:
    """A path's folders, and its file name without the extension."""
    path = PurePosixPath(file.removesuffix(".gz"))
    return tuple(map(_part, (*path.parent.parts, path.stem)))


@lru_cache(maxsize=1 << 14)
def _plain_keys(keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_number_seeds(keys))


def _number_seeds(keys: tuple[str, ...]) -> Iterator[str]:
    """The keys, with "per_seed", "17" read as "seed 17"."""
    for parent, key in zip(["", *keys], keys, strict=False):
        word = min(name_terms(parent) & kinds.REPLICATES, default="") if key.isdigit() else ""
        yield f"{word} {key}" if word else key


def _quantity_name(keys: tuple[str, ...], fields: Fields) -> str:
    """The innermost key that says what was measured, unless a `metric` field says so."""
    if keys and _names_a_quantity(keys[-1]):
        return keys[-1]
    named = (text for key, text in fields if name_terms(key) & kinds.QUANTITY_FIELDS)
    return next(named, None) or next(filter(_names_a_quantity, reversed(keys)), "")


@lru_cache(maxsize=1 << 14)
def _names_a_quantity(key: str) -> bool:
    return any(map(kinds.base, kinds.without(name_terms(key), kinds.EMPTY_NAMES | kinds.EXTREMES)))


@lru_cache(maxsize=1 << 14)
def _quantity(name: str) -> tuple[Terms, Terms]:
    terms = name_terms(name)
    telling = kinds.without(terms, kinds.EMPTY_NAMES) or terms - kinds.STATISTICS
    return telling, name_spellings(name) - kinds.STATISTICS


def _statistic(parts: tuple[_Part, ...]) -> str:
    """A spread anywhere makes it a spread: the mean of standard errors is no mean."""
    named = [term for part in parts for term in sorted(part.terms & kinds.STATISTICS)]
    if SPREAD in named:
        return SPREAD
    return named[0] if named else ""


def _split(parts: tuple[_Part, ...]) -> str:
    named = next(filter(None, (part.terms & kinds.SPLITS for part in parts)), NO_TERMS)
    return min(named) if len(named) == 1 else ""
