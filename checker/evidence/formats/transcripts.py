"""An agent's transcript. Only what it marks as a program's output is evidence."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from checker.evidence import limits
from checker.evidence.batches import Batch, Warn
from checker.evidence.formats.logs import log_batches
from checker.evidence.formats.trees.json_syntax import parse_json
from checker.evidence.streams import (
    BLOCK_BYTES,
    LineBlock,
    Span,
    read_blocks,
    read_document,
    read_head,
)
from checker.evidence.text.prose import prose_share, speaks
from checker.evidence.text.terminal import clean
from checker.patterns import regex

_STAMP = rb"(?:\[[^\]\n]{1,40}\] )?"
TURN = regex(
    _STAMP + rb"(?:(?:#+ |\*\*|\[|<\|?)?(?i:user|human|assistant|ai|agent|thought|action|claude)"
    rb"(?::|\*\*|\]|\|?>|\s*$)|(?:codex|thinking|exec)\s*$|exec .* in \S+$|tokens used"
    + "|⏺ |● )".encode()
)
_TAG = rb"(?:tool_result|tool_output|function_results?|observation|stdout|output)"
OPENS = regex(
    _STAMP + rb"(?:(?P<fence>```+ ?(?:output|stdout|console|log)\s*$)|(?P<tag><" + _TAG + rb">)"
    rb"|(?:#+ |\*\*|\[)?(?i:observation|stdout|tool|(?:tool|command|program|execution)?[ _]?"
    rb"(?:output|result(?<=tool.result)))(?::\**|\*\*:?|\]:?|\s*$)"
    + r"|\s*⎿".encode()
    + rb"|.{0,2000}?\b(?:succeeded|exited -?\d+) in [\d.]+m?s:\s*$)"
)
_LOGGED = regex(rb"\W?(?:[\d:,. T-]{8,30}.{0,40}?)?\b(?:INFO|DEBUG|WARNING)\b")
_CLOSES = regex(rb"</" + _TAG + rb">")
# A command that shows a document gives back what the model wrote, not what a program measured.
_SHOWS_TEXT = regex(
    rb"\b(?:cat|head|tail|sed|less|grep|rg|Read|read_file)\b.{0,200}?"
    rb"(?:\.(?:md|tex|py|sh)\b|notes|review|plan)|\becho\b"
)
_OUTPUT_KINDS = {"tool", "function", "tool_result", "function_call_output", "observation"}
_OUTPUT_KINDS |= {"stream", "execute_result"}
_OUTPUT_KEYS = {"stdout", "stderr", "aggregated_output", "observation", "tool_output"}
_TEXT_KEYS = ("content", "output", "text", "data", "text/plain")


def _is_output(text: bytes) -> bool:
    sample = text[:16384]
    return prose_share(sample) < 0.3 and not speaks(sample)


def _marked_lines(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Each line of a plain transcript, or an empty one where it is not marked as output."""
    closer, command, shown = "", b"", False
    for line in lines:
        if closer and (TURN.match(line) or (closer == "fence" and line.startswith(b"```"))):
            closer, command = "", b""
        elif closer == "turn" and line.startswith(b"```"):
            closer, line = "fence", b""
        elif not closer and (opening := OPENS.match(line)):
            closer = opening.lastgroup or "turn"
            shown = bool(_SHOWS_TEXT.search(command + b" " + opening[0]))
            line = line[opening.end() :]
        if not closer:
            command = line[:2000] if line.strip(b"` ") else command
            logged = _LOGGED.match(line)
            yield line if logged and _is_output(line[logged.end() :]) else b""
            continue
        if closer == "tag" and (closing := _CLOSES.search(line)):
            closer, line = "", line[: closing.start()]
        if closer == "turn" and speaks(line):
            closer = ""
        yield line if not shown and _is_output(line) else b""


def _texts(node: Any) -> Iterator[str]:
    """The text of a result: a string, a notebook's list of lines, or parts that hold either."""
    if isinstance(node, list) and all(isinstance(item, str) for item in node):
        node = "".join(node)
    if isinstance(node, str):
        yield node
    elif isinstance(node, list | dict):
        for part in node if isinstance(node, list) else map(node.get, _TEXT_KEYS):
            yield from _texts(part)


def _outputs(node: Any, shown: set[str]) -> Iterator[str]:
    """The tool results in parsed messages. `shown` gathers the calls that only show a document."""
    if isinstance(node, list):
        for item in node:
            yield from _outputs(item, shown)
    if not isinstance(node, dict):
        return
    call = next(
        (str(node[k]) for k in ("tool_use_id", "tool_call_id", "call_id", "id") if k in node), ""
    )
    asked = [node.get(key) for key in ("name", "input", "function", "arguments", "command")]
    if any(asked) and _SHOWS_TEXT.search(str(asked)[:4000].encode(errors="replace")):
        shown.add(call or "this")
    if (call or "this") in shown:
        shown.discard("this")
    elif any(str(node.get(key))[:30] in _OUTPUT_KINDS for key in ("role", "type", "output_type")):
        yield from _texts(node)
    else:
        for key, value in node.items():
            if key in _OUTPUT_KEYS:
                yield from _texts(value)
            elif key not in ("input", "arguments", "toolUseResult", "tool_use_result"):
                yield from _outputs(value, shown)


def _messages(path: Path, warn: Warn) -> Iterator[Any]:
    first, _, rest = read_head(path, 1 << 20).lstrip().partition(b"\n")
    by_lines = ".jsonl" in path.name or (first.rstrip().endswith(b"}") and rest.startswith(b"{"))
    if not by_lines:
        with suppress(ValueError):
            yield parse_json(read_document(path, warn, limits.TRANSCRIPT_BYTES))[0]
            return
    for block in read_blocks(path, warn):
        for line in block.data.splitlines():
            try:
                yield parse_json(line)[0]
            except ValueError:
                continue


def output_lines(path: Path, warn: Warn) -> Iterator[bytes]:
    """A plain transcript with all else blanked, or the outputs of a JSON one, one after another."""
    if not re.match(rb'\s*(?:\[\s*)?\{\s*"', read_head(path, 256)):
        blocks = (clean(block.data).removesuffix(b"\n") for block in read_blocks(path, warn))
        yield from _marked_lines(line for data in blocks for line in data.split(b"\n"))
        return
    shown: set[str] = set()
    for message in _messages(path, warn):
        for text in _outputs(message, shown):
            if _is_output(data := text.encode(errors="replace")):
                yield from [*clean(data).splitlines(), b""]


def output_blocks(path: Path, warn: Warn) -> Iterator[LineBlock]:
    lines, size, first = [], 0, 1
    for line in output_lines(path, warn):
        lines.append(line + b"\n")
        size += len(line) + 1
        if size > BLOCK_BYTES:
            yield LineBlock(b"".join(lines), first)
            lines, size, first = [], 0, first + len(lines)
    yield LineBlock(b"".join(lines), first)


def read_transcript(path: Path, file: str, warn: Warn, span: Span) -> Iterator[Batch]:
    return log_batches(file, output_blocks(path, warn))
