"""Series: the values that a file records under one name, gathered while batches stream past."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from checker.evidence.batches import Batch, Flags, Indices, intern
from checker.evidence.entries import Context, Locator
from checker.facts.groups import MOST_RECORDS, TRUTH, by_condition, grouped, split

_FEWEST_SAMPLES = 10
_MOST_QUOTED = 100


class SeriesPoint(NamedTuple):
    value: float
    locator: Locator


class Series(NamedTuple):
    """Of a long series, only the first, lowest, highest and last values are points."""

    length: int
    total: float
    points: tuple[SeriesPoint, ...]
    # All its values, if its file is read closely.
    values: "array[float]"

    @property
    def is_listed(self) -> bool:
        return self.length == len(self.points)

    def joined(self, later: "Series", longest: int) -> "Series":
        length, points = self.length + later.length, self.points + later.points
        if length > longest or length > len(points):
            value = attrgetter("value")
            kept = {points[0], min(points, key=value), max(points, key=value), points[-1]}
            points = tuple(point for point in points if point in kept)
        return Series(length, self.total + later.total, points, self.values + later.values)


Named = tuple[Context, Series]


def read_series(batch: Batch, longest: int, quoted: frozenset[str] | None) -> Iterator[Named]:
    """A batch's series. Samples are summed up by group, but for those with a `quoted` name.

    Without `quoted`, bulk data is passed over.
    """
    bulk = quoted is not None
    indices = np.arange(len(batch)) if bulk else np.flatnonzero(~batch.bulk)
    if not len(indices):
        return
    ids, contexts = batch.describe(indices)
    if bulk:
        yield from _shares(batch, indices, ids, contexts)
    key_ids = intern(context.keys for context in contexts)[0]
    keys, plain = key_ids[ids], ~batch.bulk[indices]
    samples = ~plain
    if batch.locator(indices.item(0)).path:
        samples |= np.bincount(keys)[keys] > MOST_RECORDS
    # Where a reader has picked out a curve's notable points, the rest is not wanted.
    wanted = samples & (plain | ~np.isin(keys, keys[plain]))
    single = ~samples
    if quoted and samples.any():
        single |= _are_quoted(contexts, quoted)[ids] & (np.bincount(ids)[ids] <= _FEWEST_SAMPLES)
    for chosen, most in ((single, longest), (wanted, 0)):
        used, own_ids = np.unique(ids[chosen], return_inverse=True)
        own = [contexts[n] for n in used.tolist()]
        if not most and own:
            group_ids, own = intern(grouped(own))
            own_ids, own = by_condition(batch, indices[chosen], group_ids[own_ids], own)
        for context, members in zip(own, split(indices[chosen], own_ids, len(own)), strict=True):
            yield context, _series(batch, members, most, whole=bulk)


def plain_name(text: str) -> str:
    return "".join(filter(str.isalnum, text)).lower()


def _are_quoted(contexts: Sequence[Context], quoted: frozenset[str]) -> Flags:
    """Which contexts have a field that names a few rows, and is quoted."""
    rows = Counter(field for fields in {own.fields for own in contexts} for field in fields)
    rare = (f for f, count in rows.items() if count <= _FEWEST_SAMPLES and len(f[1]) > 2)
    named = set(islice(sorted(f for f in rare if plain_name(f[1]) in quoted), _MOST_QUOTED))
    return np.array([not named.isdisjoint(own.fields) for own in contexts], bool)


def _series(batch: Batch, indices: list[int], longest: int, whole: bool) -> Series:
    values = list(map(batch.values.item, indices))
    places: Sequence[int] = range(len(values))
    if len(values) > longest:
        extremes = values.index(min(values)), values.index(max(values))
        places = sorted({0, *extremes, len(values) - 1})
    points = tuple(SeriesPoint(values[n], batch.locator(indices[n])) for n in places)
    return Series(len(values), sum(values), points, array("d", values if whole else ()))


def _shares(
    batch: Batch, indices: Indices, ids: Indices, contexts: Sequence[Context]
) -> Iterator[Named]:
    """For each field that is true or false, the share of each group's records where it is true."""
    firsts = np.unique(batch.records[indices], return_index=True)[1]
    records = [contexts[n] for n in ids[firsts].tolist()]
    fields = set().union(*{own.fields for own in records})
    # A field of the whole file, or of an outer record, is the same in all.
    flags = {field for field in fields if field[1].lower() in TRUTH}
    if len(records) < _FEWEST_SAMPLES or len(flags) == len(dict(flags)):
        return
    answers = defaultdict(list)
    for index, own, group in zip(indices[firsts].tolist(), records, grouped(records), strict=True):
        for name, text in filter(flags.__contains__, own.fields):
            answers[group.keys[:-1], name, group.fields].append((index, text.lower() == "true"))
    for (keys, name, labels), given in answers.items():
        if len(given) >= _FEWEST_SAMPLES:
            first = SeriesPoint(float(given[0][1]), batch.locator(given[0][0]))
            share = Series(len(given), sum(answer for _, answer in given), (first,), array("d"))
            yield Context((*keys, name), labels, name), share
