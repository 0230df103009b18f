"""How wide a planned round's intervals will be, before anyone has labelled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from labels.stats.intervals import Sample
from labels.stats.sampling import CERTIFIED, Stratum

# Near what Alfaqeeh et al. (2026) found.
ASSUMED_PRECISION = 0.9
ASSUMED_UNCERTIFIED_TRACEABLE = 0.65
ASSUMED_NOT_A_CLAIM = 0.18
SIMULATIONS = 100


@dataclass(frozen=True, slots=True)
class Outlook:
    """A typical result: the mean estimate and limits over simulated labels."""

    metric: str
    value: float
    low: float
    high: float


def expected_intervals(strata: Sequence[Stratum], seed: int = 0) -> list[Outlook]:
    """Precision and recall with the report's default interval, where the draw allows one.

    Labels are simulated independently, so submissions that differ will give wider intervals.
    """
    sizes = [len(stratum.drawn) for stratum in strata]
    certified = np.repeat([stratum.name == CERTIFIED for stratum in strata], sizes)
    sample = Sample(
        np.repeat([stratum.submission for stratum in strata], sizes),
        np.repeat([stratum.weight for stratum in strata], sizes),
    )
    chances = np.where(certified, ASSUMED_PRECISION, ASSUMED_UNCERTIFIED_TRACEABLE)
    generator = np.random.default_rng(seed)
    results: dict[str, list[tuple[float, float, float]]] = {"precision": [], "recall": []}
    for _ in range(SIMULATIONS):
        real = generator.random(len(chances)) >= ASSUMED_NOT_A_CLAIM
        traceable = generator.random(len(chances)) < chances
        precision = sample.share(traceable, certified & real)
        recall = sample.share(certified, traceable & real)
        for metric, found in ("precision", precision), ("recall", recall):
            if found.value is not None and found.low is not None and found.high is not None:
                results[metric].append((found.value, found.low, found.high))
    return [
        Outlook(metric, *map(float, np.mean(found, axis=0)))
        for metric, found in results.items()
        if len(found) > SIMULATIONS / 2
    ]
