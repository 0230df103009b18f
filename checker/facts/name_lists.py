"""The names of all facts as arrays. Many facts share a name, so each is looked at only once."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import chain
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from checker.evidence.batches import Indices, intern, spread

Codes = NDArray[np.int64]
Name = TypeVar("Name", bound=Hashable)


class NameLists(Generic[Name]):
    """One list of names for each fact, laid end to end."""

    def __init__(self, lists: Sequence[Sequence[Name]]) -> None:
        self.ids, self.distinct = intern(chain.from_iterable(lists))
        self.counts = np.fromiter(map(len, lists), np.intp)
        self.starts = np.cumsum(self.counts) - self.counts
        self.owners = np.repeat(np.arange(len(lists)), self.counts)

    def each(self, measure: Callable[[Name], int]) -> Codes:
        return np.array(list(map(measure, self.distinct)), np.int64)[self.ids]

    def summed(self, measures: Codes) -> Codes:
        """For each fact, the sum over its names."""
        totals = np.append(0, np.cumsum(measures))
        return np.asarray(totals[self.starts + self.counts] - totals[self.starts])


class Postings(Generic[Name]):
    """Which facts hold a term."""

    def __init__(self, names: NameLists[Name], split: Callable[[Name], frozenset[str]]) -> None:
        self._names, self._split = names, list(map(split, names.distinct))
        self._owners = names.owners[np.argsort(names.ids, kind="stable")]
        self._sizes = np.bincount(names.ids)
        self._starts = np.cumsum(self._sizes) - self._sizes
        self.terms: dict[str, list[int]] = defaultdict(list)
        for number, terms in enumerate(self._split):
            for term in terms:
                self.terms[term].append(number)
        self.holders = cache(self._holders)

    def _holders(self, term: str) -> Indices:
        """Some facts may be listed twice."""
        names = self.terms.get(term, [])
        return self._owners[spread(self._starts[names], self._sizes[names])]

    def counts(self) -> Indices:
        """For each fact, how many different terms it holds."""
        names, (term_ids, terms) = self._names, intern(chain.from_iterable(self._split))
        sizes = np.fromiter(map(len, self._split), np.intp)
        places = spread((np.cumsum(sizes) - sizes)[names.ids], sizes[names.ids])
        pairs = np.sort(np.repeat(names.owners, sizes[names.ids]) * len(terms) + term_ids[places])
        distinct = pairs[np.diff(pairs, prepend=-1) > 0]
        return np.bincount(distinct // max(len(terms), 1), minlength=len(names.counts))
