"""Reads a surveyed file with the reader for its format."""

import csv
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from checker.evidence.batches import Batch, Warn
from checker.evidence.files import Format, SurveyedFile
from checker.evidence.formats.transcripts import output_blocks
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import WHOLE, Span, decode, is_packed, read_blocks, split_spans
from checker.evidence.text.terminal import clean

Reader = Callable[[Path, str, Warn, Span], Iterator[Batch]]

# Each is imported when a file needs it.
_READERS: dict[Format, str] = {
    "json": "formats.trees.json_documents:read_json",
    "jsonl": "formats.trees.jsonl:read_jsonl",
    "csv": "formats.tables.delimited:read_table",
    "log": "formats.logs:read_log",
    "yaml": "formats.trees.yaml_documents:read_yaml",
    "npy": "formats.arrays:read_npy",
    "npz": "formats.arrays:read_npz",
    "transcript": "formats.transcripts:read_transcript",
    "parquet": "formats.trees.parquet:read_parquet",
    "excel": "formats.tables.excel:read_excel",
    "mlflow": "trackers.mlflow_files:read_mlflow_file",
    "database": "trackers.databases:read_database",
    "tensorboard": "trackers.tensorboard:read_events",
    "inspect": "trackers.inspect_logs:read_inspect_log",
}
_AS_LINES: dict[Format, str] = {
    "parquet": "formats.trees.parquet:parquet_lines",
    "excel": "formats.tables.excel:excel_lines",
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


@cache
def _load(name: str) -> Any:
    return resolve_name(f"checker.evidence.{name}")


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

    read: Reader = _load(_READERS.get(file.format, _READERS["log"]))
    started = False
    try:
        for batch in read(folder / file.path, file.path, report, span):
            started = True
            if len(batch):
                yield batch
    except FAILURES as error:
        report(f"{'only partly read' if started else 'not read'}: {explain(error)}")


def read_lines(folder: Path, file: SurveyedFile) -> Iterator[str]:
    """A file as its records count it: unpacked, uncoloured, a transcript's output only."""
    read = output_blocks if file.format == "transcript" else read_blocks
    try:
        if file.format in _AS_LINES:
            yield from _load(_AS_LINES[file.format])(folder / file.path)
            return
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
