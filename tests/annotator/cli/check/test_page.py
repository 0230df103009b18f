import json
from statistics import mean

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotator.render.check import page as check_page
from tests.annotator.cli.check.conftest import ENSEMBLES


@pytest.fixture
def opened(browser, check, tmp_path):
    contexts = []

    def open_page(*arguments, scorer="published", **options):
        path = tmp_path / "check.html"
        path.write_bytes(check(*arguments, "--scorer", scorer, "--format", "html").stdout_bytes)
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_click_on_a_claim_shows_its_entries(opened, make, scripts):
    page = opened(make(), java_script_enabled=scripts)
    assert page.locator(".paper .is-certified[id]").all_inner_texts() == ["0.853", "0.912", "0.731"]
    assert page.locator(".paper .is-untraced").all_inner_texts() == ["12.5%"]
    card = page.locator(".claim-card:visible")
    expect(card).to_have_count(0)
    page.locator(".paper a[id]", has_text="0.912").click()
    expect(card).to_contain_text("alpha › recall")
    expect(card).to_contain_text("beta 0.731")
    card.get_by_text("All claims").click()
    expect(page.locator(".claim-list")).to_be_visible()
    assert page.requested == [page.url.split("#")[0]]


def test_the_page_opens_on_the_list_and_the_keys_step_through_it(opened):
    page = opened(ENSEMBLES, scorer="rival")
    expect(page.locator(".findings h2")).to_be_in_viewport()
    steps = page.locator("[data-step]").all_inner_texts()
    assert len(steps) >= 3
    for key, at in (("n", 0), ("N", 1), ("p", 0), ("p", -1)):
        page.keyboard.press(key)
        expect(page.locator(".claim-card:visible .claim-title b")).to_have_text(steps[at])
        expect(page.locator(".paper [id][aria-current]")).to_be_in_viewport()
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_a_table_stands_beside_the_files_values_and_means_show_their_inputs(opened):
    page = opened(ENSEMBLES, scorer="rival", java_script_enabled=False)
    rows = page.locator(".table-pair tbody tr")
    sound = rows.first.locator("td").all_inner_texts()
    assert sound[-3:] == sound[-6:-3]
    seeds = [json.loads(file.read_text()) for file in sorted(ENSEMBLES.glob("runs/bagging/*"))]
    right = f"{100 * mean(seed['accuracy'] for seed in seeds):.2f}"
    expect(rows.last.locator(".files-give").first).to_have_text(right)
    expect(rows.last.locator("a").first).to_have_css("font-weight", "700")
    expect(rows.first.locator("a").first).to_have_css("font-weight", "400")
    rows.first.locator("a").first.click()
    card = page.locator(".claim-card:visible")
    expect(card).to_contain_text("computed by whichrun")
    assert all(f"single_tree/seed_{seed}.json" in card.inner_text() for seed in range(3))


def test_filters_work_without_scripts(opened):
    page = opened(ENSEMBLES, scorer="rival", java_script_enabled=False)
    plain = ("background-color", "rgba(0, 0, 0, 0)")
    for name in ("certified", "setting"):
        claim = page.locator(f".paper a.of-{name}").first
        expect(claim).not_to_have_css(*plain)
        page.get_by_role("checkbox", name=name).uncheck()
        expect(claim).to_have_css(*plain)
    expect(page.locator(".paper a.is-discrepancy").first).not_to_have_css(*plain)


def test_a_batch_page_is_accessible_and_keeps_markup_as_text(opened, make):
    key = "</script><img src=x onerror=alert(1)> test accuracy"
    folders = make("a&b"), make("other", **{"results.json": {key: 0.853}})
    for scheme in ("light", "dark"):
        page = opened(*folders, color_scheme=scheme)
        page.get_by_role("link", name="other").click()
        page.locator("#s2 .paper a[id]", has_text="0.853").press("Enter")
        expect(page.locator(".claim-card:visible")).to_contain_text("</script><img src=x")
        assert page.locator("img").count() == 0
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()


def test_an_entry_of_a_file_too_large_to_index_is_still_shown(check, make, monkeypatch):
    monkeypatch.setattr(check_page, "INDEXED_BYTES", 10)
    page = check(make(), "--scorer", "published", "--format", "html").stdout
    assert "alpha › recall" in page and "results.json" in page
    assert "stored value" not in page


def test_a_page_holds_no_code_that_drives_a_terminal(check, make):
    page = check(make(**{"results.json": {"accuracy\x1b[2J": 0.853}}), "--format", "html").stdout
    assert "accuracy\ufffd[2J" in page
    assert "\x1b" not in page
