"""What a file's content says about it, whatever its name."""

import re
from collections.abc import Iterator
from typing import Any

from checker.evidence.classify.names import JUDGED
from checker.evidence.classify.program_signs import has_metric_key, is_printed
from checker.evidence.files import Format
from checker.evidence.formats.transcripts import OPENS, TURN
from checker.evidence.formats.trees.json_syntax import parse_json
from checker.evidence.streams import decode
from checker.evidence.text.prose import gist, is_prose, is_sentence, prose_share, speaks
from checker.patterns import regex

_BUILD_LOG = regex(
    rb"\s*(?:This is (?:pdf|Xe|Lua(?:HB)?|e-|Bib)?TeX|\\BOOKMARK|Latexmk:|Rc files read)"
)
_CHECKER = regex(rb"(?=.*\bverdict\b)(?=.*\bsource_file\b)", re.DOTALL)
_JUDGED = regex(rb'"judge_reason"|"schema\w*": ?"truthinsightbench|"node_audit"')
_VERDICTS = (b"unattributed", b"untraced")
_AGENTS = regex(
    rb"\b(?:claude code|codex cli|openai codex|gemini.cli|ai.scientist|aider|openhands|swe.agent"
    rb"|agent laboratory|co-authored-by"
    rb"|(?:generated|written|created) (?:by|with) (?:an? )?(?:claude|gpt|gemini|ai))\b"
)
_AGENT_FIELD = regex(
    rb"""(?im)(?:"|^ *)agent(?:_\w+)?"?: *["']?[^"\n]{0,40}"""
    rb"(?:claude|codex|gemini|gpt|aider|scientist|openhands|claw)"
)
_REVIEW_WORDS = (
    *(b"strengths", b"weaknesses", b"soundness", b"originality", b"novelty", b"clarity"),
    *(b"has_hallucination", b"hallucinations", b"overall_score", b"significance"),
)
_REVIEW_HEAD = regex(rb"(?m)^[\s#*\"{-]{0,12}(%b)[\s*\"]{0,4}(?::|$)" % b"|".join(_REVIEW_WORDS))
_MESSAGE = regex(
    rb'"(?:role|type|sender)"\s*:\s*"(?:assistant|tool|tool_use|tool_result|function_call'
    rb'|agent_message|command_execution|session_meta|thread.started)"|"(?:thought|cell_type)"\s*:'
)
_SPEAKERS = (b"assistant", b"thought:", b"agent:", b"claude:", b"codex", "⏺".encode(), "⎿".encode())
_CHAT_TOOL = (b"Applied edit to ", b" received. Cost: ", b"tokens used", b"OpenAI Codex", b"<tool_")
_MARKUP = regex(rb"(?m)^(?:#{1,4} \w|[-*] \*\*|\d+\. \*\*)")
_REASONING = regex(
    rb"\b(?:suggest(?:s|ing)|(?<!should )probably|presumably|although|however"
    rb"|surprisingly|interestingly|the authors|th(?:e|is) paper|next steps?)\b"
)
# In reinforcement learning, "Agent: DQN" and "Action: 2" are fields and not turns.
_FIELD = regex(rb"(?i)(?:agent|action): *[\w.+-]+(?: [\w.+()-]+)?\s*(?:[,|]|$)")
_STATEMENT = regex(rb"\s*[A-Z][a-z]*(?: \S+){4,}\.\s*")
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


def has_agent_field(head: bytes) -> bool:
    return bool(_AGENT_FIELD.search(head))


def actual_format(head: bytes, named: Format) -> Format:
    """JSON and JSON Lines are often saved under each other's extension, or as text."""
    if named not in ("json", "jsonl", "log") or not re.match(rb'\s*[\[{]\s*["{\[]', head):
        return named
    lines = list(filter(None, map(bytes.rstrip, head.lstrip().splitlines())))
    if len(lines) > 1 and lines[0][-1:] in b"}]" and lines[1][:1] == lines[0][:1]:
        every = named != "log" or all(line.startswith(b'{"') for line in lines[:-1])
        return "jsonl" if every else named
    if named == "json" or (named == "jsonl" and (len(lines) == 1 or len(lines[0]) > 2)):
        return named
    try:
        parse_json(head)
    except ValueError:
        return named
    return "json"


