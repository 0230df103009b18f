"""Which entries have a claim's value, and the decoy test."""

from collections.abc import Iterator, Sequence

import numpy as np

from checker.evidence.batches import Flags, Floats, Indices, spread
from checker.paper.claims import Claim
from checker.scoring.scores import Trial

DECOYS = (-10, -8, -6, -4, -2, 2, 4, 6, 8, 10)
HELD_OUT = 7
# Steps of the last printed digit: the claim and its decoys, then the held-out decoy and its own.
STEPS = tuple(centre + k for centre in (0, HELD_OUT) for k in (0, *DECOYS))
TRIAL = 1 + len(DECOYS)
_HALF = 0.5 * (1 + 1e-9)
_MOST_PAIRS = 1 << 18


def last_digit(claim: Claim) -> float:
    return float(f"1e{-claim.decimals}")


def matches(claim: Claim, value: float) -> bool:
    """Whether a value rounds to the claim, or, for a percentage, a hundred times the value does."""
    scales = (1, 100) if claim.percent else (1,)
    return any(abs(scale * value - claim.value) <= _HALF * last_digit(claim) for scale in scales)


class Targets:
    """The values to look for: target `claim * len(STEPS) + n` is that claim moved by `STEPS[n]`."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        self.shape = (len(claims), len(STEPS))
        value = np.array([claim.value for claim in claims]).reshape(-1, 1)
        digit = np.array([last_digit(claim) for claim in claims]).reshape(-1, 1)
        with np.errstate(all="ignore"):
            self.values = value + digit * STEPS
            # In whole steps, so that rounding cannot leave a decoy of zero on the claim's side.
            steps = np.rint(value / digit) + STEPS
            self.used = np.sign(steps) == np.sign(steps[:, [0, TRIAL]]).repeat(TRIAL, axis=1)
            self.used &= (steps != 0) & np.isfinite(steps) & np.isfinite(self.values)
            low, high = (self.values - _HALF * digit).ravel(), (self.values + _HALF * digit).ravel()
        plain = np.flatnonzero(self.used)
        percent = plain[np.array([claim.percent for claim in claims], bool)[plain // len(STEPS)]]
        lows = np.concatenate([low[plain], low[percent] / 100])
        order = np.argsort(lows, kind="stable")
        self._lows = lows[order]
        self._highs = np.concatenate([high[plain], high[percent] / 100])[order]
        self._targets = np.concatenate([plain, percent])[order]
        self._centres = np.flatnonzero(self._targets % TRIAL == 0)

    def occurring(self, values: Floats, known: Flags | None = None) -> Indices:
        """The claims and held-out decoys, as targets, that some value matches, `known` aside."""
        centres = self._centres
        if known is not None:
            centres = centres[~known[self._targets[centres]]]
        if not len(centres):
            return centres
        ordered = np.sort(values)
        first = np.searchsorted(ordered, self._lows[centres], "left")
        found = np.searchsorted(ordered, self._highs[centres], "right") > first
        targets: Indices = self._targets[centres[found]]
        return targets

    def pairs(self, values: Floats) -> Iterator[tuple[Indices, Indices]]:
        """Every match, as targets and positions in `values`, a bounded number at a time."""
        order = np.argsort(values)
        ordered = values[order]
        first = np.searchsorted(ordered, self._lows, "left")
        counts = np.searchsorted(ordered, self._highs, "right") - first
        hit = np.flatnonzero(counts)
        rounds = np.cumsum(counts[hit]) // _MOST_PAIRS
        for part in np.split(hit, np.flatnonzero(np.diff(rounds)) + 1) if len(hit) else ():
            targets = np.repeat(self._targets[part], counts[part])
            yield targets, order[spread(first[part], counts[part])]

    def trials(self, claim: int, best: Floats, occurs: Flags) -> tuple[Trial, Trial]:
        """The trials of a claim and of its held-out decoy, from each step's best score.

        A step that nothing matches has the score NaN or minus infinity.
        """
        claimed, decoy = (
            _trial(best[part], self.used[claim, part], bool(occurs[part][0]))
            for part in (slice(0, TRIAL), slice(TRIAL, None))
        )
        return claimed, decoy


def _trial(best: Floats, used: Flags, occurs: bool) -> Trial:
    if not np.isfinite(best[0]):
        return Trial(occurs=occurs)
    decoys = np.where(np.isfinite(best), best, 0.0)[1:][used[1:]]
    p = (1 + int(np.count_nonzero(decoys >= best[0]))) / (1 + len(decoys))
    return Trial(float(best[0]), p, matched=True, occurs=True)
