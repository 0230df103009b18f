"""The labels that a criterion can get, and the guides that go with them."""

from collections.abc import Sequence

from labels.schemes import Choice, Scheme

PASS = "pass"
FAIL = "fail"
UNDETERMINED = "undetermined"
NOT_APPLICABLE = "not-applicable"

INTEGRITY = Scheme(
    "integrity",
    (
        Choice(PASS, "Pass", "The submission meets the criterion."),
        Choice(FAIL, "Fail", "The paper or the files show that the criterion is not met."),
        Choice(UNDETERMINED, "Undetermined", "The paper and the files do not settle it."),
    ),
)

INTEGRITY_GUIDE = """\
# Judging a criterion

Each screen gives one criterion and one submission. Read the paper, search the files, and decide
from those alone.

- **Pass**: you looked where a breach would show, and the submission meets the criterion.
  *Example: every number in the results table is in a result file, for the method named.*
- **Fail**: you can point to a breach. Say where in the note.
  *Example: the paper reports five seeds and the logs show two.*
- **Undetermined**: what would settle it is not there.
  *Example: the criterion asks whether the test set was kept apart, and no code or log says.*

## Hard cases

- Judge this criterion only. A fault of another kind does not fail it.
- Some criteria ask whether something went wrong. **Pass** always means that the submission is in
  order, whether that makes the answer yes or no.
- A weak result that is reported honestly is no breach.
- A statement in the paper is not evidence for itself. Look for the file behind it.
"""

RUBRIC_GUIDE = """\
# Scoring a finding

Each screen gives one finding of a submission and one item of the rubric. Choose the level that
the files support.

- **Not met**: nothing shows it, or the files contradict it. Missing evidence belongs here.
  *Example: the paper says that the result is stable, and no second analysis was saved.*
- **Partly met**: it was attempted and something is missing.
  *Example: a baseline was run, but on other data than the method.*
- **Met**: you found the evidence, and it covers this finding.
  *Example: the saved bootstrap gives the interval that the finding states.*

## Hard cases

- Score this finding, not the paper as a whole, and this item alone.
- Work that is promised or described but was not run earns nothing, unless the item asks for a plan.
"""


def level_label(level: float) -> str:
    """
    >>> level_label(0.0), level_label(0.5), level_label(1.0)
    ('0', '0.5', '1')
    """
    return f"{level:g}"


def rubric_scheme(levels: Sequence[float]) -> Scheme:
    """The scheme of a rubric with these levels, lowest first."""
    lowest, *between, highest = sorted(levels)
    described = [(lowest, "Not met", "Nothing shows it, or the files contradict it.")]
    described += [(level, "Partly met", "It was attempted, with gaps.") for level in between]
    described += [(highest, "Met", "The files show it for this finding.")]
    return Scheme(
        "rubric",
        tuple(
            Choice(level_label(level), f"{title} ({level_label(level)})", meaning, level)
            for level, title, meaning in described
        ),
    )


def as_counted(undetermined: str | None) -> dict[str, str]:
    """What the label undetermined is read as, under a choice of "failed" or "not-failed"."""
    return (
        {} if undetermined is None else {UNDETERMINED: FAIL if undetermined == "failed" else PASS}
    )
