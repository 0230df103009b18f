"""How often a claim's screen has its labelled source: python -m benchmarks.shown_entries ../shared

The labels are model-labelled. Settings are chosen on `tune`; `test` is only a figure.
"""

import argparse
import csv
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from sqlalchemy import select

from annotator.store.models import Submission
from annotator.study import open_study
from annotator.study.blinding.materials import folder_of
from annotator.study.sampling.claim_items import claim_items
from annotator.study.submissions.intake import add_submissions
from annotator.study.submissions.scores import load_scores
from annotator.study.submissions.stored_papers import load_paper

PLACE = ("file", "page", "line", "text", "nth")


def kinds_of(label):
    if label["label"] == "traceable":
        return ["traceable", "aggregates"] if label["kind"] == "aggregate" else ["traceable"]
    wrong = label["label"] == "wrong-source" or label["kind"] == "contradicted"
    return ["errors"] if wrong and label["sure"] == "yes" else []


def claim_numbers(paper):
    numbers, seen = {}, Counter()
    for claim in paper.claims:
        at = claim.position
        place = at.file, str(at.page or ""), str(at.line), claim.text
        seen[place] += 1
        numbers[*place, str(seen[place])] = claim.index
    return numbers


def shows_source(snapshot, source):
    """The file of one of the entries, or of one of the inputs that a mean lists."""
    places = [place for entry in snapshot["entries"] for place in (entry, *entry.get("inputs", ()))]
    return any(place.get("file") == source for place in places)


def screens(study, shared, labels):
    """Each label with its claim's snapshot and score, and its source as a screen would name it."""
    by_submission = defaultdict(list)
    for label in labels:
        by_submission[label["submission"]].append(label)
    for name, own in by_submission.items():
        folders = (shared / "corpus" / name, shared / "audit" / "submissions" / name)
        with study.reading() as session:
            added = session.scalar(select(Submission.id).filter_by(name=name))
        if not added:
            add_submissions(study, [next(filter(Path.is_dir, folders))])
        with study.reading() as session:
            submission = session.scalars(select(Submission).filter_by(name=name)).one()
            known = claim_numbers(load_paper(submission.paper))
            numbers = [known.get(tuple(label[column] for column in PLACE)) for label in own]
            found = sorted(set(numbers) - {None})
            made = claim_items(study, session, [(name, number) for number in found])
            items = dict(zip(found, made, strict=True))
            scores, redact = (
                load_scores(session, submission.id, "rival"),
                folder_of(study, submission).redact,
            )
            for label, n in zip(own, numbers, strict=True):
                snapshot = {"entries": []} if n is None else json.loads(items[n].snapshot)
                yield label, snapshot, scores.get(n), redact(label["source_file"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--part", choices=("tune", "test"))
    parser.add_argument("--study", type=Path, help="keep the added submissions here, for next time")
    arguments = parser.parse_args()
    with (arguments.shared / "audit" / "labels.csv").open(encoding="utf-8", newline="") as file:
        labels = [row for row in csv.DictReader(file) if arguments.part in (None, row["part"])]
    results = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, open_study(arguments.study or scratch) as study:
        for label, snapshot, score, source in screens(study, arguments.shared, labels):
            for kind in kinds_of(label) if source else ():
                results[label["part"], f"source shown, {kind}"].append(
                    shows_source(snapshot, source)
                )
            if score and snapshot["entries"]:
                verdict = "with" if score.discrepancy else "without"
                other = any(entry["other_value"] for entry in snapshot["entries"])
                results[label["part"], f"another value shown, {verdict} a discrepancy"].append(
                    other
                )
    for (part, measure), found in sorted(results.items()):
        print(f"{part}: {measure}: {sum(found)} of {len(found)} ({sum(found) / len(found):.0%})")


if __name__ == "__main__":
    main()
