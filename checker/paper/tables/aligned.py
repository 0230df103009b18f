"""Tables drawn with bars or lined up with spaces, as in Markdown, program output and PDF."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from checker.columns import BARS, UNNAMED, align, between, nearest
from checker.paper import limits
from checker.paper.tables.grid import is_numeric
from checker.paper.text.drafts import Draft, DraftCell, DraftRow
from checker.paper.text.sources import LINE_END
from checker.paper.text.traced import Text, join
from checker.patterns import regex

_RULE = regex(r"[\s|:+\-=–—─-╿]*")
_BAR = regex(rf"(?<!\\)[{BARS}]")
# A bar inside code or a short formula, as in $|x|$, divides nothing.
_BAR_OR_SHIELD = regex(r"`[^`]{1,200}`|\$[^\s$][^$]{0,200}(?<!\s)\$(?!\d)|(?P<bar>(?<!\\)[|│┃║])")
_FIELD = regex(r"\S+(?:(?: (?!(?<=\d )[-+]?\d)| +(?=±)|(?<=±) +)\S+)*")
_CODE = regex(
    r"(?m)^[ \t]*+(?:def |import |from \S+ import |class \w|return |for \w+ in |\$ |python3? |pip )"
    r"|\w\(\w+=|^[ \t]*+[\w.]++ = [\w.]++\("
)


@dataclass(slots=True)
class Field:
    """A run of words with its horizontal extent, in characters or in points."""

    text: Text
    left: float
    right: float


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line)) and bool(line.strip(" \t|:"))


def has_bar(line: str) -> bool:
    return bool(_BAR.search(line))


def barred_table(lines: list[Text], plain: Callable[[Text], Text] = Text.tidy) -> Draft:
    rows: list[DraftRow] = []
    ruled, width = False, 0
    for line in lines:
        if is_rule(line.string) and (len(rows) < 2 or re.search("[-=─━═]{3}", line.string)):
            ruled = True
            continue
        cells = _split_at_bars(line.strip(), width)
        width = width or len(cells)
        if len(rows) == 1 and ruled:
            rows[0].header = True
        rows.append(DraftRow([DraftCell(plain(cell)) for cell in cells], ruled))
        ruled = False
    return Draft("table", rows=rows)


def delimited_table(text: Text, delimiter: str) -> Draft:
    """Lines of cells divided by commas or tabs, the first of them the header."""
    divider = re.compile(rf'"[^"]{{0,500}}"|({delimiter})')
    rows: list[DraftRow] = []
    for line in text.split(LINE_END):
        cuts = [match.start() for match in divider.finditer(line.string) if match[1]]
        if line.string.strip():
            cells = [DraftCell(cell.tidy()) for cell in _cut(line, cuts)]
            rows.append(DraftRow(cells, header=not rows))
    return Draft("table", rows=rows)


def _cut(line: Text, cuts: list[int]) -> list[Text]:
    return [line[start:end] for start, end in between(cuts, len(line.string))]


def _split_at_bars(line: Text, width: int) -> list[Text]:
    def split(bars: list[int]) -> list[Text]:
        cells = _cut(line, bars)
        return cells[not cells[0] : len(cells) - (not cells[-1])]

    cells = split([match.start() for match in _BAR.finditer(line.string)])
    if len(cells) == width:
        return cells
    return split([match.start() for match in _BAR_OR_SHIELD.finditer(line.string) if match["bar"]])


def has_values(fields: list[Field]) -> bool:
    return any(is_numeric(field.text.string) for field in fields[1:])


def aligned_table(lines: list[list[Field]]) -> Draft:
    """The fullest row sets the columns, and every field goes to those that it stands over."""
    model = max(lines, key=lambda fields: (len(fields), has_values(fields)))
    columns = [(field.left, field.right) for field in model[: limits.TABLE_COLUMNS + 1]]
    headers = next((n for n, fields in enumerate(lines) if has_values(fields)), 0)
    rows = []
    for number, fields in enumerate(lines):
        if len(fields) == len(model):
            rows.append(DraftRow([DraftCell(field.text) for field in fields]))
        elif (
            number < headers - 1
            and len(fields) < len(lines[number + 1])
            and fields[0].left > columns[0][1]
        ):
            rows.append(DraftRow(_spanning_cells(fields, columns)))
        else:
            placed: list[list[Text]] = [[] for _ in columns]
            for field in fields:
                placed[nearest(field.left, field.right, columns)].append(field.text)
            rows.append(DraftRow([DraftCell(join(texts, " ")) for texts in placed]))
    return Draft("table", rows=rows)


def _spanning_cells(fields: list[Field], columns: list[tuple[float, float]]) -> list[DraftCell]:
    extents = [(field.left, field.right) for field in fields]
    owners = groupby(nearest(left, right, extents) for left, right in columns[1:])
    return [DraftCell(Text()), *(DraftCell(fields[n].text, len(list(run))) for n, run in owners)]


def _fields(line: Text) -> list[Field]:
    return [Field(line.group(match), *match.span()) for match in _FIELD.finditer(line.string)]


def read_printout(text: Text, *, is_code: bool) -> list[Draft]:
    """A verbatim block. Code is shown and claims nothing; output is read as tables or lines."""
    if is_code or _CODE.search(text.string):
        return [Draft("formula", text.strip(), claims=False)]
    lines = [line for line in text.visible().split(LINE_END) if line.string.strip()]
    drafts: list[Draft] = []
    others: list[Text] = []
    for _, group in groupby(lines, lambda line: len(line.string)):
        run = list(group)
        if table := _data_frame(run):
            drafts += [*_read_lines(others), table]
            others = []
        else:
            others += run
    return drafts + _read_lines(others)


def _read_lines(lines: list[Text]) -> list[Draft]:
    drafts = []
    for shape, group in groupby((line for line in lines if not is_rule(line.string)), _shape):
        run = list(group)
        fields = [_fields(line) for line in run]
        if shape == "barred" and len(run) > 1:
            drafts.append(barred_table(run))
        elif shape == "aligned" and not has_values(fields[0]) and any(map(has_values, fields)):
            drafts.append(aligned_table(fields))
        else:
            drafts += [Draft("formula", line.tidy()) for line in run]
    return drafts


def _data_frame(lines: list[Text]) -> Draft | None:
    """pandas pads lines to one length, and may leave a single space between columns."""
    if len(lines) < 2 or len({len(line.string) for line in lines}) > 1:
        return None
    header, *body = lines
    if re.search("[:=]", header.string):
        return None
    if any(has_bar(line.string) or is_rule(line.string) for line in lines):
        return None
    rows = [align(header.string, line.string) for line in body]
    if not all(len(row) > 1 for row in rows):
        return None
    names = [name for _, name in max(rows, key=len) if name != UNNAMED]
    fields = [
        [Field(line[start:end].tidy(), start, end) for start, end in cells]
        for line, cells in zip(lines, [names, *([c for c, _ in r] for r in rows)], strict=True)
    ]
    if any(is_numeric(field.text.string) for field in fields[0]):
        return None
    measured = all(is_numeric(row[-1].text.string) for row in fields[1:])
    return aligned_table(fields) if measured else None


def _shape(line: Text) -> str:
    if re.search(r"[:=] *\d", line.string):
        return "line"
    return "barred" if has_bar(line.string) else "aligned" if len(_fields(line)) > 1 else "line"
