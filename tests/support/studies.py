from sqlalchemy import select

from annotator.store.models import Draw, StoredClaim, StoredScore


def set_draws(study, **columns):
    """Give the items, in their order, these values of how they were drawn."""
    with study.writing() as session:
        draws = session.scalars(select(Draw).order_by(Draw.item_id)).all()
        for name, values in columns.items():
            for draw, value in zip(draws, values, strict=True):
                setattr(draw, name, value)


def add_scores(study, scorer, scores, version="1"):
    with study.writing() as session:
        claims = session.scalars(select(StoredClaim.id).order_by(StoredClaim.id)).all()
        origin = {"scorer": scorer, "version": version, "p": 1 / 11}
        session.add_all(
            StoredScore(claim_id=claim, score=score, **origin)
            for claim, score in zip(claims, scores, strict=True)
        )
