"""The choices that `start` makes for a newcomer: a first round and a first user."""

from collections.abc import Collection

from sqlalchemy import select

from annotator.store.database import Study
from annotator.store.models import Round, Submission
from annotator.study.lookups import free_name
from annotator.study.raters.people import Invitation, invite, list_people
from annotator.study.sampling.draw import Plan, Sampling, draw_round
from annotator.study.sampling.eligibility import undrawn_submissions


def is_empty(study: Study) -> bool:
    with study.reading() as session:
        return not any(session.scalar(select(table.id).limit(1)) for table in (Submission, Round))


def draw_if_needed(study: Study, submissions: Collection[str]) -> tuple[str, Plan] | None:
    """Draw a study's first round, or a further one from those named that no round has used."""
    with study.reading() as session:
        rounds = session.scalars(select(Round.name)).all()
    undrawn = [name for name in undrawn_submissions(study) if name in submissions or not rounds]
    # With folders but no round and no claim, the draw goes ahead, to say what is missing.
    if not undrawn and (rounds or not submissions):
        return None
    name = free_name("development", rounds)
    return name, draw_round(study, name, Sampling(submissions=tuple(undrawn)))


def invite_first_user(study: Study) -> Invitation:
    """A new link for the first lead. In a study without one, that is a new lead who annotates."""
    people = list_people(study)
    if lead := next((one for one in people if one.role == "lead" and one.active), None):
        return invite(study, lead.name)
    name = free_name("lead", (one.name for one in people))
    return invite(study, name, "lead", annotates=True)
