"""How well the words and the neighbours of a number in prose name each fact, values aside."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from checker.evidence.batches import Flags, Floats, Indices
from checker.facts import Fact, kinds
from checker.facts.words import MEAN, SPREAD, name_terms, stems
from checker.patterns import regex
from checker.scoring.rival.change_words import CHANGES, change_word
from checker.scoring.rival.prose.sentences import OWN, SHARED, Wording
from checker.scoring.rival.readings import Reading
from checker.scoring.rival.vocabulary import Grades, Vocabulary

# In the unit of one word: a neighbour in the sentence, one beyond it, and the most of all.
_IN_SENTENCE, _IN_PASSAGE, _MOST_COMPANY = 0.4, 0.2, 0.8
_NEIGHBOURS, _ANCHORS = 3, 4
_UNSIGNED = stems("magnitude absolute negative minus loss")
_CONDITION = regex(r"(?i)\b(?:on|for|in|with|without|under|before|after) (?:an? |the )?$")
_ARTICLE, _MODIFIES = regex(r"(?i)\b(?:an?|the) $"), regex(r"(?:-\w+)?[ -]")
_VAGUE = CHANGES | stems(
    "high highest low lowest best good strong similar comparable competitive overall final mean"
    " model method approach small large ours"
    " performance result score value test table figure contrast total"
)
_NO_NOUN = regex(
    r"\w+(?:ed|ing|ly|[^s]s)|rose|fell|reach|achieve|obtain|rate|set|just|quite|[α-ω]|AUC"
)


class Naming:
    def __init__(
        self,
        reading: Reading,
        wording: Wording,
        neighbours: Sequence[Reading],
        vocabulary: Vocabulary,
    ) -> None:
        """`neighbours` are the other numbers of the sentence."""
        self.reading, self.wording, self.neighbours = reading, wording, neighbours
        self.facts, self._vocabulary = vocabulary.facts, vocabulary
        # A stored mean often goes without the word.
        weighted = ((w, min(k, 0.3) if w.term == MEAN else k) for w, k in wording.near)
        self._words = [(word, weight) for word, weight in weighted if word.exact or word.loose]
        self.weights = np.array([weight for _, weight in self._words], np.float32)
        self.starts = np.array([word.start for word, _ in self._words])
        self.own = frozenset(word.term for word, weight in wording.near if weight >= OWN)
        self.said = frozenset(word.term for word, _ in wording.near)
        self.is_spread = reading.claim.notation.role == "spread" or SPREAD in self.own
        # For each fact, how close it lies to those of the numbers around this one.
        self.company: Grades = np.zeros(len(self.facts), np.float32)

    @cached_property
    def near(self) -> Grades:
        """For each fact, the weight of the sentence's words that name it."""
        return self._vocabulary.total(self._words)

    @cached_property
    def far(self) -> Grades:
        return self._vocabulary.total(w for w in self.wording.far if w[0].term not in self.said)

    @cached_property
    def _worded(self) -> Grades:
        facts = self.facts
        fit: Grades = self.near + 0.4 * (self.far - facts.steps) - 0.005 * facts.sizes
        fit[facts.is_repeat | facts.is_discarded] -= 0.2
        fit[facts.is_setting | (facts.is_spread > self.is_spread)] -= 3
        return fit

    @cached_property
    def fit(self) -> Grades:
        return self._worded + self.company

    @cached_property
    def matches(self) -> Indices:
        return self.reading.matches(self.facts)

    @cached_property
    def kin(self) -> Flags:
        """The facts one step away from those that this number most likely stands for."""
        facts, fit = self.facts, self._worded[self.matches]
        kin, least = np.zeros(len(facts), bool), max(fit.max(initial=-9) - 0.25, -1)
        anchors = self.matches[fit >= least][:_ANCHORS].tolist()
        if anchors and self.reading.surprise(facts.values[self._worded >= least]) > 1:
            for number in anchors:
                kin |= (facts.changes(number) == 1) | (facts.distances(number) <= 2)
            kin[self.matches] = False
        return kin

    def leads(self, number: int, others: Indices) -> Floats:
        """For each word and each of some facts, how much better the word names one fact."""
        graded = (self._vocabulary.grades(word) for word, _ in self._words)
        leads: Floats = np.array([grades[number] - grades[others] for grades in graded])
        return np.asarray(leads.reshape(len(self._words), len(others)))

    def best_named(self, count: int, among: Indices | None = None) -> list[int]:
        """Of some facts or all, the few that the words name best, spreads aside."""
        among = np.flatnonzero(self.near >= 0.4) if among is None else among
        among = among[~self.facts.is_spread[among]]
        return [*among[np.argsort(-self.fit[among], kind="stable")[:count]].tolist()]

    @cached_property
    def _of_pairs(self) -> tuple[Floats, list[Grades]]:
        words = [(w, k) for w, k in (*self._words, *self.wording.rest) if w.exact or w.loose]
        return np.array([k for _, k in words]), [self._vocabulary.grades(w) for w, _ in words]

    def partners(self, first: int, among: Indices, count: int) -> list[tuple[float, int]]:
        """The facts that best make a pair with one, after the pair's fit. A word counts once."""
        among = among[~self.facts.is_spread[among] & (among != first)]
        weights, grades = self._of_pairs
        places = np.append(first, among)
        named = np.array([own[places] for own in grades]).reshape(len(grades), len(places))
        own, theirs = named[:, :1], named[:, 1:]
        unworded = self.fit[places] - self.near[places]
        fit = weights @ (np.maximum(own, theirs) + 0.3 * np.minimum(own, theirs))
        fit += (unworded[0] + unworded[1:]) / 2
        best = np.argsort(-fit, kind="stable")[:count]
        return list(zip(fit[best].tolist(), among[best].tolist(), strict=True))

    def as_fit(self, number: int) -> Floats:
        """The values of the facts that would have been accepted as readily as one."""
        facts = self.facts
        as_fit = (self.fit >= self.fit[number] - 0.02) & (facts.is_seed <= facts.is_seed[number])
        values, reading = facts.values[as_fit], self.reading
        close = (abs(reading.scalings(values) - reading.claim.value) <= reading.reach).any(0)
        inputs = {own.value for own in facts[number].inputs}
        others: Floats = np.array([own for own in values[close].tolist() if own not in inputs])
        return others[~self.taken(others)]

    def taken(self, values: Floats) -> Flags:
        """Which values are those of the sentence's other numbers."""
        taken = np.zeros(len(values), bool)
        for neighbour in self.neighbours:
            taken |= neighbour.printing(values)
        return taken

    def spelled(self, least: float) -> set[str]:
        """The facts' terms that words of some weight stand for, or may."""
        words = (w for w, weight in (*self.wording.near, *self.wording.far) if weight >= least)
        return {term for word in words for term in word.exact | word.loose}

    def names_quantity(self, fact: Fact, share: float = 0.0) -> bool:
        """Whether any of the words for what a fact measures, or a share of them, are around."""
        named = self.spelled(SHARED) & fact.quantity
        return len(named) >= max(share * len(fact.quantity), bool(fact.quantity))

    def is_called(self, number: int) -> bool:
        """Whether a fact answers to the closest noun on either side of the number."""
        claim, own = self.reading.claim, (w for w, k in self.wording.near if k >= OWN)
        words = sorted(own, key=lambda word: abs(word.start - claim.start))
        for after in (False, True):
            for word in (word for word in words if (word.start > claim.start) == after):
                if self._vocabulary.grades(word)[number]:
                    return True
                vague = word.term in _VAGUE and word.term not in CHANGES
                if not (vague or _NO_NOUN.fullmatch(claim.sentence, word.start, word.end)):
                    break
        return False

    def is_qualified(self, number: int) -> bool:
        """Whether a phrase sets a condition that a fact knows nothing of: "on SVHN", "a top-5"."""
        text, start = self.reading.claim.sentence, self.reading.claim.start
        named = [w.start for w, _ in self._words if self._vocabulary.grades(w)[number]]
        is_first = all(other.claim.start > start for other in self.neighbours)
        for word, weight in self.wording.near:
            if word.start in named or word.term in _VAGUE or text.endswith("ly", 0, word.end):
                continue
            lead = max(0, word.start - 16), word.start
            modifies = any(
                _MODIFIES.fullmatch(text, word.end, own) for own in named if own > word.start
            )
            qualifies = _CONDITION.search(text, *lead) or (
                modifies and _ARTICLE.search(text, *lead)
            )
            if qualifies and (weight >= OWN or (is_first and word.start < 25)):
                return True
        return False

    def objection(self, number: int) -> str:
        """Why a fact cannot be meant, whatever else is recorded."""
        fact = self.facts[number]
        set_beforehand = name_terms("".join(fact.recorded.context.keys[-1:])) in kinds.SETTINGS
        if self.facts.is_setting[number] or (set_beforehand and self.reading.digits < 3):
            return "that is a setting"
        if self.facts.is_spread[number] > self.is_spread:
            return "that is a spread"
        signless = change_word(self.reading) or self.said & _UNSIGNED
        if fact.value * self.reading.claim.value < 0 and not signless:
            return "that has the other sign"
        if len(self.wording.listed) > 1:
            return ""
        own = [(weight, word) for word, weight in self.wording.near if weight >= OWN]
        metric = max(((k, w.term) for k, w in own if w.term in kinds.METRICS), default=(0, ""))[1]
        recorded = fact.terms & kinds.DISTINCT_METRICS
        if metric in kinds.DISTINCT_METRICS and recorded and recorded.isdisjoint(self.own):
            return "that is another metric"
        numbers = [word for _, word in own if word.owners]
        kept = {owner for word in numbers if not word.denies(fact) for owner in word.owners}
        if any(word.denies(fact) and word.owners.isdisjoint(kept) for word in numbers):
            return "the text gives it another number"
        return ""


def keep_company(namings: Sequence[Naming]) -> None:
    """Numbers that stand together come from records that lie together."""
    for n, naming in enumerate(namings):
        claim = naming.reading.claim
        for other in namings[max(0, n - _NEIGHBOURS) : n + _NEIGHBOURS + 1]:
            theirs = other.reading.claim
            if theirs.value != claim.value and theirs.role == "result":
                together = theirs.sentence == claim.sentence
                naming.company[other.kin] += _IN_SENTENCE if together else _IN_PASSAGE
        naming.company = np.minimum(naming.company, _MOST_COMPANY)
