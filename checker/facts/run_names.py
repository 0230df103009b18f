"""What notes and configuration say a run is. They name runs, and are never evidence for a value."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath

from checker.evidence import SurveyedFile, read_lines
from checker.facts.fact import Coordinate
from checker.facts.kinds import SETTING_HOLDERS, base
from checker.facts.words import name_terms, stems
from checker.patterns import regex

_LARGEST_NOTES = 1 << 20
_MOST_FILES = 2_000
_LONGEST_NAME = 12  # words

_RUN = (
    r"\b(?P<run>(?:run|exp|experiment|trial|job|config|variant|version|model)[ _#-]{0,2}\d{1,6})\b"
)
_MARKUP = r"""[\s*`"'/]{0,6}"""
_NAME = r"(?P<name>[^|\"\n]{2,200})"
# In order of authority: a definition at the start of a line, then one inside a sentence.
_DEFINITIONS = tuple(
    regex(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:^[\W\d]{{0,12}}|[{{,]\s?[\"']){_RUN}{_MARKUP}(?:[:=|(–—]|->?|→){_MARKUP}{_NAME}",
        rf"{_RUN}{_MARKUP}\b(?:is|was|uses|used|trains|tests|runs)\s(?P<name>[^.,;\n]{{2,80}})",
        rf"{_RUN}{_MARKUP}\((?P<name>[^()\n]{{2,80}})\)",
        rf"(?P<name>(?:\b[\w+-]{{1,30}} ){{1,4}})\({_MARKUP}{_RUN}{_MARKUP}\)",
    )
)
_OPENS_SECTION = regex(rf"^[\W\d]{{0,12}}{_RUN}\W*$", re.IGNORECASE)
_ASSIGNMENT = regex(r"""([A-Za-z_][\w.]{0,40})["']?\s?[:=]\s{0,4}["']?([^"',\n{}\[\]]{1,60})""")
_NAMING_KEYS = stems("name label method model title description variant algorithm approach")
_CONFIGURATION = SETTING_HOLDERS | stems("params meta metadata")
_RESULT = regex(r"[-+]?\d*\.\d{3,}")


class RunNames:
    """Names for numbered runs, such as `run#3`, and for folders that hold a configuration."""

    def __init__(
        self, folder: Path, files: Iterable[SurveyedFile], given: Mapping[str, str]
    ) -> None:
        """`given` holds the author's names for folders, files or keys. They overrule the notes."""
        self._given = {run.strip("/"): name for run, name in given.items()}
        self.of = cache(self._of)
        self._runs: dict[str, tuple[int, str]] = {}
        settings: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for file in islice(filter(_may_name_runs, files), _MOST_FILES):
            lines = [line[:1000] for line in read_lines(folder, file)]
            for rank, run, name in _definitions(lines):
                if run not in self._runs or rank < self._runs[run][0]:
                    self._runs[run] = rank, name
            if _is_configuration(file):
                found = (pair for line in lines for pair in _ASSIGNMENT.findall(line))
                settings[str(PurePosixPath(file.path).parent)].update(found)
        self._folders = _distinctive(settings)

    def of_file(self, file: str) -> tuple[str, ...]:
        paths = [file, *map(str, PurePosixPath(file).parents)]
        given = tuple(self._given[path] for path in paths if path in self._given)
        return given + tuple(name for path in paths for name in self._folders.get(path, ()))

    def _of(self, coordinates: tuple[Coordinate, ...]) -> tuple[str, ...]:
        return tuple(name for _, label in coordinates for name in self._of_label(label))

    def _of_label(self, label: str) -> tuple[str, ...]:
        if label in self._given:
            return (self._given[label],)
        runs = sorted(map(_run_key, name_terms(label)))
        return tuple(self._runs[run][1] for run in runs if run in self._runs)


def _may_name_runs(file: SurveyedFile) -> bool:
    readable = file.role == "context" or (file.role == "evidence" and _is_configuration(file))
    return readable and file.size <= _LARGEST_NOTES


def _is_configuration(file: SurveyedFile) -> bool:
    path = PurePosixPath(file.path)
    return path.suffix != ".py" and not _CONFIGURATION.isdisjoint(name_terms(path.stem))


def _run_key(term: str) -> str:
    return term.replace("experiment#", "exp#")


def _definitions(lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    section = ""
    for line in lines:
        if opened := _OPENS_SECTION.match(line):
            section = opened["run"]
        elif section and (pair := _ASSIGNMENT.search(line)) and name_terms(pair[1]) & _NAMING_KEYS:
            yield from _definition(0, section, pair[2])
            section = ""
        elif re.search(_RUN, line, re.IGNORECASE):
            for rank, pattern in enumerate(_DEFINITIONS):
                for found in pattern.finditer(line):
                    yield from _definition(rank, found["run"], found["name"])


def _definition(rank: int, run: str, name: str) -> Iterator[tuple[int, str, str]]:
    name = re.split(r"\.\s|;|'\s?[,}]", _RESULT.sub("", name))[0]
    name = " ".join(name.split()[:_LONGEST_NAME]).strip(" *`'):,.")
    if any(map(base, name_terms(name))):
        yield from ((rank, _run_key(term), name) for term in name_terms(run) if "#" in term)


def _distinctive(settings: dict[str, set[tuple[str, str]]]) -> dict[str, tuple[str, ...]]:
    """Each folder's settings, less those that all folders share."""
    settings.pop(".", None)
    common = set.intersection(*settings.values()) if settings else set()
    return {
        folder: tuple(_as_name(key, value.strip()) for key, value in sorted(pairs - common))
        for folder, pairs in settings.items()
    }


def _as_name(key: str, value: str) -> str:
    if value.lower() in ("true", "false", "none", "null"):
        return key if value.lower() == "true" else ""
    return f"{key} {value}" if value[:1].isdigit() else value
