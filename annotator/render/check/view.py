"""A paper with its verdicts and entries, for the page that `check` writes and the lead's pages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from annotator.render.check import phrases
from annotator.render.check.phrases import STATUSES, claim_subject, is_worked_out, status
from annotator.render.check.table_pairs import paired
from annotator.study.blinding.block_views import block_view
from annotator.study.blinding.folders import FolderUnavailable, SubmissionFolder
from checker.browse import Excerpts, Index, claim_digits, find_position, number_text, other_matches
from checker.caveats import Caveat
from checker.evidence import Entry
from checker.paper import Claim, Paper
from checker.report import (
    CheckedClaim,
    ClaimGroup,
    apply_point,
    discrepancies_by_cause,
    entry_place,
    unsupported_results,
)
from checker.scoring import OperatingPoint, Score

Json = dict[str, Any]

ROLES: Final = ("result", "setting", "cited", "other")


@dataclass(frozen=True, slots=True)
class IndexedFolder:
    """`whole` says whether the index has every result file."""

    index: Index
    folder: Path
    whole: bool


def paper_view(
    paper: Paper,
    scores: Sequence[Score],
    point: OperatingPoint,
    folder: SubmissionFolder | None = None,
    caveats: Sequence[Caveat] = (),
) -> Json:
    """Without a usable folder, each claim shows only the entries that the scorer cites."""
    try:
        evidence = IndexedFolder(folder.index, folder.path, whole=True) if folder else None
    except FolderUnavailable:
        evidence = None
    claims = apply_point(point, paper.claims, scores)
    return checked_view(paper, claims, caveats, point, evidence)


def checked_view(
    paper: Paper,
    claims: Sequence[CheckedClaim],
    caveats: Sequence[Caveat],
    point: OperatingPoint,
    evidence: IndexedFolder | None = None,
    prefix: str = "c",
) -> Json:
    """What the macros of templates/paper/checked.html take."""
    cards = [{"id": f"{prefix}{c.claim.index}", **_card(c, evidence)} for c in claims]
    counts, roles = Counter(map(status, claims)), Counter(claim.role for claim in claims)
    no_results = any(caveat.kind == "no-results" for caveat in caveats)

    def listed(groups: Sequence[ClaimGroup]) -> list[Json]:
        return [
            {"where": g.where, "cause": g.cause, "claims": [cards[c.claim.index] for c in g.claims]}
            for g in groups
        ]

    wrong = listed(discrepancies_by_cause(paper, claims))
    return {
        "id": f"{prefix}-list",
        "caveats": caveats,
        "headline": phrases.headline(claims, point) if wrong or not no_results else "",
        "discrepancies": wrong,
        "unsupported": [] if no_results else listed(unsupported_results(paper, claims)),
        "unsupported_means": phrases.UNSUPPORTED,
        "counts": "" if no_results else phrases.counts_line(claims),
        "blocks": [paired(b, block_view(b, range(len(cards))), cards) for b in paper.blocks],
        "claims": cards,
        "statuses": [
            {"name": name, "meaning": meaning, "count": counts[name]}
            for name, meaning in STATUSES.items()
        ],
        "roles": [{"name": role, "count": roles[role]} for role in ROLES if roles[role]],
    }


def _card(checked: CheckedClaim, evidence: IndexedFolder | None) -> Json:
    claim, source, rival = checked.claim, checked.source, checked.rival
    best = None
    if source:
        best = {**_excerpt(source, claim, evidence), "other_value": is_worked_out(claim, source)}
    given = (
        rival or checked.scored.described or (source if checked.verdict == "certified" else None)
    )
    if given is source and source and is_worked_out(claim, source):
        given = checked.scored.described
    return {
        "status": status(checked),
        "label": phrases.title(checked),
        "role": claim.role,
        "claim_id": claim.id,
        "text": phrases.printed(claim),
        "subject": "".join(claim_subject(claim, 60)),
        "place": phrases.claim_place(claim),
        "score": checked.scored.claimed.score,
        "p": checked.scored.claimed.p,
        "explanation": checked.explanation or STATUSES[status(checked)],
        "accepted": checked.accepted,
        "given": given and checked.as_printed(given.value),
        "expected": rival and phrases.expected(checked),
        "given_at": given and phrases.whereabouts(given),
        "is_computed": bool(given and given.computed),
        "rival": rival and _excerpt(rival, claim, evidence),
        "in_paper": checked.discrepancy == "inconsistent",
        "best": best,
        **_other_matches(claim, None if source and source.computed else source, evidence),
    }


def _other_matches(claim: Claim, best: Entry | None, evidence: IndexedFolder | None) -> Json:
    if not evidence:
        return {"others": []}
    index = evidence.index
    shown = find_position(index, evidence.folder, best) if best else None
    others, matches = other_matches(index, claim, shown)
    excerpts = Excerpts(index).describe(others, claim.context, claim_digits(claim))
    return {"others": excerpts, **(matches.counts() if evidence.whole else {})}


def _excerpt(entry: Entry, claim: Claim, evidence: IndexedFolder | None) -> Json:
    if entry.computed:
        inputs = [_bare(each) for each in entry.inputs]
        return {"value": number_text(entry.value, 7), "how": entry.computed, "inputs": inputs}
    if evidence and (at := find_position(evidence.index, evidence.folder, entry)) is not None:
        return Excerpts(evidence.index).describe([at], claim.context, claim_digits(claim))[0]
    return _bare(entry)


def _bare(entry: Entry) -> Json:
    return {
        "value": number_text(entry.value, 7),
        "file": entry.file,
        "place": entry_place(entry),
        "bulk": entry.bulk,
        "keys": entry.context.keys or [entry.context.text],
        "fields": entry.context.fields,
    }
