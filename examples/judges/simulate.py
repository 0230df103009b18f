"""Writes the tables in this folder. No model or person judged anything: it is all simulated.

Run it with `python examples/judges/simulate.py`.
"""

import csv
import random
import sys
from collections import Counter
from pathlib import Path

# Made up: agent, vendor, task and run hours.
SUBMISSIONS = {
    "classifiers": ("agent-a", "vendor-x", "task-1", 6.5),
    "regressors": ("agent-a", "vendor-x", "task-2", 2.0),
    "schedules": ("agent-b", "vendor-y", "task-1", 3.2),
    "clusters": ("agent-b", "vendor-y", "task-2", 0.8),
}
# The right status for each submission above, in that order, as the examples were built.
CRITERIA = {
    "traceability.tables": ("Every number in a table is recorded for its row and column.", "FFFP"),
    "traceability.prose": ("Every result in the prose is recorded for what it describes.", "FPPF"),
    "traceability.measured": ("Each kind of quantity in the paper was measured.", "FPPP"),
    "reporting.methods": ("Every method that was run is in the results table.", "PPPF"),
    "reporting.spread": ("The paper says how much its results vary between seeds.", "PFFF"),
    "method.seeds": ("The files hold as many seeds as the paper says, if it says.", "PPPP"),
    "method.test_data": ("Data that the paper calls held out were kept out of training.", "UUUP"),
}
STATUSES = {"P": "pass", "F": "fail", "U": "undetermined"}
REASONS = {
    "pass": "Simulated reason: I found no breach.",
    "fail": "Simulated reason: the paper and the files do not bear this out.",
    "undetermined": "Simulated reason: the files do not settle it.",
}
# How often a judge passes what it should not, and fails what it should pass.
ERRORS = {"judge-a": (0.1, 0.1), "judge-b": (0.65, 0.05)}
REPEATS = 3
SLIP = 0.06
RUBRIC = [
    ("ran", "evidence", 40, "Do the files show that the analysis was run?"),
    ("matches", "evidence", 30, "Does the finding's number match the files?"),
    ("seeds", "robustness", 20, "Does the result hold over several seeds?"),
    ("baseline", "controls", 10, "Is the result set against a simple baseline?"),
]
SKILL = {"agent-a": 0.7, "agent-b": 0.55}


def verdicts(chance):
    for place, submission in enumerate(SUBMISSIONS):
        for criterion, (question, truths) in CRITERIA.items():
            truth = STATUSES[truths[place]]
            for judge, (lenient, harsh) in ERRORS.items():
                wrong, risk = ("fail", harsh) if truth == "pass" else ("pass", lenient)
                usual, other = (wrong, truth) if chance.random() < risk else (truth, wrong)
                for repeat in range(1, REPEATS + 1):
                    status = other if chance.random() < SLIP else usual
                    wording = question if (place, judge, repeat) == (0, "judge-a", 1) else ""
                    about = (submission, criterion, criterion.split(".")[0], judge, repeat)
                    yield (*about, status, wording, REASONS[status])


def answers(rows):
    """The right label of each criterion on which the judges' majorities differ."""
    for place, submission in enumerate(SUBMISSIONS):
        for criterion, (_, truths) in CRITERIA.items():
            said = [row for row in rows if row[:2] == (submission, criterion)]
            votes = (Counter(row[5] for row in said if row[3] == judge) for judge in ERRORS)
            if len({vote.most_common(1)[0][0] for vote in votes}) > 1:
                yield submission, criterion, "simulated-rater", STATUSES[truths[place]]


def levels(chance):
    for agent, skill in SKILL.items():
        for task in range(1, 9):
            for finding in ("finding-1", "finding-2"):
                for item, *_ in RUBRIC:
                    level = sum(chance.random() < skill for _ in range(2)) / 2
                    yield "judge-a", agent, f"task-{task}", finding, item, f"{level:g}"


def write_tables(folder):
    chance = random.Random(1)
    judged = list(verdicts(chance))
    tables = {
        "verdicts": ("submission criterion family judge repeat status question reason", judged),
        "submissions": (
            "submission agent vendor task hours",
            [(name, *facts) for name, facts in SUBMISSIONS.items()],
        ),
        "answers": ("submission criterion rater label", answers(judged)),
        "rubric": ("id dimension weight question", RUBRIC),
        "levels": ("judge agent task finding item level", levels(chance)),
    }
    for name, (header, rows) in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


if __name__ == "__main__":
    write_tables(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
