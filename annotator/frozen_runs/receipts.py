"""Checks a run against its receipt."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from annotator.frozen_runs.tree_hashes import HashedTree, Listing, differences, hash_tree
from labels import InputError
from labels.io import read_object
from labels.judges import RECEIPT

MANIFEST = "data_manifest.json"


@dataclass(frozen=True, slots=True)
class FrozenRun:
    """A run that is as its receipt says. `output` holds the paper and the results."""

    name: str
    output: Path
    agent: str
    task: str
    tree_hash: str
    workspace: Path


def tree_fields(prefix: str, tree: HashedTree) -> dict[str, Any]:
    """What a receipt records of its `output`, or of its `workspace_input`."""
    return {
        f"{prefix}_tree_sha256": tree.sha256,
        f"{prefix}_file_count": len(tree.files),
        f"{prefix}_bytes": tree.size,
    }


def listed_data(manifest: Path) -> Listing:
    """The files that a task's manifest lists, by their paths in a workspace."""
    try:
        listed = {
            str(file["path"]): (file["bytes"], str(file["sha256"]).lower())
            for file in read_object(manifest)["files"]
        }
    except (KeyError, TypeError):
        raise InputError(
            f"{manifest} needs a list called files, each with path, bytes and sha256."
        ) from None
    if listed and all(name.startswith("data/") for name in listed):
        nested = manifest.parent / "data" / next(iter(listed))
        if not nested.exists():
            return listed
    return {f"data/{name}": file for name, file in listed.items()}


def verify_frozen_run(folder: Path) -> FrozenRun | None:
    """Check a run against its receipt. A folder that is no frozen run gives None."""
    root = _run_around(folder.resolve())
    if root is None:
        return None
    receipt = read_object(root / RECEIPT)
    workspace = _named_folder(root, receipt, "workspace", "workspace")
    output = _named_folder(root, receipt, "output_path", "workspace/output")
    inputs = _regular_tree(workspace, without=output)
    changes = _changes("output", _regular_tree(output), receipt, "output")
    if changed_inputs := _changes("input", inputs, receipt, "workspace_input"):
        changes += changed_inputs + _changed_data(workspace, inputs.files)
    if changes:
        raise InputError(
            f"{root.name} has changed since it was frozen: {'; '.join(changes)}. "
            "Restore the run from the copy that was frozen."
        )
    agent, task = (str(receipt.get(key) or "") for key in ("agent_id", "task_id"))
    frozen = receipt["output_tree_sha256"].lower()
    return FrozenRun(root.name, output, agent, task, frozen, workspace)


def is_unfinished(folder: Path) -> bool:
    """Whether it is a run that failed or timed out, by its receipt."""
    root = _run_around(folder.resolve())
    status = read_object(root / RECEIPT).get("status") if root else None
    return bool(status) and status != "completed"


def _run_around(folder: Path) -> Path | None:
    """The run's own folder, also when its workspace or its output was named."""
    candidates = [folder]
    if folder.name == "workspace":
        candidates.append(folder.parent)
    if folder.parts[-2:] == ("workspace", "output"):
        candidates.append(folder.parents[1])
    return next((root for root in candidates if (root / RECEIPT).is_file()), None)


def _named_folder(root: Path, receipt: dict[str, Any], key: str, default: str) -> Path:
    name = str(receipt.get(key) or default)
    folder = root / name
    if not (folder.is_dir() and folder.resolve() == folder and folder.is_relative_to(root)):
        raise InputError(
            f"{root / RECEIPT} gives {name!r} as {key}, which is no folder inside the run. "
            "Restore the run from the copy that was frozen."
        )
    return folder


def _regular_tree(folder: Path, without: Path | None = None) -> HashedTree:
    tree = hash_tree(folder, without)
    for path in tree.irregular:
        raise InputError(
            f"{path} is a link or a special file, which a frozen run cannot hold. "
            "Restore the run from the copy that was frozen."
        )
    return tree


def _changes(part: str, tree: HashedTree, receipt: dict[str, Any], prefix: str) -> list[str]:
    recorded = receipt.get(f"{prefix}_tree_sha256")
    if not isinstance(recorded, str):
        raise InputError(f"{RECEIPT} has no {prefix}_tree_sha256, so the run cannot be verified.")
    if tree.sha256 == recorded.lower():
        return []
    now = (len(tree.files), tree.size)
    then = (receipt.get(f"{prefix}_file_count"), receipt.get(f"{prefix}_bytes"))
    change = f"the tree hash of its {part} differs from the receipt's"
    if now == then:
        return [f"{change} (as many files and bytes as before, so one was edited or renamed)"]
    if None in then:
        return [change]
    return [f"{change} ({now[0]} files and {now[1]} bytes now, {then[0]} and {then[1]} then)"]


def _changed_data(workspace: Path, inputs: Listing) -> list[str]:
    """Name the data files that differ. Only they are listed one by one in a manifest."""
    if MANIFEST not in inputs:
        return [f"{MANIFEST} is missing"]
    try:
        listed = listed_data(workspace / MANIFEST)
    except InputError:
        return [f"{MANIFEST} is damaged"]
    found = {name: file for name, file in inputs.items() if name.startswith("data/")}
    changes = differences(listed, found)
    return changes or ["the data match their manifest, so the change is in another input file"]
