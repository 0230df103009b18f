"""The published checker's tokens (Alfaqeeh et al., "Beyond fabrication", arXiv 2610.38691)."""

import re
from functools import lru_cache

from checker.patterns import regex

STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a across all also an and are as at be bottom by ci col column each eq fig figure for from
        in is it its left mean median of on or our per result results right row sd section see std
        table than that the this to top use used using value values versus vs was we were with""",
    )
)
ABBREVIATIONS = {
    "abs": "absolute",
    "acc": "accuracy",
    "avg": "mean",
    "err": "error",
    "iter": "iteration",
    "iters": "iteration",
    "lr": "learning_rate",
    "num": "n",
    "params": "parameter",
    "pct": "percent",
    "perc": "percent",
    "rel": "relative",
    "runtime": "second",
    "sec": "second",
    "secs": "second",
    "stdev": "sd",
    "time": "second",
}
_BREAKS = regex(r"\\[A-Za-z]+|(?<=[a-z])(?=[A-Z])")
_WORD = regex(r"[a-z0-9]{2,}")


@lru_cache(maxsize=1 << 14)
def tokens(text: str) -> frozenset[str]:
    words = _WORD.findall(_BREAKS.sub(" ", text).lower())
    kept = (ABBREVIATIONS.get(w, w) for w in words if w not in STOP_WORDS and not w.isdigit())
    return frozenset(word.removesuffix("s") if len(word) >= 5 else word for word in kept)
