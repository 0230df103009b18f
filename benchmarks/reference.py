"""Compare the `published` scorer with the original checker's results, and explain each difference.

Usage: python -m benchmarks.reference [--shared ../shared] [--list]

Where two verdicts differ, the original's inputs are replaced by whichrun's one at a time. The
cause is the last replacement that changes the verdict.
"""

import argparse
import csv
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks import original
from checker import check_submission
from checker.evidence import read_batches
from checker.paper.claims import Claim
from checker.scoring.registry import find_scorer
from checker.scoring.tokens import tokens
from checker.submission import Checked

STRICT = find_scorer("published").point("strict")
UNEXPLAINED = "Unexplained"


@dataclass
class Comparison:
    counts: Counter[str] = field(default_factory=Counter)
    # By cause: the claims whose verdicts differ, and the original's claims that whichrun lacks.
    differences: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    missing: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def compare(shared: Path) -> Comparison:
    with (shared / "checker" / "reference.csv").open(encoding="utf-8", newline="") as file:
        reference = list(csv.DictReader(file))
    comparison = Comparison()
    for name in dict.fromkeys(row["submission"] for row in reference):
        rows = [row for row in reference if row["submission"] == name]
        _compare_submission(shared / "corpus" / name, rows, comparison)
    return comparison


def _compare_submission(folder: Path, rows: list[dict[str, str]], result: Comparison) -> None:
    checked = check_submission(folder, scorers=["published"], workers=1)
    stages = _stages(folder, checked)
    theirs = original.read_claims(folder)
    if [claim.text for claim in theirs] != [row["text"] for row in rows]:
        raise SystemExit(f"{folder.name}: the replica does not find the reference's claims.")
    # The original reads no whole numbers.
    decimals = [claim for claim in checked.paper.claims if not claim.whole]
    pairs = _pair(theirs, decimals)
    result.counts.update(reference=len(rows), found=len(pairs), ours=len(decimals))
    for number, (claim, row) in enumerate(zip(theirs, rows, strict=True)):
        verdict, score, p = stages[0][1].judge(claim)
        given = (float(row["S"]), float(row["p"]))
        result.counts["reproduced"] += math.dist((score, p), given) < 1e-5
        about = f"{folder.name}: {claim.text} in {' '.join(claim.context.split())[:150]!r}"
        if number not in pairs:
            result.missing[_why_missing(claim, decimals)].append(about)
            continue
        own = pairs[number]
        ours = STRICT.verdict(checked.scores["published"][own.index].claimed)
        if ours == row["verdict"]:
            result.counts["agree"] += 1
        else:
            cause = _cause(claim, own, stages, ours) if verdict == row["verdict"] else UNEXPLAINED
            result.differences[cause].append(f"{row['verdict']} -> {ours}, {about}")


def _why_missing(theirs: original.Claim, ours: Sequence[Claim]) -> str:
    text = re.escape(theirs.text)
    if re.search(rf"{text}(em|\.[\d*])|(Python|PyTorch|learn|Scanpy)[ ~]{text}", theirs.context):
        return "Takes names and lengths for claims"
    if any(claim.value == -theirs.value and claim.kind == theirs.kind for claim in ours):
        return "Garbles numbers"
    return UNEXPLAINED


def _pair(theirs: Sequence[original.Claim], ours: Sequence[Claim]) -> dict[int, Claim]:
    """Equal numbers are paired in order if both have as many, else by likeness of context."""
    pairs: dict[int, Claim] = {}
    for key in {(claim.text, claim.kind) for claim in theirs}:
        numbers = [n for n, claim in enumerate(theirs) if (claim.text, claim.kind) == key]
        free = [claim for claim in ours if (claim.text, claim.kind) == key]
        if len(numbers) == len(free):
            pairs.update(zip(numbers, free, strict=True))
            continue
        choices = [(number, claim) for number in numbers for claim in free]
        for number, claim in sorted(choices, key=lambda c: -_likeness(theirs[c[0]], c[1])):
            if number not in pairs and claim in free:
                pairs[number] = free.pop(free.index(claim))
    return pairs


