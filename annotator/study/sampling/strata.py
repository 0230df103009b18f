"""From a submission's stored verdicts to its strata, and from drawn claims to items."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy.orm import Session

from annotator.store.database import Study
from annotator.store.models import Submission
from annotator.study.rounds.given_items import NewItem
from annotator.study.sampling.claim_items import claim_items
from annotator.study.submissions.verdicts import PaperVerdicts
from labels.stats import CERTIFIED, DISCREPANCY, SET_ASIDE, UNCERTIFIED, Quota, Stratum


def possible_strata(paper: PaperVerdicts) -> dict[int, list[str]]:
    """For each claim, the rarest first."""
    return {
        number: [
            *[DISCREPANCY] * bool(claim.discrepancy),
            *[SET_ASIDE] * (not claim.is_result),
            CERTIFIED if claim.verdict == "certified" else UNCERTIFIED,
        ]
        for number, claim in paper.claims.items()
    }


def quota_of(design: Mapping[str, Any]) -> Quota:
    """The first release drew from two strata only."""
    shares = (
        design.get(f"{name}_share", 0.0) for name in ("certified", "discrepancy", "set_aside")
    )
    return Quota(design["per_submission"], *shares)


def has_no_results(submission: Submission) -> bool:
    return any(caveat["kind"] == "no-results" for caveat in submission.caveats or ())


def drawn_items(
    study: Study,
    session: Session,
    drawn: Sequence[tuple[Stratum, int]],
    halves: Iterable[str | None],
    practice: Sequence[tuple[str, int]] = (),
) -> list[NewItem]:
    """The practice items, and then each drawn claim with its stratum, weight and half."""
    made = claim_items(study, session, [*practice, *((s.submission, n) for s, n in drawn)])
    items = [replace(item, practice=True) for item in made[: len(practice)]]
    for item, (s, _), half in zip(made[len(practice) :], drawn, halves, strict=True):
        size = len(s.claims)
        items.append(replace(item, stratum=s.name, stratum_size=size, weight=s.weight, split=half))
    return items
