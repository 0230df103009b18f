"""The tables of a study. Every change here needs a migration in `migrations/versions`."""

from annotator.store.models.base import Base, Json, Record, Setting, new_token
from annotator.store.models.labels import (
    CURRENT_LABEL,
    NOT_DONE,
    Assignment,
    Failure,
    Label,
    Ruling,
    Workload,
)
from annotator.store.models.people import Link, Rater
from annotator.store.models.rounds import HAS_ROOM, Draw, Event, Guide, Item, Round
from annotator.store.models.submissions import (
    Judgment,
    StoredClaim,
    StoredPoint,
    StoredScore,
    Submission,
)

__all__ = [
    "CURRENT_LABEL",
    "HAS_ROOM",
    "NOT_DONE",
    "Assignment",
    "Base",
    "Draw",
    "Event",
    "Failure",
    "Guide",
    "Item",
    "Json",
    "Judgment",
    "Label",
    "Link",
    "Rater",
    "Record",
    "Round",
    "Ruling",
    "Setting",
    "StoredClaim",
    "StoredPoint",
    "StoredScore",
    "Submission",
    "Workload",
    "new_token",
]
