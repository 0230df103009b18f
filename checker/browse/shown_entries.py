"""The few entries to show beside a claim."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from checker.browse.index import Index
from checker.browse.search import find_matches, find_position, shared_words
from checker.browse.siblings import find_seeds, find_siblings
from checker.evidence.batches import Indices
from checker.evidence.entries import Entry
from checker.paper.claims import Claim

SHOWN = 3
LEAST_SHARED_WORDS = 2
_RANKED = 200
_TRIED_AS_SEEDS = 10


@dataclass(frozen=True, slots=True)
class Selection:
    # In the index's order with bulk data last, which says nothing of how each was chosen.
    matching: list[int]
    # Entries with another value, such as one seed of a mean that no file stores.
    others: list[int]
    matches: int
    bulk_matches: int
    # Some matches are a hundred times smaller or larger than the printed value.
    rescaled: bool

    def counts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in ("matches", "bulk_matches", "rescaled")}


def select_entries(
    index: Index, folder: Path, claim: Claim, cited: Iterable[Entry], near: float | None = None
) -> Selection:
    """The cited entries, then the matches that share most words with the claim.

    Given a value to be `near`, an entry with another value is also looked for without any scorer,
    so that seeing one does not tell that a scorer cited it.
    """
    matches, rescaled = find_matches(index, claim)
    found = {at for entry in cited if (at := find_position(index, folder, entry)) is not None}
    chosen = [at for at in found if at in matches]
    others = sorted(found.difference(chosen))
    if near is not None and not others and len(chosen) < SHOWN:
        others = _described(index, claim, near, matches)
    order = np.lexsort((-shared_words(index, matches, claim.context), index.bulk[matches]))
    ranked = matches[order[:_RANKED]].tolist()
    room = SHOWN - len(others)
    while len(chosen) < room and (ranked := [at for at in ranked if at not in chosen]):
        # A second copy of an entry tells less than another entry with the same value.
        seen = {_likeness(index, at) for at in chosen}
        chosen.append(min(ranked, key=lambda at: (index.bulk[at], _likeness(index, at) in seen)))
    chosen.sort(key=lambda at: (index.bulk[at], at))
    return Selection(chosen, others, len(matches), int(index.bulk[matches].sum()), rescaled)


def _described(index: Index, claim: Claim, near: float, matches: Indices) -> list[int]:
    """The entry with another value that the claim's words fit best, a seed if there is one.

    A mean or a difference is in no file, but what it came from is. Beside a match, only a seed that
    fits as well is worth the room.
    """
    is_other = ~index.bulk
    is_other[matches] = False
    candidates = np.flatnonzero(is_other)
    table = claim.table
    labels = " ".join([*table.row_labels, *table.column_labels]) if table else claim.context
    fits = shared_words(index, candidates, labels)
    to_beat = shared_words(index, matches[~index.bulk[matches]], labels).max(initial=0)
    if fits.max(initial=0) < max(LEAST_SHARED_WORDS, int(to_beat)):
        return []
    candidates = candidates[fits == fits.max()]
    # The claim may be printed as a percentage of what is recorded.
    values = index.values[candidates]
    with np.errstate(over="ignore"):
        distances = np.minimum(abs(values - near), abs(values * 100 - near))
    order = np.lexsort((distances, -shared_words(index, candidates, claim.context)))
    likeliest: list[int] = candidates[order[:_TRIED_AS_SEEDS]].tolist()
    for position in likeliest:
        if seeds := find_seeds(index, position, find_siblings(index, position, set())):
            # Scorers cite the first seed of a mean.
            return [] if min(seeds) in matches else [min(seeds)]
    return likeliest[:1] if index.bulk[matches].all() else []


def claim_digits(claim: Claim) -> int:
    """Enough significant digits to compare other values with the claim's."""
    return max(4, len(claim.text.lstrip("+-−0.").replace(".", "").replace(",", "")))


def _likeness(index: Index, position: int) -> tuple[float, int]:
    return float(index.values[position]), int(index.identities[index.contexts[position]])
