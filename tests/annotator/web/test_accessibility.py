"""axe-core on every page in the URL map, in light and dark, and the pages' fit on small screens."""

from pathlib import Path

import axe_playwright_python
import pytest
from playwright.sync_api import expect

from annotator.study.raters.people import invite
from annotator.study.rounds.guides import edit_guide
from tests.annotator.web.stored import stored_labels
from tests.support.browsers import LAPTOP, ready, saved, sign_in
from tests.support.factories import make_round
from tests.support.servers import serving

AXE = Path(axe_playwright_python.__file__).with_name("axe.min.js")
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
TABLET = {"width": 768, "height": 1024}

VIOLATIONS = """async options => {
    const {violations} = await axe.run({resultTypes: ["violations"], preload: false, ...options});
    return violations.map(found => `${found.id}: ${found.nodes[0].html.slice(0, 120)}`);
}"""
OVERFLOW = """() => {
    const page = document.documentElement, desk = document.body.matches(".desk");
    return page.scrollWidth > innerWidth || (desk && page.scrollHeight > innerHeight);
}"""


def faults_of(page):
    """The markup is the same in the dark, so only the rules about colour run again."""
    faults = page.evaluate(VIOLATIONS, {})
    page.emulate_media(color_scheme="dark")
    faults += [f"dark {fault}" for fault in page.evaluate(VIOLATIONS, COLOUR_RULES)]
    page.emulate_media(color_scheme="light")
    for size in sorted((LAPTOP, TABLET), key=lambda size: size != page.viewport_size):
        page.set_viewport_size(size)
        faults += [f"scrolls at {size}"] * page.evaluate(OVERFLOW)
    return faults


def listed(faults):
    return "\n".join(f"{where}: {fault}" for where, found in faults.items() for fault in found)


def pages_of(world, name, areas):
    """Each route's first address that gives a page, and every address of the item screens."""
    chosen = {}
    for endpoint, url in world.addresses(name):
        key = url if endpoint.endswith(".item") else endpoint
        if key not in chosen and areas(endpoint.partition(".")[0]):
            reply = world.clients[name].get(url)
            is_page = reply.mimetype == "text/html" and "Content-Disposition" not in reply.headers
            if reply.status_code == 200 and is_page:
                chosen[key] = url + "?q=0.912" * endpoint.endswith(".search")
    return list(chosen.values())


@pytest.mark.parametrize("name", ["annotator", "lead"])
def test_every_page_is_accessible_and_fits(world, browsers, name):
    own_areas = {"auth", "label", "own", "guide"}
    urls = pages_of(world, name, lambda area: (area in own_areas) == (name == "annotator"))
    assert len(urls) > 10
    with serving(world.app) as base:
        token = invite(world.study, world.clients[name].person.name).token
        page, faults = browsers.sign_in(f"{base}/sign-in/{token}"), {}
        page.add_init_script(path=AXE)
        for url in [*urls, "/nowhere"]:
            page.goto(base + url)
            faults[url] = faults_of(page)
    assert listed(faults) == ""


def test_the_screens_passing_states_are_accessible(served_study, link, browsers):
    page = browsers.new_page()
    page.add_init_script(path=AXE)
    page.goto(link().partition("sign-in")[0])
    faults = {"signed out": faults_of(page)}
    sign_in(page, link())
    faults["nothing to label"] = faults_of(page)
    make_round(served_study, items=2)
    page.reload()
    ready(page)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Hard cases")
    faults["guide"] = faults_of(page)
    page.context.set_offline(True)
    for key in "Escape", "1", "1":
        page.keyboard.press(key)
    expect(page.locator("#saving")).to_have_text("2 unsaved")
    faults["offline"] = faults_of(page)
    page.context.set_offline(False)
    expect(page.locator("h1")).to_contain_text("All done")
    ready(page)
    edit_guide(served_study, "New rules.", summary="Shorter.")
    with page.expect_navigation(url="**/guide/*"):
        page.keyboard.press("u")
    faults["changed guide"] = faults_of(page)
    assert listed(faults) == ""


@pytest.mark.parametrize("script", [True, False])
def test_an_item_is_researched_and_labelled_by_keyboard_alone(world, browsers, script):
    def reach(selector):
        """Tab to a control, as someone without shortcuts or without JavaScript does."""
        for _ in range(80):
            if page.locator(f"{selector}:focus").count():
                return page.keyboard
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    person = world.clients["annotator"].person
    with serving(world.app) as base:
        link = f"{base}/sign-in/{invite(world.study, person.name).token}"
        page = browsers.sign_in(link, java_script_enabled=script)
        page.goto(f"{base}/label/items/{world.items['annotator'][0]}")
        reach("[data-view=paper]").press("Enter")
        expect(page.locator("#asked")).to_contain_text("Two models on digits")
        page.wait_for_load_state()
        reach("[data-view=files]").press("Enter")
        expect(page.locator("#sources")).to_contain_text("context, not evidence")
        page.wait_for_load_state()
        reach("[type=search]").type("logistic loss\n")
        expect(page.locator("#sources .pane-view")).to_contain_text("0.4312")
        page.wait_for_load_state()
        reach(".pane-view [name=support]").press("Space")
        reach("[name=note]").type("Checked.")
        with page.expect_response(lambda reply: reply.request.method == "POST"):
            reach(".choice").press("Enter")
        if script:
            saved(page)
    assert stored_labels(world.study, "note", "detail")[-1][2:] == (
        "traceable",
        "Checked.",
        "run_1/results.json: logistic › digits › loss = 0.4312",
    )
