"""Fits and measures the roles of claims: python -m benchmarks.roles ../shared [--write]

Only the `tune` part is fitted. Its figure is cross-validated, with each submission left out in
turn; `test` is measured with the weights fitted to all of `tune`.
"""

import argparse
import csv
import json
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

from checker.paper import read_paper
from checker.paper.roles.features import ATTRIBUTED, FEATURES, describe
from checker.paper.roles.model import WEIGHTS

# The share of results that may be set aside in cross-validation. Each could hide an error.
RESULTS_SET_ASIDE = 0.005


def labelled_features(shared: Path) -> list[tuple[dict[str, str], frozenset[str]]]:
    labels: list[dict[str, str]] = []
    for name in ("labels.csv", "hard.csv"):
        with (shared / "audit" / name).open(encoding="utf-8", newline="") as file:
            labels += csv.DictReader(file)
    found, seen = {}, Counter[tuple[str, ...]]()
    for name in {label["submission"] for label in labels}:
        folders = (shared / "corpus" / name, shared / "audit" / "submissions" / name)
        paper = read_paper(next(filter(Path.is_dir, folders)))
        for claim, features in zip(paper.claims, describe(paper.blocks, paper.claims), strict=True):
            at = claim.position
            place = name, at.file, str(at.page or ""), str(at.line), claim.text
            seen[place] += 1
            found[*place, str(seen[place])] = features
    columns = ("submission", "file", "page", "line", "text", "nth")
    return [(label, found[tuple(label[column] for column in columns)]) for label in labels]


def show(name: str, aside: np.ndarray, no_result: np.ndarray) -> None:
    for kind, among in (("non-results", no_result), ("results", ~no_result)):
        count, total = aside[among].sum(), among.sum()
        print(f"{name}: {count} of {total} {kind} set aside ({count / total:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    arguments = parser.parse_args()
    labels, described = zip(*labelled_features(arguments.shared), strict=True)
    x = np.array([[name in features for name in FEATURES] for features in described], float)
    y = np.array([row["label"] == "not-a-claim" or row["kind"] == "cited" for row in labels])
    cited = np.array([ATTRIBUTED in features for features in described])
    tune = np.array([row["part"] == "tune" for row in labels])
    groups = np.array([row["submission"] for row in labels])[tune]
    model = LogisticRegression(C=2.0)
    held_out = cross_val_predict(
        model, x[tune], y[tune], groups=groups, cv=LeaveOneGroupOut(), method="decision_function"
    )
    threshold = max(0.0, np.quantile(held_out[~y[tune]], 1 - RESULTS_SET_ASIDE))
    model.fit(x[tune], y[tune])
    show("tune, cross-validated", (held_out > threshold) | cited[tune], y[tune])
    show("test", (model.decision_function(x[~tune]) > threshold) | cited[~tune], y[~tune])
    if arguments.write:
        fitted = [model.intercept_[0] - threshold, *model.coef_[0]]
        weights = dict(zip(["intercept", *FEATURES], np.round(fitted, 3).tolist(), strict=True))
        WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