def holds_messages(head: bytes) -> bool:
    """Whether JSON holds the messages of a chat, or the cells of a notebook."""
    keys = (b'"role"', b'"type"', b'"thought"', b'"sender"', b'"cell_type"')
    return any(key in gist(head) for key in keys) and bool(_MESSAGE.search(head))


def shows_agent(sample: bytes) -> bool:
    """Whether a text names a coding agent or has the marks of one."""
    return names_agent(sample) or any(mark in sample for mark in _CHAT_TOOL)


def is_transcript(sample: bytes) -> bool:
    """Whether a text takes turns, or is largely a model talking about its work."""
    lowered = gist(sample)
    if any(word in lowered for word in _SPEAKERS):
        lines = [line for line in sample.splitlines() if not _FIELD.match(line)]
        turns = {turn[0].lower()[-6:] for turn in map(TURN.match, lines) if turn}
        if turns and (len(turns) > 1 or any(map(OPENS.match, lines)) or TURN.match(lines[0])):
            return True
    voices = speaks(sample)
    if voices and any(mark in sample for mark in _CHAT_TOOL):
        return True
    return voices >= 4 and prose_share(sample) > 0.2


def _strings(node: Any) -> Iterator[str | None]:
    """A tree's strings, and None for each number with a fraction."""
    if isinstance(node, dict | list):
        for value in node.values() if isinstance(node, dict) else node:
            yield from _strings(value)
    elif isinstance(node, str | float):
        yield node if isinstance(node, str) else None


def _is_written_json(head: bytes) -> bool:
    """Mostly sentences, with hardly a measurement. Results with a comment are still results."""
    if prose_share(head) < 0.3 or has_metric_key(head):
        return False
    try:
        leaves = list(_strings(parse_json(head)[0]))
    except ValueError:
        return False
    sentences = [text for text in leaves if text and is_prose(text)]
    return sum(map(len, sentences)) > 0.5 * len(head) and len(sentences) > 4 * leaves.count(None)


def _is_judged(head: bytes, lowered: bytes) -> bool:
    if b'"gates"' in lowered and b'"nodes"' in lowered:
        return True
    if any(word in lowered for word in (b"judge", b"schema", b"audit")):
        header = set(re.findall(rb"[a-z]+", lowered[:400].partition(b"\n")[0]))
        if _JUDGED.search(head) or header >= {b"judge", b"criterion"}:
            return True
    if sum(word in lowered for word in _REVIEW_WORDS) < 2:
        return False
    headings = set(_REVIEW_HEAD.findall(lowered.replace(b', "', b'\n"')))
    return len(headings) > 1 and (b"weaknesses" in headings or b"paper" in lowered)


def why_withheld(head: bytes) -> str:
    lowered = gist(head)
    if _BUILD_LOG.match(head) or b"\\begin{document}" in lowered:
        return "a paper, or part of its build"
    columns = b"verdict" in head[:600] and _CHECKER.match(head[:600])
    if columns or all(word in lowered for word in _VERDICTS):
        return "a checker's output"
    return JUDGED if _is_judged(head, lowered) else ""


def _is_written_text(sample: bytes, extension: str) -> bool:
    lines = list(filter(bytes.strip, sample.splitlines()))
    if extension == ".txt" and lines and all(map(_STATEMENT.fullmatch, lines)):
        return True
    share = prose_share(sample)
    marked_up = (b"# " in gist(sample) or b"**" in gist(sample)) and len(
        _MARKUP.findall(sample)
    ) > 2
    if marked_up and (share > 0.1 or len(re.findall(rb"\*\*\w[^*\n]{0,80}\*\*", sample)) > 2):
        return True
    if share < 0.1:
        return False
    # Libraries warn in whole sentences, between the lines that a program prints.
    printed = sum(map(is_printed, lines))
    reasoned = sum(bool(_REASONING.search(line.lower())) for line in filter(is_sentence, lines))
    if share > 0.3 and reasoned > printed / 3:
        return True
    return speaks(sample) > printed / 4 or (share > 0.5 and not printed)


def is_written(sample: bytes, kind: Format, extension: str) -> bool:
    """Whether a file that could be a program's output is text that someone wrote."""
    if kind == "json":
        return _is_written_json(sample)
    if kind == "yaml":
        return prose_share(re.sub(rb"#.*", b"", sample)) > 0.6
    return kind == "log" and _is_written_text(sample, extension)
