"""Two mistakes of a first `add` or `start`. A submission cannot be removed once drawn from."""

from collections.abc import Iterable
from pathlib import Path

from annotator.cli.common.console import tell
from annotator.errors import StudyError
from annotator.resources import resource_folder
from annotator.study import Study
from annotator.study.submissions.catalogue import list_submissions
from checker.paper import collection_warning


def refuse_collections(study: Study, folders: Iterable[Path]) -> None:
    known = _folders_of(study)
    for folder in folders:
        if (
            folder.is_dir()
            and folder.resolve() not in known
            and (found := collection_warning(folder))
        ):
            raise StudyError(
                f"{found} If it is one submission, use `whichrun add FOLDER --paper FILE`."
            )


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
