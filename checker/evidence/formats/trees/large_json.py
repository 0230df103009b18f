"""JSON that is too large to hold, parsed a few megabytes at a time.

The text is cut at a comma. Each part is parsed behind a prefix that opens again the objects and
lists that the cut left open.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.fields import MOST_FIELDS, own_fields
from checker.evidence.formats.trees.json_syntax import parse_json
from checker.evidence.formats.trees.scalars import Resumed, Scalars, TreeBatch
from checker.evidence.limits import MIB, UnreadableError

CUT_OFF = "the JSON is cut off; it was read up to the cut, without the last number"
PART_BYTES = 2 * MIB
_STEP = np.zeros(256, np.int8)
_STEP[list(b"[{")], _STEP[list(b"]}")] = 1, -1
_STRUCTURAL = bytes(byte in b'"[]{},' for byte in range(256))


def _find_cut(text: bytes) -> tuple[int, int] | None:
    """The offset and depth of the least nested comma in the second half of a text."""
    plain = text.replace(b"\\\\", b"  ").replace(b'\\"', b"  ")
    places = np.flatnonzero(np.frombuffer(plain.translate(_STRUCTURAL), bool))
    marks = np.frombuffer(plain, np.uint8)[places]
    outside = ~np.logical_xor.accumulate(marks == ord('"'))
    depths = np.cumsum(_STEP[marks] * outside, dtype=np.int32)
    commas = np.flatnonzero((marks == ord(",")) & outside & (places >= len(text) // 2))
    if not len(commas):
        return None
    cut = commas[-1 - np.argmin(depths[commas][::-1])]
    return int(places[cut]), int(depths[cut])


def _reopen(node: Any, depth: int, resumed: Resumed) -> tuple[bytes, Resumed]:
    """The prefix for the next part, and what its open containers have held so far."""
    start, fields = resumed[0] if resumed else (0, ())
    below = resumed[1:] if len(node) == 1 else ()
    if type(node) is dict:
        key, last = next(reversed(node.items()))
        prefix = b"{" + (json.dumps(key).encode() + b":") * (depth > 1)
        own = (0, (*fields, *own_fields(node))[-MOST_FIELDS:])
    else:
        prefix, last, own = b"[", node[-1], (start + len(node) - (depth > 1), ())
    if depth == 1:
        return prefix, (own,)
    inner_prefix, inner = _reopen(last, depth - 1, below)
    return prefix + inner_prefix, (own, *inner)


def _parts(chunks: Iterable[bytes], warn: Warn) -> Iterator[tuple[Any, Resumed]]:
    text, wanted = bytearray(), PART_BYTES
    resumed: Resumed = ()
    for chunk in chunks:
        text += chunk
        if len(text) < wanted:
            continue
        if len(text) > 2 * limits.LINE_BYTES:
            raise UnreadableError(f"it holds a value of more than {limits.LINE_BYTES // MIB} MiB")
        if (cut := _find_cut(bytes(text))) is None:
            wanted = len(text) + PART_BYTES
            continue
        end, depth = cut
        tree, whole = parse_json(bytes(text[:end]) + b" ")
        if whole or depth < 1:
            raise ValueError("more follows the end of the document")
        yield tree, resumed
        prefix, resumed = _reopen(tree, depth, resumed)
        text[: end + 1] = prefix
        wanted = len(prefix) + PART_BYTES
    tree, whole = parse_json(bytes(text).rstrip(b"\0"))
    if not whole:
        warn(CUT_OFF)
    yield tree, resumed


def large_json_batches(file: str, chunks: Iterable[bytes], warn: Warn) -> Iterator[Batch]:
    records = 0
    try:
        for tree, resumed in _parts(chunks, warn):
            scalars = Scalars()
            scalars.add(tree, resumed=resumed)
            yield TreeBatch(file, scalars, records)
            records += len(scalars.holders)
    except (ValueError, IndexError, StopIteration, TypeError) as error:
        raise UnreadableError(
            f"it is not valid JSON ({str(error).split(' at line')[0]})"
        ) from error
