"""A round's items and labels as data frames. Practice items never leave the store."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
from sqlalchemy import Executable, Select, func, select
from sqlalchemy.orm import Session

from annotator.store.models import (
    CURRENT_LABEL,
    Assignment,
    Draw,
    Event,
    Failure,
    Item,
    Label,
    Rater,
    Round,
    Ruling,
    Submission,
)
from annotator.study.exchange.columns import NO_SUBMISSION
from annotator.study.labelling.cases import QueueEntry, queue_of
from annotator.study.lookups import scheme_of
from labels.schemes import CLAIMS, FINAL, FIRST, RELABEL
from labels.stats import (
    ADJUDICATED,
    RULES,
    choose_reference,
    reweight,
)


def frame(session: Session, query: Executable) -> pd.DataFrame:
    """For columns of text, numbers and flags. The driver's own rows load several times faster."""
    with session.connection().execute(query) as result:
        rows = list(result.cursor.fetchall())
        return pd.DataFrame(rows, columns=list(result.keys()))


@dataclass(frozen=True, eq=False)
class RoundLabels:
    """`id` is an item's key in the store, in every frame."""

    round: Round
    # The rule or the rater that gives the reference labels.
    reference: str
    items: pd.DataFrame
    # People's labels as id, rater, pass and label.
    ratings: pd.DataFrame
    # Models' current labels as id, rater and label.
    model_labels: pd.DataFrame
    rulings: "pd.Series[str]"
    # The current labels that have a tag, name an entry or give a value.
    remarks: pd.DataFrame
    facts: dict[str, int]
    # As the adjudicators' queue has them.
    open_cases: list[QueueEntry]

    @property
    def of_claims(self) -> bool:
        """Whether its labels say if a claim is traceable, so that they can judge a scorer."""
        return self.round.subject == "claim" and scheme_of(self.round).labels == CLAIMS.labels

    @cached_property
    def by_model(self) -> bool:
        """Whether the reference is a model, which it is only when asked for by name."""
        return self.reference not in RULES and self.reference in set(self.model_labels["rater"])

    @property
    def begun(self) -> bool:
        return bool(self.facts["labels"]) or self.by_model

    @cached_property
    def _final(self) -> pd.DataFrame:
        if self.by_model:
            return self.model_labels[self.model_labels["rater"] == self.reference].assign(
                **{"pass": FINAL}
            )
        return self.ratings[self.ratings["pass"].isin([FINAL])]

    @cached_property
    def labelled(self) -> pd.DataFrame:
        """Every item, with its reference label if it has one."""
        if self.reference not in RULES and self.reference not in set(self._final["rater"]):
            return self.items.assign(label=None)
        labels = choose_reference(self._final, self.reference, self.rulings)
        return self.items.assign(label=labels.reindex(self.items["id"]).to_numpy())

    @cached_property
    def _weighted(self) -> tuple["pd.Series[float]", pd.DataFrame]:
        items = self.labelled
        if self.round.subject != "claim":
            # Criteria are drawn from strata that run across submissions.
            items = items.assign(submission="")
        drawn = items.groupby(["submission", "stratum"])["weight"].transform("sum")
        sizes = drawn if self.round.imported else items["stratum_size"].astype(float).fillna(drawn)
        found = reweight(items.assign(stratum_size=sizes))
        return items["weight"] if self.round.imported else found.weights, found.uncovered

    @cached_property
    def sample(self) -> pd.DataFrame:
        """The items that have a reference label, weighted to stand for their strata."""
        return self.labelled.assign(weight=self._weighted[0]).dropna(subset="label")

    @property
    def uncovered(self) -> pd.DataFrame:
        return self._weighted[1]

    @property
    def open_disagreements(self) -> int:
        """With the rulings that a changed label or a flag has reopened."""
        return sum(case.cause == "disagreement" or bool(case.ruling) for case in self.open_cases)

    @cached_property
    def unlabelled(self) -> int:
        return len(self.items) - int(self.items["id"].isin(self._final["id"]).sum())


def load_round(session: Session, round_: Round, reference: str | None) -> RoundLabels:
    items, labels = _items(session, round_), _labels(session, round_)
    labels = labels[labels["id"].isin(items["id"])]
    people = labels[labels["kind"] == "person"]
    own = people[people["repeat"] == 0]
    current = labels[(labels["revision"] == labels["current"]) & (labels["repeat"] == 0)]
    passes = {
        FIRST: own[own["revision"] == 1],
        FINAL: own[own["revision"] == own["current"]],
        RELABEL: people[(people["repeat"] == 1) & (people["revision"] == 1)],
    }
    columns = ["id", "rater", "label"]
    ratings = pd.concat([part[columns].assign(**{"pass": name}) for name, part in passes.items()])
    facts = {
        "labels": len(passes[FINAL]),
        "revised": int((passes[FINAL]["revision"] > 1).sum()),
        "not_blind": len(passes[FINAL]) - int(passes[FINAL]["blind"].sum()),
        "repeats": len(passes[RELABEL]),
        "deferred": _count_items(
            session,
            round_,
            select(Assignment.item_id).filter_by(round_id=round_.id, state="deferred"),
        ),
        "model_failures": _count_items(session, round_, select(Failure.item_id)),
        "looks": _looks(session, round_),
    }
    return RoundLabels(
        round_,
        reference or round_.reference or ADJUDICATED,
        items.assign(labelled_at=_first_label_times(session, items, people)),
        ratings.reset_index(drop=True),
        current.loc[current["kind"] == "model", columns],
        _rulings(session, round_),
        _remarks(session, round_),
        facts,
        [case for case in queue_of(session, round_) if case.open],
    )


