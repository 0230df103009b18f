"""The few entries to show beside a claim."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from checker.browse.index import Index
from checker.browse.search import closest_in_words, find_matches, find_position
from checker.evidence.entries import Entry
from checker.paper.claims import Claim

SHOWN = 3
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
    """The cited entries, then the matches that share most words with the claim."""
    matches, rescaled = find_matches(index, claim)
    found = (find_position(index, folder, entry) for entry in cited)
    chosen = sorted({position for position in found if position is not None})
    ranked = closest_in_words(index, matches, claim.context)[:_RANKED].tolist()
    while len(chosen) < SHOWN and (ranked := [at for at in ranked if at not in chosen]):
        # A second copy of an entry tells less than another entry with the same value.
        seen = {_likeness(index, at) for at in chosen}
        chosen.append(min(ranked, key=lambda at: (index.bulk[at], _likeness(index, at) in seen)))
    chosen.sort(key=lambda at: (index.bulk[at], at))
    return Selection(chosen, len(matches), int(index.bulk[matches].sum()), rescaled)


def claim_digits(claim: Claim) -> int:
    """Enough significant digits to compare other values with the claim's."""
    return max(4, len(claim.text.lstrip("+-−0.").replace(".", "").replace(",", "")))


def _likeness(index: Index, position: int) -> tuple[float, int]:
    return float(index.values[position]), int(index.identities[index.contexts[position]])
