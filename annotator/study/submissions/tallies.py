"""Each paper's verdicts as counts, as far as the reader may see them."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import select

from annotator.errors import StudyError
from annotator.store.database import Study
from annotator.store.models import Submission
from annotator.study.blinding import seals
from annotator.study.raters.roles import Person
from annotator.study.sampling.eligibility import HAS_CLAIMS
from annotator.study.submissions.stored_papers import load_caveats
from annotator.study.submissions.verdicts import stored_verdicts
from checker.caveats import Caveat
from checker.scoring import DEFAULT_SCORER, SCORERS


@dataclass(frozen=True, slots=True)
class PaperTally:
    """Of the paper's results, at the default point. Each is counted once, as on its page."""

    discrepancies: int
    certified: int
    unattributed: int
    untraced: int
    caveats: tuple[Caveat, ...]


def paper_tallies(study: Study, viewer: Person) -> dict[str, PaperTally]:
    """By name, for the papers that `seals.countable` allows."""
    point, tallies = SCORERS[DEFAULT_SCORER].point(), {}
    with study.reading() as session:
        papers = session.scalars(select(Submission).where(HAS_CLAIMS)).all()
    allowed = seals.countable(study, viewer, [paper.name for paper in papers])
    with study.reading() as session:
        for paper in (paper for paper in papers if paper.name in allowed):
            # The default scorer may not have seen it yet.
            with suppress(StudyError):
                claims = stored_verdicts(session, paper, point).claims.values()
                verdicts = Counter(c.verdict for c in claims if c.is_result and not c.discrepancy)
                tallies[paper.name] = PaperTally(
                    sum(bool(claim.discrepancy) for claim in claims),
                    verdicts["certified"],
                    verdicts["unattributed"],
                    verdicts["untraced"],
                    load_caveats(paper.caveats),
                )
    return tallies


def countable_with_sums(study: Study, viewer: Person, names: Collection[str]) -> set[str] | None:
    """The papers whose own counts a preview may show. None if even their sums tell too much."""
    if seals.sealed_submissions(study, viewer) & set(names):
        return None
    countable = seals.countable(study, viewer, names)
    return None if len(set(names) - countable) == 1 else countable
