"""The results of `check` as rows, from which every format is made."""

import csv
import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from annotator.render.cells import one_line, spreadsheet_safe
from checker.batch import Outcome
from checker.evidence import Entry
from checker.paper import Claim
from checker.scoring import OperatingPoint, Score, matches

Row = dict[str, Any]

COLUMNS = {
    "claims": (
        "submission", "file", "line", "text", "value", "kind", "verdict", "score", "p",
        "source_file", "source_value", "source_place", "rival_value", "rival_file", "explanation",
        "context", "page",
    ),
    "summary": (
        "group", "name", "submissions", "claims", "certified", "unattributed", "untraced",
        "suspected", "certified_share", "untraced_share", "decoy_acceptance", "error",
    ),
    "files": ("submission", "path", "size", "read", "role", "reason"),
    "stress": ("submission", "scorer", "fault", "kind", "planted", "kept", "caught", "named"),
}  # fmt: skip

# A suspected claim is an unattributed one for which the scorer names a rival.
STATUSES = {
    "suspected": "Unattributed, and the files give another value for what is described: review it.",
    "untraced": "No result has the value, bulk data aside. It may be derived, cited or a setting.",
    "unattributed": "The value occurs, but nothing ties it to what the paper describes.",
    "certified": "Results that fit the description give this value, and the decoys fit less well.",
}
CAUTION = "Not certified does not mean false: most such claims can be traced by a person."
STRESS_FAULTS = {
    "row": "another row",
    "column": "another column",
    "spread": "the spread",
    "run": "another run or seed",
}
STRESS_KEY = (
    "Kept: planted claims that the scorer had certified as written. Caught: those of them that it "
    "no longer certifies. Named: planted claims for which it points to the right value. "
    "A scorer that certifies little is rarely fooled, so read the share together with Kept."
)


@dataclass(frozen=True, slots=True)
class Result:
    """A submission's outcome. `label` is its name, with more of its path if another shares it."""

    folder: Path
    label: str
    outcome: Outcome
    groups: Mapping[str, str] = field(default_factory=dict)

    def scored(self) -> list[tuple[Claim, Score]]:
        claims = self.outcome.paper.claims if self.outcome.paper else ()
        return list(zip(claims, self.outcome.scores, strict=True))


def status(score: Score, point: OperatingPoint) -> str:
    verdict = point.verdict(score.claimed)
    return "suspected" if score.rival and verdict != "certified" else verdict


def rows_of(results: Sequence[Result], point: OperatingPoint, show: str) -> list[Row]:
    """The rows that go under `COLUMNS[show]`."""
    if show in ("files", "stress"):
        return file_rows(results) if show == "files" else stress_rows(results)
    return summary_rows(results, point) if show == "summary" else claim_rows(results, point)


def claim_rows(results: Iterable[Result], point: OperatingPoint) -> list[Row]:
    return [
        {**_submission(result), **_claim_row(claim, score, point)}
        for result in results
        for claim, score in result.scored()
    ]


def summary_rows(results: Sequence[Result], point: OperatingPoint) -> list[Row]:
    """A row for each submission, each group of the metadata, and all of them together."""
    groups: dict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in results:
        for group in result.groups.items():
            groups[group].append(result)
    return [
        *(_summary("submission", r.label, [r], point, r.outcome.error) for r in results),
        *(_summary(*group, members, point) for group, members in sorted(groups.items())),
        *([_summary("all", "all", results, point)] if len(results) > 1 else []),
    ]


def file_rows(results: Iterable[Result]) -> list[Row]:
    return [
        {
            **_submission(result),
            "path": file.path,
            "size": file.size,
            "read": file.role == "evidence",
            "role": file.role,
            "reason": file.reason,
        }
        for result in results
        for file in result.outcome.files
    ]


def stress_rows(results: Iterable[Result]) -> list[Row]:
    return [
        {**_submission(result), **{name: getattr(row, name) for name in COLUMNS["stress"][1:]}}
        for result in results
        for row in result.outcome.stress
    ]


