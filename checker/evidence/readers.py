"""Reads a surveyed file with the reader for its format."""

import csv
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from checker.evidence.batches import Batch, Warn
from checker.evidence.files import Format, SurveyedFile
from checker.evidence.formats.arrays import read_npy, read_npz
from checker.evidence.formats.csv_tables import read_table
from checker.evidence.formats.documents import read_json, read_yaml
from checker.evidence.formats.jsonl import read_jsonl
from checker.evidence.formats.logs import read_log
from checker.evidence.formats.transcripts import output_blocks, read_transcript
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import WHOLE, Span, decode, is_packed, read_blocks, split_spans
from checker.evidence.text.passages import clean

_READERS: dict[Format, Callable[[Path, str, Warn, Span], Iterator[Batch]]] = {
    "json": read_json,
    "jsonl": read_jsonl,
    "csv": read_table,
    "log": read_log,
    "yaml": read_yaml,
    "npy": read_npy,
    "npz": read_npz,
    "transcript": read_transcript,
}
# zipfile raises RuntimeError for an encrypted member and for an unknown compression.
FAILURES = (
    UnreadableError,
    OSError,
    EOFError,
    RuntimeError,
    zlib.error,
    zipfile.BadZipFile,
    csv.Error,
)


def explain(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def read_batches(
    folder: Path, file: SurveyedFile, warn: Warn | None = None, span: Span = WHOLE
) -> Iterator[Batch]:
    """The entries of a file or a span of it. Whatever cannot be read is reported to `warn`."""

    reported = set()

    def report(problem: str) -> None:
        if warn and problem not in reported:
            reported.add(problem)
            warn(f"{file.path}: {problem}.")

    started = False
    try:
        for batch in _READERS.get(file.format, read_log)(
            folder / file.path, file.path, report, span
        ):
            started = True
            if len(batch):
                yield batch
    except FAILURES as error:
        report(f"{'only partly read' if started else 'not read'}: {explain(error)}")


def read_lines(folder: Path, file: SurveyedFile) -> Iterator[str]:
    """A text file as its locators count it: unpacked, uncoloured, a transcript's output only."""
    read = output_blocks if file.format == "transcript" else read_blocks
    try:
        for block in read(folder / file.path, lambda _: None):
            yield from decode(clean(block.data)).removesuffix("\n").split("\n")
    except FAILURES as error:
        yield f"[The rest cannot be read: {explain(error)}.]"


def spans(folder: Path, file: SurveyedFile, size: int) -> Iterator[Span]:
    """Parts of a file, of about `size` bytes, that can be read apart from each other."""
    if file.size <= size or file.format not in ("jsonl", "csv", "log") or is_packed(file.path):
        yield WHOLE
        return
    try:
        yield from split_spans(folder / file.path, size, quoted=file.format == "csv")
    except OSError:
        yield WHOLE  # Reading it will fail too, and say why.
