"""Follows switches, counters and conditionals, and passes over what they leave unprinted."""

from checker.paper.formats.latex.expansion import conditions
from checker.paper.formats.latex.expansion.definitions import DEFINERS
from checker.paper.formats.latex.expansion.scopes import Scopes
from checker.paper.formats.latex.tokens import END_OF_FILE, Stream, Token, spelled
from checker.paper.formats.latex.vocabulary import CONDITIONALS
from checker.paper.text.sources import Sources
from checker.patterns import regex

# The commands that set a switch by name: the prefix of its name, and the value unless one follows.
_SETTERS: dict[str, tuple[str, bool | None]] = {
    "newif": ("", False),
    **dict.fromkeys(["newboolean", "provideboolean", "newbool", "providebool"], ("if", False)),
    **dict.fromkeys(["setboolean", "setbool"], ("if", None)),
    **dict.fromkeys(["newtoggle", "providetoggle", "togglefalse"], ("toggle ", False)),
    "boolfalse": ("if", False),
    "booltrue": ("if", True),
    "toggletrue": ("toggle ", True),
    "settoggle": ("toggle ", None),
}
_COUNTING = frozenset(["newcounter", "setcounter", "addtocounter", "stepcounter", "refstepcounter"])
_ENGINES = frozenset(["ifxetex", "ifluatex"])
_SETS_SWITCH = regex(r"(?!if).+(?:true|false)")
_NUMBER = regex(r"\d*\.\d+|\d{2,}")
_LOADS_FILE = regex(r"(?:sub)?(?:input|include|import|file)")
# How many tokens of one paper are searched for numbers. After that, every guess is named.
_SEARCHED = 200_000
_MACRO_HEAD = 50


