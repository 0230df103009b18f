"""Decides the tests of TeX, ifthen, etoolbox and xparse. None means that only TeX could tell."""

import operator
import re
from collections.abc import Callable

from checker.paper.formats.latex.expansion.macros import NO_VALUE
from checker.paper.formats.latex.expansion.scopes import Scopes
from checker.paper.formats.latex.tokens import Stream, Token, spelled

_POINTS = {"pt": 1, "bp": 1.00375, "mm": 2.845, "cm": 28.45, "in": 72.27, "em": 10, "ex": 4.3}
_QUANTITY = rf"([-+]?(?:\d{{1,30}}(?:\.\d*)?|\.\d+)) ?({'|'.join(_POINTS)})?"
_ORDERS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_NAMED_ORDERS = {"less": "<", "equal": "=", "greater": ">"}
_EMPTY = ("empty", "@empty")
_DEEPEST = 10
_LONGEST = 200


def written(tokens: list[Token], scopes: Scopes, depth: int = 0) -> str:
    """Tokens as text, with plain macros and counters put in, and without braces."""
    text = ""
    for token in tokens[:_LONGEST]:
        name = token.text
        if len(text) > _LONGEST:
            break
        if token.kind != "command":
            text += "" if name in ("{", "}") else name
        elif (macro := scopes.expanded(name)) and depth < 3:
            text += written(macro.body[:20], scopes, depth + 1)
        elif (counter := name.removeprefix("the")) in scopes.counters:
            text += f"{scopes.counters[counter]:g}"
        elif name not in ("value", "relax", "numexpr", "dimexpr", "lengthtest", *_EMPTY):
            text += f"\\{name}"
    return text.strip()


def quantity(text: str, scopes: Scopes) -> float | None:
    match = re.fullmatch(_QUANTITY, text.strip())
    return float(match[1]) * _POINTS.get(match[2], 1) if match else scopes.counters.get(text)


def _compare(text: str, scopes: Scopes) -> bool | None:
    parts = re.split(" ?([<=>]) ?", text)
    if len(parts) != 3:
        return None
    left, right = quantity(parts[0], scopes), quantity(parts[2], scopes)
    return None if left is None or right is None else bool(_ORDERS[parts[1]](left, right))


def read_operand(stream: Stream, scopes: Scopes) -> str:
    """A number or a length, such as -0.4pt, `\\value{runs}` or `\\gain pt`."""
    stream.skip_spaces()
    tokens: list[Token] = []
    while (token := stream.peek()) and len(tokens) < 9:
        so_far = written(tokens, scopes)
        if token.kind in ("word", "prose") and token.text in _POINTS and tokens:
            return so_far + stream.pop().text
        if token.kind == "space" and stream.peek(1) and stream.peek(1).text in _POINTS:  # type: ignore[union-attr]
            stream.pop()
        elif so_far.strip("+-") and not (token.kind == "word" and tokens[-1].kind == "word"):
            break
        else:
            tokens.append(stream.pop())
            if token.kind == "command" and token.text in ("value", "arabic"):
                tokens[-1:] = stream.argument()
    return written(tokens, scopes)


def primitive(name: str, stream: Stream, scopes: Scopes) -> bool | None:
    r"""A test whose branches end with \else and \fi."""
    match name:
        case "ifdefined":
            return spelled(stream.argument()) in scopes.macros
        case "ifcsname":
            return spelled(stream.until_command("endcsname")) in scopes.macros
        case "ifnum" | "ifdim":
            left = read_operand(stream, scopes)
            order = next(filter(stream.take, _ORDERS), "")
            return _compare(f"{left}{order}{read_operand(stream, scopes)}", scopes)
        case "ifodd":
            number = quantity(read_operand(stream, scopes), scopes)
            return None if number is None else number % 2 == 1
        case "if":
            stream.skip_spaces()
            return _character(stream, scopes) == _character(stream, scopes)
        case "ifx":
            stream.skip_spaces()
            return _meaning(stream, scopes) == _meaning(stream, scopes)
        case "ifmmode" | "ifpdf":
            # Either mode prints the same numbers, and a paper is a PDF.
            return True
    return scopes.switches.get(name)


def _character(stream: Stream, scopes: Scopes) -> str:
    for _ in range(_DEEPEST):
        token = stream.letter()
        if token is None or token.kind != "command":
            return token.text if token else ""
        if token.text == "detokenize":
            stream.push(stream.argument())
        elif macro := scopes.expanded(token.text):
            stream.push(macro.apply(token, stream))
        else:
            break
    return "\\"


def _meaning(stream: Stream, scopes: Scopes) -> str:
    token = stream.letter()
    if token is None or token.kind != "command":
        return token.text if token else ""
    if macro := scopes.macros.get(token.text):
        return f"macro {spelled(macro.body[:_LONGEST])}"
    return "macro " if token.text in _EMPTY else "relax" if token.text == "relax" else "undefined"