def _likeness(theirs: original.Claim, ours: Claim) -> float:
    first, second = tokens(theirs.context), tokens(ours.context)
    return len(first & second) / (len(first | second) or 1)


def _stages(folder: Path, checked: Checked) -> list[tuple[str, original.Evidence]]:
    """The original's evidence, turned into whichrun's step by step."""
    theirs, ours = original.read_entries(folder), list(_our_entries(folder, checked))
    results = {file.path for file in checked.files if file.role == "evidence"}
    kept = [entry for entry in theirs if entry.file in results]
    summaries = {(entry.file, entry.value) for entry in ours if not entry.bulk}
    unbulked = [replace(e, bulk=e.bulk and (e.file, e.value) not in summaries) for e in kept]
    return [
        ("", original.Evidence(theirs)),
        ("Cites model-written text", original.Evidence(kept)),
        ("Treats 21 summary records as bulk", original.Evidence(unbulked)),
        ("Scales by 0.01 under a percent key", original.Evidence(unbulked, percent_keys=False)),
        ("Reads result files otherwise", original.Evidence(ours, percent_keys=False)),
    ]


def _our_entries(folder: Path, checked: Checked) -> Iterator[original.Entry]:
    for file in checked.files:
        for batch in read_batches(folder, file) if file.role == "evidence" else ():
            rows = zip(batch.values.tolist(), batch.context_ids, batch.bulk.tolist(), strict=True)
            for value, context, bulk in rows:
                yield original.Entry(value, file.path, batch.contexts[context].text, bulk)


def _cause(
    theirs: original.Claim, ours: Claim, stages: list[tuple[str, original.Evidence]], goal: str
) -> str:
    steps = [(name, evidence.judge(theirs)[0]) for name, evidence in stages]
    evidence = stages[-1][1]
    claim = replace(theirs, percent=ours.percent)
    steps.append(("Ignores a percent mark in the header, or pp", evidence.judge(claim)[0]))
    claim = replace(claim, value=ours.value, decimals=ours.decimals)
    steps.append(("Garbles numbers", evidence.judge(claim)[0]))
    steps.append(
        (_context_cause(theirs, ours), evidence.judge(replace(claim, context=ours.context))[0])
    )
    if steps[-1][1] != goal:
        return UNEXPLAINED
    return next(steps[at][0] for at in range(len(steps) - 1, 0, -1) if steps[at - 1][1] != goal)


def _context_cause(theirs: original.Claim, ours: Claim) -> str:
    if not ours.table:
        return "Takes a sentence's words from LaTeX source"
    labels = tokens(" ".join([*ours.table.row_labels, *ours.table.column_labels]))
    if labels - tokens(theirs.context):
        return "Loses table labels"
    if tokens(ours.table.caption) - tokens(theirs.context):
        return "Cuts a caption at its first closing brace"
    return "Takes a cell's words from LaTeX source"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path(__file__).parents[2] / "shared")
    parser.add_argument("--list", action="store_true", help="print each claim that differs")
    arguments = parser.parse_args()
    result = compare(arguments.shared)
    counts = result.counts
    for title, part, whole in (
        ("The replica gives the reference's S and p for", "reproduced", "reference"),
        ("whichrun finds, of the reference's claims,", "found", "reference"),
        ("Verdicts agree on", "agree", "found"),
    ):
        print(f"{title} {counts[part]} of {counts[whole]} ({counts[part] / counts[whole]:.1%})")
    print(f"Claims that only whichrun finds: {counts['ours'] - counts['found']}")
    for title, causes in (("Not found", result.missing), ("Other verdict", result.differences)):
        print(f"\n{title}:")
        for cause, claims in sorted(causes.items(), key=lambda item: -len(item[1])):
            print(f"{len(claims):5}  {cause}")
            for claim in claims if arguments.list else ():
                print(f"         {claim}")


if __name__ == "__main__":
    main()
