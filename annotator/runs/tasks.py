"""A task's folder, checked against its manifest, and the scoring assets that belong to it."""

import json
from dataclasses import dataclass
from pathlib import Path

from annotator.errors import StudyError
from annotator.frozen_runs.receipts import MANIFEST, listed_data
from annotator.frozen_runs.tree_hashes import differences, hash_tree
from checker.whole_files import whole_file
from labels.io import read_object

OBJECTIVE = "ResearchObjective.md"
DATA_GUIDE = "DATA_GUIDE.md"
REFERENCE_FINDINGS = "validation_anchors.json"
LITERATURE = "frozen_novelty_search_evidence.json"
# In a clone of TruthInsightBench: the files of every workspace, and the scoring assets.
COMMON_FILES = {
    "PublicTaskContract.md": "agents/PublicTaskContract.md",
    "validate_output.py": "agents/validate_output.py",
    "LaunchPrompt.md": "agents/launcher/effective_user_prompt.txt",
}
ASSETS = "evaluation/evaluator/tasks"
ASSET_KEYS = ((b'"card_id"', b'"one_liner"'), (b'"queries"', b'"hits"'))
ASSET_BYTES = 1_000_000


@dataclass(frozen=True, slots=True)
class Task:
    id: str
    folder: Path
    clone: Path | None
    # All that the agent may see: each file, by its path in the workspace.
    files: dict[str, Path]


def read_task(folder: Path) -> Task:
    folder = folder.resolve()
    for name in (OBJECTIVE, "data"):
        if not (folder / name).exists():
            raise StudyError(f"{folder} is no task: it needs {OBJECTIVE} and a folder called data.")
    if not (folder / MANIFEST).exists():
        raise StudyError(
            f"{folder} has no {MANIFEST}. For a task of your own, add --write-manifest."
        )
    data = _data(folder)
    if changes := differences(listed_data(folder / MANIFEST), data):
        raise StudyError(
            f"The data of {folder.name} do not match its manifest: {'; '.join(changes)}. "
            "Restore them, or for a task of your own add --write-manifest."
        )
    described = [OBJECTIVE, MANIFEST, *([DATA_GUIDE] if (folder / DATA_GUIDE).exists() else [])]
    files = {name: folder / name for name in (*described, *data)}
    clone = _clone_of(folder)
    if clone:
        files |= {name: clone / source for name, source in COMMON_FILES.items()}
    for path in files.values():
        if path.is_symlink() or not path.is_file():
            raise StudyError(f"{path} has to be a plain file, and is missing or a link.")
    task = Task(str(_task_of(folder)), folder, clone, files)
    _refuse_assets(task)
    return task


def write_manifest(folder: Path) -> None:
    """List the data as they are now. Whatever else the manifest says is kept."""
    path = folder / MANIFEST
    if _clone_of(folder.resolve()):
        raise StudyError("This task is the benchmark's, so its manifest stays. Restore its data.")
    files = [
        {"path": name.removeprefix("data/"), "bytes": size, "sha256": digest}
        for name, (size, digest) in sorted(_data(folder).items())
    ]
    manifest = read_object(path) if path.exists() else {"task_id": folder.resolve().name}
    with whole_file(path) as draft:
        draft.write_text(json.dumps(manifest | {"files": files}, indent=2) + "\n", "utf-8")


def assets_folder(place: Path, task_id: str) -> Path | None:
    """A task's scoring assets, given the benchmark's clone, a folder of tasks, or their own."""
    inside = [place / ASSETS / task_id, place / task_id] if Path(task_id).name == task_id else []
    own = [place] if _task_of(place) in (None, task_id) else []
    return next((f for f in (*inside, *own) if (f / REFERENCE_FINDINGS).is_file()), None)


def _task_of(folder: Path) -> str | None:
    """The id of the task that a folder is, or that it holds the assets of in a clone."""
    folder = folder.resolve()
    if (folder / MANIFEST).is_file():
        return str(read_object(folder / MANIFEST).get("task_id") or folder.name)
    return folder.name if folder.parent.match(ASSETS) else None


def _clone_of(task: Path) -> Path | None:
    root = task.parent.parent
    return root if any((root / source).exists() for source in COMMON_FILES.values()) else None


def _data(task: Path) -> dict[str, tuple[int, str]]:
    tree = hash_tree(task / "data")
    for path in tree.irregular:
        raise StudyError(f"{path} is missing, a link or a special file. Put the data itself there.")
    return {f"data/{name}": file for name, file in tree.files.items()}


def _refuse_assets(task: Task) -> None:
    """Only listed files are copied, so an asset can get in only by being among them."""
    for path in task.files.values():
        with path.open("rb") as file:
            start = file.read(ASSET_BYTES)
        # Both assets are known by their keys too, whatever they have been renamed to.
        by_keys = b'"cards"' in start and any(all(k in start for k in keys) for keys in ASSET_KEYS)
        if by_keys or path.name.lower() in (REFERENCE_FINDINGS, LITERATURE):
            raise StudyError(
                f"{path} is a scoring asset, or a copy of one, which the agent must not see. "
                "Move it out of the task's data and its manifest."
            )
