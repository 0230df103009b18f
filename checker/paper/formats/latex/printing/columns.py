"""What a tabular's column specification does to the cells under it."""

import re
from dataclasses import dataclass, field

from checker.paper import limits
from checker.paper.formats.latex.tokens import Token
from checker.paper.formats.latex.tree import Cursor, Node, is_sign, source_of
from checker.patterns import regex

_HIDING = regex(r"\\(?:setbox|@?gobble|phantom|nullfont)|lrbox")
_DEEPEST = 4
# For each letter that \newcolumntype has defined, what it stands for.
ColumnTypes = dict[str, list[Node]]


@dataclass(slots=True)
class Column:
    prefix: list[Node] = field(default_factory=list)
    suffix: list[Node] = field(default_factory=list)
    # The sign by which it continues the column before, as in r@{$\pm$}l and r@{.}l.
    joint: str = ""

    @property
    def hidden(self) -> bool:
        return bool(self.prefix and _HIDING.search(source_of(self.prefix)))


def read_columns(specification: list[Node], types: ColumnTypes) -> list[Column]:
    reader = _ColumnReader(types)
    reader.read(specification, 0)
    return reader.columns


class _ColumnReader:
    def __init__(self, types: ColumnTypes) -> None:
        self._types = types
        self.columns: list[Column] = []
        self._next = Column()
        self._steps_left = 50 * limits.TABLE_COLUMNS

    def read(self, nodes: list[Node], depth: int) -> None:
        cursor = Cursor(nodes if depth <= _DEEPEST else [])
        while cursor and self._steps_left > 0:
            self._steps_left -= 1
            node = cursor.pop()
            if is_sign(node, ">"):
                self._next.prefix[:0] = cursor.argument()
            elif is_sign(node, "<") and self.columns:
                self.columns[-1].suffix[:0] = cursor.argument()
            elif is_sign(node, "@") or is_sign(node, "!"):
                self._between(cursor.argument())
            elif is_sign(node, "*"):
                times, inner = read_count(cursor), cursor.argument()
                for _ in range(min(times, limits.TABLE_COLUMNS)):
                    self.read(inner, depth + 1)
            elif isinstance(node, Token) and node.kind == "word":
                for letter in node.text[: limits.TABLE_COLUMNS]:
                    self._letter(letter, depth)
                cursor.optional()

    def _letter(self, letter: str, depth: int) -> None:
        if letter in self._types and depth < _DEEPEST:
            self.read(self._types[letter], depth + 1)
        else:
            self.columns.append(self._next)
            self._next = Column()

    def _between(self, nodes: list[Node]) -> None:
        source = source_of(nodes)
        if "\\pm" in source or "±" in source or source == ".":
            self._next.joint = "." if source == "." else " ± "
        elif "\\%" in source and self.columns:
            self.columns[-1].suffix += nodes


def read_count(cursor: Cursor) -> int:
    match = re.match(r"\s*(-?[0-9]{1,6})", source_of(cursor.argument()))
    return int(match[1]) if match else 1
