"""Finds the numbers in a block of text with array operations.

The unit of work is the run of digits. What stands on either side of a run decides whether it
starts a number, continues one, belongs to a name (`run_2`, `GPT-3.5`, a hash) or is part of a
date or a clock time.
"""

import string
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from checker.evidence.batches import Flags, Floats, Indices
from checker.patterns import regex

_PAD = b" " * 8
_SLICE_BYTES = 1 << 20
_SEPARATORS = b" \n\t;|,/:"
_DOT, _DASH, _PLUS, _COLON, _COMMA, _SLASH = b".-+:,/"
_GROUPED = regex(rb"[1-9]\d{0,2}(?:,\d{3}){1,5}(?:\.\d+)?(?![\d_]|[,.]\d)")
# The end of a device's name, as in cuda:0.
_DEVICES = np.frombuffer(b"uda:mps:xla:xpu:npu:GPU:TPU:", "<u4")
_POWERS = np.array([float(10**exponent) for exponent in range(23)])
_DIGIT_MASKS = np.array([0x0F0F0F0F0F0F0F0F >> 8 * n << 8 * n for n in range(8, -1, -1)], np.uint64)


def _one_of(characters: str) -> Flags:
    return np.isin(np.arange(256), list(characters.encode()))


_WORD = string.ascii_letters + string.digits + "_"
_IS_LETTER = _one_of(string.ascii_letters)
_IS_WORD = _one_of(_WORD)
_CONTINUES_NAME = _one_of(_WORD + "\\@")
_ENDS_WORD = _one_of(_WORD + ".)]%")
_ENDS_TERM = _one_of(_WORD + ".)]%-")
_HEX_OR_UNDERSCORE = _one_of("abcdef_")
_OPENS_LIST = _one_of(",[.-")


@dataclass(frozen=True, slots=True)
class Found:
    """The numbers of a text with their byte offsets, and the offsets of dates and times."""

    values: Floats
    starts: Indices
    ends: Indices
    clock_starts: Indices
    clock_ends: Indices


def _next(array: NDArray[Any], by: int = 1) -> NDArray[Any]:
    shifted = np.zeros_like(array)
    shifted[:-by] = array[by:]
    return shifted


def _previous(flags: Flags) -> Flags:
    shifted = np.zeros_like(flags)
    shifted[1:] = flags[:-1]
    return shifted


class _Runs:
    """The runs of digits in a padded text. `joint` is the one byte between a run and the next."""

    def __init__(self, padded: bytes) -> None:
        self.data = padded
        self.bytes = np.frombuffer(padded, np.uint8)
        digit = self.bytes - ord("0") < 10
        edges = np.flatnonzero(digit[1:] != digit[:-1])
        self.start, self.end = edges[0::2] + 1, edges[1::2] + 1
        self.length = self.end - self.start
        self.before, self.after = self.bytes[self.start - 1], self.bytes[self.end]
        self.joint = self.after * (self.bytes[self.end + 1] - ord("0") < 10)

    def integers(self) -> Floats:
        """The value of each run's last eight digits, converted eight bytes at a time."""
        words = np.ndarray(len(self.data) - 7, "<u8", self.data, strides=(1,))
        word = words[self.end - 8] & _DIGIT_MASKS.take(self.length, mode="clip")
        word = (word * 2561 >> 8) & 0x00FF00FF00FF00FF
        word = (word * 6553601 >> 16) & 0x0000FFFF0000FFFF
        values: Floats = (word * 42949672960001 >> 32).astype(np.int64).astype(np.float64)
        return values


def _clocks(runs: _Runs) -> Flags:
    """The runs in 17:03, 17:03:56,366, 2025-05-10 and 10/05/2025."""
    joint, length = runs.joint, np.minimum(runs.length, 9).astype(np.uint8)
    dotted, short = joint == _DOT, length <= 2
    second, third = _next(length), _next(length, 2)
    colon = (joint == _COLON) & short & (second == 2) & ~_previous(dotted)
    seconds = colon & _previous(colon)
    colon &= seconds | ~_next(dotted)
    last = _previous(seconds)
    fraction = last & (dotted | ((joint == _COMMA) & (second == 3) & ~_next(dotted)))
    date = ((joint == _DASH) | (joint == _SLASH)) & (_next(joint) == joint) & (second <= 2)
    date &= ((length == 4) & (third <= 2)) | (short & (third == 4))
    date &= ~_previous(dotted) & ~_next(dotted, 2)
    linked = colon | fraction | date | _previous(date)
    clocks: Flags = linked | _previous(linked)
    return clocks


def _names(runs: _Runs) -> Flags:
    """The runs that follow a letter or a letter and a hyphen, and those chained to them."""
    before, earlier = runs.before, runs.bytes[runs.start - 2]
    named = _CONTINUES_NAME.take(before) | (
        ((before == _DASH) | (before == _DOT)) & _IS_LETTER.take(earlier)
    )
    named |= (before == _DOT) & (earlier == ord("_"))
    named |= (before == _PLUS) & (earlier | 32 == ord("e"))
    dotted = runs.joint == _DOT
    named |= dotted & _next(dotted)
    numbered = np.flatnonzero((before == _COLON) & (runs.length == 1) & ~dotted)
    if len(numbered):
        words = np.ndarray(len(runs.data) - 3, "<u4", runs.data, strides=(1,))
        named[numbered] |= np.isin(words[runs.start[numbered] - 4], _DEVICES)
    hyphenated = runs.joint == _DASH
    if (named & (hyphenated | (dotted & _next(hyphenated)))).any():
        order = np.arange(len(named))
        first = np.maximum.accumulate(np.where(_previous(dotted | hyphenated), 0, order))
        named |= np.maximum.accumulate(np.where(named, order, -1)) >= first
    names: Flags = named | _previous(dotted)
    return names


