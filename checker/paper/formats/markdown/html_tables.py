"""Reads an HTML table, whose closing tags may be missing."""

import re
from collections.abc import Callable

from checker.paper import limits
from checker.paper.text.drafts import Draft, DraftCell, DraftRow
from checker.paper.text.traced import Text
from checker.patterns import regex

_TAG = regex(
    r"(?i)<(?P<closing>/?)(?P<name>t[rdh]|thead|tbody|tfoot|table|caption)\b(?P<rest>[^<>]*+)>"
)


def read_html_table(markup: Text, plain: Callable[[Text], Text]) -> Draft:
    table = Draft("table")
    tags = list(_TAG.finditer(markup.string))
    in_head, new_row, new_body = False, True, False
    for tag, following in zip(tags, [*tags[1:], None], strict=False):
        name, opens = tag["name"].lower(), not tag["closing"]
        content = markup[tag.end() : following.start() if following else None]
        if name in ("td", "th") and opens:
            if new_row:
                table.rows.append(DraftRow([], ruled=new_body, header=True))
                new_row = new_body = False
            spans = _span("colspan", tag["rest"]), _span("rowspan", tag["rest"])
            table.rows[-1].cells.append(cell := DraftCell(plain(content), *spans))
            table.rows[-1].header &= in_head or name == "th" or not cell.text
        elif name == "caption" and opens:
            table.text = plain(content)
        elif name not in ("td", "th"):
            new_row = True
            if name != "tr":
                in_head, new_body = name == "thead" and opens, True
    _fill_under_spans(table.rows)
    return table


def _span(name: str, attributes: str) -> int:
    match = re.search(rf"(?i){name} ?= ?[\"']?([0-9]{{1,6}})", attributes)
    return max(1, int(match[1])) if match else 1


def _fill_under_spans(rows: list[DraftRow]) -> None:
    """HTML leaves out the cells under a row span; put empty ones there, as LaTeX has."""
    covered_until: dict[int, int] = {}
    for number, row in enumerate(rows):
        cells, column = [], 0
        for cell in row.cells:
            while covered_until.get(column, 0) > number:
                cells.append(DraftCell(Text()))
                column += 1
            cells.append(cell)
            end = column + cell.column_span
            for covered in range(column, min(end, limits.TABLE_COLUMNS)):
                covered_until[covered] = number + cell.row_span
            column = end
        row.cells = cells
