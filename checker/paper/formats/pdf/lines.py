"""The lines of a PDF's pages, each split into fields where the gaps are wide."""

import ctypes
import math
import re
import threading
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from statistics import median

import pypdfium2
from pypdfium2 import raw as pdfium

from checker.errors import CheckError
from checker.paper import limits
from checker.paper.document import Region
from checker.paper.tables.aligned import Field
from checker.paper.text.sources import Sources
from checker.paper.text.traced import SUPERSCRIPTS, Text, join
from checker.patterns import regex

# PDFium must not be entered by two threads at once.
PDFIUM = threading.Lock()
# PDFium's mark for a hyphen that breaks a word at the end of a line.
BROKEN_WORD = "\x02"
_WORD = regex(r"[^\s\x02]+\x02?")
_MAY_BE_RAISED = regex(r"(?<=[0-9])[−-]?[0-9]")
# Both as shares of the height of the type.
_COLUMN_GAP = 0.85
_RAISED = 0.2


@dataclass(slots=True)
class Line:
    fields: list[Field]
    baseline: float
    height: float
    page: int
    # The angle of the text. Positions are those on the page turned back by it.
    turn: int

    @property
    def text(self) -> Text:
        return join((field.text for field in self.fields), " ")


def read_pages(path: Path, sources: Sources) -> list[list[Line]]:
    name = sources.name_of(path)
    try:
        if path.stat().st_size > limits.PDF_BYTES:
            raise CheckError(
                f"{name} is larger than {limits.PDF_BYTES // 10**6} MB. Check its source instead."
            )
        with PDFIUM, closing(pypdfium2.PdfDocument(path)) as document:
            if len(document) > limits.PDF_PAGES:
                raise CheckError(
                    f"{name} has more than {limits.PDF_PAGES} pages. Check its source instead."
                )
            return [_read_page(document, number, name, sources) for number in range(len(document))]
    except (pypdfium2.PdfiumError, OSError) as error:
        raise CheckError(
            f"{name} cannot be opened as a PDF: it is damaged, unreadable or needs a password. "
            "Export it again, or add its LaTeX or Markdown source."
        ) from error


def _read_page(
    document: pypdfium2.PdfDocument, number: int, name: str, sources: Sources
) -> list[Line]:
    with closing(document[number]) as page, closing(page.get_textpage()) as textpage:
        string = page_text(textpage)
        source = sources.add(name, string, size=len(string), page=number + 1)
        text = Text.copied(source.text, source.base)
        words = (_word(textpage, text, match, number + 1) for match in _WORD.finditer(source.text))
        return _gather(_in_reading_order([word for word in words if word]))


def page_text(textpage: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's, so that an offset is also its index."""
    count = min(textpage.count_chars(), limits.SOURCE_BYTES + 1)
    codes = map(partial(pdfium.FPDFText_GetUnicode, textpage.raw), range(count))
    return "".join(map(_character, codes))


@lru_cache(maxsize=1024)
def _character(code: int) -> str:
    if code == 0xFFFE:
        return BROKEN_WORD
    is_control = code < 32 and chr(code) not in "\r\n\t" + BROKEN_WORD
    return "\ufffd" if is_control or 0xD800 <= code < 0xE000 or code > 0x10FFFF else chr(code)


def turn_of(matrix: pdfium.FS_MATRIX) -> int | None:
    """The angle at which text runs. Text that runs diagonally is a watermark, and has none."""
    along, across = sorted([abs(matrix.a), abs(matrix.b)], reverse=True)
    if across > 0.1 * along:
        return None
    return round(math.degrees(math.atan2(matrix.b, matrix.a)) / 90) * 90 % 360


def _turned(x: float, y: float, turn: int) -> tuple[float, float]:
    """A point as it lies once the page is turned so that such text runs from left to right."""
    return ((x, y), (y, -x), (-x, -y), (-y, x))[turn // 90]


def region_of(lines: list[Line]) -> Region | None:
    """The box around lines, if they stand on one page."""
    first = lines[0]
    if any(line.page != first.page for line in lines):
        return None
    along = [edge for line in lines for field in line.fields for edge in (field.left, field.right)]
    across = [line.baseline + share * line.height for line in lines for share in (-0.5, 1.1)]
    corners = [_turned(end(along), end(across), -first.turn % 360) for end in (min, max)]
    (left, right), (bottom, top) = (
        sorted(round(n, 1) for n in axis) for axis in zip(*corners, strict=True)
    )
    return Region(first.page, left, bottom, right, top, first.turn)


def _baseline(textpage: pypdfium2.PdfTextPage, index: int, turn: int) -> float:
    x, y = ctypes.c_double(), ctypes.c_double()
    pdfium.FPDFText_GetCharOrigin(textpage.raw, index, x, y)
    return _turned(x.value, y.value, turn)[1]


def _word(
    textpage: pypdfium2.PdfTextPage, text: Text, match: re.Match[str], page: int
) -> Line | None:
    start, end = match.span()
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(textpage.raw, start, matrix)
    turn = turn_of(matrix)
    if turn is None:
        return None
    boxes = [textpage.get_charbox(index, loose=True) for index in (start, end - 1)]
    along, across = zip(
        *(_turned(box[n], box[n + 1], turn) for box in boxes for n in (0, 2)), strict=True
    )
    word, height = text[start:end], max(abs(across[1] - across[0]), 1.0)
    # An exponent or a footnote mark must not run into the digits before it.
    for digit in _MAY_BE_RAISED.finditer(word.string[:40]):
        at = digit.start()
        rise = _baseline(textpage, start + at, turn) - _baseline(textpage, start + at - 1, turn)
        if rise > _RAISED * height:
            word = Text(word.string[:at] + word.string[at:].translate(SUPERSCRIPTS), word.origins)
            break
    field = Field(word, min(along), max(along))
    return Line([field], _baseline(textpage, start, turn), height, page, turn)


def _in_reading_order(words: list[Line]) -> list[Line]:
    """PDFium orders text as if it were upright, so turned text is sorted again, line by line."""
    ordered = [word for word in words if not word.turn]
    for turn in (90, 180, 270):
        rows: list[list[Line]] = []
        for word in sorted((w for w in words if w.turn == turn), key=lambda w: -w.baseline):
            if not rows or rows[-1][0].baseline - word.baseline > 0.6 * word.height:
                rows.append([])
            rows[-1].append(word)
        ordered += [word for row in rows for word in sorted(row, key=lambda w: w.fields[0].left)]
    return ordered


def _gather(words: list[Line]) -> list[Line]:
    rows: list[list[Line]] = []
    for word in words:
        if rows and _continues(rows[-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [_line(row) for row in rows]


def _continues(row: list[Line], word: Line) -> bool:
    level = abs(word.baseline - row[0].baseline) < 0.7 * max(word.height, row[0].height)
    return (
        level
        and word.turn == row[0].turn
        and word.fields[0].left > row[-1].fields[0].left - word.height
    )


def _line(words: list[Line]) -> Line:
    height = median(word.height for word in words)
    runs: list[list[Field]] = []
    for word in (word.fields[0] for word in words):
        if runs and word.left - runs[-1][-1].right < _COLUMN_GAP * height:
            runs[-1].append(word)
        else:
            runs.append([word])
    fields = [Field(join((w.text for w in run), " "), run[0].left, run[-1].right) for run in runs]
    return Line(
        fields, median(word.baseline for word in words), height, words[0].page, words[0].turn
    )
