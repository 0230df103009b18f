"""Works out headings, paragraphs and tables from where the lines of a PDF stand."""

import re
from collections import Counter
from itertools import pairwise

from checker.paper.formats.headings import plain_heading_level
from checker.paper.formats.pdf.lines import BROKEN_WORD, Line, region_of
from checker.paper.tables.aligned import aligned_table, has_values
from checker.paper.tables.captions import CAPTION, attach_captions
from checker.paper.text.drafts import Draft
from checker.paper.text.traced import join
from checker.patterns import regex

_BREAK = regex(rf"(?<=[a-z]){BROKEN_WORD} (?=[a-z])")
_HYPHEN = regex(rf"{BROKEN_WORD} ?")
_BULLET = regex(r"[•◦▪] ?")
_TWO_LETTERS = regex(r"[^\W\d]{2}")
_EDGE_LINES = 5
_FRONT_LINES = 30


def lay_out(pages: list[list[Line]]) -> list[Draft]:
    pages = _without_running_lines([_without_line_numbers(page) for page in pages])
    drafts, first = _front_matter(pages[0])
    lines = [line for page in (first, *pages[1:]) for line in page]
    paragraph: list[Line] = []
    place = 0
    while place < len(lines):
        end = _table_end(lines, place)
        is_table = _is_table(lines[place:end])
        level = _heading_level(lines[place], paragraph)
        if paragraph and (is_table or level or _breaks(paragraph, lines[place])):
            drafts.append(_paragraph(paragraph))
            paragraph = []
        if is_table:
            drafts.append(aligned_table([line.fields for line in lines[place:end]]))
            drafts[-1].region = region_of(lines[place:end])
        elif level:
            drafts.append(Draft("heading", lines[place].text, level))
            end = place + 1
        else:
            paragraph += lines[place:end]
        place = end
    return attach_captions([*drafts, _paragraph(paragraph)])


def _heading_level(line: Line, paragraph: list[Line]) -> int:
    """A line in the middle of a sentence is no heading, whatever it begins with."""
    runs_on = paragraph and paragraph[-1].baseline > line.baseline and not _breaks(paragraph, line)
    if runs_on and not paragraph[-1].text.string.endswith("."):
        return 0
    if len(line.fields) == 2 and re.fullmatch("[A-H]", line.fields[0].text.string):
        return int(line.fields[1].text.string[0].isupper())
    return plain_heading_level(line.text.string)


def _without_line_numbers(page: list[Line]) -> list[Line]:
    """Drafts for review number their lines in the margin."""
    firsts = [line.fields[0].text.string for line in page]
    numbers = [int(first) for first in firsts if re.fullmatch("[0-9]{1,4}", first)]
    if sum(b == a + 1 for a, b in pairwise(numbers)) < max(15, len(page) // 2):
        return page
    for line, first in zip(page, firsts, strict=True):
        del line.fields[: first.isdigit()]
    return [line for line in page if line.fields]


def _without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """Without page numbers, and what most pages repeat: headers, footers and watermarks."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"(?<![\d.])\d+(?![\d.])", "0", line.text.string), round(line.baseline / 4)

    edges = [page[:_EDGE_LINES] + page[-_EDGE_LINES:] for page in pages]
    seen = Counter(each for edge in edges for each in set(map(key, edge)))
    running = {each for each, count in seen.items() if count > max(1, len(pages) // 2)}
    return [
        [line for line in page if key(line) not in running or has_values(line.fields)]
        for page in pages
    ]


def _front_matter(page: list[Line]) -> tuple[list[Draft], list[Line]]:
    """The largest type before the abstract is the title, and the rest there names the authors."""
    starts = (line.text.string.lower().replace(" ", "") for line in page[:_FRONT_LINES])
    end = next((n for n, start in enumerate(starts) if start.startswith("abstract")), 0)
    front = page[: end or _FRONT_LINES]
    heights = [line.height for line in front]
    if not front or (not end and max(heights) < 1.2 * min(heights)):
        return [], page
    large = [n for n, line in enumerate(front) if line.height > 0.9 * max(heights)]
    title = [n for place, n in enumerate(large) if n == large[0] + place]
    if not end and (title[0] or plain_heading_level(front[0].text.string)):
        return [], page
    credits = [line.text for n, line in enumerate(page[:end]) if n not in title]
    drafts = [Draft("title", _paragraph([front[n] for n in title]).text)]
    drafts += [Draft("paragraph", text, identifying=True) for text in credits]
    return drafts, page[end or len(title) :]


def _table_end(lines: list[Line], start: int) -> int:
    """Where a run of lines with columns ends. A short line between two of them names a group."""
    end = start + 1
    if len(lines[start].fields) == 1 or CAPTION.match(lines[start].text.string):
        return end
    while (
        end < len(lines)
        and lines[end].turn == lines[start].turn
        and abs(lines[end - 1].baseline - lines[end].baseline) < 6 * lines[end].height
    ):
        text = lines[end].text.string
        if CAPTION.match(text) or (plain_heading_level(text) and len(lines[end].fields) < 3):
            break
        leads_on = end + 1 < len(lines) and has_values(lines[end + 1].fields)
        if len(lines[end].fields) == 1 and not (leads_on and len(text) < 50):
            break
        end += 1
    return end


def _is_table(lines: list[Line]) -> bool:
    worded = any(_TWO_LETTERS.search(line.text.string) for line in lines[:2])
    headed = worded and not plain_heading_level(lines[0].text.string) and len(lines) > 1
    return headed and any(has_values(line.fields) for line in lines[1:])


def _breaks(paragraph: list[Line], line: Line) -> bool:
    last, text = paragraph[-1], line.text.string
    before = last.text.string
    if before.endswith(BROKEN_WORD):
        return False
    drop = last.baseline - line.baseline
    spacing = paragraph[-2].baseline - last.baseline if len(paragraph) > 1 else 0
    set_apart = drop > 1.25 * max(spacing, 1.25 * line.height)
    finished = before.endswith((".", ":"))
    short = last.fields[-1].right < line.fields[-1].right - 3 * line.height
    starts = _BULLET.match(text) or (CAPTION.match(text) and (finished or short or drop < 0))
    in_figure = bool(_TWO_LETTERS.search(text)) != bool(_TWO_LETTERS.search(before)) and not (
        text.endswith((".", ",")) or 0 < drop < 1.5 * line.height
    )
    return bool(set_apart or starts or in_figure or (finished and (short or drop < 0)))


def _paragraph(lines: list[Line]) -> Draft:
    text = join((line.text for line in lines), " ").sub(_BREAK, "").sub(_HYPHEN, "-")
    if bullet := _BULLET.match(text.string):
        return Draft("item", text[bullet.end() :])
    # Numbers with no word near them are the ticks of a plot.
    return Draft("paragraph", text, claims=bool(_TWO_LETTERS.search(text.string)))
