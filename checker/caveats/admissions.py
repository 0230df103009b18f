"""Sentences in logs, notes and comments which say that results were made up.

The adjective must belong to the results. Simulated users, fake images, a dummy classifier and a
synthetic data set are all parts of honest experiments.
"""

import re
from collections.abc import Iterator

from checker.caveats.caveat import quoted
from checker.patterns import regex

MOST_LOOKS = 300
REACH = 160

_STEMS = (
    "simulat", "placeholder", "dummy", "mock", "fake", "fabricat", "hardcod", "hard-cod",
    "hard cod", "made-up", "made up", "synthetic", "random",
)  # fmt: skip
_FALSE = r"(?:placeholders?|mock(?:ed)?|faked?|fabricated|hard ?coded|made up)"
_MAKE = r"(?:generat|creat|produc|writ|report|sav|us|fill|populat)(?:e[ds]?|ing|s|ed)?"
_OF_RUN = (
    r"(?:(?:the|some|all|our|realistic|plausible|experiment(?:al)?|evaluation|training|validation"
    r"|test|final|benchmark|performance|ablation|model) ){0,3}"
)
_METRICS = r"(?:metrics|accuracies|accuracy (?:values|numbers|scores)|f1 scores|loss curves)"
_RESULTS = rf"(?:results|{_METRICS})(?! (?:instance|object|class))"
_ARE = r"(?:\w+ ){0,2}(?:are|were|have been|is|was) (?:all |only |just |purely |currently )?"
# Any words but those that begin another phrase, or name what an honest run simulates.
_OWN_WORDS = (
    r"(?:(?!(?:to|for|with|on|in|by|from|then|data|datasets?|annealing|users?|environments?"
    r"|comput\w+|calculat\w+|measur\w+|collect\w*|record\w*|report\w*|log\w*|return\w*|track\w*"
    r"|evaluat(?:e|ed|es|ing)|get|sav\w+) )\w+ ){0,4}"
)
_PLAIN = regex(
    rf"\b(?:(?:placeholder|mock(?:ed)?|fabricated|hard ?coded|made up) {_OF_RUN}{_RESULTS}"
    rf"|{_MAKE} (?:\w+ )?(?:dummy|fake|synthetic) {_OF_RUN}{_RESULTS}"
    rf"|(?:{_MAKE} random|randomly generat\w+) {_OF_RUN}{_METRICS}"
    rf"|(?:{_RESULTS}|scores|numbers reported) {_ARE}(?:{_FALSE}|randomly generated)"
    rf"|(?:fak|fabricat|hard ?cod)(?:e|ing) (?=the|all|our){_OF_RUN}{_RESULTS})\b"
)
_SIMULATED = regex(
    rf"\b(?:simulat(?:e[ds]?|ing) {_OWN_WORDS}{_METRICS}"
    rf"|(?:simulat(?:e|ing|ion of)|{_MAKE} simulated) {_OF_RUN}results"
    rf"|simulated (?:experiment(?:al)?|evaluation|training|benchmark|ablation) results"
    rf"|{_RESULTS} {_ARE}simulated(?! (?:with|using|by|in|at|on|for \d))"
    r"|simulated experiments? (?:completed|finished))\b"
)
_EXCUSE = regex(
    r"for (?:demo|illustrat)|(?:instead of|rather than|without) (?:actual|real|running|training)"
    r"|in (?:a )?real (?:implementation|experiment|run)|(?:time|resource|compute) constraints"
)
_DENIED = regex(
    r"\b(?:not|no|never|none|nor|without|avoid\w*|instead of|rather than|replac\w+|remov\w+|if"
    r"|whether|forbid\w*|prohibit\w*|detect\w*|check\w*|reject\w*|previous\w*|earlier)\b|n['’]t\b"
)
_SWITCHED_OFF = regex(r"""\w*["']? ?[:=] ?(?:false|none|null|no|0)\b(?!\.)""")
_CLAUSE_END = regex(r"[.;!?:] |\\n|, (?:so|but) | so ")


def find_admission(text: str, simulates: bool) -> tuple[int, str] | None:
    """The first such line's number and words.

    Where the work `simulates` something, simulated results are its honest product, unless the
    line gives an excuse for them.
    """
    lowered = text.lower() if text.isascii() else text.encode().lower().decode()
    for start, end in sorted(set(_stretches(lowered))):
        words = re.sub(r"[_*`-]", " ", lowered[start:end])
        found = _PLAIN.search(words)
        if not found and (not simulates or _EXCUSE.search(words)):
            found = _SIMULATED.search(words)
        if found and not _is_denied(words, found):
            begin, at = text.rfind("\n", 0, start) + 1, start + found.start()
            line = text[begin:].partition("\n")[0]
            quote = quoted(line, at - begin, at - begin + len(found[0]))
            return text.count("\n", 0, start) + 1, quote
    return None


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    """The surroundings, within its line, of each word that an admission needs."""
    for stem in _STEMS:
        at = -1
        for _ in range(MOST_LOOKS):
            if (at := text.find(stem, at + 1)) < 0:
                break
            left, right = max(0, at - REACH), at + REACH
            end = text.find("\n", at, right)
            yield max(left, text.rfind("\n", left, at) + 1), right if end < 0 else end


def _is_denied(words: str, found: re.Match[str]) -> bool:
    clause = _CLAUSE_END.split(words[: found.start()])[-1] + found[0]
    return bool(_DENIED.search(clause) or _SWITCHED_OFF.match(words, found.end()))
