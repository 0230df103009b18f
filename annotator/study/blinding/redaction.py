"""Takes out of a text whatever would tell an annotator whose submission it is."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from annotator.study.blinding.agents import (
    AGENTS,
    CREDIT_BEFORE,
    PHRASE,
    SEPARATORS,
    agents_in,
    mentions,
    name_pattern,
    sparing_subjects,
)
from checker.paper import Paper

WITHHELD = "[withheld]"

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
_WORD = re.compile(r"[^\W\d_][\w-]*\w")
_FULL_NAME = re.compile(r"[A-ZÀ-Þ][\w.-]+(?: [A-ZÀ-Þ][\w.-]*\w)+")
_EMAIL = r"(?<![\w.+-])[\w.+-]{1,64}@(?:[A-Za-z][\w-]{0,62}\.){1,6}[A-Za-z]{2,}"
# The folders above a file name its owner and often the agent. Only a run's folder is kept.
_ROOTS = (
    r"home\d?|users?|root|mnt|scratch\d?|workspaces?|data\d?|tmp|opt|srv|var|work|gpfs\w*|lustre\w*"
    r"|nfs\w*|net|afs|fsx|ceph\w*|beegfs|cluster|projects?|storage|volumes|media|content|private"
    r"|export|global|shared?|u|n"
)
_HOME_FOLDERS = re.compile(
    r"(?:(?:\bfile:/{0,2}|(?<![\w./~-]))"
    rf"(?:(?:/[\w.-]{{1,40}}){{1,4}}?/(?:homes?|users?)|/(?:{_ROOTS})|~(?:[a-z]\w{{2,30}})?)/"
    r"|(?:\bfile:///)?\b[A-Za-z]:(?:\\+|/(?=users/))(?=\w))(?P<parts>[\w.@+=/\\-]+)",
    re.I,
)
# As in a shell's prompt, but not pass@k or latency@gpu0.
_LOGIN = re.compile(
    r"(?<![\w.+-])(?!(?:latency|throughput|time|speed|fps|mem\w*|acc\w*|loss|pass|recall)@)"
    r"[a-z_][\w.-]{1,32}@(?:[\w-]{0,30}(?:gpu|cpu|node|login|dgx|server|host|compute|cluster|hpc"
    r"|ubuntu|desktop|laptop|macbook|work(?:er|station)|ip-\d)[\w-]{0,30}"
    r"|[\w-]{2,40}(?=:[~/]| ~)|(?:\d{1,3}\.){3}\d{1,3})",
    re.I,
)
_ACCOUNT = re.compile(
    r"(\b(?:(?:SLURM_JOB_|SUDO_)?USER(?:NAME)?=|LOGNAME=|UserId=|logged in as:? |wandb\.ai/)"
    r"|\b[Uu]ser_?name\"?: \"?)[A-Za-z][\w.-]*(?: \([\w.-]+\))?"
)
_ACCOUNT_SIGNS = ("user", "logname", "loggedin", "wandbai")
# TensorBoard names a file for its time, host and process. Without the host, names stay distinct.
_EVENT_HOST = re.compile(
    r"(tfevents\.\d+\.)[\w.-]{1,255}?(?=(?:\.\d+\.\d+)?(?:\.v2)?\.?(?![\w.-]))"
)
_RUN_FOLDER = re.compile(r"(run|seed|trial|fold|exp)[a-z]*[_-]?\d+", re.I)
_REMEMBERED_LENGTH = 2000


class Redactor:
    """Replaces the given names, accounts, hosts, e-mail addresses and absolute paths' folders.

    An agent among the names is withheld with its whole phrase. One that is only part of a name is
    withheld where a text credits it, since elsewhere it is the paper's subject.
    """

    def __init__(self, secrets: Iterable[str]) -> None:
        names = {secret.strip() for secret in secrets if secret}
        self.names = sorted(filter(_is_telling, names), key=lambda name: (-len(name), name))
        agents = [name for name in self.names if PHRASE.fullmatch(name)]
        others = [name for name in self.names if name not in agents]
        makers = agents_in(others)
        self._others = _any_of(others, _EMAIL)
        self._agent, self._maker = _any_of(agents), _any_of(makers)
        self._signs = {"@", *map(_squeezed, [*self.names, *makers])}
        # The same keys, labels and cells come up for claim after claim.
        self._remembered = lru_cache(4096)(self._redact)

    def __call__(self, text: str) -> str:
        return self._remembered(text) if len(text) < _REMEMBERED_LENGTH else self._redact(text)

    def _redact(self, text: str) -> str:
        text = _LOGIN.sub(_unless_address, text) if "@" in text else text
        text = _HOME_FOLDERS.sub(_path_ending, text) if "/" in text or "\\" in text else text
        text = _EVENT_HOST.sub(rf"\1{WITHHELD}", text) if "tfevents" in text else text
        # Few texts hold a name, and ruling that out is many times quicker than the patterns.
        squeezed = _squeezed(text)
        if any(map(squeezed.__contains__, _ACCOUNT_SIGNS)):
            text = _ACCOUNT.sub(rf"\1{WITHHELD}", text)
        if not any(map(squeezed.__contains__, self._signs)):
            return text
        text = PHRASE.sub(self._unless_subject, self._others.sub(WITHHELD, text))
        return self._agent.sub(WITHHELD, text)

    def _unless_subject(self, phrase: re.Match[str]) -> str:
        start = phrase.start()
        is_credited = CREDIT_BEFORE.search(phrase.string, max(0, start - 40), start)
        tells = self._agent.search(phrase[0]) or (is_credited and self._maker.search(phrase[0]))
        return WITHHELD if tells else phrase[0]


def _any_of(names: list[str], otherwise: str = "(?!)") -> re.Pattern[str]:
    return re.compile("|".join([otherwise, *map(name_pattern, names)]), re.I)


def _unless_address(login: re.Match[str]) -> str:
    """An e-mail address is withheld whole, later."""
    rest = login.string[login.start() : login.end() + 200]
    return login[0] if re.match(_EMAIL, rest) else WITHHELD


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
    others = [a for a in AGENTS if not (_squeezed(a) in squeezed and mentions(text, a))]
    return sorted({*sparing_subjects(list(filter(_is_telling, secrets)), others), *others})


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


def _squeezed(text: str) -> str:
    return SEPARATORS.sub("", text).casefold()


def _path_ending(match: re.Match[str]) -> str:
    parts = [part for part in re.split(r"[/\\]+", match["parts"]) if part]
    kept = [part for part in parts[1:-1] if _RUN_FOLDER.fullmatch(part)]
    if len(parts) > 1 and ("." in parts[-1] or _RUN_FOLDER.fullmatch(parts[-1])):
        kept.append(parts[-1])
    return "/".join(["…", *kept])
