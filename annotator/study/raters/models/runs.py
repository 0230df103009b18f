"""Has a model label a round. Each answer is stored as it comes, so a run can be resumed."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import select

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Item, Rater
from annotator.study.blinding.materials import materials_of
from annotator.study.events import record
from annotator.study.lookups import clean_name, find_round, scheme_of
from annotator.study.raters.models import prompts
from annotator.study.raters.models.calls import Calls, Pace
from annotator.study.raters.models.endpoint import Endpoint
from annotator.study.raters.models.refusals import CallFailed
from annotator.study.raters.models.replies import Reply, UnusableReply
from annotator.study.raters.ratings import (
    GivenLabel,
    ensure_rater,
    store_failure,
    store_labels,
    unlabelled_items,
)
from annotator.study.rounds.guides import guide_versions
from annotator.study.sampling import triage


@dataclass(slots=True)
class RatingProgress:
    """`failures` counts items by cause. `stopped` says why a run ended early, and what to do."""

    items: int
    labelled: int = 0
    failures: Counter[str] = field(default_factory=Counter)
    stopped: str | None = None


def rate_round(
    study: Study,
    round_name: str,
    endpoint: Endpoint,
    *,
    rater: str | None = None,
    pace: Pace | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> RatingProgress:
    """Ask once about each item that this rater has not labelled, earlier failures included."""
    job = _Job(study, round_name, rater or endpoint.model, endpoint.model)
    tally, calls = RatingProgress(len(job.snapshots)), Calls[str](endpoint, pace or Pace())
    schema = prompts.reply_schema(job.scheme)
    questions = ((item, job.messages(item), schema) for item in job.snapshots)
    for item, outcome in calls.ask_each(questions):
        if failure := job.store(item, outcome):
            tally.failures[failure] += 1
        else:
            tally.labelled += 1
        progress(tally.labelled + tally.failures.total(), tally.items)
    tally.stopped = calls.stopped
    if tally.labelled:
        job.finish(tally)
    return tally


class _Job:
    def __init__(self, study: Study, round_name: str, rater: str, model: str) -> None:
        self.study, self.model, self.rater = study, model, clean_name(rater, "rater")
        self.facts = {"model": model, "prompt_version": prompts.PROMPT_VERSION}
        with study.reading() as session:
            self.round = find_round(session, round_name)
            known = session.scalar(select(Rater).filter_by(name=self.rater))
            self.snapshots = unlabelled_items(study, self.round.name, self.rater)
        if self.round.team == []:
            raise StudyError(
                f"Round {self.round.name!r} was imported without its items' text, so a model has "
                "nothing to read. Import the items with their text first."
            )
        if known and (known.kind, known.facts) != ("model", self.facts):
            raise StudyError(
                f"{known.name!r} is already a person, or another model or prompt. "
                "Give this rater a name of its own with --name."
            )
        self.scheme = scheme_of(self.round)
        self.guide = guide_versions(study, self.scheme.name)[-1]

    def messages(self, item_name: str) -> list[dict[str, str]]:
        snapshot = self.snapshots[item_name]
        if self.round.subject == "claim":
            quoted = prompts.quote_claim(snapshot)
        else:
            with self.study.reading() as session:
                query = select(Item).filter_by(round_id=self.round.id, name=item_name)
                materials = materials_of(self.study, session, session.scalars(query).one())
            quoted = prompts.quote_criterion(snapshot, materials)
        return [
            {"role": "system", "content": prompts.instructions(self.guide.text, self.scheme)},
            {"role": "user", "content": quoted},
        ]

    def store(self, item: str, outcome: Reply | CallFailed) -> str | None:
        """Store a label or a failure, and return the failure's cause."""
        if isinstance(outcome, CallFailed):
            if not outcome.remedy:
                self._fail(item, str(outcome), self.model, None)
            return str(outcome)
        try:
            rating = prompts.read_rating(outcome, self.scheme)
        except UnusableReply as error:
            self._fail(item, str(error), outcome.model, outcome.text)
            return str(error)
        label = GivenLabel(
            item,
            rating.label,
            note=rating.reason,
            guide_version=self.guide.version,
            model=outcome.model,
            prompt_version=prompts.PROMPT_VERSION,
            reply=outcome.text,
        )
        with self.study.writing() as session:
            ensure_rater(session, self.rater, "model", self.facts)
            store_labels(self.study, self.round.name, self.rater, [label], kind="model")
        return None

    def _fail(self, item: str, cause: str, model: str, reply: str | None) -> None:
        call = {"model": model, "prompt_version": prompts.PROMPT_VERSION, "reply": reply}
        with self.study.writing() as session:
            ensure_rater(session, self.rater, "model", self.facts)
            store_failure(self.study, self.round.name, self.rater, item, cause, **call)

    def finish(self, tally: RatingProgress) -> None:
        with self.study.writing() as session:
            round_ = find_round(session, self.round.name)
            counts = {"labels": tally.labelled, "failures": tally.failures.total()}
            record(session, "rate", None, round_, rater=self.rater, **self.facts, **counts)
            triage.reorder(session, round_)
