"""The published checker as its rules describe it, faults included.

Its results file gives no contexts, so this is the only way to learn why a verdict differs from
whichrun's. `benchmarks.reference` reports how closely it reproduces that file. The caps on file
size are left out, as the corpus reaches none of them.
"""

import csv
import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from checker.scoring.tokens import tokens

NUMBER = re.compile(
    r"(?<![A-Za-z0-9_.\\])([-−]?\d+(?:\.\d+)?)"
    r"(?:[eE]([+-]?\d+)|\s*(?:\\times|×|x)\s*10\^\{?([-−]?\d+)\}?)?(\s*\\?%)?"
)
DEFINITION = re.compile(
    r"\\(?:(?:new|renew|provide)command\*?\{?|def)\\([A-Za-z@]+)\}?(?:\[\d\])?\{([^{}]*)\}"
)
DROPPED = re.compile(
    r"\\(?:cite[a-z]*|ref|eqref|label|includegraphics|[vh]space|setlength|usepackage|documentclass"
    r"|bibliographystyle|bibliography|url|href|cline|cmidrule|addplot|geometry|resizebox|scalebox"
    r"|definecolor|columnwidth)(?:\[[^\]]*\])?(?:\{[^{}]*\})?"
)
CAPTION = re.compile(r"\\caption\{(.*?)\}", re.S)
TABULAR = r"\\begin\{tabular[x*]?\}((?:\{[^}]*\})*)(.*?)\\end\{tabular[x*]?\}"
RESULT_SUFFIXES = {".json", ".jsonl", ".csv", ".tsv", ".log", ".out", ".txt"}


@dataclass(frozen=True)
class Claim:
    text: str
    value: float
    decimals: int
    percent: bool
    kind: str
    context: str


@dataclass(frozen=True)
class Entry:
    value: float
    file: str
    context: str
    bulk: bool


def read_claims(folder: Path) -> list[Claim]:
    text, claims = _body(folder), []

    def take_tables(match: re.Match[str]) -> str:
        captions = " ".join(CAPTION.findall(match[0]))
        for options, body in re.findall(TABULAR, match[0], re.S):
            claims.extend(_cells(body, captions) if options else ())
        return " "

    text = re.sub(_float("figure"), lambda m: " ".join(CAPTION.findall(m[0])), text, flags=re.S)
    for pattern in (_float("table"), TABULAR):
        text = re.sub(pattern, take_tables, text, flags=re.S)
    for sentence in re.split(r"(?<=[.!?]) (?=[A-Z\\])", re.sub(r"\s+", " ", text)):
        for number in NUMBER.finditer(sentence):
            around = sentence[max(0, number.start() - 160) : number.end() + 160]
            claims.extend(_claim(number, "prose", around))
    return claims


def read_entries(folder: Path) -> list[Entry]:
    entries = []
    for path in sorted(folder.rglob("*")):
        if path.suffix.lower() in RESULT_SUFFIXES and path.is_file():
            file = path.relative_to(folder).as_posix()
            found = _numbers_in(path.suffix.lower(), _text(path))
            entries += [Entry(value, file, context, bulk) for value, context, bulk in found]
    return entries


class Evidence:
    """Scores claims at the strict point. `percent_keys` is a rule that the paper does not state."""

    def __init__(self, entries: Sequence[Entry], percent_keys: bool = True) -> None:
        self.entries = [entry for entry in entries if entry.value and not entry.bulk]
        self.values = np.array([entry.value for entry in self.entries])
        texts = (f"{entry.context} {entry.file}".lower() for entry in self.entries)
        marked = [percent_keys and bool(re.search("percent|pct|%", text)) for text in texts]
        self.in_percent = np.array(marked, bool)

    def judge(self, claim: Claim) -> tuple[str, float, float]:
        """The verdict, S and p."""
        if (score := self._best(claim, claim.value)) is None:
            return "untraced", 0.0, 1.0
        moved = (claim.value + k * 10.0**-claim.decimals for k in range(-10, 11, 2) if k)
        decoys = [self._best(claim, value) or 0.0 for value in moved if value * claim.value > 0]
        p = (1 + sum(decoy >= score - 1e-12 for decoy in decoys)) / (1 + len(decoys))
        return "certified" if score >= 0.12 and p <= 0.1 else "unattributed", score, p

    def _best(self, claim: Claim, value: float) -> float | None:
        half = 0.5 * 10.0**-claim.decimals * (1 + 1e-9)
        scale = 100.0 if claim.percent else np.where(self.in_percent, 0.01, 1.0)
        near = (abs(self.values - value) <= half) | (abs(self.values * scale - value) <= half)
        own, scores = tokens(claim.context), []
        for entry in (self.entries[at] for at in np.flatnonzero(near)):
            other = tokens(entry.context) | tokens(entry.file)
            scores.append(len(own & other) / math.sqrt(len(own | other) * len(own) or 1))
        return max(scores, default=None)


