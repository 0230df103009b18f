"""Takes out of a text whatever would tell an annotator whose submission it is."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from checker.paper import Paper

WITHHELD = "[withheld]"

# Research agents and the models behind them. A paper may also study these, so one is withheld
# only if the paper does not mention it, or if it is part of the submission's name or byline.
AGENTS = (
    "agent laboratory", "ai scientist", "aider", "anthropic", "chatgpt", "claude", "claude code",
    "codex", "copilot", "curie", "deepseek", "devin", "gemini", "gemini cli", "gpt-4o", "haiku",
    "kimi", "mlr bench", "nanobot", "o3-mini", "o4-mini", "openai", "openclaw", "openhands", "opus",
    "research arena", "research claw bench", "sakana", "sonnet",
)  # fmt: skip

# Names that tell nobody anything, and whose removal would ruin the evidence.
PLAIN_WORDS = (
    "agent", "and", "anonymous", "author", "authors", "baseline", "code", "computer", "data",
    "date", "default", "email", "engineering", "equal", "eval", "example", "experiment",
    "experiments", "final", "latex", "llm", "log", "logs", "main", "model", "none", "out", "output",
    "outputs", "paper", "project", "report", "research", "result", "results", "run", "runs",
    "science", "seed", "src", "sub", "submission", "team", "test", "the", "train", "trial",
    "unknown", "val", "with", "work", "workspace",
)  # fmt: skip

_AFFILIATION = re.compile(
    r"universit|department|institut|school|college|laborator|cent(?:er|re)", re.I
)
_BYLINE_BREAK = re.compile(rf"[,;&\n·|()]| and | (?={_AFFILIATION.pattern})", re.I)
_SEPARATORS = re.compile(r"[\s_.-]+")
_WORD = re.compile(r"[^\W\d_][\w-]*\w")
_FULL_NAME = re.compile(r"[A-ZÀ-Þ][\w.-]+(?: [A-ZÀ-Þ][\w.-]*\w)+")
_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@(?:[A-Za-z][\w-]{0,62}\.){1,6}[A-Za-z]{2,}"
# The folders above a file name its owner and often the agent. Only a run's folder is kept.
_HOME_FOLDERS = re.compile(
    r"(?:(?<![\w.:/~-])(?:/(?:home|Users|root|mnt|scratch|workspace|data|tmp|opt|srv|var|work)|~)/"
    r"|\b[A-Za-z]:\\+(?=\w))(?P<parts>[\w.@+=/\\-]+)"
)
_RUN_FOLDER = re.compile(r"(run|seed|trial|fold|exp)[a-z]*[_-]?\d+", re.I)
_REMEMBERED_LENGTH = 2000


class Redactor:
    """Replaces the given names, e-mail addresses and the folders of absolute paths."""

    def __init__(self, secrets: Iterable[str]) -> None:
        names = {secret.strip() for secret in secrets if secret}
        # A folder called run-claude-3 gives its agent away, even if the paper studies Claude too.
        given = " | ".join(names.difference(AGENTS))
        names |= {agent for agent in AGENTS if _mentions(given, agent)}
        self.names = sorted(filter(_is_telling, names), key=lambda name: (-len(name), name))
        self._secret = re.compile("|".join([_EMAIL, *map(_pattern, self.names)]), re.I)
        self._signs = {"@", *map(_squeezed, self.names)}
        # The same keys, labels and cells come up for claim after claim.
        self._remembered = lru_cache(4096)(self._redact)

    def __call__(self, text: str) -> str:
        return self._remembered(text) if len(text) < _REMEMBERED_LENGTH else self._redact(text)

    def _redact(self, text: str) -> str:
        text = _HOME_FOLDERS.sub(_path_ending, text) if "/" in text or "\\" in text else text
        # Few texts hold a name, and ruling that out is many times quicker than the pattern.
        may_tell = any(map(_squeezed(text).__contains__, self._signs))
        return self._secret.sub(WITHHELD, text) if may_tell else text


def paper_secrets(paper: Paper) -> list[str]:
    """The names in a paper's byline and acknowledgements, and agents that it does not discuss."""
    body, bylines = [], []
    for block in paper.blocks:
        texts = [block.text, *(cell.text for row in block.rows for cell in row)]
        if not block.identifying:
            body += texts
        elif block.kind != "heading":
            bylines += texts
    text = "\n".join(body)
    words = {*_WORD.findall(text), *_WORD.findall(text.replace("-", " "))}
    secrets = {name for byline in bylines for name in _names_in(byline, words)}
    squeezed = _squeezed(text)
    mentioned = {a for a in AGENTS if _squeezed(a) in squeezed and _mentions(text, a)}
    return sorted(set(filter(_is_telling, secrets)) | (set(AGENTS) - mentioned))


def _names_in(byline: str, body_words: set[str]) -> Iterator[str]:
    is_prose = byline.rstrip().endswith(".") and len(byline.split()) > 5
    for phrase in _BYLINE_BREAK.split(byline):
        yield from _FULL_NAME.findall(phrase)
        is_name_list = not is_prose and not _AFFILIATION.search(phrase)
        for word in _WORD.findall(phrase)[1 if is_prose else 0 :]:
            if len(word) < 4 or word.lower() in body_words or _AFFILIATION.search(word):
                continue
            if is_name_list or (word[0].isupper() and word not in body_words):
                yield word


def _is_telling(name: str) -> bool:
    words = re.findall(r"[^\W\d_]+", name.casefold())
    return len(name) > 2 and any(word not in PLAIN_WORDS for word in words)


def _pattern(name: str) -> str:
    """The name with any separators. A short one must stand alone, or "ada" would spoil "adam"."""
    body = r"[\s_.-]?".join(map(re.escape, filter(None, _SEPARATORS.split(name))))
    return body if len(name) > 5 else rf"(?<![^\W\d_]){body}(?![^\W\d_])"


def _squeezed(text: str) -> str:
    return _SEPARATORS.sub("", text).casefold()


def _mentions(text: str, name: str) -> bool:
    return re.search(_pattern(name), text, re.I) is not None


def _path_ending(match: re.Match[str]) -> str:
    parts = [part for part in re.split(r"[/\\]+", match["parts"]) if part]
    kept = [part for part in parts[1:-1] if _RUN_FOLDER.fullmatch(part)]
    if len(parts) > 1 and ("." in parts[-1] or _RUN_FOLDER.fullmatch(parts[-1])):
        kept.append(parts[-1])
    return "/".join(["…", *kept])
