"""A run as a tracker records it: parameters, and a series of values for each metric."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import isfinite

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Described, Flags, Floats, Indices
from checker.evidence.entries import Context, KeyPath, Locator
from checker.evidence.fields import FIELD_LENGTH, Fields, cell_context, identifies

Parameters = Mapping[str, str]

# A trainer logs a hundred parameters, of which a few say which run this is.
_FEW_PARAMETERS = 8
_MOST_PARAMETERS = 16


@dataclass(slots=True)
class LoggedMetric:
    steps: "array[int]" = field(default_factory=lambda: array("q"))
    values: "array[float]" = field(default_factory=lambda: array("d"))


@dataclass(slots=True)
class TrackedRun:
    """`place` starts the locator of each of its values."""

    place: KeyPath
    fields: Fields = ()
    parameters: dict[str, str] = field(default_factory=dict)
    metrics: dict[str, LoggedMetric] = field(default_factory=lambda: defaultdict(LoggedMetric))

    def log(self, name: str, value: float, step: int = 0) -> None:
        if isfinite(value):
            metric = self.metrics[name]
            metric.steps.append(step)
            metric.values.append(value)


def varied(runs: Sequence[Parameters]) -> frozenset[str]:
    """The parameters that differ between runs."""
    names = {name for run in runs for name in run}
    return frozenset(name for name in names if len({run.get(name) for run in runs}) > 1)


def parameter_fields(parameters: Parameters, differing: frozenset[str]) -> Fields:
    few = len(parameters) <= _FEW_PARAMETERS
    return tuple(
        (name, text)
        for name, text in sorted(parameters.items())
        if 0 < len(text) <= FIELD_LENGTH and (few or name in differing or identifies(name))
    )[:_MOST_PARAMETERS]


def as_number(text: str) -> float | None:
    try:
        return value if isfinite(value := float(text)) and "_" not in text else None
    except ValueError:
        return None


def curve_bulk(values: Floats) -> Flags:
    """A long curve is bulk, but for what a paper quotes: its ends and its extremes."""
    bulk = np.full(len(values), len(values) > limits.BULK_ROWS)
    if len(values):
        bulk[[0, int(values.argmin()), int(values.argmax()), -1]] = False
    return bulk


class RunBatch(Batch):
    """A run's values, laid out as records: one for each step, then the single values."""

    def __init__(self, file: str, run: TrackedRun, first_record: int = 0) -> None:
        self._place, self._first = run.place, first_record
        curves = {name: m for name, m in run.metrics.items() if len(m.values) > 1}
        self._steps, rows = _rows([np.array(m.steps, np.int64) for m in curves.values()])
        self._keys: list[tuple[str, ...]] = [("step",), *((name,) for name in curves)]
        values = [np.array(metric.values) for metric in curves.values()]
        bulk = list(map(curve_bulk, values))
        quoted = np.zeros(len(self._steps), bool)
        for own, flags in zip(rows, bulk, strict=True):
            quoted[own[~flags]] = True
        stepped = np.arange(len(self._steps) if self._steps.any() else 0)
        values, rows = [self._steps[stepped].astype(float), *values], [stepped, *rows]
        bulk = [~quoted[stepped], *bulk]
        for keys, value in _single_values(run):
            self._keys.append(keys)
            values.append(np.array([value]))
            rows.append(np.array([len(self._steps) + len(keys) - 1]))
            bulk.append(np.array([False]))
        records = np.concatenate(rows)
        order = np.argsort(records, kind="stable")
        self._columns = np.repeat(np.arange(len(rows)), list(map(len, rows)))[order]
        self._fields = run.fields
        self._by_step = len(np.unique(self._steps)) == len(self._steps)
        super().__init__(
            file,
            np.concatenate(values)[order],
            np.concatenate(bulk)[order],
            records[order] + first_record,
        )

    def describe(self, indices: Indices) -> Described:
        used, ids = np.unique(self._columns[indices], return_inverse=True)
        return ids, [self._context(column) for column in used.tolist()]

    def _context(self, column: int) -> Context:
        return cell_context(self._keys[column], self._fields)

    def locator(self, index: int) -> Locator:
        keys, row = self._keys[self._columns[index]], int(self.records[index]) - self._first
        if row >= len(self._steps):
            return Locator(path=(*self._place, *keys))
        return Locator(path=(*self._place, int(self._steps[row]) if self._by_step else row, *keys))


def _single_values(run: TrackedRun) -> Iterator[tuple[tuple[str, ...], float]]:
    for name, metric in run.metrics.items():
        if len(metric.values) == 1:
            yield (name,), metric.values[0]
    for name, text in run.parameters.items():
        if (value := as_number(text)) is not None:
            yield ("hyperparameters", name), value


def _rows(curves: Sequence[Indices]) -> tuple[Indices, list[Indices]]:
    """The step of each record, and each curve's records. A step logged again is a new record."""
    if not curves:
        return np.empty(0, np.intp), []
    steps = np.concatenate(curves)
    known, ranks = np.unique(steps, return_inverse=True)
    repeats = np.concatenate(list(map(_times_seen, curves)))
    records, rows = np.unique(repeats * len(known) + ranks, return_inverse=True)
    return known[records % len(known)], np.split(rows, np.cumsum(list(map(len, curves)))[:-1])


def _times_seen(steps: Indices) -> Indices:
    order = np.argsort(steps, kind="stable")
    seen = np.empty_like(order)
    seen[order] = np.arange(len(steps)) - np.searchsorted(steps[order], steps[order])
    return seen


def run_batches(file: str, runs: Iterable[TrackedRun]) -> Iterator[Batch]:
    records = 0
    for run in runs:
        batch = RunBatch(file, run, records)
        records = int(batch.records.max(initial=records)) + 1
        yield batch
