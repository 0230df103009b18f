"""The few entries to show beside a claim."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from checker.browse.index import Index
from checker.browse.search import find_matches, find_position, shared_words
from checker.evidence.entries import Entry
from checker.paper.claims import Claim

SHOWN = 3
LEAST_SHARED_WORDS = 2
_RANKED = 200


@dataclass(frozen=True, slots=True)
class Selection:
    # In the index's order with bulk data last, which says nothing of how each was chosen.
    positions: list[int]
    matches: int
    bulk_matches: int
    # Some matches are a hundred times smaller or larger than the printed value.
    rescaled: bool

    def counts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in ("matches", "bulk_matches", "rescaled")}


def select_entries(index: Index, folder: Path, claim: Claim, cited: Iterable[Entry]) -> Selection:
    """The cited entries, then the matches that share most words with the claim.

    A cited entry with another value, such as one seed of a mean, is passed over: only a scorer
    that accepts the claim cites one, so it would give the verdict away.
    """
    matches, rescaled = find_matches(index, claim)
    found = (find_position(index, folder, entry) for entry in cited)
    chosen = sorted({at for at in found if at is not None and at in matches})
    order = np.lexsort((-shared_words(index, matches, claim.context), index.bulk[matches]))
    ranked = matches[order[:_RANKED]].tolist()
    while len(chosen) < SHOWN and (ranked := [at for at in ranked if at not in chosen]):
        # A second copy of an entry tells less than another entry with the same value.
        seen = {_likeness(index, at) for at in chosen}
        chosen.append(min(ranked, key=lambda at: (index.bulk[at], _likeness(index, at) in seen)))
    chosen.sort(key=lambda at: (index.bulk[at], at))
    return Selection(chosen, len(matches), int(index.bulk[matches].sum()), rescaled)


def select_described(index: Index, claim: Claim, value: float, shown: Sequence[int]) -> list[int]:
    """Where at most bulk data has the value, the entry that the claim's words fit best.

    A mean or a difference is in no file, but what it came from is. Of entries that fit equally,
    the one nearest to `value` is taken. No scorer has a say in this.
    """
    candidates = np.flatnonzero(~index.bulk)
    if len(shown) >= SHOWN or not index.bulk[list(shown)].all() or not len(candidates):
        return []
    table = claim.table
    labels = " ".join([*table.row_labels, *table.column_labels]) if table else claim.context
    fits = shared_words(index, candidates, labels)
    if fits.max() < LEAST_SHARED_WORDS:
        return []
    candidates = candidates[fits == fits.max()]
    fits = shared_words(index, candidates, claim.context)
    candidates = candidates[fits == fits.max()]
    # The claim may be printed as a percentage of what is recorded.
    values = index.values[candidates]
    with np.errstate(over="ignore"):
        distances = np.minimum(abs(values - value), abs(values * 100 - value))
    return [int(candidates[np.argmin(distances)])]


def claim_digits(claim: Claim) -> int:
    """Enough significant digits to compare other values with the claim's."""
    return max(4, len(claim.text.lstrip("+-−0.").replace(".", "").replace(",", "")))


def _likeness(index: Index, position: int) -> tuple[float, int]:
    return float(index.values[position]), int(index.identities[index.contexts[position]])
