"""Tells a folder of submissions from one submission."""

from contextlib import suppress
from pathlib import Path

from checker.errors import CheckError
from checker.paper.discovery.main_file import FORMATS, choose_paper
from checker.paper.text.sources import Sources

# Two could be a draft and the final version of one paper.
FEWEST_IN_A_COLLECTION = 3


def collection_warning(folder: Path, fewest: int = FEWEST_IN_A_COLLECTION) -> str | None:
    """Taken as one submission, such a folder would set one paper against everyone's results."""
    # What cannot be read is named when the folder is checked.
    with suppress(OSError, CheckError):
        inside = sorted(folder.resolve().glob("[!.]*"))
        if any(_is_paper(path) for path in inside if path.is_file()):
            return None
        found = [path for path in inside if path.is_dir() and _is_submission(path)]
        if len(found) < fewest:
            return None
        # Runs can have write-ups of their own, beside a folder with the real paper.
        if set(choose_paper(Sources(folder.resolve())).parents) & set(found):
            return (
                f"{folder} holds {len(found)} folders with a paper and results of their own, such "
                f"as {found[0].name}. Name each of them ({folder / '*'})."
            )
    return None


def _is_paper(path: Path) -> bool:
    return path.suffix.lower() in FORMATS and path.stem.lower() not in ("readme", "notes")


def _is_submission(folder: Path) -> bool:
    try:
        paper = choose_paper(Sources(folder))
    except CheckError:
        return False
    results = (path for path in folder.rglob("*") if path.suffix in (".json", ".jsonl", ".csv"))
    return _is_paper(paper) and any(results)
