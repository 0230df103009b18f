"""The names of columns, metrics and methods as a person reads them. CSV and JSON keep their own."""

WORDS = {
    "ac1": "Gwet's AC1",
    "alpha": "Krippendorff's α",
    "fisher_p": "Fisher's p",
    "fleiss_kappa": "Fleiss' κ",
    "holm_p": "Holm's p",
    "kappa": "Cohen's κ",
    "kappa_band": "in words",
    "kendall_tau": "Kendall's τ",
    "p_value": "p",
    "r_squared": "share of variance explained",
    "tost_p": "p of equivalence",
    "weighted_kappa": "weighted κ",
    "wilcoxon_p": "Wilcoxon's p",
    "discrepancy_precision": "discrepancies that are errors",
    "error_recall": "share of errors found",
    "same_value_share": "same value named",
    "set_aside_share": "share of results set aside",
    "more_labels_alone": "or more labels from these submissions",
    "assisted-korn-graubard": "modified Korn–Graubard, assisted",
    "korn-graubard-capped": "modified Korn–Graubard, capped",
    "untuned": "all but tune",
    "clopper-pearson": "Clopper–Pearson",
    "cluster-bootstrap": "bootstrap of submissions",
    "fisher-z": "Fisher's z",
    "hc1": "robust errors (HC1)",
    "item-bootstrap": "bootstrap of items",
    "kish": "Clopper–Pearson at Kish's effective size",
    "korn-graubard": "Korn–Graubard",
    "korn-graubard-blended": "modified Korn–Graubard",
    "mover": "variance estimates recovery",
    "newcombe-kish": "Newcombe's, at Kish's effective size",
    "newcombe-korn-graubard-blended": "Newcombe's, from modified Korn–Graubard",
    "stratified-jeffreys": "stratified Jeffreys",
    "student-t": "Student's t",
}


def in_words(name: str) -> str:
    return WORDS.get(name) or name.replace("_", " ")
