"""The submissions, claims and scores behind imported items, read and written in bulk."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import func, insert, select, update
from sqlalchemy.orm import Session

from annotator.store.models import Item, Round, StoredClaim, StoredScore, Submission
from annotator.study.exchange.columns import NO_SUBMISSION, SCORE_FIELDS, SCORE_VERSION

Json = dict[Any, Any]


class Owners:
    """Those of one round. Items are known by their row's id."""

    def __init__(self, session: Session, round_: Round) -> None:
        self.session = session
        self.submissions = {found.name: found for found in session.scalars(select(Submission))}
        self.claims: dict[int, int | None] = {}
        self.scores: dict[tuple[int, str], int] = {}
        self.facts: dict[int, Json] = defaultdict(dict)
        in_round = Item.round_id == round_.id
        query = select(Item.id, Item.claim_id, Submission.name, Submission.agent).join(Submission)
        for item, claim, name, agent in session.execute(query.where(in_round)):
            self.claims[item] = claim
            if name != NO_SUBMISSION:
                self.facts[item] = {"submission": name, "agent": agent}
        fields = (getattr(StoredScore, name) for name in SCORE_FIELDS)
        scores = select(Item.id, StoredScore.id, StoredScore.scorer, *fields).join(
            StoredScore, StoredScore.claim_id == Item.claim_id
        )
        for item, key, scorer, *values in session.execute(scores.where(in_round)):
            self.scores[item, scorer] = key
            self.facts[item].update(zip(((scorer, n) for n in SCORE_FIELDS), values, strict=True))

    def attach(self, items: Mapping[int, Json]) -> dict[int, Json]:
        """Store what the items' facts say of their owners, and return each item's keys to them."""
        owners = {
            item: self._submission(facts)
            for item, facts in items.items()
            if "submission" in facts or _scorers(facts)
        }
        self.session.flush()
        claims = {
            item: {"submission_id": owner.id, "text": items[item].get("claim", "")}
            for item, owner in owners.items()
        }
        self._store_claims(claims)
        self._store_scores({item: items[item] for item in claims})
        return {
            item: {"submission_id": claim["submission_id"], "claim_id": self.claims[item]}
            for item, claim in claims.items()
        }

    def _store_claims(self, claims: Mapping[int, Json]) -> None:
        known = [
            {"id": self.claims[item], **claims[item]} for item in claims if item in self.claims
        ]
        new = [item for item in claims if item not in self.claims]
        if known:
            self.session.execute(update(StoredClaim), known)
        if new:
            # RETURNING in the order of the rows would take a statement for each on SQLite.
            last = self.session.scalar(select(func.max(StoredClaim.id))) or 0
            self.session.connection().execute(insert(StoredClaim), [claims[item] for item in new])
            ids = self.session.scalars(
                select(StoredClaim.id).where(StoredClaim.id > last).order_by(StoredClaim.id)
            )
            self.claims.update(zip(new, ids, strict=True))

    def _store_scores(self, items: Mapping[int, Json]) -> None:
        known, new = [], []
        for item, facts in items.items():
            for scorer in _scorers(facts):
                row = {name: facts.get((scorer, name)) for name in SCORE_FIELDS}
                if key := self.scores.get((item, scorer)):
                    known.append(row | {"id": key})
                else:
                    new.append(row | {"claim_id": self.claims[item], "scorer": scorer})
        if known:
            self.session.execute(update(StoredScore), known)
        if new:
            self.session.connection().execute(
                insert(StoredScore).values(version=SCORE_VERSION), new
            )

    def _submission(self, facts: Json) -> Submission:
        name = facts.get("submission", NO_SUBMISSION)
        if name not in self.submissions:
            self.submissions[name] = Submission(name=name)
            self.session.add(self.submissions[name])
        submission = self.submissions[name]
        if name != NO_SUBMISSION and "agent" in facts and not submission.agent:
            submission.agent = facts["agent"]
        return submission


def _scorers(facts: Json) -> list[str]:
    return list(dict.fromkeys(key[0] for key in facts if isinstance(key, tuple)))
