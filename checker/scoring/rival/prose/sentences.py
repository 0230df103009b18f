"""Which words of a sentence belong to which of its numbers."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from checker.paper.claims import Claim, Paper
from checker.patterns import regex
from checker.scoring.rival.vocabulary import Mention, Vocabulary

Weighted = list[tuple[Mention, float]]

_SENTENCE_END = regex(r"(?<=[.!?])\s+(?=[A-Z])")
# Words with at least this weight are the number's own.
OWN = 0.5
# Down to this weight they may be shared with an earlier number; below it they are another's.
SHARED = 0.21
# The weight of the words for the run that a change starts from.
STARTING = 0.95
_REACH = 500  # characters on each side

_TAIL_END = regex(
    r"[,;:()\[\]—–/]|=(?=\W{0,3}$)|\.\s|\b(?:and|or|vs|versus|while|whereas|but|compared|than|over|against"
    r"|from|to|which|relative|outperform\w*|followed)\b"
)
_GLOSS = regex(r"\([A-Za-z][\w +-]{0,20}\)")
_CLAUSE = regex(r";|\b(?:while|whereas|but|although|followed by)\b")
_VERSUS = (
    r"\b(?:than|over|unlike|versus|against|compared (?:to|with)|relative to|outperform\w*|beat\w*"
    r"|exceed\w*|surpass\w*)\b"
)
_RELATED = (
    r"\b(?:(?:improv|build)\w* (?:up)?on|(?:similar|comparable|second(?: only)?) to|instead of"
    r"|trail(?:s|ed)?)\b"
)
_REPORTING = r"(?:has|gives|gave|gets|(?:achiev|reach|obtain|attain|yield|scor|rais)(?:es|s|ed))"
_COMPARED = regex(rf"{_VERSUS}[^,;]*")
# The other party of a comparison, when the sentence then returns to its subject.
_ASIDE = regex(
    rf"(?:{_VERSUS}|{_RELATED})(?:[^,().%]|\.(?!\d)){{1,80}}?"
    rf"(?:,(?! (?:which|whose)\b)|\b(?:with|by|reaching|achieving|and {_REPORTING})\b)"
    rf"|\b(?:instead of|rather than|to the(?= baseline)) (?:[\w+-]+ ){{1,3}}{_REPORTING}\b"
    r"|\((?:vs\.?|versus) [^().%]{1,40}\)"
    r"|, (?:inspired by|based on|which [a-z]+s)\b[^,.]{1,60},"
    rf"|\b(?:extends|follows|replaces|modifies) [^,.]{{1,40}}? and {_REPORTING}\b"
)
_LIST_GAP = regex(r"[\s%]*(?:[a-z]{1,7}\s*)?(?:,\s*and|,|and|vs\.?|versus|/|against)\s*")
_REPLACED = regex(
    r"\b(?:replacing|swapping|(?:switching|moving|going) from) (.{1,40}?) (?:with|by|for|to) ",
    re.IGNORECASE,
)
_REMOVAL = regex(r"\b(?:remov|ablat|without|w/o)", re.IGNORECASE)
_TO = regex(r"\s?(?:\w{1,7} )?to ")
_STARTING_POINT = regex(r"\bfrom\s+(?:\w+\s+)?$")


@dataclass(frozen=True, slots=True)
class _Stop:
    """A reported number, with its ± or the other end of its range, and the words after it."""

    claims: tuple[Claim, ...]
    start: int
    end: int
    tail_end: int


@dataclass(frozen=True, slots=True)
class Wording:
    """A number's words with their weights: those of its sentence, and those that lead up to it."""

    near: Weighted
    far: Weighted
    # The sentence's other words, such as those for what the number is compared with.
    rest: Weighted
    # The numbers that it is listed with, as in "0.9 and 0.8", itself included.
    listed: tuple[Claim, ...]
    # Whether it is the first number of "from A to B", or the second.
    is_start: bool
    is_end: bool


def wordings(paper: Paper, claims: Sequence[Claim], vocabulary: Vocabulary) -> Iterator[Wording]:
    """The words of each claim of one sentence."""
    text = claims[0].sentence
    mentions = vocabulary.mentions(text)
    background = _background(paper, claims[0].block, text, vocabulary)
    far = _strongest(pair for pair in background if pair[0].exact or pair[0].loose)
    groups = _groups(claims)
    for place, group in enumerate(groups):
        around = groups[max(0, place - 12) : place + 12]
        stops = _stops(text, [g for g in around if g is group or not _is_condition(g[0])])
        position = next(i for i, stop in enumerate(stops) if stop.claims == group)
        first, last = (
            bisect(mentions, group[0].start + n, key=attrgetter("start")) for n in (-_REACH, _REACH)
        )
        listed = _series(text, stops, position)
        near = list(_attach(text, mentions[first:last], stops, position, listed))
        is_start = bool(_STARTING_POINT.search(text, max(0, group[0].start - 30), group[0].start))
        if is_start:
            before = text[max(0, group[0].start - _REACH) : group[0].start]
            near += [(mention, STARTING) for mention in vocabulary.mentions(_starting_run(before))]
        for item in paper.parent_items(group[0].block):
            near += [(mention, OWN) for mention in vocabulary.mentions(item.text)]
        own = {mention.term for mention, _ in near}
        rest = _strongest(
            (m, OWN) for m in mentions[first:last] if m.term not in own and m.term[0] != "#"
        )
        wording = Wording(
            _strongest(iter(near)), far, rest, listed, is_start, _is_end(text, stops, position)
        )
        yield from [wording] * len(group)


