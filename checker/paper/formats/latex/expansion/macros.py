"""Reads macro definitions and applies them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from checker.paper import limits
from checker.paper.formats.latex.tokens import Stream, Token, spelled

_LONGEST_PARAMETER_TEXT = 40
# The letters of xparse, with the signs around their argument or with how many the signature gives.
_SIGNS_OF = {"m": "", "s": "*", "o": "[]", "g": "{}"}
_SIGNS_THAT_FOLLOW = {"t": 1, "d": 2, "r": 2}
# What xparse gives for an optional argument that was left out. It prints nothing.
NO_VALUE = Token("command", "NoValue", 0, 0)
_GIVEN = Token("command", "BooleanTrue", 0, 0)


class Parameter(NamedTuple):
    """One with an opening sign is optional. With no closing sign besides, it is a flag."""

    opening: str = ""
    closing: str = ""
    default: Sequence[Token] = ()

    def take(self, use: Token, stream: Stream) -> list[Token]:
        if self.opening and not stream.take(self.opening):
            return Macro(list(self.default)).apply(use, stream)
        if self.closing:
            return stream.until(self.closing)
        return [_GIVEN] if self.opening else stream.argument()


@dataclass(frozen=True, slots=True)
class Macro:
    body: list[Token]
    parameters: tuple[Parameter, ...] = ()
    # The sign that must come before the first argument of a \def.
    opening: str = ""

    def apply(self, use: Token, stream: Stream) -> list[Token]:
        """Arguments keep their own place in the sources; the body takes the place of `use`."""
        if self.opening:
            stream.take(self.opening)
        arguments = [parameter.take(use, stream) for parameter in self.parameters]
        macros = (*use.macros, use.text)
        tokens = []
        for token in self.body:
            if token.kind != "parameter":
                tokens.append(Token(token.kind, token.text, use.start, use.end, macros))
            elif token.text.startswith("##"):
                tokens.append(Token(token.kind, token.text[1:], use.start, use.end, macros))
            elif (place := int(token.text[1]) - 1) < len(arguments):
                tokens += arguments[place]
            if len(tokens) > limits.MACRO_OUTPUT:
                break
        return tokens


def read_newcommand(stream: Stream) -> Macro:
    count = spelled(stream.optional() or [])
    parameters = [Parameter()] * (int(count) if count in list("123456789") else 0)
    if (default := stream.optional()) is not None:
        parameters[:1] = [Parameter("[", "]", default)]
    return Macro(stream.argument(), tuple(parameters))


def read_def(stream: Stream) -> Macro:
    parameters: list[Parameter] = []
    opening = ""
    for _ in range(_LONGEST_PARAMETER_TEXT):
        following = stream.peek()
        if following is None or following.is_sign("{"):
            break
        token = stream.pop()
        if token.kind == "parameter":
            parameters.append(Parameter())
        elif token.kind == "sign" and parameters:
            parameters[-1] = Parameter(closing=token.text)
        elif token.kind == "sign":
            opening = token.text
    return Macro(stream.argument(), tuple(parameters), opening)


def read_document_command(stream: Stream) -> Macro:
    r"""\NewDocumentCommand. A capital letter in its signature is followed by a default."""
    signature = Stream(stream.argument())
    parameters: list[Parameter] = []
    while len(parameters) < 9 and (token := signature.letter()):
        letter = token.text.lower()
        if letter in _SIGNS_THAT_FOLLOW:
            signs = [spelled(signature.argument()) for _ in range(_SIGNS_THAT_FOLLOW[letter])]
        elif letter in _SIGNS_OF:
            signs = list(_SIGNS_OF[letter])
        else:
            continue
        opening, closing, *_ = *signs, "", ""
        default = signature.argument() if token.text.isupper() else [NO_VALUE]
        parameters.append(Parameter(opening, closing, default))
    return Macro(stream.argument(), tuple(parameters))
