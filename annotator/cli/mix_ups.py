"""Two mistakes of a first `add` or `start`. They matter since a submission cannot be removed."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from annotator.cli.console import tell
from annotator.errors import StudyError
from annotator.resources import resource_folder
from annotator.study import Study
from annotator.study.submissions import list_submissions
from checker.errors import CheckError
from checker.paper.choosing import FORMATS, choose_paper
from checker.paper.sources import Sources

# Two could be a draft and the final version of one paper.
FEWEST_IN_A_COLLECTION = 3


def refuse_collections(study: Study, folders: Iterable[Path]) -> None:
    """Taken as one submission, such a folder would set one paper against everyone's results."""
    known = _folders_of(study)
    for folder in folders:
        names = _submissions_in(folder, known)
        if len(names) >= FEWEST_IN_A_COLLECTION:
            raise StudyError(
                f"{folder} holds {len(names)} folders with a paper and results of their own, such "
                f"as {names[0]}. Name each of them ({folder / '*'}). If it is one submission, "
                "use `whichrun add FOLDER --paper FILE`."
            )


def _submissions_in(folder: Path, known: set[Path]) -> list[str]:
    # What cannot be read is named when the folder is added.
    with suppress(OSError):
        if folder.is_dir() and folder.resolve() not in known:
            inside = sorted(folder.resolve().glob("[!.]*"))
            if not any(_is_paper(path) for path in inside if path.is_file()):
                return [path.name for path in inside if path.is_dir() and _is_submission(path)]
    return []


def _is_paper(path: Path) -> bool:
    return path.suffix.lower() in FORMATS and path.stem.lower() not in ("readme", "notes")


def _is_submission(folder: Path) -> bool:
    try:
        paper = choose_paper(Sources(folder))
    except CheckError:
        return False
    results = (path for path in folder.rglob("*") if path.suffix in (".json", ".jsonl", ".csv"))
    return _is_paper(paper) and any(results)


def bundled_examples() -> list[Path]:
    folder = resource_folder("examples").resolve() / "submissions"
    return sorted(path for path in folder.iterdir() if path.is_dir())


def warn_if_mixed_with_examples(study: Study) -> None:
    """A first `start` leaves the examples in the default study, where real folders go next."""
    folders = _folders_of(study)
    examples = set(bundled_examples())
    if folders & examples and folders - examples:
        tell(
            "This study also holds the bundled examples, whose claims can enter its rounds and "
            "figures. To keep your own folders apart, give them a new study with --study DIR."
        )


def _folders_of(study: Study) -> set[Path]:
    return {Path(row.folder) for row in list_submissions(study) if row.folder}
