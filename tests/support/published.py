"""The published study's figures, each looked up in a report's tidy rows by its filters."""

import json

import pytest

SUBSETS = {"dev": "development", "conf": "confirmation"}
METHODS = {
    "level1": "value match",
    "nonbulk": "non-bulk match",
    "score_only": "score alone",
    "decoy_only": "decoys alone",
    "llm": "llm (model-labelled)",
    "strict_and_llm": "strict and llm (model-labelled)",
}
COUNTS = {"certified": "accepted", "traceable": "accepted_traceable"}
LIMITS = {"lo": "low", "hi": "high"}
PAIRS = {
    "a_b": {"table": "agreement", "pass": "final"},
    "a_first_b": {"table": "agreement", "pass": "first"},
    "a_relabel": {"table": "self_agreement"},
    "a_llm": {"table": "model_agreement"},
}
AGREEMENT = {
    "n": ("items", "all"),
    "four_way": ("agreement", "all"),
    "kappa_four_way": ("kappa", "all"),
    "binary": ("agreement", "traceable or not"),
    "kappa_binary": ("kappa", "traceable or not"),
}


def pick(rows, part="value", **wanted):
    """The one value that the rows with these columns give."""
    found = {row[part] for row in rows if wanted.items() <= row.items()}
    assert len(found) == 1, (wanted, found)
    return found.pop()


def load_figures(shared):
    return json.loads((shared / "study" / "figures.json").read_text())


def expected(name, value):
    return pytest.approx(value, abs=0.05 if ".boot_" in name else 0.0000501)


def reproduce(name, rows, agreed_rows):
    """`agreed_rows` is the report whose reference is the claims on which both annotators agree."""

    def of(subset, method, metric, weighted, part="value", rows=rows):
        about = {"subset": SUBSETS.get(subset, subset), "method": METHODS.get(method, method)}
        about["weighting"] = "weighted" if weighted else "unweighted"
        if weighted and part != "value":
            about["interval"] = "cluster-bootstrap"
        plain = [row for row in rows if not {"variant", "among", "agent", "against"} & set(row)]
        return pick(plain, part, metric=metric, **about)

    def unweighted(subset, method, figure):
        if figure.startswith("exact_"):
            return of(subset, method, "precision", False, LIMITS[figure[-2:]])
        if figure == "recall_weighted":
            return of(subset, method, "recall", True)
        return of(subset, method, COUNTS.get(figure, figure), False)

    def sol(metric, part="value"):
        return pick(rows, part, table="agents", agent="sol-5.6", metric=metric)

    match name.split("."):
        case ["labels", subset, label]:
            subset = SUBSETS.get(subset, subset)
            return pick(rows, table="labels", subset=subset, label=label.replace("_", "-"))
        case ["wrong_source_share", subset, how]:
            about = {"subset": SUBSETS.get(subset, subset), "metric": "wrong_source_share"}
            return pick(rows, weighting="unweighted" if how == "raw" else how, **about)
        case ["agreement", pair, figure]:
            metric, labels = AGREEMENT[figure]
            return pick(rows, metric=metric, labels=labels, **PAIRS[pair])
        case ["real", subset, figure]:
            return of(subset, "strict", "claims" if figure == "n" else figure, False)
        case ["table6", subset, method, figure] if figure.startswith("boot_"):
            return of(subset, method, figure.split("_")[1], True, LIMITS[figure[-2:]])
        case ["table6", subset, method, metric] | ["dev" as subset, method, metric]:
            return of(subset, method, metric, True)
        case ["conf_agreed", "n"]:
            return of("all", "strict", "claims", False, rows=agreed_rows)
        case ["conf_agreed", method, metric]:
            return of("all", method, metric, True, rows=agreed_rows)
        case ["table7", subset, figure]:
            return unweighted(subset, "strict", figure)
        case ["table8", method, figure] | ["table9", method, "decoy_acceptance" as figure]:
            return unweighted("all", method, figure)
        case ["table9", method, figure]:
            return unweighted("untuned", method, figure)
        case [method, "accepts_unsupported"]:
            return unweighted("all", method, "certified") - unweighted("all", method, "traceable")
        case ["llm", "accepts_wrong_source"]:
            cell = {"first_label": "wrong-source", "second_label": "traceable"}
            return pick(rows, table="model_confusion", **cell)
        case ["llm", "recall_all"]:
            return unweighted("all", "llm", "recall")
        case ["llm", "precision_among_uncertified", subset]:
            return pick(rows, table="second_opinion", subset=subset, weighting="unweighted")
        case ["uncertified", subset, "weighted"]:
            return of(subset, "strict", "uncertified_traceable_share", True)
        case ["uncertified", subset, figure]:
            metric = "uncertified" if figure == "n" else "uncertified_traceable"
            return of(subset, "strict", metric, False)
        case ["tune", "strict", "missed"]:
            return pick(rows, table="misses", subset="tune", cause="total")
        case ["tune", method, "precision"]:
            return unweighted("tune", method, "precision")
        case ["agent", "sol", figure]:
            return sol("traceable" if figure == "n" else figure)
        case ["agent", "other", figure]:
            return sol("others_recall", "denominator" if figure == "n" else "value")
        case ["agent", "fisher_p"]:
            return sol("fisher_p")
    raise AssertionError(f"no filter for {name}")
