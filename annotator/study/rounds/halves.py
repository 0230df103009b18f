"""Dividing a round into a half to tune on and a half to test on."""

from collections.abc import Collection

from sqlalchemy import select

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Draw, Item, Round, Submission
from annotator.study.events import record
from annotator.study.lookups import find_round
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
    with study.writing() as session:
        round_ = find_round(session, round_name)
        if not can_be_split(round_):
            raise StudyError(
                f"Round {round_.name!r} has its halves already, or is not a development round of "
                "claims that was drawn in this study."
            )
        rows = session.execute(
            select(Draw, Submission.name)
            .join(Item, Item.id == Draw.item_id)
            .join(Submission, Submission.id == Item.submission_id)
            .where(Item.round_id == round_.id, ~Item.practice)
            .order_by(Item.position)
        ).all()
        names = [name for _, name in rows]
        method = resolve_split(method, round_.kind, set(names)) or method
        for (draw, _), half in zip(rows, split_halves(names, method, round_.seed), strict=True):
            draw.split = half
        round_.design = {**round_.design, "split": method}
        record(session, "split", by, round_, method=method)
        return method
