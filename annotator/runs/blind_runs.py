"""`run`: one agent on one task, from the task's folder to the run's receipt."""

import json
import shutil
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from annotator.errors import StudyError
from annotator.frozen_runs.receipts import tree_fields
from annotator.frozen_runs.tree_hashes import HashedTree, differences, hash_tree
from annotator.runs.agent_process import AgentExit, noted_stops, run_agent
from annotator.runs.report_form import form_problems
from annotator.runs.tasks import COMMON_FILES, read_task
from annotator.runs.workspaces import PROMPT, build_workspace
from checker.whole_files import whole_file
from labels import InputError
from labels.judges import RECEIPT

DEFAULT_SECONDS = 4 * 3600


def run_blind(
    task_folder: Path,
    run: Path,
    agent: str,
    command: Sequence[str],
    *,
    model: str = "",
    seconds: float = DEFAULT_SECONDS,
) -> dict[str, Any]:
    """Returns the receipt, whose `problems` say why a run that did not complete did not."""
    task, run = read_task(task_folder), run.parent.resolve() / run.name
    arguments = _arguments(command, run, {*task.files, *COMMON_FILES})
    workspace = build_workspace(task, run)
    output, started = workspace / "output", _now()
    inputs = hash_tree(workspace, without=output)
    with noted_stops() as stops:
        try:
            ending = run_agent(arguments, workspace, seconds, stops)
        except OSError as error:
            shutil.rmtree(run)
            raise StudyError(f"{command[0]} cannot be started: {error.strerror}.") from None
        changed = _input_changes(inputs, workspace)
        results, irregular = _hashed_output(output)
        form = form_problems(output) if output not in results.irregular else []
        problems = [*_ending_problems(ending, seconds), *changed, *irregular, *form]
        receipt = {
            "schema": "truthinsightbench-agent-run-receipt",
            "harness": "whichrun",
            "harness_version": version("whichrun"),
            "agent_id": agent,
            "task_id": task.id,
            "model": model,
            "status": "timed_out" if ending.timed_out else "failed" if problems else "completed",
            "problems": problems,
            "started_at": started,
            "finished_at": _now(),
            "timeout_seconds": seconds,
            "timed_out": ending.timed_out,
            "interrupted": ending.interrupted,
            "platform_exit_code": ending.code,
            "output_validation_passed": not (form or irregular),
            "workspace_input_integrity_passed": not changed,
            "workspace": "workspace",
            "output_path": "workspace/output",
            **tree_fields("workspace_input", inputs),
            **tree_fields("output", results),
        }
        _write_receipt(run / RECEIPT, receipt)
    return receipt


def _arguments(command: Sequence[str], run: Path, inputs: set[str]) -> list[str]:
    """The agent starts elsewhere, so a file named from the current folder gets its full path."""
    workspace = run / "workspace"
    places = {"workspace": workspace, "output": workspace / "output", "run_root": run}
    arguments = []
    for argument in command:
        path = Path(argument)
        with suppress(OSError):
            if (
                ("/" in argument or path.suffix)
                and path.is_file()
                and path.as_posix() not in inputs
            ):
                argument = str(path.absolute())
        for name, place in (places | {"prompt": workspace / PROMPT}).items():
            argument = argument.replace(f"{{{name}}}", str(place))
        arguments.append(argument)
    return arguments


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _ending_problems(ending: AgentExit, seconds: float) -> list[str]:
    if ending.timed_out:
        return [f"The agent was stopped at its time limit of {seconds:g} s."]
    if ending.interrupted:
        return ["The run was interrupted."]
    return [f"The agent ended with exit status {ending.code}."] if ending.code else []


def _input_changes(before: HashedTree, workspace: Path) -> list[str]:
    try:
        after = hash_tree(workspace, without=workspace / "output")
    except InputError as error:
        return [f"The inputs changed: {error}"]
    changes = differences(before.files, after.files)
    changes += [f"{path.name} is a link or a special file" for path in after.irregular[:10]]
    return [f"The inputs changed: {'; '.join(changes)}."] if changes else []


def _hashed_output(output: Path) -> tuple[HashedTree, list[str]]:
    try:
        tree = hash_tree(output)
    except InputError as error:
        return HashedTree({}, (output,)), [str(error)]
    names = ", ".join(path.relative_to(output.parent).as_posix() for path in tree.irregular[:10])
    return tree, [f"Missing, or a link or special file: {names}."] if names else []


def _write_receipt(path: Path, receipt: dict[str, Any]) -> None:
    try:
        # The agent could have left a link of that name.
        path.unlink(missing_ok=True)
        with whole_file(path) as draft:
            draft.write_text(json.dumps(receipt, indent=2) + "\n", "utf-8")
    except OSError as error:
        raise StudyError(f"The receipt {path} cannot be written: {error.strerror}.") from None
