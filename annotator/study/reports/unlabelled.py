"""The scored claims of submissions that nobody labelled, for the assisted estimates."""

from collections.abc import Collection, Sequence

import pandas as pd
from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.store.models import Item, Round, StoredClaim, StoredScore, Submission
from annotator.study.reports.claims import Claims, finder_of
from annotator.study.reports.frames import RoundLabels, frame
from annotator.study.sampling.strata import has_no_results
from labels.stats import Point, uncertifiable


def unlabelled_claims(
    session: Session,
    rounds: Sequence[RoundLabels],
    claims: Claims,
    point: Point,
    sealed: Collection[str],
) -> pd.DataFrame | None:
    """None unless the labelled submissions can stand for the others.

    That takes rounds that this study drew without choosing submissions by name, a label in each
    stratum, and one version of the scorer. The other claims of the labelled submissions have had
    their say in the strata. Submissions of sealed rounds stay out, as their verdicts do.
    """
    if any(
        r.round.imported or r.round.design.get("submissions") or len(r.uncovered) for r in rounds
    ):
        return None
    finder = finder_of(point)
    if any(scorer not in claims.sources for scorer in (point.scorer, finder)):
        return None
    hidden = select(Item.submission_id).join(Round).where(Round.name.in_(sealed))
    every = session.scalars(select(Submission).where(Submission.id.not_in(hidden))).all()
    labelled = set(claims.table["submission"])
    kinds = {has_no_results(each) for each in every if each.name in labelled}
    others = {s.id: s for s in every if s.name not in labelled and has_no_results(s) in kinds}
    if not others:
        return None
    scores = {
        scorer: _scores(session, *claims.sources[scorer]) for scorer in {point.scorer, finder}
    }
    own = scores[point.scorer]
    own = own[own["submission_id"].isin(others) & own.index.isin(scores[finder].index)]
    return pd.DataFrame(
        {
            "submission": own["submission_id"].map({key: s.name for key, s in others.items()}),
            "agent": own["submission_id"].map({key: s.agent for key, s in others.items()}),
            "role": own["role"],
            "discrepancy": scores[finder]["discrepancy"].reindex(own.index),
            f"{point.scorer}_score": uncertifiable(
                own["score"].to_numpy(), own["discrepancy"].to_numpy()
            ),
            f"{point.scorer}_p": own["p"],
            f"{point.scorer}_occurs": own["occurs"],
        }
    )


def _scores(session: Session, scorer: str, version: str) -> pd.DataFrame:
    query = (
        select(StoredClaim.id, StoredClaim.submission_id, StoredClaim.role)
        .add_columns(StoredScore.score, StoredScore.p, StoredScore.occurs)
        .add_columns((StoredScore.discrepancy != "").label("discrepancy"))
        .join(StoredScore)
        .where(StoredScore.scorer == scorer, StoredScore.version == version)
    )
    numbers = dict.fromkeys(("score", "p", "occurs", "discrepancy"), float)
    return frame(session, query).astype(numbers).set_index("id")
