"""Splits the body of a tabular or longtable into rows and cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from checker.paper import limits
from checker.paper.drafts import DraftCell, DraftRow
from checker.paper.latex.inline import skip_row_spacing
from checker.paper.latex.tokens import Token
from checker.paper.latex.tree import Cursor, Group, Node, command_name, is_sign, source_of
from checker.paper.latex.vocabulary import SILENT, TABULARS
from checker.paper.text import Text, join

_FULL_RULES = frozenset(["midrule", "hline", "Xhline", "specialrule", "hdashline"])
_ROW_ENDS = frozenset(["\\", "tabularnewline", "cr"])
_SPAN_OPTION = re.compile(r"\b([rc]) ?= ?([1-9][0-9]{0,2})")
_PART_ENDS = frozenset(["endfirsthead", "endhead", "endfoot", "endlastfoot"])


@dataclass(slots=True)
class _Row:
    cells: list[list[Node]] = field(default_factory=lambda: [[]])
    ruled: bool = False


def read_rows(table: Group, text_of: Callable[[list[Node]], Text]) -> list[DraftRow]:
    cursor = Cursor(table.nodes)
    cursor.skip(TABULARS[table.name])
    joints = _joints(cursor.argument())
    rows: list[DraftRow] = []
    ruled = False
    for row in _printed_rows(_split(cursor)):
        ruled |= row.ruled
        cells = [_read_cell(nodes, text_of) for nodes in row.cells]
        cells = _join_cells(_uncovered(cells) if "tblr" in table.name else cells, joints)
        if any(cell.text for cell in cells):
            rows.append(DraftRow(cells, ruled))
            ruled = False
    return rows


def _split(cursor: Cursor) -> dict[str, list[_Row]]:
    """The rows of each part of a longtable, by the command that ends it; the body is ""."""
    parts, rows = {}, [_Row()]
    while cursor:
        node = cursor.pop()
        name = command_name(node)
        if is_sign(node, "&"):
            rows[-1].cells.append([])
        elif name in _ROW_ENDS:
            skip_row_spacing(cursor)
            rows.append(_Row())
        elif name in _FULL_RULES:
            cursor.skip(SILENT.get(name, ""))
            if len(rows[-1].cells) > 1:
                rows.append(_Row())  # The \\ before the rule was forgotten.
            rows[-1].ruled = True
        elif name in _PART_ENDS:
            parts[name], rows = rows, [_Row()]
        else:
            rows[-1].cells[-1].append(node)
    return parts | {"": rows}


def _printed_rows(parts: dict[str, list[_Row]]) -> list[_Row]:
    """A longtable as if it fitted one page: one head, and no "continued" lines."""
    head = parts.get("endfirsthead", parts.get("endhead", []))
    if "endhead" in parts and not any(len(row.cells) > 1 for row in head):
        head = head + [row for row in parts["endhead"] if len(row.cells) > 1]
    return head + parts[""] + parts.get("endlastfoot", [])


def _read_cell(nodes: list[Node], text_of: Callable[[list[Node]], Text]) -> DraftCell:
    cell = DraftCell(text_of(nodes))
    _read_spans(nodes, cell)
    return cell


def _read_spans(nodes: list[Node], cell: DraftCell) -> None:
    cursor = Cursor(nodes)
    while cursor:
        node = cursor.pop()
        name = command_name(node)
        if isinstance(node, Group) and not node.name:
            _read_spans(node.nodes, cell)
        elif name == "multicolumn":
            cell.column_span = max(1, min(_count(cursor), limits.TABLE_COLUMNS + 1))
        elif name in ("multirow", "multirowcell"):
            cursor.optional()
            cell.row_span = _count(cursor) or 1
        elif name == "SetCell":
            spans = dict(_SPAN_OPTION.findall(source_of(cursor.optional() or [])))
            cell.row_span, cell.column_span = int(spans.get("r", 1)), int(spans.get("c", 1))


def _uncovered(cells: list[DraftCell]) -> list[DraftCell]:
    """In tabularray, the cells under a span are written out too."""
    kept, column = [], 0
    while column < len(cells):
        kept.append(cells[column])
        column += cells[column].column_span
    return kept


def _count(cursor: Cursor) -> int:
    match = re.match(r"\s*(-?[0-9]{1,6})", source_of(cursor.argument()))
    return int(match[1]) if match else 1


def _joints(specification: list[Node]) -> dict[int, str]:
    r"""The columns that continue the one before, as in r@{$\pm$}l and r@{.}l, and the sign."""
    joints, column = {}, 0
    cursor = Cursor(specification)
    while cursor and column < limits.TABLE_COLUMNS:
        node = cursor.pop()
        if is_sign(node, "@"):
            between = source_of(cursor.argument())
            if "\\pm" in between or between == ".":
                joints[column] = "." if between == "." else " ± "
        elif is_sign(node, "*"):
            times, inner = _count(cursor), cursor.argument()
            width = len(
                re.findall("[A-Za-z]", re.sub(r"\{.*\}|\[.*\]", "", source_of(inner)[:200]))
            )
            for _ in range(min(times, limits.TABLE_COLUMNS)):
                if not any(is_sign(each, "*") for each in inner):
                    joints |= {column + at: sign for at, sign in _joints(inner).items()}
                column += width
        elif isinstance(node, Token) and node.kind == "word":
            column += len(node.text)
            cursor.optional()
    return joints


def _join_cells(cells: list[DraftCell], joints: dict[int, str]) -> list[DraftCell]:
    joined: list[DraftCell] = []
    column = 0
    for cell in cells:
        if joined and column in joints and cell.text.string[:1].isdigit():
            joined[-1].text = join([joined[-1].text, cell.text], joints[column])
            joined[-1].column_span += cell.column_span
        else:
            joined.append(cell)
        column += cell.column_span
    return joined
