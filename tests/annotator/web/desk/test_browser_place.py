"""An annotator who looks around, leaves or reloads finds their place and their words again."""

import pytest
from playwright.sync_api import expect

from annotator.study.sampling.draw import draw_round
from annotator.study.submissions.intake import add_submissions
from tests.annotator.web.stored import stored_labels
from tests.support.browsers import ready, saved, shows
from tests.support.factories import A, B, C, make_round
from tests.support.long_submission import write_long_submission

MARKS = ("origin", "correct_value", "correct_entry")
SCROLLED = "pane => pane.scrollTop"


@pytest.fixture
def drawn(served_study, link, browsers, tmp_path):
    add_submissions(served_study, [write_long_submission(tmp_path / "long")])
    draw_round(served_study, "development")
    page = browsers.sign_in(link())
    ready(page)
    return page


def panes(page):
    return (page.locator(f"{pane} .pane-body:visible") for pane in ("#asked", "#sources"))


def test_hits_and_marks_outlast_a_file_and_are_stored_with_the_label(drawn, served_study):
    page, (_, right) = drawn, panes(drawn)
    page.keyboard.press("4")
    saved(page)
    url = page.url
    page.keyboard.type("/validation loss\n")
    right.get_by_role("link", name="Page 3", exact=True).click()
    expect(right.locator("[aria-current=page]")).to_have_text("3")
    page.keyboard.type("aa")
    hits, marked = right.inner_text(), right.locator(":checked").get_attribute("value")
    for go_back in page.go_back, lambda: page.keyboard.press("Escape"), page.reload:
        right.locator(".entry-head a").nth(4).click()
        expect(right.locator("#line")).to_be_visible()
        go_back()
        if go_back == page.reload:
            expect(right.locator("#line")).to_be_visible()
            page.go_back()
        expect(right).to_have_text(hits, use_inner_text=True)
        expect(right.locator(":checked")).to_have_attribute("value", marked)
        assert page.url == url

    right.locator(".entry-head a").nth(4).click()
    expect(right.locator("#line")).to_contain_text("validation loss 0.5025")
    page.keyboard.type("se2")
    saved(page)
    quoted = "train.log, line 25: “epoch 25 validation loss 0.5025”"
    assert stored_labels(served_study, *MARKS)[-1][2:] == (B, marked, 0.5025, quoted)


def test_the_paper_and_a_file_return_to_where_they_were_left(drawn):
    page, (left, right) = drawn, panes(drawn)
    page.keyboard.press("p")
    expect(left.locator(".paper-title")).to_be_attached()
    page.keyboard.press("f")
    right.get_by_role("link", name="train.log").click()
    right.get_by_role("link", name="Next").click()
    expect(right).to_contain_text("epoch 201 ")
    for pane, top in (left, 700), (right, 900):
        pane.evaluate(f"pane => pane.scrollTop = {top}")

    for leave_and_return in (
        lambda: page.keyboard.type("pepf"),
        page.reload,
        lambda: page.keyboard.type("1u"),
    ):
        leave_and_return()
        expect(right).to_contain_text("epoch 201 ")
        expect(left.locator(".paper-title")).to_be_attached()
        assert [pane.evaluate(SCROLLED) for pane in (left, right)] == [700, 900]


def test_a_note_and_a_tag_are_there_when_a_deferred_item_returns(
    page, served_study, link, browsers
):
    url = page.url
    page.keyboard.type("nWhich seed?\ndv0,5\nl")
    saved(page)
    elsewhere = browsers.sign_in(link())
    elsewhere.goto(url)
    expect(elsewhere.locator("[name=note]")).to_have_value("Which seed?")
    elsewhere.keyboard.press("3")
    saved(elsewhere)
    assert stored_labels(served_study, "note", "tags", "correct_value") == [
        ("rater-1", "1", C, "Which seed?", ["derived"], 0.5)
    ]


