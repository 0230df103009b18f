"""Runs a study on the real submissions, and sets its report beside the figures of audit.py.

Run `python -m benchmarks.audit_study ../shared FOLDER`; FOLDER keeps the study between runs. The
audit's labels are model-labelled. They are imported as two model raters: all of them, and those of
which the model was sure, since audit.py counts errors only among these.
"""

import csv
import json
import runpy
from pathlib import Path

import click
from click.testing import CliRunner
from sqlalchemy import select

from annotator.cli import main as whichrun
from annotator.store.models import StoredClaim, Submission
from annotator.study import open_study
from annotator.study.blinding.snapshots import text_snapshot
from annotator.study.rounds.given_items import NewItem, create_round

ROUND = "audit"


def run(*arguments):
    result = CliRunner().invoke(whichrun, list(map(str, arguments)), catch_exceptions=False)
    if result.exit_code:
        raise click.ClickException(result.stderr)
    return result.stdout


def label_rows(name, label):
    error = label["label"] == "wrong-source" or label["kind"] == "contradicted"
    said = {"id": name, "round": ROUND, "label": label["label"]}
    said["tags"] = "cited" if label["kind"] == "cited" else ""
    said["correct_value"] = label["source_value"] if error else ""
    raters = ("every", "sure") if label["sure"] == "yes" else ("every",)
    return [said | {"rater": rater, "rater_kind": "model"} for rater in raters]


def store_round(folder, cases, checked):
    """`check` lists a submission's claims in the order in which the study numbers them."""
    with open_study(folder / "study") as study, study.writing() as session:
        query = select(Submission.name, Submission.id, StoredClaim.id).join(StoredClaim)
        stored = {}
        for name, *keys in session.execute(query.order_by(StoredClaim.number)):
            stored.setdefault(name, []).append(keys)
        keys = {(row["submission"], row["id"]): stored[row["submission"]].pop(0) for row in checked}
        items = []
        for number, case in enumerate(cases):
            submission, claim = keys[case.row["submission"], case.row["id"]]
            text, weight = case.label["text"], float(case.label["weight"])
            snapshot = text_snapshot(text, 0, len(text))
            # The audit names no strata, but within a paper each has its own weight.
            drawn = {"stratum": str(weight), "weight": weight}
            items.append(NewItem(snapshot, str(number), submission, claim, **drawn))
        create_round(study, ROUND, items)
    rows = [row for number, case in enumerate(cases) for row in label_rows(str(number), case.label)]
    (folder / "labels.json").write_text(json.dumps(rows), "utf-8")
    run("import", folder / "labels.json", "--study", folder / "study")


def report(folder, rater):
    asked = ("--reference", rater, "--point", "rival strict", "--format", "json")
    rows = json.loads(run("report", "--study", folder / "study", *asked))

    def find(table, metric):
        wanted = {"table": table, "metric": metric, "subset": "all"}
        return next(
            row
            for row in rows
            if wanted.items() <= row.items() and row.get("method") in (None, "rival strict")
        )

    return find


@click.command(help=__doc__)
@click.argument("shared", type=click.Path(exists=True, path_type=Path))
@click.argument("folder", type=click.Path(path_type=Path))
def main(shared, folder):
    audit = runpy.run_path(str(shared / "tools/audit.py"))
    papers = sorted([*shared.glob("corpus/*-*"), *shared.glob("audit/submissions/*")])
    folder.mkdir(exist_ok=True)
    if not (claims := folder / "claims.json").exists():
        run("add", *papers, "--study", folder / "study")
        claims.write_text(run("check", *papers, "--format", "json"), "utf-8")
    checked = json.loads(claims.read_text("utf-8"))
    with (shared / "audit/labels.csv").open(encoding="utf-8", newline="") as file:
        labels = list(csv.DictReader(file))
    cases = [case for case in audit["join"](labels, checked) if case.row]
    if not (folder / "labels.json").exists():
        store_round(folder, cases, checked)
    theirs, every, sure = audit["measure"](cases), report(folder, "every"), report(folder, "sure")
    print(f"{len(cases):,} of {len(labels):,} labelled claims are among the checker's.\n")
    print(
        "| audit.py's figure | audit.py | report | weighted, with its interval |\n"
        + "|---" * 4
        + "|"
    )
    undecided = sure("error_counts", "undecided_discrepancies")["value"]
    for name, row, left_out in (
        ("precision", every("operating_points", "precision"), 0),
        ("recall", every("operating_points", "recall"), 0),
        ("results_set_aside", every("errors", "set_aside_share"), 0),
        ("errors_flagged", sure("errors", "error_recall"), 0),
        ("flags_real", sure("errors", "discrepancy_precision"), undecided),
        ("flags_right_value", sure("errors", "same_value_share"), 0),
    ):
        figure = theirs[name]
        ours = f"{row['numerator']} of {row['denominator'] - left_out}"
        ours += f", and {left_out} undecided" if left_out else ""
        shown = " ".join(
            f"{row[key]:.3f}" for key in ("value", "low", "high") if row[key] is not None
        )
        audited = f"{figure['count']} of {figure['of']} ({figure['share']:.3f})"
        print(f"| {name} | {audited} | {ours} | {shown} |")


if __name__ == "__main__":
    main()
