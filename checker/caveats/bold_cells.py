"""Bold cells that are not the best of their column, where the caption says that they are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from checker.caveats.caveat import MOST_QUOTED, Caveat
from checker.paper import Claim, Paper
from checker.patterns import regex

_PROMISE = regex(
    r"(?i)\bbold\w*[^.]{0,60}\b(best|highest|lowest)|\b(best|highest|lowest)[^.]{0,80}\bbold"
)
# The best of something other than a column.
_QUALIFIED = regex(
    r"(?i)\b(?:rows?|among|exclud\w*|except|other than|significan\w*|within|top.(?:\d|two|three)"
    r"|(?:two|three) best|best (?:two|three)|trade.?off|overall|non-\w+)\b"
)
_YARDSTICK = regex(
    r"(?i)oracle|(?:upper|lower).bound|ceiling|ground.truth|reference|human|teacher|unpruned|dense"
    r"|original|retrain|\bfull\b|\bclean\b|\bfp(?:16|32)\b|†"
)
_LOWER = regex(r"(?i)\b(?:loss|error|r?mse|mae|perplexity|fid|latency)\b")
_HIGHER = regex(r"(?i)\b(?:acc|accuracy|f1|precision|recall|bleu|rouge|psnr|ssim|m?iou)\b")
_TURNED = regex(r"(?i)attack|forget|mia\b|gap|drop|diff|Δ|degrad|adversar")


@dataclass(frozen=True, slots=True)
class _Printed:
    claim: Claim
    row: int
    rows: tuple[str, ...]
    head: str
    bold: bool


def find_wrong_bold(paper: Paper) -> list[Caveat]:
    wrong = [pair for table in _promising_tables(paper) for pair in _beaten(table)]
    more = f" {len(wrong)} bold cells are like this." if len(wrong) > MOST_QUOTED else ""
    return [
        Caveat(
            "bold-not-best",
            f"A bold cell is not the best of its column, as the caption says it is.{more}",
            bold.claim.position.file,
            bold.claim.position.line,
            f"{bold.head}: {bold.claim.text} ({', '.join(bold.rows)}) is bold, "
            f"but {', '.join(better.rows)} has {better.claim.text}",
        )
        for bold, better in wrong[:MOST_QUOTED]
    ]


def _promising_tables(paper: Paper) -> Iterator[list[list[_Printed]]]:
    """The columns of each table whose caption says that bold is best."""
    for block in paper.blocks:
        sentences = re.split(r"(?<=\.) ", block.text) if block.rows else []
        if not any(_PROMISE.search(said) and not _QUALIFIED.search(said) for said in sentences):
            continue
        columns: dict[tuple[int, str], list[_Printed]] = defaultdict(list)
        for cell in (cell for row in block.rows for cell in row if cell.marks):
            claim = paper.claims[cell.marks[0].claim]
            if claim.table and claim.role == "result" and claim.notation.role == "value":
                head, rows = ", ".join(claim.table.column_labels), claim.table.row_labels
                columns[cell.column, head].append(_Printed(claim, cell.row, rows, head, cell.bold))
        yield list(columns.values())


def _beaten(columns: Sequence[Sequence[_Printed]]) -> list[tuple[_Printed, _Printed]]:
    rows: dict[int, list[_Printed]] = defaultdict(list)
    for cell in (cell for column in columns for cell in column):
        rows[cell.row].append(cell)
    # With the methods across the top, each row has its own bold cell.
    if sum(any(cell.bold for cell in row) for row in rows.values()) > max(2, 0.8 * len(rows)):
        return []
    found = []
    for column in columns:
        bold = [cell for cell in column if cell.bold]
        plain = [c for c in column if not c.bold and not _YARDSTICK.search(" ".join(c.rows))]
        if bold and plain and (pair := _beaten_in(bold, plain)):
            found.append(pair)
    return found


def _beaten_in(
    bold: Sequence[_Printed], plain: Sequence[_Printed]
) -> tuple[_Printed, _Printed] | None:
    """Where it is not clear which way is better, the bold cell must be beaten both ways."""
    pairs = []
    for sign in _directions(bold[0].head):
        best = max(bold, key=lambda cell: sign * cell.claim.value)
        # In a table of several groups of rows, the cell only has to win its own.
        peers = [cell for cell in plain if cell.rows[:-1] == best.rows[:-1]]
        better = max(peers, key=lambda cell: sign * cell.claim.value, default=best)
        if sign * better.claim.value <= sign * best.claim.value:
            return None
        pairs.append((best, better))
    return pairs[0]


def _directions(head: str) -> tuple[int, ...]:
    if ("↑" in head) != ("↓" in head):
        return (1,) if "↑" in head else (-1,)
    lower, higher = bool(_LOWER.search(head)), bool(_HIGHER.search(head))
    return (1, -1) if lower == higher or _TURNED.search(head) else (1,) if higher else (-1,)
