"""Prints running LaTeX text and maths as plain text."""

import re
import unicodedata

from checker.paper.formats.latex import vocabulary as words
from checker.paper.formats.latex.tokens import Token
from checker.paper.formats.latex.tree import Cursor, Group, Node, command_name, is_sign, source_of
from checker.paper.text.traced import SUPERSCRIPTS, Text, bracketed, join, script
from checker.patterns import regex

_LENGTH = r"[-+]?[\d.]+ ?(?:true)?(?:pt|em|ex|cm|mm|in|bp|mu|\\[a-z]+)"
_ASSIGNED_LENGTH = regex(rf" ?=? ?(?:{_LENGTH}(?: (?:plus|minus) {_LENGTH})*|-?[\d.]+)")
_ASSIGNMENT = regex(f" ?= ?{_LENGTH}")
_ONLY_LENGTH = regex(f"{_LENGTH}(?: (?:plus|minus) {_LENGTH})*")
_RULE_SIZE = regex(f"(?: ?(?:width|height|depth) ?{_LENGTH})+")
_BOX_ASSIGNMENT = regex(r" ?(?:\d+|\\\w+) ?=? ?\\[hv]box")
_DIGIT_THEN_LETTER = regex(r"[0-9](?=[A-Za-z])")
_ONE_SIGN = regex(r"[A-Za-z]|[0-9](?!\.)")
_FACTORS = frozenset(["sum", "prod", "int", "sqrt", "frac", "left", "log", "exp"])
_SPACE = Text.made_up(" ")
# siunitx commands: how many numbers they take, and whether a unit follows.
_QUANTITIES = {
    **dict.fromkeys(["num", "numprint", "numlist"], (1, False)),
    **dict.fromkeys(["SI", "qty", "SIlist", "qtylist"], (1, True)),
    **dict.fromkeys(["SIrange", "qtyrange"], (2, True)),
    **dict.fromkeys(["si", "unit"], (0, True)),
    "numrange": (2, False),
}


