"""The page of `check --format html`, and a report's display in a notebook."""

from collections.abc import Sequence
from contextlib import closing

from annotator.render.check import phrases
from annotator.render.check.summary_tables import summary_tables
from annotator.render.check.view import IndexedFolder, Json, checked_view
from annotator.render.html_files import render_file
from checker.browse import Index, build_index
from checker.evidence import SurveyedFile
from checker.locations import opened_folder
from checker.report import SubmissionReport, stress_totals, summary_rows
from checker.whole_files import scratch_folder

# Indexing takes far longer than checking, so a page shows the surroundings of entries only from
# the smallest files, up to this many bytes. Verdicts always rest on every file.
INDEXED_BYTES = 10_000_000


def check_page(reports: Sequence[SubmissionReport], with_papers: bool) -> str:
    submissions = {
        report.label: {"id": f"s{number}", "report": report, "view": _view(report, f"s{number}c")}
        for number, report in enumerate(reports if with_papers else (), 1)
    }
    return render_file(
        "check/page.html",
        reports=reports,
        submissions=submissions,
        tables=summary_tables(reports),
        total=summary_rows(reports)[-1],
        stress=stress_totals(reports),
        point=reports[0].job.point,
        phrases=phrases,
    )


def notebook_view(report: SubmissionReport) -> str:
    assert report.outcome.paper
    view = checked_view(
        report.outcome.paper, report.claims, report.outcome.caveats, report.job.point
    )
    return render_file("check/notebook.html", name=report.label, view=view)


def _view(report: SubmissionReport, prefix: str) -> Json | None:
    outcome = report.outcome
    if not outcome.paper:
        return None
    files, whole = _smallest(outcome.files)
    with opened_folder(report.job.folder) as folder, scratch_folder() as scratch:
        build_index(folder, files, scratch / "index")
        with closing(Index(scratch / "index")) as index:
            evidence = IndexedFolder(index, folder, whole)
            return checked_view(
                outcome.paper, report.claims, outcome.caveats, report.job.point, evidence, prefix
            )


def _smallest(files: Sequence[SurveyedFile]) -> tuple[list[SurveyedFile], bool]:
    """The files to index, and whether all the evidence is among them."""
    shown = sorted((f for f in files if f.role in ("evidence", "context")), key=lambda f: f.size)
    room = INDEXED_BYTES
    taken = [file for file in shown if (room := room - file.size) >= 0]
    return taken, all(file.role == "context" for file in shown[len(taken) :])
