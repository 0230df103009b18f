"""Count the `simulated` caveat against the model-labelled submissions of the audit set.

python -m benchmarks.caveats [SHARED]
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from checker.caveats import find_caveats
from checker.paper import read_paper
from checker.scoring import SurveyedSubmission
from checker.submission import survey_submission


def is_named(folder: Path) -> bool:
    paper = read_paper(folder)
    submission = SurveyedSubmission(folder, paper, survey_submission(folder, paper))
    return any(caveat.kind == "simulated" for caveat in find_caveats(submission))


def main(shared: Path) -> None:
    with (shared / "audit" / "labels.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    simulated = {row["submission"] for row in rows if "SIMULATED" in row["note"]}
    named: Counter[tuple[str, bool]] = Counter()
    total: Counter[tuple[str, bool]] = Counter()
    for name, part in {row["submission"]: row["part"] for row in rows}.items():
        folders = (shared / "corpus" / name, shared / "audit" / "submissions" / name)
        named[part, name in simulated] += is_named(next(filter(Path.is_dir, folders)))
        total[part, name in simulated] += 1
    for part, labelled in sorted(total, reverse=True):
        kind = "simulated" if labelled else "other"
        print(
            f"{part}: names {named[part, labelled]} of {total[part, labelled]} {kind} submissions"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "../shared"))
