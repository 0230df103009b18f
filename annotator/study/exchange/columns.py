"""Names that `import` and `export` must agree on."""

# An exported CSV row lists here the cells that got an apostrophe, so that no spreadsheet runs them.
ESCAPED = "escaped"
# Scores need a claim, and a claim needs a submission.
NO_SUBMISSION = "(no submission)"
SCORE_VERSION = "imported"
TRIAL = ("score", "p", "matched", "occurs")
SCORE_FIELDS = (*TRIAL, *(f"decoy_{name}" for name in TRIAL))
# A stratum or a weight gives the verdict away, so they leave a study only with its scores.
DRAWN = ("stratum", "stratum_size", "weight", "split")
