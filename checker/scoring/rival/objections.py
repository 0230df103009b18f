"""Why a fact cannot be what a claim describes, whatever the other facts are."""

from functools import lru_cache
from typing import NamedTuple

from checker.scoring.rival.descriptions import Description, Label
from checker.scoring.rival.facts import Fact, Terms
from checker.scoring.rival.kinds import DISTINCT_METRICS, POINTS, base
from checker.scoring.rival.words import MEAN, SPREAD

_STATISTIC_NAMES = {SPREAD: "a spread", MEAN: "a mean", "median": "a median", "": "a plain value"}


class Objection(NamedTuple):
    """A clause about the fact. If not `firm`, support is lacking but nothing is contradicted."""

    reason: str
    firm: bool = True


def find_objection(description: Description, fact: Fact) -> Objection | None:
    if reason := _conflict(description, fact):
        return Objection(reason)
    found = (
        _label_doubt(each, each.spellings_along & fact.spellings) for each in description.labels
    )
    doubts = [doubt for doubt in found if doubt]
    if doubts:
        return max(doubts, key=lambda doubt: doubt.firm)
    if description.spellings.isdisjoint(fact.quantity_spellings or fact.spellings):
        return Objection("the text around the number does not name that quantity", firm=False)
    return None


def _conflict(description: Description, fact: Fact) -> str:
    if description.in_label:
        return "the number is part of a label, not a result"
    if fact.setting:
        return "that is a setting, not a result"
    wanted = description.statistic
    if fact.on_request and not wanted:
        return "the text does not speak of a mean over those runs"
    if wanted != fact.statistic and (
        SPREAD in (wanted, fact.statistic) or (wanted and fact.statistic)
    ):
        return f"that is {_STATISTIC_NAMES[fact.statistic]}, not {_STATISTIC_NAMES[wanted]}"
    if wanted and fact.listed and not (fact.statistic or _names_a_point(description, fact)):
        return f"that is one value of a list or curve, not {_STATISTIC_NAMES[wanted]}"
    if wanted and fact.replicate and fact.replicate.isdisjoint(description.spellings):
        return f"that is one seed or fold, not {_STATISTIC_NAMES[wanted]} over them"
    if description.split and fact.split and description.split != fact.split:
        return "that was measured on another split of the data"
    recorded = fact.quantity & DISTINCT_METRICS
    if recorded and description.metrics and description.metrics.isdisjoint(fact.spellings):
        return "that is another metric"
    for term in sorted(description.numbered - fact.spellings):
        word = base(term)
        others = {other for other in fact.origin | fact.quantity if other.startswith(word + "#")}
        if others and others.isdisjoint(description.near_spellings | description.numbered):
            return f"that is {min(others).replace('#', ' ')}, not {term.replace('#', ' ')}"
    return ""


def _names_a_point(description: Description, fact: Fact) -> bool:
    return any(base(term) in POINTS for term in description.spellings & fact.spellings)


@lru_cache(maxsize=1 << 14)
def _label_doubt(label: Label, terms: Terms) -> Objection | None:
    """A fact with these terms must fit this label better than any of its siblings."""
    doubt = None
    for sibling in label.siblings:
        own, other = _lead(label, sibling, terms), _lead(sibling, label, terms)
        if other > own:
            return Objection(f'that fits the {label.side} "{sibling.text}" better')
        if other == own and not doubt:
            doubt = Objection(f'that fits the {label.side} "{sibling.text}" as well', firm=False)
    if label.siblings and not any(mention.spellings & terms for mention in label.mentions):
        return Objection(f'nothing ties that to the {label.side} "{label.text}"', firm=False)
    return doubt


def _lead(label: Label, sibling: Label, terms: Terms) -> tuple[int, int]:
    """Of the words that set a label apart from a sibling: how many the fact has, and lacks."""
    shared = {mention.term for mention in sibling.mentions}
    found = {
        m.term: bool(m.spellings & terms)
        for m in label.mentions
        if m.spellings and m.term not in shared
    }
    return sum(found.values()), sum(found.values()) - len(found)
