"""The submissions that a command line names: where they are, what to call them, their groups."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from annotator.cli.common.console import tell
from checker import CheckError
from checker.batch import Job
from checker.locations import is_archive, locate, submission_name

UNGROUPED = "(none)"


def locations(paths: Sequence[Path], paper: Path | None) -> list[tuple[Path, Path | None]]:
    """Each submission's folder or archive, with its paper if one was named."""
    # `check runs/*` also names the files that lie beside the submissions.
    whole = [path for path in paths if path.is_dir() or is_archive(path)]
    beside = [path for path in paths if whole and path.is_file() and path not in whole]
    for file in beside:
        tell(f"{file} is a file, not a submission's folder, and is passed over.")
    found = list(dict.fromkeys(locate(path) for path in paths if path not in beside))
    for folder, named in found:
        if named and paper:
            raise CheckError(f"{named.name} is a paper already. Give a folder with --paper.")
        if named:
            tell(f"Took {folder} as the submission that {named.name} belongs to.")
    if paper and len(found) == 1 and not (found[0][0] / paper).exists() and paper.exists():
        paper = paper if is_archive(found[0][0]) else paper.absolute()
    return [(folder, named or paper) for folder, named in found]


def labels_of(jobs: Sequence[Job]) -> list[str]:
    """Each submission's name, with as much of its path as it takes to tell it from the others."""
    folders, named = Counter(job.folder for job in jobs), Counter(map(_named, jobs))
    paths = [
        job.folder / job.paper
        if job.paper and folders[job.folder] > 1
        else (_named(job) if named[_named(job)] == 1 else job.folder)
        for job in jobs
    ]
    labels: dict[Path, str] = {}
    for depth in range(1, max(len(path.parts) for path in paths) + 1):
        endings = {path: Path(*path.parts[-depth:]).as_posix() for path in paths}
        uses = Counter(endings.values())
        labels = {path: ending for path, ending in endings.items() if uses[ending] == 1} | labels
    return [labels[path] for path in paths]


def groups_from(meta: Path, jobs: Sequence[Job], labels: Sequence[str]) -> list[dict[str, str]]:
    from annotator.study.submissions.metadata import groups_of, read_metadata

    metadata = read_metadata(meta)
    rows = [groups_of(metadata, job.folder) or groups_of(metadata, _named(job)) for job in jobs]
    if not any(rows):
        raise CheckError(f"{meta} names none of these folders. Give each folder's name in it.")
    if unlisted := [label for label, row in zip(labels, rows, strict=True) if row is None]:
        tell(f"Not in {meta.name}, and grouped as {UNGROUPED}: {', '.join(unlisted)}.")
    columns = next(filter(None, rows))
    return [{column: (row or {}).get(column) or UNGROUPED for column in columns} for row in rows]


def _named(job: Job) -> Path:
    return job.folder.parent / submission_name(job.folder)
