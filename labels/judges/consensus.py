"""From single verdicts to one verdict a criterion, and to sums for each submission and gate."""

from typing import get_args

import pandas as pd

from labels.errors import InputError
from labels.judges.records import CONSENSUS, INTEGRITY_GATE, Judgments, Undetermined
from labels.judges.schemes import FAIL, NOT_APPLICABLE, PASS, UNDETERMINED

CRITERION = ["judge", "submission", "criterion"]
GATE = ["judge", "submission", "gate"]


def majority(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """One row for each key: the stored consensus, else the commonest status. A tie fails.

    >>> rows = pd.DataFrame({"id": list("aaabb"), "repeat": [1, 2, 3, 1, 2]})
    >>> rows["status"] = ["fail", "pass", "pass", "pass", "undetermined"]
    >>> majority(rows, ["id"])["status"].tolist()
    ['pass', 'fail']
    """
    stored = rows["repeat"].eq(CONSENSUS)
    rows = rows[stored | ~stored.groupby([rows[key] for key in keys]).transform("any")]
    votes = rows.groupby([*keys, "status"])["repeat"].transform("size")
    leading = rows[votes.eq(votes.groupby([rows[key] for key in keys]).transform("max"))]
    tied = leading.groupby(keys)["status"].transform("nunique").gt(1)
    # Where a tie fails, a repeat that failed supplies the reason.
    order = leading["status"].ne(FAIL).sort_values(kind="stable").index
    decided = leading.assign(status=leading["status"].mask(tied, FAIL))
    return decided.loc[order].drop_duplicates(keys).sort_index()


def with_failure(verdicts: pd.DataFrame, undetermined: Undetermined) -> pd.DataFrame:
    """Add `counted` and `failed`, 0 or 1, by one of the two conventions in use.

    Where undetermined counts as failed, criteria that do not apply are left out. Where only fail
    does, every criterion is counted.
    """
    if undetermined not in get_args(Undetermined):
        raise InputError(f"undetermined is {undetermined!r}. Give 'failed' or 'not-failed'.")
    status = verdicts["status"]
    if undetermined == "failed":
        counted, failed = status.ne(NOT_APPLICABLE), status.isin([FAIL, UNDETERMINED])
    else:
        counted, failed = status.notna(), status.eq(FAIL)
    return verdicts.assign(counted=counted.astype(int), failed=failed.astype(int))


def criterion_verdicts(judgments: Judgments, undetermined: Undetermined) -> pd.DataFrame:
    """One verdict for each judge, submission and criterion, with `counted` and `failed`."""
    return with_failure(majority(judgments.verdicts, CRITERION), undetermined)


def gate_sums(verdicts: pd.DataFrame, gates: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Counts, score and outcome for each key. An outcome that the judge stored is kept."""
    sums = verdicts.groupby(keys, sort=False)[["counted", "failed"]].sum().reset_index()
    sums = sums.merge(gates[[*keys, "status"]], on=keys, how="left")
    derived = sums["failed"].gt(0).map({True: FAIL, False: PASS})
    return sums.assign(status=sums["status"].where(sums["status"].notna(), derived))


def submission_sums(
    judgments: Judgments, verdicts: pd.DataFrame, undetermined: Undetermined
) -> pd.DataFrame:
    """One row for each judge, submission and gate, with what is known of the submission.

    The `verdicts` come before a table of sums, and sums by the chosen convention before others.
    `score` is the percentage of counted criteria that did not fail.
    """
    own = gate_sums(verdicts, majority(judgments.gates, GATE), GATE)
    own = own.assign(undetermined=undetermined, paired=False, score=float("nan"))
    given = judgments.totals.sort_values(
        "undetermined", key=lambda used: used.ne(undetermined), kind="stable"
    )
    sums = pd.DataFrame(
        [*own.to_dict("records"), *given.to_dict("records")], columns=judgments.totals.columns
    )
    sums = sums.drop_duplicates(GATE).astype({"counted": float, "failed": float, "score": float})
    passed = 100 * (sums["counted"] - sums["failed"]) / sums["counted"].where(sums["counted"] > 0)
    sums = sums.assign(score=sums["score"].fillna(passed)).drop(columns="source")
    return sums.merge(judgments.submissions.drop(columns="source"), on="submission", how="left")


def integrity_rows(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows of gate G1, or of the first gate where the gates have other names."""
    gates = list(rows["gate"].unique())
    return rows[rows["gate"].isin([INTEGRITY_GATE] if INTEGRITY_GATE in gates else gates[:1])]