def _text(path: Path) -> str:
    return path.read_bytes().decode(errors="ignore")


def _float(name: str) -> str:
    return rf"\\begin\{{{name}\*?\}}.*?\\end\{{{name}\*?\}}"


def _body(folder: Path) -> str:
    sources = {p: re.sub(r"(?<!\\)%.*", "", _text(p)) for p in sorted(folder.rglob("*.tex"))}
    whole = [path for path in sources if "\\begin{document}" in _text(path)]
    named = [path for path in whole if path.stem in ("report", "main", "paper")]

    def with_inputs(path: Path) -> str:
        def included(match: re.Match[str]) -> str:
            names = (path.parent / name for name in (match[1], f"{match[1]}.tex"))
            return next((f"\n{with_inputs(name)}\n" for name in names if name in sources), "")

        return re.sub(r"\\(?:input|include)\{([^}]*)\}", included, sources[path])

    text = DEFINITION.sub("", with_inputs(max(named or whole, key=lambda p: p.stat().st_size)))
    defined = dict(DEFINITION.findall("\n".join(sources.values())))
    macros = {n: body for n, body in defined.items() if re.search(r"\d", body) and len(body) < 80}
    for _ in range(3):
        text = re.sub(r"\\([A-Za-z@]+)(?:\{\})?", lambda m: macros.get(m[1], m[0]), text)
    text = text.split("\\begin{document}", 1)[-1]
    text = re.split(r"\\end\{document\}|\\bibliography\{|\\begin\{thebibliography\}", text)[0]
    return DROPPED.sub(" ", text)


def _cells(body: str, captions: str) -> Iterator[Claim]:
    header: list[str] | None = None
    for line in body.split("\\\\"):
        if not (line := re.sub(r"\\(toprule|midrule|bottomrule|hline)", "", line).strip()):
            continue
        cells = [cell.strip() for cell in line.split("&")]
        firsts = filter(None, map(NUMBER.search, cells[1:]))
        if header is None and not any("." in number[1] for number in firsts):
            header = cells
            continue
        for column, cell in enumerate(cells):
            above = "".join((header or [])[column : column + 1])
            for number in NUMBER.finditer(cell):
                yield from _claim(number, "table", f"{cells[0]} | {above} | {captions}"[:400])


def _value(number: re.Match[str]) -> float:
    return float(f"{number[1]}e{number[2] or number[3] or 0}".replace("−", "-"))


def _claim(number: re.Match[str], kind: str, context: str) -> Iterator[Claim]:
    text, exponent = number[1].replace("−", "-"), number[2] or number[3]
    digits = text.lstrip("-0.").replace(".", "")
    if len(digits) > 1 and ("." in text or exponent or number[4]):
        decimals = len(text.partition(".")[2]) - int((exponent or "0").replace("−", "-"))
        yield Claim(text, _value(number), decimals, bool(number[4]), kind, context)


def _numbers_in(suffix: str, text: str) -> Iterator[tuple[float, str, bool]]:
    if suffix == ".json":
        yield from _leaves(json.loads(text), "", False)
    elif suffix in (".csv", ".tsv"):
        header, *rows = csv.reader(text.splitlines(), delimiter="," if suffix == ".csv" else "\t")
        for row in ([cell.strip() for cell in row] for row in rows):
            label = " ".join(cell for cell in row if cell and not NUMBER.fullmatch(cell))[:120]
            for name, number in zip(header, map(NUMBER.fullmatch, row), strict=False):
                yield from [(_value(number), f"{name} {label}", len(rows) > 200)] if number else ()
    elif not re.match(r"\s*This is (pdf|Xe|Lua|e-)?TeX", text):
        for line in text.splitlines():
            numbers = list(NUMBER.finditer(line[:2000]))
            yield from ((_value(n), line.strip()[:300], len(numbers) > 10) for n in numbers)


def _leaves(value: object, keys: str, bulk: bool) -> Iterator[tuple[float, str, bool]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, f"{keys} {key}", bulk)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item, keys, bulk or len(value) > 20)
    elif isinstance(value, str):
        yield from ((_value(number), keys, bulk) for number in NUMBER.finditer(value[:2000]))
    elif type(value) in (int, float) and math.isfinite(value):
        yield float(value), keys, bulk
