"""What was found out about a claim, and how it is put into words."""

from dataclasses import dataclass, field

import numpy as np

from checker.evidence.batches import Floats
from checker.facts import Fact
from checker.facts.fact import POSITION
from checker.scoring.rival.readings import Reading
from checker.scoring.scores import Discrepancy
from checker.scoring.value_matches import DECOYS

# Scores. The operating points strict, balanced and broad lie just below the first three.
PINNED, TIED, WEAK, REFUSED = 0.6, 0.3, 0.1, 0.0
# The first axis of the paper's own cells, where they are taken as facts.
TABLE = f"{POSITION} table"
_LONGEST_NAME = 120
_LONGEST_FIELD = 50
_PLACES = {"1": "first value", "last": "last value", "min": "lowest value", "max": "highest value"}


@dataclass
class Finding:
    score: float = REFUSED
    # A sentence without its subject, the printed number, and without its full stop.
    reason: str = ""
    # The fact that has the printed value, and the one that the claim speaks of.
    source: Fact | None = None
    described: Fact | None = None
    discrepancy: Discrepancy = ""
    cause: str = ""
    is_derived: bool = False
    # A discrepancy that rests on a sentence's words alone.
    is_misprint: bool = False
    # Whether the claim's own words point to something else than what it matches.
    is_opposed: bool = False
    # The values that the search would have accepted as readily, in the paper's unit. The decoy
    # test asks how many of the printed number's neighbours are among them.
    freedom: Floats = field(default_factory=lambda: np.zeros(0))

    @property
    def is_certain(self) -> bool:
        return self.score >= PINNED

    def is_beyond_chance(self, reading: Reading) -> bool:
        """Whether it is certain, and passes the decoy test."""
        if not self.is_certain:
            return False
        steps = np.rint((self.freedom - reading.claim.value) / reading.step)
        return not np.isin(steps, DECOYS).any()


def supported(score: float, fact: Fact, remark: str, freedom: Floats) -> Finding:
    reason = (
        f"is {name(fact)}, {remark}" if score >= PINNED else f"matches {name(fact)}, but {remark}"
    )
    return Finding(score, reason, fact, fact if score >= PINNED else None, freedom=freedom.ravel())


def discrepant(reading: Reading, described: Fact, source: Fact | None = None) -> Finding:
    place = reading.claim.table
    labels = ", ".join(place.row_labels + place.column_labels) if place else ""
    given = f"is given for {labels}" if labels else "is printed"
    right = f"{name(described)} is {shown(reading, described.value)}"
    if source:
        reason = f"{given}; that is {name(source)}, while {right}"
        return Finding(REFUSED, reason, source, described, "misattributed")
    return Finding(REFUSED, f"{given}, but {right}", None, described, "contradicted")


def shown(reading: Reading, value: float) -> str:
    """A value as the paper would have printed it."""
    scaled, decimals = reading.scaled(value), reading.claim.decimals
    return f"{scaled:.{decimals}f}" if 0 <= decimals <= 8 else f"{scaled:.4g}"


def name(fact: Fact) -> str:
    if fact.axes[:1] == (TABLE,) and not fact.computed:
        labels = ", ".join(
            coordinate.label for coordinate in fact.coordinates[1:] if coordinate.label
        )
        return f"the cell “{labels}” of {fact.aliases[0] or 'a table'}"
    entry = fact.recorded
    keys = " › ".join(entry.context.keys)
    telling = (f for f in entry.context.fields if f[1] not in keys and len(f[1]) <= _LONGEST_FIELD)
    fields = ", ".join(f"{key} {text}".strip() for key, text in telling)
    text = f"{keys or 'a number'} [{fields}]" if fields else keys or "a number"
    text = f"{text[:_LONGEST_NAME]}{'…' * (len(text) > _LONGEST_NAME)} in {entry.file}"
    places = [label for axis, label in fact.coordinates if axis.startswith(POSITION)]
    if places and not fact.computed:
        return f"the {_PLACES.get(places[-1], f'value no. {places[-1]}')} of {text}"
    return f"the {fact.computed} (first: {text})" if fact.computed else text
