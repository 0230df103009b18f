"""What every statistic returns."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value with its 95% interval and that interval's method. None is undefined: see `note`."""

    value: float | None
    low: float | None = None
    high: float | None = None
    interval: str | None = None
    note: str | None = None

    def noting(self, note: str | None) -> "Estimate":
        return replace(self, note=" ".join(filter(None, (self.note, note))) or None)


def undefined(reason: str) -> Estimate:
    return Estimate(None, note=reason)


def scaled(estimate: Estimate, unit: float) -> Estimate:
    value, low, high = (n and n * unit for n in (estimate.value, estimate.low, estimate.high))
    return Estimate(value, low, high, estimate.interval, estimate.note)