def _of_round(round_: Round) -> Any:
    return (Item.round_id == round_.id) & ~Item.practice


def _given(round_: Round, *columns: Any) -> Select[Any]:
    """Without a join to the items, the store reads these in the order that it wrote them."""
    return (
        select(*columns)
        .select_from(Assignment)
        .join(Label, Label.assignment_id == Assignment.id)
        .join(Rater, Assignment.rater_id == Rater.id)
        .where(Assignment.round_id == round_.id)
    )


def _labels(session: Session, round_: Round) -> pd.DataFrame:
    query = _given(
        round_,
        Assignment.item_id.label("id"),
        Assignment.rater_id,
        Assignment.repeat,
        Assignment.revision.label("current"),
        Label.id.label("label_id"),
        Label.revision,
        Label.label,
        Label.blind,
    )
    labels = frame(session, query.where(Label.counts | (Assignment.repeat > 0)))
    raters = select(Rater.id, Rater.name.label("rater"), Rater.kind)
    return _joined(labels, "rater_id", frame(session, raters))


def _joined(many: pd.DataFrame, key: str, few: pd.DataFrame) -> pd.DataFrame:
    """Joined here, each name is one object in memory and not a new one for every row."""
    found = few.set_index("id").reindex(many[key]).set_axis(many.index)
    return pd.concat([many.drop(columns=key), found], axis=1)


def _items(session: Session, round_: Round) -> pd.DataFrame:
    query = (
        select(Item.id, Item.claim_id, Item.submission_id)
        .add_columns(Draw.stratum, Draw.stratum_size, Draw.weight, Draw.split)
        .join_from(Item, Draw)
        .where(_of_round(round_))
        .order_by(Item.position)
    )
    submissions = select(Submission.id, Submission.name.label("submission"), Submission.agent)
    items = _joined(frame(session, query), "submission_id", frame(session, submissions))
    blanks = {"stratum": "", "split": "", "submission": NO_SUBMISSION}
    return items.assign(
        **{name: items[name].astype(object).fillna(blank) for name, blank in blanks.items()},
        round=round_.name,
        weight=items["weight"].astype(float).fillna(1.0),
    )


def _first_label_times(session: Session, items: pd.DataFrame, people: pd.DataFrame) -> Any:
    """For each item, when a person first labelled any item of its split."""
    splits = people["id"].map(items.set_index("id")["split"])
    began = {
        split: session.get_one(Label, int(first)).created_at
        for split, first in people["label_id"].groupby(splits).min().items()
    }
    return pd.Series(began, dtype="datetime64[us, UTC]").reindex(items["split"]).array


def _rulings(session: Session, round_: Round) -> "pd.Series[str]":
    query = select(Ruling.item_id, Ruling.label).join(Item).where(_of_round(round_))
    latest = dict(session.execute(query.order_by(Ruling.id)).all())
    return pd.Series(latest, dtype=object)


def _remarks(session: Session, round_: Round) -> pd.DataFrame:
    query = _given(
        round_,
        Assignment.item_id.label("id"),
        Rater.name.label("rater"),
        Label.label,
        Label.tags,
        Label.detail,
        Label.correct_value,
        Rater.kind,
    )
    said_more = select(Label.id).where(
        (Label.detail != "") | (Label.tags != []) | Label.correct_value.is_not(None)
    )
    query = query.where(Label.id.in_(said_more), CURRENT_LABEL, Label.counts)
    result = session.execute(query.order_by(Label.id))
    return pd.DataFrame(result.all(), columns=list(result.keys()))


def _looks(session: Session, round_: Round) -> int:
    """How often a report showed some of its labels while the round was open."""
    seen = session.scalars(select(Event.details).filter_by(action="report", round_id=round_.id))
    return sum(bool(details.get("labels")) for details in seen)


def _count_items(session: Session, round_: Round, ids: Select[Any]) -> int:
    query = select(func.count()).where(_of_round(round_), Item.id.in_(ids))
    return session.scalar(query) or 0


def describe_models(session: Session, round_: Round) -> list[tuple[str, str | None, str | None]]:
    """Each model rater of the round, with each model and prompt version that it used."""
    query = _given(round_, Rater.name, Label.model, Label.prompt_version).distinct()
    return sorted(map(tuple, session.execute(query.where(Rater.kind == "model"))), key=str)
