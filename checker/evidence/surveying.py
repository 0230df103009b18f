"""Lists a submission's files and decides what part each one plays."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from checker.evidence import contents, names
from checker.evidence.files import Format, Role, SurveyedFile
from checker.evidence.reading import FAILURES, explain
from checker.evidence.streams import read_head
from checker.evidence.transcripts import output_lines

HEAD_BYTES = 1 << 13
DOCUMENT_HEAD_BYTES = 1 << 18
UNREADABLE = "cannot be read"
Decision = tuple[Role, Format, str]


@dataclass(frozen=True)
class PaperFiles:
    """The files that a paper was read from, and its text, by which copies are recognised."""

    sources: tuple[str, ...] = ()
    text: str = ""

    @cached_property
    def shingles(self) -> set[int]:
        return contents.shingles(self.text)


def matches_glob(path: str, globs: Sequence[str]) -> bool:
    """Whether a glob fits the path or a folder above it. One with no slash fits at any depth."""
    parts = path.rstrip("/").split("/") if globs else []
    for glob in globs:
        glob = glob.replace("\\", "/").removeprefix("./").rstrip("/")
        above = ("/".join(parts[: n + 1]) for n in range(len(parts)))
        forms = {glob, glob.replace("**/", "")}
        if any(
            fnmatchcase(name, form) for name in (above if "/" in glob else parts) for form in forms
        ):
            return True
    return False


def _reaches_into(folder: str, globs: Sequence[str]) -> bool:
    """Whether a glob names a left-out folder. `*.json` does not open every package inside it."""
    name = folder.rstrip("/").rpartition("/")[2]
    return any(name in re.split(r"[/\\]", glob) for glob in globs)


class _Survey:
    def __init__(
        self, folder: Path, paper: PaperFiles, include: Sequence[str], exclude: Sequence[str]
    ) -> None:
        self.folder, self.paper = folder.resolve(), paper
        self.include, self.exclude = include, exclude

    def walk(self) -> Iterator[SurveyedFile]:
        # Each folder to list, and whether only included files count in it.
        pending = [("", False)]
        while pending:
            prefix, closed = pending.pop()
            try:
                with os.scandir(self.folder / prefix) as listing:
                    items = list(listing)
            except OSError as error:
                yield SurveyedFile(prefix, 0, "ignored", "", f"{UNREADABLE}: {explain(error)}")
                continue
            reason = self._why_left_out(prefix, {item.name for item in items})
            if reason and not _reaches_into(prefix, self.include):
                yield SurveyedFile(prefix, 0, "ignored", "", reason)
                continue
            for item in items:
                path = prefix + item.name
                if item.name.encode(errors="replace").decode() != item.name:
                    shown = path.encode(errors="replace").decode()
                    reason_shown = f"{UNREADABLE}: its name is not UTF-8; rename it"
                    yield SurveyedFile(shown, 0, "ignored", "", reason_shown)
                elif item.is_dir(follow_symlinks=False) and not _is_link(item):
                    pending.append((path + "/", closed or bool(reason)))
                elif not (closed or reason) or matches_glob(path, self.include):
                    yield self._file(path, item)

    @staticmethod
    def _why_left_out(prefix: str, held: set[str]) -> str:
        if not prefix:
            return ""
        if held & {"pyvenv.cfg", "conda-meta"}:
            return "installed packages"
        return "a cache" if "CACHEDIR.TAG" in held else names.left_out_folder(prefix.split("/")[-2])

    def _file(self, path: str, item: os.DirEntry[str]) -> SurveyedFile:
        size = 0
        try:
            if _is_link(item):
                return self._link(path)
            status = item.stat()
            if not stat.S_ISREG(status.st_mode):
                return SurveyedFile(path, 0, "ignored", "", f"{UNREADABLE}: not a regular file")
            size = status.st_size
            return SurveyedFile(path, size, *self._decide(path))
        except FAILURES as error:
            return SurveyedFile(path, size, "ignored", "", f"{UNREADABLE}: {explain(error)}")

    def _link(self, path: str) -> SurveyedFile:
        """No link is followed: what one leads to inside the folder is read under its own name."""
        target = Path(os.path.realpath(self.folder / path))
        reason = "a link within the folder"
        if not target.is_relative_to(self.folder):
            reason = f"{UNREADABLE}: a link that leads outside the folder; copy the file in"
        elif not os.path.exists(target):  # noqa: PTH110 (Path.exists raises on a loop)
            reason = f"{UNREADABLE}: a link that leads nowhere"
        return SurveyedFile(path, 0, "ignored", "", reason)

    def _decide(self, path: str) -> Decision:
        kind = names.format_of(path)
        if path in self.paper.sources:
            return "withheld", kind, "the paper"
        if matches_glob(path, self.exclude):
            return "ignored", kind, "left out by --exclude"
        role, kind, reason = self._recognise(path, kind)
        if role != "evidence" and matches_glob(path, self.include):
            return "evidence", "log" if kind in ("", "text", "transcript") else kind, "--include"
        return role, kind, reason

    def _recognise(self, path: str, kind: Format) -> Decision:
        named = names.rule_by_name(path)
        if named and named[0] != "context":
            return named[0], kind, named[1]
        if kind in ("npy", "npz"):
            return ("ignored", kind, named[1]) if named else ("evidence", kind, "a result file")
        full = self.folder / path
        head = read_head(full, HEAD_BYTES)
        if head.startswith((b"\xff\xfe", b"\xfe\xff")):
            return "ignored", kind, f"{UNREADABLE}: it is UTF-16; save it as UTF-8"
        if b"\0" in head.rstrip(b"\0")[:1024]:
            return "ignored", kind, f"{UNREADABLE}: it is not text"
        kind = contents.actual_format(head, kind)
        if (
            withheld := contents.withheld_by_content(head)
            if kind != "text" or names.is_document(path)
            else None
        ):
            return withheld[0], kind, withheld[1]
        if not named and (
            kind == "transcript" or (kind != "csv" and contents.is_transcript(head, kind))
        ):
            if any(re.search(rb"\d", line) for line in output_lines(full, lambda _: None)):
                return "evidence", "transcript", "a transcript: only program output is read"
            return "withheld", "transcript", "a model's words, with no program output marked"
        if not named and not contents.is_written(head, kind):
            return "evidence", kind, "a result file"
        text = read_head(full, DOCUMENT_HEAD_BYTES)
        if contents.is_copy(text, self.paper.shingles):
            return "withheld", kind, "the paper or a copy of it"
        if contents.names_agent(text):
            return "withheld", kind, "names the agent"
        return "context", "text", named[1] if named else "written for people"


def _is_link(item: os.DirEntry[str]) -> bool:
    """A symbolic link, or a junction on Windows."""
    if os.name != "nt":
        return item.is_symlink()
    tag = getattr(item.stat(follow_symlinks=False), "st_reparse_tag", 0)
    return bool(tag & 0x20000000)


def survey(
    folder: Path,
    paper: PaperFiles | None = None,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
) -> tuple[SurveyedFile, ...]:
    """Every file of a submission, sorted by path. `exclude` overrules `include`."""
    files = _Survey(folder, paper or PaperFiles(), include, exclude).walk()
    return tuple(sorted(files, key=lambda file: file.path))
