"""PDF, for a submission that has no source."""

from pathlib import Path

from checker.errors import CheckError
from checker.paper.formats.pdf.layout import lay_out
from checker.paper.formats.pdf.lines import read_pages
from checker.paper.text.drafts import Draft
from checker.paper.text.sources import Sources


def read_pdf(path: Path, sources: Sources) -> list[Draft]:
    pages, name = read_pages(path, sources), sources.name_of(path)
    if not any(pages):
        raise CheckError(
            f"{name} holds no text; it may be a scan. Run OCR on it, or add the paper's source."
        )
    sources.warn(
        f"{name} is read as a PDF, so table labels are inferred from the layout and numbers in "
        "figures may be taken for claims. Its LaTeX or Markdown source gives better results."
    )
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        sources.warn(f"{name} has no text on page {', '.join(blank)}; pictures are not checked.")
    return lay_out(pages)
