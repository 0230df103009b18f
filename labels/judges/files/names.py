"""The names of files that whichrun itself writes beside judgments."""

RECEIPT = "run_receipt.json"
# What `judges grade` keeps of a run. Only one that it graded to the end has the table.
GRADES, REPLIES = "grades.csv", "replies.ndjson"
