"""What the writing around a number says: spreads, ranges, bounds, units and scales."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from checker.paper.claims import Notation, NumberPart
from checker.paper.numbers.literals import PERCENT, POWER, Number, exponent_of, find_numbers
from checker.patterns import regex

_SCALES = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "G": 1e9, "T": 1e12, "bn": 1e9}
_SCALES |= {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_PERCENT_UNITS = r"percentage[ -]points?|percent|per cent|pp|p\.p\."
_UNITS = (
    rf"{_PERCENT_UNITS}|points?|pts?|(?:milli|micro|nano)?seconds?|secs?|minutes?|mins?|hours?|hrs?"
    r"|days?|[mµμun]?s|h|[kKMGT]i?B|[KMGT]?FLOP[Ss]?|[kMG]?Hz|dB|[kMG]?Pa|[kcmµμn]?m|Å|[kmµμ]?g"
    r"|[km]?W|kWh|k?J|m?eV|kcal|°[CF]?|fps|FPS|bits?|nats?|tokens|img|×|x|fold"
)
_SUFFIX = regex(
    r"(?:(?P<scale>[kKMBGT]|bn|[ \u202f](?:[kMB]|thousand|[mb]illion|trillion))(?!\w))?"
    rf"(?:[ \u202f-]?(?P<unit>(?:{_UNITS})(?:/[a-z]+)?)(?!\w)(?!(?<=[×x]) ?[0-9]))?"
)
_MAY_HOLD_CLAIM = regex(r"[.,][0-9]|[%％]|[0-9][eE]|10[⁺⁻⁰-⁹¹²³^*−]")
_PLUS_MINUS = r"(?:±|\+/?[-−])"
_SPREAD_GAP = regex(rf"[*†‡]*\s*[(\[]?\s*{_PLUS_MINUS}\s*")
_SPREAD_SIGN = regex(rf"{_PLUS_MINUS}\s*$")
_NAMED_SPREAD_GAP = regex(r",?\s*\(?(?i:s\.?[de]\.?|sem|std\.?|σ)\s*[=:]?\s*")
_RANGE_GAP = regex(r"\s*(?:[-–−‑~∼]|--)\s*\+?| to \+?")
_RANGING = regex(r"\b(?:rang|var[yi]|span)\w* (?:\w+ ){0,2}from $")
_BETWEEN = regex(r"(?i)between (?:about |roughly |approximately |[~≈∼] ?)?\+?$")
_INTERVAL_START = regex(r"(?:\[|^\(|(?:CI|interval|range)[ :=]*\()\s*\+?$")
_SHARED_SUFFIX = regex(rf"[)\]](?:{POWER})?{PERCENT}?")
_BOUND = regex(r"(<=|>=|[<≤⩽≪>≥⩾≫≈~∼≃])\s*\+?$")
_BOUNDS = {"<=": "≤", "⩽": "≤", "≪": "<", ">=": "≥", "⩾": "≥", "≫": ">"} | dict.fromkeys("~∼≃", "≈")


@dataclass(slots=True)
class NotatedNumber:
    """A number and its notation, in which `partner` counts among the readings of the same text."""

    number: Number
    notation: Notation
    # Where the number's unit ends.
    end: int

    @property
    def percent(self) -> bool:
        return self.number.percent_sign or bool(re.fullmatch(_PERCENT_UNITS, self.notation.unit))


def may_hold_claim(text: str) -> bool:
    return bool(_MAY_HOLD_CLAIM.search(text))


def read_claims(
    text: str, *, cell: bool = False, bracketed_spreads: bool = False, whole: bool = False
) -> list[NotatedNumber]:
    """The claims of a text. With `bracketed_spreads`, "0.91 (0.02)" is a value and its spread.

    With `whole`, the first number and its spread are claims even if they are whole numbers.
    """
    if not whole and not may_hold_claim(text):
        return []
    readings = [_read_alone(text, number) for number in find_numbers(text, cell=cell)]
    pairs = []
    for first, second in pairwise(readings):
        roles = _roles(text, first, second, bracketed_spreads)
        if roles and first.notation.role == "value":
            _pair(text, first, second, roles)
            pairs.append((first, second))
    claims = [
        each
        for place, each in enumerate(readings)
        if each.number.is_checkable
        and (not each.number.whole or (whole and (not place or each.notation.role == "spread")))
    ]
    places = {id(reading): place for place, reading in enumerate(claims)}
    for first, second in pairs:
        first.notation = replace(first.notation, partner=places.get(id(second)))
        second.notation = replace(second.notation, partner=places.get(id(first)))
    return claims


def _before(text: str, number: Number) -> str:
    return text[max(0, number.start - 40) : number.start]


def _read_alone(text: str, number: Number) -> NotatedNumber:
    before = _before(text, number)[-6:]
    bound = "" if before.rstrip().endswith(("->", "=>")) else _bound(before)
    role: NumberPart = "spread" if _SPREAD_SIGN.search(before) else "value"
    suffix = _SUFFIX.match(text, number.end)
    if suffix is None or number.percent_sign:
        return NotatedNumber(number, Notation(role, bound=bound), number.end)
    scale = _SCALES.get((suffix["scale"] or "").strip(), 1.0)
    return NotatedNumber(
        number, Notation(role, None, suffix["unit"] or "", scale, bound), suffix.end()
    )


def _bound(before: str) -> str:
    match = _BOUND.search(before)
    return _BOUNDS.get(match[1], match[1]) if match else ""


def _roles(
    text: str, first: NotatedNumber, second: NotatedNumber, bracketed: bool
) -> tuple[NumberPart, NumberPart] | None:
    if second.number.start - first.end > 12:
        return None
    gap, before = text[first.end : second.number.start], _before(text, first.number)
    closed = text[second.end : second.end + 1] in list(")]")
    if _SPREAD_GAP.fullmatch(gap) or _NAMED_SPREAD_GAP.fullmatch(gap):
        return "value", "spread"
    if bracketed and closed and gap.strip() == "(":
        return "value", "spread"
    if gap == " to " and before.lower().endswith("from ") and not _RANGING.search(before):
        return None  # A change from one result to another.
    is_range = (
        _RANGE_GAP.fullmatch(gap)
        or (gap == " and " and _BETWEEN.search(before))
        or (gap.strip(" \u202f+") in list(",;") and closed and _INTERVAL_START.search(before))
    )
    if not is_range or not _is_ordered(first, second) or _is_a_count(first, second, gap):
        return None
    return "range-low", "range-high"


def _is_ordered(low: NotatedNumber, high: NotatedNumber) -> bool:
    if low.number.exponent is None and high.number.exponent is not None:
        return float(low.number.text) < float(high.number.text)
    return low.number.value * low.notation.scale <= high.number.value * high.notation.scale


def _is_a_count(first: NotatedNumber, second: NotatedNumber, gap: str) -> bool:
    """As in "epoch 10 - 85.3%", where the integer is no end of a range."""
    unlike = "." not in first.number.text and "." in second.number.text
    return unlike and " " in gap and not first.number.percent_sign


def _pair(
    text: str, first: NotatedNumber, second: NotatedNumber, roles: tuple[NumberPart, NumberPart]
) -> None:
    """Give both their roles, and the first what is only written after the second."""
    one, two = first.number, second.number
    bracketed = _before(text, one).rstrip(" +").endswith(("(", "["))
    if bracketed and (shared := _SHARED_SUFFIX.match(text, two.end)):
        two.percent_sign |= bool(shared["percent"])
        if one.exponent is None and two.exponent is None:
            one.exponent = two.exponent = exponent_of(shared)
    elif roles[0] == "range-low" and one.exponent is None and abs(one.value) >= 1:
        one.exponent = two.exponent
    one.percent_sign |= two.percent_sign and not first.notation.unit
    if roles[1] == "spread" and not second.notation.unit:
        second.notation = replace(second.notation, unit=first.notation.unit)
        two.percent_sign |= one.percent_sign and "." in two.text
    if first.end == one.end and not one.percent_sign:
        first.notation = replace(
            first.notation, unit=second.notation.unit, scale=second.notation.scale
        )
    first.notation = replace(first.notation, role=roles[0])
    second.notation = replace(second.notation, role=roles[1], bound="")


def is_unit_or_scale(text: str) -> bool:
    return _label_scale(text) != 1 or bool(re.fullmatch(rf"(?:{_UNITS})(?:/\w+)?|\w+/s", text))


def with_unit(notation: Notation, unit: str) -> Notation:
    """A cell's notation under a label such as "Time (s)", "Parameters (M)" or "MSE (×10⁻³)"."""
    scale = _label_scale(unit)
    return replace(notation, unit=unit) if scale == 1 else replace(notation, scale=scale)


def _label_scale(text: str) -> float:
    """Only a negative power counts: "×10³" is also written of values multiplied by a thousand."""
    power = re.fullmatch(POWER, "×" + text.lstrip("×x "))
    exponent = exponent_of(power) if power else None
    return 10.0**exponent if exponent and exponent < 0 else _SCALES.get(text, 1.0)
