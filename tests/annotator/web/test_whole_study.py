"""A study from empty to its report, from the pages alone, played in Chromium."""

import csv
import io

import pytest
from playwright.sync_api import expect
from werkzeug.exceptions import NotFound
from werkzeug.middleware.http_proxy import ProxyMiddleware

from annotator.study.raters import people
from tests.annotator.web.lead.forms import zipped
from tests.annotator.web.stored import stored_labels
from tests.support.browsers import label_to_the_end
from tests.support.servers import serving
from tests.support.stored import everything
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


def upload(lead, folder, *names):
    activate(lead, "Submissions")
    archives = (zipped(write_submission(folder / name)).read() for name in names)
    lead.get_by_label("Archives").set_input_files(
        [
            {"name": f"{name}.zip", "mimeType": "application/zip", "buffer": archive}
            for name, archive in zip(names, archives, strict=True)
        ]
    )
    activate(lead, "Upload and check", "button")
    expect(lead.get_by_role("status")).to_have_text(f"{len(names)} of {len(names)} done.")
    expect(lead.get_by_role("button", name="Stop")).to_have_count(0)


def draw(lead, link, **fields):
    activate(lead, "Rounds")
    activate(lead, link)
    fill(lead, per_submission=3, certified_share=0.6, **fields)
    activate(lead, "Update the preview", "button")
    activate(lead, "Draw the round", "button")


def label_round(page, key):
    activate(page, "Label")
    return label_to_the_end(page, lambda _: key)


@pytest.fixture
def address(make_app, study):
    """On SQLite, the study is behind a proxy and under a sub-path."""
    if study.engine.name != "sqlite":
        with serving(make_app(study)) as url:
            yield url
        return
    proxy = ProxyMiddleware(NotFound(), {}, timeout=120)
    with serving(proxy) as front, serving(make_app(study, f"{front}/lab/")) as back:
        target = {"target": f"{back}/", "remove_prefix": True}
        proxy.targets = ProxyMiddleware(NotFound(), {"/lab/": target}).targets
        yield f"{front}/lab"


def test_a_study_from_empty_to_its_report(study, address, browsers, tmp_path):
    lead = browsers.sign_in(f"{address}/sign-in/{people.invite(study, 'lead-1', 'lead').token}")
    replies = []

    def record(reply):
        replies.append((reply.url, reply.status))

    lead.on("response", record)
    upload(lead, tmp_path, "a", "b", "c", "d")
    activate(lead, "See the submissions")
    fill(lead, count=2)
    activate(lead, "Reserve", "button")
    first, second = (browsers.sign_in(invite(lead, f"rater-{n}", "Annotator")) for n in (1, 2))
    adjudicator = browsers.sign_in(invite(lead, "rater-3", "Adjudicator"))
    for page in second, adjudicator:
        page.on("response", record)

    draw(lead, "Draw a round", practice=1, repeats=1)
    activate(lead, "Answer")
    fill(lead, explanation="The file records it.")
    lead.keyboard.press("Escape")
    with lead.expect_navigation():
        lead.keyboard.press("1")
    # One practice item, three claims of each submission, and a repeat.
    assert len(label_round(first, "1")) == len(label_round(second, "1")) == 8
    assert [counts for *_, counts in stored_labels(study, "counts")].count(True) == 12

    activate(lead, "Rounds")
    activate(lead, "development")
    activate(lead, "Annotators")
    expect(lead.get_by_role("row", name="rater-1")).to_contain_text("6 of 6")
    activate(lead, "Progress")
    activate(lead, "Close this round", "button")
    activate(lead, "tune and freeze it")
    fill(lead, name="chosen")
    activate(lead, "Freeze", "button")
    activate(lead, "Freeze it for good", "button")
    overlap = {"raters": 1, "second": 1, "second_rater": "rater-2"}
    draw(lead, "Draw a confirmation round", target=0.9, **overlap)
    assert (len(label_round(first, "1")), len(label_round(second, "2"))) == (6, 2)

    with second.expect_navigation():
        second.keyboard.press("u")
    second.get_by_label("Reason for the change").fill("Misread the run.")
    second.keyboard.press("Escape")
    with second.expect_navigation(url="**/label/"):
        second.keyboard.press("1")

    activate(adjudicator, "Adjudicate")
    activate(adjudicator, "Rule on 1 open case")
    adjudicator.wait_for_load_state()
    adjudicator.keyboard.press("?")
    expect(adjudicator.get_by_role("dialog")).to_contain_text("Hard cases")
    adjudicator.keyboard.press("Escape")
    with adjudicator.expect_navigation():
        adjudicator.keyboard.press("3")
    expect(adjudicator.locator("main")).to_contain_text("1 of 1 settled")

    activate(lead, "Rounds")
    activate(lead, "confirmation")
    activate(lead, "Close this round", "button")
    activate(lead, "Results")
    expect(lead.locator(".stat-answer").first).to_contain_text("chosen")
    with lead.expect_download() as download:
        lead.get_by_role("link", name="CSV", exact=True).first.click()
    assert "precision" in download.value.path().read_text(encoding="utf-8")
    activate(lead, "Log")
    for entry in "chosen", "Misread the run.", "not-found":
        expect(lead.locator("main")).to_contain_text(entry)
    activate(second, "My labels")
    with second.expect_navigation():
        second.locator(".row-link").first.press("Enter")
    expect(second.locator(".choice").first).to_be_disabled()
    rulings = csv.DictReader(io.StringIO(run_command(study, "export", "--table", "rulings")))
    assert [row["ruling"] for row in rulings] == ["not-found"]
    assert [url for url, status in replies if status >= 400 or not url.startswith(address)] == []
    assert "/lab/" not in str(everything(study))
