"""Sets a number's words against some facts: does it match one that no sibling beats?"""

from typing import NamedTuple

import numpy as np

from checker.evidence.batches import Flags, Indices
from checker.facts import kinds
from checker.facts.fact import coordinate_terms
from checker.facts.words import MEAN
from checker.scoring.rival.findings import PINNED, REFUSED, TIED, WEAK, name
from checker.scoring.rival.prose.naming import Naming
from checker.scoring.rival.prose.sentences import OWN, SHARED, STARTING

# What a match needs in all: its surprise, in digits, and a little for each word that fits.
_CONVINCING, _WORD, _STEP = 1.95, 0.4, 0.4
# The surprise that settles a tie, if the words say something about the run, and if they do not.
_TOLD, _UNTOLD = 1.5, 2.4
_CANDIDATES = 4
_EXTREMES = kinds.EXTREMES | {"best", "worst"}


class Standing(NamedTuple):
    score: float
    fact: int
    remark: str
    # Whether the words point to something else, and the one sibling that they clearly name, or -1.
    is_opposed: bool = False
    instead: int = -1


def best_standing(naming: Naming, matches: Indices, reported: Flags) -> Standing | None:
    """How the best-named of some facts fares. `reported` are those that a table has too."""
    if not len(matches):
        return None
    fit, steps = naming.fit, naming.facts.steps
    chosen = matches[np.argsort(-fit[matches] - 0.5 * reported[matches], kind="stable")]
    # A match that the words refuse is not saved by another that they hardly name.
    candidates = [n for n in chosen[:_CANDIDATES].tolist() if fit[n] >= fit[chosen[0]] - 0.75]
    standings = (_Contest(naming, n).standing(reported.item(n)) for n in candidates)
    return max(standings, key=lambda own: (min(own.score, PINNED), -steps[own.fact]))


