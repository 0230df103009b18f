"""How much a weighted sample from a few submissions is worth, and the limits that follow."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, stdtrit

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

TAIL = 0.025
# Beta limits add this much of an opposite outcome: 1 is Clopper–Pearson and 1/2 is Jeffreys.
EXACT_CORRECTION = 1.0
DEFAULT_CORRECTION = 0.75
# About that of errors within real papers. A sample with no erring paper would show none.
ERROR_CORRELATION = 0.3


def beta_limits(share: Any, size: Any, correction: float = EXACT_CORRECTION) -> tuple[Any, Any]:
    """95% limits for a share of `size` independent trials; neither needs to be whole."""
    hits = np.clip(share, 0, 1) * size
    misses = size - hits
    low = betaincinv(np.maximum(hits + 1 - correction, 1e-12), misses + correction, TAIL)
    high = betaincinv(hits + correction, np.maximum(misses + 1 - correction, 1e-12), 1 - TAIL)
    # Within a hair of 0 or 1, a limit short of exact could pass the share itself.
    return np.minimum(low, share), np.maximum(high, share)


def small_sample_factor(items: Any, submissions: Any) -> Any:
    """Korn and Graubard's allowance for a variance that rests on few submissions."""
    return (stdtrit(items - 1, TAIL) / stdtrit(submissions - 1, TAIL)) ** 2


@dataclass(frozen=True)
class SubmissionSums:
    """What each submission adds to a share. The last axis runs over submissions.

    >>> tally = SubmissionSums(*np.array([[3, 1], [4, 2], [10, 2], [1, 1], [2, 2]], float))
    >>> float(tally.kish_size())  # 6² / 12
    3.0
    """

    hit_weight: Floats
    weight: Floats
    squared_weight: Floats
    hits: Floats
    items: Floats

    def share(self) -> Any:
        return self.hit_weight.sum(-1) / self.weight.sum(-1)

    def submissions(self) -> Any:
        return (self.items > 0).sum(-1)

    def kish_size(self) -> Any:
        """(Σw)² / Σw²: the effective size if only the weights mattered (Kish, 1965)."""
        return self.weight.sum(-1) ** 2 / self.squared_weight.sum(-1)

    def variance_size(self) -> Any:
        """p(1 − p) over the share's linearised variance between submissions."""
        share, clusters = self.share(), self.submissions()
        residuals = self.hit_weight - np.expand_dims(share, -1) * self.weight
        variance = clusters / (clusters - 1) * (residuals**2).sum(-1) / self.weight.sum(-1) ** 2
        return np.where(variance > 1e-20, share * (1 - share) / np.maximum(variance, 1e-20), np.inf)

    def correlation(self) -> Any:
        """The analysis-of-variance estimate of the correlation within a submission, at least 0."""
        items, clusters = self.items.sum(-1), self.submissions()
        rates = self.hits / np.maximum(self.items, 1)
        overall = np.expand_dims(self.hits.sum(-1) / items, -1)
        between = (self.items * (rates - overall) ** 2).sum(-1) / (clusters - 1)
        within = (self.hits * (1 - rates)).sum(-1) / np.maximum(items - clusters, 1)
        typical = (items - (self.items**2).sum(-1) / items) / (clusters - 1)
        spread = np.maximum(between + (typical - 1) * within, 1e-12)
        return np.clip((between - within) / spread, 0, 1)

    def evenness(self) -> Any:
        """The sum of the submissions' squared shares of the weight: 1/k if they weigh the same."""
        return (self.weight**2).sum(-1) / self.weight.sum(-1) ** 2

    def size_at(self, correlation: Any) -> Any:
        """The effective size that a correlation implies: Kish's at 0, the submissions' at 1."""
        return 1 / ((1 - correlation) / self.kish_size() + correlation * self.evenness())

    def blended_size(self, assumed: float = 0) -> Any:
        """The geometric mean of the two effective sizes, capped at Kish's.

        The variance comes out far too small whenever the few heavy submissions happen to agree.
        The correlation draws on all submissions alike, and steadies it. With one
        `assumed`, the cap is the size that the correlation implies, taken to be at least that.
        """
        mean = np.sqrt(self.variance_size() * self.size_at(self.correlation()))
        cap = self.size_at(np.maximum(self.correlation(), assumed)) if assumed else self.kish_size()
        return np.minimum(mean, cap)

    def korn_graubard_limits(self) -> tuple[Any, Any]:
        """Korn and Graubard's (1998) interval, with the effective size capped at Kish's."""
        size = np.minimum(self.variance_size(), self.kish_size())
        factor = small_sample_factor(self.items.sum(-1), self.submissions())
        return beta_limits(self.share(), size * factor)

    def default_limits(self, growth: Any = 1, assumed: float = 0) -> tuple[Any, Any]:
        """That interval on the blended size; with `growth`, on so many times the submissions."""
        return self.limits_at(self.share(), self.blended_size(assumed) * growth, growth)

    def limits_at(self, share: Any, size: Any, growth: Any = 1) -> tuple[Any, Any]:
        factor = small_sample_factor(self.items.sum(-1) * growth, self.submissions() * growth)
        return beta_limits(share, size * factor, DEFAULT_CORRECTION)
