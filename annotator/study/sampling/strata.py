"""From a submission's stored verdicts to its strata, and from drawn claims to items."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy.orm import Session

from annotator.store.database import Study
from annotator.store.models import Submission
from annotator.study.lookups import named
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
    numbers = defaultdict(list)
    for name, number in (*practice, *((s.submission, number) for s, number in drawn)):
        numbers[name].append(number)
    made = {
        name: claim_items(study, session, named(session, Submission, name), wanted)
        for name, wanted in numbers.items()
    }
    items = [replace(made[name][number], practice=True) for name, number in practice]
    for (stratum, number), half in zip(drawn, halves, strict=True):
        origin: dict[str, Any] = {"stratum": stratum.name, "stratum_size": len(stratum.claims)}
        item = made[stratum.submission][number]
        items.append(replace(item, weight=stratum.weight, split=half, **origin))
    return items
