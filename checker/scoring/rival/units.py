"""The changes of unit that may lie between a recorded value and a printed one."""

from collections.abc import Iterator

from checker.facts import Fact
from checker.paper.claims import Claim
from checker.patterns import regex

_SECONDS = {
    "[uµμ]s|microseconds?": 1e-6,
    "ms|milli(?:s|seconds?)": 1e-3,
    "s|secs?|seconds?": 1.0,
    "mins|minutes?": 60.0,
    "h|hrs?|hours?": 3600.0,
}
_TIME = regex("(?:{})$".format("|".join(f"({names})" for names in _SECONDS)))
_METRIC = regex(r"[kMGTmµμn]?(?:Pa|V|Wh?|J|Hz|m|g|A|eV|mol|[Oo]ps)|k|M|thousands?|[mb]illions?")
_BYTES = regex(r"[kKMG]i?B")
_WORD_AFTER = regex(r"\s?([^\W\d_]+)")
_IN_LABEL = regex(r"(?:[(\[]|\bin )([^\W\d_]+)")
_IN_KEY = regex(r"(?<![^\W_])(?<!per.)(?<!/)[^\W\d_]+")


def printed_units(claim: Claim) -> list[str]:
    """The word after a number, and for a cell those in its labels' and caption's brackets."""
    units = [found[1]] if (found := _WORD_AFTER.match(claim.sentence, claim.end)) else []
    if place := claim.table:
        units += _IN_LABEL.findall(" ".join((*place.row_labels, *place.column_labels)))
        units = units or _IN_LABEL.findall(place.caption)
    return units


def seconds(words: list[str]) -> float:
    """The length of the first unit of time among some words, or 0."""
    found = next(filter(None, map(_TIME.match, words)), None)
    return list(_SECONDS.values())[found.lastindex - 1] if found and found.lastindex else 0.0


def recorded_seconds(fact: Fact) -> float:
    context = fact.recorded.context
    words = _IN_KEY.findall(" ".join((*context.keys[-1:], context.unit)).lower())
    return seconds(words[1:][::-1] or [word for word in words if len(word) > 1])


def metric_factors(units: list[str]) -> Iterator[float]:
    if any(map(_METRIC.fullmatch, units)):
        yield from (1e3, 1e-3, 1e6, 1e-6, 1e-9)
    if any(map(_BYTES.fullmatch, units)):
        yield from (base**-power for base in (1000.0, 1024.0) for power in (1, 2, 3))
