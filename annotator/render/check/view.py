"""A paper with its verdicts and entries, for the page that `check` writes and the lead's pages."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from annotator.render.check import phrases
from annotator.render.check.phrases import STATUSES, claim_subject, is_worked_out, status
from annotator.render.check.terminal import summary_line
from annotator.render.html_files import render_file
from annotator.study.blinding.block_views import block_view
from annotator.study.blinding.folders import FolderUnavailable, SubmissionFolder
from checker.browse import (
    Excerpts,
    Index,
    build_index,
    claim_digits,
    find_position,
    number_text,
    select_entries,
)
from checker.evidence import Entry, SurveyedFile
from checker.paper import Claim, Paper
from checker.report import (
    CheckedClaim,
    SubmissionReport,
    apply_point,
    entry_place,
    stress_totals,
    summarise,
    summary_rows,
)
from checker.scoring import OperatingPoint, Score
from checker.whole_files import scratch_folder

Json = dict[str, Any]

# Indexing takes far longer than checking, so a page shows the surroundings of entries only from
# the smallest files, up to this many bytes. Verdicts always rest on every file.
INDEXED_BYTES = 10_000_000


@dataclass(frozen=True, slots=True)
class _Evidence:
    index: Index
    folder: Path
    whole: bool


def paper_view(
    paper: Paper,
    scores: Sequence[Score],
    point: OperatingPoint,
    folder: SubmissionFolder | None = None,
) -> Json:
    """Without a usable folder, each claim shows only the entries that the scorer cites."""
    try:
        evidence = _Evidence(folder.index, folder.path, whole=True) if folder else None
    except FolderUnavailable:
        evidence = None
    return _view(paper, scores, point, evidence, "c")


def check_page(
    results: Sequence[SubmissionReport], point: OperatingPoint, with_papers: bool
) -> str:
    submissions = [
        {"id": f"s{number}", "result": result, "view": _result_view(result, point, f"s{number}c")}
        for number, result in enumerate(results if with_papers else (), 1)
    ]
    return render_file(
        "check/page.html",
        results=results,
        submissions=submissions,
        summaries=summary_rows(results),
        stress=stress_totals(results),
        point=point,
        wording=phrases,
    )


def notebook_view(report: SubmissionReport) -> str:
    return render_file(
        "check/notebook.html",
        report=report,
        counts=summary_line(summarise(report), report.job.point),
        claims=[claim for claim in report.claims if claim.rival],
    )


def _result_view(result: SubmissionReport, point: OperatingPoint, prefix: str) -> Json | None:
    if not (paper := result.outcome.paper):
        return None
    files, whole = _smallest(result.outcome.files)
    with scratch_folder() as scratch:
        build_index(result.job.folder, files, scratch / "index")
        with closing(Index(scratch / "index")) as index:
            evidence = _Evidence(index, result.job.folder, whole)
            return _view(paper, result.outcome.scores, point, evidence, prefix)


def _smallest(files: Sequence[SurveyedFile]) -> tuple[list[SurveyedFile], bool]:
    """The files to index, and whether all the evidence is among them."""
    shown = sorted((f for f in files if f.role in ("evidence", "context")), key=lambda f: f.size)
    room = INDEXED_BYTES
    taken = [file for file in shown if (room := room - file.size) >= 0]
    return taken, all(file.role == "context" for file in shown[len(taken) :])


def _view(
    paper: Paper,
    scores: Sequence[Score],
    point: OperatingPoint,
    evidence: _Evidence | None,
    prefix: str,
) -> Json:
    claims = [
        {"id": f"{prefix}{checked.claim.index}", **_card(checked, evidence)}
        for checked in apply_point(point, paper.claims, scores)
    ]
    counts = Counter(claim["status"] for claim in claims)
    return {
        "id": f"{prefix}-list",
        "blocks": [block_view(block, range(len(claims))) for block in paper.blocks],
        "claims": claims,
        "statuses": [
            {"name": name, "meaning": meaning, "count": counts[name]}
            for name, meaning in STATUSES.items()
        ],
    }


def _card(checked: CheckedClaim, evidence: _Evidence | None) -> Json:
    claim, score, rival = checked.claim, checked.scored, checked.rival
    name, place = status(checked), claim.position
    best = None
    if entry := score.entry:
        best = {**_excerpt(entry, claim, evidence), "other_value": is_worked_out(claim, entry)}
    return {
        "status": name,
        "label": "Suspected misattribution" if name == "suspected" else name.capitalize(),
        "text": claim.sentence[claim.start : claim.end],
        "subject": "".join(claim_subject(claim, 60)),
        "place": f"{place.file}, " + (f"page {place.page}" if place.page else f"line {place.line}"),
        "score": score.claimed.score,
        "p": score.claimed.p,
        "explanation": score.explanation or STATUSES[name],
        "rival": rival and _excerpt(rival, claim, evidence),
        "best": best,
        **_other_matches(claim, score.entry, evidence),
    }


def _other_matches(claim: Claim, best: Entry | None, evidence: _Evidence | None) -> Json:
    if not evidence:
        return {"others": []}
    index = evidence.index
    selection = select_entries(index, evidence.folder, claim, [best] if best else [])
    shown = best and find_position(index, evidence.folder, best)
    others = [position for position in selection.matching if position != shown]
    excerpts = Excerpts(index).describe(others, claim.context, claim_digits(claim))
    return {"others": excerpts, **(selection.counts() if evidence.whole else {})}


def _excerpt(entry: Entry, claim: Claim, evidence: _Evidence | None) -> Json:
    if evidence and (at := find_position(evidence.index, evidence.folder, entry)) is not None:
        excerpts = Excerpts(evidence.index)
        return excerpts.describe([at], claim.context, claim_digits(claim))[0]
    return {
        "value": number_text(entry.value, 7),
        "file": entry.file,
        "place": entry_place(entry),
        "bulk": entry.bulk,
        "keys": entry.context.keys or [entry.context.text],
        "fields": entry.context.fields,
    }