def test_a_draft_outlasts_a_reload_and_shows_wherever_one_goes(page, served_study):
    page.keyboard.press("1")
    saved(page)
    page.keyboard.type("xnHalf a thou")
    expect(page.locator("#saving")).to_have_text("Draft, not sent")
    page.reload()
    expect(page.locator("[name=note]")).to_have_value("Half a thou")
    claim = page.locator("#screen").get_attribute("data-about")
    page.get_by_role("link", name="My labels").click()
    expect(page.locator("#alerts")).to_contain_text("Your note was: “Half a thou”")
    expect(page.locator("#alerts")).not_to_contain_text(claim)
    page.get_by_role("link", name="Open that item").click()
    expect(page.locator("[name=flag]")).to_be_checked()
    page.keyboard.press("2")
    saved(page)
    assert stored_labels(served_study, "note")[-1][1:] == ("2", B, "Half a thou")
    assert page.evaluate("localStorage.length") == 0


def test_what_is_added_after_undo_is_stored_by_enter(page, served_study):
    page.keyboard.type("3u\nunA note\n\nurA reason\n\nu")
    shows(page, 1)
    # Enter on a tick box must not press the first label's button.
    page.locator("[name=flag]").click()
    page.keyboard.press("Enter")
    shows(page, 2)
    saved(page)
    assert [row[2:] for row in stored_labels(served_study, "note", "reason")] == [
        (C, "", ""),
        (C, "A note", ""),
        (C, "A note", "A reason"),
    ]
    page.get_by_role("link", name="My labels").click()
    expect(page.locator("main")).to_contain_text("flagged")


def test_a_choice_that_the_label_does_not_keep_is_dropped_only_after_asking(page, served_study):
    page.keyboard.type("wv0.5\n1")
    expect(page.locator(".asking")).to_contain_text("does not keep the correct value or what is")
    shows(page, 1)
    page.keyboard.press("1")
    saved(page)
    assert stored_labels(served_study, "detail", "correct_value") == [("rater-1", "1", A, "", None)]


def test_any_page_shows_and_sends_waiting_labels_and_signing_out_asks(page, served_study):
    page.route("**/label/**", lambda route: route.abort())
    page.keyboard.type("12")
    page.get_by_role("link", name="My labels").click()
    expect(page.locator("#alerts")).to_contain_text("2 labels wait in this browser")
    questions = []
    page.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Sign out").click()
    assert "Not saved yet: 2 labels" in questions[0] and stored_labels(served_study) == []
    page.unroute_all()
    expect(page.locator("#alerts")).to_contain_text("2 labels that waited in this browser are now")
    assert [row[1:] for row in stored_labels(served_study)] == [("1", A), ("2", B)]


def test_no_step_back_reaches_the_original_of_a_hidden_repeat(served_study, link, browsers):
    make_round(served_study, items=8, repeats=4)
    page, seen = browsers.sign_in(link()), {}
    ready(page)
    while (claim := page.locator("main mark").inner_text()) not in seen:
        seen[claim] = page.locator("#screen").get_attribute("data-url")
        page.keyboard.press("2")
        saved(page)
        expect(page.locator("main mark")).not_to_have_text(claim)
    # The server refuses the original. With its pages held back, only what this one remembers shows.
    page.route("**/label/**", lambda route: route.fulfill(status=204))
    reached = set()
    for _ in seen:
        page.evaluate("history.back(), new Promise(back => addEventListener('popstate', back))")
        reached.add(page.locator("#screen").get_attribute("data-url"))
    for _ in seen:
        page.keyboard.press("u")
        reached.add(page.locator("#screen").get_attribute("data-url"))
    assert reached & set(seen.values()) == set(list(seen.values())[-2:]) - {seen[claim]}


def test_marking_an_entry_replaces_a_value_that_came_with_a_mark_but_none_that_was_typed(drawn):
    page, value = drawn, drawn.locator("[name=correct_value]")
    page.keyboard.type("/validation loss\n")
    picks = page.locator(".pane-view [name=correct_entry]")
    picks.first.check()
    page.reload()
    picks.nth(1).check()
    expect(value).to_have_value(picks.nth(1).get_attribute("data-value"))
    page.keyboard.type("v0.777\nss")
    expect(picks.nth(3)).to_be_checked()
    expect(value).to_have_value("0.777")
