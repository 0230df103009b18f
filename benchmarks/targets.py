"""How `rival` does against the labelled claims, on the papers it was tuned on and on the others.

    python -m benchmarks.targets [--shared FOLDER]

Prints a Markdown table. The labels are model-labelled.
"""

import argparse
import csv
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from benchmarks import labelled_claims, swap_rows
from checker.facts import Facts
from checker.paper import read_paper
from checker.scoring import SurveyedSubmission, find_scorer
from checker.scoring.engine import run_scorers
from checker.scoring.rival import RivalScorer, collector_for
from checker.submission import check_submission, survey_submission

STRICT = find_scorer("rival").point()
PARTS = "tune", "test"
ROWS = {
    "precision": ("Precision, weighted", "≥ 98%"),
    "recall": ("Recall, weighted", "≥ 75%"),
    "recall_stored": ("Recall of stored values", "≥ 85%"),
    "recall_aggregate": ("Recall of aggregates", "≥ 55%"),
    "recall_derived": ("Recall of derived values", "≥ 35%"),
    "table": ("Falsified cells flagged with the true value", "≥ 80%"),
    "prose": ("Falsified prose numbers flagged with the true value", "≥ 25%"),
    "errors_flagged": ("Real errors flagged", "≥ 40%"),
    "papers_caught": ("Papers with errors caught", "≥ 60%"),
    "flags_real": ("Labelled flags that are real", "≥ 75%"),
    "errors_certified": ("Real errors certified", "≤ 5%"),
    "swap": ("Row swap, still certified", "≤ 3%"),
    "decoy": ("Decoys certified", "≤ 1%"),
    "settings_set_aside": ("Non-results set aside", "≥ 60%"),
    "results_set_aside": ("Results set aside", "≤ 2%"),
}


def rows_of(submission: SurveyedSubmission, facts: Facts) -> list[dict]:
    (scores,), _ = run_scorers(submission, [RivalScorer(submission, facts)], 1)
    return [
        {
            "submission": submission.folder.name,
            "file": claim.position.file,
            "page": claim.position.page,
            "line": claim.position.line,
            "text": claim.text,
            "value": claim.value,
            "kind": claim.kind,
            "role": claim.role,
            "verdict": STRICT.verdict(score.claimed),
            "decoy": STRICT.verdict(score.decoy),
            "rival_value": score.rival and score.rival.value,
        }
        for claim, score in zip(submission.paper.claims, scores, strict=True)
    ]


def altered(submission: SurveyedSubmission, facts: Facts, alter: Callable) -> tuple[list, list]:
    """What `alter` changed in a copy of the folder, and the rows of the paper that results."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(submission.folder, Path(scratch, submission.folder.name)))
        for path in (copy, *copy.rglob("*")):
            path.chmod(0o755)
        if not (changes := alter(copy)):
            return [], []
        return changes, rows_of(replace(submission, paper=read_paper(copy)), facts)


def certified(rows: list[dict]) -> set[swap_rows.Place]:
    sure = (row for row in rows if row["verdict"] == "certified")
    return {(r["file"], r["line"], n) for r in sure for n in swap_rows.digits(r["text"])[:1]}


def measure(folder: Path, labels: list[dict], tally: Counter) -> list[dict]:
    paper = read_paper(folder)
    submission = SurveyedSubmission(folder, paper, survey_submission(folder, paper))
    (facts,), _ = run_scorers(submission, [collector_for(submission)], 1)
    rows = rows_of(submission, facts)
    tally.update(("decoy", row["decoy"] == "certified") for row in rows)

    def swap(copy: Path) -> list:
        names = (name for name in paper.sources if name.endswith((".tex", ".md")))
        return [move for name in names for move in swap_rows.swap_file(copy / name, name)]

    moves, swapped = altered(submission, facts, swap)
    right, wrong = certified(rows), certified(swapped)
    tally.update(("swap", new in wrong) for old, new in moves if old in right)

    true = [label for label in labels if labelled_claims.usable(label)]
    plants, falsified = altered(submission, facts, lambda copy: labelled_claims.plant(copy, true))
    found = {(row["file"], str(row["line"]), row["text"]): row for row in falsified}
    for label, text in plants:
        if row := found.get((label["file"], label["line"], text)):
            value, named = float(label["text"]), row["rival_value"]
            slack = max(0.01 * value, 10 ** -len(label["text"].partition(".")[2]))
            scales = 1, 100, float(text) / row["value"] if row["value"] else 1
            caught = named is not None and any(abs(named * k - value) <= slack for k in scales)
            tally[row["kind"], caught] += 1
    return rows


def figures(folders: list[Path], labels: list[dict]) -> dict[str, dict]:
    tally: Counter = Counter()
    rows = []
    for folder in folders:
        if own := [label for label in labels if label["submission"] == folder.name]:
            rows += measure(folder, own, tally)
    found = labelled_claims.measure(labelled_claims.join(labels, rows))
    for name in ROWS.keys() - found.keys():
        count, whole = tally[name, True], tally[name, True] + tally[name, False]
        found[name] = {"share": count / whole if whole else None, "count": count, "of": whole}
    return found


def seconds_for(methods: int) -> float:
    """A paper with five cells and one sentence for each method, and a result for each cell."""
    values = [
        [(n * 7919 + k * 104729) % 9000 / 1e4 + 0.1 for k in range(5)] for n in range(methods)
    ]
    lines = [[f"net{n}", *(f"{value:.4f}" for value in own)] for n, own in enumerate(values)]
    head = ["model", "accuracy", "recall", "precision", "auc", "loss"]
    table = "\n".join(f"| {' | '.join(line)} |" for line in [head, ["-"] * 6, *lines])
    prose = "\n\n".join(f"{line[0]} reaches an accuracy of {line[1]}." for line in lines)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "paper.md").write_text(f"# Study\n\n## Results\n\n{table}\n\n{prose}\n")
        Path(scratch, "results.csv").write_text("\n".join(map(",".join, [head, *lines])))
        start = time.process_time()
        check_submission(scratch, workers=1)
        return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="holds audit/")
    shared = parser.parse_args().shared
    if not (shared / "audit/labels.csv").is_file():
        parser.error(f"no audit/labels.csv in {shared}; name its folder with --shared")
    folders = sorted([*shared.glob("corpus/*-*"), *shared.glob("audit/submissions/*")])
    texts = ((shared / f"audit/{name}.csv").read_text("utf-8") for name in ("labels", "hard"))
    labels = [row for text in texts for row in csv.DictReader(text.splitlines())]
    parts = [figures(folders, [row for row in labels if row["part"] == part]) for part in PARTS]
    print("| Measure | `tune` | `test` | Target |\n|---|---:|---:|---:|")
    for name, (title, target) in ROWS.items():
        cells = (
            f"{p[name]['share'] or 0:.1%} ({p[name]['count']} of {p[name]['of']:,})" for p in parts
        )
        print(f"| {title} | {' | '.join(cells)} | {target} |")
    print(f"\nTen times the claims take {seconds_for(200) / seconds_for(20):.1f} times as long.")


if __name__ == "__main__":
    main()
