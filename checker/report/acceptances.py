"""Which of the author's acceptances hold. One lapses when either of its values changes."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from checker.config import CONFIG_FILE, Acceptance
from checker.report.checked_claims import CheckedClaim
from checker.scoring.value_matches import last_digit


def accept(
    claims: Sequence[CheckedClaim], acceptances: Sequence[Acceptance]
) -> tuple[tuple[CheckedClaim, ...], list[str]]:
    """The claims, with the reasons of those that are accepted, and a warning for each lapse."""
    by_id = {claim.id: claim for claim in claims}
    reasons, warnings = {}, []
    for acceptance in acceptances:
        if lapse := _lapse(acceptance, by_id.get(acceptance.id)):
            place = f"{CONFIG_FILE}, line {acceptance.line}"
            warnings.append(f"{place}: the acceptance of {acceptance.printed} has lapsed: {lapse}.")
        else:
            reasons[acceptance.id] = acceptance.reason
    return tuple(
        replace(c, accepted=reasons[c.id]) if c.id in reasons else c for c in claims
    ), warnings


def _lapse(acceptance: Acceptance, checked: CheckedClaim | None) -> str:
    if checked is None:
        return f"no claim has the id {acceptance.id}, so its value or its words have changed"
    if not checked.rival:
        return "it is no longer a discrepancy"
    if float(acceptance.printed) != checked.value:
        return f"the paper prints {checked.text}"
    expected = Decimal(acceptance.expected)
    step = float(f"1e{expected.as_tuple().exponent}")
    # The value may be given as it is recorded or in the paper's unit, but no more coarsely.
    recorded, shown = checked.rival.value, checked.in_unit(checked.rival.value)
    for value in (recorded, shown):
        finest = min(step, last_digit(checked.claim) * (value / shown if shown else 1))
        if abs(value - float(expected)) <= 0.5 * finest * (1 + 1e-6):
            return ""
    return f"the value that should stand is now {checked.expected}, not {acceptance.expected}"
