"""Sets a number's words against some facts: does it match one that no sibling beats?"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from checker.evidence.batches import Flags, Floats, Indices
from checker.facts import Fact, kinds
from checker.facts.words import MEAN, SPREAD, name_spellings, name_terms
from checker.scoring.rival.findings import PINNED, REFUSED, TIED, WEAK, name
from checker.scoring.rival.readings import Reading
from checker.scoring.rival.sentences import OWN, SHARED, Wording
from checker.scoring.rival.vocabulary import Grades, Vocabulary

# Digits and words that a match needs in all.
_CONVINCING = 4.5
_CANDIDATES = 4


class Standing(NamedTuple):
    score: float
    fact: int
    remark: str
    # The one sibling that the words clearly name instead, or -1.
    instead: int = -1


class Contest:
    def __init__(
        self,
        reading: Reading,
        wording: Wording,
        neighbours: Sequence[Reading],
        vocabulary: Vocabulary,
    ) -> None:
        """`neighbours` are the other numbers of the sentence."""
        self.reading, self.facts = reading, vocabulary.facts
        self._wording, self._neighbours, self._vocabulary = wording, neighbours, vocabulary
        # A stored mean often goes without the word.
        weighted = (
            (w, min(weight, 0.3) if w.term == MEAN else weight) for w, weight in wording.near
        )
        self._words = [(word, weight) for word, weight in weighted if word.exact or word.loose]
        self._weights = np.array([weight for _, weight in self._words], np.float32)
        self._own = frozenset(word.term for word, weight in wording.near if weight >= OWN)
        self._said = {word.term for word, _ in wording.near}
        self._is_spread = reading.claim.notation.role == "spread" or SPREAD in self._own

    @cached_property
    def near(self) -> Grades:
        """For each fact, the weight of the sentence's words that name it."""
        return self._vocabulary.total(self._words)

    @cached_property
    def _far(self) -> Grades:
        return self._vocabulary.total(w for w in self._wording.far if w[0].term not in self._said)

    @cached_property
    def fit(self) -> Grades:
        facts = self.facts
        fit: Grades = self.near + 0.4 * (self._far - facts.steps) - 0.005 * facts.sizes
        fit[facts.is_setting | (facts.is_spread > self._is_spread)] -= 3
        return fit

    def best(self, matches: Indices, reported: Flags | None = None) -> Standing | None:
        """How the best-named of some facts fares. `reported` are those that a table has too."""
        if not len(matches):
            return None
        fit = self.fit[matches] + (0 if reported is None else 0.5 * reported[matches])
        chosen = matches[np.argsort(-fit, kind="stable")[:_CANDIDATES]].tolist()
        # A match that the words refuse is not saved by another that they hardly name.
        chosen = [n for n in chosen if self.fit[n] >= self.fit[chosen[0]] - 0.75]
        standings = [self.standing(n, reported is not None and reported[n]) for n in chosen]
        steps = self.facts.steps
        return max(standings, key=lambda s: (min(s.score, PINNED), -steps[s.fact]), default=None)

    def best_named(self, count: int, among: Indices | None = None) -> list[int]:
        """Of some facts or all, the few that the words name best, spreads aside."""
        among = np.flatnonzero(self.near >= 0.4) if among is None else among
        among = among[~self.facts.is_spread[among]]
        return [*among[np.argsort(-self.fit[among], kind="stable")[:count]].tolist()]

    def freedom(self, fact: int) -> Floats:
        facts = self.facts
        as_fit = (self.fit >= self.fit[fact] - 0.02) & (facts.is_seed <= facts.is_seed[fact])
        values = np.setdiff1d(facts.values[as_fit], [own.value for own in facts[fact].inputs])
        return self.reading.scalings(values[~self._taken(values)])

    def standing(self, number: int, reported: bool = False) -> Standing:
        fact = self.facts[number]
        if objection := self._objection(number):
            return Standing(REFUSED, number, objection)
        siblings = self._siblings(number)
        own, other, order = self._preferences(number, siblings)
        taken = self._taken(self.facts.values[siblings])
        beaten = (other > own) & (other >= OWN)
        if len(listed := self._wording.listed) > 1:
            # The names before a list are those of all its numbers, the first one's first.
            opens = listed[0].index in (
                self.reading.claim.index,
                self.reading.claim.notation.partner,
            )
            beaten = order | (beaten & (own < SHARED) & opens)
        # A bare name does not mean its variant.
        plainer = self.facts.sizes[number] - self.facts.sizes[siblings]
        bare = (self.facts.distances(number)[siblings] == plainer) & (plainer > 0) & ~taken
        for n in np.flatnonzero(
            bare & (own < SHARED) & (self.facts.changes(number)[siblings] == 1)
        ):
            beaten[n] |= (
                self.facts[siblings[n]].quantity == fact.quantity and self.reading.digits < 4
            )
        if beaten.any():
            winners = siblings[beaten]
            winner = winners.item(self.fit[winners].argmax())
            remark = f"its words fit {name(self.facts[winner])} better"
            clear = not own[siblings == winner].any() and not taken[siblings == winner].any()
            return Standing(REFUSED, number, remark, winner if clear else -1)
        # A mean that no file stores is convincing only where the text speaks of one.
        averaged = MEAN in self._said or self.reading.has_spread or reported
        averaged |= self.reading.claim.percent and fact.count >= 10  # a share of samples
        steps = max(fact.steps - 1, 0) if averaged else fact.steps + bool(fact.computed)
        weight = self.reading.digits - steps + min(self.near.item(number), 2.0) + reported
        if weight + self.names_quantity(fact) + min(self._far.item(number), 0.5) < _CONVINCING:
            return Standing(WEAK, number, "little in the text ties it to that")
        tied = (own < SHARED) & ~taken & (self._far[siblings] >= self._far[number] - 0.1)
        tied &= ~np.isin(siblings, self.facts.named("train")) | (fact.split == "train")
        tied &= self.facts.is_seed[siblings] <= self.facts.is_seed[number]
        tied &= self.facts.steps[siblings] <= fact.steps + 0.25 * bool(fact.seed)
        settled = not tied.any() or reported or self._is_singled_out(number, siblings, own, tied)
        if (hinted := tied & (other >= SHARED + 0.1)).any():
            return Standing(WEAK, number, f"{name(self.facts[siblings[hinted][0]])} may be meant")
        if not settled:
            return Standing(TIED, number, f"{name(self.facts[siblings[tied][0]])} fits as well")
        return Standing(PINNED + min(weight, 8) / 40, number, "and no other value fits better")

    def names_quantity(self, fact: Fact, share: float = 0.0) -> bool:
        """Whether any of the words for what a fact measures, or a share of them, are around."""
        words = [*self._wording.near, *self._wording.far]
        named = {
            term for word, weight in words if weight >= SHARED for term in word.exact | word.loose
        }
        return len(named & fact.quantity) >= max(share * len(fact.quantity), bool(fact.quantity))

    def _objection(self, number: int) -> str:
        fact = self.facts[number]
        keys = fact.recorded.context.keys[-1:]
        set_beforehand = bool(keys) and name_terms(keys[0]) in kinds.SETTINGS
        if self.facts.is_setting[number] or (set_beforehand and self.reading.digits < 3):
            return "that is a setting"
        if self.facts.is_spread[number] > self._is_spread:
            return "that is a spread"
        if len(self._wording.listed) > 1:
            return ""

        nearest = [(w, word.term) for word, w in self._wording.near if word.term in kinds.METRICS]
        metric = max(nearest)[1] if nearest and max(nearest)[0] >= OWN else ""
        recorded = fact.terms & kinds.DISTINCT_METRICS
        if metric in kinds.DISTINCT_METRICS and recorded and recorded.isdisjoint(self._own):
            return "that is another metric"
        numbers = [word for word, weight in self._wording.near if weight >= OWN and word.owners]
        kept = {owner for word in numbers if not word.denies(fact) for owner in word.owners}
        if any(word.denies(fact) and word.owners.isdisjoint(kept) for word in numbers):
            return "the text gives it another number"
        return ""

    def _siblings(self, number: int) -> Indices:
        facts = self.facts
        near = np.flatnonzero((facts.distances(number) <= 3) | (facts.changes(number) <= 2))
        near = near[(facts.is_spread[near] <= self._is_spread) & ~facts.is_setting[near]]
        # A mean that was worked out here is no rival to what is recorded.
        near = near[facts.steps[near] < max(1.0, facts.steps[number] + 0.1)]
        return near[~self.reading.printing(facts.values[near])]

    def _taken(self, values: Floats) -> Flags:
        """Which values are those of the sentence's other numbers."""
        taken = np.zeros(len(values), bool)
        for neighbour in self._neighbours:
            taken |= neighbour.printing(values)
        return taken

    def _preferences(self, number: int, siblings: Indices) -> tuple[Floats, Floats, Flags]:
        """Against each sibling: the weight of the strongest word for the fact, and for the sibling;
        and whether the two are listed in one order and named in the other."""
        order = np.zeros(len(siblings), bool)
        if not self._words:
            return np.zeros(len(siblings)), np.zeros(len(siblings)), order
        graded = (self._vocabulary.grades(word) for word, _ in self._words)
        leads = np.array([grades[number] - grades[siblings] for grades in graded])
        own, other = (self._weights[:, None] * (sign * leads > 0.2) for sign in (1, -1))
        starts = np.array([word.start for word, _ in self._words])
        named_first = starts[own.argmax(axis=0)] < starts[other.argmax(axis=0)]
        both = (own.max(axis=0) >= OWN) & (other.max(axis=0) >= OWN)
        for listed in self._neighbours:
            if listed.claim in self._wording.listed:
                printed_first = self.reading.claim.start < listed.claim.start
                is_theirs = listed.printing(self.facts.values[siblings])
                order |= both & is_theirs & (named_first != printed_first)
        return own.max(axis=0), other.max(axis=0), order

    def _is_singled_out(self, number: int, siblings: Indices, own: Floats, tied: Flags) -> bool:
        """Digits may settle what the words leave open, if these say something about the run."""
        quantity = self.facts[number].quantity
        runs = np.array([self.facts[n].quantity == quantity for n in siblings[:200].tolist()])
        told = (own[:200][runs] >= SHARED).any() or not tied[:200][runs].any()
        digits = self.reading.digits - self.facts[number].steps
        return digits >= 4 - bool(told) or self._is_extreme(number, siblings[tied])

    def _is_extreme(self, number: int, tied: Indices) -> bool:
        """Of several runs, "the highest accuracy" is the one with the highest."""
        value, others = self.facts.values[number], self.facts.values[tied]
        ends = self._own & (
            kinds.EXTREMES | {"best"}
        ) or self.reading.claim.notation.role.startswith("range")
        return bool(ends) and bool(value > others.max() or value < others.min())

    def _names_each_label(self, cell: int) -> bool:
        words = [*self._wording.near, *self._wording.far]
        said = {term for word, weight in words if weight >= SHARED for term in word.exact}
        context = self.facts[cell].recorded.context
        sides = " ".join(context.keys), " ".join(text for _, text in context.fields)
        return all(not said.isdisjoint(name_spellings(own)) for own in sides if own)

    def nearest(self, reported: Flags | None = None) -> int:
        """The fact that the words name best among those within a fifth of the number, or -1.

        Without `reported`, the facts are the paper's own cells.
        """
        values, reading = self.facts.values, self.reading
        scaled = np.multiply.outer([k for k in reading.factors if k > 0 and k != 0.01], values)
        within = abs(scaled - reading.claim.value) <= 0.2 * abs(reading.claim.value)
        close = np.flatnonzero(within.any(axis=0) & (self.fit > 0))
        close = close[~self._taken(values[close])]
        if not len(close):
            return -1
        fit = self.fit[close] + (0 if reported is None else 0.1 * reported[close])
        best = close.item(fit.argmax())
        others = ~np.isclose(values[close], values[best], rtol=0.002, atol=0)
        lead = fit.max() - fit[others].max(initial=0)
        # Many words that single it out make up for few digits, or for a cryptic key.
        plain = lead >= 0.7 and self.near[best] >= max(2.5, self.near.max())
        if reported is None:
            named = self._names_each_label(best)
        else:
            named = self.names_quantity(self.facts[best], 0.6)
        splits = self._own & kinds.SPLITS
        sound = (
            lead > 0.02
            and [plain, named, reading.digits >= 2.5].count(False) <= 1
            and self.near[best] >= max(0.7, self.near.max() - 1.0)
            and (not splits or self.facts[best].split in {*splits, ""})
        )
        return best if sound and self.standing(best).score >= TIED else -1
