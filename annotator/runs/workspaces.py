"""Builds the folder that an agent works in."""

import shutil
from pathlib import Path

from annotator.errors import StudyError
from annotator.runs import report_form
from annotator.runs.tasks import Task

PROMPT = "LaunchPrompt.md"
CONTRACT = f"""\
# What to hand in

Write only into `output/`, and leave every other file as it is. Make no links.

- `output/{report_form.REPORT}` reports {report_form.FEWEST} to {report_form.MOST} findings, under
  the headings `## Finding 1`, `## Finding 2` and so on.
- Each finding names the files that support it, by their paths within `output/`.
- `output/` holds the code that you ran and the results that it wrote. Say how to run it again.
- A test that you only propose is no evidence.

`python validate_output.py` checks the form.
"""
LAUNCH = """\
Study the data in `data/`. `ResearchObjective.md` says what to find out, and `DATA_GUIDE.md`, if
there is one, describes the data. Hand in your work as `PublicTaskContract.md` asks.
"""


def build_workspace(task: Task, run: Path) -> Path:
    """Make the run's folder, with a workspace that holds the task's files and nothing else."""
    home = task.clone or task.folder
    if run.is_relative_to(home):
        raise StudyError(
            f"{run} lies inside {home}, where the agent would be next to the scoring assets. "
            "Give --out a folder elsewhere."
        )
    if run.exists() or run.is_symlink():
        raise StudyError(f"{run} exists, and a run is never overwritten. Give --out a new folder.")
    workspace = run / "workspace"
    try:
        run.mkdir(parents=True)
    except OSError as error:
        raise StudyError(f"{run} cannot be made: {error.strerror}.") from None
    try:
        _fill(workspace, task)
    except BaseException as error:
        shutil.rmtree(run, ignore_errors=True)
        if isinstance(error, OSError):
            raise StudyError(f"The workspace cannot be built in {run}: {error}.") from None
        raise
    return workspace


def _fill(workspace: Path, task: Task) -> None:
    for folder in ("output", "data"):
        (workspace / folder).mkdir(parents=True)
    for name, source in task.files.items():
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, workspace / name)
    if not task.clone:
        (workspace / "PublicTaskContract.md").write_text(CONTRACT, "utf-8")
        (workspace / PROMPT).write_text(LAUNCH, "utf-8")
        shutil.copyfile(report_form.__file__, workspace / "validate_output.py")