class InlinePrinter:
    """Walks nodes and collects what they print. A subclass adds the blocks of a document."""

    def __init__(self) -> None:
        self._parts: list[Text] = []
        self._maths = False
        self._in_unit = False
        self._bold = False
        # Above zero while printing an argument or a cell, where no block can begin.
        self._nesting = 0

    def text_of(self, nodes: list[Node], *, maths: bool | None = None) -> Text:
        outer = self._parts, self._maths
        self._parts, self._maths = [], self._maths if maths is None else maths
        self._nesting += 1
        self._walk(nodes)
        self._nesting -= 1
        text = join(self._parts).tidy()
        self._parts, self._maths = outer
        return text

    def _say(self, string: str) -> None:
        self._add(Text.made_up(string))

    def _add(self, text: Text) -> None:
        if text:
            self._parts.append(text.in_bold() if self._bold else text)

    def _last_character(self) -> str:
        return self._parts[-1].string[-1] if self._parts else ""

    def _walk(self, nodes: list[Node]) -> None:
        cursor, bold = Cursor(_with_fractions(nodes) if self._maths else nodes), self._bold
        while cursor:
            node = cursor.pop()
            if isinstance(node, Group):
                self._group(node)
            elif node.kind == "space":
                self._parts.append(_SPACE)
            elif node.kind == "word":
                if command_name(cursor.peek()) not in words.LENGTHS:
                    self._add(node.traced())
            elif node.kind == "command":
                self._command(node, cursor)
            elif node.kind == "sign":
                self._sign(node, cursor)
            else:
                self._other(node)
        self._bold = bold

    def _group(self, group: Group) -> None:
        cursor = Cursor(group.nodes)
        if group.name:
            cursor.skip("om" if group.name in words.TABULARS else "")
            self._say(" ")
        self._walk(cursor.rest())

    def _other(self, token: Token) -> None:
        if token.kind == "address":
            self._say(token.text)
        elif token.kind in ("prose", "literal", "output"):
            self._add(token.traced())
        else:
            self._say(" ")

    def _sign(self, token: Token, cursor: Cursor) -> None:
        sign = token.text
        if sign in ("$", "$$"):
            # In "$a$$b$" the pair ends one formula and begins the next.
            self._maths = not self._maths or sign == "$$"
        elif sign == "^" or (sign == "_" and (self._maths or isinstance(cursor.peek(), Group))):
            self._script(sign, cursor)
        elif self._maths and sign == "-":
            self._minus(token, cursor)
        elif self._maths and sign in "=<>":
            self._relation(token, sign)
        elif sign in words.SIGNS:
            self._add(Text.standing_for(words.SIGNS[sign], token.start, token.end))
        else:
            self._add(token.traced())

    def _minus(self, token: Token, cursor: Cursor) -> None:
        """Spaces mean nothing in maths: a minus is a sign unless something stands before it."""
        earlier = cursor.nodes[max(0, cursor.place - 3) : cursor.place - 1]
        earlier = [node for node in earlier if isinstance(node, Group) or node.kind != "space"]
        opens = not earlier or is_sign(earlier[-1], "$") or command_name(earlier[-1]) == "("
        before = "".join(part.string[-2:] for part in self._parts[-3:]).rstrip()
        follows_term = bool(re.search(r"[\w)\]%]\|?$", before))
        subtracts = follows_term and not opens and not re.search("[0-9][eE]$", before)
        minus = Text.standing_for("−", token.start, token.end)
        self._add(join([Text(), minus, Text()], " ") if subtracts else minus)
        cursor.skip_spaces()

    def _relation(self, token: Token, sign: str) -> None:
        self._add(Text.standing_for(f" {sign} ", token.start, token.end))

    def _script(self, mark: str, cursor: Cursor) -> None:
        after_word = self._last_character().isalpha()
        cursor.split_word(_DIGIT_THEN_LETTER)
        nodes = cursor.argument()
        if nodes and is_sign(nodes[0], "-") and len(nodes) == 1:
            nodes = nodes + cursor.argument()
        elif len(nodes) == 1 and command_name(nodes[0]) and isinstance(cursor.peek(), Group):
            nodes = [*nodes, cursor.pop()]
        self._term(script(mark, self.text_of(nodes), after_word=after_word), cursor)

    def _command(self, token: Token, cursor: Cursor) -> None:
        name = token.text
        if name in words.RELATIONS:
            self._relation(token, words.RELATIONS[name])
        elif self._in_unit and name in words.UNITS:
            self._say(words.UNITS[name])
        elif name == "sqrt":
            degree = self.text_of(cursor.optional() or [])
            root = Text.made_up(degree.string.translate(SUPERSCRIPTS) + "√")
            self._term(join([root, bracketed(self.text_of(_operand(cursor)))]), cursor)
        elif name in words.SYMBOLS:
            self._add(Text.standing_for(words.SYMBOLS[name], token.start, token.end))
        elif name in words.WEIGHTS:
            self._bold = words.WEIGHTS[name]
        elif name in words.BOLD or (self._maths and name in words.TEXT_IN_MATHS):
            self._styled(name, cursor)
        elif name in words.SILENT:
            cursor.skip(words.SILENT[name])
            if name == "hspace":
                self._say(" ")
        elif name in words.SPACING:
            cursor.skip_matching(_ASSIGNED_LENGTH)
        elif name in words.ACCENTS:
            self._accent(name, self.text_of(cursor.argument()))
        elif name in _QUANTITIES:
            self._quantity(*_QUANTITIES[name], cursor)
        else:
            self._construct(name, cursor)

    def _styled(self, name: str, cursor: Cursor) -> None:
        outer = self._maths, self._bold
        self._maths &= name not in words.TEXT_IN_MATHS
        self._bold |= name in words.BOLD
        # Without braces the style is left out, so that "\bm\hat{x}" keeps its argument.
        cursor.skip_spaces()
        self._walk(cursor.argument() if isinstance(cursor.peek(), Group) else [])
        self._maths, self._bold = outer

    def _construct(self, name: str, cursor: Cursor) -> None:
        match name:
            case "(" | ")" | "[" | "]":
                self._maths = name in "(["
            case "\\" | "par":
                skip_row_spacing(cursor)
                self._say(" ")
            case "ensuremath":
                self._add(self.text_of(cursor.argument(), maths=True))
            case "textsuperscript" | "textsubscript" | "tnote":
                self._script("_" if name == "textsubscript" else "^", cursor)
            case "frac" | "dfrac" | "tfrac" | "nicefrac" | "sfrac":
                self._fraction(cursor)
            case "binom" | "dbinom" | "tbinom":
                parts = [self.text_of(_operand(cursor)) for _ in range(2)]
                self._add(join([Text.made_up("C("), join(parts, ", "), Text.made_up(")")]))
            case "replaced":
                cursor.optional()
                self._walk(cursor.argument())
                cursor.argument()
            case "st" if not self._maths:
                cursor.argument()
            case "setbox":
                cursor.skip_matching(_BOX_ASSIGNMENT)
                cursor.argument()
            case "ding":
                self._say(words.DINGBATS.get(source_of(cursor.argument()), "•"))
            case "texorpdfstring":
                self._walk(cursor.argument())
                cursor.argument()
            case "diagbox" | "backslashbox":
                cursor.optional()
                self._add(join([self.text_of(cursor.argument()) for _ in range(2)], " / "))
            case "hrule" | "vrule":
                cursor.skip_matching(_RULE_SIZE)
            case "tikz":
                _skip_drawing(cursor)
            case "multicolumn" | "multirow":
                cursor.skip("mm" if name == "multicolumn" else "omomo")
            case _:
                self._unknown(name, cursor)

    def _fraction(self, cursor: Cursor) -> None:
        parts = [bracketed(self.text_of(_operand(cursor))) for _ in range(2)]
        fraction = join(parts, "/")
        touches = self._last_character().isalnum() or self._last_character() in ("/", "√")
        multiplies = self._maths and (_begins_factor(cursor) or is_sign(cursor.peek(), "^"))
        self._add(bracketed(fraction) if touches or multiplies else fraction)

    def _term(self, text: Text, cursor: Cursor) -> None:
        """A root or a script, which a gap keeps from reaching over the factor after it."""
        self._add(text)
        last = text.string[-1:]
        is_open = last.isalpha() or last.isdecimal()
        if self._maths and is_open and getattr(cursor.peek(), "kind", "") == "word":
            self._say(" ")

    def _unknown(self, name: str, cursor: Cursor) -> None:
        """Keep the text of its arguments, but not options and lengths."""
        if not self._maths:
            cursor.take("*")
            if any(is_sign(node, "=") for node in cursor.nodes[cursor.place : cursor.place + 2]):
                cursor.skip_matching(_ASSIGNMENT)
        before = cursor.place
        if is_sign(cursor.peek(), "[") and "=" not in source_of(cursor.optional() or []):
            cursor.place = before
        if self._maths and not isinstance(cursor.peek(), Group) and name not in words.LENGTHS:
            self._say(f"{name} " if self._last_character() in " ({" else f" {name} ")
        while isinstance(group := cursor.peek(), Group) and not group.name:
            cursor.pop()
            if len(group.nodes) > 16 or not _ONLY_LENGTH.fullmatch(source_of(group.nodes)):
                self._walk(group.nodes)
            if isinstance(cursor.peek(), Group):
                self._say(" ")

    def _accent(self, name: str, letters: Text) -> None:
        if not letters and name in "~^":
            self._say(name)
        elif letters.string[:1].isalpha():
            self._say(unicodedata.normalize("NFC", letters.string[0] + words.ACCENTS[name]))
            self._add(letters[1:])
        else:
            # "\~0.85" is a slip for "about 0.85".
            self._say("~" if name == "~" else "")
            self._add(letters)

    def _quantity(self, count: int, has_unit: bool, cursor: Cursor) -> None:
        cursor.optional()
        self._add(
            join([self.text_of(cursor.argument(), maths=False) for _ in range(count)], " to ")
        )
        if has_unit:
            self._in_unit = True
            unit = self.text_of(cursor.argument())
            self._in_unit = False
            self._say(" " if count and unit.string != "%" else "")
            self._add(unit)


