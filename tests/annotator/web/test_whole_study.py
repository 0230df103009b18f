"""A study from its first round to its close, played in Chromium."""

import csv
import io

from playwright.sync_api import expect

from tests.annotator.web.stored import stored_labels
from tests.support.browsers import label_to_the_end
from tests.support.world import run_command, write_submission


def activate(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=role == "link").first.press("Enter")


def fill(page, **fields):
    for name, value in fields.items():
        control = page.locator(f"main [name={name}]").first
        is_select = control.evaluate("control => control.matches('select')")
        control.select_option(value) if is_select else control.fill(str(value))


def invite(lead, name, role):
    activate(lead, "People")
    fill(lead, name=name, part=role)
    activate(lead, "Invite", "button")
    return lead.locator("#link").inner_text()


def draw(lead, **fields):
    activate(lead, "Rounds")
    activate(lead, "Draw a round")
    fill(lead, per_submission=3, certified_share=0.6, **fields)
    activate(lead, "Update the preview", "button")
    activate(lead, "Draw the round", "button")


def label_round(page, key):
    activate(page, "Label")
    return label_to_the_end(page, lambda _: key)


def test_a_study_from_start_to_finish(sqlite_study, link, browsers, tmp_path):
    study = sqlite_study
    run_command(study, "add", *(str(write_submission(tmp_path / f"dev-{n}")) for n in (1, 2)))
    lead = browsers.sign_in(link("lead-1", "lead"))
    first, second = (browsers.sign_in(invite(lead, f"rater-{n}", "Annotator")) for n in (1, 2))
    adjudicator = browsers.sign_in(invite(lead, "rater-3", "Adjudicator"))

    draw(lead, name="development", practice=1, repeats=1)
    activate(lead, "Answer")
    fill(lead, explanation="The file records it.")
    lead.keyboard.press("Escape")
    with lead.expect_navigation():
        lead.keyboard.press("1")
    # One practice item, three claims of each submission, and a repeat.
    assert len(label_round(first, "1")) == len(label_round(second, "1")) == 8
    assert [counts for *_, counts in stored_labels(study, "counts")].count(True) == 12

    activate(lead, "Rounds")
    activate(lead, "Freeze a point")
    fill(lead, name="chosen")
    activate(lead, "Freeze the point", "button")
    activate(lead, "Freeze it for good", "button")
    run_command(study, "add", *(str(write_submission(tmp_path / f"new-{n}")) for n in (1, 2)))
    stated = {"kind": "confirmation", "point": "frozen:chosen", "target": 0.9}
    overlap = {"raters": 1, "second": 1, "second_rater": "rater-2"}
    draw(lead, name="confirmation", **stated, **overlap)
    assert (len(label_round(first, "1")), len(label_round(second, "2"))) == (6, 2)

    with second.expect_navigation():
        second.keyboard.press("u")
    second.get_by_label("Reason for the change").fill("Misread the run.")
    second.keyboard.press("Escape")
    with second.expect_navigation(url="**/label/"):
        second.keyboard.press("1")

    activate(adjudicator, "Adjudicate")
    activate(adjudicator, "Rule on 1 open case")
    with adjudicator.expect_navigation():
        adjudicator.keyboard.press("3")
    expect(adjudicator.locator("main")).to_contain_text("1 of 1 settled")

    activate(lead, "Rounds")
    activate(lead, "confirmation")
    activate(lead, "Close this round", "button")
    activate(lead, "Results")
    expect(lead.locator(".stat-answer").first).to_contain_text("chosen")
    activate(lead, "Log")
    for entry in "chosen", "Misread the run.", "not-found":
        expect(lead.locator("main")).to_contain_text(entry)
    activate(second, "My labels")
    with second.expect_navigation():
        second.locator(".row-link").first.press("Enter")
    expect(second.locator(".choice").first).to_be_disabled()
    rulings = csv.DictReader(io.StringIO(run_command(study, "export", "--table", "rulings")))
    assert [row["ruling"] for row in rulings] == ["not-found"]
