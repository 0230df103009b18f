"""The study of the first release, whose scores and frozen point are from version 1 of `rival`."""

import pytest

from annotator.errors import StudyError
from annotator.resources import resource_folder
from annotator.study import open_study
from annotator.study.rounds.protocols import Protocol
from annotator.study.sampling.draw import Sampling, preview_round
from annotator.study.submissions.intake import add_submissions
from annotator.study.submissions.points import plan_point
from annotator.study.submissions.scores import outdated_submissions
from annotator.web.lead.submissions.batches import RUNNING
from tests.annotator.web.lead.forms import press, rows, words
from tests.release.test_stored_studies import run, unpack
from tests.support.pages import signed_in
from tests.support.world import write_submission

FROZEN = Protocol(point="strict")


@pytest.fixture
def old(tmp_path, monkeypatch):
    # Its folders are stored relative to the checkout.
    monkeypatch.chdir(resource_folder("examples").parent)
    unpack("0001", tmp_path / "study")
    with open_study(tmp_path / "study") as study:
        yield study


def test_its_scores_are_judged_at_their_own_thresholds(old):
    plan = preview_round(old, Sampling(point="broad"))
    assert (plan.point.tau, plan.point.rho) == (0.05, 0.2)
    assert any("An earlier version of rival" in warning for warning in plan.warnings)
    point = plan_point(old, "balanced")
    assert (point.version, point.tau) == ("1", 0.25)
    assert "could not confirm this point" in point.warnings[0]


def test_a_new_submission_cannot_have_its_scores_and_the_study_says_what_to_do(old, tmp_path):
    add_submissions(old, [write_submission(tmp_path / "new")])
    with pytest.raises(StudyError, match=r"version 1 of rival.*'new'.*rescore.*freeze a new point"):
        preview_round(old, protocol=FROZEN)
    assert preview_round(old, Sampling(submissions=("schedules",)), FROZEN).items
    assert "new" in preview_round(old).submissions


def test_rescoring_leaves_the_frozen_point_and_the_old_suspicions_as_they_were(old, make_app):
    def frozen_results():
        report = run(old, None, "report", "--round", "first", "--point", "strict")
        own = [row for row in report if row.get("method") == "strict"]
        strata = preview_round(old, protocol=FROZEN).strata
        return [each for each in strata if each.name == "certified"], [row["value"] for row in own]

    lead = signed_in(make_app(old), old, "newcomer", "lead")
    page, before = lead.get("/lead/submissions/"), frozen_results()
    assert before[1] and "have not scored 2 submissions" in words(page)
    assert [row[3] for row in rows(page, "Submissions") if row[0] == "schedules"] == ["1"]
    press(lead, page, "Rescore")
    lead.application.extensions[RUNNING].result()
    assert outdated_submissions(old) == []
    assert frozen_results() == before
    assert plan_point(old, "another").version == "2"
    shown = lead.get("/lead/submissions/1", query_string={"point": "rival version 1, strict"})
    assert "The paper gives 0.326 for Elastic net" in words(shown)
