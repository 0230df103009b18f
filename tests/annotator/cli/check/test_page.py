import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotator.render.check import view


@pytest.fixture
def opened(browser, check, tmp_path):
    contexts = []

    def open_page(*arguments, **options):
        path = tmp_path / "check.html"
        path.write_bytes(
            check(*arguments, "--scorer", "published", "--format", "html").stdout_bytes
        )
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
    assert page.locator(".paper .is-certified").all_inner_texts() == ["0.853", "0.912", "0.731"]
    assert page.locator(".paper .is-untraced").all_inner_texts() == ["12.5%"]
    card = page.locator(".claim-card:visible")
    expect(card).to_have_count(0)
    page.locator(".paper a", has_text="0.912").click()
    expect(card).to_contain_text("alpha › recall")
    expect(card).to_contain_text("beta 0.731")
    card.get_by_text("All claims").click()
    expect(page.locator(".claim-list")).to_be_visible()
    assert page.requested == [page.url.split("#")[0]]


def test_a_batch_page_is_accessible_and_keeps_markup_as_text(opened, make):
    key = "</script><img src=x onerror=alert(1)> test accuracy"
    folders = make("a&b"), make("other", **{"results.json": {key: 0.853}})
    for scheme in ("light", "dark"):
        page = opened(*folders, color_scheme=scheme)
        page.get_by_role("link", name="other").click()
        page.locator("#s2 .paper a", has_text="0.853").press("Enter")
        expect(page.locator(".claim-card:visible")).to_contain_text("</script><img src=x")
        assert page.locator("img").count() == 0
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()


def test_an_entry_of_a_file_too_large_to_index_is_still_shown(check, make, monkeypatch):
    monkeypatch.setattr(view, "INDEXED_BYTES", 10)
    page = check(make(), "--scorer", "published", "--format", "html").stdout
    assert "alpha › recall" in page and "results.json" in page
    assert " in all" not in page


def test_a_page_holds_no_code_that_drives_a_terminal(check, make):
    page = check(make(**{"results.json": {"accuracy\x1b[2J": 0.853}}), "--format", "html").stdout
    assert "accuracy\ufffd[2J" in page
    assert "\x1b" not in page
