"""The streaming half of the scorer: keep the entries that the paper could be speaking of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from checker.evidence.batches import Batch, Indices
from checker.evidence.entries import Context, Locator
from checker.paper.claims import Paper
from checker.scoring.rival.kinds import (
    EMPTY_NAMES,
    REPLICATES,
    SETTINGS,
    STEPS,
    base,
    is_under_a_metric,
)
from checker.scoring.rival.words import name_spellings, name_terms, split_words, stem

# More values than this under one name are a training curve, not a list of results.
LONGEST_LIST = 20
# Past this many, the series whose names have least in common with the paper are let go.
MOST_SERIES = 20_000
# Numbers that identify the records of a table are looked up in up to this many rows.
_MOST_SETTING_ROWS = 2_000

Fields = tuple[tuple[str, str], ...]
_Place = tuple[int | None, tuple[str | int, ...]]


class Name(NamedTuple):
    """What the values of a series have in common. `settings` are their record's numeric fields."""

    file: str
    context: Context
    settings: Fields = ()


class Member(NamedTuple):
    value: float
    locator: Locator
    # The epoch or step that the record gives, as fields.
    step: Fields = ()


class Series(NamedTuple):
    """Values under one name, in reading order. Of a curve, only the notable ones are members."""

    length: int
    members: tuple[Member, ...]


Pool = dict[Name, Series]


class Sieve:
    """Picks series out of batches, in bounded memory."""

    def __init__(self, paper: Paper) -> None:
        cells = [cell for block in paper.blocks for row in block.rows for cell in row]
        texts = [block.text for block in paper.blocks] + [cell.text for cell in cells]
        self._known = frozenset(term[:4] for text in texts for term in _spellings(text))

        labels = {text for claim in paper.claims if claim.table for text in claim.table.row_labels}
        self._axes = SETTINGS | frozenset(_label_headers(paper)) - set(map(name_terms, labels))
        words = (word for label in labels for word in split_words(label))
        steps = {float(word.raw) for word in words if word.is_number}
        if self._axes.isdisjoint(frozenset([step]) for step in STEPS):
            steps.clear()
        named = (term for claim in paper.claims for term in name_terms(claim.sentence))
        steps.update(float(t.partition("#")[2]) for t in named if "#" in t and base(t) in STEPS)
        self._steps = sorted(steps)

    def add(self, pool: Pool, batch: Batch) -> None:
        indices = np.flatnonzero(~batch.bulk)
        if not len(indices):
            return
        ids, contexts = batch.describe(indices)
        order = np.argsort(ids, kind="stable")
        indices, bounds = indices[order], np.searchsorted(ids[order], np.arange(len(contexts) + 1))
        results, axes, steps = [], [], []
        for context, start, end in zip(contexts, bounds[:-1], bounds[1:], strict=True):
            leaf = name_terms(context.keys[-1]) if context.keys else frozenset()
            group = context, indices[start:end]
            if start < end and _is_spoken_of(context.keys[-1:], self._known):
                results.append(group)
            # A key such as "seeds" may hold a result for each seed and not its number.
            if len(leaf) == 1 and leaf <= REPLICATES and (batch.values[group[1]] % 1).any():
                continue
            if len(leaf) == 1 and leaf <= STEPS:
                steps.append(group)
            elif leaf in self._axes and not is_under_a_metric(context.keys):
                axes.append(group)
        self._add_results(pool, batch, results, axes, steps)
        self._trim(pool, 2 * MOST_SERIES)

    def merge(self, earlier: Pool, later: Pool) -> Pool:
        for name, series in later.items():
            self._extend(earlier, name, series)
        self._trim(earlier, 2 * MOST_SERIES)
        return earlier

    def close(self, pool: Pool) -> Pool:
        self._trim(pool, MOST_SERIES)
        return dict(sorted(pool.items(), key=lambda item: item[0].file))

    def is_full(self, pool: Pool) -> bool:
        return len(pool) >= MOST_SERIES

    def _add_results(
        self,
        pool: Pool,
        batch: Batch,
        results: Sequence[tuple[Context, Indices]],
        axes: Sequence[tuple[Context, Indices]],
        steps: Sequence[tuple[Context, Indices]],
    ) -> None:
        in_curve = any(len(indices) > LONGEST_LIST for _, indices in steps)
        most = LONGEST_LIST if in_curve else _MOST_SETTING_ROWS
        axes = [(context, indices) for context, indices in axes if len(indices) <= most]
        settings = _fields_by_place(batch, axes)
        steps = [(context, self._listed_steps(batch, indices)) for context, indices in steps]
        step_fields = _fields_by_place(batch, steps)
        listed = _records(batch, steps)
        varied = _records(batch, axes)
        for context, indices in results:
            skipped = 0
            if len(indices) > LONGEST_LIST and int(batch.records[indices[0]]) not in varied:
                notable = _notable(batch, indices, listed)
                skipped, indices = len(indices) - len(notable), notable
            grouped = defaultdict(list)
            for index in indices.tolist():
                locator = batch.locator(index)
                member = Member(float(batch.values[index]), locator, _at(step_fields, locator))
                grouped[() if skipped else _at(settings, locator)].append(member)
            for fields, members in grouped.items():
                series = Series(len(members) + skipped, tuple(members))
                self._extend(pool, Name(batch.file, context, fields), series)

    def _listed_steps(self, batch: Batch, indices: Indices) -> Indices:
        """Of a long curve's steps, those that label a table's row or that a claim names."""
        if len(indices) <= LONGEST_LIST:
            return indices
        if not self._steps:
            return indices[:0]
        return indices[np.isin(batch.values[indices], self._steps)][:_MOST_SETTING_ROWS]

    def _extend(self, pool: Pool, name: Name, series: Series) -> None:
        if name in pool:
            series = Series(pool[name].length + series.length, pool[name].members + series.members)
        if series.length > LONGEST_LIST:
            series = Series(series.length, self._thin(series.members))
        pool[name] = series

    def _thin(self, members: tuple[Member, ...]) -> tuple[Member, ...]:
        value = attrgetter("value")
        kept = {members[0], members[-1], min(members, key=value), max(members, key=value)}
        listed = {m.step: m for m in members if m.step and float(m.step[0][1]) in self._steps}
        kept.update(listed.values())
        return tuple(member for member in members if member in kept)

    def _trim(self, pool: Pool, limit: int) -> None:
        if len(pool) > limit:
            for name in sorted(pool, key=self._remoteness)[MOST_SERIES:]:
                del pool[name]

    def _remoteness(self, name: Name) -> tuple[int, str, str]:
        foreign = _foreign(name.file, self._known) + _foreign(name.context.text, self._known)
        return foreign, name.file, name.context.text


