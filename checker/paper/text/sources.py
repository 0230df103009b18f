"""The files of a paper, laid end to end so that one offset names a spot in any of them."""

import os
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice, starmap
from pathlib import Path

from checker.errors import CheckError
from checker.paper import limits
from checker.paper.claims import Position
from checker.patterns import regex

LINE_END = regex(r"\r\n?|\n")
# Digits of other scripts and widths, with their point and minus, and a raised decimal point.
_OTHER_DIGITS = regex(
    r"[^\D0-9]|(?<=\d)[．٫](?=\d)|－(?=\d)|(?<=\b0)·(?=\d)|(?<=\d)·(?=\d{1,2}\\?%)"
)


def _plain_digit(match: re.Match[str]) -> str:
    return "−" if match[0] == "－" else str(unicodedata.decimal(match[0], "."))


@dataclass(frozen=True, slots=True)
class Source:
    """One file, or one page of a PDF. `base` is the offset of its first character."""

    name: str
    text: str
    base: int
    line_starts: list[int]
    page: int | None = None


def is_file_inside(folder: Path, path: Path) -> bool:
    """Whether `path` is an ordinary file, no pipe or device, that lies in the resolved `folder`."""
    try:
        return path.is_file() and path.resolve().is_relative_to(folder)
    except (OSError, ValueError):
        return False


class Sources:
    """What has been read of one paper, and the warnings that came up."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sources: list[Source] = []
        # Each message, with the places that it is about.
        self._warnings: dict[str, dict[str, None]] = {}
        self._size = 0

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(source.name for source in self._sources))

    @property
    def warnings(self) -> tuple[str, ...]:
        shown = tuple(starmap(_worded, islice(self._warnings.items(), limits.WARNINGS)))
        more = len(self._warnings) - len(shown)
        return (*shown, f"The paper has {more} more warnings like these.") if more else shown

    def name_of(self, path: Path) -> str:
        path = Path(os.path.normpath(path))
        return (
            path.relative_to(self.folder).as_posix() if self.folder in path.parents else path.name
        )

    def read(self, path: Path) -> Source:
        name = self.name_of(path)
        try:
            with path.open("rb") as file:
                data = file.read(limits.SOURCE_BYTES + 1)
        except OSError as error:
            raise CheckError(
                f"{name} cannot be read ({error.strerror}). Check its permissions."
            ) from error
        source = self.add(name, data.decode("utf-8-sig", errors="replace"), size=len(data))
        if "\0" in source.text:
            raise CheckError(f"{name} is not UTF-8 text (it may be UTF-16). Save it as UTF-8.")
        if (spot := source.text.find("\ufffd")) >= 0:
            self.warn(
                "the file is not valid UTF-8, so signs such as ± and − may be lost. "
                "Save it as UTF-8.",
                source.base + spot,
            )
        return source

    def add(self, name: str, text: str, *, size: int, page: int | None = None) -> Source:
        base = self._size + len(self._sources)
        # A floor on each file's size bounds the number of files too.
        self._size += max(size, 1000)
        if self._size > limits.SOURCE_BYTES:
            raise CheckError(
                f"{name} takes the paper past the limit of {limits.SOURCE_BYTES // 10**6} MB of "
                "text. Remove embedded data from it, or name the real paper with --paper."
            )
        text = text if text.isascii() else _OTHER_DIGITS.sub(_plain_digit, text)
        line_starts = [0, *(match.end() for match in LINE_END.finditer(text))]
        self._sources.append(Source(name, text, base, line_starts, page))
        return self._sources[-1]

    def locate(self, start: int, end: int) -> Position:
        source = self._sources[bisect_right(self._sources, start, key=lambda s: s.base) - 1]
        start, end = start - source.base, min(end - source.base, len(source.text))
        line = bisect_right(source.line_starts, start)
        return Position(source.name, line, start, end, source.page)

    def describe(self, offset: int) -> str:
        position = self.locate(offset, offset)
        where = f"page {position.page}" if position.page else f"line {position.line}"
        return f"{position.file}, {where}"

    def warn(self, message: str, offset: int | None = None) -> None:
        places = self._warnings.setdefault(message, {})
        if offset is not None:
            places[self.describe(offset)] = None


def _worded(message: str, places: Collection[str]) -> str:
    if not places:
        return message
    first, *others = places
    if (more := len(others) - limits.WARNED_PLACES) > 0:
        others[-more:] = [f"{more:,} more"]
    return f"{first}: {message}" + f" The same at {'; '.join(others)}." * bool(others)
