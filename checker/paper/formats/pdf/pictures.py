"""A table of a PDF as it is printed."""

import io
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw
from pypdfium2 import raw as pdfium

from checker.errors import CheckError
from checker.paper.document import Block, Region
from checker.paper.formats.pdf.lines import PDFIUM, page_text, turn_of
from checker.patterns import regex

_MARGIN = 4
_SCALE = 2.5
_MOST_PIXELS = 3000
_WORD = regex(r"[^\s\x02]+")
Box = tuple[float, float, float, float]


def table_picture(path: Path, table: Block, redact: Callable[[str], str] = str) -> bytes:
    """An upright PNG of the table's region.

    A word is blanked unless it is in the table's text and survives `redact`. Watermarks, images
    and annotations are no part of the text, and are left out.
    """
    region = table.region
    if region is None:
        raise CheckError("This table is not from one page of a PDF, so it has no picture.")
    try:
        with (
            PDFIUM,
            closing(pypdfium2.PdfDocument(path)) as document,
            closing(document[region.page - 1]) as page,
        ):
            blanks = list(_other_words(page, _shown_words(table, redact)))
            picture = _render(page, region, blanks)
    except (pypdfium2.PdfiumError, OSError) as error:
        raise CheckError("The PDF cannot be opened any more.") from error
    saved = io.BytesIO()
    picture.rotate(-region.turn, expand=True).save(saved, "PNG")
    return saved.getvalue()


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).replace("−", "-").strip("\x02")


def _shown_words(table: Block, redact: Callable[[str], str]) -> set[str]:
    texts = [cell.text for row in table.rows for cell in row]
    printed = Counter(word for text in texts for word in text.split())
    kept = Counter(word for text in texts for word in redact(text).split())
    return {_plain(word) for word in printed if kept[word] >= printed[word]}


def _other_words(page: pypdfium2.PdfPage, shown: set[str]) -> Iterator[Box]:
    matrix = pdfium.FS_MATRIX()
    with closing(page.get_textpage()) as textpage:
        for word in _WORD.finditer(page_text(textpage)):
            pdfium.FPDFText_GetMatrix(textpage.raw, word.start(), matrix)
            if _plain(word[0]) in shown:
                continue
            if turn_of(matrix) is None:
                # Blanking a watermark would blank the cells under it.
                for index in range(*word.span()):
                    text = pdfium.FPDFText_GetTextObject(textpage.raw, index)
                    pdfium.FPDFTextObj_SetTextRenderMode(text, pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
            else:
                boxes = map(textpage.get_charbox, range(*word.span()))
                lefts, bottoms, rights, tops = zip(*boxes, strict=True)
                yield min(lefts), min(bottoms), max(rights), max(tops)


def _render(page: pypdfium2.PdfPage, region: Region, blanks: list[Box]) -> Image.Image:
    for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE], max_depth=15):
        image.set_matrix(pypdfium2.PdfMatrix(0, 0, 0, 0, 0, 0))
    page.set_rotation(0)
    page_left, page_bottom, page_right, page_top = page.get_bbox()
    left, right = max(region.left - _MARGIN, page_left), min(region.right + _MARGIN, page_right)
    bottom, top = max(region.bottom - _MARGIN, page_bottom), min(region.top + _MARGIN, page_top)
    if min(right - left, top - bottom) < _MARGIN:
        raise CheckError("This table lies outside its page, so it has no picture.")
    scale = min(_SCALE, _MOST_PIXELS / max(right - left, top - bottom))
    crop = left - page_left, bottom - page_bottom, page_right - right, page_top - top
    with closing(page.render(scale, crop=crop, draw_annots=False, may_draw_forms=False)) as bitmap:
        picture: Image.Image = bitmap.to_pil().convert("RGB")
    pen = ImageDraw.Draw(picture)
    for x0, y0, x1, y1 in blanks:
        corners = (x0 - left, top - y1), (x1 - left, top - y0)
        (a, b), (c, d) = ((x * scale, y * scale) for x, y in corners)
        pen.rectangle((a - 2, b - 2, c + 2, d + 2), fill="white")
    return picture
