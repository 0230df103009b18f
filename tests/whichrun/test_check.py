import io

import pandas as pd
import pytest

import whichrun
from annotator.resources import resource_folder
from tests.support.commands import output
from tests.support.folders import write_folder

EXAMPLE = resource_folder("examples") / "submissions" / "schedules"


@pytest.mark.parametrize("options", [{}, {"scorer": "published", "point": "broad"}])
def test_the_frame_has_the_rows_of_the_command(options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    report = whichrun.check(EXAMPLE, **options)
    printed = output("check", EXAMPLE, *flags, "--format", "csv")
    ours, theirs = (
        pd.read_csv(io.StringIO(t)) for t in (report.to_frame().to_csv(index=False), printed)
    )
    pd.testing.assert_frame_equal(ours, theirs)
    assert [claim.verdict for claim in report.claims] == list(theirs.verdict)


def test_a_report_is_shown_briefly_and_in_a_notebook_with_what_is_wrong():
    report = whichrun.check(str(EXAMPLE))
    assert len(repr(report)) < 250 and "1 discrepancy" in repr(report)
    wrong = [claim for claim in report.claims if claim.rival]
    assert wrong and all(claim.text in report._repr_html_() for claim in wrong)


def test_what_the_command_refuses_is_raised(tmp_path):
    with pytest.raises(whichrun.CheckError, match="No paper"):
        whichrun.check(tmp_path)
    with pytest.raises(whichrun.CheckError, match="strict, balanced, broad"):
        whichrun.check(EXAMPLE, point="lax")


def test_a_folder_of_submissions_is_pointed_out(tmp_path):
    files = {
        "paper.md": "# Results\n\nThe accuracy is 0.853.",
        "results.json": '{"accuracy": 0.853}',
    }
    for name in "abc":
        write_folder(tmp_path / name, files)
    assert "holds 3 folders with a paper" in whichrun.check(tmp_path).warnings[0]
    assert whichrun.check(tmp_path / "a").warnings == ()
