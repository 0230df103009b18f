"""The commands as `whichrun --help` lists them, by who uses them.

Each is imported only when it runs, so the list and `check` never wait for pandas or Flask.
"""

# Under each heading: a command's name, its module in this package, and what it does.
SECTIONS = {
    "Check a paper (reviewers, authors, agent developers)": (
        ("check", "check", "Show which numbers are wrong, and what they should be."),
    ),
    "Label (annotators in a team need only the link from their lead)": (
        ("start", "study.server", "Label your own submissions, or the examples, in a browser."),
    ),
    "Set up a study (leads)": (
        ("add", "study.submissions", "Check submissions and store their claims."),
        ("remove", "study.submissions", "Take out submissions that no round has used."),
        ("rescore", "study.submissions", "Score the stored claims with newer scorers."),
        ("invite", "study.people", "Print a person's sign-in link."),
        ("revoke", "study.people", "End a person's links and sign them out."),
        ("serve", "study.server", "Serve the study's pages."),
    ),
    "Draw a round (leads)": (
        ("reserve", "rounds.draws", "Keep submissions back for a confirmation round."),
        ("sample", "rounds.draws", "Draw a random sample of claims to label."),
        ("top-up", "rounds.draws", "Draw more claims for an open round."),
        ("triage", "rounds.draws", "Queue the uncertified claims for review."),
        ("split", "rounds.changes", "Divide a round into tune and test halves."),
        ("freeze", "rounds.changes", "Fix an operating point for a confirmation round."),
    ),
    "See a round through (leads)": (
        ("guide", "rounds.oversight", "Print or replace the annotators' guide."),
        ("practice", "rounds.oversight", "Show or answer the practice items."),
        ("team", "rounds.changes", "Show or change who labels."),
        ("rate", "rounds.rate", "Have a language model label too."),
        ("status", "rounds.status", "Show progress, or the audit log."),
        ("quality", "rounds.status", "Show each annotator's agreement, confusions and drift."),
        ("return", "rounds.oversight", "Send an item back to its annotator."),
        ("rule", "rounds.rulings", "List disagreements and flags, or rule on one."),
        ("close", "rounds.changes", "Lock the labels and rulings."),
    ),
    "Results and copies (leads)": (
        ("report", "results.reports", "Report agreement, precision and recall."),
        ("errors", "results.reports", "List the errors that people confirmed, by paper."),
        ("export", "results.exchange", "Write labels or another table to a file."),
        ("import", "results.exchange", "Bring in items, labels or judges' verdicts."),
        ("backup", "results.backups", "Copy the whole study into one file."),
        ("restore", "results.backups", "Make a new study from a backup."),
    ),
    "Labels from elsewhere (anyone with a table; no study needed)": (
        ("agree", "statistics", "Measure agreement between raters."),
        ("validate", "statistics", "Measure operating points against labels."),
    ),
    "Agents and judges (agent developers)": (
        ("run", "judging.run", "Run an agent on a task, blind, and keep a receipt."),
        ("judges", "judging.judges", "Grade runs with language models, and audit those judges."),
    ),
}
MODULES = {name: module for section in SECTIONS.values() for name, module, _ in section}
