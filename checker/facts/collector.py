"""Gathers a submission's facts from its batches, in bounded memory."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from checker.evidence import Batch, SurveyedFile, read_batches
from checker.evidence.entries import Context
from checker.evidence.limits import MIB
from checker.facts.aggregates import means
from checker.facts.catalogue import Facts
from checker.facts.coordinates import file_facts
from checker.facts.run_names import RunNames
from checker.facts.series import Series, plain_name, read_series

# Past this many values, the files with the most are let go.
MOST_POINTS, _FEWEST_POINTS = 40_000, 300
# The smallest files, up to this many bytes in all, are read closely: with their bulk data, and
# with every point of a curve up to the first of these lengths. For the others the second holds.
_CLOSE_BYTES = 3 * MIB
_LONGEST_CLOSE, _LONGEST = 200, 20
# More than both this many files and bytes are a sweep. Its later files yield no facts.
_SWEEP_FILES, _SWEEP_BYTES = 100, 8 * MIB
# Beside a sweep, all these limits on points and bytes shrink to this share.
_SWEEP_ROOM = 1 / 8


@dataclass
class Pool:
    """The series of each file, how many points they hold, and the files that had too many."""

    series: dict[str, dict[Context, Series]] = field(default_factory=dict)
    points: dict[str, int] = field(default_factory=dict)
    total: int = 0
    dropped: set[str] = field(default_factory=set)


class Collector:
    """Takes batches as a scorer does, so it can run on every core and share a scorer's pass."""

    def __init__(
        self,
        folder: Path,
        files: Sequence[SurveyedFile],
        run_names: Mapping[str, str],
        quoted: Iterable[str] = (),
    ) -> None:
        """A row of bulk data is kept if it is called by one of the `quoted` names."""
        self._quoted = frozenset(map(plain_name, quoted))
        self._sources = folder, files, run_names
        evidence = [file for file in files if file.role == "evidence"]
        evidence.sort(key=lambda file: (_remoteness(file.path, file.size), file.path))
        totals = list(zip(evidence, accumulate(file.size for file in evidence), strict=True))
        later = totals[_SWEEP_FILES:]
        room = _SWEEP_ROOM if later and later[-1][1] > _SWEEP_BYTES else 1
        self._sweep = {file.path for file, total in later if total > room * _SWEEP_BYTES}
        self._most = int(room * MOST_POINTS)
        self._close = {file.path for file, total in totals if total <= room * _CLOSE_BYTES}
        # The other files share the room, so that little is gathered only to be let go.
        others = len(evidence) - len(self._close) - len(self._sweep)
        self._share = min(max(2 * self._most // max(others, 1), _FEWEST_POINTS), self._most)
        # The bulk of a log is progress bars and printed arrays.
        self._summed = self._close - {f.path for f in files if f.format in ("log", "transcript")}

    def start(self) -> Pool:
        return Pool()

    def collect(self, state: Pool, batch: Batch) -> None:
        if batch.file not in state.dropped and batch.file not in self._sweep:
            quoted = self._quoted if batch.file in self._summed else None
            series = read_series(batch, self._longest(batch.file), quoted)
            self._add(state, batch.file, series)

    def merge(self, earlier: Pool, later: Pool) -> Pool:
        for file in later.dropped:
            _drop(earlier, file)
        for file, series in later.series.items():
            if file not in earlier.dropped:
                self._add(earlier, file, series.items())
        return earlier

    def finish(self, state: Pool) -> Facts:
        _trim(state, self._most)
        names = RunNames(*self._sources)
        files = sorted(state.series)
        recorded = [fact for file in files for fact in file_facts(file, state.series[file], names)]
        return Facts([*recorded, *means(recorded)], sorted(state.dropped | self._sweep))

    def _longest(self, file: str) -> int:
        return _LONGEST_CLOSE if file in self._close else _LONGEST

    def _add(self, pool: Pool, file: str, named: Iterable[tuple[Context, Series]]) -> None:
        known, added = pool.series.setdefault(file, {}), 0
        room = (MOST_POINTS if file in self._close else self._share) - pool.points.get(file, 0)
        for context, series in named:
            if earlier := known.get(context):
                series = earlier.joined(series, self._longest(file))
                added -= len(earlier.points)
            known[context] = series
            added += len(series.points)
            if added > room:  # The rest need not be read.
                _drop(pool, file)
                return
        pool.points[file] = pool.points.get(file, 0) + added
        pool.total += added
        if pool.total > 2 * MOST_POINTS:
            _trim(pool, MOST_POINTS)


def _drop(pool: Pool, file: str) -> None:
    pool.dropped.add(file)
    pool.series.pop(file, None)
    pool.total -= pool.points.pop(file, 0)


def _remoteness(path: str, size: int) -> float:
    """A paper quotes summaries sooner than sweeps, and summaries lie higher up and hold less."""
    return size * 4.0 ** min(path.count("/"), 20)


def _trim(pool: Pool, most: int) -> None:
    for file in sorted(pool.points, key=lambda f: (-_remoteness(f, pool.points[f]), f)):
        if pool.total <= most:
            return
        _drop(pool, file)


def read_facts(
    folder: Path, files: Sequence[SurveyedFile], run_names: Mapping[str, str] | None = None
) -> Facts:
    """The facts of a surveyed submission, read in this process."""
    collector = Collector(folder, files, run_names or {})
    pool = collector.start()
    for file in files:
        for batch in read_batches(folder, file) if file.role == "evidence" else ():
            collector.collect(pool, batch)
    return collector.finish(pool)
