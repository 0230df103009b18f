"""Finds out what each file or folder of judgments is, and reads it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from labels.errors import InputError
from labels.io.documents import read_json
from labels.io.files import is_table, listing
from labels.io.table import Source
from labels.judges.files.grades import REASON_FILES, read_grade, read_index
from labels.judges.files.names import GRADES, RECEIPT, REPLIES
from labels.judges.files.scoring_results import STAGES, read_scoring_result
from labels.judges.files.tables import read_judge_table
from labels.judges.records import JudgmentCollector, Judgments

# They lie beside the grades, and are read with them or not needed.
COMPANIONS = {"files.json", RECEIPT, *(Path(name).name for name in REASON_FILES)}
NAMES_SHOWN = 5
EXPECTED = (
    "Give grade, consensus or scoring result files, a table with the columns submission, "
    "criterion, judge and status, or one with submission, counted and failed. A table of "
    "claims or their labels needs a column called id."
)

Reader = Callable[[Path, dict[str, Any], JudgmentCollector], None]


def read_judgments(*sources: Source) -> Judgments:
    """Read files, folders and data frames of judgments, and join them by submission."""
    collector = JudgmentCollector()
    for source in sources:
        if not isinstance(source, pd.DataFrame) and Path(source).is_dir():
            _read_folder(Path(source), collector)
        elif not _read_file(source, collector):
            name = "The data frame" if isinstance(source, pd.DataFrame) else source
            raise InputError(f"{name} holds no judgments. {EXPECTED}")
    return collector.judgments()


def _read_folder(folder: Path, into: JudgmentCollector) -> None:
    paths = list(_candidates(folder))
    unfinished = [
        f"Left out, as its grading is not finished: {path.parent}."
        for path in paths
        if path.name == REPLIES and not path.with_name(GRADES).exists()
    ]
    into.warnings += unfinished
    paths = [path for path in paths if path.name != REPLIES]
    unused = [path.relative_to(folder).as_posix() for path in paths if not _read_file(path, into)]
    if len(unused) == len(paths):
        raise InputError(f"{folder} holds no judgments. {' '.join(unfinished) or EXPECTED}")
    if unused:
        more = f" and {len(unused) - NAMES_SHOWN:,} more" if len(unused) > NAMES_SHOWN else ""
        shown = ", ".join(unused[:NAMES_SHOWN])
        into.warnings.append(f"Left out, as they hold no judgments: {shown}{more}.")


def _candidates(folder: Path) -> Iterator[Path]:
    for path in listing(folder):
        # A frozen run's workspace holds the agent's own files.
        agents_own = path.name == "workspace" and (folder / RECEIPT).exists()
        if path.name in COMPANIONS or agents_own:
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _candidates(path)
        elif is_table(path) or path.name == REPLIES:
            yield path


def _read_file(source: Source, into: JudgmentCollector) -> bool:
    if isinstance(source, pd.DataFrame) or Path(source).suffix.lower() != ".json":
        return read_judge_table(source, into)
    path = Path(source)
    content = read_json(path)
    if isinstance(content, list):
        rows = bool(content) and all(isinstance(row, dict) for row in content)
        return rows and read_judge_table(path, into)
    reader = _reader_of(content) if isinstance(content, dict) else None
    if reader is None:
        return False
    try:
        reader(path, content, into)
    except InputError:
        raise
    except (KeyError, TypeError, AttributeError, ValueError, IndexError, OverflowError) as error:
        fault = (
            f"lacks the field {error}" if isinstance(error, KeyError) else f"is damaged ({error})"
        )
        raise InputError(f"{path} {fault}. Use the file as the benchmark wrote it.") from None
    return True


def _reader_of(content: dict[str, Any]) -> Reader | None:
    if str(content.get("schema")) in STAGES:
        return read_scoring_result
    if "gates" in content:
        return read_grade
    return read_index if "leaderboard" in content else None
