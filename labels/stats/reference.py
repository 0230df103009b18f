"""From several people's labels to one reference label for each item, and to its weight."""

from dataclasses import dataclass

import pandas as pd

from labels.errors import InputError
from labels.schemes import FINAL, FIRST

ADJUDICATED, MAJORITY, AGREED = "adjudicated", "majority", "agreed"
RULES = {
    ADJUDICATED: "the adjudicator's ruling where there is one, otherwise the label that most "
    "people gave, with a tie going to whoever labelled most items and then alphabetically",
    MAJORITY: "the label that more than half of an item's raters gave; other items are left out",
    AGREED: "the label on which two or more people all agree; other items are left out, which "
    "favours the easy ones",
}


def describe_reference(rule: str) -> str:
    return RULES.get(rule, f"the label that {rule} gave")


def labels_of_pass(ratings: pd.DataFrame, which: str) -> pd.DataFrame:
    """Each rater's first or final label. A label that was never revised is both."""
    other = FINAL if which == FIRST else FIRST
    wanted, rest = (ratings[ratings["pass"].isin([name])] for name in (which, other))
    return pd.concat([wanted, rest]).drop_duplicates(["id", "rater"]) if len(rest) else wanted


def choose_reference(
    ratings: pd.DataFrame, rule: str = ADJUDICATED, rulings: "pd.Series[str] | None" = None
) -> "pd.Series[str]":
    """One label for each id, by `rule`: adjudicated, majority, agreed, or a rater's name.

    >>> ratings = pd.DataFrame(
    ...     {"id": [1, 1, 2, 2], "rater": list("ABAB"), "pass": "final", "label": list("xxxy")}
    ... )
    >>> choose_reference(ratings, "agreed").to_dict()
    {1: 'x'}
    >>> choose_reference(ratings, "adjudicated", pd.Series({2: "z"})).to_dict()
    {1: 'x', 2: 'z'}
    """
    final = labels_of_pass(ratings, FINAL)
    if rule not in RULES:
        if rule not in set(final["rater"]):
            known = ", ".join([*RULES, *sorted(set(final["rater"]))])
            raise InputError(f"The reference cannot be {rule!r}. Choose one of: {known}.")
        return final[final["rater"] == rule].set_index("id")["label"]
    votes = final.assign(
        votes=final.groupby(["id", "label"])["rater"].transform("size"),
        raters=final.groupby("id")["rater"].transform("size"),
        labelled=final.groupby("rater")["id"].transform("size"),
    )
    ranked = votes.sort_values(["votes", "labelled", "rater"], ascending=[False, False, True])
    best = ranked.drop_duplicates("id").set_index("id").sort_index()
    if rule == MAJORITY:
        return best["label"][2 * best["votes"] > best["raters"]]
    if rule == AGREED:
        return best["label"][(best["votes"] == best["raters"]) & (best["raters"] > 1)]
    if rulings is None or rulings.empty:
        return best["label"]
    return rulings.combine_first(best["label"])


@dataclass(frozen=True)
class Reweighted:
    weights: "pd.Series[float]"
    # The submission, stratum and size of each stratum that has no label.
    uncovered: pd.DataFrame


def reweight(items: pd.DataFrame) -> Reweighted:
    """N/n for each labelled item: its stratum's size over the labels that the stratum has.

    >>> items = pd.DataFrame(
    ...     {"submission": "s", "stratum": list("aaab"), "stratum_size": [12, 12, 12, 5],
    ...      "label": ["x", "y", None, None]}
    ... )
    >>> found = reweight(items)
    >>> found.weights.dropna().tolist(), found.uncovered["stratum"].tolist()
    ([6.0, 6.0], ['b'])
    """
    strata = ["submission", "stratum"]
    labels = items.groupby(strata, dropna=False)["label"].transform("count")
    weights = (items["stratum_size"] / labels).where(items["label"].notna())
    uncovered = items.loc[labels == 0, [*strata, "stratum_size"]].drop_duplicates(strata)
    return Reweighted(weights, uncovered.sort_values(strata))
