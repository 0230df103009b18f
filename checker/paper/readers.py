"""From a submission's folder to its paper."""

from pathlib import Path
from pkgutil import resolve_name

from checker.errors import CheckError
from checker.paper.assembly import assemble
from checker.paper.claims import Paper
from checker.paper.discovery.main_file import (
    FORMATS,
    choose_paper,
    named_paper,
    warn_of_supplements,
)
from checker.paper.discovery.receipts import warn_of_failed_run
from checker.paper.text.sources import Sources


def read_paper(folder: Path, paper: Path | None = None) -> Paper:
    """Read `paper`, or else the likeliest paper in `folder`.

    Whatever could not be read is named in the result's `warnings`. Raises CheckError if there is no
    paper or it passes a limit.
    """
    if not folder.is_dir():
        raise CheckError(f"{folder} is not a folder. Give the folder that holds the paper.")
    sources = Sources(folder.resolve())
    path = choose_paper(sources) if paper is None else named_paper(sources.folder, paper)
    paper_format = FORMATS.get(path.suffix.lower(), "markdown")
    # Only the reader that is needed is imported: each takes longer to load than to read a paper.
    read = resolve_name(f"checker.paper.formats.{paper_format}:read_{paper_format}")
    blocks, claims = assemble(read(path, sources), sources)
    name = sources.name_of(path)
    if not blocks:
        sources.warn(f"{name} prints no text. If it is not the paper, name that with --paper FILE.")
    warn_of_supplements(path, sources)
    warn_of_failed_run(sources)
    return Paper(name, paper_format, blocks, claims, sources.names, sources.warnings)
