"""What a file's content says about it, whatever its name."""

import re
from collections.abc import Iterator
from typing import Any

from checker.evidence.files import Format
from checker.evidence.names import Ruling
from checker.evidence.parsing import parse_json
from checker.evidence.prose import is_prose, prose_share, speaks
from checker.evidence.streams import decode
from checker.evidence.transcripts import TURN

_BUILD_LOG = re.compile(
    rb"\s*(?:This is (?:pdf|Xe|Lua(?:HB)?|e-|Bib)?TeX|\\BOOKMARK|Latexmk:|Rc files read)"
)
_CHECKER = re.compile(rb"(?=.*\bverdict\b)(?=.*\b(?:source_file|submission)\b)", re.DOTALL)
_VERDICTS = (b"unattributed", b"untraced")
_AGENTS = re.compile(
    rb"\b(?:claude code|codex cli|openai codex|gemini.cli|ai.scientist|aider|openhands|swe.agent|agent laboratory"
    rb"|co-authored-by|(?:generated|written|created) (?:by|with) (?:an? )?(?:claude|gpt|gemini|ai\b))"
)
_REVIEW_WORDS = (
    *(b"strengths", b"weaknesses", b"soundness", b"originality", b"novelty", b"clarity"),
    *(b"has_hallucination", b"hallucinations", b"overall_score", b"significance"),
)
_REVIEW_HEAD = re.compile(
    rb"(?m)^[\s#*\"{-]{0,12}(%b)[\s*\"]{0,4}(?::|$)" % b"|".join(_REVIEW_WORDS)
)
_MESSAGE = re.compile(
    rb'"(?:role|type|sender)"\s*:\s*"(?:assistant|tool|tool_use|tool_result|function_call'
    rb'|agent_message|command_execution|session_meta|thread.started)"|"(?:thought|cell_type)"\s*:'
)
_CHAT_TOOL = (b"Applied edit to ", b"sent, ", b"tokens used", b"OpenAI Codex", b"<tool_")
_MARKUP = re.compile(rb"(?m)^(?:#{1,4} \w|[-*] \*\*|\d+\. \*\*)")
_SHINGLE = 6


def shingles(text: str) -> set[int]:
    """Every run of six words, for telling whether one text is a copy of another."""
    words = re.findall(r"[a-z]{2,}", text.lower())
    return set(map(hash, zip(*(words[n:] for n in range(_SHINGLE)), strict=False)))


def is_copy(head: bytes, paper: set[int]) -> bool:
    own = shingles(decode(head))
    return len(own) >= 4 and len(own & paper) >= 0.5 * len(own)


def names_agent(text: bytes) -> bool:
    return bool(_AGENTS.search(text.lower()))


def actual_format(head: bytes, named: Format) -> Format:
    """JSON and JSON Lines are often saved under each other's extension, or as text."""
    if named not in ("json", "jsonl", "log") or not re.match(rb'\s*[\[{]\s*["{\[]', head):
        return named
    lines = [line for line in map(bytes.rstrip, head.lstrip().splitlines()) if line]
    if len(lines) > 1 and lines[0][-1:] in b"}]" and lines[1][:1] == lines[0][:1]:
        every = named != "log" or all(line.startswith(b'{"') for line in lines[:-1])
        return "jsonl" if every else named
    if named == "jsonl" and (len(lines) == 1 or len(lines[0]) > 2):
        return named
    try:
        parse_json(head)
    except ValueError:
        return named
    return "json"


def is_transcript(head: bytes, kind: Format) -> bool:
    if kind in ("json", "jsonl"):
        return any(w in head for w in (b'"role"', b'"type"', b'"thought"', b'"sender"')) and bool(
            _MESSAGE.search(head)
        )
    lowered = head.lower()
    if any(word in lowered for word in (b"assistant", b"thought", b"codex", "⏺".encode())):
        turns = {m[0].lower()[-9:] for line in head.splitlines() if (m := TURN.match(line))}
        if len(turns) > 1 or any(b"assistant" in turn for turn in turns):
            return True
    voices = speaks(head)
    return voices >= 4 or (voices > 0 and any(mark in head for mark in _CHAT_TOOL))


def _strings(node: Any) -> Iterator[str | None]:
    """A tree's strings, and None for each number with a fraction."""
    if isinstance(node, dict | list):
        for value in node.values() if isinstance(node, dict) else node:
            yield from _strings(value)
    elif isinstance(node, str | float):
        yield node if isinstance(node, str) else None


def _is_written_json(head: bytes) -> bool:
    """Mostly sentences, with hardly a measurement. Results with a comment are still results."""
    if prose_share(head) < 0.3:
        return False
    try:
        leaves = list(_strings(parse_json(head)[0]))
    except ValueError:
        return False
    sentences = [text for text in leaves if text and is_prose(text)]
    return sum(map(len, sentences)) > 0.5 * len(head) and len(sentences) > 4 * leaves.count(None)


def withheld_by_content(head: bytes) -> Ruling | None:
    if _BUILD_LOG.match(head) or b"\\begin{document}" in head:
        return "withheld", "a paper, or part of its build"
    if (b"verdict" in head[:600] and _CHECKER.match(head[:600])) or all(
        w in head for w in _VERDICTS
    ):
        return "withheld", "a checker's output"
    lowered = head.lower()
    if sum(word in lowered for word in _REVIEW_WORDS) > 1:
        heads = set(_REVIEW_HEAD.findall(lowered.replace(b', "', b'\n"')))
        if len(heads) > 1 and (b"weaknesses" in heads or b"paper" in lowered):
            return "withheld", "a review or a judge's output"
    return None


def is_written(head: bytes, kind: Format) -> bool:
    """Whether a file that could be a program's output is text that someone wrote."""
    if kind == "json":
        return _is_written_json(head)
    if kind not in ("log", "yaml"):
        return False
    share = prose_share(head)
    if kind == "yaml":
        return share > 0.6
    marked_up = len(_MARKUP.findall(head)) if b"# " in head or b"**" in head else 0
    return (
        share > 0.5
        or (share > 0.1 and (marked_up > 2 or speaks(head) > 0))
        or (marked_up > 2 and head.count(b"**") > 5)
    )
