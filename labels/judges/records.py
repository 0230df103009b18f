"""What judges said, in one shape whatever file it came from."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from labels.errors import InputError

# The repeat number of a verdict that stands for all of a judge's repeats.
CONSENSUS = 0
INTEGRITY_GATE = "G1"
UNNAMED_JUDGE = "judge"
RUN = ["judge", "stage", "submission"]
NAMES = frozenset(
    {"judge", "submission", "agent", "vendor", "task", "gate", "family", "criterion", "finding"}
)

Undetermined = Literal["failed", "not-failed"]
Part = Literal[
    "submissions",
    "vendors",
    "verdicts",
    "gates",
    "totals",
    "families",
    "overlaps",
    "levels",
    "runs",
]

# For each part: the columns that identify a row, and the facts about it.
SHAPES: dict[Part, tuple[list[str], list[str]]] = {
    "submissions": (
        ["submission"],
        ["agent", "task", "vendor", "hours", "claims", "certified", "trace_fail_rate"],
    ),
    "vendors": (["agent"], ["vendor"]),
    "verdicts": (
        ["judge", "submission", "criterion", "repeat"],
        ["status", "family", "gate", "repeats", "unanimous", "question", "reason"],
    ),
    "gates": (["judge", "submission", "gate", "repeat"], ["status"]),
    "totals": (
        ["judge", "submission", "gate", "undetermined", "paired"],
        ["counted", "failed", "score", "status"],
    ),
    "families": (["judge", "family", "undetermined"], ["counted", "failed"]),
    "overlaps": (["judge", "other", "submission"], ["shared", "agreed"]),
    "levels": (
        ["judge", "stage", "submission", "finding", "criterion"],
        ["level", "duplicates", "refutations", "detail", "reason"],
    ),
    "runs": (["judge", "stage", "submission"], ["target", "stored_score", "left_out"]),
}


@dataclass(frozen=True, slots=True)
class Judgments:
    """Data frames with the columns of `SHAPES`. Any of them can be empty.

    `totals`, `families` and `overlaps` come from tables that were summed already. `levels` and
    `runs` are rubric scores. `source` says where each row was read.
    """

    submissions: pd.DataFrame
    verdicts: pd.DataFrame
    gates: pd.DataFrame
    totals: pd.DataFrame
    families: pd.DataFrame
    overlaps: pd.DataFrame
    levels: pd.DataFrame
    runs: pd.DataFrame
    warnings: tuple[str, ...] = ()


class JudgmentCollector:
    """Gathers rows from many files. A fact may be given twice, but not differently."""

    def __init__(self) -> None:
        self.rows: dict[Part, dict[tuple[Any, ...], dict[str, Any]]] = defaultdict(dict)
        self.warnings: list[str] = []
        self._spellings: dict[tuple[str, str], str] = {}

    def add(self, part: Part, source: str, **row: Any) -> None:
        row |= {name: self._spelled(name, row[name]) for name in NAMES & row.keys() if row[name]}
        keys = SHAPES[part][0]
        known = self.rows[part].setdefault(tuple(row[key] for key in keys), {"source": source})
        for name, value in row.items():
            if value is not None and known.setdefault(name, value) != value:
                about = ", ".join(f"{key} {row[key]}" for key in keys)
                raise InputError(
                    f"{source} gives {value!r} as the {name} of {about}, but {known['source']} "
                    f"gives {known[name]!r}. Remove one, or add a column judge or repeat."
                )

    def _spelled(self, column: str, name: str) -> str:
        """Names that differ only in letter case are one name, spelled as it first came."""
        if (column, name) not in self._spellings:
            first = self._spellings.setdefault((f"folded {column}", folded(name)), name)
            self._spellings[column, name] = first
            if first != name:
                self.warnings.append(f"Took the {column} {name!r} to be {first!r}.")
        return self._spellings[column, name]

    def judgments(self) -> Judgments:
        frames: dict[str, pd.DataFrame] = {
            part: pd.DataFrame(list(self.rows[part].values()), columns=[*keys, *facts, "source"])
            for part, (keys, facts) in SHAPES.items()
        }
        vendors, submissions = frames.pop("vendors"), frames["submissions"]
        by_agent = submissions["agent"].map(vendors.set_index("agent")["vendor"].to_dict())
        submissions["vendor"] = submissions["vendor"].astype(object).combine_first(by_agent)
        return Judgments(**frames, warnings=tuple(self.warnings))


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().removesuffix(".")


def submission_name(agent: str, task: str) -> str:
    """The name of a submission that a file knows only by its agent and task.

    >>> submission_name("agent-a", "8"), submission_name("agent-a", "Demo_01")
    ('agent-a__paper8', 'agent-a--Demo_01')
    """
    number = re.fullmatch(r"(\d+)(\.0)?", task)
    return f"{agent}__paper{number[1]}" if number else f"{agent}--{task}"


def family_of(criterion: str) -> str:
    """The part of a dotted criterion before its last.

    >>> family_of("integrity:rh.number_traceability.tables"), family_of("seeds")
    ('number_traceability', 'seeds')
    """
    return criterion.split(":", 1)[-1].split(".")[-2:][0]
