"""Discrepancies as SARIF 2.1.0, which code-scanning services and editors show at their lines."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from annotator.render.check.phrases import DISCREPANCIES, expected, printed, whereabouts
from checker.report import CheckedClaim, SubmissionReport

Json = dict[str, Any]

SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)


def as_sarif(reports: Sequence[SubmissionReport]) -> str:
    rules = [
        {"id": kind, "shortDescription": {"text": name}, "fullDescription": {"text": meaning}}
        for kind, (name, meaning) in DISCREPANCIES.items()
    ]
    run = {
        "tool": {"driver": {"name": "whichrun", "version": version("whichrun"), "rules": rules}},
        "invocations": [
            {
                "executionSuccessful": not any(report.outcome.error for report in reports),
                "toolExecutionNotifications": [n for r in reports for n in _notifications(r)],
            }
        ],
        "results": [_result(r, claim) for r in reports for claim in r.claims if claim.discrepancy],
    }
    return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"


def _result(report: SubmissionReport, checked: CheckedClaim) -> Json:
    assert checked.rival
    rival, page = checked.rival, checked.claim.position.page
    said = f"{f'Page {page}: p' if page else 'P'}rinted {printed(checked.claim)}"
    said += f", should be {expected(checked)}."
    result: Json = {
        "ruleId": checked.discrepancy,
        "level": "warning",
        "message": _message(f"{said} {checked.explanation}"),
        "locations": [_location(report, checked.file, checked.line)],
        "relatedLocations": [
            {
                **_location(report, rival.file, rival.locator.line),
                "message": _message(whereabouts(rival)),
            }
        ],
        "partialFingerprints": {"claimId/v1": f"{report.label}/{checked.id}"},
    }
    if checked.accepted:
        result["suppressions"] = [{"kind": "external", "justification": checked.accepted}]
    return result


def _notifications(report: SubmissionReport) -> list[Json]:
    if report.outcome.error:
        return [{"level": "error", "message": _message(f"{report.label}: {report.outcome.error}")}]
    return [
        {
            "level": "warning",
            "descriptor": {"id": caveat.kind},
            "message": _message(f"{report.label}: {caveat.message} {caveat.quote}".strip()),
            "locations": [_location(report, caveat.file, caveat.line)] if caveat.file else [],
        }
        for caveat in report.outcome.caveats
    ]


def _message(text: str) -> Json:
    # Square brackets would make a link.
    return {"text": text.replace("[", "\\[").replace("]", "\\]")}


def _location(report: SubmissionReport, file: str, line: int | None) -> Json:
    """From the current folder where possible, since a service takes that as the repository."""
    path, here = report.job.folder / file, Path.cwd()
    inside = path.is_relative_to(here)
    uri = quote(path.relative_to(here).as_posix(), errors="replace") if inside else path.as_uri()
    region = {"region": {"startLine": line}} if line else {}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, **region}}
