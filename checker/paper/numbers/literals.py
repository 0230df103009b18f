"""Finds the numbers in readable text, each with its sign, exponent and percent sign."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from checker.paper.numbers.identifiers import name_mask
from checker.patterns import regex

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻−–", "0123456789+---")
_GAP = "[ \u202f]?"
# The last form of the power is how a PDF prints it.
POWER = (
    r"(?:[eE](?P<e>[-−–+]?[0-9]{1,3})(?![0-9A-Za-z]*[0-9])"
    rf"|(?:{_GAP}[×x*·⋅]{_GAP}10{_GAP}|e(?=⁻))(?P<ten>[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{{1,3}}"
    r"|(?:\^ ?|\*\*)(?:[({][-−–+]?[0-9]{1,3}[)}]|[-−–+]?[0-9]{1,3})|−[0-9]{1,3}))"
)
PERCENT = rf"(?P<percent>{_GAP}[%％])"
_NUMBER = regex(
    r"(?<![0-9A-Za-z_\\])(?<![0-9]\.)(?P<digits>"
    r"(?P<comma>(?<![,\[({])(?:0,[0-9]{2,}+|[0-9]{1,3},[0-9]{1,2}(?= ?%))(?![,.][0-9])(?![\]}]))"
    r"|(?P<grouped>(?<![,\[{])[1-9][0-9]{0,2}(?:[.\u202f][0-9]{3}){1,8},[0-9]++(?![,.][0-9]))"
    r"|[1-9][0-9]{0,2}(?:[,\u202f'’][0-9]{3}){1,8}(?![0-9])(?:\.[0-9]++)?"
    r"|[0-9]++(?:\.[0-9]++)?|(?<![.)\]%])\.[0-9]++)"
    rf"{POWER}?{PERCENT}?"
)
_COMMA_CELL = regex(r"[-−+]?\d+,(?:\d\d?|\d{4,})(?: ?± ?\d+,\d+| \(\d+,\d+\))?[*†‡↑↓ ]*")
_SPACED_CELL = regex(r"[-−+]?[1-9]\d{0,2}(?: \d{3})+,\d+")
# More of a version, a date or a file name.
_CONTINUED = regex(r"\.(?:[0-9]|[a-z]{1,7}\b)|_[A-Za-z]")
_HYPHENATED = regex(r"(?:[A-Za-z]{2}|[A-Za-z][0-9.]*[0-9]|[A-Z])[-‑]$")
_AFTER_NUMBER = regex(r"[0-9](?:[%sxkKMB×]|ms)?$")
# A gap after the dash, where nothing stands before it to subtract from.
_SPACED_SIGN = regex(r"(?:^|[=≈(\[;,] ?)[-−]\u202f$|[=≈(\[] ?[-−] $|[a-z] −\u202f$")
_DECIMAL_POINT = str.maketrans("", "", ",\u202f'’")
_DECIMAL_COMMA = str.maketrans(",", ".", ".\u202f")
_MOST_DIGITS = 60
_MOST_DECIMALS = 300


@dataclass(slots=True)
class Number:
    """`start` to `end` is all of it, and `start` to `digits_end` its sign and digits."""

    start: int
    digits_end: int
    end: int
    text: str
    exponent: int | None
    percent_sign: bool

    @property
    def value(self) -> float:
        return float(f"{self.text}e{self.exponent or 0}")

    @property
    def decimals(self) -> int:
        return len(self.text.partition(".")[2]) - (self.exponent or 0)

    @property
    def whole(self) -> bool:
        return not ("." in self.text or self.percent_sign or self.exponent is not None)

    @property
    def is_checkable(self) -> bool:
        significant = self.text.replace(".", "").lstrip("-0")
        return (
            2 <= len(significant) <= _MOST_DIGITS
            and abs(self.decimals) <= _MOST_DECIMALS
            and math.isfinite(self.value)
        )


def exponent_of(match: re.Match[str]) -> int | None:
    """The exponent in a match of a pattern that holds POWER."""
    written = match["e"] or match["ten"]
    return int(written.translate(_RAISED).strip("^*(){}")) if written else None


def find_numbers(text: str, *, cell: bool = False) -> Iterator[Number]:
    """All numbers but those in names. Integers come too, since one may begin a range."""
    if cell and _COMMA_CELL.fullmatch(text):
        text = text.replace(",", ".")
    elif cell and _SPACED_CELL.fullmatch(text):
        text = text.replace(" ", "\u202f")
    named = None
    for match in _NUMBER.finditer(text):
        named = named or name_mask(text)
        start = match.start()
        before = text[max(0, start - 12) : start]
        if named[start] or (not match["percent"] and _is_in_a_name(match, before)):
            continue
        has_comma = match["comma"] or match["grouped"]
        digits = match["digits"].translate(_DECIMAL_COMMA if has_comma else _DECIMAL_POINT)
        sign = _minus_length(before, begins_cell=cell and start <= 2)
        yield Number(
            start - sign,
            match.end("digits"),
            match.end(),
            "-" + digits if sign else digits,
            exponent_of(match),
            bool(match["percent"]),
        )


def _is_in_a_name(match: re.Match[str], before: str) -> bool:
    """As in GPT-3.5, 1.2.3 and run-0.25.json."""
    if _CONTINUED.match(match.string, match.end()) or re.search(r"[A-Za-z]\.$", before):
        return True
    after_number = re.search(r"(?<![A-Za-z0-9.])[0-9.]+(?:ms|[KMB]|[eE][0-9]+)-$", before)
    return bool(_HYPHENATED.search(before)) and not after_number


def _minus_length(before: str, *, begins_cell: bool) -> int:
    """How many characters before the digits are a minus sign: a dash may also join or list."""
    if (begins_cell and before == "− ") or _SPACED_SIGN.search(before):
        return 2
    if before.endswith(("-$", "−$")):
        return 2 * _minus_length(before[:-1], begins_cell=begins_cell)
    if not before.endswith(("-", "−", "–", "‑")):
        return 0
    dash, rest = before[-1], before[:-1]
    if rest.endswith(("+", "+/")) or _AFTER_NUMBER.search(rest):
        return 0
    if rest.endswith("-"):
        # Markdown's "0.85--0.91" is a range, but "-0.91--0.85" ends below zero.
        return int(bool(re.search(r"(?<![0-9])[-−][0-9.]+-$", rest)))
    if dash == "–" and _AFTER_NUMBER.search(rest.rstrip()):
        return 0
    return int(not (rest[-1:].isalnum() and ord(rest[-1]) < 0x2E80) and rest[-1:] not in list(")]"))
