"""JSON files."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.formats.logs import read_log
from checker.evidence.formats.trees.json_syntax import TOO_DEEP, parse_json
from checker.evidence.formats.trees.large_json import CUT_OFF, large_json_batches
from checker.evidence.formats.trees.scalars import tree_batch
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import Span, check_encoding, read_chunks


def read_json(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    chunks, held = read_chunks(path, warn), bytearray()
    for chunk in chunks:
        held += chunk
        if len(held) > limits.WHOLE_JSON_BYTES:
            return large_json_batches(file, chain(_sliced(held), chunks), warn)
    data = bytes(held).rstrip(b"\0")
    if not data.strip():
        return iter(())
    check_encoding(data, warn)
    try:
        document, whole = parse_json(data)
    except ValueError as error:
        if str(error) == TOO_DEEP:
            raise UnreadableError(f"it is {TOO_DEEP}; flatten it") from error
        warn(f"it is not valid JSON ({error}), so it was read as plain text")
        return read_log(path, file, warn, span)
    if not whole:
        warn(CUT_OFF)
    return iter([tree_batch(file, document)])


def _sliced(data: bytearray) -> Iterator[bytes]:
    while data:
        yield bytes(data[: limits.MIB // 2])
        del data[: limits.MIB // 2]
