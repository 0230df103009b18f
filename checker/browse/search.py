"""Finds entries by value, by word, or by what a claim says."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from checker.browse.index import Index, IndexedFile
from checker.browse.words import indexed_words, words
from checker.evidence import Batch, read_batches
from checker.evidence.batches import Flags, Indices
from checker.evidence.entries import Entry
from checker.paper.claims import Claim
from checker.patterns import regex
from checker.scoring.tokens import STOP_WORDS

# One bit for each word, so that one pass over the entries serves them all.
MAX_WORDS = 32
_COMPARED = 200
_KEPT_BYTES = 4 << 20

_NUMBER = regex(r"[+-]?(?=\.?\d)\d*(?:\.(?P<decimals>\d*))?(?:e(?P<exponent>[+-]?\d{1,2}))?", re.A)
_PLAIN = regex(r"\d{1,15}(\.\d{1,15})?", re.A)
_THOUSANDS = regex(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Query:
    """An entry must lie in one of the intervals, if there are any, and have all the words."""

    intervals: tuple[Interval, ...]
    words: tuple[str, ...]
    # The values as typed, for looking through notes.
    numbers: tuple[str, ...]
    # Each word that a number follows, with that number. They may name a record, as `layer 11` does.
    conditions: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Matches:
    """The positions of the entries that round to a claim's value, bulk data last."""

    positions: Indices
    bulk: int
    # Some are a hundred times smaller or larger than the printed value.
    rescaled: bool

    def counts(self) -> dict[str, int]:
        return {
            "matches": len(self.positions),
            "bulk_matches": self.bulk,
            "rescaled": self.rescaled,
        }


def parse_query(text: str) -> Query:
    """Beside other terms a whole number is a word, as in `run 4`."""
    terms = re.sub(r"\s+%", "%", text.replace("−", "-").replace("=", " ").lower()).split()
    intervals: list[Interval] = []
    wanted: list[str] = []
    numbers: list[str] = []
    for term in terms:
        found = [] if term.isdigit() and len(terms) > 1 else _typed_intervals(term)
        intervals += found
        numbers += [term.rstrip("%")] if found else []
        wanted += [] if found else words(term)
    pairs = ((words(name), term) for name, term in pairwise(terms) if _PLAIN.fullmatch(term))
    conditions = tuple((name[-1], term) for name, term in pairs if name and not name[-1].isdigit())
    return Query(tuple(intervals), tuple(dict.fromkeys(wanted)), tuple(numbers), conditions)


def find_entries(index: Index, query: Query) -> Indices:
    """Positions of the entries that answer the query, bulk data last. A word may be a beginning."""
    if not query.intervals and not query.words:
        return np.empty(0, np.intp)
    records = {pair: _records_with(index, *pair) for pair in query.conditions}
    found = _answers(index, query.intervals, query.words, records)
    # `lr 0.01` asks for that value. In `lr 0.01 loss`, which no entry answers, it names a record.
    named = {number: held for (_, number), held in records.items() if held.any()}
    if not found.any() and named.keys() & query.numbers:
        rest = [i for n in query.numbers if n not in named for i in _typed_intervals(n)]
        found = _answers(index, rest, query.words, records) & np.all([*named.values()], axis=0)
    return _bulk_last(index, found)


def _answers(
    index: Index,
    intervals: Sequence[Interval],
    wanted: Sequence[str],
    records: Mapping[tuple[str, str], Flags],
) -> Flags:
    found = _within(index, intervals) if intervals else np.ones(len(index.values), bool)
    for start in range(0, len(wanted), MAX_WORDS):
        group = wanted[start : start + MAX_WORDS]
        in_context, in_file = _word_bits(index, group, prefix=True)
        bits = in_context[index.contexts] | np.repeat(in_file, np.diff(index.file_ends, prepend=0))
        for (name, number), held in records.items():
            met = {name, *(words(number) if number.isdigit() else ())}
            bits[held] |= sum(1 << n for n, word in enumerate(group) if word in met)
        found &= bits == (1 << len(group)) - 1
    return found


def _records_with(index: Index, name: str, number: str) -> Flags:
    """The entries of each row or record in which a key with this word has this value."""
    holders = np.flatnonzero(index.values == float(number))
    holders = holders[_word_bits(index, [name], prefix=False)[0][index.contexts[holders]] > 0]
    keys = index.digests["last_keys"][index.contexts[holders]]
    distinct, firsts = np.unique(keys, return_index=True)
    last_keys = ("".join(index.context_at(at).keys[-1:]) for at in holders[firsts].tolist())
    holders = holders[np.isin(keys, distinct[[name in indexed_words(key) for key in last_keys]])]
    held = np.zeros(len(index.values), bool)
    for number_of_file in np.unique(np.searchsorted(index.file_ends, holders, "right")).tolist():
        file = index.files[number_of_file]
        own = holders[slice(*holders.searchsorted([file.start, file.end]))]
        held[file.start : file.end] = np.isin(
            index.records[file.start : file.end], index.records[own]
        )
    return held


