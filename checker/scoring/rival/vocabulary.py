"""Ties the paper's words to the words of some facts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from checker.facts import Fact, Facts, kinds
from checker.facts.fact import Terms
from checker.facts.words import (
    NO,
    OURS,
    Word,
    initials,
    joined,
    name_spellings,
    number_term,
    split_words,
    stem,
    stems,
)
from checker.paper.claims import Paper
from checker.patterns import regex

Grades = NDArray[np.float32]
_Words = tuple[Word, ...]

# What a word is worth to a fact that has only something like it: "logistic" for `logreg`.
LOOSE = 0.6
BASELINE = stem("baseline")
_CACHED_GRADES = 4_000_000
_SPEAKS_OF = dict.fromkeys(stems("faster slower speedup"), stems("time latency throughput"))
_SPEAKS_OF |= dict.fromkeys(stems("b β coefficient"), stems("estimate coef"))
_ABBREVIATION = regex(r"\(([A-Z][A-Za-z-]{1,9})\)")
_MARKED_OURS = regex(r"([\w-]+)\s?\((?:ours|proposed)\)", re.IGNORECASE)
_CONJUNCTION = regex(r"\s?(?:and|or|&)\s?")
# "We train a CNN" and "after training" name no split.
_VERB = regex(
    r"(?i)(?:(?<=\bwe )|(?<=\bto ))(?:train|test)\b|\b(?:train|test)(?:ed|s)\b|(?<=after )training"
)


class Mention(NamedTuple):
    """A word of the paper, and the terms of the facts that it stands or may stand for."""

    term: str
    exact: Terms
    loose: Terms
    start: int
    end: int
    # For the number in "ResNet-50": the word, if the facts put numbers after it too.
    owners: Terms = frozenset()

    def denies(self, fact: Fact) -> bool:
        """Whether a fact has another number in this one's place."""
        numbered = {term for term in fact.terms if "#" in term and kinds.base(term) in self.owners}
        return bool(numbered) and numbered.isdisjoint(self.exact | self.loose)


