"""Lists a submission's files and decides what part each one plays."""

import os
import re
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from checker.errors import CheckError
from checker.evidence import limits
from checker.evidence.classify import names
from checker.evidence.classify.file_roles import Decision, PaperFiles, recognise
from checker.evidence.classify.input_data import INPUT_DATA, input_data
from checker.evidence.classify.unread import UNREADABLE, holds_results, passed_over
from checker.evidence.files import SurveyedFile
from checker.evidence.readers import FAILURES, explain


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
        self._inputs: set[str] = set()

    def files(self) -> list[SurveyedFile]:
        found = list(self._walk())
        sizes = {item[0]: _size(item[1]) for item in found if isinstance(item, tuple)}
        self._inputs = {path for path in input_data(sizes) if not matches_glob(path, self.include)}
        self._check_count([path for path in sizes if path not in self._inputs])
        return [self._file(*item) if isinstance(item, tuple) else item for item in found]

    def _check_count(self, paths: list[str]) -> None:
        if len(paths) <= limits.RESULT_FILES:
            return
        globs = [*self.include, *self.exclude]
        counted = [p for p in paths if names.format_of(p) and not matches_glob(p, globs)]
        if len(counted) > limits.RESULT_FILES:
            places = Counter(p.split("/")[0] if "/" in p else f"*{Path(p).suffix}" for p in counted)
            place, count = places.most_common(1)[0]
            raise CheckError(
                f"{self.folder.name} holds {len(counted):,} text and result files, more than the "
                f"limit of {limits.RESULT_FILES:,}; {count:,} of them match {place!r}. Leave some "
                "out with --exclude, or name them with --include to read them all the same."
            )

    def _walk(self) -> Iterator[SurveyedFile | tuple[str, os.DirEntry[str]]]:
        """Each file that is still to be looked at, and a row for whatever is passed over."""
        # Each folder to list, and whether only included files count in it.
        pending = [("", False)]
        while pending:
            prefix, closed = pending.pop()
            try:
                with os.scandir(self.folder / prefix) as listing:
                    items = list(listing)
            except OSError as error:
                yield _unreadable(prefix, explain(error))
                continue
            reason = "" if closed else self._why_left_out(prefix, {item.name for item in items})
            if reason and not _reaches_into(prefix, self.include):
                yield SurveyedFile(prefix, 0, "ignored", "", reason)
                continue
            closed = closed or bool(reason)
            for item in items:
                path = prefix + item.name
                if (printable := path.encode(errors="replace").decode()) != path:
                    yield _unreadable(printable, "its name is not UTF-8; rename it")
                elif item.is_dir(follow_symlinks=False) and not _is_link(item):
                    pending.append((path + "/", closed))
                elif not closed or matches_glob(path, self.include):
                    yield path, item

    def _why_left_out(self, prefix: str, held: set[str]) -> str:
        if not prefix:
            return ""
        if held & {"pyvenv.cfg", "conda-meta"}:
            return "installed packages"
        if "CACHEDIR.TAG" in held:
            return "a cache"
        reason = names.left_out_folder(prefix.split("/")[-2])
        wanted = prefix.startswith(self.paper.output) and not matches_glob(prefix, self.exclude)
        if (
            reason not in ("", "installed packages")
            and wanted
            and holds_results(self.folder / prefix)
        ):
            return passed_over(reason)
        return reason

    def _file(self, path: str, item: os.DirEntry[str]) -> SurveyedFile:
        try:
            if _is_link(item):
                return self._link(path)
            status = item.stat()
            if not stat.S_ISREG(status.st_mode):
                return _unreadable(path, "not a regular file")
            return SurveyedFile(path, status.st_size, *self._decide(path, status.st_size))
        except FAILURES as error:
            return _unreadable(path, explain(error))

    def _link(self, path: str) -> SurveyedFile:
        """No link is followed: what one leads to inside the folder is read under its own name."""
        target = Path(os.path.realpath(self.folder / path))
        if not target.is_relative_to(self.folder):
            return _unreadable(path, "a link that leads outside the folder; copy the file in")
        if not target.exists():
            return _unreadable(path, "a link that leads nowhere")
        return SurveyedFile(path, 0, "ignored", "", "a link within the folder")

    def _decide(self, path: str, size: int) -> Decision:
        kind = names.format_of(path)
        if path in self.paper.sources:
            return "withheld", kind, "the paper"
        if matches_glob(path, self.exclude):
            return "ignored", kind, "left out by --exclude"
        if not (path.startswith(self.paper.output) or matches_glob(path, self.include)):
            return "ignored", kind, f"outside the run's {self.paper.output}"
        if path in self._inputs:
            return "ignored", kind, INPUT_DATA
        role, found, reason = recognise(self.folder, path, size, self.paper)
        if role != "evidence" and matches_glob(path, self.include):
            plain = kind in ("", "text", "transcript")
            return "evidence", "log" if plain else kind, "read because of --include"
        return role, found, reason


def _unreadable(path: str, why: str) -> SurveyedFile:
    return SurveyedFile(path, 0, "ignored", "", f"{UNREADABLE}: {why}")


def _size(item: os.DirEntry[str]) -> int:
    try:
        return item.stat(follow_symlinks=False).st_size
    except OSError:
        return 0  # Looking at it will fail too, and say why.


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
    files = _Survey(folder, paper or PaperFiles(), include, exclude).files()
    return tuple(sorted(files, key=lambda file: file.path))