def _exponents(runs: _Runs, last: Indices, whole: Flags) -> Indices:
    """Which of the numbers that end in the runs `last` go on with an exponent."""
    marks = runs.end[last] + (whole & (runs.after[last] == _DOT))  # NumPy prints 1.e-05.
    places = np.flatnonzero((runs.bytes[marks] | 32 == ord("e")) & (last + 1 < len(runs.end)))
    run, marks = last[places], marks[places]
    sign, gap = runs.bytes[marks + 1], runs.start[run + 1] - marks
    valid = (gap == 1) | ((gap == 2) & ((sign == _DASH) | (sign == _PLUS)))
    valid &= (runs.length[run + 1] <= 3) & ~(whole[places] & _IS_WORD[runs.after[run + 1]])
    found: Indices = places[valid]
    return found


def _read_thousands(runs: _Runs, heads: Flags) -> dict[int, int]:
    """Take the later groups of 1,234.5 out of `heads`, and give each such number's end."""
    grouped = heads & (runs.joint == _COMMA) & (_next(runs.length) == 3) & (runs.length <= 3)
    ends = {}
    for run in np.flatnonzero(grouped).tolist():
        start = int(runs.start[run])
        listed = _OPENS_LIST[runs.before[run]] and runs.data[start - 2 : start] != b" -"
        if not listed and (match := _GROUPED.match(runs.data, start)):
            heads[run + 1 : run + 1 + match[0].count(b",")] = False
            ends[run] = match.end()
    return ends


def _scan_slice(data: bytes, offset: int) -> Found:
    runs = _Runs(b"".join((_PAD, data, _PAD)))
    clocks = _clocks(runs)
    heads = ~(clocks | _names(runs))
    thousands = _read_thousands(runs, heads)
    first = np.flatnonzero(heads)
    starts, decimal = runs.start[first], runs.joint[first] == _DOT
    last = first + decimal
    bare = (runs.before[first] == _DOT) & ~decimal & ~_ENDS_WORD.take(runs.bytes[starts - 2])
    starts -= bare
    ends, whole = runs.end[last], ~(decimal | bare)

    # Up to 15 digits and a power of ten up to 22 are exact as floats, and so is their quotient.
    decimals = runs.length[last] * ~whole
    digits = runs.length[first] + decimals * decimal
    exact = (digits <= 15) & (runs.length[first] <= 8) & (decimals <= 8)
    scale = _POWERS.take(decimals, mode="clip")
    integers = runs.integers()
    mantissas = integers[first] * (scale * decimal) + integers[last]
    values = mantissas / scale

    raised = _exponents(runs, last, whole)
    if len(raised):
        run = last[raised] + 1
        ends[raised] = runs.end[run]
        power = integers[run].astype(np.intp) * np.where(runs.before[run] == _DASH, -1, 1)
        power -= decimals[raised]
        exact[raised] &= abs(power) <= 22
        factor = _POWERS[np.minimum(abs(power), 22)]
        values[raised] = np.where(power < 0, mantissas[raised] / factor, mantissas[raised] * factor)
    if thousands:
        places = np.searchsorted(first, list(thousands))
        ends[places], exact[places] = list(thousands.values()), False
    rest = np.flatnonzero(~exact)
    spans = zip(starts[rest].tolist(), ends[rest].tolist(), strict=True)
    values[rest] = [float(runs.data[start:end].replace(b",", b"")) for start, end in spans]

    negative = (runs.bytes[starts - 1] == _DASH) & ~_ENDS_TERM.take(runs.bytes[starts - 2])
    signed = np.flatnonzero(negative)
    # The dash in +- and +/- is no minus.
    earlier, earliest = runs.bytes[starts[signed] - 2], runs.bytes[starts[signed] - 3]
    negative[signed] = (earlier != _PLUS) & ((earlier != _SLASH) | (earliest != _PLUS))
    np.negative(values, out=values, where=negative)
    starts -= negative
    after = runs.bytes[ends]
    # 7b, 3f2c1a and 224x224 are names, where 30s and 12it/s are numbers with a unit.
    name = _HEX_OR_UNDERSCORE.take(after) | (
        _IS_LETTER.take(after) & (runs.bytes[ends + 1] - ord("0") < 10)
    )
    kept = np.flatnonzero(~(name & whole) & np.isfinite(values))
    shift = offset - len(_PAD)
    clock_starts, clock_ends = runs.start[clocks] + shift, runs.end[clocks] + shift
    return Found(values[kept], starts[kept] + shift, ends[kept] + shift, clock_starts, clock_ends)


def slices(data: bytes) -> Iterator[tuple[bytes, int]]:
    """A text cut between its numbers into parts of a megabyte at most, with their offsets."""
    start = 0
    while len(data) - start > _SLICE_BYTES:
        limit = start + _SLICE_BYTES
        cuts = (data.rfind(bytes([mark]), start, limit) for mark in _SEPARATORS)
        end = next((cut + 1 for cut in cuts if cut > start), limit)
        yield data[start:end], start
        start = end
    yield data[start:], start


def scan(data: bytes) -> Found:
    """Every finite number of a text, with the same value that `float` gives it."""
    # A long text is scanned in slices, because the arrays take many times its size.
    parts = [_scan_slice(*part) for part in slices(data)]
    if len(parts) == 1:
        return parts[0]
    return Found(*(np.concatenate([getattr(p, name) for p in parts]) for name in Found.__slots__))
