"""Operating points in a study. There is no way to change or remove a frozen one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, StudyError
from annotator.store.columns import now
from annotator.store.database import Study
from annotator.store.models import StoredClaim, StoredPoint, StoredScore
from annotator.study.events import record
from annotator.study.lookups import clean_name
from annotator.study.raters.roles import Person
from checker.scoring import DEFAULT_POINT, DEFAULT_SCORER, SCORERS, OperatingPoint, find_scorer

# The thresholds of versions whose code is gone. Their stored scores are on another scale.
RETIRED_POINTS = {
    ("rival", "1"): {"strict": (0.5, 0.1), "balanced": (0.25, 0.1), "broad": (0.05, 0.2)},
}


@dataclass(frozen=True, slots=True)
class FrozenPoint:
    """Without `frozen_at`, it is what freezing would fix for good."""

    name: str
    scorer: str
    version: str
    tau: float
    rho: float
    frozen_at: datetime | None = None
    warnings: tuple[str, ...] = field(default=(), compare=False)


def thresholds_of(frozen: FrozenPoint | StoredPoint) -> OperatingPoint:
    return OperatingPoint(frozen.name, frozen.scorer, frozen.tau, frozen.rho)


def require_thresholds(tau: float, rho: float) -> None:
    if not (0 <= tau <= 1 and 0 < rho <= 1):
        argument = "rho" if 0 <= tau <= 1 else "tau"
        raise StudyError("τ must be from 0 to 1, and ρ above 0 and at most 1.", argument)


def built_in_point(scorer: str, name: str, version: str | None = None) -> OperatingPoint:
    """A scorer's own point, with the thresholds that it had in that version."""
    if retired := RETIRED_POINTS.get((scorer, version or ""), {}).get(name):
        return OperatingPoint(name, scorer, *retired)
    return find_scorer(scorer).point(name)


def plan_point(
    study: Study,
    name: str,
    scorer: str | None = None,
    tau: float | None = None,
    rho: float | None = None,
    *,
    version: str | None = None,
) -> FrozenPoint:
    """The version is by default the one last stored.

    A threshold that is left out comes from the scorer's own point of that name, or else strict.
    """
    name, scorer = clean_name(name, "point"), scorer or DEFAULT_SCORER
    with study.reading() as session:
        stored = _latest_version(session, scorer)
        frozen = session.scalar(select(StoredPoint).filter_by(name=name))
    version = version or stored or find_scorer(scorer).version
    if tau is None or rho is None:
        known = name in find_scorer(scorer).points
        usual = built_in_point(scorer, name if known else DEFAULT_POINT, version)
        tau, rho = usual.tau if tau is None else tau, usual.rho if rho is None else rho
    require_thresholds(tau, rho)
    wanted = (scorer, version, tau, rho)
    if frozen and (frozen.scorer, frozen.version, frozen.tau, frozen.rho) != wanted:
        raise Conflict(
            f"{name!r} was frozen on {frozen.created_at:%Y-%m-%d} and cannot be edited. "
            "Freeze the new point under another name.",
            "name",
        )
    warnings = tuple(_warnings(name, *wanted, scored=bool(stored)))
    return FrozenPoint(name, *wanted, frozen.created_at if frozen else None, warnings)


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
    """Fix what `plan_point` gives, with the time. Freezing the same point again changes nothing."""
    with study.writing() as session:
        plan = plan_point(study, name, scorer, tau, rho, version=version)
        if plan.frozen_at is None:
            plan = replace(plan, frozen_at=now())
            values = {key: getattr(plan, key) for key in ("scorer", "version", "tau", "rho")}
            session.add(StoredPoint(name=plan.name, created_at=plan.frozen_at, **values))
            record(session, "freeze", by, point=plan.name, **values)
        return plan


def list_points(study: Study) -> list[FrozenPoint]:
    with study.reading() as session:
        rows = session.scalars(select(StoredPoint).order_by(StoredPoint.id))
        return [FrozenPoint(p.name, p.scorer, p.version, p.tau, p.rho, p.created_at) for p in rows]


def _latest_version(session: Session, scorer: str) -> str | None:
    """Imported scores come last: no new submission could be scored at their version."""
    versions = select(StoredScore.version).filter_by(scorer=scorer).join(StoredClaim)
    latest = versions.order_by(StoredClaim.number.is_(None), StoredScore.id.desc()).limit(1)
    return session.scalar(latest)


def _warnings(
    name: str, scorer: str, version: str, tau: float, rho: float, *, scored: bool
) -> Iterator[str]:
    if not scored:
        yield (
            f"No claim in this study has a score from {scorer}, so nothing has tried this point. "
            "No round can use it until the submissions are rescored with that scorer."
        )
    if scorer not in SCORERS:
        return
    if version != SCORERS[scorer].version:
        yield (
            f"These scores are from version {version} of {scorer}, and new submissions get "
            f"version {SCORERS[scorer].version}, so they could not confirm this point. To confirm "
            "on new submissions, rescore first."
        )
    if name in SCORERS[scorer].points:
        own = built_in_point(scorer, name, version)
        if (own.tau, own.rho) != (tau, rho):
            yield (
                f"{scorer}'s own point {name!r} has τ = {own.tau:g} and ρ = {own.rho:g}. Yours "
                f"would have τ = {tau:g} and ρ = {rho:g} under the same name, and be taken for it."
            )
