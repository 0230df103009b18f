"""Finds the likeliest paper in a submission."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from checker.errors import CheckError
from checker.evidence.classify.names import left_out_folder
from checker.paper.claims import Format
from checker.paper.discovery.receipts import has_receipt, run_failure, run_report
from checker.paper.text.sources import Sources, is_file_inside
from checker.patterns import regex

FORMATS: dict[str, Format] = {
    ".tex": "latex",
    ".ltx": "latex",
    ".md": "markdown",
    ".markdown": "markdown",
    ".pdf": "pdf",
}
_PAPER_NAMES = ("paper", "main", "report", "manuscript", "article", "writeup", "thesis")
_PAPER_WORDS = frozenset([*_PAPER_NAMES, "final", "draft", "submission", "template"])
_SUPPLEMENT = regex(r"append|supp(?:l|$|[\W_])")
_NO_PAPER_WORDS = regex(
    r"\b(?:notes?|plan|task|instructions?|(?:meta)?reviews?|proposal|ideas?|related|todo|changelog"
    r"|license|contributing|prompts?|rebuttal|response|checklist|cover|slides|poster)\b"
    r"|^(?:agents|claude|gemini)$"
)
_OTHER_WORK = regex(
    r"related|literature|^references?$|^refs$|^old|backup|archive|^fig(?:ure)?s?$|^plots?$"
    r"|^images?$|^third.party$|^vendor$|^reviews?$"
)
_WHOLE_DOCUMENT = regex(rb"(?m)(?:^|\r)[^%\r\n]{0,400}\\begin\s{0,9}\{document\}")
_NO_ARTICLE = regex(
    rb"\\documentclass(?:\[[^\]]{0,200}\])?\{(?:standalone|subfiles|beamer)\}"
    rb"|\\title\{Formatting Instructions"
)
_HEAD_BYTES = 200_000
_NAMED_AT_MOST = 4


@dataclass(frozen=True, order=True, slots=True)
class _Candidate:
    """Candidates sort from the likeliest. Those of tier `_UNLIKELY` are never taken unasked."""

    tier: int
    naming: int
    # Among equals the larger is the paper, and the smaller a stub or an early draft.
    smallness: int
    depth: int
    name: str


_UNLIKELY = 9


def choose_paper(sources: Sources) -> Path:
    folder = sources.folder
    if report := run_report(folder):
        return report
    if has_receipt(folder) and (folder / "workspace").is_dir():
        # The other documents of a run are its task and its input.
        raise CheckError(
            f"{folder.name} has no workspace/output/Result.md. Name the paper with --paper FILE. "
            f"{run_failure(folder)}".rstrip()
        )
    candidates = sorted(_rank(folder, path) for path in _documents(folder))
    likely = [candidate for candidate in candidates if candidate.tier < _UNLIKELY]
    if not likely:
        seen = f" (passed over: {_listed(candidates)})" if candidates else ""
        raise CheckError(
            f"No paper was found in {folder.name}{seen}. Put its .tex, .md or .pdf file in the "
            "folder, or name it with --paper FILE."
        )
    best, *others = likely
    if others:
        sources.warn(
            f"Took {best.name} as the paper, not {_listed(others)}. "
            "To check another, use --paper FILE."
        )
    return folder / best.name


def warn_of_supplements(path: Path, sources: Sources) -> None:
    """Name the appendices beside a paper that it does not include."""
    for other in sorted(path.parent.glob(f"*{path.suffix}")):
        if _SUPPLEMENT.search(other.stem.lower()) and sources.name_of(other) not in sources.names:
            name = sources.name_of(other)
            sources.warn(f"{name} is no part of the paper and is not checked. Use --paper {name}.")


def named_paper(folder: Path, paper: Path) -> Path:
    """The file that the user named, relative to the submission or to the working directory."""
    path = next((path for path in (folder / paper, paper) if os.path.lexists(path)), None)
    if path is None:
        raise CheckError(f"The paper {paper} does not exist. Give its path within {folder.name}.")
    if not path.is_file():
        raise CheckError(f"The paper {paper} is not an ordinary file. Name a .tex, .md or .pdf.")
    if path.suffix.lower() not in FORMATS:
        raise CheckError(f"The paper {paper} is not a .tex, .md or .pdf file. Convert it to one.")
    if not is_file_inside(folder, path):
        raise CheckError(f"The paper {paper} lies outside {folder.name}. Copy it into that folder.")
    return path.resolve()


def _listed(candidates: list[_Candidate]) -> str:
    more = len(candidates) - _NAMED_AT_MOST
    names = ", ".join(candidate.name for candidate in candidates[:_NAMED_AT_MOST])
    return f"{names} and {more} more" if more > 0 else names


def _documents(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files and Path(parent) != folder:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not left_out_folder(name)]
        for name in files:
            if name[0] != "." and name.lower().endswith(tuple(FORMATS)):
                yield Path(parent, name)


def _rank(folder: Path, path: Path) -> _Candidate:
    relative = path.relative_to(folder)
    if not is_file_inside(folder, path):
        return _Candidate(_UNLIKELY, 0, 0, 0, f"{relative.as_posix()} [no ordinary file inside it]")
    stem = " ".join(re.findall(r"[a-z]+", path.stem.lower()))
    folders = [part.lower() for part in relative.parts[:-1]]
    if stem in _PAPER_NAMES or stem.removeprefix("final ") in _PAPER_NAMES:
        naming = 0
    elif stem == "result" and folders[-1:] == ["output"]:
        naming = 1
    elif _SUPPLEMENT.search(stem) or re.search(r"\b(?:old|backup|copy)\b", stem):
        naming = 4
    elif _PAPER_WORDS.intersection(stem.split()):
        naming = 1
    else:
        naming = 2 if _PAPER_WORDS.intersection(folders) else 3
    tier = _tier(path, stem, well_named=naming < 2)
    if any(map(_OTHER_WORK.search, folders)):
        tier = max(tier, 8) if naming < 2 and path.suffix.lower() != ".pdf" else _UNLIKELY
    size = path.stat().st_size
    return _Candidate(tier if size else _UNLIKELY, naming, -size, len(folders), relative.as_posix())


def _tier(path: Path, stem: str, *, well_named: bool) -> int:
    is_aside = bool(_NO_PAPER_WORDS.search(stem))
    match FORMATS[path.suffix.lower()]:
        case "latex" if _is_whole_document(path):
            return 7 if is_aside else 0
        case _ if is_aside:
            # "task_planning_paper" is a paper, and "paper_review" is not.
            return 7 if stem.endswith((" paper", " manuscript")) else _UNLIKELY
        case "latex":
            return 2 if stem in _PAPER_NAMES else _UNLIKELY
        case "markdown":
            return 1 if well_named else 6 if stem == "readme" else 4
        case _:
            is_figure = re.search(r"\b(?:fig|figure|plot|curves?|chart|heatmap)s?\b", stem)
            return 3 if well_named else _UNLIKELY if is_figure else 5


def _is_whole_document(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).replace(b"\0", b"")
    except OSError:
        # Taking it gets the user an error that names the cause.
        return True
    return bool(_WHOLE_DOCUMENT.search(head)) and not _NO_ARTICLE.search(head)
