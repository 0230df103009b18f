"""Parquet files, read as the JSON Lines that they could have been."""

import json
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.formats.trees.jsonl import LinesBatch
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import Span, check_expansion

_VALUES_AT_A_TIME = 200_000


def check_installed() -> None:
    if not find_spec("pyarrow"):
        raise UnreadableError("Parquet needs an extra; install whichrun with [parquet]")


def _plain(column: Any) -> Any:
    """A column as JSON's types. Through text, 32 bits give 0.853 and not 0.8529999852."""
    import pyarrow as arrow

    kind = column.type
    if arrow.types.is_float32(kind) or arrow.types.is_decimal(kind):
        return column.cast(arrow.string()).cast(arrow.float64())
    return arrow.nulls(len(column)) if arrow.types.is_temporal(kind) else column


def _rows(path: Path) -> Iterator[tuple[list[dict[str, Any]], int]]:
    """Some rows at a time, with the number of rows in the file."""
    check_installed()
    import pyarrow as arrow
    from pyarrow import parquet

    try:
        with parquet.ParquetFile(path) as file:
            about = file.metadata
            groups = list(map(about.row_group, range(about.num_row_groups)))
            columns = (group.column(n) for group in groups for n in range(group.num_columns))
            values = sum(column.num_values for column in columns)
            limits.check_values(values)
            check_expansion(path.stat().st_size, sum(group.total_byte_size for group in groups))
            step = max(_VALUES_AT_A_TIME * about.num_rows // max(values, 1), 2 * limits.BULK_ROWS)
            for part in file.iter_batches(step, use_threads=False):
                plain = arrow.table(list(map(_plain, part.columns)), names=part.schema.names)
                yield plain.to_pylist(), about.num_rows
    except (arrow.ArrowException, ValueError, OverflowError) as error:
        raise UnreadableError("it is cut off, damaged or not a Parquet file") from error


def read_parquet(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    line = 1
    for rows, count in _rows(path):
        yield LinesBatch(file, rows, line, count > limits.BULK_ROWS, count / max(len(rows), 1))
        line += len(rows)


def parquet_lines(path: Path) -> Iterator[str]:
    for rows, _ in _rows(path):
        yield from (json.dumps(row, ensure_ascii=False, default=lambda _: "…") for row in rows)
