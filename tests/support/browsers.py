"""Driving the pages in Chromium."""

from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}

# Test machines are often busy. A test that passes never waits this long.
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


class Browsers:
    """Separate profiles. A script error or a breach of the content policy fails the test."""

    def __init__(self, browser):
        self.browser, self.contexts, self.faults = browser, [], []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self.contexts:
            context.close()
        assert self.faults == []

    def new_page(self, **options):
        context = self.browser.new_context(**{"viewport": LAPTOP, **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._check_policy)
        self.contexts.append(context)
        return context.new_page()

    def sign_in(self, link, **options):
        return sign_in(self.new_page(**options), link)

    def _check_policy(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def sign_in(page, link):
    page.goto(link)
    with page.expect_navigation():
        page.locator("main button").first.press("Enter")
    return page


def shows(page, number):
    """Wait until the screen is on the claim that `make_snapshot(number)` made."""
    expect(page.locator("main mark")).to_have_text(f"0.{number:03}")


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved ✓")


def ready(page):
    """Wait until the next items have been fetched ahead."""
    page.wait_for_load_state("networkidle")


def label_to_the_end(page, choose):
    """Press `choose(page)` on each item until none is left, and return the items' addresses."""
    labelled = []
    while True:
        last = labelled[-1] if labelled else ""
        page.locator(f"#screen[data-url]:not([data-url='{last}']), .message").wait_for()
        page.wait_for_load_state()
        if page.locator(".message").count():
            return labelled
        screen = page.locator("#screen")
        labelled.append(screen.get_attribute("data-url"))
        practice = screen.get_attribute("data-practice") is not None
        page.keyboard.press(choose(page))
        if practice:
            expect(page.locator(".choice").first).to_be_disabled()
            page.keyboard.press("Enter")
