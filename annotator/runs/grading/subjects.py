"""What is graded: a run's findings or a whole submission, with the files that each rests on."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from annotator.errors import StudyError
from annotator.frozen_runs.receipts import FrozenRun, verify_frozen_run
from annotator.frozen_runs.tree_hashes import hash_tree
from annotator.runs.grading.exhibits import Exhibits, cited_files, gather
from annotator.runs.report_form import find_report, form_problems, read_report, split_findings
from annotator.runs.tasks import DATA_GUIDE, OBJECTIVE
from annotator.study.blinding.block_views import block_text, block_view
from checker import Checked, check_submission
from checker.report import CheckedClaim, apply_point
from checker.scoring import DEFAULT_SCORER, find_scorer
from labels.judges import WHOLE

MAX_NUMBERS = 150
MAX_BRIEF = 10_000


@dataclass(frozen=True, slots=True)
class GradedPart:
    """A finding, or the whole submission. `numbers` is what the checker says of its numbers."""

    name: str
    text: str
    exhibits: Exhibits
    numbers: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    folder: Path
    parts: tuple[GradedPart, ...]
    run: FrozenRun | None
    # What the agent was asked to do.
    brief: str = ""


def findings_of(folder: Path, room: int) -> Subject:
    """A frozen run, verified, with the files that each finding cites."""
    run = verify_frozen_run(folder)
    if run is None:
        raise StudyError(
            f"{folder} is no frozen run: it has no receipt. Make one with `whichrun run`, or grade "
            "the submission on criteria of your own with --rubric."
        )
    if (report := find_report(run.output)) is None:
        raise StudyError(f"{run.name}: {form_problems(run.output)[0]}")
    try:
        text = read_report(report)
    except ValueError as error:
        raise StudyError(f"{run.name}: {error}") from None
    if not (findings := split_findings(text)):
        raise StudyError(f"{run.name}: {form_problems(run.output)[0]}")
    claims = _claims(check_submission(run.output, paper=report))
    paths, parts = list(hash_tree(run.output).files), []
    whole = len(text) <= room // 2
    for finding in findings:
        given = {report.name: text if whole else finding.text}
        cited = cited_files(finding.text, paths)
        exhibits = gather(run.output, cited, room - len(given[report.name]), given)
        if not whole:
            rest = {f"{report.name}, beyond this finding": "did not fit"}
            exhibits = Exhibits(exhibits.texts, {**rest, **exhibits.not_shown})
        numbers = _numbers(claim for claim in claims if claim.line in finding.lines)
        parts.append(GradedPart(f"finding_{finding.number}", finding.text, exhibits, numbers))
    return Subject(run.name, run.workspace, tuple(parts), run, _brief(run))


def whole_submission(folder: Path, room: int) -> Subject:
    """Any submission, with its paper and the files that an annotator could open."""
    run = verify_frozen_run(folder)
    checked = check_submission(run.output if run else folder)
    blocks = (block for block in checked.paper.blocks if not block.identifying)
    paper = "\n\n".join(block_text(block_view(block, ())) for block in blocks)
    paths = [file.path for file in checked.files if file.role in ("evidence", "context")]
    exhibits = gather(checked.folder, paths, room - len(paper), {checked.paper.file: paper})
    part = GradedPart(WHOLE, "", exhibits, _numbers(_claims(checked)))
    if run is None:
        return Subject(folder.resolve().name, folder.resolve(), (part,), None)
    return Subject(run.name, run.workspace, (part,), run, _brief(run))


def _brief(run: FrozenRun) -> str:
    files = [run.workspace / name for name in (OBJECTIVE, DATA_GUIDE)]
    text = "\n\n".join(file.read_text("utf-8", "replace") for file in files if file.is_file())
    return text if len(text) <= MAX_BRIEF else f"{text[:MAX_BRIEF]}\n[The rest did not fit.]"


def _claims(checked: Checked) -> tuple[CheckedClaim, ...]:
    point = find_scorer(DEFAULT_SCORER).point()
    return apply_point(point, checked.paper.claims, checked.scores[DEFAULT_SCORER])


def _numbers(claims: Iterable[CheckedClaim]) -> dict[str, Any]:
    """Discrepancies first, then the other results that are not certified."""
    ordered = sorted(
        claims, key=lambda c: (not c.discrepancy, c.role != "result", c.verdict == "certified")
    )
    rows = [
        {
            "number": claim.text,
            "line": claim.line,
            "verdict": claim.verdict,
            "discrepancy": claim.discrepancy,
            "explanation": claim.explanation,
        }
        for claim in ordered[:MAX_NUMBERS]
    ]
    return {"numbers": rows, "numbers_not_listed": len(ordered) - len(rows)}
