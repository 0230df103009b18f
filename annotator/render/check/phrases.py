"""The words that the terminal, the page and the other formats share."""

from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix
from string import digits

from checker.evidence import Entry
from checker.paper import Claim
from checker.report import CheckedClaim, Row, entry_place
from checker.scoring import OperatingPoint, matches
from labels.plurals import counted

STATUSES = {
    "discrepancy": "The files, or the paper itself, give another value. A lead to review.",
    "untraced": "No result has the value, bulk data aside. It may be derived, cited or a setting.",
    "unattributed": "The value occurs, but nothing ties it to what the paper describes.",
    "certified": "Results that fit the description give this value, and the decoys fit less well.",
}
DISCREPANCIES = {
    "misattributed": (
        "Suspected misattribution",
        "The printed value is recorded for something else.",
    ),
    "contradicted": ("Contradicted by the files", "The result files give another value."),
    "inconsistent": (
        "Inconsistent with the paper",
        "Its own table or arithmetic gives another value.",
    ),
}
CAUTION = "Not certified does not mean false."
NO_CLAIMS = "No claims: found no number with a point, percent sign or exponent and two digits."
SUMMARY_KEY = "Shares count settings and cited numbers too, and no whole numbers."
UNSUPPORTED = "not in the files, but perhaps worked out or cited"
STRESS_FAULTS = {
    "row": "another row",
    "column": "another column",
    "spread": "the spread",
    "run": "another run or seed",
    "falsified": "nowhere (falsified)",
}
STRESS_KEY = (
    "Kept: planted claims that the scorer had certified as written. Caught: those of them that it "
    "no longer certifies. Named: planted claims for which it points to the right value. "
    "A scorer that certifies little is rarely fooled, so read the share together with Kept."
)
INTERVAL_KEY = (
    "Means over submissions, with 95% intervals. Submissions without results are left out. "
    "Discrepancy rate: the share of a submission's claims that have one."
)


def status(checked: CheckedClaim) -> str:
    return "discrepancy" if checked.discrepancy else checked.verdict


def title(checked: CheckedClaim) -> str:
    kind = checked.discrepancy
    return DISCREPANCIES[kind][0] if kind else checked.verdict.capitalize()


def headline(claims: Sequence[CheckedClaim], point: OperatingPoint) -> str:
    accepted = sum(bool(claim.discrepancy and claim.accepted) for claim in claims)
    if count := sum(bool(claim.discrepancy) for claim in claims) - accepted:
        order = ", largest first" if count > 1 else ""
        also = f"; {accepted} accepted" if accepted else ""
        return f"{counted(count, 'discrepancy')} to review{order}{also}"
    if accepted:
        return f"{counted(accepted, 'discrepancy')} accepted by the author, and no other"
    if point.scorer != "rival":
        return f"The scorer {point.scorer} does not look for discrepancies"
    return "No discrepancy found"


def printed(claim: Claim) -> str:
    return claim.sentence[claim.start : claim.end]


def expected(checked: CheckedClaim) -> str:
    """The value that should stand, with the percent sign that the printed one has."""
    return checked.expected + ("%" if printed(checked.claim).endswith("%") else "")


def claim_place(claim: Claim) -> str:
    at = claim.position
    return f"{at.file}, page {at.page}" if at.page else f"{at.file}:{at.line}"


def is_worked_out(claim: Claim, entry: Entry) -> bool:
    """Whether the entry only leads to the claim's value, as one seed leads to a mean."""
    return not (entry.computed or matches(claim, entry.value) or matches(claim, 100 * entry.value))


def claim_subject(claim: Claim, reach: int) -> tuple[str, str, str]:
    """A cell's labels, or a sentence cut to `reach` on each side: before, the number, after."""
    if claim.table:
        labels = (", ".join(claim.table.row_labels), ", ".join(claim.table.column_labels))
        subject = " / ".join(filter(None, labels)) or claim.table.caption[: 2 * reach]
        return "Spread of " * (claim.notation.role == "spread") + subject, "", ""
    before, after = claim.sentence[: claim.start], claim.sentence[claim.end :]
    if len(before) > reach:
        before = "…" + before[-reach:].split(" ", 1)[-1]
    if len(after) > reach:
        after = after[:reach].rsplit(" ", 1)[0] + "…"
    return before, printed(claim), after


def whereabouts(entry: Entry, with_keys: bool = True) -> str:
    """Where a value is recorded, or how and from what it was computed."""
    if not entry.computed:
        place = f"{entry.file}:{entry.locator.line}" if entry.locator.line else entry.file
        return f"{place} {_keys(entry)}".strip() if with_keys else place
    inputs = entry.inputs or (entry,)
    said = f"computed {entry.computed}: {_pattern([each.file for each in inputs])}"
    if not with_keys:
        return said
    keys = _pattern([_keys(each) for each in inputs])
    shared = [
        text
        for name, text in inputs[0].context.fields
        if text not in keys and all((name, text) in each.context.fields for each in inputs)
    ]
    # In a file of rows, only the fields say which rows were taken.
    rows = f" [{', '.join(shared[:4])}]" if shared and inputs[0].locator.line else ""
    return f"{said} {keys}{rows}"


def _keys(entry: Entry) -> str:
    return entry_place(entry, with_line=False) or " › ".join(entry.context.keys)


def _pattern(names: Sequence[str]) -> str:
    """The names as one, with a star where they differ: runs/seed_*.json."""
    if len(set(names)) == 1:
        return names[0]
    start = commonprefix(names).rstrip(digits)  # noqa: RUF071
    backwards = [name[len(start) :][::-1] for name in names]
    end = commonprefix(backwards)[::-1].lstrip(digits)  # noqa: RUF071
    return f"{start}*{end}"


def summary_line(summary: Row) -> str:
    return (
        f"{counted(summary['claims'], 'claim')}: "
        f"{summary['certified']:,} certified ({percent(summary['certified_share'])}), "
        f"{summary['unattributed']:,} unattributed, {summary['untraced']:,} untraced."
    )


def decoys_line(summary: Row, point: OperatingPoint) -> str:
    share = percent(summary["decoy_acceptance"])
    return f"Decoy acceptance {share} ({point.scorer} at {point.name})."


def counts_line(claims: Sequence[CheckedClaim]) -> str:
    """What became of the paper's results. Each claim is counted once."""
    if not claims:
        return NO_CLAIMS
    results = Counter(status(c) for c in claims if c.role == "result" or c.discrepancy)
    others = len(claims) - results.total()
    return (
        f"{counted(results.total(), 'result')}: {counted(results['discrepancy'], 'discrepancy')}, "
        f"{results['certified']:,} certified, {results['unattributed']:,} unattributed, "
        f"{results['untraced']:,} untraced."
        + (f" Also {counted(others, 'other number')}." if others else "")
    )


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def with_interval(summary: Row, column: str) -> str:
    low, high = summary[f"{column}_low"], summary[f"{column}_high"]
    return percent(summary[column]) + ("" if low is None else f" [{percent(low)}, {percent(high)}]")
