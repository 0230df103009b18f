"""A TruthInsightBench run: its report, and what its receipt says of how it ended."""

import json
from pathlib import Path

from checker.paper.text.sources import Sources, is_file_inside

_RECEIPT = "run_receipt.json"
_OUTPUTS = ("workspace/output", "output", ".")
_LARGEST_RECEIPT = 1_000_000
_CHECKS = {
    "output_validation_passed": "its output failed validation",
    "workspace_input_integrity_passed": "its input data was changed",
}


def run_report(folder: Path) -> Path | None:
    """Result.md in any letter case, if `folder` is a run, its workspace or its output."""
    if not (has_receipt(folder) or (folder / "PublicTaskContract.md").is_file()):
        return None
    found = (path for name in _OUTPUTS for path in (folder / name).glob("[Rr]*"))
    reports = (path for path in found if path.name.lower() == "result.md")
    return next((path for path in reports if is_file_inside(folder, path)), None)


def run_output(folder: Path) -> str:
    """The start of the paths that a run's agent handed in; empty if all of `folder` counts."""
    report = run_report(folder)
    return "".join(f"{part}/" for part in report.parent.relative_to(folder).parts) if report else ""


def has_receipt(folder: Path) -> bool:
    return _receipt(folder) is not None


def warn_of_failed_run(sources: Sources) -> None:
    if failure := run_failure(sources.folder):
        sources.warn(f"{failure} Its numbers may come from unfinished work.")


def run_failure(folder: Path) -> str:
    """A sentence on how the run went wrong; empty if it did not, or has no receipt."""
    path = _receipt(folder)
    if path is None:
        return ""
    try:
        with path.open("rb") as file:
            receipt = dict(json.loads(file.read(_LARGEST_RECEIPT)))
    except (OSError, ValueError, TypeError, RecursionError):
        return f"{_RECEIPT} is not a readable JSON object, so the run may have failed."
    status = str(receipt.get("status", "completed")).strip().lower()
    problems = [problem for key, problem in _CHECKS.items() if receipt.get(key) is False]
    if receipt.get("timed_out") is True or status.startswith("time"):
        problems.insert(0, "the run timed out")
    elif status != "completed" or receipt.get("platform_exit_code"):
        problems.insert(0, "the run failed")
    return f"{_RECEIPT} says that {' and '.join(problems)}." if problems else ""


def _receipt(folder: Path) -> Path | None:
    tails = (Path(name).parts for name in ("", "workspace", "workspace/output"))
    roots = (
        folder.parents[len(tail) - 1] if tail else folder
        for tail in tails
        if folder.parts[len(folder.parts) - len(tail) :] == tail
    )
    return next((root / _RECEIPT for root in roots if is_file_inside(root, root / _RECEIPT)), None)
