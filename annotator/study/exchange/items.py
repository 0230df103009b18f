"""Stores imported items. A later file can add to what is known of one, and never change it."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Claim, Draw, Item, Round, Score, Submission
from annotator.study.exchange.columns import DRAWN, NO_SUBMISSION, SCORE_FIELDS
from annotator.study.exchange.item_files import SHOWN, GivenItem
from annotator.study.exchange.screens import imported_snapshot
from annotator.study.lookups import find_round, require_open
from annotator.study.roles import Person
from annotator.study.rounds import NewItem, Protocol, create_round

Json = dict[Any, Any]

SCORE_VERSION = "imported"


def store_items(
    study: Study, items: Iterable[GivenItem], warnings: list[str], by: Person | None
) -> int:
    """Add the items that are new, and return how many those were."""
    rounds: dict[str, dict[str, GivenItem]] = defaultdict(dict)
    for item in items:
        merged = rounds[str(item.round)].setdefault(item.id, replace(item, facts={}))
        merged.absorb(item.facts, item.source)
    with study.writing() as session:
        return sum(
            _store_round(study, session, name, list(own.values()), warnings, by)
            for name, own in rounds.items()
        )


def _store_round(
    study: Study,
    session: Session,
    name: str,
    items: list[GivenItem],
    warnings: list[str],
    by: Person | None,
) -> int:
    round_ = session.scalar(select(Round).filter_by(name=name))
    known = set(session.scalars(select(Item.name).join(Round).where(Round.name == name)))
    new = [item for item in items if item.id not in known]
    if round_ is None:
        blanks = [NewItem({}, item.id, practice=bool(item.facts.get("practice"))) for item in new]
        confirms = "confirmation" in {name.casefold(), *(item.facts.get("split") for item in new)}
        protocol = Protocol("confirmation" if confirms else "development")
        create_round(study, name, blanks, protocol, imported=True, by=by)
        round_ = find_round(session, name)
    elif not round_.imported:
        for item in new:
            raise StudyError(
                f"{item.source}: round {name!r} was drawn in this study and has no item "
                f"{item.id!r}. Correct the id, or import new items under another --round."
            )
        return 0
    elif new:
        _extend(session, require_open(round_), new)
    _describe(session, round_, items, warnings)
    return len(new)


def _extend(session: Session, round_: Round, new: Sequence[GivenItem]) -> None:
    chance = random.Random(f"round {round_.seed} after {round_.size}")
    rows = [
        Item(round_id=round_.id, name=item.id, position=position, snapshot={})
        for position, item in enumerate(chance.sample(new, len(new)), round_.size + 1)
    ]
    session.add_all(rows)
    session.flush()
    session.add_all(Draw(item_id=row.id, lot=chance.random(), facts={}) for row in rows)
    round_.size += len(rows)


def _describe(
    session: Session, round_: Round, items: Sequence[GivenItem], warnings: list[str]
) -> None:
    """Give each item the facts that it lacks."""
    rows = session.execute(select(Item, Draw).join(Draw).where(Item.round_id == round_.id))
    stored = {row.name: (row, draw) for row, draw in rows}
    owners = _Owners(session, round_)
    scored, late = [], 0
    for item in items:
        row, draw = stored[item.id]
        late += bool(item.facts.pop("practice", False)) and not row.practice
        before = owners.facts(row, draw)
        item.absorb(before, "the study")
        if item.facts != before or "given" not in draw.facts:
            require_open(round_)
            draw.facts = {
                **draw.facts,
                "given": {k: item.facts[k] for k in SHOWN if k in item.facts},
            }
            for name in DRAWN:
                setattr(draw, name, item.facts.get(name))
            row.snapshot = imported_snapshot(item.facts)
            scored.append((row, item.facts))
    owners.attach(scored)
    readable = any(draw.facts.get("given") for _, draw in stored.values())
    round_.team = None if readable else []  # Nobody is asked about items that have no text.
    if late:
        warnings.append(
            f"{late} practice items came after round {round_.name!r} was made, so they are "
            "ordinary items. To keep them as practice, import all files together into a new study."
        )


class _Owners:
    """The submissions, claims and scores behind a round's items."""

    def __init__(self, session: Session, round_: Round) -> None:
        self.session = session
        self.by_id = {found.id: found for found in session.scalars(select(Submission))}
        self.by_name = {found.name: found for found in self.by_id.values()}
        claimed = select(Item.claim_id).filter_by(round_id=round_.id)
        self.claims = {c.id: c for c in session.scalars(select(Claim).where(Claim.id.in_(claimed)))}
        self.scores: dict[int | None, dict[str, Score]] = defaultdict(dict)
        for score in session.scalars(select(Score).where(Score.claim_id.in_(claimed))):
            self.scores[score.claim_id][score.scorer] = score

    def facts(self, row: Item, draw: Draw) -> Json:
        facts: Json = {**draw.facts.get("given", {}), **{n: getattr(draw, n) for n in DRAWN}}
        submission = self.by_id.get(row.submission_id or 0)
        if submission and submission.name != NO_SUBMISSION:
            facts |= {"submission": submission.name, "agent": submission.agent}
        for scorer, score in self.scores[row.claim_id].items():
            facts |= {(scorer, name): getattr(score, name) for name in SCORE_FIELDS}
        return {name: value for name, value in facts.items() if value is not None}

    def attach(self, items: Sequence[tuple[Item, Json]]) -> None:
        owned = [
            (row, self._submission(facts), facts)
            for row, facts in items
            if "submission" in facts or any(isinstance(name, tuple) for name in facts)
        ]
        self.session.flush()
        claims = []
        for row, submission, facts in owned:
            claim = self.claims.get(row.claim_id or 0) or Claim()
            claim.submission_id, claim.text = submission.id, facts.get("claim", "")
            claims.append((row, claim, facts))
        self.session.add_all(claim for _, claim, _ in claims)
        self.session.flush()
        for row, claim, facts in claims:
            row.submission_id, row.claim_id = claim.submission_id, claim.id
            scores = self.scores[claim.id]
            for scorer, name in (key for key in facts if isinstance(key, tuple)):
                if scorer not in scores:
                    scores[scorer] = Score(claim_id=claim.id, scorer=scorer, version=SCORE_VERSION)
                    self.session.add(scores[scorer])
                setattr(scores[scorer], name, facts[scorer, name])
        self.session.flush()

    def _submission(self, facts: Json) -> Submission:
        name = facts.get("submission", NO_SUBMISSION)
        if name not in self.by_name:
            self.by_name[name] = Submission(name=name)
            self.session.add(self.by_name[name])
        submission = self.by_name[name]
        if name != NO_SUBMISSION:
            submission.agent = submission.agent or facts.get("agent")
        return submission
