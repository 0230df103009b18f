"""Text as words and numbers, spelled alike whether it comes from a paper or a result file."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

MEAN, SPREAD, OURS, NO = "mean", "std", "ours", "no"

# A hash (kept whole), a number, the signs that end "GCN++", or a word.
_PIECE = re.compile(
    r"(?<![^\W_])(?<!\.)(?=[a-f]{0,9}\d)(?=\d{0,9}[a-f])[\da-f]{8,64}(?![^\W_])"
    r"|(?P<number>\d+(?:\.\d+)?(?:[eE]-\d{1,2}(?!\d))?)(?P<percent>\s?%)?"
    r"|(?<=[^\W_])\+{1,2}(?![^\W_]|\+)"
    r"|[wW]/[oO]\b|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-zß-öø-ÿ]+|[Α-ωϵ]|[^\W\d_A-Za-z]+"
)
# As in R² and F₁. One character for one, so that offsets stay true.
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉µ", "01234567890123456789μ")
_FILLER = frozenset(
    "a about across after all also an and any are as at be been between both but by can could did"  # noqa: SIM905
    " do does each for from had has have how however if in into is it its may more most much of on"
    " only or other over per s same should so some such than that the their them then there these"
    " they this those through to under up use used uses using versus very via vs was we were when"
    " where whereas which while who will with within would".split()
)
_SYNONYMS = {
    MEAN: "means avg average averaged averages averaging",
    SPREAD: "stds sd stdev stddev stderr stderrs sem se deviation deviations",
    OURS: "our proposed",
    "accuracy": "acc accs",
    "auc": "auroc",
    "baseline": "vanilla",
    "correlation": "corr",
    "epsilon": "eps",
    "error": "err",
    "evaluation": "eval",
    "final": "last",
    "gradient": "grad",
    "initial": "init",
    "iteration": "iter iters",
    "max": "maximum highest peak",
    "min": "minimum lowest",
    NO: "without w/o wo none non remove removing excluding ablate ablating",
    "number": "num",
    "parameter": "param params",
    "percent": "pct perc percentage",
    "perplexity": "ppl",
    "plus": "+",
    "plusplus": "++",
    "precision": "prec",
    "time": "runtime seconds secs sec duration elapsed",
    "validation": "val dev",
}
_CANONICAL = {short: word for word, others in _SYNONYMS.items() for short in others.split()}
_OF_SPREAD = ("error", "errors", "err", "dev")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|(?<!e)ed|(?<![su])s|y)$")


class Word(NamedTuple):
    """A word or number of a text. `term` is its stem, or for a number "#" and its value."""

    term: str
    raw: str
    start: int
    end: int
    percent: bool = False

    @property
    def is_number(self) -> bool:
        return self.term[0] == "#"


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    word = word.lower()
    if len(word) == 1 and not word.isascii():
        word = unicodedata.name(word, word).lower().split()[-1].replace("lamda", "lambda")
    word = _CANONICAL.get(word, word)
    if word == OURS:
        return word
    word = _ENDING.sub("", word)
    return word.removesuffix("e") if len(word) > 3 else word


def stems(text: str) -> frozenset[str]:
    """The stems of a list of words separated by spaces."""
    return frozenset(map(stem, text.split()))


def number_term(value: float) -> str:
    return f"#{value:.10g}"


@lru_cache(maxsize=1 << 15)
def split_words(text: str) -> tuple[Word, ...]:
    """Split at punctuation, changes of case and digits, and drop words that name nothing."""
    found = []
    for piece in _PIECE.finditer(text.translate(_RAISED)):
        raw, (start, end) = piece[0], piece.span()
        if piece["number"]:
            term = number_term(float(piece["number"]))
            found.append(Word(term, piece["number"], start, end, bool(piece["percent"])))
        elif raw.lower() not in _FILLER or _is_a_name(text, raw, start, end):
            after_standard = (
                found and found[-1].term in ("standard", SPREAD) and start - found[-1].end < 2
            )
            term = SPREAD if after_standard and raw.lower() in _OF_SPREAD else stem(raw)
            found.append(Word(term, raw, start, end))
    if not found and text.isalpha():
        return (Word(stem(text), text, 0, len(text)),)  # a class called "Other"
    return tuple(found)


def _is_a_name(text: str, raw: str, start: int, end: int) -> bool:
    """Whether a filler word is a name after all, as in "Model A", "model_a" and "s90"."""
    if len(raw) > 1:
        return False
    before, after = text[start - 1 : start], text[end : end + 1]
    return after.isdigit() or before in ("_", "-") or (raw == "A" and (start > 0 or not after))


@lru_cache(maxsize=1 << 16)
def name_terms(name: str) -> frozenset[str]:
    """The terms of a name. A number is bound to its word (`run#2`), and so is "no" (`!mixup`)."""
    terms, previous = set(), ""
    for word in split_words(name):
        bound = previous if word.is_number else "!" * (previous == NO)
        terms.add(bound + word.term)
        previous = "" if word.is_number else word.term
    return frozenset(terms)


@lru_cache(maxsize=1 << 16)
def name_spellings(name: str) -> frozenset[str]:
    """A name's terms, and other ways to write them: bare numbers, joined words, ^initials."""
    words = split_words(name)
    spellings = {*name_terms(name), *(word.term for word in words if word.is_number)}
    for size in (2, 3, 4):
        for start in range(len(words) - size + 1):
            part = words[start : start + size]
            if not any(word.is_number for word in part):
                spellings.add("^" + initials(part))
                spellings.add(joined(part))
    return frozenset(spellings)


def joined(words: tuple[Word, ...]) -> str:
    return stem("".join(word.raw for word in words))


def initials(words: tuple[Word, ...]) -> str:
    return "".join(word.raw[0] for word in words).lower()