def find_matches(index: Index, claim: Claim) -> Matches:
    """Tables often print percentages without saying so. Where only bulk data has the value as
    printed, or nothing does, those are looked for too.
    """
    scales = {1.0, claim.notation.scale, 0.01 if claim.percent else 1.0}
    found = _within(index, _rounding(claim.value, claim.decimals, scales))
    rescaled = False
    if not claim.percent and not (found & ~index.bulk).any():
        scales = {_other_scale(claim.value, claim.decimals)}
        # A spread or difference beside percentages is often below 1.
        scales |= {0.01} if claim.table and abs(claim.value) <= 1 else set()
        more = _within(index, _rounding(claim.value, claim.decimals, scales)) & ~index.bulk
        found, rescaled = found | more, bool(more.any())
    return Matches(_bulk_last(index, found), int((found & index.bulk).sum()), rescaled)


def shared_words(index: Index, positions: Indices, text: str) -> NDArray[np.int8]:
    """How many of the text's words each of these entries has, in its context or its path."""
    # Whole numbers name things, as in CIFAR-10 or run 4. The digits of a decimal do not.
    named = dict.fromkeys(words(re.sub(r"\d+\.\d+", " ", text)))
    wanted = [word for word in named if word not in STOP_WORDS][:MAX_WORDS]
    in_context, in_file = _word_bits(index, wanted, prefix=False)
    files = np.searchsorted(index.file_ends, positions, "right")
    return np.asarray(
        np.bitwise_count(in_context[index.contexts[positions]] | in_file[files]), np.int8
    )


def find_position(index: Index, folder: Path, entry: Entry) -> int | None:
    """Where an entry that a scorer cites lies in the index."""
    if (file := index.by_path.get(entry.file)) is None:
        return None
    same = index.values[file.start : file.end] == entry.value
    # A workbook's locators count the rows of one sheet.
    by_line = file.lines and file.surveyed.format != "excel"
    if entry.locator.line and by_line:
        same &= index.lines[file.start : file.end] == entry.locator.line
    positions: list[int] = (np.flatnonzero(same) + file.start).tolist()
    if len(positions) < 2 or by_line:
        alike = (at for at in positions if index.context_at(at).keys == entry.context.keys)
        return next(alike, positions[0] if positions else None)
    own = (entry.context.keys, entry.context.fields)
    contexts = ((at, index.context_at(at)) for at in positions[:_COMPARED])
    named = [at for at, context in contexts if (context.keys, context.fields) == own]
    if len(named) == 1 and len(positions) <= _COMPARED:
        return named[0]
    # The index keeps no list indices, so only the file can tell equal values apart.
    start = file.start
    small = file.surveyed.size <= _KEPT_BYTES
    for batch in _kept(index, folder, file) if small else read_batches(folder, file.surveyed):
        for at in np.flatnonzero(batch.values == entry.value).tolist():
            if batch.locator(at) == entry.locator:
                return start + int(at)
        start += len(batch)
    return None


@lru_cache(maxsize=2)
def _kept(index: Index, folder: Path, file: IndexedFile) -> list[Batch]:
    """A paper's claims tend to come from the same few files."""
    return list(read_batches(folder, file.surveyed))


def _typed_intervals(term: str) -> list[Interval]:
    digits = term.removesuffix("%")
    digits = digits.replace(",", "" if _THOUSANDS.fullmatch(digits) else ".")
    if len(digits) > 40 or not (number := _NUMBER.fullmatch(digits)):
        return []
    value = float(digits)
    decimals = len(number["decimals"] or "") - int(number["exponent"] or 0)
    scale = 0.01 if term.endswith("%") else _other_scale(value, decimals)
    return _rounding(value, decimals, {1.0, scale})


def _other_scale(value: float, decimals: int) -> float:
    """85.3 may be recorded as 0.853, and 0.853 as 85.3."""
    if decimals > 0 and 1 < abs(value) <= 100:
        return 0.01
    return 100.0 if decimals > 2 and abs(value) <= 1 else 1.0


def _rounding(value: float, decimals: int, scales: Iterable[float]) -> list[Interval]:
    half = 0.5 * 10.0 ** min(-decimals, 300) * (1 + 1e-9)
    return [((value - half) * scale, (value + half) * scale) for scale in scales]


def _within(index: Index, intervals: Iterable[Interval]) -> Flags:
    found = np.zeros(len(index.values), bool)
    for low, high in intervals:
        found |= (index.values >= low) & (index.values <= high)
    return found


def _bulk_last(index: Index, found: Flags) -> Indices:
    return np.concatenate([np.flatnonzero(found & ~index.bulk), np.flatnonzero(found & index.bulk)])


def _word_bits(
    index: Index, wanted: Sequence[str], prefix: bool
) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """For each context and each file's path, a bit for each of the words that it holds."""
    kind = np.min_scalar_type((1 << len(wanted)) - 1)
    in_label, in_file = np.zeros(index.label_count, kind), np.zeros(len(index.files), kind)
    for number, word in enumerate(wanted):
        labels, files = index.holders_of(word, prefix and not word.isdigit())
        if len(labels):
            in_label[labels] |= 1 << number
        if len(files):
            in_file[files] |= 1 << number
    in_context: NDArray[Any] = in_label.take(index.key_labels) | in_label.take(index.field_labels)
    return in_context, in_file
