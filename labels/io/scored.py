"""Tables of claims with their reference labels and scores."""

import re
from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.io.headers import plain_name
from labels.io.table import FLAGS, Source, Table, read_table
from labels.schemes import CLAIMS

REQUIRED = ("id", "submission", "label")
GROUPS = ("round", "split", "stratum", "agent", "verdict")
TAGS = ("derived", "cited")
# What `check` says of a claim besides its scores.
FINDINGS = ("role", "discrepancy", "rival_value")
ROLES = ("result", "setting", "cited", "other")
DISCREPANCIES = ("misattributed", "contradicted", "inconsistent")
OPTIONAL = (*GROUPS, "weight", *TAGS, "correct_value", *FINDINGS)
# Short names for the columns of the two baseline scorers.
SCORED_ALIASES = {
    "sample": "round",
    "claim id": "id",
    "S": "published_score",
    "score": "published_score",
    "p": "published_p",
    "l1_match": "published_occurs",
    "nonbulk_match": "published_matched",
    "decoy_S": "published_decoy_score",
    "decoy_score": "published_decoy_score",
    "decoy_p": "published_decoy_p",
    "decoy_l1_match": "published_decoy_occurs",
    "decoy_nonbulk_match": "published_decoy_matched",
    "emb_s": "embedding_score",
    "emb_p": "embedding_p",
    "emb_decoy_s": "embedding_decoy_score",
    "emb_decoy_p": "embedding_decoy_p",
}
MEASURE = re.compile(r".+_(score|p|matched|occurs|other_best|label)")
SPLITS = {"tune": "tune", "tuning": "tune", "test": "test", "confirmation": "confirmation"}
MAX_WEIGHT = 1e12


def read_scored(source: Source) -> pd.DataFrame:
    """One row for each claim, indexed by row number. A claim with no label yet has None.

    The columns are id, submission, label and weight (1 if the table has none); any of round, split,
    stratum, agent, verdict, derived, cited, correct_value, role, discrepancy and rival_value; for
    each scorer NAME_score and any of NAME_p, NAME_matched, NAME_occurs, NAME_other_best and
    NAME_decoy_…; and NAME_label for each model rater.
    """
    table = read_table(source, REQUIRED, OPTIONAL, SCORED_ALIASES)
    if not len(table):
        raise InputError(f"{table.name} has a header and no rows. Add a row for each claim.")
    claims = pd.DataFrame({name: table.names(name) for name in ("id", "submission")})
    claims["label"] = table.labels("label", CLAIMS)
    claims["weight"] = _weights(table, claims["label"].notna()) if "weight" in table else 1.0
    for name in GROUPS:
        if name in table:
            claims[name] = _one_spelling(table.names(name, required=False))
    if "split" in table:
        claims["split"] = claims["split"].map(
            {name: SPLITS.get(plain_name(name), name) for name in claims["split"].unique()}
        )
    for name in TAGS:
        if name in table:
            claims[name] = table.flags(name).fillna(False).astype(bool)
    if "correct_value" in table:
        claims["correct_value"] = table.numbers("correct_value")
    claims = claims.assign(**measures_in(table), **findings_in(table))
    return table.distinct(claims, ["id", "round"] if "round" in claims else ["id"])


def findings_in(table: Table) -> dict[str, "pd.Series[Any]"]:
    """Each claim's role, whether it has a discrepancy (1 or 0), and the value that should stand."""
    found: dict[str, pd.Series[Any]] = {}
    # Other tables have a column of that name too, for a rater's role.
    if "role" in table and table.frame["role"].map(plain_name).isin(ROLES).any():
        found["role"] = table.choices("role", {role: role for role in ROLES})
    if "rival_value" in table:
        found["rival_value"] = table.numbers("rival_value")
        found["discrepancy"] = found["rival_value"].notna().astype(float)
    if "discrepancy" in table:
        spellings = FLAGS | dict.fromkeys(DISCREPANCIES, True)
        flags = table.choices("discrepancy", spellings, shown=(*DISCREPANCIES, "true", "false"))
        # `check` leaves the cell empty for none. Beside a written no, an empty one is unknown.
        found["discrepancy"] = (
            flags.astype(float) if flags.isin([False]).any() else flags.notna().astype(float)
        )
    return found


def _weights(table: Table, labelled: "pd.Series[bool]") -> "pd.Series[float]":
    weights = table.numbers("weight", low=0, high=MAX_WEIGHT)
    if len(unusable := weights.index[labelled & ~(weights > 1 / MAX_WEIGHT)]):
        raise table.error(
            unusable[0],
            "weight is empty or 0. Give each labelled claim a weight, or drop the column.",
        )
    return weights


def _one_spelling(names: "pd.Series[Any]") -> "pd.Series[Any]":
    """`Test` and `test` are one group, spelled as it first appears."""
    first: dict[str, str] = {}
    return names.map({name: first.setdefault(name.casefold(), name) for name in names.unique()})


def measures_in(table: Table) -> dict[str, "pd.Series[Any]"]:
    """The columns of every scorer and model rater, parsed."""
    names = {name: re.sub(r"\s+", "_", name.lower()) for name in table.frame.columns}
    found: dict[str, pd.Series[Any]] = {}
    for written, name in names.items():
        if not (match := MEASURE.fullmatch(name)):
            continue
        if name in found:
            raise InputError(f"{table.name} has two columns for {name!r}. Rename or remove one.")
        owner = name.removesuffix(f"_{match[1]}")
        if match[1] == "label":
            found[name] = table.labels(written, CLAIMS)
        elif match[1] == "score":
            found[name] = table.numbers(written)
        elif f"{owner}_score" in names.values() or owner.startswith("published"):
            is_p = match[1] == "p"
            found[name] = table.numbers(written, low=0, high=1) if is_p else table.flags(written)
    return found