class Vocabulary:
    def __init__(self, paper: Paper, facts: Facts) -> None:
        self.facts = facts
        self._known = frozenset(facts.spellings)
        self._numbered = {kinds.base(term) for term in self._known if "#" in term[1:]}
        self._by_start = defaultdict(list)
        for term in filter(str.isalpha, self._known):
            self._by_start[term[:3]].append(term)
        self._defined = dict(pair for b in paper.blocks for pair in _abbreviations(b.text))
        self._initials = frozenset((short, joined(full)) for short, full in self._defined.items())
        self._own_names = frozenset(_own_names(paper))
        self._grades = lru_cache(_CACHED_GRADES // (len(facts) + 1000))(self._grade)
        self._word, self.mentions = cache(self._stands_for), cache(self._mentions)

    def is_own_name(self, label: str) -> bool:
        return not self._own_names.isdisjoint(name_spellings(label))

    def grades(self, mention: Mention) -> Grades:
        """For each fact, 1 if the word names it, `LOOSE` if it may, and else 0."""
        return self._grades(mention.exact, mention.loose)

    def total(self, weighted: Iterable[tuple[Mention, float]]) -> Grades:
        """For each fact, the summed weights of the words that name it."""
        total = np.zeros(len(self.facts), np.float32)
        for word, weight in weighted:
            if word.exact or word.loose:
                total += np.float32(weight) * self.grades(word)
        return total

    def _grade(self, exact: Terms, loose: Terms) -> Grades:
        grades = np.zeros(len(self.facts), np.float32)
        for terms, grade in ((loose, LOOSE), (exact, 1.0)):
            for term in terms:
                grades[self.facts.named(term)] = grade
        return grades

    def _mentions(self, text: str, label: bool = False) -> tuple[Mention, ...]:
        """The words of a text. In a label, any words may be shortened to their initials."""
        words = split_words(text)
        found: list[Mention] = []
        verbs = set() if label else {verb.start() for verb in _VERB.finditer(text)}
        compounds, shortened = _compounds(text, label, self._initials)
        before: set[str] = set()
        for n, word in enumerate(words):
            term, owners, gap = word.term, frozenset[str](), text[words[n - 1].end : word.start]
            if word.is_number:
                bound = n and gap.strip() in ("", "-", "_", "@", "=", "#")
                owners = frozenset(before & self._numbered if bound else ())
                exact, loose = _number(word, owners, label)
                term = min(owners, default="") + term
            else:
                exact, loose = self._word(word.raw, term)
                exact, loose = exact | compounds[n], loose | shortened[n]
                if not self._own_names.isdisjoint(exact):
                    loose.add(OURS)
                denied = n and (words[n - 1].term == NO or found[-1].term[0] == "!")
                if denied and (words[n - 1].term == NO or _CONJUNCTION.fullmatch(gap)):
                    term = "!" + term
                    exact, loose = {"!" + own for own in exact} | compounds[n], exact | loose
                    # "Without Mixup" is the baseline, unless runs are named for what they lack.
                    plain = not label and BASELINE in self._known and "ablation" not in self._known
                    loose = set() if exact & self._known else {BASELINE} if plain else loose
                elif word.start in verbs or (term in kinds.STATISTICS and _is_inside(text, word)):
                    term, exact, loose = "~" + term, compounds[n], set()
            before = set() if word.is_number else exact | loose
            exact_terms, loose_terms = self._known & exact, self._known & loose
            found.append(Mention(term, exact_terms, loose_terms, word.start, word.end, owners))
        return tuple(found)

    def _stands_for(self, raw: str, term: str) -> tuple[set[str], set[str]]:
        """The terms that a word is on its own, and those that it may be."""
        exact = {term, "pr"} if term == "p" else {term}  # R prints p as Pr(>|t|).
        if raw.isupper() and len(raw) > 1:
            exact.add("^" + raw.lower())
        if full := self._defined.get(raw.lower()):
            exact.add(joined(full))
        loose = {other for other in self._by_start.get(term[:3], ()) if _alike(term, other)}
        return exact, loose.union(self._own_names if term == OURS else _SPEAKS_OF.get(term, ()))


@lru_cache(maxsize=256)
def _compounds(
    text: str, label: bool, defined: frozenset[tuple[str, str]]
) -> tuple[list[set[str]], list[set[str]]]:
    """For each word, what it spells with its neighbours: in full, and cut short."""
    words = split_words(text)
    whole: list[set[str]] = [set() for _ in words]
    short: list[set[str]] = [set() for _ in words]
    for size in (2, 3, 4):
        for start in range(len(words) - size + 1):
            part = words[start : start + size]
            if any(word.is_number for word in part):
                continue
            full, letters = {joined(part)}, initials(part)
            if (letters, *full) in defined:
                full.add(stem(letters))
            cut = {stem(letters)} if label or size > 2 else set()
            if label and size == 2:
                first, second = (word.raw.lower() for word in part)
                cut |= {first[:a] + second[:b] for a in (3, 4) for b in (3, 4)}
            for n in range(start, start + size):
                whole[n] |= full
                short[n] |= cut
    return whole, short


def _number(word: Word, owners: Terms, label: bool) -> tuple[set[str], set[str]]:
    value = float(word.raw)
    values = {word.term, number_term(value / 100)} if word.percent else {word.term}
    scaled = {number_term(value * 100)} if 0 < value < 1 else set()
    if owners:
        bound = {owner + own for owner in owners for own in values | scaled}
        return bound, values if label else set()
    return (values, scaled) if label or len(word.raw) > 1 else (set(), values)


def _is_inside(text: str, word: Word) -> bool:
    """As "Avg" is in "FedAvg"."""
    return text[word.start - 1 : word.start].islower()


def _alike(one: str, other: str) -> bool:
    """Whether one word is the other cut short, or they differ only in their ending."""
    shorter = min(len(one), len(other))
    shared = next((n for n in range(shorter) if one[n] != other[n]), shorter)
    return shared == shorter >= 3 or shared >= max(5, shorter - 2)


def _own_names(paper: Paper) -> Iterator[str]:
    """What "ours" stands for: the name before the title's colon, and that in "Name (ours)"."""
    title = next((block.text for block in paper.blocks if block.kind == "title"), "")
    labels = {label for claim in paper.claims if claim.table for label in claim.table.row_labels}
    marked = (found[1] for found in map(_MARKED_OURS.match, labels) if found)
    for name in (title.partition(":")[0], *marked):
        if len(name.split()) == 1:
            yield stem("".join(filter(str.isalnum, name)))


def _abbreviations(text: str) -> Iterator[tuple[str, _Words]]:
    """Definitions such as "Random Forest (RF)"."""
    for found in _ABBREVIATION.finditer(text):
        short = found[1].replace("-", "").removesuffix("s").lower()
        words = split_words(text[max(0, found.start() - 120) : found.start()])[-len(short) :]
        if initials(words) == short:
            yield short, words
