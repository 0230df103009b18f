"""Ties the paper's words to the words of the result files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from checker.paper.claims import Paper
from checker.scoring.rival.catalogue import Catalogue
from checker.scoring.rival.facts import Fact, Terms
from checker.scoring.rival.kinds import base
from checker.scoring.rival.senses import has_plain_sense, negated
from checker.scoring.rival.words import (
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

_ABBREVIATION = re.compile(r"\(([A-Z][A-Za-z-]{1,9})\)")
_MARKED_OURS = re.compile(r"(.*?)\s?\((?:ours|proposed)\)", re.IGNORECASE)
_NAME = re.compile(r"[\w-]+")
_BASELINE = stem("baseline")
_ABLATION = stems("ablation no")
_Words = tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class Mention:
    """A word of the paper, and the terms of the result files that it may stand for."""

    term: str
    spellings: Terms
    start: int
    end: int

    def names(self, fact: Fact) -> bool:
        return not self.spellings.isdisjoint(fact.spellings)


class Vocabulary:
    def __init__(self, paper: Paper, catalogue: Catalogue) -> None:
        self._terms = terms = catalogue.terms
        words = catalogue.words
        self._numbered = {base(term) for term in terms if "#" in term}
        self._by_start = defaultdict(list)
        for term in words:
            if term.isalpha():
                self._by_start[term[:3]].append(term)
        labels = {
            label
            for claim in paper.claims
            if claim.table
            for label in (*claim.table.row_labels, *claim.table.column_labels)
        }
        self._label_terms = {term for label in labels for term in name_spellings(label)}
        self._defined = dict(pair for b in paper.blocks for pair in _abbreviations(b.text))
        self._ours: set[str] = set()
        self._own_names = set(_own_names(paper, labels))
        for name in self._own_names:
            self._ours |= name_spellings(name) & terms
        self._quantities = catalogue.quantity_words
        self._read: dict[tuple[str, bool], tuple[Mention, ...]] = {}

    def mentions(self, text: str, *, label: bool = False) -> tuple[Mention, ...]:
        """The words of a text. In a label, any words may be shortened to their initials."""
        if (text, label) not in self._read:
            self._read[text, label] = tuple(self._mentions(text, label))
        return self._read[text, label]

    def _mentions(self, text: str, label: bool) -> Iterator[Mention]:
        words = split_words(text)
        compounds = self._compounds(words, label)
        denied, own = negated(text, words), self._own_name_in(text, words)
        for position, word in enumerate(words):
            if word.is_number:
                term, spellings = self._number(text, words, position)
            else:
                term, spellings = word.term, self._word(word) | compounds[position]
                if term == OURS and (len(words) == 1 or not label):
                    spellings |= self._ours
                elif position in own:
                    spellings.add(OURS)
                if position in denied and "!" + term in self._terms:
                    term, spellings = "!" + term, {"!" + term} | compounds[position]
                elif not label and self._means_baseline(words, position):
                    term, spellings = "!" + term, {_BASELINE}
                elif has_plain_sense(text, words, position, self._quantities, label=label):
                    term, spellings = "~" + term, compounds[position]
            yield Mention(term, frozenset(spellings & self._terms), word.start, word.end)

    def _means_baseline(self, words: _Words, position: int) -> bool:
        """ "Without Mixup" is not the run `mixup`, unless runs are named for what they lack."""
        if not position or words[position - 1].raw.lower() != "without":
            return False
        known = {_BASELINE, words[position].term} <= self._terms
        return known and self._terms.isdisjoint(_ABLATION)

    def _own_name_in(self, text: str, words: _Words) -> set[int]:
        """The places of the words that spell the paper's own method, if no file spells it."""
        if self._ours or not self._own_names:
            return set()
        names = [n for n in _NAME.finditer(text) if _letters(n[0]) in self._own_names]
        return {
            position
            for position, word in enumerate(words)
            if any(name.start() <= word.start < name.end() for name in names)
        }

    def _word(self, word: Word) -> set[str]:
        spellings = {word.term}
        if word.raw.isupper() and len(word.raw) > 1:
            spellings.add("^" + word.raw.lower())
        if full := self._defined.get(word.raw.lower()):
            spellings.add(joined(full))
        alike = _is_cut_short if word.term in self._terms else _look_alike
        similar = (
            other for other in self._by_start.get(word.term[:3], ()) if alike(word.term, other)
        )
        return spellings | {other for other in similar if other not in self._label_terms}

    def _compounds(self, words: _Words, label: bool) -> dict[int, set[str]]:
        """For each word, the single words that it forms with its neighbours."""
        found: dict[int, set[str]] = defaultdict(set)
        for size in (2, 3, 4):
            for start in range(len(words) - size + 1):
                part = words[start : start + size]
                if any(word.is_number for word in part):
                    continue
                forms, short = {joined(part)}, initials(part)
                if label and size == 2:
                    first, second = (word.raw.lower() for word in part)
                    forms |= {first[:a] + second[:b] for a in (3, 4) for b in (3, 4)}
                defined = short in self._defined and joined(self._defined[short]) in forms
                if (
                    defined
                    or (not label and size > 2)
                    or (label and stem(short) not in self._label_terms)
                ):
                    forms.add(stem(short))
                for position in range(start, start + size):
                    found[position] |= forms
        return found

    def _number(self, text: str, words: _Words, position: int) -> tuple[str, set[str]]:
        """A number belongs to the word before it if they touch or the files number that word."""
        word = words[position]
        values = {word.term, number_term(float(word.raw) / 100)} if word.percent else {word.term}
        if position and not words[position - 1].is_number:
            before = words[position - 1]
            gap = text[before.end : word.start]
            owners = (
                self._word(before)
                | self._compounds(words[:position][-4:], False)[min(position, 4) - 1]
            )
            bound = {owner + value for owner in owners for value in values}
            numbered = not self._numbered.isdisjoint(owners) and not word.percent
            # The files may number "resnet" where the paper's last word is "Net".
            counted = self._numbered & owners
            owner = min(counted) if counted and before.term not in counted else before.term
            if gap in ("", "-", "_", "@") and before.term in self._terms:
                return owner + word.term, bound if numbered else bound | values
            if numbered and gap.strip() in ("", "=", "#", "-"):
                return owner + word.term, bound
        return word.term, values


def _is_cut_short(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return len(short) >= 4 and len(long) >= len(short) + 4 and long.startswith(short)


def _look_alike(one: str, other: str) -> bool:
    """Whether one word is the other cut short, or they differ only in their ending."""
    shorter = min(len(one), len(other))
    shared = next((n for n in range(shorter) if one[n] != other[n]), shorter)
    return shared == shorter >= 3 or shared >= max(5, shorter - 2)


def _own_names(paper: Paper, labels: set[str]) -> Iterator[str]:
    """What "ours" stands for: the name before the title's colon, and that in "Name (ours)"."""
    title = next((block.text for block in paper.blocks if block.kind == "title"), "")
    marked = (_MARKED_OURS.match(label) for label in labels)
    for name in (title.partition(":")[0], *(found[1] for found in marked if found)):
        if len(name.split()) == 1:
            yield _letters(name)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name)).lower()


def _abbreviations(text: str) -> Iterator[tuple[str, _Words]]:
    """Definitions such as "Random Forest (RF)"."""
    for found in _ABBREVIATION.finditer(text):
        short = found[1].replace("-", "").removesuffix("s").lower()
        words = split_words(text[max(0, found.start() - 120) : found.start()])[-len(short) :]
        if initials(words) == short:
            yield short, words
