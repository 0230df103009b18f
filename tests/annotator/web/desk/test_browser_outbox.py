"""No label is lost to the network, an expired sign-in or a second tab."""

import pytest
from playwright.sync_api import expect

from annotator.study.raters.people import revoke_links
from tests.annotator.web.stored import stored_labels
from tests.support.browsers import ready, saved, shows, sign_in
from tests.support.factories import A, B, C


def unsaved(page, count):
    expect(page.locator("#saving")).to_have_text(f"{count} unsaved")


def test_a_label_given_offline_survives_closing_the_tab(page, served_study):
    context, url = page.context, page.url
    context.set_offline(True)
    page.keyboard.press("2")
    unsaved(page, 1)
    page.close()
    assert stored_labels(served_study) == []
    context.set_offline(False)
    page = context.new_page()
    page.goto(url)
    saved(page)
    shows(page, 2)
    assert stored_labels(served_study) == [("rater-1", "1", B)]


def test_labelling_and_undo_go_on_offline_and_all_is_sent_in_order(page, served_study):
    page.context.set_offline(True)
    for key in "1u23333":
        page.keyboard.press(key)
    unsaved(page, 6)
    expect(page.locator("#screen")).to_contain_text("as soon as the server answers")
    page.context.set_offline(False)
    saved(page)
    shows(page, 6)
    expect(page.locator("#alerts")).to_be_empty()
    expect(page.locator("#count")).to_have_text("5 of 8")
    assert [row[1:] for row in stored_labels(served_study)] == [
        ("1", A),
        ("1", B),
        *((n, C) for n in "2345"),
    ]


@pytest.mark.parametrize("reply", [None, {"status": 200, "body": "<h1>Hotel Wi-Fi</h1>"}])
def test_a_lost_reply_is_not_taken_as_saved_and_doubles_nothing(page, served_study, reply):
    def lose_reply(route):
        route.fetch()
        route.fulfill(**reply) if reply else route.abort()

    page.route("**/label/items/*", lose_reply)
    page.keyboard.press("2")
    unsaved(page, 1)
    page.unroute_all(behavior="wait")
    page.reload()
    # On a busy machine the network can fall idle before the outbox is sent.
    for _ in range(100):
        if not page.evaluate("localStorage.length"):
            break
        page.wait_for_timeout(100)
    assert page.evaluate("localStorage.length") == 0
    assert stored_labels(served_study) == [("rater-1", "1", B)]


def test_after_the_sign_in_ends_a_label_waits_for_its_own_rater(page, served_study, link):
    revoke_links(served_study, "rater-1")
    for key in "n", "x", "Enter", "2":
        page.keyboard.press(key)
    unsaved(page, 1)
    expect(page.locator("#alerts")).to_contain_text("Sign in again")

    other_tab = sign_in(page.context.new_page(), link("rater-2"))
    with page.expect_response(lambda reply: "upcoming" in reply.url and reply.ok):
        page.evaluate("dispatchEvent(new Event('focus'))")
    shows(other_tab, 1)
    unsaved(page, 1)
    assert stored_labels(served_study) == []

    sign_in(other_tab, link("rater-1"))
    saved(page)
    # If the label arrives between this tab's redirect and its page, the tab shows it as given.
    expect(other_tab.locator("#screen[data-answered], mark:text-is('0.002')")).to_be_visible()
    assert stored_labels(served_study, "note") == [("rater-1", "1", B, "x")]


def test_a_stale_tab_shows_a_conflict_and_overwrites_nothing(page, served_study):
    stale = page.context.new_page()
    stale.goto(page.url)
    ready(stale)
    page.keyboard.press("1")
    saved(page)
    for key in "n", "x", "Enter", "2":
        stale.keyboard.press(key)
    unsaved(stale, 1)
    stale.reload()
    expect(stale.locator("#alerts")).to_contain_text("already labelled this item 'traceable'")
    expect(stale.locator("#alerts")).to_contain_text("Your note was: “x”")
    stale.get_by_role("button", name="Dismiss").press("Enter")
    expect(stale.locator("#alerts")).to_be_empty()
    assert stored_labels(served_study) == [("rater-1", "1", A)]
