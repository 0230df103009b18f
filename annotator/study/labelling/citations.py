"""How a label names the entry that supports it, and whether that is a scorer's best entry."""

import math
import re
from collections.abc import Collection, Sequence
from typing import Any

from annotator.study.blinding.redaction import WITHHELD

LONGEST_CITATION = 300


def citation(entry: dict[str, Any]) -> str:
    """An entry in words that an adjudicator, or a reader of the export, can follow.

    >>> citation({"file": "a.csv", "place": "line 3", "keys": ["test", "f1"], "value": "0.91"})
    'a.csv, line 3: test › f1 = 0.91'
    """
    where = ", ".join(filter(None, (entry.get("file"), entry.get("place"))))
    what = " = ".join(filter(None, (" › ".join(entry.get("keys", ())), entry.get("value"))))
    quoted = " ".join(line["text"] for line in entry.get("lines", ()))
    return " ".join(": ".join(filter(None, (where, what or quoted))).split())[:LONGEST_CITATION]


def cites_another(
    cited: Collection[str], shown: Sequence[dict[str, Any]], best: dict[str, Any]
) -> bool | None:
    """Whether none of the `cited` entries is `best`; None unless `best` is among those `shown`."""
    of_best = {citation(entry) for entry in shown if _shows(entry, best)}
    return of_best.isdisjoint(cited) if of_best else None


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
