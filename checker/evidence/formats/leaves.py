"""The numbers in a list of scalars, some of which are strings."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from checker.evidence.batches import Described, Floats, Indices, intern, spread
from checker.evidence.entries import Context
from checker.evidence.streams import unify_line_ends
from checker.evidence.text.line_templates import NOISE
from checker.evidence.text.passages import Passage
from checker.evidence.text.terminal import clean
from checker.patterns import regex

_LARGEST = 1e308
_MAY_HOLD_NUMBER = regex(r"[0-9](?<![A-Za-z0-9_][0-9])|[\x1b０-９]")


def may_hold_numbers(texts: list[str]) -> bool:
    """False for strings whose digits are all in names, which then need no scanning."""
    return bool(_MAY_HOLD_NUMBER.search("\n".join(set(texts))))


def _floats(numbers: Sequence[Any] | Floats) -> Floats:
    try:
        return np.asarray(numbers, np.float64)
    except OverflowError:
        return np.array([n if abs(n) < _LARGEST else np.nan for n in numbers], np.float64)


@lru_cache(maxsize=1 << 13)
def _within(outer: Context, inner: Context) -> Context:
    text = " ".join(filter(None, (outer.text, *(key for key in inner.keys if key != "std"))))
    return Context(outer.keys + inner.keys, outer.fields + inner.fields, text, inner.unit)


class Leaves:
    """Scalars in reading order: `numbers`, with NaN wherever `texts` has a string instead.

    `owners` gives the scalar that each value came from. All the strings are scanned as one
    passage, so that a number is the same thing in a string as in a log.
    """

    def __init__(self, numbers: Sequence[Any] | Floats, places: Sequence[int], texts: list[str]):
        floats = _floats(numbers)
        counts = np.isfinite(floats).astype(np.intp)
        inner = np.full(len(floats), -1)
        self._passage: Passage | None = None
        if may_hold_numbers(texts):
            text_ids, distinct = intern(texts)
            firsts = self._scan(distinct)
            written = np.array(places)
            counts[written], inner[written] = np.diff(firsts)[text_ids], firsts[text_ids]
        self.owners = np.repeat(np.arange(len(floats)), counts)
        self.values = floats[self.owners]
        self.bulk = np.zeros(len(self.values), bool)
        self._inner = spread(inner, counts)
        if self._passage:
            inside = self._inner >= 0
            self.values[inside] = self._passage.values[self._inner[inside]]
            self.bulk[inside] = self._passage.bulk[self._inner[inside]]

    def _scan(self, texts: list[str]) -> Indices:
        """Scan the texts, and give the index of each one's first number."""
        parts = [clean(unify_line_ends(text.encode(errors="replace"))) for text in texts]
        # The mark between two texts keeps one from being taken for a table header of the next.
        self._passage = Passage(f"\n{NOISE}\n".encode().join([*parts, b""]))
        lines = np.cumsum([0, *(part.count(b"\n") + 2 for part in parts)])
        firsts: Indices = self._passage.firsts[lines]
        return firsts

    def describe(self, indices: Indices, outer: Callable[[Indices], Described]) -> Described:
        """Contexts, given a way to describe scalars: a string adds its words to its own context."""
        ids, contexts = outer(self.owners[indices])
        inner = self._inner[indices]
        written = np.flatnonzero(inner >= 0)
        if not self._passage or not len(written):
            return ids, contexts
        inner_ids, inner_contexts = self._passage.describe(inner[written])
        pairs = zip(ids[written].tolist(), inner_ids.tolist(), strict=True)
        joined = [_within(contexts[i], inner_contexts[j]) for i, j in pairs]
        ids[written] = len(contexts) + np.arange(len(joined))
        used, ids = np.unique(ids, return_inverse=True)
        every = [*contexts, *joined]
        distinct_ids, distinct = intern([every[i] for i in used.tolist()])
        return distinct_ids[ids], distinct
