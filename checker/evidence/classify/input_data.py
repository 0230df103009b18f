"""Data sets that a submission brings along. They went into its runs, and are no results."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from checker.evidence import limits
from checker.evidence.classify import names
from checker.evidence.classify.unread import NOT_READ
from checker.patterns import regex

INPUT_DATA = f"{NOT_READ}: taken for input data; use --include if it holds results"

_FOLDER = regex(
    r"(?:(?:raw|input|train|training|test|source|processed)[_-]?)?(?:data|datasets?|data.sets?)"
    r"|inputs?|raw|corpus|corpora"
)
_SPLIT = regex(
    r"(?:[xy][_-])?(?:train(?:ing)?|test|val|valid|validation|dev|data(?:set)?|corpus)"
    r"(?:[_-](?:data|set))?(?:[_-]\d+(?:-of-\d+)?)?"
)
_OUTPUT = regex(
    r"(?<![a-z])(?:results?|metrics?|outputs?|logs?|runs?|mlruns|experiments?|eval(?:uation)?s?"
    r"|predictions?|preds|summary|history|progress|stats|ablations?|sweeps?|checkpoints?)(?![a-z])"
)
_DATA = {".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".txt", ".npy", ".npz", ".parquet", ".xlsx"}


def _home(path: str, size: int) -> str | None:
    """The data folder that a file lies in, or the file itself if it is a large split."""
    stem, extension = names.split_name(path)
    if extension not in _DATA:
        return None
    folders = path.lower().split("/")[:-1]
    for depth, folder in enumerate(folders):
        if _FOLDER.fullmatch(folder):
            is_output = _OUTPUT.search("/".join((*folders, stem)))
            return None if is_output else "/".join(folders[: depth + 1])
    # train.txt is as often a log.
    split = size > limits.INPUT_BYTES and extension != ".txt" and _SPLIT.fullmatch(stem)
    return path if split and not _OUTPUT.search(path.lower()) else None


def input_data(sizes: Mapping[str, int]) -> Iterator[str]:
    """Of a large data set, the files that are large or many. A small one is simply read."""
    homes = defaultdict(list)
    for path, size in sizes.items():
        if home := _home(path, size):
            homes[home].append(path)
    for paths in homes.values():
        if len(paths) > limits.INPUT_FILES:
            yield from paths
        elif sum(map(sizes.__getitem__, paths)) > limits.INPUT_BYTES:
            yield from (path for path in paths if sizes[path] > limits.SMALL_INPUT_BYTES)
