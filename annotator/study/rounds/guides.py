"""The guide of each scheme, in versions that are never changed."""

from dataclasses import dataclass
from datetime import datetime
from difflib import unified_diff

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from annotator.errors import Conflict, Missing, StudyError
from annotator.store.database import Study
from annotator.store.models import Guide, Round, Workload
from annotator.study.assignment import workloads
from annotator.study.events import record
from annotator.study.lookups import find_round, require_short
from annotator.study.raters.roles import Person, acting
from labels.guides import CLAIM_GUIDE
from labels.schemes import CLAIMS, Scheme

MAX_GUIDE = 200_000
NEWEST = select(func.max(Guide.version)).filter_by(scheme=bindparam("scheme"))


@dataclass(frozen=True, slots=True)
class GuideVersion:
    scheme: str
    version: int
    text: str
    summary: str
    written_at: datetime


@dataclass(frozen=True, slots=True)
class GuideNews:
    """The current guide, and what changed since this person last saw it."""

    version: int
    text: str
    # The lead's summaries of the versions since then.
    summaries: tuple[str, ...] = ()
    # Pairs of added, removed or same, and a line.
    changes: tuple[tuple[str, str], ...] = ()


def current_version(session: Session, scheme: str) -> int:
    """Read once in a transaction: saving a label and dealing the next both need it."""
    known: dict[str, int] = session.info.setdefault("guides", {})
    if scheme not in known:
        known[scheme] = session.scalar(NEWEST, {"scheme": scheme}) or 0
    return known[scheme]


def _add_version(session: Session, scheme: str, text: str, summary: str = "") -> int:
    session.info["guides"][scheme] = version = current_version(session, scheme) + 1
    session.add(Guide(scheme=scheme, version=version, text=text, summary=summary))
    return version


def ensure_guide(session: Session, scheme: Scheme, text: str | None = None) -> None:
    """Give a scheme its first guide. One that it has already is kept, with the lead's edits."""
    if current_version(session, scheme.name):
        return
    if text is None and scheme.name == CLAIMS.name:
        text = CLAIM_GUIDE
    meanings = "\n".join(f"- **{choice.title}**: {choice.meaning}" for choice in scheme.choices)
    _add_version(session, scheme.name, text or meanings)


def guide_versions(study: Study, scheme: str = CLAIMS.name) -> list[GuideVersion]:
    """Oldest first."""
    with study.reading() as session:
        rows = session.scalars(select(Guide).filter_by(scheme=scheme).order_by(Guide.version))
        versions = [GuideVersion(scheme, g.version, g.text, g.summary, g.created_at) for g in rows]
    if versions:
        return versions
    if scheme != CLAIMS.name:
        raise Missing(f"No round uses a scheme called {scheme!r}, so it has no guide.")
    with study.writing() as session:
        ensure_guide(session, CLAIMS)
        return guide_versions(study, scheme)


def guide_schemes(study: Study) -> list[str]:
    with study.reading() as session:
        return sorted({CLAIMS.name, *session.scalars(select(Guide.scheme))})


def edit_guide(
    study: Study,
    text: str,
    *,
    scheme: str = CLAIMS.name,
    summary: str = "",
    replaces: int | None = None,
    by: Person | None = None,
) -> int:
    """Store a new version, unless the text is the current one, and return the version."""
    text = "\n".join(text.strip().splitlines()) + "\n"
    if not 1 < len(text) <= MAX_GUIDE:
        raise StudyError(f"A guide needs between 1 and {MAX_GUIDE:,} characters.")
    require_short(summary=summary)
    with study.writing() as session:
        current = guide_versions(study, scheme)[-1]
        if current.text.strip() == text.strip():
            return current.version
        if replaces not in (None, current.version):
            raise Conflict(
                f"The guide has become version {current.version} since you opened it. "
                "Copy your text, reload, and make your changes there."
            )
        version = _add_version(session, scheme, text, summary)
        record(session, "guide", by, scheme=scheme, version=version, summary=summary)
        return version


def changed_lines(before: str, after: str) -> tuple[tuple[str, str], ...]:
    kinds = {"+": "added", "-": "removed", " ": "same"}
    lines = list(unified_diff(before.splitlines(), after.splitlines(), n=1, lineterm=""))[2:]
    return tuple((kinds[line[0]], line[1:]) for line in lines if line[0] in kinds)


def last_seen_version(session: Session, rater_id: int, scheme: str) -> int | None:
    """The newest version that the person has seen, in any round of the scheme."""
    rows = session.execute(
        select(Round.scheme, Workload.guide_seen)
        .join(Workload)
        .where(Workload.rater_id == rater_id)
    )
    return max((seen for used, seen in rows if seen and used["name"] == scheme), default=None)


def read_guide(study: Study, person: Person, round_name: str | None = None) -> GuideNews:
    """The guide of a round, or of claims."""
    with study.reading() as session:
        scheme = find_round(session, round_name).scheme["name"] if round_name else CLAIMS.name
        seen = last_seen_version(session, acting(session, person).id, scheme)
    versions = guide_versions(study, scheme)
    current = versions[-1]
    if seen is None or seen >= current.version:
        return GuideNews(current.version, current.text)
    summaries = tuple(version.summary for version in versions[seen:] if version.summary)
    changes = changed_lines(versions[seen - 1].text, current.text)
    return GuideNews(current.version, current.text, summaries, changes)


def mark_guide_seen(study: Study, person: Person, round_name: str, version: int) -> None:
    with study.saving() as session:
        round_, rater = find_round(session, round_name), acting(session, person)
        workload = workloads.open_workload(session, round_, rater)
        newest = current_version(session, round_.scheme["name"])
        workload.guide_seen = max(workload.guide_seen or 1, min(version, newest))
