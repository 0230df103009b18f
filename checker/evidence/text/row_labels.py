"""Labels that a printed row leaves blank because they repeat the row above."""

import re

from checker.columns import BARS, NUMERIC, extents
from checker.evidence.formats.records import is_total

_BAR = re.compile(f"[{BARS}┆]")
_BLANK_CELLS = re.compile(rf"\s*[{BARS}](?:\s*[{BARS}┆])+")


def may_repeat(row: str) -> bool:
    return row.startswith("  ") or bool(_BLANK_CELLS.match(row))


def filled_in(row: str, above: str, header: str) -> str:
    """The row with the start of the row above in place of its blank cells."""
    if is_total(next(iter(_BAR.sub(" ", row).split()), "")):
        return row
    if blank := _BLANK_CELLS.match(row):
        bars, count = list(_BAR.finditer(above)), len(_BAR.findall(blank[0]))
        following = _BAR.split(row[blank.end() :])[0].strip()
        # A row with no label at all is sooner a total than a repeat.
        if len(bars) > count and not (NUMERIC.fullmatch(following) and not following.isdigit()):
            return above[: bars[count - 1].end()] + row[blank.end() :]
        return row
    indent = len(row) - len(row.lstrip())
    words, names = extents(r"\S+", above), extents(r"\S+", header)
    end_above = next((end for start, end in words if start == indent), None)
    if end_above is None or not above[:indent].strip():
        return row
    # Under "Linear SVM", a "KNN" that is aligned right also starts where a word above does.
    end = indent + len(row.split()[0])
    if end == end_above and not any(start == indent for start, _ in names):
        return row
    return above[:indent] + row[indent:]
