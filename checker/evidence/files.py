"""A file of a submission, and what part it plays."""

from dataclasses import dataclass
from typing import Literal

from checker.patterns import regex

# evidence: read for entries. context: notes and code, which people may read but which prove
# nothing. withheld: would unblind an annotator. ignored: neither read nor shown.
Role = Literal["evidence", "context", "withheld", "ignored"]
Format = Literal[
    "json", "jsonl", "csv", "log", "yaml", "npy", "npz", "transcript", "text", "",
    "parquet", "excel", "mlflow", "database", "tensorboard", "inspect",
]  # fmt: skip
# The path of a file in the format "mlflow".
MLFLOW_RUN = regex(r"(?:.*?/)??[0-9a-f]{32}/(?P<part>metrics|params)/(?P<name>.+)")


@dataclass(frozen=True, slots=True)
class SurveyedFile:
    """`path` is relative to the submission, with forward slashes; a folder's ends in one."""

    path: str
    size: int
    role: Role
    format: Format
    reason: str
