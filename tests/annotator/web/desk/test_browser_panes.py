"""Reading around a claim without leaving it."""

import shutil

from playwright.sync_api import expect

from annotator.study.sampling.draw import draw_round
from annotator.study.submissions.intake import add_submissions
from tests.annotator.web.stored import stored_labels
from tests.support.browsers import saved
from tests.support.world import write_submission


def test_keys_open_the_paper_the_files_and_a_search(served_study, link, browsers, tmp_path):
    folder = write_submission(tmp_path / "zqname")
    add_submissions(served_study, [folder])
    draw_round(served_study, "development")
    page = browsers.sign_in(link())
    url, claim = page.url, page.locator("mark").inner_text()
    left, right = (page.locator(f"{pane} .pane-body:visible") for pane in ("#asked", "#sources"))

    page.keyboard.press("m")
    expect(left.locator("details")).to_have_attribute("open", "")
    page.keyboard.press("p")
    expect(left.locator(".paper-title")).to_have_text("Two models on digits")
    expect(left.locator("mark")).to_have_text(claim)
    page.keyboard.press("f")
    right.get_by_role("link", name="notes.txt").press("Enter")
    expect(right).to_contain_text("Run 2: a random forest")
    page.keyboard.press("Escape")
    expect(page.locator(".pane-view:visible")).to_have_count(0)

    page.keyboard.type("/logistic loss\n")
    expect(right).to_contain_text("logistic loss")
    assert page.url == url
    page.keyboard.type("ae1")
    saved(page)
    assert stored_labels(served_study, "detail")[0][3].endswith("loss = 0.4312")

    shutil.move(folder, tmp_path / "elsewhere")
    page.keyboard.press("f")
    expect(right).to_contain_text("have moved or changed")
    page.keyboard.press("3")
    saved(page)
    assert len(stored_labels(served_study)) == 2
