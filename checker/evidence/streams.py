"""A file's bytes, unpacked and cut into blocks of whole lines."""

import codecs
import gzip
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, cast

import numpy as np

from checker.evidence import limits
from checker.evidence.batches import Warn
from checker.evidence.limits import MIB, UnreadableError

# Small enough for the arrays of one block to stay in the processor's cache.
BLOCK_BYTES = 1 << 19


@dataclass(frozen=True, slots=True)
class Span:
    """The bytes of a file from the start of line `line`; to the end if `end` is None."""

    start: int = 0
    end: int | None = None
    line: int = 1


WHOLE = Span()


@dataclass(frozen=True, slots=True)
class LineBlock:
    """Whole lines, from line number `line`. Only a file's last line may lack its line end."""

    data: bytes
    line: int
    is_whole_file: bool = False


def is_packed(path: Path | str) -> bool:
    return os.fspath(path).lower().endswith(".gz")


def unpacked_size(path: Path) -> int:
    """A gzip file ends with the size of its content, or of its last part."""
    size = path.stat().st_size
    if not is_packed(path) or size < 4:
        return size
    with path.open("rb") as stream:
        stream.seek(-4, os.SEEK_END)
        return max(size, int.from_bytes(stream.read(4), "little"))


@contextmanager
def opened(path: Path | str) -> Iterator[IO[bytes]]:
    with (gzip.open if is_packed(path) else open)(path, "rb") as stream:
        yield cast(IO[bytes], stream)


def decode(data: bytes) -> str:
    return data.decode("utf-8", "replace")


def check_encoding(data: bytes, warn: Warn) -> None:
    try:
        data.isascii() or data.decode()
    except UnicodeDecodeError:
        warn("it is not UTF-8, so accents and signs such as ± were lost; save it as UTF-8")


def count_bytes(data: bytes, byte: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(byte)))


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > limits.EXPANSION_ALLOWANCE + limits.EXPANSION * packed:
        raise UnreadableError(
            f"it unpacks to more than {limits.EXPANSION} times its size; "
            "unpack it yourself if it holds results"
        )


def read_head(path: Path | str, size: int) -> bytes:
    with opened(path) as stream:
        head = io.BytesIO()
        try:
            while head.tell() < size and (part := stream.read1(size - head.tell())):  # type: ignore[attr-defined]
                head.write(part)
        except EOFError:
            pass  # What a cut-off archive still holds is enough to tell what it is.
    return head.getvalue().removeprefix(codecs.BOM_UTF8)


def read_tail(path: Path, size: int) -> bytes:
    with path.open("rb") as stream:
        stream.seek(-size, os.SEEK_END)
        return stream.read(size).partition(b"\n")[2]


def read_chunks(path: Path, warn: Warn, span: Span = WHOLE) -> Iterator[bytes]:
    with path.open("rb") as raw:
        packed = is_packed(path)
        stream = gzip.GzipFile(fileobj=raw) if packed else raw
        position = stream.seek(span.start)
        end = float("inf") if span.end is None else span.end
        try:
            while chunk := stream.read1(int(min(BLOCK_BYTES, end - position))):
                yield chunk if position else chunk.removeprefix(codecs.BOM_UTF8)
                position += len(chunk)
                if packed:
                    check_expansion(raw.tell(), position)
        except EOFError:
            warn("the archive is cut off; it was read up to the cut")
            yield b"\0"  # Marks the last number as cut, in every format.


def read_document(path: Path, warn: Warn, limit: int) -> bytes:
    too_large = UnreadableError(
        f"it is larger than {limit // MIB} MiB, the limit for this format; "
        "write large results as JSONL or CSV"
    )
    if path.stat().st_size > limit:
        raise too_large
    document = io.BytesIO()
    for chunk in read_chunks(path, warn):
        if document.write(chunk) and document.tell() > limit:
            raise too_large
    return document.getvalue().rstrip(b"\0")


def unify_line_ends(data: bytes) -> bytes:
    """A lone carriage return ends a line too, so each state of a progress bar has its own."""
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in data else data


def _unified(chunks: Iterator[bytes]) -> Iterator[bytes]:
    after_return = False
    for chunk in chunks:
        yield unify_line_ends(chunk.removeprefix(b"\n") if after_return else chunk)
        after_return = chunk.endswith(b"\r")


def read_blocks(
    path: Path, warn: Warn, span: Span = WHOLE, longest: int | None = None
) -> Iterator[LineBlock]:
    """The lines of a span. One that is longer than the limit is named and left empty."""
    longest = longest or limits.LINE_BYTES
    line, held, overlong = span.line, bytearray(), False
    unfinished = 0  # The length of the last line in `held`.
    for chunk in _unified(read_chunks(path, warn, span)):
        # A short last chunk joins the block before it, so that its rows are seen among others.
        enough = BLOCK_BYTES // 2 if len(chunk) > BLOCK_BYTES // 4 else 5 * BLOCK_BYTES // 4
        if not overlong and len(held) - unfinished >= enough:
            data = bytes(held[: len(held) - unfinished])
            del held[: len(data)]
            check_encoding(data, warn)
            yield LineBlock(data, line)
            line += count_bytes(data, b"\n")
        end = chunk.find(b"\n")
        if not overlong and unfinished + (len(chunk) if end < 0 else end) > longest:
            del held[len(held) - unfinished :]
            warn(
                f"line {line + held.count(10)} is longer than {longest // MIB} MiB "
                "and was left out; break it into shorter lines"
            )
            overlong = True
        if end < 0:
            held += b"" if overlong else chunk
            unfinished += len(chunk)
            continue
        held += chunk[end:] if overlong else chunk
        overlong, unfinished = False, len(chunk) - chunk.rfind(b"\n") - 1
    if held.endswith(b"\0"):
        del held[held.rfind(b"\n") + 1 :]
    if held:
        check_encoding(bytes(held), warn)
        yield LineBlock(bytes(held), line, line == 1 and span.end is None)


def has_more_rows(path: Path, most: int) -> bool:
    """Whether a file has more than `most` lines that are not empty."""
    for block in read_blocks(path, lambda _: None):
        filled = (line for line in io.BytesIO(block.data) if line.strip())
        most -= len(list(islice(filled, most + 1)))
        if most < 0:
            return True
    return False


def split_spans(path: Path, size: int, quoted: bool) -> Iterator[Span]:
    """Cut a file at line ends into spans of about `size` bytes, outside quotes if `quoted`."""
    start, line, lines, quotes = 0, 1, 0, 0
    with path.open("rb") as stream:
        while chunk := stream.read(min(size, BLOCK_BYTES)) + stream.readline(BLOCK_BYTES):
            if chunk.endswith(b"\r") and stream.peek(1).startswith(b"\n"):
                chunk += stream.read(1)
            lines += count_bytes(unify_line_ends(chunk), b"\n")
            quotes += count_bytes(chunk, b'"') if quoted else 0
            if stream.tell() - start >= size and chunk.endswith(b"\n") and quotes % 2 == 0:
                yield Span(start, stream.tell(), line)
                start, line, lines = stream.tell(), line + lines, 0
        if stream.tell() > start:
            yield Span(start, None, line)
