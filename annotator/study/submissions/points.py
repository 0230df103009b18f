"""Frozen operating points. There is no way to change or remove one."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, StudyError
from annotator.store.database import Study
from annotator.store.models import StoredClaim, StoredPoint, StoredScore
from annotator.study.events import record
from annotator.study.lookups import clean_name
from annotator.study.raters.roles import Person
from checker.scoring import DEFAULT_SCORER, find_scorer


@dataclass(frozen=True, slots=True)
class FrozenPoint:
    name: str
    scorer: str
    version: str
    tau: float
    rho: float
    frozen_at: datetime

    @classmethod
    def of(cls, row: StoredPoint) -> "FrozenPoint":
        return cls(row.name, row.scorer, row.version, row.tau, row.rho, row.created_at)


def freeze_point(
    study: Study,
    name: str,
    scorer: str | None = None,
    tau: float | None = None,
    rho: float | None = None,
    *,
    version: str | None = None,
    by: Person | None = None,
) -> FrozenPoint:
    """Fix a point with the time and its scorer's version: by default the one last stored.

    A threshold that is left out comes from the scorer's own point of that name, or else strict.
    Freezing the same point again changes nothing.
    """
    name, scorer = clean_name(name, "point"), scorer or DEFAULT_SCORER
    if tau is None or rho is None:
        spec = find_scorer(scorer)
        usual = spec.point(name if name in spec.points else "strict")
        tau, rho = usual.tau if tau is None else tau, usual.rho if rho is None else rho
    if not (0 <= tau <= 1 and 0 < rho <= 1):
        raise StudyError("τ must be from 0 to 1, and ρ above 0 and at most 1.")
    with study.writing() as session:
        wanted = (scorer, version or _latest_version(session, scorer), tau, rho)
        point = session.scalar(select(StoredPoint).filter_by(name=name))
        if point is None:
            values = dict(zip(("scorer", "version", "tau", "rho"), wanted, strict=True))
            session.add(point := StoredPoint(name=name, **values))
            session.flush()
            record(session, "freeze", by, point=name, **values)
        elif (point.scorer, point.version, point.tau, point.rho) != wanted:
            raise Conflict(
                f"{name!r} was frozen on {point.created_at:%Y-%m-%d} and cannot be edited. "
                "Freeze the new point under another name."
            )
        return FrozenPoint.of(point)


def list_points(study: Study) -> list[FrozenPoint]:
    with study.reading() as session:
        return [
            FrozenPoint.of(row)
            for row in session.scalars(select(StoredPoint).order_by(StoredPoint.id))
        ]


def _latest_version(session: Session, scorer: str) -> str:
    """Imported scores come last: no new submission could be scored at their version."""
    versions = select(StoredScore.version).filter_by(scorer=scorer).join(StoredClaim)
    latest = versions.order_by(StoredClaim.number.is_(None), StoredScore.id.desc()).limit(1)
    return session.scalar(latest) or find_scorer(scorer).version
