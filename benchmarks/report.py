"""The time of a full report, at several sizes, without the time that imports take.

Run `python -m benchmarks.report`. The study has two scorers and 22 claims a submission, in tune and
test halves. One person labels every claim, and a second labels a quarter of them.
"""

import csv
import random
import tempfile
import time
from pathlib import Path

import click
from sqlalchemy import insert

from annotator.render.reports import render
from annotator.store.models import StoredClaim, StoredScore, Submission
from annotator.study import open_study
from annotator.study.raters.ratings import GivenLabel, store_labels
from annotator.study.reports.results import Question, study_results
from annotator.study.rounds.given_items import NewItem, create_round
from labels.reports import scored_report
from labels.schemes import CLAIMS

PER_SUBMISSION = 22


def made_up_claims(count):
    chance = random.Random(0)
    for number in range(count):
        submission, certified = number // PER_SUBMISSION, number % PER_SUBMISSION < 9
        size = (20 + submission % 50) * (1 if certified else 3)
        yield {
            "id": number + 1,
            "submission": submission + 1,
            "agent": f"agent-{submission % 8}",
            "split": ("tune", "test")[number % 2],
            "stratum": "certified" if certified else "uncertified",
            "stratum_size": size,
            "weight": size / (9 if certified else 13),
            "label": chance.choices(CLAIMS.labels, (90, 6, 2, 2) if certified else (55, 20, 5, 20))[
                0
            ],
            "S": round(chance.uniform(0.12, 0.9) if certified else chance.uniform(0, 0.2), 4),
            "p": round((1 if certified else chance.randint(1, 11)) / 11, 4),
        }


def fill_study(study, claims):
    chance = random.Random(1)
    papers = {c["submission"]: c["agent"] for c in claims}
    flags = {"matched": True, "occurs": True, "decoy_matched": True, "decoy_occurs": True}
    tables = {
        Submission: [{"id": n, "name": f"paper-{n}", "agent": a} for n, a in papers.items()],
        StoredClaim: [{"id": c["id"], "submission_id": c["submission"]} for c in claims],
        StoredScore: [
            {"claim_id": c["id"], "scorer": scorer, "version": "1", "score": c["S"], "p": c["p"]}
            | {"decoy_score": chance.uniform(0, 0.2), "decoy_p": chance.random(), **flags}
            for scorer in ("published", "rival")
            for c in claims
        ],
    }
    with study.writing() as session:
        for model, rows in tables.items():
            session.connection().execute(insert(model), rows)
    drawn = ("stratum", "stratum_size", "weight", "split")
    items = [
        NewItem({}, str(c["id"]), c["submission"], c["id"], **{key: c[key] for key in drawn})
        for c in claims
    ]
    create_round(study, "large", items)
    first = [GivenLabel(str(c["id"]), c["label"]) for c in claims]
    second = [
        given if chance.random() < 0.85 else GivenLabel(given.item, chance.choice(CLAIMS.labels))
        for given in first[::4]
    ]
    store_labels(study, "large", "rater-1", first, kind="person")
    store_labels(study, "large", "rater-2", second, kind="person")


def write_table(path, claims):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, claims[0])
        writer.writeheader()
        writer.writerows(claims)


def seconds(job):
    """Wall and processor time of the faster of two runs."""
    runs = []
    for _ in range(2):
        wall, processor = time.perf_counter(), time.process_time()
        job()
        runs.append((time.perf_counter() - wall, time.process_time() - processor))
    return min(runs)


def measure(folder, labels):
    write_table(folder / "scored.csv", list(made_up_claims(labels)))
    with open_study(folder / "study") as study:
        fill_study(study, list(made_up_claims(labels * 4 // 5)))

        def report():
            render(study_results(study, Question()).report, "html")

        def validate():
            render(scored_report(folder / "scored.csv", None, None, 0.9, 0), "html")

        return {"report": seconds(report), "validate": seconds(validate)}


@click.command(help=__doc__)
@click.argument("sizes", nargs=-1, type=click.IntRange(min=100))
def main(sizes):
    print("| labels | command | seconds | processor seconds | growth in those / in size |")
    print("|---" * 5 + "|")
    before = None
    for size in sorted(sizes or (25_000, 50_000, 100_000)):
        with tempfile.TemporaryDirectory() as folder:
            times = measure(Path(folder), size)
        for command, (wall, processor) in times.items():
            growth = (
                f"{processor / before[1][command][1] / (size / before[0]):.2f}" if before else ""
            )
            print(f"| {size:,} | {command} | {wall:.2f} | {processor:.2f} | {growth} |", flush=True)
        before = size, times


if __name__ == "__main__":
    main()
