"""Prints a LaTeX document as headings, paragraphs, captions and tables."""

from collections import Counter

from checker.paper.document import BlockKind
from checker.paper.formats.latex import vocabulary as words
from checker.paper.formats.latex.printing.columns import ColumnTypes
from checker.paper.formats.latex.printing.floats import with_float_captions
from checker.paper.formats.latex.printing.inline import InlinePrinter
from checker.paper.formats.latex.printing.tabular import read_rows
from checker.paper.formats.latex.tokens import Token
from checker.paper.formats.latex.tree import Cursor, Group, Node, command_name, source_of
from checker.paper.tables.aligned import read_printout
from checker.paper.text.drafts import Draft
from checker.paper.text.traced import Text, join
from checker.patterns import regex

_CITATION = regex(r"(?:[a-z]*c|C)ite[a-zA-Z]*")
_BYLINE = regex(r"(?:[\s{]|\\[a-z]++|\[[\w.]+\])*+(?:[A-Z][a-z]+ )?[Bb]y ")


class BlockPrinter(InlinePrinter):
    def __init__(self, labels: dict[str, tuple[str, str]]) -> None:
        r"""`labels` gives what each \label stands for, such as ("Table", "2")."""
        super().__init__()
        self.labels = labels
        # The commands that would print numbers which cannot be known from the source.
        self.unfollowed: list[Token] = []
        self._pictures: list[Token] = []
        self._drafts: list[Draft] = []
        self._footnotes: list[Draft] = []
        self._kind: BlockKind = "paragraph"
        self._float = ""
        self._in_panel = False
        self._lists = 0
        self._counts: Counter[str] = Counter()
        self._sections = [0, 0, 0]
        self._in_appendix = False
        self._latest = ("", "")
        self._column_types: ColumnTypes = {}
        self._citations: dict[str, int] = {}

    def print(self, nodes: list[Node]) -> list[Draft]:
        bodies = [n for n, node in enumerate(nodes) if getattr(node, "name", "") == "document"]
        if bodies:
            self._walk(nodes[: bodies[0]])
            self._end_block()
            self._drafts = [d for d in self._drafts if d.kind == "title" or d.identifying]
            self._drafts.sort(key=lambda draft: draft.kind != "title")
            nodes, self.unfollowed = [nodes[bodies[0]]], []
        self._walk(nodes)
        self._end_block()
        return self._drafts

    def _end_block(self, following: BlockKind = "paragraph") -> None:
        if self._nesting:
            self._say(" ")
            return
        if text := join(self._parts).tidy():
            level = max(0, self._lists - 1) if self._kind == "item" else 0
            self._drafts.append(Draft(self._kind, text, level))
        self._drafts += self._footnotes
        self._parts, self._footnotes = [], []
        self._kind, self._maths = following, following == "formula"

    def _emit(self, draft: Draft) -> None:
        self._end_block()
        self._drafts.append(draft)

    def _other(self, token: Token) -> None:
        if token.kind == "par":
            self._end_block()
        elif token.kind in ("output", "code") and not self._nesting:
            self._end_block()
            self._drafts += read_printout(token.traced(), is_code=token.kind == "code")
        else:
            super()._other(token)

    def _sign(self, token: Token, cursor: Cursor) -> None:
        if token.text == "$$" and (self._kind == "formula" or not self._maths):
            self._end_block("paragraph" if self._kind == "formula" else "formula")
        else:
            super()._sign(token, cursor)

    def _group(self, group: Group) -> None:
        name = group.name.removesuffix("*")
        if not name or name in words.INNER_MATHS:
            super()._group(group)
        elif group.name in words.TABULARS:
            self._table(group)
        elif name not in words.DRAWINGS:
            cursor = Cursor(group.nodes)
            if name not in words.DISPLAYS or name == "alignat":
                cursor.skip(words.ENVIRONMENT_ARGUMENTS.get(name, "o"))
            self._environment(name, cursor.rest())

    def _environment(self, name: str, nodes: list[Node]) -> None:
        self._end_block("formula" if name in words.DISPLAYS else "paragraph")
        first, pictures = len(self._drafts), len(self._pictures)
        outer = self._float, self._in_panel, self._lists
        self._lists += name in ("itemize", "enumerate", "description")
        self._float = words.FLOATS.get(name, self._float)
        self._in_panel |= name.startswith("sub") and name in words.PANELS
        if name == "abstract":
            self._emit(Draft("heading", Text.made_up("Abstract"), level=1))
        elif name in words.DISPLAYS:
            self._count("Equation")
        self._walk(nodes)
        self._end_block()
        self._float, self._in_panel, self._lists = outer
        if words.FLOATS.get(name) == "Table" and not any(d.rows for d in self._drafts[first:]):
            self.unfollowed += self._pictures[pictures:]
        if name in words.FLOATS or name in words.PANELS or name == "center":
            self._drafts[first:] = with_float_captions(self._drafts[first:])
        elif name in words.CREDIT_ENVIRONMENTS:
            for draft in self._drafts[first:]:
                draft.identifying = True

    def _table(self, group: Group) -> None:
        in_formula = self._maths and group.name == "array" and "hline" not in source_of(group.nodes)
        if not in_formula:
            self._end_block()
        first, outer = len(self._drafts), self._float
        self._float = self._float or "Table"
        maths = group.name == "array"
        rows = read_rows(group, self._column_types, lambda nodes: self.text_of(nodes, maths=maths))
        self._float = outer
        is_grid = len(rows) > 1 and any(len(row.cells) > 1 for row in rows)
        if in_formula or (self._nesting and not is_grid):
            # A tabular inside a cell only stacks lines.
            self._add(join((cell.text for row in rows for cell in row.cells), " "))
        elif rows:
            self._drafts.append(Draft("table", rows=rows))
            self._drafts[first:] = with_float_captions(self._drafts[first:])

    def _command(self, token: Token, cursor: Cursor) -> None:
        name = token.text
        if name in words.LOADERS or name in words.CALCULATORS:
            self.unfollowed.append(token)
        elif name == "includegraphics":
            self._pictures.append(token)
        if name in words.HEADINGS or name in words.RUN_IN_HEADINGS:
            self._heading(name, cursor)
        elif name in words.CREDITS:
            self._credit(name, cursor)
        elif name in words.REFERENCES:
            self._reference(name, cursor)
        elif _CITATION.fullmatch(name) and name not in words.SILENT:
            self._cite(cursor)
        elif self._float == "Algorithm" and name.lower() in words.ALGORITHM_STEPS:
            self._end_block("item")
            self._say("" if name.lower() == "state" else f"{name.lower()} ")
        else:
            super()._command(token, cursor)

    def _construct(self, name: str, cursor: Cursor) -> None:
        match name:
            case "title" | "icmltitle":
                cursor.skip("o")
                self._title(cursor.argument())
            case "caption" | "captionof" | "subcaption":
                self._caption(name, cursor)
            case "newcolumntype":
                letter = source_of(cursor.argument())
                cursor.optional()
                self._column_types[letter] = cursor.argument()
            case "label":
                self.labels[source_of(cursor.argument())] = self._latest
            case "item":
                self._end_block("item")
                self._add(self.text_of(cursor.optional() or []))
                self._say(" ")
            case "footnote" | "footnotetext" | "tablefootnote":
                cursor.skip("o")
                note = Draft("paragraph", self.text_of(cursor.argument(), maths=False))
                self._footnotes.append(note)
            case "appendix":
                self._in_appendix, self._sections = True, [0, 0, 0]
            case "par" | "[" | "]" if not self._nesting:
                self._end_block("formula" if name == "[" else "paragraph")
            case _:
                super()._construct(name, cursor)

    def _title(self, nodes: list[Node]) -> None:
        """A later line in smaller type is a byline."""
        ends = (
            place
            for place, node in enumerate(nodes)
            if command_name(node) == "\\" and _BYLINE.match(source_of(nodes[place + 1 : place + 9]))
        )
        end = next(ends, len(nodes))
        self._drafts.append(Draft("title", self.text_of(nodes[:end])))
        self._drafts.append(Draft("paragraph", self.text_of(nodes[end:]), identifying=True))

    def _credit(self, name: str, cursor: Cursor) -> None:
        cursor.skip("o")
        nodes = cursor.argument()
        if name.startswith("icml"):
            nodes = [*nodes, Token("space", " ", 0, 0), *cursor.argument()]
        blocks, notes = len(self._drafts), len(self._footnotes)
        credit = Draft("paragraph", self.text_of(nodes))
        self._footnotes.insert(notes, credit)
        for draft in self._drafts[blocks:] + self._footnotes[notes:]:
            draft.identifying = True

    def _heading(self, name: str, cursor: Cursor) -> None:
        numbered = not cursor.take("*") and name in words.HEADINGS
        cursor.optional()
        level = words.HEADINGS.get(name, 4)
        if numbered:
            self._sections[level - 1 :] = [self._sections[level - 1] + 1] + [0] * (3 - level)
            numbers = [str(number) for number in self._sections[:level]]
            if self._in_appendix:
                numbers[0] = chr(ord("A") + (self._sections[0] - 1) % 26)
            self._latest = "Appendix" if self._in_appendix else "Section", ".".join(numbers)
        self._end_block()
        number = [Text.made_up(self._latest[1])] if numbered else []
        self._emit(Draft("heading", join([*number, self.text_of(cursor.argument())], " "), level))

    def _count(self, kind: str) -> str:
        self._counts[kind] += 1
        self._latest = kind, str(self._counts[kind])
        return " ".join(self._latest)

    def _caption(self, command: str, cursor: Cursor) -> None:
        numbered = not cursor.take("*") and not self._in_panel and command != "subcaption"
        kind = source_of(cursor.argument()).title() if command == "captionof" else self._float
        cursor.optional()
        name = self._count(kind or "Table") if numbered else ""
        self._emit(Draft("caption", self.text_of(cursor.argument(), maths=False), name=name))

    def _reference(self, command: str, cursor: Cursor) -> None:
        cursor.take("*")
        printed = []
        for key in source_of(cursor.argument()).split(","):
            kind, number = self.labels.get(key.strip(), ("", "?"))
            named = command in ("autoref", "cref", "Cref", "nameref")
            printed.append(
                f"({number})" if command == "eqref" else f"{kind * named} {number}".strip()
            )
        self._say(", ".join(printed))

    def _cite(self, cursor: Cursor) -> None:
        cursor.skip("oo")
        keys = (key.strip() for key in source_of(cursor.argument()).split(","))
        numbers = [self._citations.setdefault(key, len(self._citations) + 1) for key in keys]
        self._say(f"[{', '.join(map(str, numbers))}]")
