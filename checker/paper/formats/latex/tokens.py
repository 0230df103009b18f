"""Splits LaTeX source into tokens that keep their place in the sources."""

from typing import NamedTuple

from checker.paper.text.sources import Sources
from checker.paper.text.traced import Text
from checker.patterns import regex

_VERBATIM = "verbatim|Verbatim|lstlisting|minted|comment|filecontents|luacode|pycode"
_TOKEN = regex(
    r"(?P<word>[^\W_]+(?:\.[0-9]+)*|\.[0-9]+)"
    r"|(?P<par>[ \t]*+(?:\r\n?+|\n)(?:[ \t]*+(?:\r\n?+|\n))++[ \t]*+)"
    r"|(?P<space>\s++)"
    r"|(?P<comment>%[^\r\n]*+(?:(?:\r\n?+|\n)[ \t]*+(?![\r\n]))?)"
    rf"|\\begin\{{(?P<listing>(?:{_VERBATIM})\*?)\}}"
    r"|\\begin ?\{(?P<begin>[\w*@ -]{1,60})\}"
    r"|\\end ?\{(?P<end>[\w*@ -]{1,60})\}"
    r"|\\(?:verb\*?|lstinline)(?P<fence>[^\w\s{\[])(?P<literal>[^\r\n]{0,500}?)(?P=fence)"
    r"|\\(?:url|path|nolinkurl|doi)\{(?P<address>[^{}\r\n]{0,2000})\}"
    r"|(?P<comment_link>\\href\{[^{}\r\n]{0,2000}\})"
    r"|\\(?P<command>[A-Za-z][A-Za-z@]*|@[A-Za-z@]+|[\s\S])"
    r"|(?P<parameter>\#{1,4}[1-9])"
    r"|(?P<sign>---?|``|''|\$\$|[\s\S])"
)
# Most of a paper is plain words, and one token for a run of them saves most of the time.
_PROSE = regex(r"[A-Za-z]++(?:,? [A-Za-z]++(?!\w))+")
_LOST_TEXT = regex(r"%[ ,.;)]+[^\r\n]*\w")


class Token(NamedTuple):
    """`kind` is "prose" or a group name of `_TOKEN`, and `text` is without a backslash."""

    kind: str
    text: str
    start: int
    end: int
    # The macros whose bodies this came out of. Its span is then where the outermost is used.
    macros: tuple[str, ...] = ()

    def is_sign(self, sign: str) -> bool:
        return self.text == sign and self.kind == "sign"

    def split(self, at: int) -> list["Token"]:
        """A word in two parts; any other token whole."""
        if self.kind not in ("word", "prose") or len(self.text) <= at:
            return [self]
        middle = self.start if self.macros else self.start + at
        return [
            self._replace(text=self.text[:at], end=self.end if self.macros else middle),
            self._replace(text=self.text[at:], start=middle),
        ]

    def traced(self) -> Text:
        if self.macros:
            return Text.standing_for(self.text, self.start, self.end)
        return Text.copied(self.text, self.start)


# Marks the end of an included file in the stream.
END_OF_FILE = Token("end-of-file", "", 0, 0)


def tokenize(text: str, base: int, sources: Sources) -> list[Token]:
    tokens = []
    position = 0
    while match := _TOKEN.match(text, position):
        kind, start, position = match.lastgroup or "", match.start(), match.end()
        if kind == "listing":
            name = match[kind]
            stop = text.find(closing := f"\\end{{{name}}}", position)
            if stop < 0:
                sources.warn(f"\\begin{{{name}}} is never closed.", base + start)
                continue
            if name.lower().startswith(("verbatim", "lstlisting", "minted")):
                kind = "output" if name.lower().startswith("verbatim") else "code"
                tokens.append(Token(kind, text[position:stop], base + position, base + stop))
            position = stop + len(closing)
        elif kind == "comment":
            if text[start - 1 : start].isdigit() and _LOST_TEXT.match(match[0]):
                sources.warn(
                    "a % after a number makes the rest of the line a comment, which is not "
                    "checked. Write \\% for a percent sign.",
                    base + start,
                )
        elif kind == "word" and _follows_word(tokens) and (run := _PROSE.match(text, start)):
            position = run.end()
            tokens.append(Token("prose", run[0], base + start, base + position))
        elif kind != "comment_link":
            start = match.start(kind) if kind in ("literal", "address") else start
            tokens.append(Token(kind, match[kind], base + start, base + position))
    return tokens


def _follows_word(tokens: list[Token]) -> bool:
    """If so, the next word is no command's argument."""
    return len(tokens) > 1 and tokens[-1].kind == "space" and tokens[-2].kind == "word"


class Stream:
    """Tokens still to be read, in front of which more can be put."""

    def __init__(self, tokens: list[Token]) -> None:
        self._stack = tokens[::-1]
        # How many arguments were never closed. Each costs a search to the end.
        self.unclosed = 0

    def __bool__(self) -> bool:
        return bool(self._stack)

    def pop(self) -> Token:
        return self._stack.pop()

    def push(self, tokens: list[Token]) -> None:
        self._stack += reversed(tokens)

    def peek(self, skipped: int = 0) -> Token | None:
        return self._stack[-1 - skipped] if len(self._stack) > skipped else None

    def letter(self) -> Token | None:
        """The next token as TeX counts them: of a word, only its first letter."""
        if not self._stack or self._stack[-1] is END_OF_FILE:
            return None
        first, *rest = self.pop().split(1)
        self.push(rest)
        return first

    def until_command(self, name: str) -> list[Token]:
        tokens: list[Token] = []
        while self._stack and len(tokens) < 100 and (token := self.pop()).text != name:
            tokens.append(token)
        return tokens

    def skip_spaces(self) -> None:
        while self._stack and self._stack[-1].kind == "space":
            self._stack.pop()

    def take(self, sign: str) -> bool:
        """Take a sign if it comes next, spaces aside."""
        spaces = 1 if self._stack and self._stack[-1].kind == "space" else 0
        if len(self._stack) > spaces and self._stack[-1 - spaces].is_sign(sign):
            del self._stack[-1 - spaces :]
            return True
        return False

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.take("[") else None

    def argument(self) -> list[Token]:
        self.skip_spaces()
        if self.take("{"):
            return self.until("}")
        following = self.peek()
        return [] if following is None or following.is_sign("}") else [self.pop()]

    def until(self, sign: str) -> list[Token]:
        """The tokens before the next `sign` outside braces. Without one, nothing is taken."""
        depth = 0
        for count in range(1, len(self._stack) + 1):
            token = self._stack[-count]
            if token.kind != "sign":
                continue
            if depth == 0 and token.text == sign:
                taken = self._stack[:-count:-1]
                del self._stack[-count:]
                return taken
            depth += (token.text == "{") - (token.text == "}")
        self.unclosed += 1
        return []


def spelled(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens).strip()
