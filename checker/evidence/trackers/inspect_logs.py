"""The scores in the logs of Inspect, as .json or .eval. The samples are a model's words."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.fields import Fields
from checker.evidence.formats.trees.json_syntax import parse_json
from checker.evidence.limits import MIB, UnreadableError
from checker.evidence.streams import Span, read_head
from checker.evidence.trackers.runs import TrackedRun, parameter_fields, run_batches
from checker.patterns import regex

_SAMPLES = regex(rb',\s*"samples":\s*\[\s*\{')
_SPREADS = regex(r"(?:bootstrap_)?(?:stderr|std|var)")


def _too_large() -> UnreadableError:
    return UnreadableError(
        f"its header is larger than {limits.HEADER_BYTES // MIB} MiB; export its scores as CSV"
    )


def _zipped_header(path: Path) -> bytes:
    if sys.version_info >= (3, 14):
        import zipfile

        from compression.zstd import ZstdError
    else:
        from backports.zstd import ZstdError, zipfile

    try:
        with zipfile.ZipFile(path) as archive:
            if "header.json" not in archive.namelist():
                raise UnreadableError("the evaluation did not finish, so the log has no scores")
            with archive.open("header.json") as member:
                header: bytes = member.read(limits.HEADER_BYTES + 1)
    except (zipfile.BadZipFile, ZstdError) as error:
        raise UnreadableError(f"it is cut off, or is no log of Inspect ({error})") from error
    if len(header) > limits.HEADER_BYTES:
        raise _too_large()
    return header


def _plain_header(path: Path) -> bytes:
    """The scores come before the samples, which may take gigabytes."""
    head = read_head(path, limits.HEADER_BYTES + 1)
    if samples := _SAMPLES.search(head, max(head.find(b'"stats":'), 0)):
        return head[: samples.start()] + b"}"
    if len(head) > limits.HEADER_BYTES:
        raise _too_large()
    return head


def _texts(node: Any) -> dict[str, str]:
    plain = (str, int, float, bool)
    return {name: str(value) for name, value in (node or {}).items() if type(value) in plain}


def _runs(log: dict[str, Any]) -> Iterator[TrackedRun]:
    about, results = log["eval"], log["results"]
    settings = _texts(about.get("task_args")) | _texts(about.get("model_generate_config"))
    fields: Fields = (("task", str(about["task"])), ("model", str(about["model"])))
    fields += parameter_fields(settings, frozenset())
    scores = results.get("scores", [])
    for place, score in enumerate(scores):
        # These say which score it is only where there are several.
        names = [n for n in ("name", "reducer") if len({other.get(n) for other in scores}) > 1]
        own = tuple((n.replace("name", "scorer"), str(score[n])) for n in names if score.get(n))
        run = TrackedRun(("results", "scores", place), fields + own)
        measured = [name for name in score["metrics"] if not _SPREADS.fullmatch(name)]
        for name, metric in score["metrics"].items():
            if type(metric.get("value")) in (int, float):
                is_spread = name not in measured and len(measured) == 1
                run.log(f"{measured[0]}_{name}" if is_spread else name, metric["value"])
        yield run
    counts = TrackedRun(("results",), fields, settings)
    for name in ("total_samples", "completed_samples"):
        if name in results:
            counts.log(name, results[name])
    yield counts


def read_inspect_log(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    header = _zipped_header(path) if path.suffix.lower() == ".eval" else _plain_header(path)
    try:
        log, whole = parse_json(header)
        if not whole and "stats" not in log:
            raise UnreadableError("it is cut off before the end of its scores")
        if not log.get("results"):
            raise UnreadableError(f"the evaluation has no scores; its status is {log['status']!r}")
        if log["status"] != "success":
            warn(f"the status of this evaluation is {log['status']!r}, so its scores are partial")
        runs = list(_runs(log))
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise UnreadableError(f"it is no log of Inspect ({error!r})") from error
    return run_batches(file, runs)
