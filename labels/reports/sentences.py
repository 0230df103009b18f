"""Figures as they stand in a sentence."""

from labels.stats.estimates import Estimate


def percent(share: float) -> str:
    """To a tenth, and never rounded up to all or down to none.

    >>> percent(0.9), percent(0.9521), percent(0.99999)
    ('90%', '95.2%', '99.9%')
    """
    shown = min(max(share, 0.001), 0.999) if 1e-9 < share < 1 - 1e-9 else share
    return f"{shown * 100:.1f}".removesuffix(".0") + "%"


def with_limits(estimate: Estimate, form: str | None = None, unit: str = "") -> str:
    """In the format `form`, or else as percentages.

    >>> with_limits(Estimate(0.5, 0.25, 0.9)), with_limits(Estimate(2), "+.1f", " points")
    ('50% (95% interval 25% to 90%)', '+2.0 points')
    """
    value, low, high = (
        None if number is None else format(number, form) if form else percent(number)
        for number in (estimate.value, estimate.low, estimate.high)
    )
    if value is None:
        return "undefined"
    return f"{value}{unit} (95% interval {low} to {high})" if low else f"{value}{unit}"
