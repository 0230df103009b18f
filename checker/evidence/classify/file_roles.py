"""Decides what part one file plays, from its name and a sample of its content."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from checker.evidence.classify import contents, names, program_signs
from checker.evidence.classify.unread import NOT_READ, passed_over, why_unread
from checker.evidence.files import Format, Role
from checker.evidence.formats.transcripts import output_lines
from checker.evidence.limits import UnreadableError
from checker.evidence.streams import is_packed, read_head, read_tail
from checker.patterns import regex

SAMPLE_BYTES = 1 << 13
DOCUMENT_SAMPLE_BYTES = 1 << 18
_INSPECT_LOG = regex(rb'"eval":\s*\{(?=.*"run_id":)(?=.*"task":)(?=.*"model":)', re.DOTALL)
Decision = tuple[Role, Format, str]


@dataclass(frozen=True)
class PaperFiles:
    """The files that a paper was read from, and its text, by which copies are recognised."""

    sources: tuple[str, ...] = ()
    text: str = ""
    # In a frozen run, the folder that the agent handed in, with its closing slash.
    output: str = ""

    @cached_property
    def shingles(self) -> set[int]:
        return contents.shingles(self.text)


def _head(file: Path) -> bytes:
    head = read_head(file, SAMPLE_BYTES)
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise UnreadableError("it is UTF-16; save it as UTF-8")
    # A crash or a rotation can leave runs of zero bytes in a log; binary data has them all over.
    if b"\0" in head and len(re.findall(rb"\0+", head)) > 4:
        raise UnreadableError("it is not text")
    return head


def _as_context(file: Path, paper: PaperFiles, reason: str) -> Decision:
    text = read_head(file, DOCUMENT_SAMPLE_BYTES)
    if contents.is_copy(text, paper.shingles):
        return "withheld", "text", "the paper or a copy of it"
    if contents.names_agent(text):
        return "withheld", "text", "names the agent"
    return "context", "text", reason


def _as_transcript(file: Path, path: str) -> Decision:
    if any(re.search(rb"\d", line) for line in output_lines(file, lambda _: None)):
        return "evidence", "transcript", "a transcript: only its program output is read"
    reason = "a model's words, with no program output marked"
    if names.names_results(path):
        reason = f"{NOT_READ}: {reason}; use --include if a program wrote its numbers"
    return "withheld", "transcript", reason


def _as_recorded(file: Path, path: str, kind: Format) -> Decision:
    """Raises an error for a file that is sure not to be read. Readers are imported on demand."""
    if kind == "parquet":
        from checker.evidence.formats.trees.parquet import check_installed

        check_installed()
    elif kind == "database":
        from checker.evidence.trackers.databases import check_database

        check_database(file)
    elif kind == "mlflow":
        from checker.evidence.trackers.mlflow_files import is_deleted

        if is_deleted(file, path):
            return "ignored", kind, "a run that was deleted in MLflow"
    scores = "an evaluation's log: only its scores are read"
    return "evidence", kind, scores if kind == "inspect" else "a result file"


def _is_transcript(path: str, size: int, kind: Format, samples: list[bytes]) -> bool:
    if kind in ("json", "jsonl"):
        head = samples[0]
        if not contents.holds_messages(head):
            return False
        # An experiment on chat models has messages among its results, which may come late.
        unseen = names.names_results(path) and size > SAMPLE_BYTES
        return not (unseen or program_signs.has_metric_key(head))
    return kind == "transcript" or (kind == "log" and any(map(contents.is_transcript, samples)))


def _prints_samples(kind: Format, text: bytes) -> bool:
    return kind == "log" and program_signs.prints_samples(text) and not contents.shows_agent(text)


def _rule_by_name(folder: Path, path: str) -> names.Ruling | None:
    """What a file's name says, unless the file plainly holds results."""
    named = names.rule_by_name(path)
    if named and (least := names.metrics_to_overrule(path)):
        head = read_head(folder / path, SAMPLE_BYTES)
        if program_signs.only_measures(head, least) and not contents.names_agent(head):
            return None
    if named and named[1] == names.JUDGED and names.may_study_reviews(path):
        head = read_head(folder / path, SAMPLE_BYTES)
        if program_signs.reports_experiment(head) and not contents.names_agent(head):
            return None
    return named


def _is_never_empty(path: str, kind: Format) -> bool:
    """A log may well be empty, and the readers of other formats refuse an empty file."""
    if kind == "mlflow":
        return "/metrics/" in path
    return kind in ("json", "tensorboard") or (kind != "log" and names.names_scores(path))


def recognise(folder: Path, path: str, size: int, paper: PaperFiles) -> Decision:
    role, kind, reason = _decide(folder, path, size, paper)
    if role == "evidence" and not size and _is_never_empty(path, kind):
        raise UnreadableError("it is empty")
    if role == "withheld" and names.names_scores(path) and not reason.startswith(NOT_READ):
        reason = passed_over(reason)
    return role, kind, reason


def _decide(folder: Path, path: str, size: int, paper: PaperFiles) -> Decision:
    kind, named = names.format_of(path), _rule_by_name(folder, path)
    file = folder / path
    if (
        named
        and (named[1] == names.NO_FORMAT or path.endswith(".toml"))
        and (why := why_unread(path))
    ):
        return "ignored", kind, why
    if named and named[0] != "context":
        return named[0], kind, named[1]
    if kind in names.RECORDED:
        return _as_recorded(file, path, kind)
    head = _head(file)
    if kind == "json" and _INSPECT_LOG.search(head):
        return _as_recorded(file, path, "inspect")
    if (kind != "text" or names.is_document(path)) and (why := contents.why_withheld(head)):
        return "withheld", kind, why
    if names.names_metadata(path) and contents.has_agent_field(head):
        return "withheld", kind, "names the agent"
    if named:
        return _as_context(file, paper, named[1])
    kind, samples = contents.actual_format(head, kind), [head]
    if kind == "log" and size > 2 * SAMPLE_BYTES and not is_packed(path):
        samples.append(read_tail(file, SAMPLE_BYTES // 2))
    text = b"\n".join(samples)
    if _is_transcript(path, size, kind, samples) and not _prints_samples(kind, text):
        return _as_transcript(file, path)
    written = contents.is_written(text, kind, names.split_name(path)[1])
    if written and not _prints_samples(kind, text):
        return _as_context(file, paper, "written for people")
    return "evidence", kind, "a result file"
