"""Reads macro definitions and applies them."""

from dataclasses import dataclass

from checker.paper import limits
from checker.paper.formats.latex.tokens import Stream, Token, spelled

_LONGEST_PARAMETER_TEXT = 40
# What xparse gives for an optional argument that was left out. It prints nothing.
NO_VALUE = Token("command", "NoValue", 0, 0)
_STAR = "optional star"


@dataclass(frozen=True, slots=True)
class Macro:
    """A parameter is "" if mandatory, a sign if that sign ends it, or its default if optional."""

    body: list[Token]
    parameters: tuple[str | list[Token], ...] = ()
    # The sign that must come before the first argument of a \def.
    opening: str = ""

    def apply(self, use: Token, stream: Stream) -> list[Token]:
        """Arguments keep their own place in the sources; the body takes the place of `use`."""
        if self.opening:
            stream.take(self.opening)
        arguments = [_take_argument(parameter, stream) for parameter in self.parameters]
        macros = (*use.macros, use.text)
        tokens = []
        for token in self.body:
            if token.kind != "parameter":
                tokens.append(Token(token.kind, token.text, use.start, use.end, macros))
            elif token.text.startswith("##"):
                tokens.append(Token(token.kind, token.text[1:], use.start, use.end, macros))
            elif (place := int(token.text[1]) - 1) < len(arguments):
                given, default = arguments[place], self.parameters[place]
                tokens += Macro(given).apply(use, stream) if given is default else given
            if len(tokens) > limits.MACRO_OUTPUT:
                break
        return tokens


def _take_argument(parameter: str | list[Token], stream: Stream) -> list[Token]:
    if parameter == _STAR:
        return [Token("sign", "*", 0, 0)] if stream.take("*") else []
    if isinstance(parameter, list):
        given = stream.optional()
        return parameter if given is None else given
    return stream.until(parameter) if parameter else stream.argument()


def read_signature(stream: Stream) -> tuple[str | list[Token], ...]:
    r"""The "[2][default]" of \newcommand."""
    count = spelled(stream.optional() or [])
    parameters: list[str | list[Token]] = [""] * (int(count) if count in list("123456789") else 0)
    if (default := stream.optional()) is not None:
        parameters[:1] = [default]
    return tuple(parameters)


def read_newcommand(stream: Stream) -> Macro:
    parameters = read_signature(stream)
    return Macro(stream.argument(), parameters)


def read_def(stream: Stream) -> Macro:
    parameters: list[str] = []
    opening = ""
    for _ in range(_LONGEST_PARAMETER_TEXT):
        following = stream.peek()
        if following is None or following.is_sign("{"):
            break
        token = stream.pop()
        if token.kind == "parameter":
            parameters.append("")
        elif token.kind == "sign" and parameters:
            parameters[-1] = token.text
        elif token.kind == "sign":
            opening = token.text
    return Macro(stream.argument(), tuple(parameters), opening)


def read_document_command(stream: Stream) -> Macro:
    r"""\NewDocumentCommand, with its m, o, O and s arguments."""
    signature = Stream(stream.argument())
    parameters: list[str | list[Token]] = []
    while signature:
        for letter in signature.pop().text[:9]:
            if letter == "m":
                parameters.append("")
            elif letter == "s":
                parameters.append(_STAR)
            elif letter in "oO":
                parameters.append(signature.argument() if letter == "O" else [NO_VALUE])
    return Macro(stream.argument(), tuple(parameters[:9]))
