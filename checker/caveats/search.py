"""Looks for every caveat that a submission's own files can give."""

from checker.caveats.bold_cells import find_wrong_bold
from checker.caveats.caveat import Caveat
from checker.caveats.crashes import find_crashes
from checker.caveats.simulation import find_simulation
from checker.evidence import read_batches
from checker.scoring import SurveyedSubmission


def find_caveats(submission: SurveyedSubmission) -> tuple[Caveat, ...]:
    """The gravest first."""
    return (
        *_no_results(submission),
        *find_simulation(submission),
        *find_crashes(submission),
        *find_wrong_bold(submission.paper),
    )


def _no_results(submission: SurveyedSubmission) -> list[Caveat]:
    files = sorted((f for f in submission.files if f.role == "evidence"), key=lambda f: f.size)
    if any(any(read_batches(submission.folder, file)) for file in files):
        return []
    lack = "No result file holds a number" if files else "No result files were found"
    return [Caveat("no-results", f"{lack}, so nothing in the paper could be traced to a run.")]
