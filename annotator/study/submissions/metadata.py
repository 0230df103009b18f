"""The table that says which agent, or other group, each submission belongs to."""

from pathlib import Path, PureWindowsPath

from labels import InputError
from labels.io import read_rows, tidy_text

Metadata = dict[str, dict[str, str]]


def read_metadata(path: Path) -> Metadata:
    """Each submission's other cells by column. Look a folder up with `groups_of`."""
    aliases = dict.fromkeys(("name", "folder", "submission name"), "submission")
    rows = read_rows(path, required=["submission"], optional=["agent"], aliases=aliases)
    if not set(rows.columns) - {"submission", ""}:
        raise InputError(f"{rows.name} has no column to group by. Add one, such as agent.")
    metadata: Metadata = {}
    for number, cells in zip(rows.numbers, rows.cells, strict=True):
        row = {name: _tidy(text) for name, text in zip(rows.columns, cells, strict=True) if name}
        if not (name := row.pop("submission")):
            raise InputError(
                f"{rows.name}, row {number}: no submission is named. Fill the cell in."
            )
        # Either kind of slash is understood.
        if metadata.setdefault(PureWindowsPath(name).as_posix(), row) != row:
            raise InputError(
                f"{rows.name}, row {number}: {name} is listed twice, differently. Keep one row."
            )
    return metadata


def groups_of(metadata: Metadata, folder: Path) -> dict[str, str] | None:
    """The row that gives the longest ending of the folder's path, which may be just its name."""
    path = _tidy(folder.as_posix())
    endings = [path, *(path[at + 1 :] for at, char in enumerate(path) if char == "/")]
    return next((metadata[ending] for ending in endings if ending in metadata), None)


def _tidy(text: str) -> str:
    # A no-break space would make two groups that look like one.
    return " ".join(tidy_text(text).split())
