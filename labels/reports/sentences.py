"""Figures as they stand in a sentence."""

from labels.stats.estimates import Estimate


def percent(share: float) -> str:
    """To a tenth, and never rounded up to all or down to none.

    >>> percent(0.9), percent(0.9521), percent(0.99999)
    ('90%', '95.2%', '99.9%')
    """
    shown = min(max(share, 0.001), 0.999) if 1e-9 < share < 1 - 1e-9 else share
    return f"{shown * 100:.1f}".removesuffix(".0") + "%"


def with_limits(estimate: Estimate, form: str = ".1%", unit: str = "") -> str:
    if estimate.value is None:
        return "undefined"
    if estimate.low is None:
        return f"{estimate.value:{form}}{unit}"
    limits = f"{estimate.low:{form}} to {estimate.high:{form}}"
    return f"{estimate.value:{form}}{unit} (95% interval {limits})"


def in_percent(share: Estimate) -> str:
    """
    >>> in_percent(Estimate(0.5, 0.25, 0.9))
    '50% (95% interval 25% to 90%)'
    """
    if share.value is None or share.low is None or share.high is None:
        return "undefined" if share.value is None else percent(share.value)
    return f"{percent(share.value)} (95% interval {percent(share.low)} to {percent(share.high)})"
