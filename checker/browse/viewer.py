"""A file as pages of numbered lines."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import jiter

from checker.browse.index import PAGE_LINES, Index, IndexedFile, has_lines
from checker.evidence import read_batches, read_lines
from checker.evidence.entries import KeyPath
from checker.evidence.limits import MIB

LAID_OUT_BYTES = 2 * MIB


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    pages: int
    lines: list[tuple[int, str]]
    # The line that was asked for.
    hit: int | None
    note: str = ""


def read_page(
    index: Index, folder: Path, file: IndexedFile, page: int | None, line: int | None
) -> Page:
    """A page by its number, or else the one that holds `line` as the index counts lines."""
    if has_lines(file.surveyed):
        number, pages, wanted = _window(file.lines, page, line)
        return Page(number, pages, [(at, index.line(file, at)) for at in wanted], line)
    if file.surveyed.format == "json" and (layout := _laid_out(folder, file)):
        path = _path_of_entry(folder, file, line)
        hit = next((at for at, (where, _) in enumerate(layout, 1) if where == path), None)
        number, pages, wanted = _window(len(layout), page, hit)
        return Page(number, pages, [(at, layout[at - 1][1]) for at in wanted], hit)
    number, pages, wanted = _window(file.end - file.start, page, line)
    lines = [(at, _entry_line(index, file.start + at - 1)) for at in wanted]
    return Page(number, pages, lines, line, "This file is shown as the list of its numbers.")


def _window(count: int, page: int | None, line: int | None) -> tuple[int, int, range]:
    pages = max(1, -(-count // PAGE_LINES))
    number = min(max(page or ((line or 1) - 1) // PAGE_LINES + 1, 1), pages)
    return number, pages, range((number - 1) * PAGE_LINES + 1, min(number * PAGE_LINES, count) + 1)


def _entry_line(index: Index, position: int) -> str:
    context = index.context_at(position)
    fields = "".join(f"  {name}={text}" for name, text in context.fields)
    return f"{' › '.join(context.keys)}  {float(index.values[position])!r}{fields}".strip()


def _laid_out(folder: Path, file: IndexedFile) -> list[tuple[KeyPath | None, str]]:
    """JSON with one value on each line, for programs often write it all on one."""
    if file.surveyed.size > LAID_OUT_BYTES:
        return []
    text = "\n".join(_up_to(read_lines(folder, file.surveyed), LAID_OUT_BYTES))
    try:
        document = jiter.from_json(text.encode(), allow_inf_nan=True)
    except ValueError:
        return []
    return list(_outline(document, (), ""))


def _up_to(lines: Iterable[str], size: int) -> Iterator[str]:
    for line in lines:
        if (size := size - len(line)) < 0:
            return
        yield line


def _outline(value: Any, path: KeyPath, label: str) -> Iterator[tuple[KeyPath | None, str]]:
    indent = "  " * len(path)
    if not value or not isinstance(value, dict | list):
        yield path, f"{indent}{label}{json.dumps(value, ensure_ascii=False)}"
        return
    is_object = isinstance(value, dict)
    yield None, f"{indent}{label}{'{' if is_object else '['}"
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        name = f"{json.dumps(key, ensure_ascii=False)}: " if is_object else ""
        yield from _outline(item, (*path, key), name)
    yield None, f"{indent}{'}' if is_object else ']'}"


def _path_of_entry(folder: Path, file: IndexedFile, count: int | None) -> KeyPath:
    if not count or not 0 < count <= file.end - file.start:
        return ()
    places = (
        (batch, at) for batch in read_batches(folder, file.surveyed) for at in range(len(batch))
    )
    return next((batch.locator(at).path for batch, at in islice(places, count - 1, None)), ())
