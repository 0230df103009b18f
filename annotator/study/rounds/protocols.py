"""How a round is to be labelled and judged, checked against the study."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.models import Rater, Round, StoredPoint
from annotator.study.lookups import (
    MAX_INTEGER,
    clean_name,
    named,
)

KINDS = ("development", "confirmation", "triage")
REFERENCES = ("adjudicated", "majority", "agreed")
MAX_RATERS = 100


@dataclass(frozen=True, slots=True)
class Protocol:
    """How a round is labelled and judged. By default every annotator labels every item."""

    kind: str = "development"
    # People for each item; None for everyone.
    raters: int | None = None
    # So many random items of each submission get one more rater: the one named, or anyone.
    second: int = 0
    second_rater: str | None = None
    # The names of the only people who take part.
    team: tuple[str, ...] = ()
    # Hidden repeats for each person.
    repeats: int = 0
    # The share of agreed items that go to adjudication too.
    check_share: float = 0.0
    # The frozen point, precision target and reference labels of a confirmation round.
    point: str | None = None
    target: float | None = None
    reference: str | None = None
    # The share of discrepancies that it sets out to show are errors.
    discrepancy_target: float | None = None

    def __post_init__(self) -> None:
        problems = (
            ("kind", self.kind not in KINDS, f"A round's kind is one of: {', '.join(KINDS)}."),
            (
                "raters",
                self.raters is not None and not 1 <= self.raters <= MAX_RATERS,
                f"An item can have 1 to {MAX_RATERS} raters.",
            ),
            (
                "repeats",
                not (0 <= self.repeats <= MAX_INTEGER and 0 <= self.second <= MAX_INTEGER),
                "The numbers of repeats and of second ratings are 0 or more, and within reason.",
            ),
            (
                "second",
                self.second_rater and not self.second,
                "Say how many items of each submission the second rater labels.",
            ),
            (
                "check_share",
                not 0 <= self.check_share <= 1,
                "The share of agreed items to check is between 0 and 1.",
            ),
            (
                "target",
                self.target is not None and not 0 < self.target < 1,
                "A precision target is between 0 and 1, such as 0.9.",
            ),
            (
                "discrepancy_target",
                self.discrepancy_target is not None and not 0 < self.discrepancy_target < 1,
                "A target for discrepancies is between 0 and 1, such as 0.8.",
            ),
        )
        for argument, found, message in problems:
            if found:
                raise StudyError(message, argument)


def plan_round(session: Session, name: str, protocol: Protocol, seed: int) -> Round:
    """Check a name and a protocol against the study. The round returned is not yet stored."""
    name = clean_name(name, "round")
    if "/" in name or "\\" in name or not name.strip("."):
        raise StudyError(
            "A round's name is part of addresses, so it needs a word and no slash.", "name"
        )
    if session.scalar(select(Round.id).filter_by(name=name)):
        raise StudyError(f"There is already a round called {name!r}. Choose another name.", "name")
    round_ = plan_protocol(session, protocol, seed)
    round_.name = name
    return round_


def plan_protocol(session: Session, protocol: Protocol, seed: int) -> Round:
    if not 0 <= seed <= MAX_INTEGER:
        raise StudyError(f"A seed is a whole number from 0 to {MAX_INTEGER}.")
    second = annotator_id(session, protocol.second_rater) if protocol.second_rater else None
    team = {annotator_id(session, member) for member in protocol.team}
    raters = protocol.raters or (1 if protocol.second else None)
    needed = (raters or 1) + bool(protocol.second and not second)
    if team and len(team - {second}) < needed:
        raise StudyError(
            f"This overlap needs {needed} people in the team. Name more of them.", "team"
        )
    reference = protocol.reference
    if reference is not None and reference not in REFERENCES:
        reference = _reference_rater(session, reference)
    return Round(
        kind=protocol.kind,
        design={
            "raters": raters,
            "second": protocol.second,
            "discrepancy_target": protocol.discrepancy_target,
        },
        seed=seed,
        repeats=protocol.repeats,
        team=sorted(team | ({second} if second else set())) if team else None,
        second_rater_id=second,
        check_share=protocol.check_share,
        point_id=named(session, StoredPoint, protocol.point).id if protocol.point else None,
        precision_target=protocol.target,
        reference=reference,
    )


def annotator_id(session: Session, name: str) -> int:
    rater: Rater = named(session, Rater, name)
    if not (rater.annotates and rater.active):
        raise StudyError(f"{name!r} is not an active annotator. Invite them as one first.")
    return rater.id


def _reference_rater(session: Session, name: str) -> str:
    if session.scalar(select(Rater.id).filter_by(name=name, kind="person")) is None:
        raise StudyError(
            f"The reference labels are {', '.join(REFERENCES)}, or those of a person in the "
            f"study, and {name!r} is none of these."
        )
    return name


def require_stated(protocol: Protocol) -> None:
    """A confirmation round says what it tests before anyone labels."""
    needed = {
        "point": "frozen point",
        "target": "precision target",
        "reference": "reference labels",
    }
    if protocol.discrepancy_target:
        del needed["target"]
        if protocol.point is None:
            raise StudyError("A target for discrepancies needs a frozen point. Give one.", "point")
    for argument, words in needed.items():
        if protocol.kind == "confirmation" and getattr(protocol, argument) is None:
            raise StudyError(
                f"A confirmation round states beforehand its {words}. Give one.", argument
            )
