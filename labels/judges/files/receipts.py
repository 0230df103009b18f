"""Frozen runs: a folder whose receipt records a hash of its inputs and of its output."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labels.errors import InputError

RECEIPT = "run_receipt.json"
MANIFEST = "data_manifest.json"
DIFFERENCES_SHOWN = 10

# Relative path -> (size in bytes, SHA-256).
Listing = dict[str, tuple[int, str]]


@dataclass(frozen=True, slots=True)
class FrozenRun:
    """A run that is as its receipt says. `output` holds the paper and the results."""

    name: str
    output: Path
    agent: str
    task: str
    tree_hash: str


def tree_hash(folder: Path) -> str:
    """One SHA-256 over the path, size and SHA-256 of every file, ordered by path components."""
    return _digest(_listing(folder))


def verify_frozen_run(folder: Path) -> FrozenRun | None:
    """Check a run against its receipt. A folder that is no frozen run gives None."""
    root = _run_around(folder.resolve())
    if root is None:
        return None
    receipt = read_object(root / RECEIPT)
    workspace = _named_folder(root, receipt, "workspace", "workspace")
    output = _named_folder(root, receipt, "output_path", "workspace/output")
    inputs = _listing(workspace, without=output)
    changes = _changes("output", _listing(output), receipt, "output")
    if changed_inputs := _changes("input", inputs, receipt, "workspace_input"):
        changes += changed_inputs + _changed_data(workspace, inputs)
    if changes:
        raise InputError(
            f"{root.name} has changed since it was frozen: {'; '.join(changes)}. "
            "Restore the run from the copy that was frozen."
        )
    agent, task = (str(receipt.get(key) or "") for key in ("agent_id", "task_id"))
    return FrozenRun(root.name, output, agent, task, receipt["output_tree_sha256"].lower())


def _run_around(folder: Path) -> Path | None:
    """The run's own folder, also when its workspace or its output was named."""
    candidates = [folder]
    if folder.name == "workspace":
        candidates.append(folder.parent)
    if folder.parts[-2:] == ("workspace", "output"):
        candidates.append(folder.parents[1])
    return next((root for root in candidates if (root / RECEIPT).is_file()), None)


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON ({error}). Restore or remove the file.") from None


def read_object(path: Path) -> dict[str, Any]:
    content = read_json(path)
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold a JSON object. Restore the file.")
    return content


def _named_folder(root: Path, receipt: dict[str, Any], key: str, default: str) -> Path:
    name = str(receipt.get(key) or default)
    folder = root / name
    if not (folder.is_dir() and folder.resolve() == folder and folder.is_relative_to(root)):
        raise InputError(
            f"{root / RECEIPT} gives {name!r} as {key}, which is no folder inside the run. "
            "Restore the run from the copy that was frozen."
        )
    return folder


def _files(folder: Path, without: Path | None) -> Iterator[Path]:
    waiting = [folder]
    while waiting:
        for path in waiting.pop().iterdir():
            if path.is_symlink() or not (path.is_dir() or path.is_file()):
                raise InputError(
                    f"{path} is a link or a special file, which a frozen run cannot hold. "
                    "Restore the run from the copy that was frozen."
                )
            if path.is_file():
                yield path
            elif path != without:
                waiting.append(path)


def _listing(folder: Path, without: Path | None = None) -> Listing:
    listing = {}
    try:
        for path in _files(folder, without):
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            listing[path.relative_to(folder).as_posix()] = (path.stat().st_size, digest)
    except OSError as error:
        raise InputError(f"{error.filename} cannot be hashed: {error.strerror}.") from error
    return listing


def _digest(listing: Listing) -> str:
    digest = hashlib.sha256()
    for name in sorted(listing, key=lambda name: name.split("/")):
        size, content = listing[name]
        digest.update(f"{name}\0{size}\0{content}\n".encode(errors="surrogateescape"))
    return digest.hexdigest()


def _changes(part: str, listing: Listing, receipt: dict[str, Any], prefix: str) -> list[str]:
    recorded = receipt.get(f"{prefix}_tree_sha256")
    if not isinstance(recorded, str):
        raise InputError(f"{RECEIPT} has no {prefix}_tree_sha256, so the run cannot be verified.")
    if _digest(listing) == recorded.lower():
        return []
    now = (len(listing), sum(size for size, _ in listing.values()))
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
        listed = {
            str(file["path"]): (file["bytes"], str(file["sha256"]).lower())
            for file in read_object(workspace / MANIFEST)["files"]
        }
    except (InputError, KeyError, TypeError):
        return [f"{MANIFEST} is damaged"]
    if not all(name.startswith("data/") for name in listed):
        listed = {f"data/{name}": file for name, file in listed.items()}
    found = {name: file for name, file in inputs.items() if name.startswith("data/")}
    changes = [
        f"{name} was {'added' if name not in listed else 'edited' if name in found else 'removed'}"
        for name in sorted(listed.keys() | found.keys())
        if listed.get(name) != found.get(name)
    ]
    if len(changes) > DIFFERENCES_SHOWN:
        return [*changes[:DIFFERENCES_SHOWN], f"{len(changes) - DIFFERENCES_SHOWN} more differ"]
    return changes or ["the data match their manifest, so the change is in another input file"]