def _ifthen(tokens: list[Token], scopes: Scopes, depth: int = 0) -> bool | None:
    r"""As in the ifthen package, \and and \or bind alike, from the left."""
    stream, holds, joint, negated = Stream(tokens[:_LONGEST]), True, "and", False
    while stream.skip_spaces() or stream:  # type: ignore[func-returns-value]
        token = stream.pop()
        name = token.text.lower() if token.kind == "command" else ""
        if name in ("and", "or"):
            joint = name
            continue
        if name == "not":
            negated = not negated
            continue
        if name == "(" and depth < _DEEPEST:
            part = _ifthen(stream.until_command(")"), scopes, depth + 1)
        elif name in _OF_IFTHEN:
            part = decide(_OF_IFTHEN[name], stream, scopes)
        elif name == "test":
            inner = Stream(stream.argument())
            test = spelled(inner.argument())
            part = decide(test, inner, scopes) if test in _PLAIN_TESTS else None
        else:
            rest = [token]
            while (following := stream.peek()) and following.text.lower() not in ("and", "or"):
                rest.append(stream.pop())
            part = _compare(written(rest, scopes), scopes)
        if part is None:
            return None
        holds = holds and part != negated if joint == "and" else holds or part != negated
        negated = False
    return holds


def _boolean_expression(tokens: list[Token], scopes: Scopes) -> bool | None:
    """etoolbox's expressions are ifthen's, with words in place of commands."""
    commands, depth = [], 0
    for token in tokens[:_LONGEST]:
        depth += token.is_sign("{")
        words = [token._replace(kind="command", text=word) for word in token.text.split()]
        commands += [token] if depth else words
        depth -= token.is_sign("}")
    return _ifthen(commands, scopes)


_OF_IFTHEN = {
    "togl": "iftoggle",
    "bool": "ifbool",
    "boolean": "ifbool",
    "equal": "ifstrequal",
    "isempty": "ifblank",
    "isundefined": "ifundef",
}
_Test = Callable[[list[Token], Scopes], bool | None]
_OF_ONE: dict[str, _Test] = {
    "ifthenelse": _ifthen,
    "iftoggle": lambda tokens, scopes: scopes.switches.get(f"toggle {spelled(tokens)}"),
    "ifbool": lambda tokens, scopes: scopes.switches.get(f"if{spelled(tokens)}"),
    "ifboolexpr": _boolean_expression,
    "@ifpackageloaded": lambda tokens, scopes: spelled(tokens) in scopes.packages,
    "IfNoValue": lambda tokens, scopes: spelled(tokens) == NO_VALUE.text,
    "IfBoolean": lambda tokens, scopes: spelled(tokens) == "BooleanTrue",
    **dict.fromkeys(["ifdef", "ifcsdef"], lambda tokens, scopes: spelled(tokens) in scopes.macros),
    **dict.fromkeys(
        ["ifblank", "ifstrempty", "ifdefempty", "ifdefvoid", "IfBlank"],
        lambda tokens, scopes: not written(tokens, scopes),
    ),
}
_OPPOSITES = {
    "nottoggle": "iftoggle",
    "notbool": "ifbool",
    "notblank": "ifblank",
    "IfValue": "IfNoValue",
    **dict.fromkeys(["ifundef", "ifcsundef", "@ifundefined"], "ifdef"),
}
_OF_TWO: dict[str, Callable[[str, str], bool]] = {
    **dict.fromkeys(["ifstrequal", "ifdefstring", "ifdefequal", "IfStrEq", "IfEq"], operator.eq),
    "IfBeginWith": str.startswith,
    "IfEndWith": str.endswith,
    "IfSubStr": operator.contains,
}
_COMPARING = {
    f"if{kind}{order}": _NAMED_ORDERS.get(order, "")
    for kind in ("num", "dim")
    for order in ("comp", *_NAMED_ORDERS)
}
_PLAIN_TESTS = {*_OF_ONE, *_OPPOSITES, *_OF_TWO, *_COMPARING} - {"ifthenelse", "ifboolexpr"}
# Tests whose branches are arguments: the test of each command, and which branches follow it.
CHOICES = {
    test + branches: (test, branches or "TF")
    for test in (*_PLAIN_TESTS, "ifthenelse", "ifboolexpr")
    for branches in (("TF", "T", "F") if test[0] == "I" and test not in _OF_TWO else ("",))
}


def decide(test: str, stream: Stream, scopes: Scopes) -> bool | None:
    if test in _OPPOSITES:
        holds = decide(_OPPOSITES[test], stream, scopes)
        return None if holds is None else not holds
    if test in _OF_ONE:
        return _OF_ONE[test](stream.argument(), scopes)
    left = written(stream.argument(), scopes)
    if test in _OF_TWO:
        return _OF_TWO[test](left, written(stream.argument(), scopes))
    order = _COMPARING[test] or spelled(stream.argument())
    return _compare(left + order + written(stream.argument(), scopes), scopes)
