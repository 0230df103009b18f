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
# Where a claim is printed and, for a table's cell, what it is about.
PLACE = ("file", "line", "row", "column", "caption")
# An entry that a screen shows has the columns candN_file and so on.
ENTRY_PARTS = ("file", "context", "value", "bulk")
MATCHES = "n_candidates_total"