def _strongest(words: Iterator[tuple[Mention, float]]) -> Weighted:
    return list({word[0].term: word for word in sorted(words, key=lambda w: w[1])}.values())


def _starting_run(before: str) -> str:
    """What the first number of "from A to B" belongs to."""
    if replaced := _REPLACED.search(before):
        return replaced[1]
    return "full" if _REMOVAL.search(before) else "baseline"


def _background(
    paper: Paper, block: int, sentence: str, vocabulary: Vocabulary
) -> Iterator[tuple[Mention, float]]:
    """The words that lead up to a sentence: the heading, and earlier ones, the latest most."""
    here = paper.blocks[block]
    yield from ((mention, 0.4) for mention in vocabulary.mentions(here.section))
    earlier = here.text[: max(0, here.text.find(sentence))]
    if not earlier:
        before = (b for b in reversed(paper.blocks[max(0, block - 12) : block]) if b.kind != "item")
        lead = next(before, None)
        earlier = lead.text if lead and lead.kind != "table" else ""
    for age, text in enumerate(reversed(_SENTENCE_END.split(earlier[-2000:].strip())[-4:])):
        yield from ((mention, 0.45 * 0.7**age) for mention in vocabulary.mentions(text))


def _groups(claims: Sequence[Claim]) -> list[tuple[Claim, ...]]:
    groups: list[tuple[Claim, ...]] = []
    for claim in claims:
        if groups and claim.notation.partner == groups[-1][-1].index:
            groups[-1] += (claim,)
        else:
            groups.append((claim,))
    return groups


def _is_condition(claim: Claim) -> bool:
    """Whether a number says when ("at 50% sparsity", "α = 0.25") and so divides no clauses."""
    before = claim.sentence[max(0, claim.start - 12) : claim.start]
    whole_percent = claim.percent and claim.decimals <= 0 and not claim.table
    return bool(re.search(r"\b[α-ωk]\s?=\s?$", before)) or whole_percent


@lru_cache(maxsize=8)
def _without_glosses(text: str) -> str:
    return _GLOSS.sub(lambda gloss: " " * len(gloss[0]), text)


def _stops(text: str, groups: list[tuple[Claim, ...]]) -> list[_Stop]:
    stops = []
    for group, following in zip(groups, [*groups[1:], None], strict=True):
        end, limit = group[-1].end, following[0].start if following else len(text)
        found = _TAIL_END.search(_without_glosses(text), end, limit)
        tail_end = found.start() if found else limit
        if following and not found:
            # With no mark between two numbers, "with" divides them, or each takes its half.
            tail_end = max(text.rfind(" with ", end, limit), 0) or (end + limit) // 2
        stops.append(_Stop(group, group[0].start, end, tail_end))
    return stops


def _is_end(text: str, stops: list[_Stop], position: int) -> bool:
    return bool(position and _TO.fullmatch(text, stops[position - 1].end, stops[position].start))


def _series(text: str, stops: list[_Stop], position: int) -> tuple[Claim, ...]:
    def listed(left: int) -> bool:
        return bool(_LIST_GAP.fullmatch(text, stops[left].end, stops[left + 1].start))

    first = last = position
    while first > 0 and listed(first - 1):
        first -= 1
    while last + 1 < len(stops) and listed(last):
        last += 1
    return tuple(stop.claims[0] for stop in stops[first : last + 1])


def _attach(
    text: str,
    mentions: Sequence[Mention],
    stops: list[_Stop],
    position: int,
    series: Sequence[Claim],
) -> Iterator[tuple[Mention, float]]:
    """Weigh each word: the number's tail, then its lead, then earlier and later clauses."""
    stop = stops[position]
    first = next(i for i, other in enumerate(stops) if other.claims[0] is series[0])
    # Both ends of "from A to B" have the words before it.
    first -= _is_end(text, stops, first)
    lead = stops[first - 1].tail_end if first else 0
    lead = max([lead, *(found.end() for found in _CLAUSE.finditer(text, lead, stop.start))])
    asides = [found.span() for found in _ASIDE.finditer(text, stop.start - _REACH, stop.start)]
    taken = [(other.end, other.tail_end) for other in stops[:position]] + asides
    numbers = [(other.start, other.end) for other in stops]
    if len(series) == 1:
        numbers += asides + _later_claims(text, stops, position)
    words = [m for m in mentions if not _inside(m, numbers)]
    before = [mention for mention in reversed(words) if mention.start < stop.start]
    for distance, mention in enumerate(before):
        if _inside(mention, taken):
            yield mention, SHARED + 0.09 * 0.9**distance
        elif mention.start >= lead:
            yield mention, OWN + 0.4 * 0.85**distance
        else:
            yield mention, SHARED + 0.28 * 0.93**distance
    for distance, mention in enumerate(m for m in words if m.start > stop.start):
        if mention.start < stop.tail_end:
            yield mention, 0.6 + 0.4 * 0.9**distance
        else:
            yield mention, (SHARED if stop is stops[-1] else 0.05) + 0.15 * 0.85**distance


def _later_claims(text: str, stops: list[_Stop], position: int) -> list[tuple[int, int]]:
    """The stretches after a number that are about something else."""
    after = stops[position].tail_end
    spans = [found.span() for found in _COMPARED.finditer(text, after, after + _REACH)]
    if (turn := _CLAUSE.search(text, after, after + _REACH)) and position + 1 < len(stops):
        spans.append((turn.start(), len(text)))
    return spans


def _inside(mention: Mention, spans: list[tuple[int, int]]) -> bool:
    return any(start <= mention.start < end for start, end in spans)
