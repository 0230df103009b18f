"""The labelling screen's keys and flow, in Chromium."""

from playwright.sync_api import expect

from annotator.study.blinding.snapshots import text_snapshot
from annotator.study.rounds.given_items import NewItem, create_round
from annotator.study.rounds.guides import edit_guide
from annotator.study.rounds.protocols import Protocol
from tests.annotator.web.stored import stored_labels
from tests.support.browsers import label_to_the_end, saved, shows
from tests.support.factories import A, B, C, D, make_snapshot


def labels(study, *columns):
    return [row[1:] for row in stored_labels(study, *columns)]


def key_event(page, key, code, **more):
    page.locator("main").dispatch_event("keydown", {"key": key, "code": code, **more})


def test_a_held_key_or_a_double_click_labels_one_item(page, served_study):
    for _ in range(60):
        page.keyboard.down("1")
    page.keyboard.up("1")
    shows(page, 2)
    page.locator(".choice").nth(3).dblclick()
    shows(page, 3)
    saved(page)
    assert labels(served_study) == [("1", A), ("2", D)]


def test_keys_do_nothing_while_typing_with_a_modifier_or_over_the_guide(page, served_study):
    page.keyboard.press("n")
    page.keyboard.type("1 2 3 4")
    for key in "ArrowLeft", "ArrowRight", "ArrowDown", "Enter", "Control+1", "Alt+1", "?":
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_contain_text("Hard cases")
    for key in "1", "Escape", "/", "1", "Escape":
        page.keyboard.press(key)
    shows(page, 1)
    page.keyboard.press("2")
    saved(page)
    assert labels(served_study, "note") == [("1", B, "1 2 3 4")]


def test_keys_work_on_other_layouts(page, served_study):
    key_event(page, "1", "Digit1")
    key_event(page, "&", "Digit1")
    key_event(page, "1", "Digit1", shiftKey=True)
    key_event(page, "в", "KeyD")
    key_event(page, "1", "Numpad1")
    shows(page, 5)
    key_event(page, "г", "KeyU")
    shows(page, 4)
    key_event(page, "/", "Digit7", shiftKey=True)
    expect(page.get_by_role("searchbox")).to_be_focused()
    saved(page)
    assert labels(served_study, "tags") == [*((n, A, []) for n in "123"), ("4", A, ["derived"])]


def test_going_back_shows_the_label_and_changing_it_is_a_revision(page, served_study):
    page.keyboard.press("1")
    shows(page, 2)
    page.go_back()
    shows(page, 1)
    expect(page.locator(".choice[aria-pressed=true]")).to_contain_text("Traceable")
    for key in "r", "?", "Enter", "w", "w", "w", "2":
        page.keyboard.press(key)
    shows(page, 2)
    saved(page)
    expect(page.locator("#count")).to_have_text("1 of 8")
    page.reload()
    page.keyboard.press("u")
    expect(page.locator(".choice[aria-pressed=true]")).to_contain_text("Wrong source")
    assert labels(served_study, "reason", "detail") == [("1", A, "", ""), ("1", B, "?", "run")]
    assert all(seconds > 0 for *_, seconds in labels(served_study, "seconds"))


def test_an_item_left_for_later_comes_back_at_the_end(page, served_study):
    page.keyboard.press("l")
    shows(page, 2)
    assert len(label_to_the_end(page, lambda _: "3")) == 7
    with page.expect_navigation():
        page.keyboard.press("Enter")
    shows(page, 1)
    page.keyboard.press("3")
    expect(page.locator("h1")).to_contain_text("All done")
    assert labels(served_study) == [(n, C) for n in "23456781"]


def test_a_change_of_the_guide_interrupts_labelling_once(page, served_study):
    edit_guide(served_study, "New rules.", summary="Shorter.")
    page.keyboard.press("1")
    saved(page)
    page.keyboard.press("1")
    expect(page.locator("h1")).to_have_text("The guide has changed")
    with page.expect_navigation():
        page.locator("main button").first.press("Enter")
    page.keyboard.press("1")
    saved(page)
    assert labels(served_study, "guide_version") == [("1", A, 1), ("2", A, 1), ("3", A, 2)]


def test_practice_waits_for_the_leads_answer_only_if_there_is_one(served_study, link, browsers):
    items = [
        NewItem(make_snapshot(1), practice=True, answer=C, explanation="No file has it."),
        NewItem(make_snapshot(2), practice=True),
        NewItem(make_snapshot(3)),
    ]
    create_round(served_study, "imported", items, Protocol(), shuffle=False, imported=True)
    page = browsers.sign_in(link())
    page.keyboard.press("1")
    expect(page.locator(".feedback")).to_contain_text("answer is Not found. No file has it.")
    for key in "3", "Enter":
        page.keyboard.press(key)
    shows(page, 2)
    page.keyboard.press("2")
    shows(page, 3)
    assert [label for _, label in labels(served_study)] == [A, B]


def test_the_mark_is_exactly_on_its_span(served_study, link, browsers):
    spans = [
        ("📈 F1 was 0.91", 9, 13),
        ("Run 1\r\nF1 0.91", 10, 14),
        ("10.5 then 0.5 then 0.5", 19, 22),
    ]
    items = [NewItem(text_snapshot(*span)) for span in spans]
    create_round(served_study, "spans", items, Protocol(), shuffle=False)
    seen = []

    def look(page):
        around = "mark => [mark.previousSibling.data, mark.textContent, mark.nextSibling?.data]"
        seen.append(page.locator("mark").evaluate(around))
        return "1"

    label_to_the_end(browsers.sign_in(link()), look)
    assert seen == [
        ["📈 F1 was ", "0.91", None],
        ["Run 1\nF1 ", "0.91", None],
        ["10.5 then 0.5 then ", "0.5", None],
    ]
