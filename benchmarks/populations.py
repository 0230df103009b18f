"""Simulated submissions whose errors cluster in a few papers, and studies drawn from them.

The defaults follow the tune part of the audit's model-labelled claims: log sizes with a mean of 3.8
and a spread of 1, errors in one paper in five and more often in long ones, about 30% of such a
paper's numbers wrong, and traceable shares that differ widely between papers.
"""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from labels.stats.sampling import STRATA, Quota, allocate
from labels.stats.shares.assisted import ClassSums
from labels.stats.shares.designs import SubmissionSums

# What the checker says of a claim, and the stratum of each class.
CERTIFIED, OCCURS, UNTRACED, FLAGGED, SET_ASIDE = CLASSES = range(5)
STRATUM_OF = np.array([0, 1, 1, 2, 3])
# What it is. An error's value, once flagged, is named rightly or not.
TRACEABLE, NAMED, MISNAMED, ABSENT, NO_CLAIM = KINDS = range(5)
QUOTA = Quota(22, 0.4, 0.3, 0.1)


def cells(classes=CLASSES, kinds=KINDS):
    return np.outer(np.isin(CLASSES, classes), np.isin(KINDS, kinds))


ERRORS, REAL = (NAMED, MISNAMED), (TRACEABLE, NAMED, MISNAMED, ABSENT)
# Which cells are hits, and among which.
SHARES = {
    "error_rate": (cells(kinds=ERRORS), cells(kinds=REAL)),
    "discrepancy_precision": (cells([FLAGGED], ERRORS), cells([FLAGGED])),
    "error_recall": (cells([FLAGGED], ERRORS), cells(kinds=ERRORS)),
    "same_value_share": (cells([FLAGGED], [NAMED]), cells([FLAGGED], ERRORS)),
    "set_aside_share": (cells([SET_ASIDE], REAL), cells(kinds=REAL)),
    "traceable_share": (cells(kinds=[TRACEABLE]), cells(kinds=REAL)),
}


@dataclass(frozen=True)
class World:
    erring: float = 0.2
    found: float = 0.6
    false_flags: float = 0.01
    certified: float = 0.75
    # What the checker says has nothing to do with what a claim is.
    useless: bool = False


class Population:
    """Each submission's claims by stratum, and the chance of each class and kind within one."""

    def __init__(self, generator, world, size=50_000):
        def rate(mean, correlation):
            strength = 1 / correlation - 1
            return generator.beta(mean * strength, (1 - mean) * strength, size)

        spread = generator.normal(0, 1, size)
        claims = np.clip(np.exp(3.8 + spread), 10, 600).astype(int)
        erring = generator.random(size) < world.erring * np.exp(0.3 * spread - 0.045)
        real, wrong = 1 - rate(0.1, 0.1), erring * rate(0.3, 0.15)
        traceable, named = rate(0.75, 0.55), rate(0.85, 0.4)
        parts = [(1 - wrong) * traceable, wrong * named, wrong * (1 - named)]
        kinds = np.stack([*(real * p for p in (*parts, 1 - sum(parts))), 1 - real], axis=-1)
        found, flagged = rate(world.found, 0.5), rate(world.false_flags, 0.15)
        aside, certified = rate(0.03, 0.2), rate(world.certified, 0.2)
        chance = rate(0.03, 0.1)
        said = [
            _classes(aside, flagged, certified, 0.8),
            *[_classes(aside, found, chance, 0.6)] * 2,
            _classes(aside, flagged, chance, rate(0.3, 0.3)),
            _classes(rate(0.7, 0.2), flagged, chance, 0.6),
        ]
        if world.useless:
            said = [_classes(rate(0.1, 0.1), rate(0.04, 0.3), rate(0.5, 0.3), 0.5)] * 5
        chances = np.maximum(np.stack(said, axis=-1) * kinds[:, None], 0) + 1e-12
        self.expected = (claims[:, None, None] * chances).sum(0)
        own = np.equal.outer(range(len(STRATA)), STRATUM_OF)[..., None]
        within = (chances[:, None] * own).reshape(size, len(STRATA), -1)
        self.within = within / within.sum(-1, keepdims=True)
        self.sizes = generator.multinomial(claims, within.sum(-1) / within.sum((1, 2))[:, None])
        claims = generator.multinomial(self.sizes, self.within).sum(1)
        self.classes = claims.reshape(size, len(CLASSES), len(KINDS)).sum(-1)
        self.quotas = np.array([_allocated(*sizes) for sizes in self.sizes.tolist()])

    def truth(self, share):
        hit, among = SHARES[share]
        return self.expected[hit].sum() / self.expected[among].sum()


def _classes(aside, flagged, certified, occurs):
    left = (1 - aside) * (1 - flagged)
    rest = left * (1 - certified)
    shares = (left * certified, rest * occurs, rest * (1 - occurs), (1 - aside) * flagged, aside)
    return np.stack(shares, axis=-1)


@cache
def _allocated(*sizes):
    return list(allocate(dict(zip(STRATA, sizes, strict=True)), QUOTA).values())


@dataclass(frozen=True)
class Studies:
    """Many studies at once. The first axes run over studies and their submissions."""

    generator: np.random.Generator
    population: Population
    chosen: np.ndarray
    # By stratum, and by class and kind.
    drawn: np.ndarray
    counts: np.ndarray

    @classmethod
    def draw(cls, generator, population, studies, submissions):
        chosen = generator.integers(len(population.sizes), size=(studies, submissions))
        return cls(generator, population, chosen, 0, 0).label(population.quotas[chosen])

    def label(self, more):
        """With so many further claims of each stratum."""
        counts = self.counts + self._claims(self.chosen, more)
        return replace(self, drawn=self.drawn + more, counts=counts)

    def doubled(self):
        return self.label(np.minimum(self.drawn, self.sizes - self.drawn))

    def first(self, submissions):
        kept = {
            name: getattr(self, name)[:, :submissions] for name in ("chosen", "drawn", "counts")
        }
        return replace(self, **kept)

    def _claims(self, chosen, numbers):
        counts = self.generator.multinomial(numbers, self.population.within[chosen]).sum(-2)
        return counts.reshape(*chosen.shape, len(CLASSES), len(KINDS))

    @property
    def sizes(self):
        return self.population.sizes[self.chosen]

    @property
    def weights(self):
        return (self.sizes / np.maximum(self.drawn, 1))[..., STRATUM_OF, None]

    def tally(self, share):
        hit, among = SHARES[share]
        hits, items = ((self.counts * cell).sum(-1) * 1.0 for cell in (hit, among))
        w = self.weights[..., 0]
        return SubmissionSums(
            *(x.sum(-1) for x in (w * hits, w * items, w**2 * items, hits, items))
        )

    def class_sums(self, share, unlabelled):
        """With so many further submissions that are scored and have no label."""
        others = self.generator.integers(
            len(self.population.sizes), size=(len(self.chosen), unlabelled)
        )
        weighted = self.counts * self.weights
        return ClassSums(
            *((weighted * cell).sum(-1) for cell in (*SHARES[share], True)),
            (self.counts + self._claims(self.chosen, self.sizes - self.drawn)).sum(-1),
            self.population.classes[others],
        )
