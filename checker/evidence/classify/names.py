"""What a file's name and place say about it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from checker.evidence.files import MLFLOW_RUN, Format, Role
from checker.patterns import regex

Ruling = tuple[Role, str]

NO_FORMAT = "not a result file or a text"
JUDGED = "a review or a judge's output"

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
    ".rout": "log",
    ".yaml": "yaml",
    ".yml": "yaml",
    ".npy": "npy",
    ".npz": "npz",
    ".ipynb": "transcript",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".xlsx": "excel",
    ".xlsm": "excel",
    ".db": "database",
    ".sqlite": "database",
    ".sqlite3": "database",
    ".eval": "inspect",
}
# Whatever is in these formats was written by a program, so their content is not looked at.
RECORDED: set[Format] = {
    "npy", "npz", "parquet", "excel", "database", "inspect", "tensorboard", "mlflow",
}  # fmt: skip
_MLFLOW_BOOKKEEPING = regex(
    r"(?:.*/)?(?:(?:m-)?[0-9a-f]{32}/(?:meta\.yaml|(?:tags|inputs|outputs)/.+)"
    r"|m-[0-9a-f]{32}/(?:metrics|params)/.+"
    r"|mlruns/\d+/(?:meta\.yaml|(?:tags|datasets|traces)/.+))"
)
_DOCUMENTS = {".md", ".markdown", ".rst", ".org", ".rmd", ".qmd"}
_CODE = {".py", ".sh", ".bash", ".r", ".jl", ".m", ".c", ".cc", ".cpp", ".h", ".cu", ".rs", ".go"}
_CODE |= {".java", ".js", ".ts", ".sql", ".slurm", ".sbatch", ".toml", ".ini", ".cfg", ".gin"}
_TYPESET = {".tex", ".pdf", ".bib", ".bbl", ".blg", ".aux", ".toc", ".fls", ".fdb_latexmk"}
_TYPESET |= {".synctex", ".sty", ".cls", ".bst", ".docx", ".html", ".htm"}
_LEFT_OUT_FOLDERS = {
    **dict.fromkeys(("venv", "site-packages", "node_modules"), "installed packages"),
    **dict.fromkeys(("__pycache__", "__macosx", "hf_cache", "cache"), "a cache"),
}


def _words(pattern: str) -> re.Pattern[str]:
    return regex(rf"(?<![a-z])(?:{pattern})(?![a-z])")


_REVIEW = _words(r"(?:meta|peer|self)?reviews?|reviewers?|referee|rebuttal|critique|whichrun")
_JUDGE = _words(r"judges?|judge?ments?|rubrics?|grading|verdicts?|claimcheck")
_JUDGE_FILE = regex(r"grades?|consensus|run.receipt|(?:final.)?scoring.result")
_AGENT = _words(r"prompts?(?:.?v?\d+)?$|instructions?$|token.usage|aider")
_AGENT_GUIDES = ("agent", "agents", "claude", "gemini", "codex")
_REVIEW_FOLDER = regex(r"(?:peer.)?reviews?|judges?|judge?ments?|verdicts")
_CREDITS = regex(
    r"(?:licen[cs]e|copying|notice|citation|authors|contributors)(?:-\w+)?|wandb-metadata"
)
_NOTES = _words(r"notes?|ideas?|plans?|proposal|todo|readme|scratchpad|thoughts|reflections?")
_PAPER = regex(
    r"(?:final.|research.)?(?:paper|manuscript|write.?up|draft|abstract)(?:.?v?\d+|.final|.draft|.old|.copy)?"
)
_PACKAGING = regex(
    r"requirements.*|constraints|environment|conda.*|package(?:-lock)?|cmakelists|docker-compose"
    r"|tokenizer(?:_config)?|vocab|merges|(?:added|special)_tokens(?:_map)?"
)
_SETTINGS = _words(r"configs?|conf|cfg|hparams|hyperparams|hyperparameters|settings|args|sweep$")
# Words that make "review" or "prompt" the subject of an experiment, as in prompt_ablation.json.
_MEASURED = _words(r"results?|metrics?|acc|accuracy|ablations?|eval|sweep|train|test|predictions")
_SCORES = _words(r"results?|metrics?|scores?|acc|accuracy|eval(?:uation)?s?")
_OUTPUT_FOLDER = _words(r"results?|metrics|outputs?|runs?|exps?|experiments?|evals?|logs")
# Either word can be an experiment's subject, unlike "referee" or "peer review".
_SUBJECT = _words(r"(?<!peer.)(?<!meta.)(?<!self.)reviews?|judges?")
_METADATA = _words(r"meta|metadata|manifest|config|info|run|submission|agent")
_JOB_OUTPUT = regex(r"\.[oe]\d{3,}")
_PLAIN_NAME = regex(r"(?:(?:experiment|research|lab|my|final|peer|meta)[\W_]?)?[a-z]+[\W_\d]*")
_REVIEW_DATA = _words(r"amazon|yelp|imdb|movie|product|hotel|restaurant|app")


@lru_cache(maxsize=64)
def split_name(path: str) -> tuple[str, str]:
    """A file's name in lower case, as stem and extension. `.gz` and a rotated log's number go."""
    name = re.sub(r"(?<=\.log)\.\d+$", "", path.rpartition("/")[2].lower().removesuffix(".gz"))
    stem, dot, extension = name.rpartition(".")
    return (stem, dot + extension) if stem else (name, "")


@lru_cache(maxsize=64)
def format_of(path: str) -> Format:
    stem, extension = split_name(path)
    if ("/metrics/" in path or "/params/" in path) and MLFLOW_RUN.fullmatch(path):
        return "mlflow"
    if ".tfevents." in f"{stem}." and extension != ".profile-empty":
        return "tensorboard"
    if extension in _DOCUMENTS or extension in _CODE:
        return "text"
    # PBS and Grid Engine name a job's output train.o123456.
    if (not extension and stem in ("stdout", "stderr", "log")) or _JOB_OUTPUT.fullmatch(extension):
        return "log"
    return FORMATS.get(extension, "text" if stem in ("readme", "makefile", "notes") else "")


def left_out_folder(name: str) -> str:
    """Why a folder of this name is not entered, if it is not."""
    return "a hidden folder" if name.startswith(".") else _LEFT_OUT_FOLDERS.get(name.lower(), "")


def names_results(path: str) -> bool:
    return bool(_MEASURED.search(split_name(path)[0]))


def names_scores(path: str) -> bool:
    """Whether a file is named as results are, and is in a format that programs save them in."""
    stem = split_name(path)[0]
    # macOS leaves a ._ file beside each one that it copies.
    beside = stem.startswith(("._", "~$")) or _JUDGE_FILE.fullmatch(stem)
    return format_of(path) not in ("", "text") and bool(_SCORES.search(stem)) and not beside


def may_study_reviews(path: str) -> bool:
    """As results/llm_judge_scores.csv may: only a word in its name makes it a review."""
    folder, stem = path.lower().rpartition("/")[0], split_name(path)[0]
    if format_of(path) not in ("json", "jsonl", "csv", "yaml") or not names_scores(path):
        return False
    otherwise = f"{folder}/{_SUBJECT.sub('x', stem)}{split_name(path)[1]}"
    return bool(_OUTPUT_FOLDER.search(folder)) and not rule_by_name(otherwise)


def names_metadata(path: str) -> bool:
    return bool(_METADATA.search(split_name(path)[0])) and not names_results(path)


def metrics_to_overrule(path: str) -> int | None:
    """How many bare metrics show that a file holds results in spite of its name; else None.

    In `motion_plan.log` or `soft_prompt.json` the word may well be the subject; in `notes.txt` it
    takes a whole log.
    """
    stem, folders = split_name(path)[0], path.lower().split("/")[:-1]
    if format_of(path) not in ("json", "jsonl", "log") or _JUDGE.search(stem):
        return None
    if rule_by_name("/".join((*folders, "results.json"))) or stem.startswith("."):
        return None
    if not (_NOTES.search(stem) or _REVIEW.search(stem) or _AGENT.search(stem)):
        return None
    return 10 if _PLAIN_NAME.fullmatch(stem) else 2


def is_document(path: str) -> bool:
    return split_name(path)[1] in _DOCUMENTS


def _withheld(stem: str, kind: Format, folders: Sequence[str], measured: bool) -> str:
    if any(map(_REVIEW_FOLDER.fullmatch, folders)) or (
        kind == "json" and _JUDGE_FILE.fullmatch(stem)
    ):
        return JUDGED
    if _PAPER.fullmatch(stem) and kind in ("text", "log"):
        return "the paper or a copy of it"
    judged = _JUDGE.search(stem) or _REVIEW.search(stem)
    if judged and (judged.start() == 0 or not measured) and not _REVIEW_DATA.search(stem):
        return JUDGED
    if (_AGENT.search(stem) and not measured) or (kind == "text" and stem in _AGENT_GUIDES):
        return "the agent's prompt or bookkeeping"
    return ""


def _context(stem: str, kind: Format, folders: Sequence[str], measured: bool) -> str:
    if kind == "text":
        return "written for people"
    if (_NOTES.search(stem) and not measured) or {"notes", "plans", "ideas"} & set(folders):
        return "notes or a plan"
    settings = kind == "yaml" and not measured and _SETTINGS.search(" ".join((*folders, stem)))
    return "code or configuration" if settings or _PACKAGING.fullmatch(stem) else ""


def rule_by_name(path: str) -> Ruling | None:
    """The part that a file plays whatever it holds, if its name settles that."""
    stem, extension = split_name(path)
    folders, kind = path.lower().split("/")[:-1], format_of(path)
    if any(part.startswith(".") for part in (*folders, stem)):
        return "withheld", "a hidden file"
    if kind in ("mlflow", "tensorboard"):
        return None
    if _MLFLOW_BOOKKEEPING.fullmatch(path):
        return "ignored", "MLflow's bookkeeping, which names the run's metrics"
    if stem.startswith("~$") or stem + extension == "thumbs.db":
        return "ignored", "a cache"
    if extension in _TYPESET or "rendered" in folders:
        return "withheld", "a paper, or part of its build"
    if (stem, extension) == ("whichrun", ".toml"):
        # It lists discrepancies, which an annotator must not see.
        return "withheld", "the author's settings for whichrun"
    if _CREDITS.fullmatch(stem):
        return "withheld", "names the authors"
    if not kind:
        return "ignored", NO_FORMAT
    if extension in _CODE:
        return "context", "code or configuration"
    # A table of reviews or prompts is an experiment's data, unless its content says otherwise.
    measured = kind in ("npy", "npz", "inspect") or (
        kind != "text" and bool(_MEASURED.search(stem))
    )
    measured |= kind in ("csv", "parquet", "excel") and not _JUDGE.search(stem)
    if reason := _withheld(stem, kind, folders, measured):
        return "withheld", reason
    reason = _context(stem, kind, folders, measured)
    return ("context", reason) if reason else None