def stress_totals(results: Iterable[Result]) -> list[Row]:
    totals: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for row in stress_rows(results):
        counts = {name: row[name] for name in ("planted", "kept", "caught", "named")}
        totals[row["fault"], row["kind"], row["scorer"]].update(counts)
    return [
        {
            "fault": fault,
            "kind": kind,
            "scorer": scorer,
            **counts,
            "share": counts["caught"] / counts["kept"] if counts["kept"] else None,
        }
        for (fault, kind, scorer), counts in sorted(totals.items())
        if counts["planted"]
    ]


def as_csv(rows: Sequence[Row], columns: Sequence[str]) -> str:
    text = io.StringIO()
    extra = ["folder"] if any("folder" in row for row in rows) else []
    writer = csv.DictWriter(text, [*columns, *extra], lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


def as_json(rows: Sequence[Row]) -> str:
    return json.dumps(rows, indent=1) + "\n"


def entry_place(entry: Entry) -> str:
    """Where in its file an entry is, such as `line 12` or `runs[3].accuracy`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in entry.locator.path)
    line = f"line {entry.locator.line}" if entry.locator.line else ""
    return ", ".join(filter(None, [line, "".join(steps).removeprefix(".")]))


def is_worked_out(claim: Claim, entry: Entry) -> bool:
    """Whether the entry only leads to the claim's value, as one seed leads to a mean."""
    return not (matches(claim, entry.value) or matches(claim, 100 * entry.value))


def claim_subject(claim: Claim, reach: int) -> tuple[str, str, str]:
    """A cell's labels, or a sentence cut to `reach` on each side: before, the number, after."""
    if claim.table:
        labels = (", ".join(claim.table.row_labels), ", ".join(claim.table.column_labels))
        return " / ".join(filter(None, labels)) or claim.table.caption[: 2 * reach], "", ""
    before, after = claim.sentence[: claim.start], claim.sentence[claim.end :]
    if len(before) > reach:
        before = "…" + before[-reach:].split(" ", 1)[-1]
    if len(after) > reach:
        after = after[:reach].rsplit(" ", 1)[0] + "…"
    return before, claim.sentence[claim.start : claim.end], after


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def _submission(result: Result) -> Row:
    shared_name = {} if result.label == result.folder.name else {"folder": result.label}
    return {"submission": result.folder.name, **shared_name}


def _claim_row(claim: Claim, score: Score, point: OperatingPoint) -> Row:
    entry, rival = score.entry, score.rival if status(score, point) == "suspected" else None
    return {
        "file": claim.position.file,
        "line": claim.position.line,
        "text": claim.text,
        "value": claim.value,
        "kind": claim.kind,
        "verdict": point.verdict(score.claimed),
        "score": score.claimed.score,
        "p": score.claimed.p,
        "source_file": entry and entry.file,
        "source_value": entry and entry.value,
        "source_place": entry and entry_place(entry),
        "rival_value": rival and rival.value,
        "rival_file": rival and rival.file,
        "explanation": score.explanation,
        "context": claim.context,
        "page": claim.position.page,
    }


def _summary(
    group: str, name: str, results: Sequence[Result], point: OperatingPoint, error: str = ""
) -> Row:
    scores = [score for result in results for score in result.outcome.scores]
    verdicts = Counter(point.verdict(score.claimed) for score in scores)
    decoys = sum(point.verdict(score.decoy) == "certified" for score in scores)
    failed = sum(bool(result.outcome.error) for result in results)

    def share(count: int) -> float | None:
        return count / len(scores) if scores else None

    return {
        "group": group,
        "name": name,
        "submissions": len(results) - failed,
        "claims": len(scores),
        "certified": verdicts["certified"],
        "unattributed": verdicts["unattributed"],
        "untraced": verdicts["untraced"],
        "suspected": sum(status(score, point) == "suspected" for score in scores),
        "certified_share": share(verdicts["certified"]),
        "untraced_share": share(verdicts["untraced"]),
        "decoy_acceptance": share(decoys),
        "error": error or (f"{failed} not checked" if failed else None),
    }


def _cell(value: object) -> object:
    return spreadsheet_safe(one_line(value)) if isinstance(value, str) else value
