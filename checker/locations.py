"""From what a user names, which is a folder, an archive or the paper's file, to a folder."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from checker.archives import archive_stem, unpack_archive
from checker.config import CONFIG_FILE
from checker.errors import CheckError
from checker.paper.discovery.main_file import FORMATS

PAPER_FOLDERS = {
    "paper", "latex", "tex", "manuscript", "writeup", "write-up", "report", "doc", "docs",
}  # fmt: skip
# How far above a paper its whichrun.toml may be.
CONFIG_REACH = 3


def is_archive(path: Path) -> bool:
    return archive_stem(path.name) is not None and path.is_file()


def locate(path: Path) -> tuple[Path, Path | None]:
    """The submission's folder or archive, and the paper if that is what the path names."""
    # Links are not followed, so that a submission keeps the name that it was given by.
    path = Path(os.path.abspath(path))  # noqa: PTH100
    if not (path.suffix.lower() in FORMATS and path.is_file()):
        return path, None
    configured = (f for f in path.parents[:CONFIG_REACH] if (f / CONFIG_FILE).is_file())
    own = path.parent.parent if path.parent.name.lower() in PAPER_FOLDERS else path.parent
    return next(configured, own), path


def submission_name(location: Path) -> str:
    return (is_archive(location) and archive_stem(location.name)) or location.name


@contextmanager
def opened_folder(location: Path) -> Iterator[Path]:
    """The folder itself, or an archive's content for as long as the block lasts."""
    if location.is_dir():
        yield location
    elif is_archive(location):
        from checker.whole_files import scratch_folder

        with scratch_folder() as scratch:
            yield unpack_archive(location, scratch / "archive")
    else:
        raise CheckError(
            f"{location} is not a folder, a .zip or .tar.gz, or a paper (.tex, .md or .pdf). "
            "Give the folder with the paper and results."
        )
