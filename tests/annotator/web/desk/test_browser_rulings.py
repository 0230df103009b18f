"""Rulings have the guard and the outbox that labels have."""

import pytest
from playwright.sync_api import expect

from annotator.study.labelling.cases import adjudication_queue
from tests.support.browsers import ready, shows
from tests.support.factories import A, B, C, import_letters, make_round


@pytest.fixture
def open_case(served_study, link, browsers):
    make_round(served_study, items=4)
    import_letters(served_study, "rater-1", "AAAA")
    import_letters(served_study, "rater-2", "BBBB")

    def open_(**options):
        page = browsers.sign_in(link("judge-1", "adjudicator"), **options)
        page.goto(page.get_by_role("link", name="Rule on 4 open").evaluate("link => link.href"))
        ready(page)
        return page

    return open_


def rulings(study):
    return [(entry.ruling, entry.why_differed) for entry in adjudication_queue(study, None)]


@pytest.mark.parametrize("script", [True, False])
def test_a_second_click_half_a_second_later_rules_on_nothing(open_case, served_study, script):
    page = open_case(java_script_enabled=script)
    # The page's clock is stopped, so that a busy machine cannot stretch the pause.
    clock = page.context.new_cdp_session(page)
    button = page.locator(".choice").nth(2)
    button.hover()
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.mouse.down(), page.mouse.up()
    shows(page, 2)
    page.wait_for_load_state()
    page.evaluate("document.getAnimations().forEach(each => each.currentTime = 500)")
    page.mouse.down(), page.mouse.up()
    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    page.locator(".choice").first.click()
    shows(page, 3)
    expect(page.locator("#saving")).to_have_text("Saved ✓" if script else "")
    assert [label for label, _ in rulings(served_study)] == [C, A, None, None]


def test_rulings_wait_offline_and_can_be_changed_or_passed_over(open_case, served_study):
    page = open_case()
    page.context.set_offline(True)
    page.keyboard.type("w1uw2l3")
    shows(page, 4)
    expect(page.locator("#alerts")).to_contain_text("3 rulings wait in this browser")
    page.context.set_offline(False)
    expect(page.locator("#saving")).to_have_text("Saved ✓")
    expect(page.locator("#count")).to_have_text("2 of 4 settled")
    assert rulings(served_study) == [(B, "unclear-guide"), (None, ""), (C, ""), (None, "")]
    page.keyboard.type("11")
    expect(page.locator("main")).to_contain_text("An unclear guide: 1")