class Branches:
    def __init__(self, stream: Stream, scopes: Scopes, sources: Sources) -> None:
        self._stream = stream
        self._scopes = scopes
        self._sources = sources
        self._left_to_search = _SEARCHED

    def act(self, token: Token) -> bool:
        """False if the command has nothing to do with conditions."""
        name, stream, scopes = token.text, self._stream, self._scopes
        switch = "if" + name.removesuffix("true").removesuffix("false")
        if name == "ifcase":
            self._case(token)
        elif self._is_foreign(name, stream.peek()):
            self._guess(token)
        elif self._opens(name):
            self._branch(token)
        elif name == "unless" and (negated := stream.argument()):
            self._branch(negated[0], wanted=False)
        elif name in ("else", "or"):
            self._skip(token)
        elif name in conditions.CHOICES:
            test, branches = conditions.CHOICES[name]
            chosen = "T" if self._known(conditions.decide(test, stream, scopes), token) else "F"
            stream.push({branch: stream.argument() for branch in branches}.get(chosen, []))
        elif name in ("@ifstar", "@ifnextchar"):
            self._look_ahead(name)
        elif name in _SETTERS:
            self._set(name)
        elif name in _COUNTING:
            self._count(name)
        elif _SETS_SWITCH.fullmatch(name):
            scopes.assign(scopes.switches, switch, name.endswith("true"))
        else:
            return name == "fi"
        return True

    def _opens(self, name: str) -> bool:
        return name in self._scopes.switches or name in CONDITIONALS

    def _is_foreign(self, name: str, following: Token | None) -> bool:
        r"""A switch of the engine or of an absent class. Unlike \ifthenelse it has no argument."""
        if not name.startswith("if") or name == "iff" or name in self._scopes.switches:
            return False
        known = name in CONDITIONALS or name in conditions.CHOICES or name in self._scopes.macros
        return name in _ENGINES or not (known or (following and following.is_sign("{")))

    def _nests(self, name: str, following: Token | None) -> bool:
        return self._opens(name) or self._is_foreign(name, following)

    def _guess(self, switch: Token) -> None:
        """Before the document, only a number that an author gives a name can come to be printed."""
        printing = self._scopes.is_open("document")
        if (printing or "@" not in switch.text) and self._decides_numbers(printing=printing):
            self._warn_of_guess(switch)

    def _decides_numbers(self, *, printing: bool) -> bool:
        r"""Whether a number may stand in the branches ahead, up to their \fi."""
        depth = place = 0
        counts = printing
        while (token := self._stream.peek(place)) and token is not END_OF_FILE and depth >= 0:
            place += 1
            self._left_to_search -= 1
            name, following = token.text, self._stream.peek(place)
            if token.kind == "command":
                depth += self._nests(name, following) - (name == "fi")
                counts |= name in DEFINERS
            if self._left_to_search < 0 or (counts and self._may_print_number(token, following)):
                return True
        return False

    def _may_print_number(self, token: Token, following: Token | None) -> bool:
        if token.kind != "command":
            is_length = following and following.text.endswith(("width", "height", "skip"))
            return bool(_NUMBER.fullmatch(token.text)) and not is_length
        if macro := self._scopes.macros.get(token.text):
            return any(_NUMBER.fullmatch(part.text) for part in macro.body[:_MACRO_HEAD])
        return bool(_LOADS_FILE.fullmatch(token.text))

    def _look_ahead(self, test: str) -> None:
        stream = self._stream
        sign = "*" if test == "@ifstar" else spelled(stream.argument())
        present, absent = stream.argument(), stream.argument()
        stream.skip_spaces()
        found = (following := stream.peek()) is not None and following.text == sign
        if found and test == "@ifstar":
            stream.pop()
        stream.push(present if found else absent)

    def _set(self, setter: str) -> None:
        prefix, value = _SETTERS[setter]
        name = prefix + spelled(self._stream.argument())
        if value is None:
            value = conditions.written(self._stream.argument(), self._scopes).lower() == "true"
        if not (setter.startswith("provide") and name in self._scopes.switches):
            self._scopes.assign(self._scopes.switches, name, value)

    def _count(self, command: str) -> None:
        """Only the paper's own counters are known: LaTeX steps the others itself."""
        counters, name = self._scopes.counters, spelled(self._stream.argument())
        amount: float | None = 1
        if command == "newcounter":
            self._stream.optional()
            counters[name] = amount = 0
        elif not command.endswith("stepcounter"):
            given = conditions.written(self._stream.argument(), self._scopes)
            amount = conditions.quantity(given, self._scopes)
        if amount is None or name not in counters:
            counters.pop(name, None)
        else:
            counters[name] = amount + counters[name] * (command != "setcounter")

    def _known(self, holds: bool | None, token: Token) -> bool:
        if holds is None and self._scopes.is_open("document"):
            self._warn_of_guess(token)
        return holds is not False

    def _warn_of_guess(self, token: Token) -> None:
        self._sources.warn(
            f"only LaTeX can decide this \\{token.text}, so its first branch is read and no "
            "other. Check the PDF with --paper if the other one is printed.",
            token.start,
        )

    def _branch(self, token: Token, *, wanted: bool = True) -> None:
        holds = conditions.primitive(token.text, self._stream, self._scopes)
        if not self._known(None if holds is None else holds == wanted, token):
            self._skip(token, "else")

    def _case(self, token: Token) -> None:
        operand = conditions.read_operand(self._stream, self._scopes)
        number = conditions.quantity(operand, self._scopes)
        self._known(None if number is None else True, token)
        left = int(number or 0)
        while left and self._skip(token, "or", "else") == "or":
            left -= 1

    def _skip(self, opening: Token, *stops: str) -> str:
        r"""Pass over a branch, to its \fi or one of `stops`. Gives the command that ended it."""
        depth = 0
        while self._stream and self._stream.peek() is not END_OF_FILE:
            token = self._stream.pop()
            if token.kind != "command":
                continue
            if depth == 0 and token.text in ("fi", *stops):
                return token.text
            depth += self._nests(token.text, self._stream.peek()) - (token.text == "fi")
        self._sources.warn(
            f"\\{opening.text} has no \\fi, so the rest of the file is not checked.", opening.start
        )
        return ""
