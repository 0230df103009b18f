"""The words that the terminal and the page share."""

from checker.evidence import Entry
from checker.paper import Claim
from checker.report import CheckedClaim
from checker.scoring import matches

# A suspected claim is an unattributed one for which the scorer names a rival.
STATUSES = {
    "suspected": "Unattributed, and the files give another value for what is described: review it.",
    "untraced": "No result has the value, bulk data aside. It may be derived, cited or a setting.",
    "unattributed": "The value occurs, but nothing ties it to what the paper describes.",
    "certified": "Results that fit the description give this value, and the decoys fit less well.",
}
CAUTION = "Not certified does not mean false: most such claims can be traced by a person."
STRESS_FAULTS = {
    "row": "another row",
    "column": "another column",
    "spread": "the spread",
    "run": "another run or seed",
}
STRESS_KEY = (
    "Kept: planted claims that the scorer had certified as written. Caught: those of them that it "
    "no longer certifies. Named: planted claims for which it points to the right value. "
    "A scorer that certifies little is rarely fooled, so read the share together with Kept."
)


def status(checked: CheckedClaim) -> str:
    return "suspected" if checked.rival else checked.verdict


def is_worked_out(claim: Claim, entry: Entry) -> bool:
    """Whether the entry only leads to the claim's value, as one seed leads to a mean."""
    return not (matches(claim, entry.value) or matches(claim, 100 * entry.value))


def claim_subject(claim: Claim, reach: int) -> tuple[str, str, str]:
    """A cell's labels, or a sentence cut to `reach` on each side: before, the number, after."""
    if claim.table:
        labels = (", ".join(claim.table.row_labels), ", ".join(claim.table.column_labels))
        return " / ".join(filter(None, labels)) or claim.table.caption[: 2 * reach], "", ""
    before, after = claim.sentence[: claim.start], claim.sentence[claim.end :]
    if len(before) > reach:
        before = "…" + before[-reach:].split(" ", 1)[-1]
    if len(after) > reach:
        after = after[:reach].rsplit(" ", 1)[0] + "…"
    return before, claim.sentence[claim.start : claim.end], after


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"
