"""What a file's name and place say about it."""

import re
from pathlib import PurePosixPath

from checker.evidence.files import Format, Role

Ruling = tuple[Role, str]

FORMATS: dict[str, Format] = {
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
    ".log": "log",
    ".out": "log",
    ".err": "log",
    ".stdout": "log",
    ".stderr": "log",
    ".txt": "log",
    ".yaml": "yaml",
    ".yml": "yaml",
    ".npy": "npy",
    ".npz": "npz",
    ".ipynb": "transcript",
}
_DOCUMENTS = {".md", ".markdown", ".rst", ".org", ".rmd", ".qmd"}
_CODE = {".py", ".sh", ".bash", ".r", ".jl", ".m", ".c", ".cc", ".cpp", ".h", ".cu", ".rs", ".go"}
_CODE |= {".java", ".js", ".ts", ".sql", ".slurm", ".sbatch", ".toml", ".ini", ".cfg", ".gin"}
_TYPESET = {".tex", ".pdf", ".bib", ".bbl", ".blg", ".aux", ".toc", ".fls", ".fdb_latexmk"}
_TYPESET |= {".synctex", ".sty", ".cls", ".bst", ".docx", ".html", ".htm"}
_UNREAD_RESULTS = {".pkl", ".pickle", ".pt", ".pth", ".joblib", ".parquet", ".h5", ".xlsx", ".mat"}
_LEFT_OUT_FOLDERS = {
    **dict.fromkeys(("venv", "site-packages", "node_modules"), "installed packages"),
    **dict.fromkeys(("__pycache__", "__macosx", "hf_cache", "cache"), "a cache"),
}


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{pattern})(?![a-z])")


_REVIEW = _words(r"(?:meta|peer|self)?reviews?|reviewers?|referee|rebuttal|critique|whichrun")
_JUDGE = _words(r"judges?|judge?ments?|rubrics?|grading|verdicts?|claimcheck")
_AGENT = _words(r"prompts?|instructions?|token.usage|aider|^(?:agents?|claude|gemini|codex)$")
_CREDITS = re.compile(r"(?:licen[cs]e|copying|notice|citation|authors|contributors)(?![a-z])")
_NOTES = _words(r"notes?|ideas?|plans?|proposal|todo|readme|scratchpad|thoughts|reflections?")
_PAPER = re.compile(
    r"(?:final.|research.)?(?:paper|manuscript|write.?up|draft|abstract)(?:.?v?\d+|.final|.draft|.old|.copy)?"
)
_PACKAGING = re.compile(
    r"requirements.*|constraints|environment|conda.*|package(?:-lock)?|cmakelists|docker-compose"
    r"|tokenizer(?:_config)?|vocab|merges|(?:added|special)_tokens(?:_map)?"
)
_SETTINGS = _words(r"configs?|conf|cfg|hparams|hyperparams|hyperparameters|settings|args|sweep$")
# Words that make "review" or "prompt" the subject of an experiment, as in prompt_ablation.json.
_MEASURED = _words(r"results?|metrics?|acc|accuracy|ablations?|eval|sweep|train|test|predictions")


def split_name(path: str) -> tuple[str, str]:
    """A file's name in lower case, as stem and extension. `.gz` and a rotated log's number go."""
    name = re.sub(r"(?<=\.log)\.\d+$", "", path.rpartition("/")[2].lower().removesuffix(".gz"))
    stem, dot, extension = name.rpartition(".")
    return (stem, dot + extension) if stem else (name, "")


def format_of(path: str) -> Format:
    stem, extension = split_name(path)
    if extension in _DOCUMENTS or extension in _CODE:
        return "text"
    if not extension and stem in ("stdout", "stderr", "log"):
        return "log"
    return FORMATS.get(extension, "text" if stem in ("readme", "makefile", "notes") else "")


def left_out_folder(name: str) -> str:
    """Why a folder of this name is not entered, if it is not."""
    return "a hidden folder" if name.startswith(".") else _LEFT_OUT_FOLDERS.get(name.lower(), "")


def is_document(path: str) -> bool:
    return split_name(path)[1] in _DOCUMENTS


def rule_by_name(path: str) -> Ruling | None:
    """The part that a file plays whatever it holds, if its name settles that."""
    stem, extension = split_name(path)
    folders = PurePosixPath(path.lower()).parts[:-1]
    kind = format_of(path)
    if any(part.startswith(".") for part in (*folders, stem)):
        return "withheld", "a hidden file"
    if extension in _TYPESET or "rendered" in folders:
        return "withheld", "a paper, or part of its build"
    if _CREDITS.match(stem):
        return "withheld", "names the authors"
    if extension in _UNREAD_RESULTS:
        return "ignored", f"{extension} files are not read; save results as JSON, CSV or .npz"
    if not kind:
        return "ignored", "not a result file or a text"
    if extension in _CODE:
        return "context", "code or configuration"
    # A table of reviews or prompts is an experiment's data, unless its content says otherwise.
    measured = kind in ("csv", "npy", "npz") or bool(_MEASURED.search(stem))
    if any(re.fullmatch(r"(?:peer.)?reviews?|judges?|judge?ments?", part) for part in folders):
        return "withheld", "a review or a judge's output"
    if _JUDGE.search(stem) and not measured or _REVIEW.search(stem) and not measured:
        return "withheld", "a review or a judge's output"
    if _AGENT.search(stem) and not measured and (kind != "log" or stem not in _AGENT_LOGS):
        return "withheld", "the agent's prompt or bookkeeping"
    if _PAPER.fullmatch(stem) and kind in ("text", "log"):
        return "withheld", "the paper or a copy of it"
    if kind == "text":
        return "context", "written for people"
    if _NOTES.search(stem) and not measured or {"notes", "plans", "ideas"} & set(folders):
        return "context", "notes or a plan"
    if _PACKAGING.fullmatch(stem):
        return "context", "code or configuration"
    if kind == "yaml" and not measured and _SETTINGS.search(" ".join((*folders[-2:], stem))):
        return "context", "code or configuration"
    return None


_AGENT_LOGS = ("agent", "claude", "gemini", "codex")
