"""Keeps a round's verdicts and labels from a lead or adjudicator who still has items in it."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Sealed
from annotator.store.columns import now
from annotator.store.database import Study
from annotator.store.models import Item, Rater, Round, Submission, Workload
from annotator.study.assignment import workloads
from annotator.study.events import record
from annotator.study.lookups import find_round, open_rounds
from annotator.study.raters.roles import Person, acting, takes_part

# Among a person's facts: the ids of the submissions whose verdicts they have been shown.
VERDICTS_READ = "verdicts_read"


def sealed_rounds(study: Study, person: Person | None) -> set[str]:
    """The names of the rounds to hide from this person. Call it only to show them the others.

    A round that they have finished counts as seen from this call on, so that a revision they make
    afterwards is marked as not blind.
    """
    if person is None:
        return set()
    sealed, finished = _sort_rounds(study, person)
    _mark_seen(study, person, finished)
    return sealed


def unsealed_among(study: Study, person: Person, round_names: set[str]) -> set[str]:
    """Those of the rounds that this person may see. They count as seen from this call on."""
    sealed, finished = _sort_rounds(study, person)
    _mark_seen(study, person, finished & round_names)
    return round_names - sealed


def is_sealed(study: Study, person: Person | None, round_: Round) -> bool:
    """For pages that show nothing of the round either way. It changes nothing."""
    return person is not None and round_.name in _sort_rounds(study, person)[0]


def require_unsealed(study: Study, person: Person | None, round_name: str) -> None:
    if person is None:
        return
    sealed, finished = _sort_rounds(study, person)
    with study.reading() as session:
        # A round answers to more than one spelling of its name, and each must meet the seal.
        round_name = find_round(session, round_name).name
    if round_name in sealed:
        raise Sealed(
            f"Round {round_name!r} is sealed for you until you have labelled your own items in "
            "it. You can unseal it early; your later labels are then marked as not blind."
        )
    _mark_seen(study, person, finished & {round_name})


def unsealed_rounds(study: Study, person: Person | None, round_name: str | None) -> list[Round]:
    """The round of that name, unless it is sealed. With no name, all that are not, oldest first."""
    if round_name is not None:
        require_unsealed(study, person, round_name)
        with study.reading() as session:
            return [find_round(session, round_name)]
    others = select(Round).where(Round.name.not_in(sealed_rounds(study, person)))
    with study.reading() as session:
        return list(session.scalars(others.order_by(Round.id)))


def require_none_sealed(study: Study, person: Person | None) -> None:
    """For scores in bulk: another round can hold the same claims as a sealed one."""
    if sealed_rounds(study, person):
        raise Sealed("Scores are sealed for you while you have items to label. Finish them first.")


def sealed_submissions(study: Study, person: Person | None) -> set[str]:
    """The names of submissions whose verdicts would show those of a sealed round's items."""
    sealed = sealed_rounds(study, person)
    with study.reading() as session:
        drawn = select(Item.submission_id).join(Round).where(Round.name.in_(sealed))
        return set(session.scalars(select(Submission.name).where(Submission.id.in_(drawn))))


def unseal(study: Study, person: Person, round_name: str) -> None:
    """Open a round early. This is recorded and cannot be undone."""
    with study.writing() as session:
        rater = acting(session, person, "lead", "adjudicator")
        if is_sealed(study, person, round_ := find_round(session, round_name)):
            workloads.open_workload(session, round_, rater).unsealed_at = now()
            record(session, "unseal", person, round_)


def note_verdicts_read(
    study: Study, person: Person, *submissions: Submission, at: str = "verdicts"
) -> None:
    """No seal covers a paper that has yet to be drawn from, so reading it is recorded instead."""
    with study.writing() as session:
        rater = acting(session, person)
        read = rater.facts.get(VERDICTS_READ, [])
        if new := [submission for submission in submissions if submission.id not in read]:
            rater.facts = {**rater.facts, VERDICTS_READ: [*read, *(each.id for each in new)]}
            record(session, "look", person, at=at, submission=", ".join(s.name for s in new))


def countable(
    study: Study, person: Person, names: Collection[str], *, asked: bool = False
) -> set[str]:
    """Of these submissions, those whose counts of verdicts may be shown. That is recorded.

    It would cost someone who labels their blindness, so they have to ask first.
    """
    allowed = set(names) - sealed_submissions(study, person)
    with study.reading() as session:
        read = set(acting(session, person).facts.get(VERDICTS_READ, ()))
        chosen = [s for s in session.scalars(select(Submission)) if s.name in allowed]
    if person.annotates and not asked:
        return {submission.name for submission in chosen if submission.id in read}
    if any(submission.id not in read for submission in chosen):
        note_verdicts_read(study, person, *chosen, at="counts of verdicts")
    return allowed


def is_blind(rater: Rater, workload: Workload, item: Item) -> bool:
    return workload.unsealed_at is None and item.submission_id not in rater.facts.get(
        VERDICTS_READ, ()
    )


def lift_seals(session: Session, rater: Rater, by: Person | None) -> None:
    """Note that someone who could see every open round is about to label in them."""
    for round_ in open_rounds(session):
        lift_seal(session, round_, rater, by)


def lift_seal(session: Session, round_: Round, rater: Rater, by: Person | None) -> None:
    workload = workloads.open_workload(session, round_, rater)
    if workload.unsealed_at is None:
        workload.unsealed_at = now()
        record(session, "unseal", by, round_, person=rater.name)


def _sort_rounds(study: Study, person: Person) -> tuple[set[str], set[str]]:
    """The rounds that are sealed, and those finished but not yet seen."""
    sealed: set[str] = set()
    finished: set[str] = set()
    with study.reading() as session:
        rater = acting(session, person, "lead", "adjudicator")
        for round_ in open_rounds(session):
            workload = workloads.workload_of(session, round_, rater)
            if takes_part(round_, rater) and workload.unsealed_at is None:
                progress = workloads.progress_of(round_, workload)
                busy = progress.done < progress.total or bool(workload.recalls)
                busy = busy or workloads.count_in_state(session, workload, "returned") > 0
                (sealed if busy else finished).add(round_.name)
    return sealed, finished


def _mark_seen(study: Study, person: Person, round_names: set[str]) -> None:
    if not round_names:
        return
    with study.writing() as session:
        for name in round_names:
            workload = workloads.open_workload(
                session, find_round(session, name), acting(session, person)
            )
            workload.unsealed_at = workload.unsealed_at or now()