@lru_cache(maxsize=1 << 12)
def _is_spoken_of(leaf: tuple[str, ...], known: frozenset[str]) -> bool:
    terms = name_terms("".join(leaf))
    initials = (s[1:] for s in name_spellings("".join(leaf)) if s[0] == "^")
    return terms <= EMPTY_NAMES or any(term[:4] in known for term in (*terms, *initials))


@lru_cache(maxsize=1 << 16)
def _foreign(text: str, known: frozenset[str]) -> int:
    return sum("#" in term or term[:4] not in known for term in name_terms(text))


def _spellings(text: str) -> Iterator[str]:
    for spelling in name_spellings(text):
        yield spelling.removeprefix("^")
        yield spelling[:3]


def _label_headers(paper: Paper) -> Iterator[frozenset[str]]:
    """The headers above row labels, such as "Sparsity": keys of that name identify a record."""
    first_value: dict[int, int] = {}
    for claim in paper.claims:
        if claim.table and claim.table.row_labels:
            first_value[claim.block] = max(
                first_value.get(claim.block, 0), len(claim.table.row_labels)
            )
    for block, labels in first_value.items():
        for row in paper.blocks[block].rows:
            for cell in row:
                if cell.header and cell.column < labels and name_terms(cell.text):
                    yield name_terms(cell.text)
                    yield from (frozenset([stem(w.raw)]) for w in split_words(cell.text)[-1:])


def _notable(batch: Batch, indices: Indices, records: set[int]) -> Indices:
    """A curve's first, last, lowest and highest points, and those in the given records."""
    values = batch.values[indices]
    chosen = {0, len(indices) - 1, int(values.argmin()), int(values.argmax())}
    if records:
        chosen.update(np.flatnonzero(np.isin(batch.records[indices], list(records))).tolist())
    return indices[sorted(chosen)]


def _records(batch: Batch, groups: Sequence[tuple[Context, Indices]]) -> set[int]:
    return {record for _, indices in groups for record in batch.records[indices].tolist()}


def _fields_by_place(
    batch: Batch, groups: Sequence[tuple[Context, Indices]]
) -> dict[_Place, Fields]:
    found: dict[_Place, Fields] = defaultdict(tuple)
    for context, indices in groups:
        for index in indices.tolist():
            locator = batch.locator(index)
            field = (context.keys[-1], f"{batch.values[index]:.10g}")
            found[_record_of(locator)] += (field,)
    return dict(found)


def _record_of(locator: Locator) -> _Place:
    """Lists that lie side by side in one object make a record of each index."""
    path = locator.path
    in_list = len(path) > 1 and isinstance(path[-1], int)
    return locator.line, (*path[:-2], "[]", path[-1]) if in_list else path[:-1]


def _at(fields: dict[_Place, Fields], locator: Locator) -> Fields:
    """The fields of an entry's record and of the records around it."""
    if not fields:
        return ()
    places = [(locator.line, locator.path[:depth]) for depth in range(len(locator.path) or 1)]
    if _record_of(locator) not in places:
        places.append(_record_of(locator))
    return tuple(field for place in places for field in fields.get(place, ()))
