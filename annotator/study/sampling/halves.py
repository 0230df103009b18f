"""Dividing a round into a half to tune on and a half to test on."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from annotator.errors import Conflict, StudyError
from annotator.store.database import Study
from annotator.store.models import Draw, Item, Round, Submission
from annotator.study.events import record
from annotator.study.lookups import find_round, in_batches
from annotator.study.raters.roles import Person
from labels.stats import split_halves

AUTOMATIC = "automatic"
# An interval takes two submissions, and each half needs one.
FEWEST_TO_DIVIDE = 4


def resolve_split(method: str | None, kind: str, submissions: Collection[str]) -> str | None:
    """
    >>> [resolve_split(AUTOMATIC, "development", names) for names in ("abc", "abcd")]
    ['alternate', 'submission']
    """
    if method == "submission" and len(submissions) < 2:
        raise StudyError(
            "A split by submission needs two submissions. Add one, or alternate.", "split"
        )
    if method != AUTOMATIC:
        return method
    if kind != "development":
        return None
    return "submission" if len(submissions) >= FEWEST_TO_DIVIDE else "alternate"


def can_be_split(round_: Round) -> bool:
    own_sample = round_.kind == "development" and round_.subject == "claim" and not round_.imported
    return own_sample and not round_.design.get("split")


def split_round(
    study: Study, round_name: str, method: str = AUTOMATIC, *, by: Person | None = None
) -> str:
    """Give a round the halves that its draw would have given. The labels have no say in them."""
    with study.reading() as session:
        round_ = _undivided(session, round_name)
        rows = session.execute(
            select(Item.id, Submission.name)
            .join(Submission, Submission.id == Item.submission_id)
            .where(Item.round_id == round_.id, ~Item.practice)
            .order_by(Item.position)
        ).all()
    size, names, ids = round_.size, [name for _, name in rows], defaultdict(list)
    method = resolve_split(method, round_.kind, set(names)) or method
    for (item_id, _), half in zip(rows, split_halves(names, method, round_.seed), strict=True):
        ids[half].append(item_id)
    with study.writing() as session:
        round_ = _undivided(session, round_name)
        if round_.size != size:
            raise Conflict("The round was topped up meanwhile, so it is not divided. Try again.")
        for half, own in ids.items():
            for some in in_batches(own):
                session.execute(update(Draw).where(Draw.item_id.in_(some)).values(split=half))
        round_.design = {**round_.design, "split": method}
        record(session, "split", by, round_, method=method)
    return method


def _undivided(session: Session, round_name: str) -> Round:
    round_ = find_round(session, round_name)
    if not can_be_split(round_):
        raise StudyError(
            f"Round {round_.name!r} has its halves already, or is not a development round of "
            "claims that was drawn in this study."
        )
    return round_
