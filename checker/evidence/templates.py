"""What the words of a line say about its numbers.

A template is a line with a mark in place of each number. The lines of a log share a few
templates, so each is read once.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from checker.evidence.entries import Context
from checker.evidence.records import FIELD_LENGTH, MOST_FIELDS, Fields, identifies
from checker.evidence.scanning import Found
from checker.evidence.streams import decode

NUMBER, NOISE = "\x01", "\x02"
TEXT_LENGTH = 300
SPREAD = re.compile(r"±|\+/?-|\\pm")
UNIT = re.compile(r" ?%|[A-Za-zµ]{1,4}(?:/s)?\b| (?:m?s|sec|seconds|min|[KMG]i?B)\b(?! ?[:=])")

_HEX_AS_ZERO = bytes.maketrans(b"0123456789abcdef", b"0" * 16)
_SERIAL = re.compile(rb"00000+")
_WRAPPER = re.compile(r"\b(?:np\.|numpy\.)?(?:float\d*|int\d*|tensor|array)\(")
_BREAK = re.compile(r"[,;|│{}\[\]\x02]|\s-+\s|[:=](?=.*\w)")
_PAIR = re.compile(r"""([A-Za-z_]\w*)(?:=|['"]: ?(?=['"]))['"]?([A-Za-z][\w./+-]*)(?![\w(])""")
_EDGES = " \t:='\"()[]{}<>~≈*#/-+.,;|│%\x02"
_LOGGER = re.compile(r"(?:INFO|DEBUG|WARNING|WARN|root|__main__|T|Z)\b\s*")


def mask(data: bytes, found: Found) -> list[bytes]:
    """The template of each line."""
    text = np.frombuffer(data, np.uint8).copy()
    text[found.starts], text[found.clock_starts] = ord(NUMBER), ord(NOISE)
    edges = [[0, len(text)], found.starts + 1, found.ends, found.clock_starts + 1, found.clock_ends]
    lengths = np.diff(np.sort(np.concatenate(edges), kind="stable"))
    kept = np.zeros(len(lengths), bool)
    kept[::2] = True
    return text[np.repeat(kept, lengths)].tobytes().split(b"\n")


def without_serials(text: bytes) -> bytes:
    """Hashes and long serial numbers say nothing, and would make every line a template."""
    parts, done = [], 0
    for match in _SERIAL.finditer(text.translate(_HEX_AS_ZERO)):
        start, end = match.span()
        if text[start:end].isalpha():
            continue
        if text[start - 1 : start].isalpha() or end - start == 5:
            # The end of a word, as in sample12345: only five digits or more are a serial number.
            start = end - len(text[start:end].lstrip(b"abcdef"))
            if end - start < 5 or not text[start:end].isdigit():
                continue
        parts.append(text[done:start])
        done = end
    return NOISE.encode().join([*parts, text[done:]])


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
    if name.count("(") > name.count(")"):
        name += ")"
    worded = name if re.search(r"[^\W\d]", name) else ""
    return unit[0].strip() if unit else "", worded, tuple(filter(None, others))


def _fields(line: str, others: list[str]) -> Fields:
    pairs = _PAIR.findall(line)[:MOST_FIELDS]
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
    keys: tuple[str, ...] = (read[1][1],) if later and read[1][1] else ()
    named, identities = [], []
    for slot, (gap, (_, name, _)) in enumerate(zip(gaps[:-1], read, strict=False)):
        keys = (name,) if name else keys
        named.append((*keys, "std") if not name and SPREAD.search(gap) else keys)
        if name and identifies(name) and not read[slot + 1][0] and len(identities) < MOST_FIELDS:
            *words, identity = name.split()
            identities.append((slot, identity))
            others += [" ".join(words)] * bool(words)
    fields = _fields(line[:TEXT_LENGTH], others)
    slots = [(keys, unit) for keys, (unit, _, _) in zip(named, read[1:], strict=True)]
    made = {slot: Context(slot[0], fields, text, slot[1]) for slot in set(slots)}
    return Form(tuple(map(made.__getitem__, slots)), tuple(identities))


_read_cached = lru_cache(maxsize=1 << 13)(_read)


def read_template(template: bytes) -> Form:
    return _read_cached(template) if len(template) <= 2 * TEXT_LENGTH else _read(template)


@lru_cache(maxsize=1 << 12)
def identified(form: Form, values: tuple[float, ...]) -> Form:
    """A line's form with the values of its seed, run or fold among the fields."""
    pairs = zip(form.identities, values, strict=True)
    fields = tuple((name, str(int(value))) for (_, name), value in pairs if value.is_integer())
    made = {old: replace(old, fields=old.fields + fields) for old in set(form.contexts)}
    return Form(tuple(map(made.__getitem__, form.contexts)))
