"""Files that look like results and are not read: why not, and the warnings that name them."""

import os
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from checker.evidence.classify import names
from checker.evidence.files import SurveyedFile
from checker.patterns import regex

UNREADABLE = "cannot be read"
NOT_READ = "not read"

_NAMED = 3
_SAVE = "save results as JSON, CSV or Parquet"
# Results are all that a submission holds in these formats.
_TABLES = {
    **dict.fromkeys((".xls", ".xlsb", ".ods"), "save the workbook as .xlsx"),
    **dict.fromkeys((".rds", ".rdata", ".rda", ".mat", ".dta", ".sav"), _SAVE),
    **dict.fromkeys((".feather", ".arrow", ".orc", ".avro", ".duckdb"), _SAVE),
    **dict.fromkeys((".dat", ".tab"), "--include reads them as logs"),
    ".wandb": "export the history as CSV; wandb-summary.json is read",
}
# These hold models, data or code too, so the name must speak of results.
_MIXED = {
    **dict.fromkeys(
        (".pkl", ".pickle", ".pt", ".pth", ".joblib", ".dill"), f"they are pickles; {_SAVE}"
    ),
    **dict.fromkeys((".h5", ".hdf5", ".nc", ".msgpack", ".toml", ".xml"), _SAVE),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".bz2", ".xz", ".zst"), "unpack them"),
}
_RESULTS = regex(
    r"(?<![a-z])(?:results?|metrics?|scores?|history|stats|summary|eval(?:uation)?s?|logs?|acc"
    r"|accuracy|loss(?:es)?|outputs?|benchmarks?|trials|study|experiment.data)(?![a-z])"
)
_WEIGHTS = regex(r"model|checkpoint|ckpt|weights|optimi[sz]er|scheduler|state|best|last|epoch")
# Plain pickles mostly hold results, whatever they are called, unless the name says what else.
_PICKLES = (".pkl", ".pickle")
_INPUTS = regex(
    r"data|cache|vocab|token|embed|feature|scaler|encoder|index|split|config|param|args|buffer"
    r"|(?<![a-z])(?:train|val|valid|test|meta|clf|agent|policy)(?![a-z])"
)
_COPIES = (".git", ".ipynb_checkpoints", "hf_cache")
_FOLDERS_SEARCHED = 20
_MEDIA = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".eps", ".webp", ".mp4", ".wav", ".tif"}
_MEDIA |= {".tiff", ".bmp", ".pgf", ".ps", ".pyc", ".lock", ".safetensors", ".ckpt", ".bin"}


def why_unread(path: str) -> str:
    """The reason, if a file in a format that is not read looks like results."""
    stem, extension = names.split_name(path)
    if extension in _TABLES:
        return f"{NOT_READ}: whichrun reads no {extension} files; {_TABLES[extension]}"
    folder = "".join(path.lower().split("/")[-2:-1])
    placed = folder in ("results", "metrics") and not _WEIGHTS.search(stem)
    pickled = extension in _PICKLES and not (
        _WEIGHTS.search(own := f"{folder}/{stem}") or _INPUTS.search(own)
    )
    if extension in _MEDIA or not (_RESULTS.search(stem) or placed or pickled):
        return ""
    if extension in _MIXED:
        return f"{NOT_READ}: whichrun reads no {extension} files; {_MIXED[extension]}"
    return f"{NOT_READ}: the format is unknown; --include reads such a file as a log"


def passed_over(reason: str) -> str:
    """The reason for leaving out what looks like results, worded so that it is warned of."""
    return f"{NOT_READ}: {reason}; name it with --include if it holds results"


def holds_results(folder: Path) -> bool:
    """By the names near the top of a folder that is left out."""
    if folder.name in _COPIES:
        return False
    return any(
        not name.startswith("._") and names.names_scores(f"{Path(place).name} {name}")
        for place, _, files in islice(os.walk(folder), _FOLDERS_SEARCHED)
        for name in files
    )


def unread_warnings(files: Iterable[SurveyedFile]) -> list[str]:
    """One warning for each reason."""
    paths = defaultdict(list)
    for file in files:
        if file.reason.startswith((UNREADABLE, f"{NOT_READ}:")):
            paths[file.reason].append(file.path)
    warnings = []
    for reason, own in paths.items():
        if len(own) <= _NAMED:
            warnings += [f"{path}: {reason}." for path in own]
        else:
            more = f"{len(own) - _NAMED:,} more, which --show files lists"
            warnings.append(f"{', '.join(own[:_NAMED])} and {more}: {reason}.")
    return sorted(warnings)
