"""A share that also uses the claims that nobody labelled, through what the checker says of them.

The claims fall into a few classes by their scores. Each class's labelled claims predict its other
claims, in labelled and unlabelled submissions alike (post-stratification, a model-assisted
estimator; Särndal, Swensson and Wretman, 1992). Labels, not scores, say what a class is worth, so
bad scores cost precision and add no bias.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from labels.stats.shares.designs import ERROR_CORRELATION, Floats, SubmissionSums

ASSISTED = "assisted-korn-graubard"
# The gain is itself estimated, and would be used most where it is overestimated. So it has to be
# clear, is bounded, and counts only in part. benchmarks/error_coverage.py tests this rule.
LEAST_GAIN, MOST_GAIN, TRUST = 1.5, 5.0, 0.75
FEWEST_SUBMISSIONS = 8


@dataclass(frozen=True)
class ClassSums:
    """The last two axes run over submissions and classes.

    The first three hold the weight of the labelled claims: the hits, those that the share is
    among, and all. `claims` counts every claim of those submissions, and `others` of the rest.
    """

    hits: Floats
    among: Floats
    labelled: Floats
    claims: Floats
    others: Floats

    def share(self) -> Any:
        """
        >>> sums = ClassSums(*np.array([[[9, 1]], [[10, 10]], [[10, 10]], [[10, 10]], [[20, 0]]]))
        >>> float(sums.share())  # (30 × 0.9 + 10 × 0.1) / 40
        0.7
        """
        return _predicted(*self._totals()).squeeze(-1)

    def gain(self) -> Any:
        """The plain share's variance over this one's, each by the jackknife over submissions."""
        hits, among, labelled, every = self._totals()
        hits_left, among_left = hits - self.hits, among - self.among
        with np.errstate(divide="ignore", invalid="ignore"):
            plain = _jackknife(hits_left.sum(-1) / among_left.sum(-1))
            own = _predicted(hits_left, among_left, labelled - self.labelled, every - self.claims)
            rest = _predicted(hits, among, labelled, every - self.others)
            return plain / (_jackknife(own) + _jackknife(rest))

    def limits(self, plain: SubmissionSums) -> tuple[Any, Any, Any]:
        """The plain share's interval, moved and narrowed, and whether it is one to show."""
        gain = np.nan_to_num(self.gain())
        size = plain.blended_size(ERROR_CORRELATION) * np.clip(gain, 1, MOST_GAIN) ** TRUST
        low, high = plain.limits_at(self.share(), size)
        plain_low, plain_high = plain.default_limits(assumed=ERROR_CORRELATION)
        clear = (gain > LEAST_GAIN) & (plain.submissions() >= FEWEST_SUBMISSIONS)
        return low, high, clear & (high - low < plain_high - plain_low)

    def _totals(self) -> tuple[Floats, Floats, Floats, Floats]:
        hits, among, labelled, claims, others = (
            sums.sum(-2, keepdims=True)
            for sums in (self.hits, self.among, self.labelled, self.claims, self.others)
        )
        return hits, among, labelled, claims + others


def _predicted(hits: Floats, among: Floats, labelled: Floats, claims: Floats) -> Any:
    """A class with no label is left out, and so counts as the others do."""
    each = np.where(labelled > 1e-9, claims / np.maximum(labelled, 1e-9), 0)
    return (each * hits).sum(-1) / (each * among).sum(-1)


def _jackknife(left_out: Floats) -> Any:
    count = left_out.shape[-1]
    return (count - 1) * left_out.var(-1) if count else 0.0
