"""What the words of a line say about its numbers.

A template is a line with a mark in place of each number. The lines of a log share a few
templates, so each is read once.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from checker.evidence.batches import Indices
from checker.evidence.entries import Context
from checker.evidence.fields import FIELD_LENGTH, MOST_FIELDS, Fields, identifies
from checker.evidence.streams import decode
from checker.evidence.text.numbers import Found
from checker.patterns import regex

NUMBER, NOISE = "\x01", "\x02"
TEXT_LENGTH = 300
SPREAD = regex(r"±|\+/?-|\\pm")
UNIT = regex(
    r" ?%|[A-Za-zµ]{1,4}(?:/(?:s|step|it|epoch))?\b| (?:m?s|sec|seconds|min|[KMG]i?B)\b(?! ?[:=])"
)

_SERIAL_LENGTH = 5
_OTHER_LETTER, _HEX_LETTER, _DIGIT = b"xyz"
_KINDS = bytes(
    _DIGIT if c.isdigit() else _HEX_LETTER if c in b"abcdef" else _OTHER_LETTER * c.isalpha()
    for c in (bytes([n]) for n in range(256))
)
_WRAPPER = regex(
    r"\b(?:np\.|numpy\.|tf\.)?(?:float\d*|int\d*|[tT]ensor|(?:Device)?[aA]rray)\(\[*"
    r"|<tf\.Tensor: shape=\(\), dtype=\w+, numpy="
    r"|, (?:(?:device|dtype|grad_fn|requires_grad|weak_type)=[^,)]*\)?|shape=\(\))"
)
_BREAK = regex(r"[,;|│{}\[\]\x02]|\s-+\s|[:=](?=.*\w)")
_PAIR = regex(r"""([A-Za-z_]\w*)(?:=|['"]: ?(?=['"]))['"]?([A-Za-z][\w./+-]*)(?![\w(])""")
_EDGES = " \t:='\"()[]{}<>~≈*#/-+.,;|│%\x02"
_LOGGER = regex(r"^(?:INFO|DEBUG|WARNING|WARN|root|__main__|T|Z)\b\s*")
_LETTER = regex(r"[^\W\d]")
_COUNTER = regex(r"(?i)\b(?:epoch|step|iter|iteration|episode|round|batch)$")
# How XGBoost, LightGBM and CatBoost begin the line of a round.
_ROUND = regex(r"(?:\[\x01\]|\x01:)\t")


def _marked(data: bytes, spans: list[tuple[Indices, Indices, str]]) -> bytes:
    """A text with a mark in place of each span, given as starts, ends and their mark."""
    text = np.frombuffer(data, np.uint8).copy()
    cuts = []
    for starts, ends, mark in spans:
        text[starts] = ord(mark)
        cuts.append(np.column_stack([starts + 1, ends]).ravel())
    lengths = np.diff(np.sort(np.concatenate(cuts), kind="stable"), prepend=0, append=len(text))
    kept = np.zeros(len(lengths), bool)
    kept[::2] = True
    masked: bytes = text[np.repeat(kept, lengths)].tobytes()
    return masked


def mask(data: bytes, found: Found) -> list[bytes]:
    """The template of each line."""
    spans = [(found.starts, found.ends, NUMBER), (found.clock_starts, found.clock_ends, NOISE)]
    return _marked(data, spans).split(b"\n")


def without_serials(text: bytes) -> bytes:
    """Hashes and long serial numbers say nothing, and would make every line a template."""
    kinds = np.frombuffer(b" %b " % text.translate(_KINDS), np.uint8)
    is_hex = kinds >= _HEX_LETTER
    edges = np.flatnonzero(is_hex[1:] != is_hex[:-1])
    long = edges[1::2] - edges[::2] >= _SERIAL_LENGTH
    starts, ends = edges[::2][long], edges[1::2][long]
    if not len(starts):
        return text
    digits = np.flatnonzero(kinds[1:] == _DIGIT)
    firsts = np.searchsorted(digits, starts)
    counts = np.searchsorted(digits, ends) - firsts
    starts, ends, firsts, counts = (a[counts > 0] for a in (starts, ends, firsts, counts))
    # At the end of a word, as in sample12345, only five digits or more are a serial number.
    in_word = (kinds[starts] == _OTHER_LETTER) | (ends - starts == _SERIAL_LENGTH)
    serial = ~in_word | ((counts >= _SERIAL_LENGTH) & (digits[firsts] + counts == ends))
    starts = np.where(in_word, digits[firsts], starts)
    return _marked(text, [(starts[serial], ends[serial], NOISE)])


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    """The context of each number of a line, and which numbers are seeds, runs or folds."""

    contexts: tuple[Context, ...]
    identities: tuple[tuple[int, str], ...] = ()


@lru_cache(maxsize=1 << 14)
def _read_gap(gap: str) -> tuple[str, str, tuple[str, ...]]:
    """The words between two numbers: the first's unit, the second's name, and the others."""
    unit = UNIT.match(gap)
    gap = _WRAPPER.sub("", gap[unit.end() if unit else 0 :]).rstrip(" \t[(")
    *others, name = (_LOGGER.sub("", part.strip(_EDGES), 1) for part in _BREAK.split(gap))
    name += ")" * (name.count("(") > name.count(")"))
    name += " (%)" * (bool(name) and gap.rstrip(" :=").endswith("(%)"))
    worded = name if _LETTER.search(name) else ""
    return unit[0].strip() if unit else "", worded, tuple(filter(_LETTER.search, others))


def _fields(line: str, others: list[str]) -> Fields:
    line = _WRAPPER.sub("", line) if "(" in line else line
    pairs = _PAIR.findall(line)[:MOST_FIELDS] if "=" in line or ":" in line else []
    paired = {word for pair in pairs for word in pair}
    words = " ".join(dict.fromkeys(part for part in others if part not in paired))
    return (*pairs, ("", words[:FIELD_LENGTH])) if words else tuple(pairs)


def _read(template: bytes) -> Form:
    line = decode(template).strip()
    first, *later = line.split(NUMBER)
    # The bar keeps the first word of a line from being taken for a unit.
    gaps = [f"|{first[-TEXT_LENGTH:]}", *(gap[-TEXT_LENGTH:] for gap in later)]
    read = list(map(_read_gap, gaps))
    text = line[:TEXT_LENGTH].replace(NUMBER, "#").replace(NOISE, "#")
    others = [part for _, _, parts in read[:MOST_FIELDS] for part in parts]
    # A name that follows its number, as in "0.85 accuracy", counts where none comes before.
    follows = later and read[1][1] and not (later[1:] and later[0].rstrip().endswith((":", "=")))
    keys: tuple[str, ...] = (read[1][1],) if follows else ()
    if boosted := _ROUND.match(line):
        keys = ("round",)
    named = []
    identities: list[tuple[int, str]] = []
    for slot, (gap, (_, name, _)) in enumerate(zip(gaps[:-1], read, strict=False)):
        keys = (name,) if name else keys
        is_spread = not name and (SPREAD.search(gap) or (boosted and gap.strip() == "+"))
        named.append((*keys, "std") if is_spread else keys)
        if slot < MOST_FIELDS and name and not read[slot + 1][0]:
            # In "Mixup seed 3" and "Mixup epoch 3", the first word is about the whole line.
            subject, _, last = name.rpartition(" ")
            identities += [(slot, last)] * identifies(name)
            others += [subject] * bool(subject and (identifies(name) or _COUNTER.match(last)))
    fields = _fields(line[:TEXT_LENGTH], others)
    slots = [(keys, unit) for keys, (unit, _, _) in zip(named, read[1:], strict=True)]
    made = {slot: Context(slot[0], fields, text, slot[1]) for slot in set(slots)}
    return Form(tuple(map(made.__getitem__, slots)), tuple(identities))


_read_cached = lru_cache(maxsize=1 << 13)(_read)


def read_template(template: bytes) -> Form:
    return _read_cached(template) if len(template) <= 2 * TEXT_LENGTH else _read(template)


@lru_cache(maxsize=1 << 13)
def with_fields(form: Form, fields: Fields) -> Form:
    return Form(tuple([Context(c.keys, c.fields + fields, c.text, c.unit) for c in form.contexts]))


@lru_cache(maxsize=1 << 13)
def with_identities(form: Form, values: tuple[float, ...]) -> Form:
    """In "fold 1: 0.8, fold 2: 0.9", a name holds until it is given again."""
    pairs = zip(form.identities, values, strict=True)
    given = {slot: (name, f"{value:.0f}") for (slot, name), value in pairs if value.is_integer()}
    fields: dict[str, tuple[str, str]] = {}
    for field in given.values():
        fields.setdefault(field[0].lower(), field)
    contexts = []
    for slot, own in enumerate(form.contexts):
        if slot in given:
            fields[given[slot][0].lower()] = given[slot]
        contexts.append(Context(own.keys, (*own.fields, *fields.values()), own.text, own.unit))
    return Form(tuple(contexts))
