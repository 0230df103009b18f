"""Splits the body of a tabular or longtable into rows and cells."""

from collections.abc import Callable
from dataclasses import dataclass, field

from checker.paper import limits
from checker.paper.formats.latex.printing.columns import (
    Column,
    ColumnTypes,
    read_columns,
    read_count,
)
from checker.paper.formats.latex.printing.inline import skip_row_spacing
from checker.paper.formats.latex.tree import Cursor, Group, Node, command_name, is_sign, source_of
from checker.paper.formats.latex.vocabulary import SILENT, TABULARS
from checker.paper.text.drafts import DraftCell, DraftRow
from checker.paper.text.traced import Text, join
from checker.patterns import regex

_FULL_RULES = frozenset(["midrule", "hline", "Xhline", "specialrule", "hdashline"])
_ROW_ENDS = frozenset(["\\", "tabularnewline", "cr"])
_SPAN_OPTION = regex(r"\b([rc]) ?= ?([1-9][0-9]{0,2})")
_TABU_WIDTH = regex(r" ?(?:to|spread) ?[\d.]*\\?[a-z]+")
_BLANKS = ("space", "par")
_PART_ENDS = frozenset(["endfirsthead", "endhead", "endfoot", "endlastfoot"])


@dataclass(slots=True)
class _Row:
    cells: list[list[Node]] = field(default_factory=lambda: [[]])
    ruled: bool = False


def read_rows(
    table: Group, types: ColumnTypes, text_of: Callable[[list[Node]], Text]
) -> list[DraftRow]:
    cursor = Cursor(table.nodes)
    cursor.skip(TABULARS[table.name])
    cursor.skip_matching(_TABU_WIDTH)
    specification = cursor.argument()
    cursor.skip("o" * table.name.startswith("Nice"))
    columns = [] if "tblr" in table.name else read_columns(specification, types)
    rows: list[DraftRow] = []
    ruled = False
    for row in _printed_rows(_split(cursor)):
        ruled |= row.ruled
        cells = _read_row(row.cells, columns, types, text_of)
        cells = _uncovered(cells) if "tblr" in table.name else cells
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


def _read_spans(nodes: list[Node], cell: DraftCell) -> list[Node] | None:
    r"""Gives the cell's own column specification, if it is a \multicolumn."""
    cursor, found = Cursor(nodes), None
    while cursor:
        node = cursor.pop()
        name = command_name(node)
        if isinstance(node, Group) and not node.name:
            found = _read_spans(node.nodes, cell) or found
        elif name == "multicolumn":
            cell.column_span = max(1, min(read_count(cursor), limits.TABLE_COLUMNS + 1))
            found = cursor.argument()
        elif name in ("multirow", "multirowcell"):
            cursor.optional()
            cell.row_span = read_count(cursor) or 1
        elif name == "SetCell":
            spans = dict(_SPAN_OPTION.findall(source_of(cursor.optional() or [])))
            cell.row_span, cell.column_span = int(spans.get("r", 1)), int(spans.get("c", 1))
    return found


def _uncovered(cells: list[DraftCell]) -> list[DraftCell]:
    """In tabularray, the cells under a span are written out too."""
    kept, column = [], 0
    while column < len(cells):
        kept.append(cells[column])
        column += cells[column].column_span
    return kept


def _read_row(
    written: list[list[Node]],
    columns: list[Column],
    types: ColumnTypes,
    text_of: Callable[[list[Node]], Text],
) -> list[DraftCell]:
    """The cells as printed: within their column's prefix and suffix, unless it is hidden."""
    cells: list[DraftCell] = []
    place = 0
    for nodes in written:
        cell = DraftCell(Text())
        own = _read_spans(nodes, cell)
        covered = columns[place : place + cell.column_span]
        place += cell.column_span
        cell.column_span -= sum(column.hidden for column in covered)
        if not cell.column_span:
            continue
        column = covered[0] if covered and own is None else Column()
        if own and any(each.hidden for each in read_columns(own, types)):
            nodes = []
        # A lone "cell" may be only the rule that follows the last row.
        if len(written) > 1 and (column.prefix or column.suffix) and (inner := _stripped(nodes)):
            nodes = [*column.prefix, *inner, *column.suffix]
        cell.text = text_of(nodes)
        if cells and covered and covered[0].joint and cell.text.string[:1].isdigit():
            cells[-1].text = join([cells[-1].text, cell.text], covered[0].joint)
            cells[-1].column_span += cell.column_span
        else:
            cells.append(cell)
    return cells


def _stripped(nodes: list[Node]) -> list[Node]:
    filled = [n for n, node in enumerate(nodes) if getattr(node, "kind", "") not in _BLANKS]
    return nodes[filled[0] : filled[-1] + 1] if filled else []
