"""The files that a judge is shown, and the check of what it quotes from them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

# A shorter quotation is in almost any file, unless it is one of its lines.
SHORTEST_QUOTE = 8
MAX_NAMED = 200
# Only ASCII continues a name, since Chinese puts no space around one.
BEFORE_NAME = r"(?<![a-zA-Z0-9/.-])(?<![a-zA-Z0-9]_)"
AFTER_NAME = r"(?![_.-]?[a-zA-Z0-9]|/|\*\.\w)"


@dataclass(frozen=True, slots=True)
class Exhibits:
    """`texts` and `not_shown` are by path; the latter gives the reason."""

    texts: Mapping[str, str]
    not_shown: Mapping[str, str] = field(default_factory=dict)

    def named_only(self) -> dict[str, str]:
        """`not_shown`, cut to what a call has room for."""
        listed = list(self.not_shown.items())
        rest = {f"{len(listed) - MAX_NAMED:,} more files": "too many to name"}
        return dict(listed[:MAX_NAMED]) | (rest if listed[MAX_NAMED:] else {})

    def hold(self, file: str, quote: str) -> bool:
        """Whether that file was shown and has those words, however they are spaced."""
        name = re.sub(r"^(\./|(.*/)?workspace/)?(output/)?|:\d+(-\d+)?$", "", file.strip())
        by_name = [path for path in self.texts if PurePosixPath(path).name == name]
        path = next(
            (n for n in (file, name, *by_name[: len(by_name) == 1]) if n in self.texts), None
        )
        if path is None or not any(map(str.isalnum, quote)):
            return False
        wanted, text = _unspaced(quote), self.texts[path]
        if len(wanted) < SHORTEST_QUOTE:
            return wanted in map(_unspaced, text.splitlines())
        return wanted in _unspaced(text)


def cited_files(text: str, paths: Iterable[str]) -> list[str]:
    """The files that a text names: by path, unique name, folder or pattern."""
    # As a Markdown link or Markdown's escapes may spell it.
    text = f"{text}\n{unquote(text)}".replace("\\_", "_")
    text = re.sub(r"(?<![\w.-])(\./|(workspace/)?output/)", " ", text, flags=re.ASCII)
    patterns = re.findall(r"(?<![\w/-])\w[\w/-]*\*[\w-]*\.\w+", text, re.ASCII)

    @cache
    def named(name: str) -> bool:
        return name in text and bool(re.search(BEFORE_NAME + re.escape(name) + AFTER_NAME, text))

    files = [PurePosixPath(path) for path in paths]
    names = Counter(file.name for file in files)
    return [
        str(file)
        for file in files
        if named(str(file))
        or (names[file.name] == 1 and named(file.name))
        or any(named(f"{folder}/") for folder in file.parents[:-1])
        or any(file.match(pattern) for pattern in patterns)
    ]


def gather(folder: Path, paths: Iterable[str], room: int, given: Mapping[str, str]) -> Exhibits:
    """Beside the `given` texts, whole files up to `room` characters, smallest first."""
    texts, not_shown = dict(given), {}
    sizes = {path: (folder / path).stat().st_size for path in paths if path not in given}
    for path in sorted(sizes, key=lambda path: (sizes[path], path)):
        if sizes[path] > room:
            not_shown[path] = "did not fit"
        elif "\0" in (text := (folder / path).read_text("utf-8-sig", "replace")):
            not_shown[path] = "not text"
        else:
            texts[path] = text
            room -= len(text) + len(path)
    return Exhibits(texts, not_shown)


def _unspaced(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())
