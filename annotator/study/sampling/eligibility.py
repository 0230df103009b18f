"""Which submissions a round may draw from, and keeping some back for confirmation."""

from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from annotator.errors import StudyError, concerning
from annotator.store.database import Study
from annotator.store.models import Assignment, Item, Round, StoredClaim, Submission
from annotator.study.events import record
from annotator.study.lookups import named
from annotator.study.raters.roles import Person
from annotator.study.sampling.strata import has_no_results
from labels.stats import pick_submissions

# Imported claims have no number, and so no place in a paper to draw from.
HAS_CLAIMS = Submission.id.in_(select(StoredClaim.submission_id).where(StoredClaim.number == 0))
IS_USED = Submission.id.in_(select(Item.submission_id).where(Item.submission_id.is_not(None)))
HOW_TO_ADD = "Upload some on the Submissions page, or run `whichrun add FOLDER`."


def eligible_submissions(
    session: Session,
    kind: str,
    names: Sequence[str],
    per_agent: int | None,
    seed: int,
    *,
    skip_no_results: bool = False,
) -> tuple[list[Submission], list[str]]:
    """A confirmation round takes unused submissions, and only reserved ones while there are any.

    Any other round takes those that are not reserved. The second list names those with no result
    files that are taken, or that were skipped.
    """
    query = select(Submission).where(HAS_CLAIMS)
    if session.scalar(query.limit(1)) is None:
        raise StudyError(f"No submission has claims to draw. {HOW_TO_ADD}")
    if kind == "confirmation":
        unused = session.scalars(query.where(~IS_USED)).all()
        allowed = [submission for submission in unused if submission.reserved] or list(unused)
        rule = (
            "A confirmation round draws only from submissions that no earlier round used, and "
            "from the reserved ones while there are any"
        )
    else:
        allowed = list(session.scalars(query.where(~Submission.reserved)))
        rule = "This round draws only from submissions that have claims and are not reserved"
    if names:
        chosen = {named(session, Submission, name) for name in names}
        if barred := chosen - set(allowed):
            raise StudyError(f"{rule}. Leave out {min(s.name for s in barred)!r}.", "submissions")
        allowed = list(chosen)
    if not allowed:
        raise StudyError(f"{rule}. There are none. {HOW_TO_ADD}")
    empty = sorted(submission.name for submission in allowed if has_no_results(submission))
    if skip_no_results:
        allowed = [submission for submission in allowed if submission.name not in set(empty)]
        if not allowed:
            raise StudyError("None of these submissions has result files.", "skip_no_results")
    if per_agent:
        with concerning("per_agent"):
            agents = {submission.name: submission.agent for submission in allowed}
            picked = pick_submissions(agents, per_agent, seed, per_agent=True)
        allowed = [submission for submission in allowed if submission.name in set(picked)]
        empty = [name for name in empty if skip_no_results or name in picked]
    return sorted(allowed, key=lambda submission: submission.name), empty


def require_no_open_triage(session: Session, submissions: Iterable[Submission]) -> None:
    """Whoever met a claim in both rounds would know that it is uncertified."""
    in_triage = select(Item.submission_id, Round.name).join(Round).distinct()
    open_triage = in_triage.where(Round.kind == "triage", Round.closed_at.is_(None))
    rounds = dict(session.execute(open_triage).all())
    if shared := next((s for s in submissions if s.id in rounds), None):
        raise StudyError(
            f"The triage round {rounds[shared.id]!r} is open, and tells its annotators which "
            f"claims of {shared.name!r} are uncertified. Close it before you draw from there, "
            "or choose other submissions.",
            "submissions",
        )


def undrawn_submissions(study: Study) -> list[str]:
    """The names of those with claims that are neither reserved nor in any round."""
    query = select(Submission.name).where(HAS_CLAIMS, ~IS_USED, ~Submission.reserved)
    with study.reading() as session:
        return sorted(session.scalars(query))


def used_up_warning(study: Study, names: Collection[str]) -> str | None:
    """For a round that would take the last submissions on which a point could be confirmed."""
    with study.reading() as session:
        unused = set(session.scalars(select(Submission.name).where(HAS_CLAIMS, ~IS_USED)))
    if not unused or unused - set(names):
        return None
    remedy = "choose fewer" if is_reserve_locked(study) else "reserve some first"
    return (
        "This round uses every submission that is left, and a confirmation round needs unused "
        f"ones. Unless you will add new ones later, {remedy}."
    )


def is_reserve_locked(study: Study) -> bool:
    labels = select(Assignment.id).join(Round, Round.id == Assignment.round_id)
    with study.reading() as session:
        return bool(session.scalar(labels.where(~Round.imported, Assignment.revision > 0).limit(1)))


def reserve(
    study: Study,
    count: int,
    *,
    per_agent: bool = False,
    seed: int = 0,
    by: Person | None = None,
) -> list[str]:
    """Keep `count` random unused submissions, or so many of each agent's, for confirmation.

    This replaces an earlier reservation, and is refused once labelling has begun: what the labels
    show must have no say in it.
    """
    with study.writing() as session:
        if is_reserve_locked(study):
            raise StudyError(
                "Submissions can be reserved only before any labelling. A confirmation round can "
                "still draw from submissions that no round has used."
            )
        unused = select(Submission.name, Submission.agent).where(HAS_CLAIMS, ~IS_USED)
        agents = dict(session.execute(unused).all())
        if not 0 <= count <= len(agents):
            raise StudyError(
                f"{len(agents)} submissions have claims and are in no round. "
                f"Reserve from 0 to {len(agents)} of them, or add more.",
                "count",
            )
        with concerning("scope"):
            names = pick_submissions(agents, count, seed, per_agent=per_agent)
        session.execute(update(Submission).where(~IS_USED).values(reserved=False))
        for name in names:
            named(session, Submission, name).reserved = True
        record(session, "reserve", by, submissions=names, seed=seed)
        return names