def skip_row_spacing(cursor: Cursor) -> None:
    r"""Pass over the [2pt] of a \\, but not an interval that begins the next row."""
    cursor.take("*")
    before = cursor.place
    if not _ONLY_LENGTH.fullmatch(source_of(cursor.optional() or []).strip()):
        cursor.place = before


def _skip_drawing(cursor: Cursor) -> None:
    r"""What follows \tikz is one group, or runs to a semicolon."""
    cursor.optional()
    cursor.skip_spaces()
    if isinstance(cursor.peek(), Group):
        cursor.pop()
        return
    while cursor and not source_of([cursor.pop()]).endswith(";"):
        pass


def _operand(cursor: Cursor) -> list[Node]:
    r"""Without braces it is one sign, as in \frac12."""
    cursor.split_word(_ONE_SIGN)
    return cursor.argument()


def _begins_factor(cursor: Cursor) -> bool:
    ahead = cursor.nodes[cursor.place : cursor.place + 2]
    node = next((each for each in ahead if getattr(each, "kind", "") != "space"), None)
    name = command_name(node)
    is_symbol = words.SYMBOLS.get(name, "").isalpha() or name in _FACTORS
    return is_symbol or getattr(node, "kind", "") in ("word", "prose") or is_sign(node, "(")


def _with_fractions(nodes: list[Node]) -> list[Node]:
    r"""{a \over b} as \frac{a}{b}."""
    for place, node in enumerate(nodes):
        if isinstance(node, Token) and node[:2] == ("command", "over"):
            below = [each for each in nodes[place + 1 :] if command_name(each) != "over"]
            halves = (Group("", node.start, half) for half in (nodes[:place], below))
            return [node._replace(text="frac"), *halves]
    return nodes