class _Contest:
    """One fact that has the printed value, and its siblings that have another."""

    def __init__(self, naming: Naming, number: int) -> None:
        self._naming, self._number, self._reading = naming, number, naming.reading
        self._facts = facts = naming.facts
        self._fact = facts[number]
        near = np.flatnonzero((facts.distances(number) <= 3) | (facts.changes(number) <= 2))
        near = near[(facts.is_spread[near] <= naming.is_spread) & ~facts.is_setting[near]]
        # A mean that was worked out here is no rival to what is recorded.
        near = near[facts.steps[near] < max(1.0, facts.steps[number] + 0.1)]
        self._siblings = near[~self._reading.printing(facts.values[near])]
        self._runs = facts.quantities[self._siblings] == facts.quantities[number]
        self._taken = naming.taken(facts.values[self._siblings])
        # For each word and sibling, the word's weight if it favours the fact, or the sibling.
        leads = naming.leads(number, self._siblings)
        self._for, self._against = (naming.weights[:, None] * (k * leads > 0.2) for k in (1, -1))
        self._own, self._other = (own.max(0, initial=0) for own in (self._for, self._against))

    def standing(self, reported: bool) -> Standing:
        naming, number, facts, siblings = self._naming, self._number, self._facts, self._siblings
        if objection := naming.objection(number):
            return Standing(REFUSED, number, objection, True)
        if len(winners := np.flatnonzero(self._beaten())):
            best = winners[naming.fit[siblings[winners]].argmax()]
            winner, clear = siblings.item(best), not (self._own[best] or self._taken[best])
            remark = f"its words fit {name(facts[winner])} better"
            return Standing(REFUSED, number, remark, True, winner if clear else -1)
        tied = self._tied()
        if (hinted := tied & (self._other >= SHARED + 0.1)).any():
            return Standing(WEAK, number, f"{name(facts[siblings[hinted][0]])} may be meant", True)
        surprise = self._surprise(reported)
        weight = surprise + _WORD * (self._named() + reported)
        if weight < _CONVINCING + (self._reading.claim.role != "result"):
            return Standing(WEAK, number, "little in the text ties it to that, so it may be chance")
        current = (
            self._runs
            & (self._own < SHARED)
            & (facts.is_discarded[siblings] < facts.is_discarded[number])
        )
        if current.any() and not reported:
            return Standing(TIED, number, f"{name(facts[siblings[current][0]])} may be meant", True)
        if tied.any() and not (reported or self._is_singled_out(tied, surprise)):
            return Standing(TIED, number, f"{name(facts[siblings[tied][0]])} fits as well")
        return Standing(PINNED + min(weight, 5) / 25, number, "and no other value fits better")

    def _beaten(self) -> Flags:
        naming, number, facts, siblings = self._naming, self._number, self._facts, self._siblings
        # One stray word does not make a rival of what differs in several ways.
        remote = (facts.changes(number)[siblings] > 1) & (facts.distances(number)[siblings] > 3)
        beaten = (self._other > self._own) & (self._other >= OWN)
        beaten &= naming.near[siblings] > naming.near[number] + 0.7 * remote
        if naming.wording.is_start:
            beaten = (beaten & ~self._taken) | ((self._other >= STARTING) & (self._own < STARTING))
        elif naming.wording.is_end:
            beaten &= ~self._taken | (self._own < OWN)
        if len(listed := naming.wording.listed) > 1:
            # The names before a list are those of all its numbers, the first one's first.
            claim = self._reading.claim
            opens = listed[0].index in (claim.index, claim.notation.partner)
            beaten = self._out_of_order() | (beaten & (self._own < SHARED) & opens)
        return np.asarray(beaten | (self._bare() & ~self._taken & (self._own < SHARED)))

    def _out_of_order(self) -> Flags:
        """The siblings that are listed with the number in one order, and named in the other."""
        naming, order = self._naming, np.zeros(len(self._siblings), bool)
        both = (self._own >= OWN) & (self._other >= OWN)
        for listed in naming.neighbours if both.any() else ():
            if listed.claim in naming.wording.listed:
                own, other = (naming.starts[side.argmax(0)] for side in (self._for, self._against))
                printed_first = self._reading.claim.start < listed.claim.start
                is_theirs = listed.printing(self._facts.values[self._siblings])
                order |= both & is_theirs & ((own < other) != printed_first)
        return order

    def _bare(self) -> Flags:
        """A bare name does not mean its variant: "SGD" is not `sgd_momentum`."""
        facts, fact, number, siblings = self._facts, self._fact, self._number, self._siblings
        plainer = facts.sizes[number] - facts.sizes[siblings]
        bare = (facts.distances(number)[siblings] == plainer) & (plainer > 0)
        bare &= (facts.changes(number)[siblings] == 1) & self._runs & (self._reading.digits < 4)
        for n in np.flatnonzero(bare):
            other, said = facts[siblings[n]], self._naming.spelled(OWN)
            names = (coordinate_terms(c) for c in other.coordinates if c not in fact.coordinates)
            bare[n] = all(own & said for own in names)
        return np.asarray(bare)

    def _tied(self) -> Flags:
        """The siblings that no word, near or far, and no neighbour speaks against."""
        naming, number, facts, siblings = self._naming, self._number, self._facts, self._siblings
        tied = (self._own < SHARED) & ~self._taken
        tied &= naming.far[siblings] >= naming.far[number] - 0.1
        # Neighbours tell which quantity is meant. They may all be of one wrong run.
        tied &= (naming.company[siblings] >= naming.company[number]) | self._runs
        tied &= facts.is_discarded[siblings] <= facts.is_discarded[number]
        tied &= facts.is_seed[siblings] <= facts.is_seed[number]
        tied &= facts.steps[siblings] <= self._fact.steps + 0.25 * facts.is_seed[number]
        return np.asarray(tied & (facts.is_training[siblings] <= facts.is_training[number]))

    def _surprise(self, reported: bool) -> float:
        # A mean that no file stores is more convincing where the text speaks of one.
        reading, fact = self._reading, self._fact
        averaged = MEAN in self._naming.said or reading.has_spread or reported
        averaged |= reading.claim.percent and fact.count >= 10  # a share of samples
        steps = max(fact.steps - averaged, 0)
        return reading.surprise(self._naming.as_fit(self._number)) - _STEP * steps

    def _named(self) -> float:
        naming, number = self._naming, self._number
        described = naming.names_quantity(self._fact) + naming.company.item(number)
        worded = min(naming.near.item(number), 2.0) + min(naming.far.item(number), 0.5)
        return float(worded + (described or -bool(self._fact.computed)))

    def _is_singled_out(self, tied: Flags, surprise: float) -> bool:
        """Digits may settle what the words leave open, and so may "the highest"."""
        siblings, naming = self._siblings, self._naming
        told = (self._own[self._runs] >= SHARED).any() or not tied[self._runs].any()
        value, others = self._fact.value, self._facts.values[siblings[tied]]
        surprise = min(surprise, self._reading.surprise(others))
        ends = naming.own & _EXTREMES or self._reading.claim.notation.role.startswith("range")
        is_extreme = bool(ends) and (value > others.max() or value < others.min())
        return bool(surprise >= (_TOLD if told else _UNTOLD) or is_extreme)
