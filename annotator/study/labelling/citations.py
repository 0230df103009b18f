"""How a label names an entry or a line of a file, and whether that is a scorer's best entry."""

import math
import re
from collections.abc import Collection, Sequence
from typing import Any

from annotator.study.blinding.redaction import WITHHELD

LONGEST_CITATION = 300

_NUMBER = r"-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?"
_DECIMAL = re.compile(rf"(?<![\w.])(?=-?\d+[.eE]){_NUMBER}(?!\.?\d)")
_ENDS_IN_VALUE = re.compile(rf"(?:^|[=:] )({_NUMBER})%?$")
_QUOTED_LINE = re.compile(r"(?P<file>.*?)(?:, line (?P<line>\d+))?: “(?P<text>.*)”")


def citation(entry: dict[str, Any]) -> str:
    """An entry in words that an adjudicator, or a reader of the export, can follow.

    >>> citation({"file": "a.csv", "place": "line 3", "keys": ["test", "f1"], "value": "0.91"})
    'a.csv, line 3: test › f1 = 0.91'
    >>> citation({"how": "mean", "fields": [["model", "Lasso"]], "keys": ["r2"], "value": "0.42"})
    'model Lasso: mean of r2 = 0.42'
    """
    where = ", ".join(filter(None, (entry.get("file"), entry.get("place"))))
    what = " = ".join(filter(None, (" › ".join(entry.get("keys", ())), entry.get("value"))))
    if entry.get("how"):
        # A mean has no line, so only its fields say whose it is.
        where = ", ".join(filter(None, (where, *map(" ".join, entry.get("fields", ())))))
        what = f"{entry['how']} of {what}"
    quoted = " ".join(line["text"] for line in entry.get("lines", ()))
    return _shortened(": ".join(filter(None, (where, what or quoted))))


def line_citation(path: str, line: dict[str, Any]) -> str:
    """A line of the file viewer."""
    where = f"{path}, line {line['number']}" if line["number"] else path
    return _shortened(f"{where}: “{line['text'].strip()}”")


def cited_value(cited: str) -> str:
    """The value of a cited entry, or of a cited line that has just one. Otherwise it is empty."""
    if line := _QUOTED_LINE.fullmatch(cited):
        values = _DECIMAL.findall(line["text"]) or re.findall(rf"(?<!\w){_NUMBER}", line["text"])
        return values[0] if len(values) == 1 and "…" not in line["text"] else ""
    value = _ENDS_IN_VALUE.search(cited)
    return value[1] if value else ""


def _shortened(text: str) -> str:
    """The end is kept, since the value stands there."""
    text = " ".join(text.split())
    return (
        text if len(text) <= LONGEST_CITATION else f"{text[: LONGEST_CITATION - 61]}…{text[-60:]}"
    )


def cites_another(
    cited: Collection[str], shown: Sequence[dict[str, Any]], best: dict[str, Any]
) -> bool | None:
    """Whether none of the `cited` entries is `best`; None unless `best` is among those `shown`."""
    of_best = {citation(entry) for entry in shown if _shows(entry, best)}
    if not of_best:
        return None
    return of_best.isdisjoint(cited) and not any(_quotes(text, best) for text in cited)


def _quotes(cited: str, entry: dict[str, Any]) -> bool:
    line = _QUOTED_LINE.fullmatch(cited)
    return bool(
        line
        and _reads_as(line["file"], entry["file"])
        and entry["locator"]["line"] in (None, int(line["line"] or 0))
        and any(math.isclose(float(n), entry["value"]) for n in re.findall(_NUMBER, line["text"]))
    )


def _shows(shown: dict[str, Any], entry: dict[str, Any]) -> bool:
    """On the blind screen, names may be withheld or cut short, and values are rounded."""
    line, keys = entry["locator"]["line"], entry["context"]["keys"]
    return (
        bool(shown["value"])
        and math.isclose(float(shown["value"].removesuffix("%")), entry["value"], rel_tol=1e-6)
        and (not (line and shown["line"]) or line == shown["line"])
        and len(keys) == len(shown["keys"])
        and all(map(_reads_as, [shown["file"], *shown["keys"]], [entry["file"], *keys]))
    )


def _reads_as(shown: str, actual: str) -> bool:
    pieces = re.split(f"{re.escape(WITHHELD)}|…", shown)
    return shown == actual if len(pieces) == 1 else all(piece in actual for piece in pieces)
