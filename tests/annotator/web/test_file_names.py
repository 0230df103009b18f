import os

from annotator.study.sampling.draw import draw_round
from annotator.study.submissions.intake import add_submissions
from tests.support.folders import write_folder
from tests.support.pages import signed_in


def test_a_paper_whose_name_is_not_utf8_opens(make_app, sqlite_study, tmp_path):
    study, app = sqlite_study, make_app(sqlite_study)
    paper, results = os.fsdecode(b"r\xe9sum\xe9.md"), os.fsdecode(b"m\xe9triques.json")
    files = {paper: "# Title\n\nThe accuracy is 0.853.", results: {"accuracy": 0.853}}
    add_submissions(study, [write_folder(tmp_path / "latin", files)])
    draw_round(study, "first")
    lead, annotator = signed_in(app, study, "lead", "lead"), signed_in(app, study)
    assert lead.get("/lead/submissions/").status_code == 200
    assert "0.853" in lead.get("/lead/submissions/1").text
    assert "0.853" in annotator.get(annotator.next_item()).text
