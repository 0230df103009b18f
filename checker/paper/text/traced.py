"""Text in which every character remembers where in the sources it came from."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from checker.patterns import regex

# An origin packs a start offset and a length into one integer. Text that the reader made up, such
# as the number behind a \ref, has none and is never a claim.
_SHIFT = 32
NO_ORIGIN = 0
# The highest bit of the length says that the character is in bold type.
_BOLD = 1 << _SHIFT - 1

# The narrow no-break space is left alone: it groups thousands.
_SPACES = regex(r"[^\S\u202f]{2,}|[^\S \u202f]")
_INVISIBLE = regex(
    r"\x1b\[[0-9;]{0,40}[A-Za-z]|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u202a-\u202e\u2060\ufeff]"
)
_ACCENTED = regex(r"[A-Za-z][\u0300-\u036f]{1,3}")


@dataclass(slots=True)
class Text:
    string: str = ""
    origins: "array[int]" = field(default_factory=lambda: array("q"))

    @classmethod
    def copied(cls, string: str, start: int) -> "Text":
        """Text that stands in the sources letter for letter, from offset `start`."""
        first, step = start << _SHIFT | 1, 1 << _SHIFT
        return cls(string, array("q", range(first, first + len(string) * step, step)))

    @classmethod
    def standing_for(cls, string: str, start: int, end: int) -> "Text":
        """Text that a stretch of source prints, such as a macro's."""
        return cls(string, array("q", [start << _SHIFT | end - start]) * len(string))

    @classmethod
    def made_up(cls, string: str) -> "Text":
        return cls(string, array("q", [NO_ORIGIN]) * len(string))

    def __bool__(self) -> bool:
        return bool(self.string)

    def __getitem__(self, part: slice) -> "Text":
        return Text(self.string[part], self.origins[part])

    def source_span(self) -> tuple[int, int] | None:
        """The smallest stretch of source that holds all of this text."""
        known = [origin for origin in self.origins if origin != NO_ORIGIN]
        if not known:
            return None
        return min(known) >> _SHIFT, max([(each >> _SHIFT) + each % _BOLD for each in known])

    def in_bold(self) -> "Text":
        return Text(self.string, array("q", [each and each | _BOLD for each in self.origins]))

    def is_bold(self, index: int) -> bool:
        return bool(self.origins[index] & _BOLD)

    def printed_as(self, string: str) -> "Text":
        span = self.source_span()
        return Text.standing_for(string, *span) if span else Text.made_up(string)

    def group(self, match: re.Match[str], group: int | str = 0) -> "Text":
        return self[match.start(group) : match.end(group)]

    def sub(
        self, pattern: re.Pattern[str], replacement: str | Callable[[re.Match[str]], "Text"]
    ) -> "Text":
        if not pattern.search(self.string):
            return self
        parts, done = [], 0
        for match in pattern.finditer(self.string):
            new = Text.made_up(replacement) if isinstance(replacement, str) else replacement(match)
            parts += [self[done : match.start()], new]
            done = match.end()
        return join([*parts, self[done:]])

    def split(self, pattern: re.Pattern[str]) -> Iterator["Text"]:
        done = 0
        for match in pattern.finditer(self.string):
            yield self[done : match.start()]
            done = match.end()
        yield self[done:]

    def strip(self) -> "Text":
        return self[len(self.string) - len(self.string.lstrip()) : len(self.string.rstrip())]

    def tidy(self) -> "Text":
        """With single spaces between words and none around them."""
        return self.visible().sub(_SPACES, " ").strip()

    def visible(self) -> "Text":
        """Without colour codes and invisible characters, and with accents joined to letters."""
        if self.string.isascii() and self.string.isprintable():
            return self
        text = self.sub(_INVISIBLE, "")
        return text.sub(
            _ACCENTED, lambda m: text.group(m).printed_as(unicodedata.normalize("NFC", m[0]))
        )


def join(parts: Iterable[Text], separator: str = "") -> Text:
    strings: list[str] = []
    origins = array("q")
    for part in parts:
        if strings and separator:
            origins.extend([NO_ORIGIN] * len(separator))
        strings.append(part.string)
        origins.extend(part.origins)
    return Text(separator.join(strings), origins)


SUPERSCRIPTS = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_RAISED_INTEGER = regex(r"[-−–+]?[0-9]+")
_REMARK = regex(r"[-−+±↑↓( ]*[0-9]*\.[0-9]+[ %)]*|±.*")
_SIGNS = regex(r"[*∗†‡§′⋆★°, ]*")
_NAME = regex(r"[^\W_]+(?:[.@-][^\W_]+)*%?")
_WHOLE = r".?|[0-9.]+%?|\([^()]*\)|\|[^|]*\|"
_SCRIPT = regex(rf"{_WHOLE}|[^\W\d_]+")
# One symbol with its scripts, or a word. Two letters are more often a product.
_TERM = regex(
    rf"{_WHOLE}|[0-9,]+|√?(?:[^\W\d_]|[A-Za-z]{{3,}}+|[A-Z]{{2}})(?:_[^\W_]++)?[⁰¹²³⁴-⁹]*"
)


def script(mark: str, content: Text, *, after_word: bool) -> Text:
    """A superscript (`mark` is "^") or subscript ("_") as plain text."""
    string = content.string
    if string == "∘":
        return content.printed_as("°")
    if _SIGNS.fullmatch(string):
        return content
    if mark == "^" and _RAISED_INTEGER.fullmatch(string):
        return Text(string.translate(SUPERSCRIPTS), content.origins)
    if not after_word and _REMARK.fullmatch(string):
        # A spread or a gain in small type beside a value.
        if string[0] in "±(":
            return join([Text.made_up(" "), content])
        return join([Text.made_up(" ("), content, Text.made_up(")")])
    is_name = mark == "_" and _NAME.fullmatch(string)
    return join([Text.made_up(mark), content if is_name else bracketed(content, _SCRIPT)])


def bracketed(text: Text, term: re.Pattern[str] = _TERM) -> Text:
    """In brackets unless it is a single term, so that a root or bar keeps its reach."""
    if term.fullmatch(text.string):
        return text
    return join([Text.made_up("("), text, Text.made_up(")")])
